1 rem steer a growing ribbon to the beads without a tangle, by joystick. fault: string too long in 7, when the ribbon is 128 cells long, after the 25th bead
2 coL0,2:coL4,5,4:coL1,5,2:vO5:m(1)=-40:m(3)=1:m(5)=40:m(7)=-1
3 chA,10,12,"ribbon: press fire":do:loOuNjO(1)>127:sC:s=0:r$="":h=3562:d=1:g=5
4 fOi=0to39:pO3112+i,102:pO4032+i,102:nE:fOi=3152to3992stE40:pOi,102:pOi+39,102:nE
5 do:b=3152+int(rN(1)*880):loOuNpE(b)=32:pOb,87:chA,0,0,"beads"+stR(s)+"  best"+stR(hi)
6 n=m(jO(1)aN15):ifn<>0aNn<>-dtHd=n
7 h=h+d:c=pE(h):pOh,160:r$=r$+chr$(h/256)+chr$(haN255)
8 ifgtHg=g-1:eLpOasc(r$)*256+asc(mid$(r$,2)),32:r$=mid$(r$,3)
9 ifc=32tHfOi=1to25:nE:gO6
10 ifc=87tHs=s+1:g=g+5:sO1,850,3:gO5
11 sO3,250,30:ifs>hitHhi=s
12 chA,15,10,"tangled":gO3
