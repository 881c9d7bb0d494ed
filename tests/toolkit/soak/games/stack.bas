1 rem falling blocks on stick 1. fault: bad subscript in 220, at the eighth full row
10 dim w(7,12),b(7)
20 x=3:y=0:l=1+int(rnd(1)*3):gosub 300:if h then print "game over":end
100 j=joy(1):d=(j=7)-(j=3):x=x+d:gosub 300:if h then x=x-d
110 y=y+1:gosub 300:if h=0 then 100
120 y=y-1:for i=x to x+l-1:w(i,y)=1:next
200 for i=0 to 7:if w(i,y)=0 then i=7:next:goto 20
210 next:for r=y to 1 step -1:for i=0 to 7:w(i,r)=w(i,r-1):next i,r
220 n=n+1:s=s+10+b(n):goto 20
300 h=x<0 or x+l>8 or y>12:if h then return
310 for i=x to x+l-1:h=h or w(i,y):next:return
