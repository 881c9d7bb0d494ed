1 rem keep bees month by month and sell their honey, by keyboard (getkey: b h f t w). fault: bad subscript in 140, on buying an eleventh hive
10 color 0,8,7:color 4,8,4:color 1,10,1:m$="janfebmaraprmayjunjulaugsepoctnovdec"
20 n=2:c=30:mo=4:yr=1:mi=0:h(1)=1:h(2)=1:e$="twelve hives win the county cup."
30 scnclr:print "apiary  ";mid$(m$,mo*3-2,3);" of year";yr;" cash";c:print:print e$:print:e$="":wi=(mo<4 or mo>9)
40 for i=1 to n:print "hive";i;tab(9);left$("*********",h(i)):next:print:print "mites";mi;"(deadly at 6)"
50 print "bees gather from apr to sep, and eat a":print "comb a month in winter. rent is 4.":print
60 print "b buy a hive (30)  h harvest (5 a comb)":print "f feed (2 a hive)  t treat mites (5)":print "w wait"
70 getkey k$:k=instr("bhftw",k$):on k goto 130,150,160,170,80:goto 70
80 c=c-4:mi=mi+1:d=0:for i=1 to n:h(i)=h(i)+2+3*wi:if h(i)>9 then h(i)=9
90 if h(i)<0 then d=d+1:else h(i-d)=h(i)
100 next:n=n-d:if d then e$="hives starved:"+str$(d)
110 if mi>5 or n=0 or c<0 then print:print "the apiary is lost. press a key":getkey k$:goto 20
120 mo=mo+1:yr=yr-(mo>12):mo=mo+12*(mo>12):goto 30
130 if c<30 then e$="you cannot afford one.":goto 80
140 c=c-30:n=n+1:h(n)=1:if n<12 then 80:else print "the cup is yours!":getkey k$:goto 20
150 s=0:for i=1 to n:s=s+h(i):h(i)=0:next:c=c+s*5:e$="combs sold:"+str$(s):goto 80
160 c=c-2*n:for i=1 to n:h(i)=h(i)+3:next:for i=1 to n:h(i)=h(i)+3*(wi=0):next:e$="bees take syrup only in winter.":goto 80
170 c=c-5:mi=0:e$="the mites are gone.":goto 80
