1 rem dungeon crawl with keys and monsters, by keyboard (getkey: w a s d, q). fault: bad subscript in 130, on picking up a ninth treasure (floor five at the earliest)
10 dim m(13,8),t$(8):s$=".#k>$!gt"
20 print "{clr}crypt: w a s d move, q quaffs a potion.":print "k key, > stairs, $ loot, g t monsters":getkey a$:h=20:f=0:n=0:o=0
30 f=f+1:k=0:scnclr:for y=0 to 8:for x=0 to 13:m(x,y)=-(x=0 or x=13 or y=0 or y=8 or ((x=4 or x=9) and y<>(x+f*3 and 3)*2+1)):next x,y
40 for i=1 to 10:do:x=2+int(rnd(1)*11):y=1+int(rnd(1)*7):loop while m(x,y) or x=4 or x=9 or (i=2 and y and 1):m(x,y)=val(mid$("2344566667",i,1)):next
50 for y=0 to 8:a$="":for x=0 to 13:a$=a$+mid$(s$,m(x,y)+1,1):next:char 1,12,5+y,a$:next:x=1:y=4
60 char 1,12+x,5+y,"@":char 1,1,2,"floor"+str$(f)+" hp"+str$(h)+" key"+str$(k)+" pots"+str$(o)+" loot"+str$(n)+" "
70 getkey a$:if a$="q" and o>0 then o=o-1:h=h+8:goto 60
80 u=x+(a$="a")-(a$="d"):v=y+(a$="w")-(a$="s"):if u=x and v=y then 70
90 on m(u,v) goto 160,110,120,130,140,150,150
100 char 1,12+x,5+y,".":x=u:y=v:m(x,y)=0:goto 160
110 k=1:goto 100
120 if k then 30:else char 1,1,16,"the stairs are locked":goto 160
130 n=n+1:t$(n)=mid$("ringhelmidolharphorn",1+4*int(rnd(1)*5),4):char 1,1,16,"you find a gold "+t$(n)+" ":goto 100
140 o=o+1:goto 100
150 if rnd(1)<.7+.3*(m(u,v)=7) then m(u,v)=0:h=h+1:char 1,12+u,5+v,"."
160 for i=-1 to 1 step 2:h=h+(m(x+i,y)>5)+(m(x,y+i)>5):next:if h>0 then 60
170 char 1,1,18,"you die. you had:":for i=1 to n:print " ";t$(-i*(i<=n));:next:for i=1 to 1500:next:getkey a$:goto 20
