1 rem dot-eating maze with a chaser, by joystick. fault: bad subscript in 130, on eating the ghost in the third maze or later
10 dim d(8),b(2):d(1)=-40:d(3)=1:d(5)=40:d(7)=-1:b(1)=200:b(2)=400:vol 4
20 scnclr:char 1,10,10,"muncher: press fire":do:loop until joy(1)>127:s=0:l=3:m=0
30 m=m+1:scnclr:restore:n=0:for y=0 to 8:read a$:char 1,12,5+y,a$
40 for x=1 to 15:n=n-(mid$(a$,x,1)="."):next x,y
50 p=3571:g=3331:u=peek(g):e=1:w=0:poke p,81:poke g,88
60 char 1,6,2,"score"+str$(s)+" lives"+str$(l)+" maze"+str$(m)
70 q=p+d(joy(1)and15):c=peek(q):if c=35 then q=p
80 poke p,32:p=q:poke p,81:if p=g then 130
90 if c=46 then s=s+1:n=n-1:sound 1,700,1
95 if n=0 then 30
100 w=w+(w>0):if c=42 then w=30:sound 1,900,9
105 t=t+1and3:if t=0 or(w>0 and t=2)then 60
110 f=-e:z=-999:for i=1 to 7 step 2:q=g+d(i):if peek(q)=35 or d(i)=-e then 120
115 k=int((q-3072)/40)-int((p-3072)/40):v=(abs(k)+abs(q-p-40*k))*(-1-2*(w>0))+rnd(1)*3:if v>z then z=v:f=d(i)
120 next:poke g,u:e=f:g=g+e:u=peek(g):poke g,88-128*(w>0):if g<>p then 60:else u=32
130 poke g,u:if w then s=s+b(m):n=n+(u=46):sound 1,950,9:w=0:g=3331-6*(p=3331):u=peek(g):poke g,88:poke p,81:goto 60
140 sound 3,300,30:l=l-1:for i=1 to 600:next:if l then 50
150 char 1,15,16,"game over":for i=1 to 1500:next:goto 20
160 data "###############","#*...........*#","#.###.###.###.#"
170 data "#.............#","#.#.###.###.#.#","#.#.........#.#"
180 data "#.###.###.###.#","#*..... .....*#","###############"
