1 rem role-playing fights with a shop, by keyboard (getkey: a d p, 1 to 4). fault: out of data in 90, on leaving the shop after beating the eighth foe
10 scnclr:print"the arena. press a key":getkeyk$:restore:h=30:w=2:r=0:p=1:g=10:v=0
20 print:print"health"h"sword"w"mail"r"potions"p:print"wins"v"gold"g
30 print"1 sword 15, 2 mail 20, 3 potion 8":print"4 fight":getkeyk$:k=val(k$)
40 ifk=1andg>=15theng=g-15:w=w+2
50 ifk=2andg>=20theng=g-20:r=r+1
60 ifk=3andg>=8theng=g-8:p=p+1
70 ifk<>4then20
90 read n$,e,d:print"enter the "n$
100 b=rnd(1)<.35:print"you"h" "n$;e:ifbthenprint"it rears up for a great blow!"
110 print"attack, dodge or potion?"
120 getkeyk$:k=instr("adp",k$):ifk=0ork=3andp=0then120
130 ifk=1thenx=w+int(rnd(1)*4):e=e-x:print"you hit for"x
140 ifk=3thenp=p-1:h=30:print"you feel well"
150 ife<1thenv=v+1:g=g+12+4*v:h=h+int((30-h)/2):print"the "n$" falls":goto20
160 ifbandk=2thenprint"it misses":goto100
170 x=int(d*(.6+rnd(1)*.8))*(1-3*b)-r:ifx<1thenx=1
180 h=h-x:print"it hits for"x:ifh>0then100
190 print"you die after"v"wins. press a key":getkeyk$:goto10
200 data rat,8,2,goblin,14,3,wolf,20,4,orc,28,5,ogre,38,6,troll,50,7,giant,64,8,dragon,80,10
