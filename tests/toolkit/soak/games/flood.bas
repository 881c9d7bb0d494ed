1 rem flood the board with one colour, by keyboard (getkey: 1 to 4). fault: bad subscript in 100, on flooding the whole of the fourth board
10 dim q(80):d(0)=1:d(1)=40:d(2)=-1:d(3)=-40
20 scnclr:print "flood: keys 1 to 4 change the top left":print "patch. make all alike. press a key":getkey k$:n=6:s=0
30 scnclr:m=n+5:for y=0 to n-1:for x=0 to n-1:c=1+int(rnd(1)*4):p=3286+y*40+x:poke p,176+c:poke p-1024,66+c:next x,y
40 char 1,0,0,"board"+str$(n-5)+" moves"+str$(m)+" score"+str$(s)+"  "
50 getkey k$:c=instr("1234",k$):o=peek(3286):if c=0 or c+176=o then 50
60 m=m-1:t=1:h=0:q(1)=3286:poke 3286,176+c:poke 2262,66+c
70 do:h=h+1:for i=0 to 3:p=q(h)+d(i):if peek(p)=o then poke p,176+c:poke p-1024,66+c:t=t+1:q(t)=p
80 next:loop until h=t
90 t=0:for y=0 to n-1:for x=0 to n-1:p=3286+y*40+x
100 if peek(p)=176+c then t=t+1:q(t)=p
110 next x,y:if t=n*n then s=s+t+m*10:n=n+1:goto 30
120 if m then 40
130 char 1,8,20,"out of moves. game over":getkey k$:goto 20
