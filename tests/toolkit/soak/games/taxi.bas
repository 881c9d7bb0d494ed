1 rem taxi in a street grid with fuel, by joystick. fault: division by zero in 9, on delivering the twelfth fare of a shift
2 scnclr:print "taxi: fetch the ? and drive to the x":print "press fire":do:loop until joy(1)>127:scnclr:f=150:n=0:m=0
3 for y=0 to 18:for x=0 to 30:poke 3196+y*40+x,32-128*(x<>3*int(x/3) and y<>3*int(y/3)):next x,y:x=15:y=9:c=0:p=3571
4 u=3*int(rnd(1)*11):v=3*int(rnd(1)*7):on -(abs(u-x)+abs(v-y)<9) goto 4:poke 3196+v*40+u,63-39*c
5 j=joy(1) and 15:a=x+(j=7 and x>0)-(j=3 and x<30):b=y+(j=1 and y>0)-(j=5 and y<18):q=3196+b*40+a
6 if peek(q)<128 then poke p,32:p=q:x=a:y=b:poke p,87-6*c
7 f=f-1:char 1,0,0,"fuel"+str$(f)+" fares"+str$(n)+" cash"+str$(m)+"  ":for i=1 to 40:next:on -(f<1) goto 10:if x-u or y-v then 5
8 c=1-c:vol 5:sound 1,800+c*50,4:if c then 4
9 n=n+1:f=f+50:m=m+5+int(24/(12-n)):goto 4
10 char 1,10,23,"out of fuel. game over":for i=1 to 1500:next:goto 2
