1 rem flappy cave flyer, by joystick. fault: illegal quantity in 8, on passing the 25th gate of one flight
2 vol5:scnclr:char1,7,9,"flapper: fire to flap. best"+str$(h):do:loopuntiljoy(1)>127
3 scnclr:fori=0to39:poke3112+i,102:poke3952+i,102:next:y=11:v=0:s=0:g=9:p=3520
4 x=24:g=g+int(rnd(1)*9)-4:g=g-(g<3)*(3-g)+(g>15)*(g-15):w=5+(s>9):a$="":b$=""
5 fori=2to21:a$=a$+mid$("# ",1-(i>=gandi<=g+w),1)+" {left}{left}{down}":b$=b$+" {left}{down}":next
6 f=joy(1)>127:v=-(v+.25)*(f=0)+f*.8:v=v+(v>1)*(v-1):y=y+v:x=x-1:pokep,32:char1,x,2,a$
7 p=3080+40*int(y):c=peek(p):pokep,62:on-(c<>32)goto10:ifx>6then6
8 s=s+1:sound1,650+s*15,4:char1,0,0,"gates"+str$(s)
9 char1,x,2,b$:goto4
10 sound3,400,25:h=h-(s>h)*(s-h):char1,15,11," crashed ":fori=1to1200:next:goto2
