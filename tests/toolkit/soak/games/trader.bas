1 rem trading game, by keyboard (input). fault: illegal quantity in 50, on making port with 32768 gold or more
10 for i=1 to 3:read g$(i),b(i):next:for i=1 to 4:read p$(i):next
20 c=300:d=0:p=1:m=60:for i=1 to 3:h(i)=0:next:print "{clr}spice trader: get rich in 30 voyages"
30 d=d+1:if d>30 then print "you retire with";c;"gold":print "return";:gosub 190:goto 20
40 for i=1 to 3:v(i)=int(b(i)*(.6+.25*(p+i and 3)+rnd(1)*.2)):next
50 vol 4:sound 1,512+c/64,6:if c>r then r=c
60 print:print "voyage";d;p$(p);" gold";c;"best";r:u=0
70 for i=1 to 3:print i;g$(i),v(i);"have";h(i):u=u+h(i):next:print "room for";m-u
80 print "b)uy s)ell g)o";:gosub 190:a$=left$(a$,1):if a$="g" then 160
90 if a$<>"b" and a$<>"s" then 80
100 k=1:if a$="s" then k=-1
110 print "which (1-3)";:gosub 190:g=n:if g<1 or g>3 then 60
120 print "how many";:gosub 190:if n<1 then 60
130 if k=1 and (n*v(g)>c or u+n>m) then print "no gold or no room":goto 60
140 if k=-1 and n>h(g) then print "you have too few":goto 60
150 h(g)=h(g)+k*n:c=c-k*n*v(g):goto 60
160 for i=1 to 4:print i;p$(i);:next:print:print "where";:gosub 190:if n<1 or n>4 or n=p then 60
170 p=n:if rnd(1)<.1 then print "pirates take a fifth of your gold!":c=c-int(c/5)
180 goto 30
190 trap 210:a$="":input a$:trap:n=int(val(left$(a$,3)))
200 return
210 resume next
220 data salt,10,tea,40,silk,150,goa,aden,java,macao
