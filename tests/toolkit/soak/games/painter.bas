1 rem painting the floor with a bouncing hazard, by joystick. fault: type mismatch in 14, on finishing the third floor or a later one with all three lives
2 color0,1:color1,3,5:vol5:d(1)=-40:d(3)=1:d(5)=40:d(7)=-1:scnclr:char,9,9,"painter - press fire"
3 do:loopuntiljoy(1)>127:l=3:f=1:s=0
4 scnclr:w=8+2*f+2*(f-8)*(f>8):n=w*7-1:fory=0to8:forx=0tow+1:poke3362+40*y+x,46+11*(x=0orx>wory=0ory=8):nextx,y
5 p=3403:e=3522+w:u=-1:v=40:c=46:t=n*4
6 q=p+d(joy(1)and15):k=peek(q):pokep,160:p=p-(q-p)*(k<>35):n=n+(k=46):s=s-f*(k=46):pokep,81:ifk=42then11
7 t=t-1:char,0,0,"floor"+str$(f)+" score"+str$(s)+" lives"+str$(l)+" time"+str$(t)+" ":ifn=0then13
8 ift=0then11:elseif1andtthen6
9 u=u*(1+2*(peek(e+u)=35)):v=v*(1+2*(peek(e+v)=35)):pokee,c:e=e+v-u*(rnd(1)<.8):c=peek(e):pokee,42
10 ife<>pthen6
11 sound3,250,20:l=l-1:iflthen4
12 char,8,19,"game over - press fire":goto3
13 sound1,850,20:s=s+t:f=f+1:iff<4orl<3then4
14 char,9,19,"spotless! bonus"+f*100:s=s+f*100:fori=1to900:next:goto4
