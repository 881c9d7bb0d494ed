1 rem patience in which pairs that make eleven leave the table, by keyboard (getkey: a to l, space for a new deal). fault: undef'd statement in 150, on clearing a third pack in one game
10 color 0,6,2:color 4,6,1:color 1,2:vol 5:dim p(39),t(11)
20 w=0:sc=0:fo=0:dl=8
30 dl=dl-1:if dl<0 then 190
40 for i=0 to 39:p(i)=1+int(i/4):next:for i=39 to 1 step -1:j=int(rnd(1)*(i+1)):c=p(i):p(i)=p(j):p(j)=c:next
50 for i=0 to 11:t(i)=p(i):next:n=12:r=40:scnclr:char ,0,22,"pick two cards that make eleven":char ,0,23,"space gives up the deal"
60 char ,0,0,"score"+str$(sc)+" cards"+str$(r)+" deals"+str$(dl)+" slips"+str$(fo)+" "
70 for i=0 to 11:c$="    ":if t(i) then c$="["+right$(str$(t(i)),2)+"]"
80 char ,4+(i and 3)*8,5+int(i/4)*4,chr$(65+i)+" "+c$:next:a=-1:char ,4,18,"        "
90 getkey k$:if k$=" " then 30:else b=instr("abcdefghijkl",k$)-1:if b<0 then 90
100 if t(b)=0 or b=a then 90:else if a<0 then a=b:char ,4,18,k$+" and ?":goto 90
110 if t(a)+t(b)<>11 then fo=fo+1:sound 1,80,15:on 1-(fo=4) goto 60,190
120 t(a)=0:t(b)=0:if n<40 then t(a)=p(n):t(b)=p(n+1):n=n+2
130 r=r-2:sc=sc+5:sound 1,850,3:if r then 60
140 w=w+1:sc=sc+100*w
150 if w>2 then 185:else if w=2 then 170
160 char ,4,18,"cleared! press a key":getkey k$:goto 30
170 char ,4,18,"twice! your slips are forgiven":fo=0:getkey k$:goto 30
180 char ,4,18,"a hat trick! have another deal":dl=dl+1:getkey k$:goto 30
190 char ,4,18,"game over. press a key":getkey k$:goto 20
