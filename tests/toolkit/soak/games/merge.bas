1 rem slide and double numbers on a four by four board, by keyboard (w a s d). fault: illegal quantity in 6, on making 512
2 dimb(15),o(15),t$(17):t$(0)="  .   ":n=1:fori=1to17:n=n+n:t$(i)=left$(str$(n)+"     ",6):next:color0,1:color4,1
3 color1,2:scnclr:print"w a s d slide. make 1024. n restarts":fori=0to15:b(i)=0:o(i)=-1:next:s=0:b(int(rnd(1)*16))=1
4 do:i=int(rnd(1)*16):loopwhileb(i):b(i)=1-(rnd(1)<.2)
5 e=0:fori=0to15:v=b(i):e=e-(v=0):ifv=o(i)then7
6 o(i)=v:color1,2*v-1-3*(v<2),5:char1,8+6*(iand3),6+3*int(i/4),t$(v)
7 next:color1,2:char1,8,20,"score"+str$(s):ifethen10
8 fori=0to11:j=4*(iand3)+int(i/4):e=eorb(i)=b(i+4)orb(j)=b(j+1):next
9 ife=0thenchar1,8,22,"stuck. press n"
10 getkeyk$:k=instr("adws",k$):ifk$="n"then3:elseifk=0then10
11 d=1-3*(k>2):g=5-d:a=0:if(kand1)=0thena=3*d:d=-d
12 m=0:forl=atoa+3*gstepg:w=l:forp=l+dtol+3*dstepd:v=b(p):ifv=0then16
13 ifb(w)=0thenb(w)=v:b(p)=0:m=1:goto16
14 ifb(w)=vthenb(w)=v+1:b(p)=0:s=s+val(t$(v+1)):w=w+d:m=1:goto16
15 w=w+d:ifw<>pthenb(w)=v:b(p)=0:m=1
16 next:next:ifmthen4:else10
