1 rem a shooter on the key that is held. fault: out of data in 20, at wave 5
10 dim a(7):x=20:l=3
20 read sp:w=w+1:for i=0 to 7:a(i)=1:next:n=8:o=2:d=1:r=2:b=0
100 k=peek(198):x=x+(k=12 and x>1)-(k=23 and x<38)
110 if k=60 and b=0 then b=20:c=x
120 if b then b=b-2:if b<=r then gosub 200
130 t=t+1:if t<sp then 100
140 t=0:o=o+d:if o<1 or o>15 then d=-d:r=r+1
150 if r>18 then l=l-1:r=2:if l=0 then print "game over":end
160 if n then 100:else 20
200 b=0:i=(c-o)/3:if i<0 or i>7 or i<>int(i) then return
210 if a(i) then a(i)=0:n=n-1:s=s+10
220 return
300 data 4,3,2,1
