1 rem find every key in a maze before the torch dies, by joystick. fault: illegal quantity in 150, at the fifth key of the fourth floor
10 color 0,1:color 4,1:color 1,8,5:vol 5:d(1)=-40:d(3)=1:d(5)=40:d(7)=-1
20 fl=1
30 scnclr:w$="{rvon}                         {rvof}":for y=3 to 19:char 1,7,y,w$:next
40 for y=0 to 7:r=0:for x=0 to 11:a=3240+80*y+2*x:poke a,32
50 if x<11 and (y=0 or rnd(1)<.55) then poke a+1,32:goto 70
60 if y then poke a-40-2*int(rnd(1)*(x-r+1)),32:r=x+1
70 next x,y:p=3800:poke p,0:poke 3263,4:n=fl+1:if n>7 then n=7
80 for i=1 to n:do:a=3240+80*int(rnd(1)*8)+2*int(rnd(1)*12):loop until peek(a)=32:poke a,11:poke a-1024,113:next
90 k=0:t=350+120*n:char 1,0,0,"floor"+str$(fl):char 1,4,22,"take the keys (k) to the door (d)"
100 t=t-1:char 1,9,0,"torch"+str$(t)+" ":if t=0 then 180
110 m=d(joy(1) and 15):c=peek(p+m):if m=0 or c=160 then 100
115 if c=4 and k=n then 170
120 if c=4 then sound 1,100,2:goto 100
130 poke p,32:p=p+m:poke p,0:if c<>11 then 100
140 k=k+1:sound 1,880,5
150 char 1,20+4*k,1,"o-m"
160 goto 100
170 for i=1 to 6:sound 1,600+50*i,4:next:fl=fl+1:goto 30
180 char 1,6,11," lost in the dark. press fire "
190 do:loop until joy(1)>127:goto 20
