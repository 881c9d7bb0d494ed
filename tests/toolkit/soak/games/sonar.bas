1 rem finding wrecks by their distance, by keyboard (input). fault: syntax in 110, on finding the sixth wreck or a later one within three pings
10 print "{clr}sonar: a wreck lies in a0 to j9.":print "a ping tells how many steps away it is.":p=12:n=0:g=0
20 x=int(rnd(1)*10):y=int(rnd(1)*10):t=0:print:print "wreck";n+1;"gold";g
30 print p;"pings. square";:a$="":input a$:if len(a$)<>2 then 30
40 u=asc(a$)-65:v=asc(right$(a$,1))-48:if u<0 or u>9 or v<0 or v>9 then print "try c7":goto 30
50 p=p-1:t=t+1:d=abs(u-x)+abs(v-y):if d=0 then 90
60 print "echo at";d:if p then 30
70 print "it was at ";chr$(65+x);chr$(48+y);". game over"
80 input "return to sail again";a$:goto 10
90 n=n+1:g=g+int(120/t):p=p+4:print "found it! 4 more pings"
100 if n<6 or t>3 then 20
110 print "a treasure galleon!":g=g+(100*(4-t)
120 goto 20
