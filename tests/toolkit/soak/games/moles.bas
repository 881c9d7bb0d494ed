1 rem whack-a-mole against the clock, by joystick (eight ways and fire). fault: redim'd array in 20, on starting again after a game of 40 hits or more
10 color0,6,2:color1,8:vol6:b=0
20 dim x(8),y(8):fori=1to8:x(i)=19+int(9*sin((i-1)*.7854)+.5):y(i)=12-int(7*cos((i-1)*.7854)+.5):next
30 scnclr:char,3,11,"moles: point and fire. fire starts":char,15,13,"best"+str$(b)
40 do:loop until joy(1)=128:scnclr:s=0:l=3:fori=1to8:char,x(i)-1,y(i),"( )":next
50 char,0,0,"hits"+str$(s)+"  mallets"+str$(l):ifl=0then130
60 do:loop while joy(1)>127:t=ti+10+rnd(0)*30:do:loop until ti>t
70 m=1+int(rnd(1)*8):char,x(m),y(m),"@":t=ti+35+2000/(s+25)
80 j=joy(1):ifj<129andti<tthen80
90 char,x(m),y(m)," "
100 ifj=m+128thens=s+1:sound1,700+m*30,4:goto50
110 l=l-1:sound3,200,12
120 goto50
130 char,15,12,"game over":ifs>bthenb=s
140 do:loop while joy(1)>127:do:loop until joy(1)>127
150 ifs<40then30
160 char,12,14,"master of moles!":fori=1to900:next:goto20
