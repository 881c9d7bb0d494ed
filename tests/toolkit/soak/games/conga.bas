1 rem lead a growing conga line round the hall, by joystick. fault: string too long in 8, when the line grows to 128 dancers
2 color0,1:color4,5,3:color1,2:vol5:u(3)=1:u(7)=-1:v(1)=-1:v(5)=1
3 scnclr:fori=0to39:poke3112+i,102:poke4032+i,102:next:fori=2to23:poke3072+40*i,102:poke3111+40*i,102:next
4 x=8:y=12:a=1:b=0:c$="":g=3:s=0:char1,0,0,"fire starts the band":do:loopuntiljoy(1)>127
5 do:q=3152+int(rnd(1)*880):loopuntilpeek(q)=32:pokeq,83:char1,0,0,"parties"+str$(s)+"  best"+str$(h)+"       "
6 j=joy(1)and15:if(jand1)and(u(j)<>-aorv(j)<>-b)thena=u(j):b=v(j)
7 x=x+a:y=y+b:p=3072+40*y+x:k=peek(p):ifk<>32andk<>83then12
8 pokep,81:c$=c$+chr$(x)+chr$(y):ifgtheng=g-1:goto10
9 poke3072+asc(c$)+40*asc(mid$(c$,2)),32:c$=mid$(c$,3)
10 ifk=32then6
11 s=s+1:g=g+5:sound1,750,4:goto5
12 sound3,250,30:ifs>hthenh=s
13 char1,12,12," all fall down ":fori=1to900:next:goto3
