1 rem car race with fuel, by joystick. fault: illegal quantity in 14, on passing the fourth checkpoint or a later one with the tank over three quarters full
2 color0,6,3:color1,2:vol3:scnclr:char,6,9,"racer: f is fuel. press fire"
3 do:loopuntiljoy(1)>127:l=3:g=0:d=0:f=99
4 scnclr:r=14:c=19:fori=0to24:printtab(r)"#.........#":next
5 j=joy(1)and15:c=c+(j=7)-(j=3):r=r+int(rnd(1)*3-1)*(dand1):r=r-(r<3)+(r>25)
6 a$="#.........#":ifrnd(1)<.12thenmid$(a$,2+rnd(1)*9,1)="o"
7 if(dand15)=0thenmid$(a$,4+rnd(1)*4,2)="ff"
8 char,0,24,"":printtab(r)a$:k=peek(3472+c):poke3472+c,22:d=d+1:f=f-1
9 char,0,0,"km"+str$(d)+" fuel"+str$(f)+" cars"+str$(l)+" stage"+str$(g+1)+"  "
10 ifk=6thenf=f+22:sound1,800,3:iff>99thenf=99
11 ifk<>6andk<>46orf<1thensound3,300,20:l=l-1:f=60:on-(l>0)goto4:char,8,12,"game over - press fire":goto3
12 ifd<120*g+120then5
13 g=g+1:sound1,900,9:ifg<4then5
14 f=f+25:char,0,1,"pit stop: room for "+left$("**********",(100-f)/8):goto5
