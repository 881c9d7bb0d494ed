1 rem breakout, by the arcade's rules
2 poke 55,0:poke 56,56:clr:goto 1000
;
; For a Plus/4 or a C16. Rows that start with a semicolon take no memory and no time.
; BASIC looks for lines and variables from the first, so the busiest come first.
;
; x,y   the ball: x in columns, y in half rows   u,v  how far it goes in a move
; a,b   its new cell, and the one it was in      q    the paddle's row
; c,s   what lies under it in those two cells    e    codes above this are solid
; h,sp  its paddle hits, and its speed: 0 to 4   f    may it break a brick?
; p,w   the paddle's left column and width       z    the furthest that p may go
; pl,np the player, 0 or 1, and how many play    ov   is the game over?
; au,am is the autopilot on, and where it aims   hi   the best score
; For each player: sc() score, bn() ball, br() bricks left, wl() walls begun,
; wm() walls allowed, and w$() eight rows of bricks, ready to print.
;
9 rem --- one move ---
10 x=x+u:y=y+v:a=r(y)+int(x):if peek(a)>e then 100
; The new ball is drawn before the old one goes, so that it never flickers.
20 poke a,g(x+x and 1,y)
30 if a-b then poke b,s:b=a
40 on k(peek(k)) goto 60,70,80
45 if au then on sgn(int(x+u-p-am))+2 goto 60,50,70
; A paddle at rest takes as long as one that moves, to keep the ball's pace even.
50 if peek(239) then 400
55 for d=1 to 7:next:goto 10
60 if p>1 then p=p-1:char,p,q,l$:goto 10
65 goto 50
70 if p<z then char,p,q,r$:p=p+1:goto 10
75 goto 50
; The stick types keys too, so k() serves both, until its button hides the direction.
80 on joy(1) and 15 goto 50,70,70,70,50,60,60,60:goto 50
;
99 rem --- the ball meets something ---
; While the ball crosses bricks, e is 0 and every move comes here to put them back.
100 if e=. then s=c:c=32:if s=c then e=126
110 on t%(peek(a)) goto 120,130,160,200:goto 20
; A side wall.
120 x=x-u:u=-u:f=1:sound 1,n1,2:a=r(y)+int(x):goto 110
; The top wall, which halves the paddle.
130 y=y-v:v=-v:f=1:sound 1,n1,2
140 if w=6 then char,p,q,"      ":p=p+1:w=3:am=1:gosub 700
150 a=r(y)+int(x):goto 110
; The paddle's row. D runs from -1 at its left end to 1 at its right, and aims the ball.
160 d=(x+x-p-p-w)/(w+1):if abs(d)>1 then 300
165 y=y-v:f=1:sound 1,n2,2:if ov then d=rnd(1)*2-1:goto 180
170 h=h+1:if h=4 then if sp<1 then sp=1
172 if h=12 then if sp<2 then sp=2
175 if au then am=(1+rnd(1)*(w+w-4))/2
180 v=-v(sp):if d<. then u=v*(u0-d*u1):else u=-v*(u0+d*u1)
185 if br(pl)=. then if ov=. then gosub 600:gosub 650
190 a=r(y)+int(x):goto 20
; A brick. After one, the ball passes through the rest until it has touched the paddle
; or a wall, and shows as a hole in them.
200 if f=. then e=.:c=c(a and 1):poke a,g(x+x and 1,y)+128:goto 30
210 f=.:i=y/2-4:d=x-1 or 1:a=r(y)+d:y=y-v:v=-v:if ov then 150
220 poke a,32:poke a+1,32:sound 1,n(i),2
225 if e=. then if (b-1 or 1)=a then s=32:poke b,g(x+x and 1,y)
230 mid$(w$(i,pl),d)=g$:sc(pl)=sc(pl)+p(i):br(pl)=br(pl)-1:gosub 280
240 if s(i)>sp then sp=s(i):d=v(sp)/abs(v):u=u*d:v=v*d
250 if br(pl) then 150
260 if wl(pl)<wm(pl) then 150
270 poke b,s:gosub 800:goto 340
;
279 rem --- the score, whose thousands are hidden until there are some ---
280 d=sc(pl):if d<1e3 then char,36,y(pl),right$(str$(d+1e3),3):return
290 char,34,y(pl),str$(d):return
;
299 rem --- the ball is lost ---
300 poke b,s:a=r(45)+40+x:poke a,g(x+x and 1,0):sound 1,300,4:sound 1,200,4
310 poke a,g(x+x and 1,1):sound 1,100,4:sound 1,1,20:poke a,32:sound 1,1,1
; The secret: player 1 clears the first wall with the last ball, and loses that ball
; before it touches anything else. Player 2 gets a third wall.
320 if pl=0 and bn(0)=3 and wl(0)=1 and br(0)=0 and f=0 then wm(1)=3
; The other player is next, if that one has a ball and something to aim it at.
340 if np=2 then if fn ok(1-pl) then pl=1-pl:goto 360
350 if fn ok(pl)=0 then 500
;
359 rem --- a new ball, which hangs still until it is served ---
360 bn(pl)=bn(pl)+1:if br(pl)=0 then gosub 600
365 gosub 650:char,1,q,b$:w=6:p=12:gosub 700:gosub 720:h=0:sp=0:am=2.5
370 char,38,4,chr$(49+pl):char,38,6,chr$(48+bn(pl)):poke 239,0:if au then 380
375 char,31,18,"{flash on}fire or":char,31,19,"space{flash off}":goto 10
380 char,31,18,"       ":char,31,19,"     ":v=v(0):u=(15-x)/20:goto 10
;
399 rem --- keys that are not the paddle's. the fire button types t ---
400 get k$:if k$="q" then 1200
410 if k$=" " or k$="t" then if ov then 1200
415 if k$=" " or k$="t" then if v=0 then 380
420 if k$<>"p" or v=0 or ov then 10
430 char,31,18,"paused"
440 getkey k$:if k$="q" then 1200
450 if instr("p t",k$)=0 then 440
460 char,31,18,"      ":goto 10
;
499 rem --- game over: the paddle fills the court, and the ball does no harm ---
500 ov=1:w=28:p=1:gosub 700:char,31,18,"{flash on}game":char,31,19,"over{flash off}"
510 for i=0 to np-1:if sc(i)>hi and au=0 then hi=sc(i)
520 next:gosub 780:for i=0 to 7:sound 1,n(i),6:next:sound 1,1,1:vol 0
530 gosub 720:sp=1:v=v(sp):u=.4:poke 239,0:goto 10
;
599 rem --- give the player a new wall ---
600 for i=0 to 7:w$(i,pl)=f$:next:br(pl)=112:wl(pl)=wl(pl)+1:return
;
649 rem --- draw the wall. a ball takes the colour of the row that it is in ---
650 for i=0 to 7:color 1,h(i),l(i):char,1,i+4,b$:char,1,i+4,"{rvon}"+w$(i,pl)+"{rvof}"
660 next:color 1,2:return
;
699 rem --- draw a paddle w wide, and keep it with a blank on either side ---
700 l$="{cyan}"+left$(p$,w)+"{white}":r$=" "+l$:char,p,q,l$:l$=l$+" ":z=29-w:return
;
719 rem --- put a still ball below the wall, to one side of the middle ---
720 x=6+rnd(1)*6:y=27:if rnd(1)<.5 then x=30-x
730 u=0:v=0:f=1:b=r(y)+int(x):s=32:c=s:e=126:return
;
779 rem --- the best score ---
780 char,34,14,"{white}"+right$("   "+str$(hi),5):return
;
799 rem --- fanfare for the last wall ---
800 for d=1 to 3:for i=7 to 0 step -2:sound 1,n(i),4:next:next:return
;
999 rem --- set up ---
1000 dim x,y,a,p,b,u,v,e,s,k,d,q,l$,r$,z,pl,i,f,au,w,am,c,sp,ov,h,n1,n2,u0,u1
1010 dim g$,k$,b$,f$,p$,np,hi,ch:def fn ok(i)=bn(i)<3 and (br(i)>0 or wl(i)<wm(i))
1020 dim r(47),g(1,47),k(64),t%(255),sc(1),br(1),w$(7,1),n(7),p(7),s(7),v(4),c(1)
1030 dim y(1),wl(1),wm(1),bn(1),h(7),l(7)
1040 trap 1900:poke 1344,64:color 0,1:color 4,1:gosub 1500:char,15,23,"one moment"
; A long number in the text is slow to read, so the moves use variables instead.
1050 k=198:q=23:n1=810:n2=596:u0=.1:u1=.45:g$="{2 right}":y(0)=10:y(1)=12
; Key numbers. Left: cursor key and stick. Right: the same. Fire.
1060 k(48)=1:k(18)=1:k(51)=2:k(19)=2:k(22)=3
; Screen codes: side wall, top wall, floor, a brick's halves, and the ball in a brick.
1070 t%(194)=1:t%(195)=2:t%(227)=3:c(1)=204:c(0)=239:t%(204)=4:t%(239)=4
1080 t%(254)=4:t%(252)=4:t%(251)=4:t%(236)=4
; Each half row's address and quarter-cell balls. The paddle's row reads the floor.
1090 a=3072:for y=0 to 46 step 2:x=y+1:r(y)=a:r(x)=a:a=a+40:g(.,y)=126:g(1,y)=124
1100 g(.,x)=123:g(1,x)=108:next:r(46)=a:r(47)=a
1110 restore 2000:for y=0 to 7:read h(y),l(y),p(y),s(y),n(y):next
1120 for y=0 to 4:v(y)=1+y/5:next
1130 for y=1 to 14:f$=f$+"L{cbm-p}":b$=b$+"  ":p$=p$+"{2 cbm-u}":next
; Copy the letters and digits from ROM to 14336, add our own shapes, and switch to them.
1140 a=14336:y=53248-a:poke 1177,62:for x=a+8 to a+215:poke x,peek(x+y):next
1150 for x=a+384 to a+463:poke x,peek(x+y):next:poke 1177,63
1160 read b:do:for x=a+b*8 to a+b*8+7:read y:poke x,y:next:read b:loop while b
1170 poke 65299,56:poke 65298,peek(65298) and 251:goto 1210
;
1199 rem --- choose a game. the stick types 5 for up and r for down ---
1200 poke 239,0:gosub 1500
1210 char,6,23,"{yellow}press fire or space to start{white}":vol 6
1220 for i=0 to 2:char,11,10+i+i,mid$(" Z",1-(i=ch),1):next
1230 getkey k$:if k$="q" then k$="thanks for playing":goto 1910
1240 if k$="{up}" or k$="5" then ch=ch+(ch>0)
1250 if k$="{down}" or k$="r" then ch=ch-(ch<2)
1260 i=instr("12a",k$):if i then ch=i-1:else if k$<>" " and k$<>"t" then 1220
;
1299 rem --- a new game: the court, then the panel ---
1300 np=1-(ch=1):au=-(ch=2):ov=0:print "{white}{clear}{rvon}";:color 1,2,4
1310 for x=1 to 28:char,x,0,"C":next:for y=0 to 24:char,0,y,"B":char,29,y,"B":next
1320 color 1,7,1:for x=1 to 28:char,x,24,"{cbm-t}":next
1330 char,31,1,"{rvof}{red}br{orange}ea{green}ko{yellow}ut":color 1,4,5
1340 char,31,4,"player":char,31,6,"ball":char,31,14,"hi"
1350 for pl=0 to np-1:color 1,4,5:char,31,y(pl),chr$(49+pl)+"up{white}"
1360 sc(pl)=0:br(pl)=0:wl(pl)=0:wm(pl)=2:bn(pl)=0:gosub 280:next:gosub 780
1370 color 1,2,4:char,31,22,"p pause":char,31,24,"q quit{white}":pl=0:goto 360
;
1499 rem --- the title. code 8 keeps shift and commodore from changing the font ---
1500 print chr$(8)"{clear}"
1510 print "{red}    QQ  QQ  QQQ  Q  Q Q  Q  Q Q QQQ"
1520 print "{orange}    Q Q Q Q Q   Q Q Q Q Q Q Q Q  Q"
1530 print "{green}    QQ  QQ  QQ  QQQ QQ  Q Q Q Q  Q"
1540 print "{yellow}    Q Q Q Q Q   Q Q Q Q Q Q Q Q  Q"
1550 print "{cyan}    QQ  Q Q QQQ Q Q Q Q  Q  QQQ  Q{down}"
1560 print tab(7)"{yellow}{rvon}L{cbm-p}{rvof} 1   {green}{rvon}L{cbm-p}{rvof} 3   ";
1570 print "{orange}{rvon}L{cbm-p}{rvof} 5   {red}{rvon}L{cbm-p}{rvof} 7"
1580 char,13,10,"{yellow}1  {white}one player"
1590 char,13,12,"{yellow}2  {white}two players"
1600 char,13,14,"{yellow}a  {white}autopilot"
1610 char,4,17,"{cyan}move   {white}cursor keys or joystick 1"
1620 char,4,19,"{cyan}serve  {white}space or fire"
1630 char,4,21,"{cyan}pause  {white}p      {cyan}quit  {white}q":return
;
1899 rem --- stop, an error or q: put the machine back as it was ---
1900 k$=err$(er)+" in"+str$(el)
1910 poke 1177,63:poke 65298,peek(65298) or 4:poke 65299,208:poke 1344,128:poke 239,0
1920 vol 0:color 0,2,7:color 1,1,1:color 4,15,6
1930 print chr$(9)"{rvof}{flash off}{clear}"k$
1940 poke 55,peek(1331):poke 56,peek(1332):clr:end
;
1999 rem --- each row of bricks: hue, luminance, points, speed and note ---
2000 data 3,3,7,4,930, 3,3,7,4,917, 9,4,5,3,904, 9,4,5,3,897
2010 data 6,4,3,0,881, 6,4,3,0,864, 8,6,1,0,854, 8,6,1,0,834
;
2099 rem --- shapes: a screen code and eight rows. solid things are shown reversed ---
; Blank, the title's tile and pointer, and the paddle.
2100 data 32,0,0,0,0,0,0,0,0, 81,254,254,254,254,254,254,254,0
2110 data 90,0,192,240,252,240,192,0,0, 120,255,255,255,255,255,0,0,0
; The ball in each corner of a cell.
2120 data 126,96,240,240,96,0,0,0,0, 124,6,15,15,6,0,0,0,0
2130 data 123,0,0,0,0,96,240,240,96, 108,0,0,0,0,6,15,15,6
; A brick's two halves, the side and top walls, and the floor.
2140 data 76,128,128,128,128,128,128,255,255, 111,1,1,1,1,1,1,255,255
2150 data 66,0,0,0,0,0,0,0,0, 67,0,0,0,0,0,0,0,0, 99,255,255,255,255,255,255,255,51, 0
