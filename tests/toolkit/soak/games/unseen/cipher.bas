1 rem decode words whose letters are shifted along the alphabet, by keyboard (getkey: letters). fault: illegal quantity in 90, when a letter shifts onto z, from the eleventh message
10 color 0,1:color 4,1:color 1,6,6:vol 4:al$="abcdefghijklmnopqrstuvwxyz":dim w$(19)
20 for i=0 to 19:read w$(i):next
30 data agent,radio,coast,train,north,signal,attic,pilot,depot,hotel
40 data secret,bridge,night,letter,escape,forest,ticket,castle,market,pistol
50 ms=0:li=5:sc=0
60 sh=1+int(ms/2):ms=ms+1:if sh>12 then sh=12
70 w$=w$(int(rnd(1)*20)):c$=""
80 for i=1 to len(w$):n=instr(al$,mid$(w$,i,1))+sh:n=n-26*int(n/26)
90 c$=c$+mid$(al$,n,1):next
100 scnclr:char ,2,3,"message"+str$(ms)+": count back"+str$(sh):char ,7,6,al$:char ,16,10,c$:p=1
110 char ,2,0,"cipher  score"+str$(sc)+"  nerve"+str$(li)
120 getkey k$:if instr(al$,k$)=0 then 120
130 if k$=mid$(w$,p,1) then char ,15+p,12,k$:sc=sc+sh:sound 1,850,2:p=p+1:on 1-(p>len(w$)) goto 110,160
140 li=li-1:sound 3,300,10:if li then 110
150 char ,2,16,"your cover is blown. it was "+w$:char ,2,18,"press a key":getkey k$:goto 50
160 char ,2,16,"decoded":if li<5 then li=li+1
170 for i=1 to 400:next:goto 60
