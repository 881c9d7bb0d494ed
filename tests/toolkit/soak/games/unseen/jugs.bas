1 rem measure out water with two jugs in few moves, by keyboard (getkey: 1 to 6). fault: type mismatch in 40, when the sixth puzzle is read
10 color 0,2:color 4,7,4:color 1,7,2
20 restore:lv=0:li=3
30 lv=lv+1:if lv>7 then print "you are the master of the well!":goto 160
40 read ca,cb,g,mx
50 a=0:b=0:m=mx
60 scnclr:print "jugs  puzzle";lv;" tries";li:print:print "measure";g;"pints. moves left:";m:print
70 print "a [";left$("oooooooooooooooo",a);left$("................",ca-a);"]";a;"of";ca
80 print "b [";left$("oooooooooooooooo",b);left$("................",cb-b);"]";b;"of";cb:print
90 if a=g or b=g then print "just right! press a key":getkey k$:goto 30
100 if m=0 then li=li-1:print "out of moves":getkey k$:on 1-(li=0) goto 50,160
110 print "1 fill a    2 fill b":print "3 empty a   4 empty b":print "5 a into b  6 b into a"
120 getkey k$:k=val(k$):if k<1 or k>6 then 120
130 m=m-1:if k=1 then a=ca:else if k=2 then b=cb:else if k=3 then a=0:else if k=4 then b=0
140 t=a+b:if k=5 then b=t+(t>cb)*(t-cb):a=t-b:else if k=6 then a=t+(t>ca)*(t-ca):b=t-a
150 goto 60
160 print "press a key for a new game":getkey k$:goto 20
170 data 3,5,2,4,3,4,2,6,3,5,4,7
180 data 4,7,1,6,4,9,6,9
190 data 5,7,6,1o,7,11,2,16
