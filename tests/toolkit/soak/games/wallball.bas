1 rem bat and ball, by joystick. fault: division by zero in 10, on clearing the second wall or a later one without losing a ball on it
2 vol6:scnclr:char1,9,9,"wallball - press fire":do:r=rnd(1):loopuntiljoy(1)>127:s=0:l=3:w=0
3 scnclr:fori=0to21:poke3121+i,160:next:fori=2to17:poke3081+40*i,160:poke3102+40*i,160:next
4 fori=0to19:fork=0to1:poke3242+i+40*k,102+(iand2)*29:nextk,i:n=20:m=0:b=18
5 x=12+int(rnd(1)*16):y=8:u=1+2*(x>19):v=1:p=3072+x+40*y:char1,9,0,"score"+str$(s):char1,24,0,"balls"+str$(l)
6 j=joy(1)and15:b=b+(j=7andb>10)-(j=3andb<26):char1,b-1,18," ==== ":ifx+u<10orx+u>29thenu=-u
7 pokep,32:x=x+u:y=y+v:p=3072+x+40*y:c=peek(p):pokep,81:ify=2thenv=1
8 ifc<>32theni=pand-2:pokei,32:pokei+1,32:v=-v:s=s+5:n=n-1:sound1,850,2:char1,14,0,str$(s):ifn=0then10
9 on1-(y=17)goto6,11
10 w=w+1:s=s+int(300/(m-(w=1))):char1,13,10,"wall cleared!":fori=1to900:next:goto3
11 d=x-b:ifd>-2andd<5thenv=-1:u=sgn(d-1.5):x=x-u*(rnd(1)<.5andx>11andx<28):sound1,600,2:goto6
12 pokep,32:sound3,300,20:m=m+1:l=l-1:fori=1to500:next:iflthen5
13 char1,15,10,"game over":fori=1to1500:next:goto2
