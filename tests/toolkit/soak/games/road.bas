1 rem a winding road, on the key matrix. fault: illegal quantity in 150, after 1,000 rows
10 x=20:r=16:w=8
100 poke 64816,223:poke 65288,255:k=peek(65288):x=x+((k and 2)=0)-((k and 4)=0)
110 if rnd(1)<.3 then d=int(rnd(1)*3)-1
120 r=r+d:if r<1 or r>28 then d=-d:r=r+d
130 print tab(r)"#"spc(w)"#":if x<=r or x>r+w then print "crash":goto 160
140 m=m+1:if m/200=int(m/200) then w=w-1
150 sound 1,23+m,0:goto 100
160 goto 160
