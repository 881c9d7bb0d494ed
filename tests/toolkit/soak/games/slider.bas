1 rem sliding tiles, by keyboard (getkey: w a s d). fault: redim'd array in 11, on solving the third puzzle of a game
2 dim b(8):print "{clr}slider: w a s d move the gap":print "put 1 to 8 in order. press a key":getkey k$
3 l=1:s=0
4 for i=0 to 8:b(i)=i+1:next:g=8:o=-1:c=0:do:k=1+int(rnd(1)*4):gosub 13:if h<>g and h<>o then o=g:gosub 14:c=c+1
5 loop until c=3+l*6:m=120
6 print "{clr}puzzle";l;"moves left";m;"score";s:w=0:for i=0 to 8:y=int(i/3):char 1,16+(i-y*3)*3,8+y*3,mid$("12345678 ",b(i),1):w=w-(b(i)=i+1):next:if w=9 then 10
7 if m=0 then char 1,15,19,"game over":getkey k$:goto 3
8 getkey k$:k=instr("wasd",k$):gosub 13:if h=g then 8
9 gosub 14:m=m-1:goto 6
10 s=s+m*l:l=l+1:char 1,10,19,"solved! press a key":getkey k$
11 if l=4 then dim b(15)
12 goto 4
13 x=g-3*int(g/3):h=g+3*(k=1 and g>2)+(k=2 and x>0)-3*(k=3 and g<6)-(k=4 and x<2):return
14 b(g)=b(h):b(h)=9:g=h:return
