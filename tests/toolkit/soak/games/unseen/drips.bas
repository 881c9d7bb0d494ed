1 rem catch drips from a leaking roof and pour them down the drain, by joystick. fault: out of data in 40, when the fifth storm begins
10 color 0,7,1:color 4,1:color 1,2:vol 4:fl=3962
20 char ,1,10,"drips: fire pours at the drain (left)":char ,1,12,"press fire":do:loop until joy(1)>127:w=0:m=0:sc=0
30 w=w+1:if w=1 or w>5 then restore
40 read n$,dl:scnclr:char ,10,2,n$:p=0:b=0:x=8:for i=0 to 17:poke 3202+i,102:poke fl+40+i,160:next:poke fl+41,22
50 d=3244+int(rnd(1)*15):char ,0,0,"score"+str$(sc)+" pail"+str$(b)+"/4 poured"+str$(p)+" puddles"+str$(m)
60 for t=1 to 2:j=joy(1):q=j and 15:o=x:x=x+(q=7 and x>1)-(q=3 and x<16):poke fl+o,32:poke fl+x,21-128*(b=4)
70 if j>127 and x=1 and b>0 then p=p+b:sc=sc+b*b:b=0:sound 3,900,8
80 for i=1 to dl:next i,t:poke d,32:d=d+40:if d<fl then poke d,46:goto 60
90 if d=fl+x and b<4 then b=b+1:sound 1,700+b*50,3:else m=m+1:sound 2,100,10
100 if m=6 then char ,1,8,"the floor is ruined":goto 20
110 if p<10 then 50:else 30
120 data drizzle,20,shower,15,downpour,10,cloudburst,6
