1 rem snake with growing levels, by keyboard (get: w a s d). fault: string too long in 80, when the snake passes 127 cells (23 apples, level five)
10 color0,1:color1,6:vol5:scnclr:char,5,10,"snake: w a s d. press a key"
20 getkeyk$:scnclr:fori=0to39:poke3112+i,102:poke4032+i,102:next:fori=2to23:poke3072+40*i,102:poke3111+40*i,102:next
30 x=10:y=12:u=1:v=0:b$="":g=3:a=0:l=1:gosub150
40 getk$:k=instr("wasd",k$):ifk$=""ork=0then60
50 i=(k=2)-(k=4):j=(k=1)-(k=3):ifi+uorj+vthenu=i:v=j
60 x=x+u:y=y+v:p=3072+40*y+x:c=peek(p):ifc<>32andc<>83then130
70 pokep,81
80 b$=b$+chr$(x)+chr$(y)
90 ifgtheng=g-1:elsepoke3072+asc(b$)+40*asc(mid$(b$,2)),32:b$=mid$(b$,3)
100 ifc=83thena=a+1:g=g+2*l:l=1+int(a/5):sound1,800,3:gosub150
110 fori=lto30:next
120 goto40
130 sound3,200,20:char,8,12," game over. press a key "
140 fori=1to500:next:poke239,0:goto20
150 do:p=3152+int(rnd(1)*880):loop until peek(p)=32:pokep,83
160 char,0,0,"apples"+str$(a)+"  level"+str$(l):return
