1 rem jump barrels and gather rivets on a building site, by joystick. fault: out of memory in 80, at the fortieth rivet, the last of the fifth site
10 color 0,1:color 4,1:color 1,8:vol 5:l=4:g=1
20 scnclr:for f=0 to 3:a=3952-160*f:for i=2 to 29:poke a+i,102:next
30 if f then poke a+10+rnd(1)*3,32:poke a+19+rnd(1)*3,32
40 poke a-35+rnd(1)*3,42:poke a-16+rnd(1)*3,42:if f<3 then for i=1 to 3:poke a-40*i+28-25*(f and 1),8:next
50 next:n=8
60 f=0:x=2:j=0:b=16:v=.4+g/50:if v>.8 then v=.8
70 char 1,2,2,"site"+str$(g)+"  rivets"+str$(s)+"  men"+str$(l)
80 a=3912-160*f:p=a+x+40*(j>0):q=peek(p):if q=42 then gosub 200
90 poke p,0:c=a+int(b):r=peek(c):poke c,81:k=joy(1):m=k and 15
100 if j=0 and abs(b-x)<.7 then 170
110 if j then j=j-1:else d=(m>5)-(m>1 and m<5):if k>127 then j=4:sound 1,700,3
120 if j=0 and m=1 and q=8 then f=f+1:b=16:goto 160
130 if j=0 and m=5 and f>0 then if peek(p+80)=8 then f=f-1:b=16:goto 160
140 x=x+d:x=x-(x<2)+(x>29):if j=0 and peek(a+40+x)=32 then f=f-1:b=16:sound 1,200,6
150 b=b+v:if b<6 or b>25 then v=abs(v)*sgn(16-b)
160 poke c,r:poke p,q:goto 80
170 poke c,r:poke p,q:sound 3,150,25:l=l-1:if l then 60
180 char 1,6,4,"laid off. press fire":if joy(1)<128 then 180
190 run
200 poke p,32:sound 1,900,3:s=s+1:n=n-1:if n then 70
210 g=g+1:l=l+1:goto 20
