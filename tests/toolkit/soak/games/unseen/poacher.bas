1 rem bag pheasants while gamekeepers give chase, and drop snares with fire, by joystick. fault: type mismatch in 160, when both keepers are snared at once, from the third night
10 color 0,6,0:color 4,1:color 1,2:vol 5:def fn a(i)=3072+y(i)*40+x(i)
20 for i=1 to 8:read u(i),v(i):next:data 0,-1,1,-1,1,0,1,1,0,1,-1,1,-1,0,-1,-1
30 char ,10,12,"poacher: press fire":do:loop until joy(1)>127:ni=1:sc=0:f=1
40 scnclr:bg=0:sn=4:nk=1-(ni>2):x(0)=20:y(0)=12:x(1)=1:y(1)=2:x(2)=38:y(2)=23:z(1)=0:z(2)=0:o=32
50 x(3)=2+int(rnd(1)*36):y(3)=3+int(rnd(1)*20)
60 char ,0,0,"night"+str$(ni)+" bag"+str$(bg)+" snares"+str$(sn)+" score"+str$(sc)
70 j=joy(1):q=j and 15:if j<128 then f=0:else if f=0 and sn>0 and o=32 then f=1:sn=sn-1:o=42:goto 60
80 poke fn a(3),16:poke fn a(0),o:x=x(0)+u(q):y=y(0)+v(q):if x>0 and x<39 and y>1 and y<24 then x(0)=x:y(0)=y
90 o=32-10*(peek(fn a(0))=42):poke fn a(0),0:if fn a(0)=fn a(3) then bg=bg+1:sc=sc+10*ni:sound 1,900,3:ni=ni-(bg=6):on 1-(bg=6) goto 50,40
100 t=t+1:if t>3 then t=1
110 if t>nk then for i=1 to 15:next:goto 70
120 if z(t) then z(t)=z(t)-1:goto 70
130 poke fn a(t),32:x(t)=x(t)+sgn(x(0)-x(t)):y(t)=y(t)+sgn(y(0)-y(t)):c=peek(fn a(t)):poke fn a(t),11
140 if fn a(t)=fn a(0) then sound 3,200,30:char ,15,10,"nabbed!":goto 30
150 if c=42 then z(t)=12:sc=sc+20:sound 2,300,8:else 70
160 if z(1)>0 and z(2)>0 then bo=100*ni:sc=sc+bo:char ,12,1,"a brace! bonus"+bo
170 goto 60
