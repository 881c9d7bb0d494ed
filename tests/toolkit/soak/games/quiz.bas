1 rem mental arithmetic against the clock, by keyboard (get: digits, return). fault: overflow in 9, at the 19th right answer in a row
2 scnclr:print "quick sums: type the answer and return":print "press a key":getkey k$:l=3:s=0:n=0:b=1:c=0
3 r=9+n:a=2+int(rnd(1)*r):d=2+int(rnd(1)*8):o=int(rnd(1)*3):a=a-d*(o=1):z=-(a+d)*(o=0)-(a-d)*(o=1)-a*d*(o=2):e$="":t=ti
4 scnclr:print "lives";l;"score";s;"run";c:char 1,12,10,str$(a)+" "+mid$("+-*",o+1,1)+str$(d)+" = "
5 get k$:u=12-int((ti-t)/60):char 1,0,2,"time"+str$(u)+" ":char 1,25,10,e$+" ":if u<1 then 10
6 if k$>="0" and k$<="9" and len(e$)<4 then e$=e$+k$
7 if k$=chr$(20) then e$=""
8 if k$<>chr$(13) or e$="" then 5:else if val(e$)<>z then 10
9 n=n+1:c=c+1:b=b*c*15:s=s+u+int(log(b)):vol 5:sound 1,850,3:goto 3
10 char 1,12,13,"it was"+str$(z):c=0:b=1:l=l-1:for i=1 to 700:next:if l then 3
11 char 1,12,15,"game over":getkey k$:goto 2
