10 rem twelve walls, after the rules of the browser game brick breaker
20 rem plus4 cpu 1600
30 rem the field is 480 units square, 2.5 to a pixel. b%(c,r) cuts it into cells of
32 rem 40 x 20, and holds 0 for none, 1 normal, 2 explosive, 4 strong, 7 tough or 8
34 rem metal. a crack takes one off. the rails, columns 0 and 13 and row 0, are metal.
40 rem game:   g number, w wall, sc score, bs best, lv lives, bl bricks left
42 rem balls:  nb of them at x(),y(), heading u(),v(), with combo c(), idle steps i()
44 rem         sp units a second, ra radius, hd held on the paddle
46 rem paddle: px centre, pw half its width, ap autopilot, t() seconds of each power
48 rem capsules: p%(c,r) hidden, nf falling. 1 life, 2 multi, 3 laser, 4 wide, 5 slow
90 poke 56,240:clr:trap 6500:gosub 7000:gosub 6000
95 do:gosub 5000:gosub 100:loop
99 rem ---- a game
100 sc=0:lv=3:w=0:qt=0:px=280
110 do:w=w+1:gosub 4000
120 do:gosub 200:if nb=0 and bl>0 then lv=lv-1:gosub 3700:m$="hfdb":gosub 3900
130 loop until bl=0 or lv=0 or qt
140 if bl=0 then gosub 4500
150 loop until w=12 or lv=0 or qt
160 gosub 6100:if qt then return
170 if lv then a$="you win!":m$="acehehjm":else a$="game over":m$="heca"
180 b$="score"+str$(sc):c$="fire or space":gosub 4600:gosub 3900
190 do:gosub 400:gosub 500:loop until np and 40:return
199 rem ---- a life. drawing comes first, while the beam is below the picture
200 nb=1:hd=1:x(1)=px+10:y(1)=454:c(1)=0:f0=fc:gosub 2700
210 do:gosub 400:gosub 3000:gosub 500:if np and 16 then gosub 300
220 sd=sd+240/49.86:n=int(sd):sd=sd-n:rem the steps that are due in this frame
230 gosub 600:if hd then gosub 700:else gosub 1000:gosub 2000:gosub 2300
240 qt=np and 32-8*(ap>0)
250 loop while nb>0 and bl>0 and qt=0
260 nf=0:nl=0:t(3)=0:t(4)=0:t(5)=0:pw=40
270 do:gosub 400:gosub 3000:loop while q1:gosub 3700:gosub 6100:return
299 rem ---- pause
300 poke ik,113:char 1,34,23,"paused"
310 do:gosub 400:gosub 500:loop until np and 56:char 1,34,23,"      ":return
399 rem ---- sleep until the clock ticks, once a frame
400 wait 165,255,peek(165):return
497 rem ---- controls: ky held, np newly pressed. 1 left, 2 right, 4 up or down, 8 fire,
498 rem 16 pause, 32 quit. a stick types letters too, so ask the key matrix itself.
500 np=ky:poke 64816,255:j=joy(1):if j=0 then j=joy(2)
510 ky=j%(j and 15)-8*(j>127):poke 64816,0:poke 65288,255:if peek(65288)=255 then 550
520 for i=0 to 8:poke 64816,k%(i,0):poke 65288,255
530 if (peek(65288) and k%(i,1))=0 then ky=ky or k%(i,2)
540 next
550 np=ky and not np:return
599 rem ---- the paddle gathers speed, so that a tap moves it only a little
600 if ap then gosub 2500:goto 640
610 m=sgn(ky and 2)-(ky and 1):if m<>sgn(pv) then pv=2*m
620 if abs(pv)<13 then pv=pv+m
640 pw=40-20*(t(4)>0):px=px+pv:if px<40+pw then px=40+pw
650 if px>520-pw then px=520-pw
660 return
699 rem ---- the ball waits on the paddle
700 x=px+10:x(1)=x:if ap=0 and (np and 8)=0 or ap and fc<f0+75 then return
710 hd=0:gosub 4700:gosub 1600:u(1)=dx:v(1)=dy:i(1)=0:return
999 rem ---- move each ball by n steps. a lost one gives its place to the last
1000 sl=sp/240:if t(5) then sl=sl*.7
1010 for i=nb to 1 step -1:j=i:gosub 1070
1020 for s=1 to n:d=sl:id=id+1:if y<510 then gosub 1100
1030 next:if y>=510 then j=nb:gosub 1070:nb=nb-1
1040 j=i:gosub 1080:next:return
1069 rem ---- take ball j in hand, and put it back
1070 x=x(j):y=y(j):dx=u(j):dy=v(j):cb=c(j):id=i(j):return
1080 x(j)=x:y(j)=y:u(j)=dx:v(j)=dy:c(j)=cb:i(j)=id:return
1098 rem ---- a step of length d. find the first thing h on the path, at distance t,
1099 rem go there, bounce, and carry on. ten units at a time keep the search small.
1100 do:h=0:t=d:if t>10 then t=10
1110 e=ra+t:c0=int((x-e)/cw):c1=(x+e)/cw
1120 for r=int((y-e)/ch) to (y+e)/ch:for c=c0 to c1:if b%(c,r) then gosub 1200
1130 next:next:if y>440 then if dy>0 and y<464 then gosub 1350
1140 x=x+dx*t:y=y+dy*t:d=d-t:if h then on h gosub 1400,1600
1150 loop while d>0 and y<510:return
1197 rem ---- sweep against a brick. the ball's centre meets a box that is ra larger
1198 rem all round, with rounded corners. e is the way to that box, and nx,ny points
1199 rem from the brick to the ball there. at a corner, go on to meet its circle.
1200 nx=x-c*cw-20:ny=y-r*ch-10:e=0
1210 a=-sgn(dx)*nx-20-ra:if a>0 then e=a/abs(dx)
1220 a=(-sgn(dy)*ny-10-ra)/abs(dy):if a>e then e=a
1230 if e>t then return
1240 nx=nx+dx*e:a=abs(nx)-20:nx=-sgn(nx)*a*(a>0)
1250 ny=ny+dy*e:a=abs(ny)-10:ny=-sgn(ny)*a*(a>0)
1260 b=nx*dx+ny*dy:if b>-ep then return
1270 if nx=0 or ny=0 then nx=sgn(nx):ny=sgn(ny):goto 1310
1280 a=b*b-nx*nx-ny*ny+ra*ra:if a<=0 then return
1290 a=-b-sqr(a):e=e+a:if e>t then return
1300 nx=(nx+dx*a)/ra:ny=(ny+dy*a)/ra:if e<0 then e=0
1310 h=1:t=e:hc=c:hr=r:hx=nx:hy=ny:return
1349 rem ---- sweep against the paddle, whose top is at 460
1350 e=(460-ra-y)/dy:if e<0 then e=0
1360 if e<=t and abs(x+dx*e-px)<=pw+ra then h=2:t=e
1370 return
1399 rem ---- bounce off cell hc,hr, whose surface faces hx,hy
1400 b=2*(dx*hx+dy*hy)/(hx*hx+hy*hy):dx=dx-b*hx:dy=dy-b*hy
1410 if b%(hc,hr)<8 then id=0:cs=1:gosub 1700:goto 1500
1420 f=600-380*(hc>0 and hc<13 and hr>0):gosub 3800:if id<2400 then 1500
1429 rem ten idle seconds: turn by 3 to 6 degrees, towards the diagonal if there is room
1430 id=0:a=(3+3*rnd(1))*dg:if (dx*dy<0)=(abs(dx)>abs(dy)) then a=-a
1440 gosub 1550:if dx*hx+dy*hy<=0 then a=-2*a:gosub 1550
1499 rem ---- never flatter than 20 degrees, and never back into the surface
1500 if abs(dy)>=fl then return
1510 dx=sgn(dx)*sqr(1-fl*fl):if dy>0 then dy=fl:else dy=-fl
1520 if dx*hx+dy*hy<0 then dy=-dy
1530 return
1549 rem ---- turn the ball by angle a
1550 b=dx*cos(a)-dy*sin(a):dy=dx*sin(a)+dy*cos(a):dx=b:return
1599 rem ---- off the paddle: the place alone sets the angle
1600 a=(x-px)/pw:if abs(a)>1 then a=sgn(a)
1610 dx=sin(a*60*dg):dy=-cos(a*60*dg):cb=0:id=0:if ap then gosub 2700
1620 f=400:goto 3800
1698 rem ---- hit brick hc,hr. cs is 1 if it adds to the combo. broken bricks queue up
1699 rem in q%(), where each charge takes its neighbours in turn, and then crumble.
1700 c=hc:r=hr:k=b%(c,r)
1710 if k=4 or k>5 then b%(c,r)=k-1:sc=sc+10:gosub 4400:f=700:goto 3800
1720 z=q1:e=fc:gosub 1800:f=n(cb+6):gosub 3800
1730 do while z<q1:z=z+1:if q%(z,2)<>2 then 1770
1740 e=q(z)+3:f=500:gosub 3850
1750 for r=q%(z,1)-1 to q%(z,1)+1:for c=q%(z,0)-1 to q%(z,0)+1
1760 k=b%(c,r):if k>0 and k<8 then gosub 1800
1765 next:next
1770 loop:return
1799 rem ---- break brick c,r of kind k, to crumble from frame e
1800 b%(c,r)=0:bl=bl-1:if cb<8 then cb=cb+cs
1810 sc=sc+w%(k)*cb:q1=q1+1:q%(q1,0)=c:q%(q1,1)=r:q%(q1,2)=k:q(q1)=e
1820 if p%(c,r) then nf=nf+1:fk(nf)=p%(c,r):fx(nf)=c*cw+20:fy(nf)=r*ch+10
1830 j=sm+40*r+2*c+6:poke j,88:poke j+1,88:if e>fc then poke j-1024,119:poke j-1023,119
1840 return
1999 rem ---- powers run down, and capsules fall
2000 for i=3 to 5:if t(i) then t(i)=t(i)-n/240:if t(i)<0 then t(i)=0
2010 next:if nf=0 or nb=0 then return
2020 for i=nf to 1 step -1:fy(i)=fy(i)+n*.55
2030 if fy(i)>450 and fy(i)<480 and abs(fx(i)-px)<pw+18 then gosub 2100:fy(i)=999
2040 if fy(i)>510 then fx(i)=fx(nf):fy(i)=fy(nf):fk(i)=fk(nf):nf=nf-1
2050 next:return
2099 rem ---- catch capsule i. multi-ball splits each ball in three
2100 k=fk(i):sc=sc+100:f=940:gosub 3800:sound 2,968,0:if k>2 then t(k)=d(k):return
2110 if k=1 then lv=lv-(lv<6):return
2120 hx=0:hy=0:for z=1 to nb:for m=-1 to 1 step 2
2130 if nb<8 then j=z:gosub 1070:a=m*25*dg:gosub 1550:gosub 1500:nb=nb+1:j=nb:gosub 1080
2140 next:next:return
2299 rem ---- the laser: nl bolts at lx(),ly(), which move less than a row in a frame
2300 if t(3)=0 or fc<lf or (ky and 8)+ap=0 then 2330
2310 for m=-1 to 1 step 2:nl=nl+1:lx(nl)=px+m*(pw-5):ly(nl)=460:next
2320 lf=fc+18:f=1000:gosub 3850
2330 if nl=0 then return
2340 for i=nl to 1 step -1:ly(i)=ly(i)-3*n:hc=int(lx(i)/cw):hr=int(ly(i)/ch)
2350 k=b%(hc,hr):if k>0 and k<8 then cb=1:cs=0:gosub 1700
2360 if k then lx(i)=lx(nl):ly(i)=ly(nl):nl=nl-1
2370 next:return
2498 rem ---- the autopilot meets the ball that is due first, so as to send it to ax,ay.
2499 rem with time in hand it fetches a capsule. its paddle is no faster than yours.
2500 if hd then pv=0:return
2510 t=9999:j=1:for i=1 to nb:e=(454-y(i))/v(i):if v(i)<0 then e=1000+y(i)
2520 if e<t and y(i)<464 then t=e:j=i
2530 next:x=x(j):if v(j)<0 then t=200:goto 2570
2540 x=x+u(j)*t-46:x=514-abs(x-936*int(x/936)-468):rem folded at the rails
2550 a=atn((ax-x)/(454-ay))/dg/60:if abs(a)>.9 then a=.9*sgn(a)
2560 x=x-a*pw
2570 e=x:if nf then for i=1 to nf:gosub 2600:next
2580 pv=x-px:if abs(pv)>13 then pv=13*sgn(pv)
2590 return
2600 if fy(i)>400 and fy(i)<480 and (abs(fx(i)-e)+60)/600<t/sp then x=fx(i)
2610 return
2699 rem ---- its next target: the lowest brick of some column, at times off a rail
2700 c=int(rnd(1)*12):for m=1 to 12:c=c+1+12*(c=12):for r=12 to 3 step -1
2710 if b%(c,r) and 7 then ax=(c+rnd(1))*cw:ay=r*ch+20:r=3:m=12
2720 next:next:e=rnd(1):if e<.2 then ax=92-936*(ax>280)-ax
2730 if e>.7 then ax=1600*rnd(1)-520:rem or anywhere, since metal may be in the way
2740 return
2999 rem ---- draw frame fc: wipe the nu cells that the last one used, and start afresh
3000 if nu then for i=1 to nu:poke u%(i),32:next
3010 fc=fc+1:nu=0:ng=128
3020 x=int((px-pw)/2.5+48.5):e=x+pw*.8-1:a=sm+920+int(x/8):b=sm+920+int(e/8)
3030 co=99:if t(3) then co=o%(3)
3040 for j=a to b:poke j,112:poke j-1024,co:nu=nu+1:u%(nu)=j:next
3050 poke a,96+(x and 7):poke b,104+(e and 7)
3060 if nf then for i=1 to nf:k=fk(i):x=fx(i)/2.5+40:y=int(fy(i)/2.5-4):gosub 3400:next
3070 co=114:sh=24:sw=1
3080 if nl then for i=1 to nl:x=int(lx(i)/2.5+47):y=int(ly(i)/2.5):gosub 3500:next
3090 co=113:sh=8:sw=4:se=4
3100 if nb then for i=1 to nb:x=int(x(i)/2.5+46):y=int(y(i)/2.5-2):gosub 3500:next
3110 se=7:if q1 then gosub 3600
3120 if (fc and 7)=0 then gosub 3700
3130 return
3399 rem ---- capsule k is two sprites, side by side
3400 co=o%(k):sw=7:sh=8+32*k:gosub 3500:x=x+8:sh=sh+16
3497 rem ---- a sprite: shape sh in colour co, from pixel x,y to x+sw,y+se. each cell
3498 rem that it touches gets a spare character, ng, which shows what was there with
3499 rem the shape shifted on top. sprites pass behind bricks and rails (64 to 87).
3500 for r=int(y/8) to (y+se)/8:for c=int(x/8) to (x+sw)/8
3510 j=sm+40*r+c:k=peek(j):if r>24 or k>63 and k<88 then 3560
3520 a=ft+8*k:b=a:if k<96 then poke j-1024,co
3530 if k<128 then b=ft+8*ng:poke j,ng:ng=ng+1:nu=nu+1:u%(nu)=j
3540 m=m(8*c-x+7):e=sh+8*r-y
3550 for z=0 to 7:poke b+z,peek(a+z) or s%(e+z)*m and ff:next
3560 next:next:return
3599 rem ---- broken bricks crumble, a picture every fourth frame, behind the sprites
3600 m=0:for i=1 to q1:e=fc-q(i):if e<16 then m=1
3610 if e<4 or e>16 or e and 3 then 3650
3620 a=sm+40*q%(i,1)+2*q%(i,0)+6:k=88+e/4:if e=16 then k=32
3630 for j=a to a+1:if peek(j)<128 then poke j,k
3640 next
3650 next:q1=q1*m:return
3699 rem ---- the figures beside the field
3700 if sc>bs and ap=0 then bs=sc
3710 poke ik,113:a=sc:y=3:gosub 3780:a=bs:y=7:gosub 3780
3720 a=1:if nb then for i=1 to nb:a=a-(c(i)>a)*(c(i)-a):next
3730 char 1,34,7,"x"+chr$(48+a):poke ik,o%(1):char 1,34,3,left$(left$("&&&&&&",lv)+s$,6)
3740 for i=3 to 5:poke ik,o%(i):if t(i)=0 then poke ik,51
3750 a$=left$("======",t(i)/d(i)*5.9-(t(i)>0))
3760 char 1,34,3*i+1,p$(i):char 1,34,3*i+2,left$(a$+s$,6):next:return
3780 char 1,0,y,right$(s$+str$(a),6):return
3799 rem ---- a note f, or a noise. sound would wait for the last, so zero its timer
3800 poke 1276,0:poke 1278,0:sound 1,f,3:return
3850 poke 1277,0:poke 1279,0:sound 3,f,4-12*(f<900):return
3899 rem ---- the tune m$, in which a is the lowest note
3900 for i=1 to len(m$):sound 1,n(asc(mid$(m$,i))-64),7:next:return
3999 rem ---- build wall w. four walls stand side by side in each block of data
4000 sp=320*1.045^(w-1):bl=0:nu=0:nb=0:scnclr:restore 8000
4010 for i=1 to w:read w$,h$:next:co=64+dec(left$(h$,1))
4020 for r=1 to 24:j=sm+40*r+7:k=80:gosub 4450:j=j+25:gosub 4450:next
4030 for j=sm+8 to sm+31:k=81:gosub 4450:next:k=83:gosub 4450:j=sm+7:k=82:gosub 4450
4040 poke ik,co+16:char 1,1,2,"score":char 1,2,6,"best":char 1,2,10,"wall"
4050 char 1,2,14,"game":char 1,34,2,"lives":char 1,34,6,"combo"
4060 if ap then char 1,2,22,"auto":char 1,1,23,"pilot"
4070 gosub 3700:poke ik,113:a=w:y=11:gosub 3780:a=g:y=15:gosub 3780
4080 restore 8100+100*int((w-1)/4)
4090 for r=3 to 12:read a$(1),a$(2),a$(3),a$(0):for c=1 to 12
4100 k=instr("o*-2--3#",mid$(a$(w and 3),c,1)):b%(c,r)=k:p%(c,r)=0
4110 if k then bl=bl-(k<8):gosub 4400
4120 next:sound 1,n(r-2),2:next
4199 rem hide the capsules. the game and the wall seed the dice. one life at most
4200 a=rnd(-g*12-w):m=int(bl*.14+.5):e=0:if m<4 then m=4
4210 if m>12 then m=12
4220 for i=1 to m
4230 do:c=1+int(rnd(1)*12):r=3+int(rnd(1)*10):loop until (b%(c,r) and 7)>0 and p%(c,r)=0
4240 k=2+int(rnd(1)*4):if rnd(1)<.1 and e=0 then k=1:e=1
4250 p%(c,r)=k:next
4260 a$="wall"+str$(w):b$=w$:c$="fire or space":if ap then c$="q quits"
4270 goto 4600
4399 rem ---- show brick c,r. its row gives the hue, and its kind the brightness
4400 k=b%(c,r):j=sm+40*r+2*c+6:co=l%(k):if (co and 15)=0 then co=co+dec(mid$(h$,r-1,1))
4410 k=62+2*k
4420 gosub 4450:j=j+1:k=k+1
4450 poke j,k:poke j-1024,co:return
4499 rem ---- a wall is cleared
4500 nb=0:gosub 3000:sc=sc+1000*w:gosub 3700:gosub 6100
4510 a$="wall cleared":b$="bonus"+str$(1000*w):c$="":gosub 4600:m$="cehjhj":gosub 3900
4520 for i=1 to 60:gosub 400:next:return
4599 rem ---- a card of three lines, a$, b$ and c$, under the wall
4600 gosub 4700:poke ik,119:char 1,20-len(a$)/2,15,a$
4610 poke ik,113:char 1,20-len(b$)/2,17,b$:poke ik,83:char 1,20-len(c$)/2,20,c$:return
4700 for r=15 to 20:char 1,8,r,s$+s$+s$+s$:next:return
4999 rem ---- the title
5000 scnclr:nu=0:ng=128:restore 8400:for r=0 to 10:read co,a$:poke ik,co:char 1,7,r,a$
5010 next:for i=1 to 5:read k,co,a$:j=sm+473+8*i:k=62+2*k:gosub 4420
5020 poke ik,97:char 1,8*i-4,12,a$:char 1,8*i-7,15,p$(i)
5030 k=i:x=64*i-48:y=111:gosub 3400:next
5040 poke ik,99:char 1,1,17,"joystick, arrow keys or a and d steer"
5050 char 1,2,18,"fire or space launches and shoots":char 1,10,19,"p pauses, q quits"
5060 char 1,7,21,"left/right":char 1,10,22,"up/down"
5070 poke ik,247:char 1,1,24,"fire or space to start":poke ik,113
5080 a$="best"+str$(bs):char 1,39-len(a$),24,a$
5100 do:char 1,19,21,"game"+str$(g)+"  "
5110 if ap then char 1,19,22,"autopilot":else char 1,19,22,"you play "
5120 gosub 400:gosub 500:if np and 4 then ap=1-ap
5130 f0=f0+1:if np and 3 then f0=0
5140 if np and 3 or f0>20 then g=g+sgn(ky and 2)-(ky and 1)
5150 g=g-999*(g<1)+999*(g>999):if np and 32 then gosub 6600:end:run
5160 loop until np and 8:return
5999 rem ---- the best score is in a file on drive 8: "v1", and then its digits
6000 a$="":open 2,8,2,"twelve-walls.hi,s,r"
6010 for i=1 to 9:get#2,b$:a$=a$+b$:if st then i=9
6020 next:close 2:if left$(a$,3)<>"v1 " then return
6030 for i=4 to 9:k=instr("0123456789",mid$(a$+s$,i,1)):if k then bs=bs*10+k-1:else i=9
6040 next:bf=bs:return
6100 if bs=bf then return
6110 open 2,8,2,"@0:twelve-walls.hi,s,w":print#2,"v1";bs:close 2:bf=bs:return
6498 rem ---- play on without a drive. for the stop key or an error, tidy up first.
6499 rem the screen and the font are then gone, so cont starts afresh
6500 if er=5 then resume next
6510 gosub 6600:print err$(er);" in";el:end:run
6600 poke 65287,peek(65287) and 127:poke 65298,peek(65298) or 4:poke 65299,208
6610 poke 2025,0:poke 1351,0:poke 239,0:poke 56,253:poke ik,113:scnclr:return
6999 rem ---- set up. basic finds the variables that were named first soonest
7000 dim z,a,b,e,m,ff,x,y,c,r,j,k,i,t,dx,dy,nx,ny,ra,cw,ch,d,h,c0,c1,s,id,nu,ft,sm,ng
7010 dim s%(207),m(14),b%(13,27),u%(140),p%(12,12),q%(120,2),q(120),n(14)
7020 dim fx(12),fy(12),fk(12)
7030 ff=255:ra=6:cw=40:ch=20:ep=1e-6:dg={pi}/180:fl=sin(20*dg):g=1:se=7:s$="      "
7040 sm=3072:ft=61440:ik=1339:rem screen, font, and the ink of char
7050 for r=0 to 27:b%(0,r)=8:b%(13,r)=8:next:for c=1 to 12:b%(c,0)=8:next
7060 for i=0 to 14:m(i)=2^(i-7):next
7070 restore 7500:for k=1 to 8:read w%(k),l%(k):next
7080 for k=1 to 5:read p$(k),o%(k),d(k):next:for i=1 to 14:read n(i):next
7090 for i=0 to 8:read j%(i):next:for i=0 to 8:read k%(i,0),k%(i,1),k%(i,2):next
7099 rem the font: 64 characters from rom, our own, and the paddle's ends at each pixel
7100 poke 1177,62:for i=0 to 511:poke ft+i,peek(53248+i):next:poke 1177,63
7110 do:read k:if k=0 then exit
7120 read a$:for i=0 to len(a$)/2-1:poke ft+8*k+i,dec(mid$(a$,2*i+1,2)):next:loop
7130 for i=0 to 7:for r=0 to 7:m=m(7-i):if r=0 or r=4 then e=2:else e=1
7140 a=-(r<5):poke ft+768+8*i+r,a*int(ff*m/e):poke ft+832+8*i+r,a*(256-128*m*e)
7150 poke ft+896+r,a*ff:next:next
7159 rem the sprites, with eight empty rows above and below each
7160 for k=0 to 11:read a$:for i=0 to 7:s%(16*k+8+i)=dec(mid$(a$,2*i+1,2)):next:next
7170 color 0,4,0:color 4,4,0:vol 5:poke 2025,192:poke 1351,128:scnclr
7180 poke 65287,peek(65287) or 128:poke 65298,peek(65298) and 251:poke 65299,240:return
7499 rem each kind of brick: value, and colour. hue 0 stands for the hue of the row
7500 data 50,80, 80,119, 100,80, 100,96, 150,80, 150,96, 150,112, 0,81
7509 rem each capsule: name, colour and seconds
7510 data life,91,0, multi,99,0, laser,82,10, wide,101,15, slow,103,10
7519 rem two octaves of the major scale
7520 data 600,646,687,706,740,771,799,811,834,855,864,882,897,911
7529 rem the controls for each way of a stick. then each key's row, bit and control
7530 data 0,4,2,2,2,4,1,1,1
7540 data 191,1,1, 253,4,1, 191,8,2, 251,4,2, 223,8,4, 223,1,4
7550 data 127,16,8, 223,2,16, 127,64,32
7599 rem characters: the first code, and eight bytes for each
7600 data 64,7fffcfdfffff7f00fcfefefefefefc00:rem normal
7610 data 66,7feef8c0f8ee7f00fcee3e063eeefc00:rem explosive
7620 data 68,fd81bcbeb780ff00fe02fa6a3a027e00:rem strong, cracked
7630 data 70,ff80bfbfbf80ff00fe02fafafa02fe00:rem strong
7640 data 72,efc993d88de4f700de9622b612ce6e00:rem tough, cracked twice
7650 data 74,fdfcc6d4c6ffff00fefe46d6463ebe00:rem tough, cracked
7660 data 76,ffffc4d5c4ffff00fefe465646fefe00:rem tough
7670 data 78,ffbffefdfbbfff00fffddfbf7ffdff00:rem metal
7680 data 80,bdbdbdbdbdbdbdbdff00ffffffff00ff:rem rails
7690 data 82,3f409fbfbfbfbcbdfc02f9fdfdfd3dbd:rem corners
7700 data 88,eebbeebbeebbee0066cc00336600cc00:rem crumbs
7710 data 90,00440011004400220000002000040040
7720 data 35,fefefefefefefe00, 38,6cfefefe7c381000, 61,00fefefe00000000, 0
7729 rem sprites: ball, bolt, and the two halves of each capsule
7730 data 70f8f8f870000000,c0c0c0c0c0c00000
7740 data 3f7efef8f8fe7e3f,fc7e7f1f1f7f7efc:rem life
7750 data 3f63e1e4e6e7673f,fcc6872767e7e6fc:rem multi
7760 data 3f79f9f9f9f8783f,fcfeffffff1f1efc:rem laser
7770 data 3f67e7e6e4e1633f,fce6e7672787c6fc:rem wide
7780 data 3f7cf9f8fcff783f,fc1eff3f1f9f3efc:rem slow
7999 rem each wall's name, and in hex the hues of its rails and its ten rows
8000 data first light,6e4b2879999, pyramid,92288997777, the fuse,2bb44ee6666
8010 data four gems,c3c5f3c5fff, pillars,edd66ee44bb, visitor,55ffaa77555
8020 data chequers,42b2b2b2b2b, heartbeat,b22bb44ee66, the vault,7997788aa99
8030 data switchback,d33cc55ffaa, powder keg,82288997722, the citadel,16e4b28977a
8099 rem the walls: o normal, * explosive, 2 strong, 3 tough, # metal
8100 data ............,  .....22.....,  .2222222222.,  ..o......o..
8101 data .oooooooooo.,  ....o22o....,  .o********o.,  .o3o....o3o.
8102 data .oooooooooo.,  ...oo**oo...,  .ooooooo2*o.,  ..o......o..
8103 data .oooooooooo.,  ..oooooooo..,  .o********o.,  ............
8104 data .oooooooooo.,  .oooooooooo.,  .oooooooooo.,  ....o..o....
8105 data ............,  222oooooo222,  ............,  ...o3oo3o...
8106 data ............,  ............,  ............,  ....o..o....
8107 data ............,  ............,  ............,  ............
8108 data ............,  ............,  ............,  ............
8109 data ............,  ............,  ............,  ............
8199 rem walls 5 to 8
8200 data o2o.o22o.o2o,  ..o......o..,  3.3.3.3.3.3.,  ..222..222..
8201 data ooo.o**o.ooo,  ...o....o...,  .o.o.o.o.o.o,  .2ooo22ooo2.
8202 data o*o.oooo.o*o,  ..22222222..,  2.*.2.2.*.2.,  .2o*oooo*o2.
8203 data ooo.oooo.ooo,  .oo*oooo*oo.,  .o.o.o.o.o.o,  .2oo*33*oo2.
8204 data ooo.2222.ooo,  oooooooooooo,  o.o.o*o.o.o.,  ..2oo**oo2..
8205 data ............,  o.oooooooo.o,  .2.2.2.2.2.2,  ...2oooo2...
8206 data .#...##...#.,  o.3......3.o,  o.o.o.o.o.o.,  ....2oo2....
8207 data ............,  ...oo..oo...,  ............,  .....22.....
8208 data ............,  ............,  ............,  ............
8209 data ............,  ............,  ............,  ............
8299 rem walls 9 to 12
8300 data ...oooooo...,  oooo2222oooo,  222222222222,  o.o.3..3.o.o
8301 data .#o233332o#.,  o*oooooooo*o,  o*oooooooo*o,  oo23333332oo
8302 data .22o*oo*o22.,  ..###.......,  oo*oo33oo*oo,  2o*o2oo2o*o2
8303 data .2oooooooo2.,  ............,  ooo*o33o*ooo,  2ooo#**#ooo2
8304 data .#o22**22o#.,  ..22o*oo*o22,  oooo*oo*oooo,  2o*o#33#o*o2
8305 data ............,  .......###..,  ooooo**ooooo,  2ooo2oo2ooo2
8306 data oo*oo..oo*oo,  ............,  o*oo*oo*oo*o,  33#2o**o2#33
8307 data ............,  33oo*oo*oo..,  oo**oooo**oo,  ............
8308 data ............,  ............,  222222222222,  .....22.....
8309 data ............,  ............,  ............,  ............
8399 rem the title, and its row of bricks
8400 data  82,"### #   # ### #   # # ###"
8401 data  88," #  #   # #   #   # # #"
8402 data 105," #  # # # ##  #   # # ##"
8403 data 103," #  # # # #   #   # # #"
8404 data 106," #   # #  ### ###  #  ###"
8405 data   0,""
8406 data 101,"  #   #  #  #   #   ###"
8407 data 108,"  #   # # # #   #   #"
8408 data  99,"  # # # ### #   #   ###"
8409 data  93,"  # # # # # #   #     #"
8410 data  94,"   # #  # # ### ### ###"
8420 data 1,93,50, 2,119,80, 4,107,100, 7,117,150, 8,81,0
