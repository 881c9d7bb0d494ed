1 rem crate pushing, by joystick (fire restarts a room). fault: out of data in 30, on finishing the third room
10 scnclr:print "crates: push them on to the dots":print "fire restarts a room. press fire":do:loop until joy(1)>127:l=1:t=5:d(1)=-40:d(3)=1:d(5)=40:d(7)=-1
20 scnclr:restore:m=0:for k=1 to l:for y=0 to 5
30 read r$(y):next y,k:g=0:for y=0 to 5:for x=1 to 8:c=asc(mid$(r$(y),x)):a=3407+y*40+x
40 if c=46 then g(g)=a:g=g+1
50 if c=42 then p=a
60 poke a,c:next x,y:do:loop while joy(1)
70 char 1,0,0,"room"+str$(l)+" moves"+str$(m)+" tries"+str$(t):do:j=joy(1):loop until j
80 if j<128 then 90
85 t=t-1:if t then 20:else char 1,15,18,"game over":for i=1 to 1500:next:goto 10
90 d=d(j):c=peek(p+d):if d=0 or c=35 then 70
100 if c=36 then e=peek(p+d+d):on -(e=35 or e=36) goto 70:poke p+d+d,36
110 poke p,32:p=p+d:poke p,42:m=m+1:n=0:for i=0 to g-1:c=peek(g(i)):n=n-(c=36):if c=32 then poke g(i),46
120 next:for i=1 to 60:next:if n<g then 70
130 l=l+1:if l<5 then 20
140 char 1,12,18,"warehouse tidy!":for i=1 to 1500:next:goto 10
150 data "########","#      #","# *$  .#","#  $ . #","#      #","########"
160 data "########","#.  #  #","# $  $ #","#  #*  #","#    . #","########"
170 data "########","#. #   #","#  $ $ #","# $#*# #","#.    .#","########"
