1 rem repeat a growing tune, by getkey. fault: bad subscript in 20, in round 16
10 dim s(15):n=0
20 n=n+1:s(n)=int(rnd(1)*6)
30 for i=1 to n:sound 1,500+50*s(i),5:next
40 for i=1 to n:getkey k$:if asc(k$)-49<>s(i) then print "wrong":goto 60
50 next:goto 20
60 getkey k$:run
