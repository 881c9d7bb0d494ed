1 rem work a hotel lift before the guests lose patience, by keyboard (get: q up, a down, space opens). fault: illegal quantity in 160, at the start of the sixth shift
10 color 0,2:color 4,10,3:color 1,1:sh=1:vol 4:f=1:an=0:t=0:nx=0
20 scnclr:print "q up, a down, space opens the doors":for i=1 to 8:char 1,4,22-2*i,str$(i)+" !   !":next
30 char 1,0,2,"shift"+str$(sh)+"  fares"+str$(n)+"  complaints"+str$(an):if an>2 then 180
40 char 1,8,22-2*f,"["+mid$(" 12345678",r+1,1)+"]":t=t+1:get k$
50 if k$="q" and f<8 then char 1,8,22-2*f,"   ":f=f+1
60 if k$="a" and f>1 then char 1,8,22-2*f,"   ":f=f-1
70 if k$=" " then 120
80 if t>nx then g=1+int(rnd(1)*8):if w(g)=0 then w(g)=t+130:nx=t+75-3*sh:char 1,13,22-2*g,"guest":sound 2,900,4
90 c=(t and 7)+1:if w(c)>0 and t>w(c) then w(c)=0:char 1,13,22-2*c,"     ":an=an+1:sound 3,300,10:goto 30
100 if r>0 and t>rt then r=0:an=an+1:sound 3,300,10:goto 30
110 goto 40
120 t=t+6:sound 1,500,3:if r=f then r=0:n=n+1:goto 150
130 if r=0 and w(f)>0 then w(f)=0:char 1,13,22-2*f,"     ":r=((f+int(rnd(1)*7)) and 7)+1:rt=t+90
140 goto 80
150 if n<5*sh then 30
160 sh=sh+1:vol 3+sh:for i=1 to 3:sound 1,700+50*i,8:next:if an then an=an-1
170 goto 30
180 char 1,0,23,"you are sacked. press return":do:getkey k$:loop until k$=chr$(13):run
