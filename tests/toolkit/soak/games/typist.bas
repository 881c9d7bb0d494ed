1 rem typing tutor with falling words, by keyboard (get: letters). fault: out of memory in 130, at the 40th word typed without a slip in one game (each leaves a gosub open)
10 dimw$(19):fori=0to19:readw$(i):next:vol5
20 scnclr:char,4,10,"typist: beat the words. any key":getkeyk$:s=0:l=3:n=0
30 scnclr:char,0,0,"score"+str$(s)+" words"+str$(n)+" lives"+str$(l):ifl=0then150
40 w$=w$(rnd(1)*20):x=int(rnd(1)*30):y=2:p=1:e=0:t=ti:char,x,y,w$
50 getk$:ifk$=""then80
60 ifk$<>mid$(w$,p,1)thene=e+1:y=y+2:sound3,600,2:char,x,y-2,"        ":goto100
70 char,x+p-1,y,k$,1:p=p+1:ifp>len(w$)then120
80 ifti-t<6+400/(n+20)then50
90 t=ti:char,x,y,"        ":y=y+1
100 ify>22thenl=l-1:sound3,100,20:goto30
110 char,x,y,w$:char,x,y,left$(w$,p-1),1:goto50
120 n=n+1:s=s+23-y
130 ife=0thengosub140
135 goto30
140 s=s+10:sound1,880,4:goto30
150 char,8,12,"game over. press space":getkeyk$:ifk$=" "thenrun:else150
160 data apple,brick,cloud,dance,eagle,flame,grape,house,ivory,joker,knife,lemon,magic,night,ocean,piano,queen,river,stone,tiger
