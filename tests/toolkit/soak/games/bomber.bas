1 rem bomber over a city, by joystick (fire). fault: out of data in 30, on landing in the third city
10 color0,7,5:color1,1:vol6:scnclr:char,9,8,"bomber - press fire"
20 do:loop until joy(1)>127:restore:s=0
30 read c$,n,h:scnclr:m=n+3:fori=0to39:poke3992+i,160:next
40 fori=1ton:do:x=5+int(rnd(1)*30):loop until peek(3952+x)=32
50 fory=0to2+rnd(1)*h:poke3952+x-40*y,102:next y,i:p=3352:b=0
60 char,0,0,c$+"  score"+str$(s)+"  bombs"+str$(m)+" "
70 pokep,32:p=p+1:ifpeek(p)=102then150
80 pokep,62:ifp=3990thens=s+50*m:sound1,850,30:goto30
90 ifb=0andm>0andjoy(1)>127thenm=m-1:b=p:sound1,950,4:goto110
100 ifb=0thenfori=1to15:next:goto70
110 ifb<>pthenpokeb,32
120 b=b+40:ifb>3991thenb=0:goto60
130 ifpeek(b)=102thens=s+1:sound3,800,2
140 pokeb,46:goto70
150 pokep,42:sound3,100,40:char,9,3,"crashed - press fire":do:loop while joy(1)>127:goto20
160 data ely,4,3,york,6,5,london,8,7
