1 rem moon lander, by joystick. fault: undef'd statement in 110, on the fourth safe landing of a game
10 scnclr:char 1,2,10,"moon post: fire brakes, stick steers":char 1,14,12,"press fire":do:loop until joy(1)>127:li=3:lv=1:sc=0
20 scnclr:w=7-lv:if w<3 then w=3
30 px=4+int(rnd(1)*26):for i=0 to 39:poke 4032+i,102-18*(i>=px and i<px+w):next:x=20:y=2:u=0:v=0:f=70:p=3172
40 j=joy(1):d=j and 15:v=v+.04:if f>0 and j>127 then v=v-.1:f=f-1:sound 3,600,2
50 u=u+.05*((d>5)-(d>1 and d<5)):x=x+u:y=y+v:if x<0 or x>39 then x=x-u:u=0
60 if y<1 then y=1:v=0
70 if y>23 then y=23
80 poke p,32:p=3072+40*int(y)+int(x):poke p,65:char 1,0,0,"fuel"+str$(f)+" fall"+str$(int(v*25))+" ships"+str$(li)+" score"+str$(sc)+"   ":if y<23 then 40
90 if peek(p+40)<>120 or v>.4 then 130
100 sc=sc+50+f:lv=lv+1:char 1,13,10,"mail delivered"
110 if lv=5 then gosub 165
120 for i=1 to 600:next:goto 20
130 poke p,42:char 1,6,10,"land on the pad, fall under 10":li=li-1:if li then 120
140 char 1,15,12,"game over":for i=1 to 1200:next:goto 10
160 li=li+1:char 1,15,12,"extra ship":return
