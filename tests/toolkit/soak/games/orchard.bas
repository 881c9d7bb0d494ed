1 rem catch apples and tip them into the cart, by joystick. fault: undef'd statement in 140, when the eighth full basket is tipped
10 color 0,6,6:color 4,6,3:color 1,1:vol 5
20 scnclr:sc=0:li=4:ba=0:fu=0:bx=16:wy=3:wx=20
30 for i=2 to 33:char 1,i,2,"&":next:char 1,0,21,"cart":char 1,0,23,"a basket holds 5. fire at cart to tip"
40 ax=6+int(rnd(1)*22):ay=3:gosub 220
50 j=joy(1):d=j and 15
60 if d>5 and bx>4 then bx=bx-2
70 if d>1 and d<5 and bx<28 then bx=bx+2
80 char 1,bx-2,20,"  ("+chr$(48+ba)+")  ":if j>127 and bx=4 and ba>0 then gosub 130
90 char 1,wx,wy," ":wy=wy+.5:if wy<20 then char 1,wx,wy,"w":goto 110
100 z=abs(wx-bx-1):wy=3:wx=8+int(rnd(1)*20):if z<2 then ba=0:sound 3,900,10
110 char 1,ax,ay," ":ay=ay+1:if ay<20 then char 1,ax,ay,"o":goto 50
120 goto 160
130 sc=sc+ba*ba:sound 1,800,5:if ba<5 then 150
140 fu=fu+1:if fu=8 then fu=0:gosub 250
150 ba=0:goto 220
160 if abs(ax-bx-1)<3 and ba<5 then ba=ba+1:sound 1,600+ba*40,3:goto 40
170 li=li-1:sound 1,100,10:if li>0 then 40
180 gosub 220:char 1,8,11,"too many bruised apples"
190 if joy(1) then 190
200 if joy(1)<128 then 200
210 goto 20
220 char 1,0,0,"pence"+str$(sc)+"  baskets"+str$(fu)+"  chances"+str$(li)+" ":return
240 li=li+1:sc=sc+100:char 1,8,21,"cart sold at market!":return
