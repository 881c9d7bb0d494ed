1 rem pong against the computer, by joystick. fault: division by zero in 150, on winning a match five to nil
10 color0,6,1:color1,2:vol5:scnclr:char,7,10,"pong to five - press fire":r=0
20 do:loop until joy(1)>127:a=0:b=0
30 scnclr:fori=8to31:poke3152+i,64:poke3912+i,64:next:p=11:q=11:x=20:y=4+int(rnd(1)*15):u=-1:v=1+2*(rnd(1)<.5)
40 char,11,0,"you"+str$(a)+"    plus/4"+str$(b)
50 j=joy(1)and127:ifj=1andp>4thenpoke3120+40*p,32:p=p-1
60 ifj=5andp<19thenpoke3040+40*p,32:p=p+1
70 ifu>0andx>17andrnd(1)<.8thend=sgn(y-q):ifdandq+d>3andq+d<20thenpoke3103+40*(q-d),32:q=q+d
80 fori=-40to40step40:poke3080+40*p+i,160:poke3103+40*q+i,160:next
90 poke3072+40*y+x,32:ify+v<3ory+v>20thenv=-v
100 x=x+u:y=y+v:poke3072+40*y+x,81
110 ifx=9andabs(y-p)<2thenu=1:sound1,700,2:ify<>pthenv=y-p
120 ifx=30andabs(y-q)<2thenu=-1:sound1,600,2:ifrnd(1)<.3thenv=-v
130 ifx>8andx<31then50
140 sound3,500,10:a=a-(x=31):b=b-(x=8):ifa<5andb<5then30
150 ifa=5thenr=r+int(100*a/b):char,10,10,"you win! rating"+str$(r):elsechar,15,10,"you lose"
160 char,14,12,"press fire":goto20
