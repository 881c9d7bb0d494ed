1 rem find keys and open doors in a maze before the torch dies, by joystick. fault: illegal quantity in 170, on holding five keys, which takes the spare keys of four floors
10 color 0,1:color 4,1:color 1,10,5:vol 5:m(1)=-40:m(3)=1:m(5)=40:m(7)=-1:b=3195
20 char ,10,22,"locks: press fire":do:loop until joy(1)>127:fl=0:k=0:sc=0
30 fl=fl+1:scnclr:for y=3 to 15:char ,3,y,"#################################":next
40 for y=0 to 5:for x=0 to 15:a=b+41+y*80+x*2:poke a,32:e=((x and 3)<3)
50 if e and (y=0 or rnd(1)<.5) then poke a+1,32:else if y then poke a-40,32
60 next x,y:for z=0 to 3:poke b+121+z*8+int(rnd(1)*4)*2+int(rnd(1)*5)*80,11
70 poke b+48+z*8+int(rnd(1)*6)*80,4-58*(z=3):next
80 p=b+41:poke p,81:t=520-fl*20:if t<360 then t=360
90 gosub 170
100 t=t-1:char ,28,0,"torch"+str$(t)+" ":if t=0 then char ,12,20,"lost in the dark":goto 20
110 for i=1 to 30:next:n=p+m(joy(1) and 15):c=peek(n):if c=35 or n=p then 100
120 if c=4 and k=0 then sound 1,90,3:goto 100
130 poke p,32:p=n:poke p,81:if c=32 then 100
140 if c=11 then k=k+1:sc=sc+25:sound 1,900,4:goto 90
150 if c=4 then k=k-1:sound 3,600,6:goto 90
160 sc=sc+t:sound 1,800,20:goto 30
170 char ,0,0,"floor"+str$(fl)+" ["+left$("kkkk",k)+left$("....",4-k)+"] score"+str$(sc):return
