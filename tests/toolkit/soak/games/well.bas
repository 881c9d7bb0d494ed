1 rem falling bars that fill rows, by joystick (fire turns). fault: next without for in 140, on clearing two or more rows at once when six or more are already cleared
10 scnclr:char 1,10,10,"the well: press fire":do:loop until joy(1)>127:scnclr:r=0:s=0:h=1
20 for y=2 to 16:poke 3087+y*40,102:poke 3096+y*40,102:next:for x=0 to 9:poke 3767+x,102:next
30 char 1,0,0,"rows"+str$(r)+" score"+str$(s):l=1+int(rnd(1)*2):p=3171:d=1:t=0:q=p:e=d:gosub 170:if b then 160
40 c=160:gosub 180:for i=1 to 30:next
50 j=joy(1):c=32:gosub 180:q=p+(j=7)-(j=3):e=d:if j>127 and h=0 then e=41-d
60 h=j>127:gosub 170:if b=0 then p=q:d=e
70 t=t+1:if t<4+(r>5)+(r>15) and j<>5 then 40
80 t=0:q=p+40:e=d:gosub 170:if b=0 then p=q:goto 40
90 c=160:gosub 180:k=0:for y=3 to 16:a=3088+y*40
100 for x=0 to 7:if peek(a+x)=32 then x=9
110 next:if x>8 then 130
120 k=k+1:for z=a to 3208 step -40:for x=0 to 7:poke z+x,peek(z+x-40):next x,z:for x=0 to 7:poke 3168+x,32:next
130 next y:s=s+k*k*10
140 if k>1 and r>5 then for i=1 to k:color 4,i+2:s=s+50:next k
150 r=r+k:goto 30
160 char 1,15,20,"game over":for i=1 to 1500:next:goto 10
170 b=0:for i=0 to l:b=b or peek(q+i*e)<>32:next:return
180 for i=0 to l:poke p+i*d,c:next:return
