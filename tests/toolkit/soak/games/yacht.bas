1 rem five dice and nine boxes, by keyboard (1-5 hold, r rolls, a-i score). fault: type mismatch in 190, on ending a game with 63 or more in the number boxes
10 for i=1 to 9:read n$(i):next:data ones,twos,threes,fours,fives,sixes,straight,full house,yacht
20 for i=1 to 9:s(i)=-1:next:up=0:tt=0:tu=0
30 for i=1 to 5:h(i)=0:next:ro=3
40 ro=ro-1:for i=1 to 5:if h(i)=0 then d(i)=1+int(rnd(1)*6)
50 next:scnclr:print "1-5 hold, r rolls, a-i scores":print "63 in boxes a-f earns a bonus":print
60 for i=1 to 9:print chr$(64+i);" ";n$(i);tab(14);:if s(i)<0 then print " -":else print s(i)
70 next:print:print "total";tt;" a-f";up;" rolls left";ro
80 for i=1 to 5:char 1,4*i,16,chr$(146+128*(h(i)<>0))+str$(d(i))+" {rvof}":next
90 getkey k$:k=instr("12345",k$):if k then h(k)=1-h(k):goto 80
100 if k$="r" and ro>0 then 40
110 k=instr("abcdefghi",k$):if k=0 or s(k)>=0 then 90
120 for i=1 to 6:c(i)=0:next:for i=1 to 5:c(d(i))=c(d(i))+1:next:q=0:for i=1 to 6:q=q+c(i)*c(i):next
130 p=0:if k<7 then p=k*c(k):up=up+p
140 if k=7 and q=5 and c(1)*c(6)=0 then p=30
150 if k=8 and q=13 then p=25
160 if k=9 and q=25 then p=50
170 s(k)=p:tt=tt+p:tu=tu+1:if tu<9 then 30
180 m$="no bonus":if up<63 then 200
190 tt=tt+35:m$="bonus for making"+up
200 if tt>hi then hi=tt
210 char 1,0,19,m$:print:print "final score";tt;" best";hi:getkey k$:goto 20
