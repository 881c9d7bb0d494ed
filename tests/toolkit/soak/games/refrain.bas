1 rem repeat the growing sequence, by joystick. fault: bad subscript in 30, after repeating a sequence of ten
10 scnclr:char 1,6,10,"echo: copy me. press fire":do:loop until joy(1)>127:n=0:li=3:vol 5
20 scnclr:q(0)=3372:q(1)=3580:q(2)=3772:q(3)=3564:for i=0 to 3:poke q(i),87:next
30 n=n+1:s(n)=int(rnd(1)*4)
40 char 1,0,0,"length"+str$(n)+" lives"+str$(li)+" best"+str$(hi)+" watch":for t=1 to 400:next
50 for i=1 to n:k=s(i):gosub 120:next:char 1,0,1,"your turn":i=1
60 do:loop while joy(1) and 15
70 j=joy(1) and 15:if (j and 1)=0 then 70
80 k=(j-1)/2:gosub 120:if k=s(i) then i=i+1:if i<=n then 60
90 char 1,0,1,"         ":if i>n then hi=hi-(n>hi):goto 30
100 sound 3,200,20:li=li-1:if li then 40
110 char 1,15,12,"game over":for t=1 to 1200:next:goto 10
120 poke q(k),81:sound 1,600+k*70,8:for t=1 to 120:next:poke q(k),87:for t=1 to 40:next:return
