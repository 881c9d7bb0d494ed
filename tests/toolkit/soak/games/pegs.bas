1 rem peg solitaire, by keyboard (w a s d move, space lifts a peg, n starts again). fault: out of data in 180, on ending with three pegs or fewer
10 dim b(120):d(1)=-11:d(2)=-1:d(3)=11:d(4)=1:def fn s(p)=3202+2*p+58*int(p/11)-40
20 scnclr:print "wasd move, space lifts a peg, then":print "wasd jumps it. n starts again":n=32:c=60:h=0
30 for y=2 to 8:for x=2 to 8:p=11*y+x:if abs(x-5)<2 or abs(y-5)<2 then b(p)=2:poke fn s(p),81
40 next x,y:b(c)=1:poke fn s(c),46
50 a=fn s(c):poke a,peek(a)+128:char 1,0,23,"pegs"+str$(n)+mid$("        lifted ",1-7*h,8)
60 getkey k$:poke a,peek(a)-128:if k$="n" then 20
70 if k$=" " then h=(b(c)=2 and h=0):goto 50
80 m=d(instr("wasd",k$)):if h then 110
90 if b(c+m) then c=c+m
100 goto 50
110 h=0:if b(c+m)<>2 or b(c+m+m)<>1 then 50
120 b(c)=1:b(c+m)=1:poke a,46:poke fn s(c+m),46:c=c+m+m:b(c)=2:poke fn s(c),81:n=n-1
130 f=0:for p=26 to 94:if b(p)<2 then 150
140 for i=1 to 4:f=f or (b(p+d(i))=2 and b(p+2*d(i))=1):next:if f then p=94
150 next:if f then 50
160 r=8-n:if r<1 then r=1
170 restore
180 for i=1 to r:read r$:next
190 char 1,0,23,"no more jumps."+str$(n)+" left: "+r$:getkey k$:goto 20
200 data beginner,fair,good,very good
