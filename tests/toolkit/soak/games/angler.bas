1 rem fishing with line tension, by joystick (up, down, fire reels). fault: type mismatch in 130, on landing a fish from the deepest water with five or more in the basket
10 scnclr:print "angler: up and down move the hook.":print "fire reels in. keep the strain under 20":print "press fire":do:loop until joy(1)>127:h=3:n=0:kg=0
20 scnclr:for i=0 to 39:poke 3192+i,100:next:y=4:r=7+4*int(rnd(1)*4):x=0:t=0
30 char 1,0,0,"fish"+str$(n)+" kilos"+str$(kg)+" hooks"+str$(h)
40 j=joy(1) and 15:poke 3102+y*40,93+61*(j=1):y=y+(j=1 and y>4)-(j=5 and y<22)
50 char 1,x,r,"  ":x=x+1:char 1,x,r,"=>":poke 3102+y*40,10:for i=1 to 25:next
60 if x=29 and y=r then char 1,x,r,"  ":z=y:goto 80
70 if x<37 then 40:else h=h-1:a$="it stole the hook":goto 150
80 if joy(1)>127 then z=z-.3:t=t+1+rnd(1)*r/8:else z=z+.08:t=t-2:t=-t*(t>0)
90 poke 3102+y*40,32:y=int(z):poke 3102+y*40,0:char 1,0,1,"strain"+str$(int(t))+" ":for i=1 to 40:next
100 if t>=20 or z>23 then h=h-1:a$="the line broke":goto 150
110 if z>4 then 80
120 w=int(r/3+rnd(1)*3):kg=kg+w:a$="caught"+str$(w)+" kilos"
130 if r=19 and n>4 then a$="a prize pike of "+w
140 n=n+1
150 char 1,10,2,a$:for i=1 to 600:next:if h then 20
160 char 1,15,12,"game over":for i=1 to 1200:next:goto 10
