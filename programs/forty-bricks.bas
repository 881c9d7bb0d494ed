1 rem forty bricks
2 poke 55,0:poke 56,56:clr:goto 1000
;
; For a Plus/4 or a C16. Rows that start with a semicolon take no memory and no time.
; BASIC looks for lines and variables from the first, so the busiest come first.
;
; x,y   the ball: x in columns, y in half rows   u,v  how far it goes in a move
; a,b   its new cell, and the one it was in      s    a blank
; p,q   the paddle's left column and row         e    codes above this are solid
; f,lf  the ripple's next and last frames        br   the bricks left
; rx,ry where the rippling brick starts          ri   which part of a frame it shows
; au,am is the autopilot on, and where it aims   js   has the joystick been used?
; The wall is kept on the screen alone: t%() tells each kind of brick by its code.
;
9 rem --- one move ---
10 x=x+u:y=y+v:a=r(y)+int(x):if peek(a)>e then 100
20 d=g(x+x and 1,y and 1)
22 if a=b then poke a,d:goto 35
; The new ball is drawn before the old one goes, so it never flickers. WAIT lets the
; end of a frame go by first, so that no frame ends with both.
25 wait wb,1,1:poke a,d:poke b,s:b=a
35 if f then gosub 90
40 on k(peek(k)) goto 60,70,81,85,80
45 if au then on sgn(int(x+u-p-am))+2 goto 60,50,70
; A paddle at rest takes as long as one that moves, to keep the ball's pace even.
50 if peek(239) then 400
53 if f then 10
55 for d=1 to 9:next:goto 10
60 if p>4 then p=p-1:char,p,q,l$:goto 10
65 goto 50
70 if p<z then char,p,q,r$:p=p+1:goto 10
75 goto 50
; The stick types keys too, so k() serves both, until its button hides the direction.
80 on joy(1) and 15 goto 50,70,70,70,50,60,60,60:goto 50
; Pushed left, it types D.
81 if joy(1) then 60
; With a row of keys selected, JOY reads that row. A keyboard scan can undo the choice,
; but not twice running. Here it finds A held as well as D,
82 poke kr,253:if joy(1)=. then poke kr,253:if joy(1)=. then 70
83 goto 50
; and here it gives 1 for Left, 2 for both and 3 for Right.
85 poke kr,191:on joy(1) goto 60,50,70:goto 40
;
89 rem --- one frame of the ripple ---
90 g=peek(b):char,rx,ry,mid$(f$(f),ri,12)+w$:poke b,g:if f<lf then f=f+1:return
95 f=.:return
;
99 rem --- the ball meets something ---
; Until the launch e is 0, so that every move comes here and the ball rides the paddle.
100 if v then 110
105 x=p+3:a=r(y)+x:goto 20
; It is a hit on the side if the sideways part of the move is enough to make it.
110 i=r(y-v)+x:d=peek(i)>e:if d then a=i:else if y>=44 then 200
120 c=t%(peek(a)):if c then if f then f=lf:gosub 90:goto 150
130 if d then x=x-u:u=-u:else y=y-v:v=-v
140 if c then 160:else sound 1,n1,2
150 a=r(y)+int(x):if peek(a)>e then 110:else 20
; A brick starts a ripple at the cell that was hit: frames 1 to 5 break it, and 6 to 10
; turn it grey.
160 i=a-3072 or 0:ry=int(i/40):i=i-ry*40:rx=i and 60:ri=10-(i and 3)*3
170 if c=2 then f=6:lf=10:sound 1,700,2:gosub 90:goto 150
180 f=1:lf=5:sound 1,n(ry),2:gosub 90:br=br-1:char,10,0,str$(br)+" ":if br then 150
190 goto 500
; The paddle's row. D runs from -1 at its left end to 1 at its right, and aims the ball,
; which gets faster as the wall gets thinner.
200 d=(x+x-p-p-6)/7:if abs(d)>1 then 300
210 y=y-v:sound 1,n2,2:if au then am=rnd(1)*4+.5
220 v=br*dv-vm:if d<. then u=v*(u0-d*u1):else u=-v*(u0+d*u1)
230 a=r(y)+int(x):goto 20
;
299 rem --- the ball is lost ---
300 for y=0 to 3:poke b,s:b=r(43)+x+40+int(y/2)*40:poke b,g(x+x and 1,y and 1)
310 sound 1,400-y*100,5:next:sound 1,1,15:poke b,s:k$="game over":goto 530
;
399 rem --- keys that are not the paddle's ---
400 gosub 700:if k$=" " and v=0 then 680
410 if k$="r" then au=0:goto 600
420 if k$<>"p" then 10
430 char,17,0,"{yellow}paused{white} space resumes"
440 gosub 700:if k$="r" then 410
450 if k$<>" " then 440
460 gosub 660:goto 10
;
499 rem --- the end, won or lost ---
500 do while f:sound 1,n(10-f),3:gosub 90:loop:poke b,s:k$=" you win "
510 for d=1 to 3:for i=9 to 5 step -1:sound 1,n(i),4:next:next
530 char,15,14,"{yellow}{flash on}"+k$+"{flash off}"
540 char,11,16,"r {white}restart  {yellow}q {white}quit":poke 239,0
550 gosub 700:if k$="r" then 410:else 550
;
599 rem --- a new game. in the plan, - is a plain brick and = takes two hits ---
600 print "{white}{clear}{rvon}";:color 1,14,4
602 char,4,1,"{32 shift-c}"
605 for y=1 to 23:char,3,y,"B":char,36,y,"B":next
610 restore 2000:for y=5 to 9:read k$,c,d,n(y):color 1,c,d:char,4,y,""
620 for x=1 to 8:print b$(-(mid$(k$,x,1)="="));:next:next
630 char,4,0,"{rvof}{cyan}bricks{white} 40":color 1,14,5
635 char,7,24,"p pause  r restart  q quit":br=40:f=0:am=2.5
640 p=17:char,p,q,l$:x=p+3:y=43:u=0:v=0:e=0:b=r(y)+int(x):poke 239,0
650 poke 65286,27:if au then 680:else gosub 660:goto 10
;
659 rem --- the top row's hint ---
660 char,17,0,"{20 space}":if v=0 then char,22,0,"space launches"
670 return
;
679 rem --- launch ---
680 v=br*dv-vm:u=.2+rnd(1)*.3:if x>20 then u=-u
690 e=126:gosub 660:sound 1,n2,2:goto 10
;
699 rem --- wait for a key. q quits, and fire counts as space ---
700 getkey k$:if k$="q" then k$="thanks for playing":goto 1910
710 if instr("5d6t",k$) then js=1:if k$="t" then k$=" "
720 if k$<>"r" then return
; The stick types R when it is pulled down, and may have sprung back by now. So once it
; is in use, R counts only if the next scan finds it down while the stick is centred.
730 if joy(1) then js=1:k$=""
740 if js then for d=1 to 12:next:if peek(k)<>17 or joy(1) then k$=""
750 return
;
999 rem --- set up ---
1000 dim x,y,a,d,b,p,u,v,e,f,s,k,wb,kr,q,l$,r$,z,i,c,g,au,rx,ry,ri,lf,w$,am,br,n1,n2
1010 dim gs,u0,u1,dv,vm,js,k$,s$,c$,e$,r(45),g(1,1),k(64),t%(255),f$(10),n(9),b$(1)
1020 trap 1900:poke 1344,64:color 0,15,0:color 4,15,0:gosub 1500
; The title is already listening, between the pieces of what follows.
; A long number in the text is slow to read, so the moves use variables instead.
1030 k=198:s=32:q=22:z=30:n1=810:n2=596:u0=.1:u1=.45:vm=1.5:dv=.01:wb=65308:kr=64816
1040 k$="{yellow}U{4 cbm-u}I{white}":l$=k$+" ":r$=" "+k$:w$="{rvof}{white}"
; Key numbers. A. Stick right. D or stick left. The cursor keys. Fire.
1050 k(10)=1:k(19)=2:k(18)=3:k(48)=4:k(51)=4:k(22)=5
; Screen codes: a plain brick's three and a grey one's, then a tough one's three.
1060 t%(204)=1:t%(239)=1:t%(250)=1:t%(230)=1:t%(207)=2:t%(247)=2:t%(208)=2
; Each half row's address and quarter-cell balls. The paddle's row reads the top wall.
1070 a=3072:for y=0 to 42 step 2:r(y)=a:r(y+1)=a:a=a+40:next
1080 g(0,0)=126:g(1,0)=124:g(0,1)=123:g(1,1)=108:r(44)=r(2):r(45)=r(2):gosub 1200
; A ripple's frame is seven cells of three bytes with the impact in the middle: a crest
; c$ on each side, what it leaves behind e$, and s$, which skips a cell. The black key's
; colour is borrowed for grey.
1090 s$="{rvof}{white}{right}":c$="{white}{rvof}{cbm-+}":e$="{white}{rvof} ":poke 275,65
1100 for y=0 to 5 step 5:f$(y+1)=s$+s$+s$+c$+s$+s$+s$:k$=e$
1110 f$(y+2)=s$+s$+c$+k$+c$+s$+s$:k$=e$+k$+e$:f$(y+3)=s$+c$+k$+c$+s$:k$=e$+k$+e$
1120 f$(y+4)=c$+k$+c$:f$(y+5)=e$+k$+e$
1130 c$="{white}{rvon}{cbm-+}":e$="{black}{rvon}{cbm-+}":next
; Copy the letters and digits from ROM to 14336, add our own shapes, and switch to them.
1140 a=14336:y=53248-a:for b=a+8 to a+215 step 42:gosub 1180:next
1150 for b=a+384 to a+463 step 42:gosub 1180:next:restore 2100
1160 read b:do:for x=a+b*8 to a+b*8+7:read y:poke x,y:next
1165 gosub 1200:read b:loop while b
1170 poke 65299,56:poke 65298,peek(65298) and 251:vol 6
1175 do until gs:gosub 1200:loop:goto 600
1180 poke 1177,62:for x=b to b+41:poke x,peek(x+y):next:poke 1177,63
; Once a game is chosen the screen goes blank, which makes BASIC half as fast again.
1200 if gs or peek(239)=0 then return
1210 gosub 700:au=-(k$="a"):if au or k$=" " then gs=1:poke 65286,11
1220 return
;
1499 rem --- the title. code 8 keeps shift and commodore from changing the font ---
1500 print chr$(8)"{clear}{down}":b$(0)="L{2 cbm-p}{shift-@}":b$(1)="O{2 cbm-y}P"
1510 color 1,3,4:print "    Q Q QQQ   QQ  QQ  Q  QQ Q Q  QQ"
1520 color 1,9,5:print "    Q Q Q Q   Q Q Q Q Q Q   Q Q Q"
1530 color 1,8,6:print "    QQQ Q Q   QQ  QQ  Q Q   QQ   Q"
1540 color 1,6,5:print "      Q Q Q   Q Q Q Q Q Q   Q Q   Q"
1550 color 1,4,5:print "      Q QQQ   QQ  Q Q Q  QQ Q Q QQ"
1560 char,4,9,"{cyan}{rvon}"+b$(0)+"{rvof}{white}  breaks at one hit"
1570 char,4,11,"{cyan}{rvon}"+b$(1)+"{rvof}{white}  turns grey and then breaks"
1580 char,4,14,"{cyan}move   {white}cursor keys, a d, or stick 1"
1590 char,4,16,"{cyan}launch {white}space or fire"
1600 char,4,18,"{yellow}p {white}pause    {yellow}r {white}restart"
1610 char,4,20,"{yellow}q {white}quit     {yellow}a {white}autopilot"
1620 char,6,23,"{yellow}press fire or space to start":return
;
1899 rem --- stop, an error or q: put the machine back as it was ---
1900 k$=err$(er)+" in"+str$(el)
1910 poke 1177,63:poke 65298,peek(65298) or 4:poke 65299,208:poke 1344,128:poke 239,0
1920 poke 65286,27:vol 0:poke 275,0:color 0,2,7:color 1,1,1:color 4,15,6
1930 print chr$(9)"{rvof}{flash off}{clear}"k$
1940 poke 55,peek(1331):poke 56,peek(1332):clr:end:run
;
1999 rem --- each row of bricks: plan, hue, luminance and note ---
2000 data "=-=--=-=",3,4,939
2010 data "-=----=-",9,5,917
2020 data "--=--=--",8,6,897
2030 data "-=----=-",6,5,881
2040 data "--=--=--",4,5,854
;
2099 rem --- shapes: a screen code and eight rows. solid things are shown reversed ---
; Blank, the title's tile, and the paddle's middle and ends.
2100 data 32,0,0,0,0,0,0,0,0, 81,124,254,254,254,254,254,124,0
2110 data 120,255,255,255,255,255,0,0,0
2120 data 85,63,127,127,127,63,0,0,0, 73,252,254,254,254,252,0,0,0
; The ball in each corner of a cell.
2130 data 126,96,240,240,96,0,0,0,0, 124,6,15,15,6,0,0,0,0
2140 data 123,0,0,0,0,96,240,240,96, 108,0,0,0,0,6,15,15,6
; Left, middle and right of a plain brick, and of a tough one.
2150 data 76,192,128,128,128,128,128,192,255, 111,0,0,0,0,0,0,0,255
2160 data 122,3,1,1,1,1,1,3,255
2170 data 79,192,128,159,144,159,128,192,255, 119,0,0,255,0,255,0,0,255
2180 data 80,3,1,249,9,249,1,3,255
; Cracks, which are dust when they are not reversed, and the side and top walls.
2190 data 102,16,16,40,68,3,132,8,255
2200 data 66,129,0,0,0,0,0,129,255, 67,0,0,0,0,0,0,0,255, 0
