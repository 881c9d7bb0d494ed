1 rem dark maze with a key, a door and a torch, by keyboard (get: w a s d). fault: illegal quantity in 11, on picking up the key in the third maze
2 dim m%(288),s%(64):d(1)=-17:d(2)=-1:d(3)=17:d(4)=1
3 scnclr:print "catacomb: w a s d. find k, then d":print "press a key":do:get k$:loop until k$>"":l=1:t=0
4 scnclr:print "digging":for i=0 to 220:m%(i)=102:next:p=18:m%(p)=32:z=0
5 k=int(rnd(1)*4):for i=0 to 3:d=d((k+i and 3)+1):q=p+d+d:x=q-17*int(q/17):f=0:if q>17 and q<203 and (x and 1) and (int(q/17) and 1) then f=m%(q)=102:if f then i=3
6 next:if f then m%(p+d)=32:m%(q)=32:z=z+1:s%(z)=p:p=q:goto 5:else if z then p=s%(z):z=z-1:goto 5
7 m%(32+156*(l and 1))=11:m%(202)=4:h=0:t=t+260:scnclr
8 y=int(p/17):a=3283+p+y*23:for i=-1 to 1:for j=-1 to 1:poke a+i*40+j,m%(p+i*17+j):next j,i:poke a,81:char 1,0,0,"maze"+str$(l)+" torch"+str$(t)+left$(" key",h*4)+"  "
9 if t=0 then char 1,7,21,"the torch is out. game over":getkey k$:goto 3
10 get k$:on -(k$="") goto 10:q=p+d(instr("wasd",k$)):on -(m%(q)=102 or q=p) goto 10:p=q:t=t-1
11 if m%(p)=11 then m%(p)=32:h=1:vol l*3:sound 1,880,8
12 if p=202 and h then l=l+1:goto 4
13 goto 8
