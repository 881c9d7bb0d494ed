1 rem ski slalom, by joystick. fault: string too long in 110, at the 22nd gate in a row without a miss
10 vol 4:scnclr:char 1,8,8,"slalom: ski between flags":char 1,14,10,"press fire"
20 do until joy(1)>127:loop:scnclr:x=20:v=0:c=20:t=0:m=0:g=0:r$="":for i=0 to 3:q(i)=0:next
30 j=joy(1)and15:v=v*.5+((j=7)-(j=3))*.6:x=x+v:if x<2 or x>37 then x=x-v:v=0
40 t=t+1:char 1,0,24,"":if t/8>int(t/8) then 70
50 c=c+int(rnd(1)*13)-6:if c<7 or c>32 then c=c+6*sgn(20-c)
60 q(t/8 and 3)=c:print tab(c-3);"p     p";:goto 80
70 print tab(rnd(1)*4-35*(rnd(1)<.5));"^";
80 print:p=3352+int(x):if peek(p)=30 then m=m+1:r$="":sound 3,200,20
90 poke p,34:if t<24 or t/8>int(t/8) then 130
100 if abs(int(x)-q(t/8-2 and 3))>2 then m=m+1:r$="":sound 3,600,10:goto 130
110 g=g+1:sound 1,880,3:r$=r$+" gate"+right$("  "+str$(g),3)+" ok,"
130 char 1,5,0,"gates"+str$(g)+" faults"+str$(m)+" ":for i=1 to 25:next:if m<3 and t<496 then 30
140 scnclr:if m<3 then print "finished!":else print "disqualified"
150 print g;"gates. last clean run:":print r$:for i=1 to 2500:next:goto 10
