1 rem break numbers down into their prime factors, by keyboard (input: a prime and return). fault: illegal quantity in 80, when a late round's number has six digits
10 color 0,1:color 4,1:color 1,4,6:vol 5:for i=0 to 4:read p(i):next:data 2,3,5,7,11
20 scnclr:print "factors":print "name a prime below 12 that divides the":print "number, until nothing is left.":r=0:li=3:sc=0
30 r=r+1:k=2+int(r/2):n=1:m=3-(r>3)-(r>7)
40 print:print "round";r;" score";sc
50 for i=1 to k
60 n=n*p(int(rnd(1)*m))
70 next
80 print spc(6-len(str$(n)));n;"divides by";:a$="":trap 160:input a$:trap
90 f=val(left$(a$,3)):ok=0:for i=0 to 4:if f=p(i) then ok=(n=int(n/f+.01)*f)
100 next:if ok then 130
110 li=li-1:sound 1,100,15:print "no. lives left:";li:if li>0 then 80
120 print "final score";sc:print "press a key":getkey a$:goto 20
130 n=int(n/f+.5):sc=sc+f:sound 1,700+f*20,4
140 if n>1 then 80
150 print "cracked!":goto 30
160 print:resume 80
