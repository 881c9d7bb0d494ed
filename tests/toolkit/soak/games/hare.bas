1 rem a hare eats clover with hounds on its heels, by joystick. fault: division by zero in 140, when a hound reaches the hare in the burrow, from field 4 on
10 color 0,6,5:color 4,6,2:color 1,1:vol 5:for i=1 to 8:read u(i),v(i):next
20 fi=1:li=3:sc=0:cl=0
30 scnclr:x=20:y=12:n=1-(fi>2):sp=.25+fi*.03:if sp>.6 then sp=.6
40 for i=1 to n:hx(i)=37*i-36:hy(i)=22:next:if fi>3 then char 1,4,24,"no hound can bite in the burrow"
50 cx=3+int(rnd(1)*34):cy=4+int(rnd(1)*17)
60 char 1,0,0,"field"+str$(fi)+"  clover"+str$(sc)+"  lives"+str$(li)
70 j=joy(1) and 15:char 1,x,y," ":x=x+u(j):y=y+v(j)
80 x=x-(x<1)+(x>38):y=y-(y<2)+(y>22)
90 sa=0:if fi>3 then char 1,12,7,"o":sa=(x=12 and y=7)
100 char 1,cx,cy,"%":char 1,x,y,"y"
110 for i=1 to n:dx=x-int(hx(i)):dy=y-int(hy(i)):d=abs(dx)+abs(dy)
120 if d<2 and not sa then i=n:next:goto 190
130 char 1,hx(i),hy(i)," "
140 hx(i)=hx(i)+sp*dx/d:hy(i)=hy(i)+sp*dy/d
150 char 1,hx(i),hy(i),"h":next
160 if abs(x-cx)>1 or abs(y-cy)>1 then 70
170 char 1,cx,cy," ":sound 1,820,3:sc=sc+1:cl=cl+1:if cl<6 then 50
180 cl=0:fi=fi+1:goto 30
190 sound 3,400,25:li=li-1:for i=1 to 500:next:if li then 30
200 char 1,9,12,"run to earth. press fire":do:loop until joy(1)>127:goto 20
210 data 0,-1,1,-1,1,0,1,1,0,1,-1,1,-1,0,-1,-1
