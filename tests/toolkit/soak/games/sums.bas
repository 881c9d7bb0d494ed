1 rem a drill of sums, behind a password. fault: illegal quantity in 60, after 21 in a row
10 for i=1 to 6:p$=p$+chr$(65+int(rnd(1)*26)):next
20 input "password";a$:if a$<>p$ then 20
30 a=int(rnd(1)*90)+10:b=int(rnd(1)*90)+10:print a;"*";b;:input c
40 if c<100 or c>9999 then print "be serious":n=0:goto 30
50 if c<>a*b then n=0:goto 30
60 n=n+1:sound 1,n*50,2:goto 30
