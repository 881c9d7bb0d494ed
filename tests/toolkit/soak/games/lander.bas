1 rem a lander on stick 2. fault: division by zero in 200, after five soft landings
10 n=0
20 x=rnd(1)*20:h=100:u=0:v=0:f=60:p=25+int(rnd(1)*10)
100 j=joy(2):v=v+.15:if f<=0 then 130
110 if j>127 then v=v-.4:f=f-1
120 j=j and 15:u=u+.05*((j=7)-(j=3))
130 x=x+u:h=h-v:if x<0 or x>39 or h>150 then 300
140 char,0,0,str$(int(h))+"  ":if h>0 then 100
150 if abs(x-p)>1.5 or v>1 then 300
200 n=n+1:s=s+int(f/(5-n)):goto 20
300 print "crashed":getkey a$:run
