1 rem light cycles, by keyboard (get: w a s d). fault: illegal quantity in 3, on starting the round after the fourth win of a match
2 color0,1:color4,1:color1,2:scnclr:print"cycles: w a s d steer. first to 5.":print"press space":do:geta$:loopuntila$=" ":w=0:l=0
3 color1,4+w,4+w:scnclr:fori=0to21:poke3281+i,102:poke3801+i,102:next:fori=1to12:poke3281+40*i,102:poke3302+40*i,102:next
4 d(0)=-40:d(1)=1:d(2)=40:d(3)=-1:p=3524:q=3579:a=1:b=3:char1,12,3,"you"+str$(w)+"   rival"+str$(l):pokep,81:pokeq,87:fori=1to500:next
5 geta$:k=instr(" wdsa",a$+left$(" ",-(a$="")))-2:a=a-(k>=0and(k+2and3)<>a)*(k-a):p=p+d(a):c=peek(p):pokep,81
6 k=1-2*(rnd(1)<.5):ifc<>32thenl=l+1:goto10
7 b=b-k*((peek(q+d(b))<>32orrnd(1)<.06)andpeek(q+d(b+kand3))=32)and3:b=b+k*(peek(q+d(b))<>32)and3
8 q=q+d(b):c=peek(q):pokeq,87:fori=1to40:next:ifc=32then5
9 w=w+1
10 vol5:sound3,500,20:fori=1to700:next:ifw<5andl<5then3
11 char1,14,20,mid$("you loseyou win!",1-8*(w=5),8):fori=1to1500:next:goto2
