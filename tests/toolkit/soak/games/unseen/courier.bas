1 rem drive a van down a winding lane and pick up fuel, by joystick. fault: out of memory in 8, at about the 40th fuel can of a game
2 color0,1:color4,6,2:color1,6,5:vol4:g$="##############################":char,10,12,"courier: press fire":li=3
3 ifjoy(1)<128then3
4 scnclr:char,0,24,"":c=15:x=19:f=70:n=0:d=0:o=32:a=3411:k=0
5 n=n+1:c=c+d:ifc<2orc>28thend=-d:c=c+d:elseifrnd(1)<.15thend=(int(rnd(1)*3)-1)/2
6 pokea,o:printleft$(g$,c)"         "left$(g$,30-int(c)):k=k+1:ifk=16thenk=0:poke3994+int(c)+int(rnd(1)*5),6
7 j=joy(1)and15:x=x+(j=7andx>0)-(j=3andx<38):a=3392+x:o=peek(a):pokea,22:f=f-1:sc=sc+1
8 ifo=6thengosub14
9 ifo=35orf<1then12
10 print"{home}fuel"f"{left} miles"sc"{left} vans"li"{left} ":char,0,24,""
11 goto5
12 sound3,150,40:li=li-1:t=ti+60
13 ifti<tthen13:elseiflithen4:elsechar,15,10," game over ":run
14 sound1,880,4:o=32:f=f+28:iff>99thenf=99
15 sc=sc+20:goto10
