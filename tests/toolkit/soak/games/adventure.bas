1 rem an adventure of two words. fault: bad subscript in 900, with the crown at home
10 dim x(12,3),r$(12),o$(9),l(9),v$(9):for r=1 to 12:read r$(r):for d=0 to 3:read x(r,d):next d,r
20 for i=1 to 9:read o$(i),l(i):next:for i=1 to 9:read v$(i):next:r=1
100 print "you are in the ";r$(r):for i=1 to 9:if l(i)=r then print "you see a ";o$(i)
110 next:if r=1 and l(9)=-1 then 900
120 a$="":input a$:t=t+1:if t>150 then print "night falls":end
130 p=instr(a$," "):v$=a$:n$="":if p then v$=left$(a$,p-1):n$=mid$(a$,p+1)
140 if len(v$)=1 then d=instr("nesw",v$):if d then 200
150 v=0:for i=1 to 9:if left$(v$,3)=left$(v$(i),3) then v=i
160 next:if v=0 then print "what?":goto 120
170 n=0:for i=1 to 9:if left$(n$,3)=left$(o$(i),3) then n=i
180 next:on v goto 300,330,350,400,450,500,550,100,600
200 q=x(r,d-1):if q=0 then print "no way":goto 120
210 if q=7 and dr=0 then print "the door is locked":goto 120
220 if q=9 and la=0 then print "you fall in the dark":end
230 if q=11 and tr=0 then print "the troll stops you":goto 120
240 r=q:goto 100
300 if n=0 or l(n)<>r then print "not here":goto 120
310 if c=3 then print "your hands are full":goto 120
320 l(n)=-1:c=c+1:goto 120
330 if l(n)=-1 then l(n)=r:c=c-1
340 goto 120
350 if r=4 and l(1)=-1 and l(2)=0 then l(2)=4:goto 100
360 print "you find nothing":goto 120
400 if r=6 and n$="door" and l(2)=-1 then dr=1:print "it opens"
410 goto 120
450 if n=3 and l(3)=-1 and l(4)=-1 then la=1:print "it glows"
460 goto 120
500 if r=10 and n=5 and l(5)=-1 then l(5)=0:c=c-1:tr=1:print "the troll eats"
510 goto 120
550 if r=12 and n$="plover" and l(9)=0 then l(9)=12:goto 100
560 print "nothing happens":goto 120
600 print t;"turns":goto 120
900 print "you win, ";r$(13):end
1000 data hut,2,0,0,0,lane,5,3,1,4,shed,0,0,0,2,garden,0,2,0,0,yard,0,6,2,0,porch,7,0,0,5
1010 data hall,0,8,6,9,kitchen,0,0,0,7,cellar,10,7,0,0,bridge,11,0,9,0,cave,0,12,10,0,vault,0,0,0,11
1020 data spade,3,key,0,lamp,1,match,8,fish,5,rope,2,book,7,stone,9,crown,0
1030 data take,drop,dig,unlock,light,give,say,look,score
