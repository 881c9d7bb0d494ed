1 rem submarine that rescues divers, by joystick. fault: illegal quantity in 160, on surfacing with a full boat of four when twelve or more are already saved
10 color0,7,2:color1,2:vol5:scnclr:char,2,9,"seawolf: bring divers up. press fire"
20 do:loop until joy(1)>127:l=3:r=0:s=0
30 scnclr:fori=0to39:poke3152+i,100:next:x=20:y=3:a=150:c=0:fori=0to3:m(i)=int(rnd(1)*40):next:gosub190
40 j=joy(1)and15:poke3072+40*y+x,32
50 x=x-(j>1andj<5andx<39)+(j>5andx>0):y=y-(j>3andj<7andy<20)+((j=8orj=1orj=2)andy>3)
60 h=0:fori=0to3:z=3312+i*160:pokez+m(i),32:m(i)=m(i)+1-2*(iand1):m(i)=m(i)+40*((m(i)>39)-(m(i)<0))
70 pokez+m(i),42:ify=6+4*iandabs(m(i)-x)<2thenh=1
80 next:poke3072+40*v+u,25:poke3072+40*y+x,87
90 ifx=uandy=vandc<4thenc=c+1:sound1,800,4:gosub190
100 a=a-1:char,0,0,"air"+str$(a)+" aboard"+str$(c)+" saved"+str$(r)+" subs"+str$(l)+"  "
110 ifh=0anda>0then140
120 sound3,150,25:l=l-1:iflthen30
130 char,4,22,"score"+str$(s)+" - game over, press fire":goto20
140 ify>3then40
150 a=150:ifc=0then40
160 s=s+10*c:ifc=4thens=s+int(50*sqr(11-r))
170 r=r+c:c=0:sound1,900,9
180 goto40
190 u=6+int(rnd(1)*28):v=8+4*int(rnd(1)*4):return
