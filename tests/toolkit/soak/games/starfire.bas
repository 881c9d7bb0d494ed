1 rem vertical shooter, by joystick. fault: bad subscript in 40, on starting the fifth wave (28 hits)
10 color0,1:color4,1:color1,4:vol5:scnclr:char,9,10,"starfire - press fire"
20 do:loop until joy(1)>127:s=0:l=3:w=1
30 scnclr:n=2+2*w:k=n:p=20:h=0:fori=1to23:poke3076+40*i,66:poke3107+40*i,66:next
40 fori=1ton:x(i)=6+int(rnd(1)*28):y(i)=4-3*i:next:t=0
50 j=joy(1):d=jand15:poke3952+p,32:p=p+(d=7andp>5)-(d=3andp<34):poke3952+p,65
60 h=h+(h>0):ifj<128orh>0then100
70 h=8:sound1,900,3:b=0:y(0)=0:fori=1ton:ifx(i)=pandy(i)>y(b)thenb=i
80 next:poke3912+p,30:ifb=0thenpoke3912+p,32:goto100
90 poke3072+40*y(b)+x(b),32:y(b)=-999:k=k-1:s=s+10*w:sound3,700,6:poke3912+p,32
100 t=t+1:ift<6thenfori=1to25:next:goto150
110 t=0:fori=1ton:ify(i)<-99then140
120 ify(i)>0thenpoke3072+40*y(i)+x(i),32
130 y(i)=y(i)+1:ify(i)>20theny(i)=-2:l=l-1:sound3,200,20:elseify(i)>0thenpoke3072+40*y(i)+x(i),88
140 next
150 char,5,0,"score"+str$(s)+" wave"+str$(w)+" bases"+str$(-l*(l>0)):ifl<1then180
160 ifkthen50
170 w=w+1:goto30
180 char,9,12,"game over - press fire":do:loop while joy(1)>127:goto20
