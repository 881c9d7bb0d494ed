1 rem catch the falling things, by joystick. fault: illegal quantity in 200, on catching a bonus life with all five lives in hand
10 dim x(2),y(2),k(2):vol 5
20 scnclr:print "egg basket":print "catch eggs o and lives +, dodge stones *":print "press fire"
30 if joy(1)<128 then 30
40 scnclr:li=3:sc=0:b=18:n=0:w=19:for i=0 to 2:y(i)=-6*i:next:gosub 200
50 j=joy(1)and15:if j>5 and b>5 then b=b-1
60 if j>1 and j<5 and b<32 then b=b+1
70 char 1,b-2,19," === ":for i=0 to 2:if y(i)>1 then char 1,x(i),y(i)," "
80 y(i)=y(i)+1:if y(i)=1 then gosub 160
90 if y(i)=19 then gosub 120:y(i)=1:gosub 160
100 if y(i)>1 then char 1,x(i),y(i),mid$("o*+",k(i),1)
110 next:if li>0 then 50:else char 1,15,10,"game over":for i=1 to 1500:next:goto 20
120 c=abs(x(i)-b)<2:if k(i)=1 and c then sc=sc+1:sound 1,800,3
130 if (k(i)=1 and not c) or (k(i)=2 and c) then li=li-1:sound 3,500,10
140 if k(i)=3 and c then li=li+1:sound 1,950,10
150 goto 200
160 n=n+1:k(i)=1:if rnd(1)<.2 then k(i)=2
170 if n=16 then n=0:k(i)=3
180 w=w+int(rnd(1)*11)-5:if w<5 or w>32 then w=w+5*sgn(19-w)
190 x(i)=w:return
200 char 1,2,0,"lives "+left$("++++++",li)+left$(".....",5-li)+"  eggs"+str$(sc):return
