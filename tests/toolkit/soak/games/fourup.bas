1 rem four in a row against the machine, by keyboard (1-7). fault: next without for in 200, on winning three games running
10 dim b(80):d(1)=1:d(2)=8:d(3)=9:d(4)=10:vol 5
20 scnclr:print "you are o. win 3 running for the cup":print "wins running:";w:for i=0 to 80:b(i)=0:next:m=0
30 for c=1 to 7:h(c)=1:char 1,10+2*c,5,chr$(48+c):for y=1 to 6:char 1,10+2*c,19-2*y,".":next y,c
40 getkey k$:c=instr("1234567",k$):if c=0 or h(c)>6 then 40
50 z=1:gosub 130:gosub 120:if l>3 then w=w+1:m$="you win":goto 170
60 bv=-1:for c=1 to 7:if h(c)>6 then 90
70 z=2:gosub 130:v=l+rnd(1)*2.5:if l>3 then v=99
80 z=1:gosub 130:v=v-50*(l>3):if v>bv then bv=v:bc=c
90 next:c=bc:z=2:gosub 130:gosub 120:if l>3 then w=0:m$="i win":goto 170
100 if m<42 then 40
110 m$="a draw":goto 170
120 b(9*h(c)+c)=z:char 1,10+2*c,19-2*h(c),mid$("ox",z,1):h(c)=h(c)+1:m=m+1:sound 1,400+200*z,2:return
130 l=0:p=9*h(c)+c:for i=1 to 4:e=d(i):n=1:q=p+e:do while b(q)=z:n=n+1:q=q+e:loop
140 q=p-e:do while b(q)=z:n=n+1:q=q-e:loop
150 if n>l then l=n
160 next:return
170 char 1,15,20,m$:if w<3 then 210
180 char 1,12,22,"the cup is yours":w=0
190 for t=1 to 8:sound 1,560+40*t,6
200 next i
210 getkey k$:goto 20
