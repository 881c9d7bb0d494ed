1 rem robots that chase you, by keyboard (getkey: q w e a s d z x c, t). fault: bad subscript in 170, on wrecking three or more robots in one turn in the fourth wave or later
10 dim x(40),y(40),m$(2):m$(1)="crash! ":m$(2)="double!":m$(0)="       ":scnclr:print"daleks: qwe asd zxc move, t teleports"
20 print"press a key":getkeyk$:w=0:s=0
30 w=w+1:n=2+2*w:t=3:ifn>40thenn=40
40 scnclr:fori=0to25:poke3159+i,102:poke3839+i,102:next:fori=3to18:poke3079+40*i,102:poke3104+40*i,102:next:x=20:y=10:a=n
50 fori=1ton:do:u=8+int(rnd(1)*24):v=3+int(rnd(1)*16):p=3072+40*v+u:loopuntilpeek(p)=32andabs(u-x)+abs(v-y)>5
60 x(i)=u:y(i)=v:pokep,1:next
70 poke3072+40*y+x,0:char,0,0,"wave"+str$(w)+" score"+str$(s)+" teleports"+str$(t)
80 getkeyk$:k=instr("qweasdzxct",k$)-1:ifk<0ork=9andt=0then80
90 v=y+int(k/3)-1:u=x+k-3*int(k/3)-1:ifk=9thent=t-1:do:u=8+int(rnd(1)*24):v=3+int(rnd(1)*16):loopuntilpeek(3072+40*v+u)=32
100 ifk<>4andpeek(3072+40*v+u)<>32then80
110 poke3072+40*y+x,32:x=u:y=v:d=0:fori=1ton:ifx(i)thenpoke3072+40*y(i)+x(i),32
120 next:fori=1ton:ifx(i)=0then160
130 x(i)=x(i)+sgn(x-x(i)):y(i)=y(i)+sgn(y-y(i)):p=3072+40*y(i)+x(i):c=peek(p):ifc=32thenpokep,1:goto160
140 pokep,42:d=d+1:ifc=1thenforj=1toi-1:z=x(j)=x(i)andy(j)=y(i):d=d-z:x(j)=x(j)*(1+z):next
150 x(i)=0
160 next:ifpeek(3072+40*y+x)<>32thenchar,0,21,"exterminated! ":goto20
170 a=a-d:s=s+d*d*10:char,16,21,m$(d+(d-2)*(d>2andw<4))
180 ifathen70:else30
