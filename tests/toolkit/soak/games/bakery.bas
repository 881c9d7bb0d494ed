1 rem run a bakery and move to larger shops, by keyboard (input). fault: redim'd array in 190, on moving to the third shop
10 w$(0)="wet":w$(1)="dull":w$(2)="fine":s$(1)="barrow":s$(2)="corner shop":s$(3)="high street shop":ca=200:sh=1:re=20
20 scnclr:print "a loaf costs 4p to bake and keeps a day.":print "folk think 10p fair. rent rises weekly."
30 da=da+1:w=int(rnd(1)*3):rt=sh*(40+10*int(da/7)):cu=int(re*sh*(.7+.3*w))
40 print:print "day";da;"at the ";s$(sh);", ";w$(w):print "cash";ca;" rent";rt;" customers about";cu
50 q$="loaves":gosub 210:n=v:if n*4>ca then print "you cannot pay for the flour":goto 50
60 q$="price":gosub 210:p=v
70 d=int(cu*(.9+rnd(1)*.2)*(2-p/10)):if d<0 then d=0
80 so=n:if d<n then so=d
90 pr=so*p-4*n-rt:ca=ca+pr:print "sold";so;" stale";n-so;" profit";pr
100 if p>7 and p<13 and abs(n-d)<=d/4 then re=re+1:print "word gets round":else re=re-2
110 if re<5 then re=5
120 if re>40 then re=40
130 if sh>1 then bk(da and 15)=pr:t=0:for i=0 to 15:t=t+bk(i):next:print "the books show";t;"over 16 days"
140 if ca<4 then print "bankrupt. press a key":getkey a$:run
150 if ca>9999 then print "you retire rich. press a key":getkey a$:run
160 co=600*sh*sh:if sh=3 or ca<co+250 then 30
170 print "the ";s$(sh+1);" costs";co:q$="1 to move, 0 to stay":gosub 210:if v<>1 then 30
180 ca=ca-co:sh=sh+1:print "you open a fresh set of books"
190 dim bk(15)
200 goto 30
210 a$="":print q$;:trap 230:input a$:trap:v=int(val(left$(a$,3))):if v<0 or v>999 or len(a$)>3 then 210
220 return
230 resume
