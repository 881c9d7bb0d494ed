1 rem run heats of a hurdle race against the clock, by keyboard (get: z and x in turn to run, space to jump). fault: next without for in 15, on finishing the fifth or a later heat with no hurdle down
2 color0,3,3:color4,6,3:color1,2:vol5:s$="                                        "
3 char,1,20,"hurdles: z x run, space jumps":char,1,21,"press a key":getkeyk$:h=0:sc=0
4 h=h+1:scnclr:t$=s$:g=20-h:ifg<12theng=12
5 fori=1to6:t$=t$+"!"+left$(s$,g):next:t$=mid$(t$,15)+"f":e=len(t$)-6:t$=t$+s$:p=1:v=0:u=0:kn=0:l$="":tm=440-h*20:iftm<260thentm=260
6 char,0,13,"======================================="
7 getk$:if(k$="z"ork$="x")andk$<>l$thenl$=k$:v=v+.2:ifv>1thenv=1
8 ifk$=" "andu=0thenu=6:sound1,700,2:elseifk$<>""then7
9 v=v*.95:o=int(p):p=p+v:ifu>0thenu=u-1
10 ifint(p)>oandu=0andmid$(t$,p+6,1)="!"thenkn=kn+1:v=0:sound3,300,8
11 char,0,12,mid$(t$,p,39):char,6,11," ":char,6,12+(u>0),"k":tm=tm-1:char,0,0,"heat"+str$(h)+" time"+str$(tm)+" down"+str$(kn)+"  "
12 iftm=0orkn>2thenchar,1,18,"you are out. score"+str$(sc):goto3
13 ifp<ethen7
14 sc=sc+tm:char,1,16,"qualified! score"+str$(sc)
15 ifh>4andkn=0thenchar,1,17,"lap of honour":fori=0to38:char,i,11," k":sound1,600+i*10,3:nextj
16 fori=1to900:next:goto4
