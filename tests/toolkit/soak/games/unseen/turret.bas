1 rem shoot raiders who close in from four sides, by joystick. fault: division by zero in 160, on clearing wave 4 or later without a miss
10 color 0,1:color 4,3,2:color 1,8:vol 6:for i=0 to 3:read u(i),v(i),g$(i):next:data 0,-1,"^",1,0,">",0,1,"v",-1,0,"<"
20 char ,10,23,"turret: press fire":do:loop until joy(1)>127:w=0:sc=0:li=3:f=1
30 w=w+1
40 scnclr:n=4+w*2:am=n+5:k=0:ms=0:a=0:t=0:for i=0 to 3:d(i)=0:next
50 char ,0,0,"wave"+str$(w)+" score"+str$(sc)+" shells"+str$(am)+" lives"+str$(li)+" "
60 j=joy(1):if j and 1 then a=((j and 15)-1)/2
70 char ,20,12,g$(a):if j<128 then f=0:goto 110
80 if f or am=0 then 110
90 f=1:am=am-1:if d(a)=0 then ms=ms+1:sound 1,100,3:goto 50
100 char ,20+u(a)*d(a),12+v(a)*d(a)," ":sc=sc+d(a):d(a)=0:k=k+1:sound 3,800,5:if k=n then 150:else 50
110 t=t+1:if t<12-w or t<4 then 60
120 t=0:for i=0 to 3:if d(i) then char ,20+u(i)*d(i),12+v(i)*d(i)," ":d(i)=d(i)-1:char ,20+u(i)*d(i),12+v(i)*d(i),"*":if d(i)=0 then h=1
130 next:i=int(rnd(1)*4):if d(i)=0 and rnd(1)<.6 then d(i)=10:char ,20+u(i)*10,12+v(i)*10,"*"
140 if h=0 then 60:else h=0:sound 3,100,30:li=li-1:if li then 40:else char ,15,21,"overrun":goto 20
150 bo=am*5:if w<4 then 170
160 bo=bo+int(10*k/ms):rem veterans are paid for marksmanship
170 sc=sc+bo:char ,12,5,"wave bonus"+str$(bo):for i=1 to 700:next:goto 30
