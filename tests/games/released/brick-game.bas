10 rem brick game: 100 bricks, three balls and a paddle whose ends aim
20 rem the rules are those of the terminal brick breaker by mycplus
30 rem plus4 cpu 500
40 rem
50 rem the board is 60 x 20 cells, each half a character wide. the rules move
60 rem a whole cell a tick, and the picture glides after them, frame by frame.
70 rem
80 rem bx,by ball     dx,dy its direction   px paddle's left end   mv its move
81 rem b%() bricks    br bricks left        bl balls left          sc score
82 rem tl ms a tick   dl next tick's time   nw the time now        tk ticks played
83 rem au autopilot   hd ticks to hold on   ov 1 won, 2 lost       hi best score
90 rem
95 if peek(56)<240 then print "this game needs 64k":end
100 poke 56,240:clr:trap 7000:rem keeps the memory from 61440 up for the characters
110 gosub 6000
120 sd=0:rem the seed of the serves. 0 takes one from the clock
130 do
140 : gosub 5000:if qu then 7000
150 : do:gosub 200:loop until qu
160 loop
190 rem
200 rem ---- one game ----
210 for i=0 to 19:for j=0 to 4:b%(i,j)=1:next j,i
220 br=100:bl=3:sc=0:px=26:tk=0:ov=0:tl=tl(lv):pp=4*px:np=px
230 gosub 1900:gosub 1700:gosub 3000:m$="get ready":gosub 3900
240 nx=bx:ny=by:hd=int(1000/tl):gosub 4000:dl=nw
250 rem deadlines follow each other, so slow drawing cannot stretch a tick.
260 rem but after a stall of over 250 ms there is no race to catch up.
270 do
280 : if abs(nw-dl)>250 then dl=nw
290 : if nw>=dl then dl=dl+tl:gosub 600
300 : gosub 2000:gosub 4000
310 : if k$="p" or k$=" " then gosub 500
320 : if qu then return
330 loop until ov>0 and hd=0
340 if sc>hi and au=0 then hi=sc:gosub 3800
350 color 1,8,7:if ov=1 then char 1,16,13,"you win!":else char 1,15,13,"game  over"
360 w$=mid$(str$(sc),2)+" points in"+str$(tk)+" ticks"
365 color 1,2,5:char 1,20-len(w$)/2,15,w$
370 if ov=1 then restore 8600:else restore 8610
380 do:read n,d:sound 1,n,d:loop until d>20
390 m$="space: play again   q: title":gosub 3900:poke 239,0
400 do:gosub 4000:loop until k$=" " or qu
410 return
490 rem
500 rem ---- pause, keeping what is left of this tick ----
510 dl=dl-nw:w$=m$:m$="paused":gosub 3900
520 do:gosub 4000:loop until k$="p" or k$=" " or qu
530 dl=dl+nw:tp=0:m$=w$:goto 3900
590 rem
600 rem ---- a tick. the picture will glide from ox,oy,op to nx,ny,np ----
610 ox=nx:oy=ny:op=np:mv=h:if h=0 then mv=tp
620 tp=0:if hd=0 then 670
625 rem play is on hold. before a serve, the ball rides on the paddle
630 hd=hd-1:if ov then return
635 if au=0 then gosub 900:np=px:bx=px+3
640 if hd*tl<1000 then nx=bx:ny=by:if oy<>ny then ox=nx:oy=ny
650 if hd=0 then m$="":gosub 3900
660 return
670 if au then gosub 800
675 gosub 900:gosub 1000:tk=tk+1:nx=bx:ny=by:np=px
680 if br=0 then ov=1:hd=2:return
690 if by<20 then return
700 rem the ball is lost
710 bl=bl-1:sc=sc-20:if sc<0 then sc=0
720 gosub 3800:sound 3,500,15:hd=int(1500/tl):if bl=0 then ov=2:return
730 m$="ball lost":if bl=1 then m$="last ball!"
740 gosub 3900:goto 1700
790 rem
800 rem ---- autopilot: go to where the ball will land, as if there were no bricks ----
810 x=bx:if dy>0 and by<18 then x=abs(bx+dx*(18-by)):if x>59 then x=118-x
820 mv=sgn(x-px-3):return
890 rem
900 rem ---- move the paddle ----
910 px=px+2*mv:if px<0 then px=0
920 if px>53 then px=53
930 return
990 rem
1000 rem ---- bounce the ball, and move it ----
1030 rem the sides come before the corner, or the ball could slip between two bricks
1040 x=bx+dx:y=by:gosub 1300:s1=s:if s then dx=-dx
1050 x=bx:y=by+dy:gosub 1300:if s then dy=-dy
1060 rem the two cells at each end of the paddle send the ball their own way
1070 if s=3 and abs(bx-px-3)>1 then dx=sgn(bx-px-3)
1080 if s1=0 and s=0 then x=bx+dx:y=by+dy:gosub 1300:if s then dx=-dx:dy=-dy
1090 rem after a bounce the new way may be blocked too, and then the ball waits
1100 x=bx+dx:y=by+dy:gosub 1500:if s=0 then bx=x:by=y
1110 return
1290 rem
1300 rem ---- hit whatever is in cell x,y ----
1310 gosub 1500:if s=0 then return
1320 nt=770:if s=3 then nt=596
1330 if s<>2 then 1370
1340 b%(x/3,y-2)=0:br=br-1:sc=sc+5:nt=bn(y-2):gosub 3800
1350 r=y:c=int(int(x/3)*1.5):gosub 2500:c=c+1:gosub 2500
1360 rem sound would wait for the last note to end, so zero that note's timer
1370 poke 1276,0:poke 1278,0:sound 1,nt,3:return
1490 rem
1500 rem ---- s is what cell x,y holds: 0 nothing, 1 wall, 2 brick, 3 paddle ----
1510 s=0:if x<0 or x>59 or y<0 then s=1:return
1520 if y=19 and x>=px and x<px+7 then s=3
1530 if y>1 and y<7 then s=2*b%(x/3,y-2)
1540 return
1690 rem
1700 rem ---- serve, left or right by xorshift32 ----
1710 rem basic has no xor and no 32-bit integers, so r%() holds the number bit by bit
1720 for i=31 to 13 step -1:r%(i)=abs(r%(i)-r%(i-13)):next
1730 for i=0 to 14:r%(i)=abs(r%(i)-r%(i+17)):next
1740 for i=31 to 5 step -1:r%(i)=abs(r%(i)-r%(i-5)):next
1750 bx=px+3:by=18:dx=2*r%(0)-1:dy=-1:return
1890 rem
1900 rem ---- put the seed in r%(). xorshift must not start from 0 ----
1910 n=sd:if n=0 then n=ti+1
1920 for i=0 to 31:r%(i)=n-2*int(n/2):n=int(n/2):next:return
1990 rem
2000 rem ---- draw a frame, f of the way through the tick ----
2010 f=1-(dl-nw)/tl:if f>1 then f=1
2020 rem the paddle, from pixel pp: paint the characters that it leaves or enters
2030 x=pp:pp=int(4*(op+(np-op)*f)+.5):if pp=x then 2070
2040 y=pp:if y<x then y=x:x=pp
2050 r=19:for c=int(x/8) to (y+27)/8:gosub 2500:next
2060 rem the ball, 6 pixels square from x,y, covers columns c0-c1 and rows r0-r1
2070 x=int(4*(ox+(nx-ox)*f)-.5):y=int(8*(oy+(ny-oy)*f)+1.5)
2080 c2=c0:c3=c1:c0=int(x/8):c1=int((x+5)/8)
2090 r2=r0:r3=r1:r0=int(y/8):r1=int((y+5)/8)
2100 rem four spare characters show the background there with the ball on top
2110 for r=r0 to r1:for c=c0 to c1
2120 : gosub 2600:n=120+(c and 1)+2*(r and 1):if oy=20 then n=32:goto 2150
2130 : p=fo+8*n:q=fo+8*g:m=p2(8*c-x+7)/128:j=8*r-y+7
2140 : for i=0 to 7:poke p+i,peek(q+i) or ba(j+i)*m and 255:next
2150 : g=n:gosub 2520
2160 next c,r
2170 rem only now clean up behind it, so that it is never off the screen
2180 for r=r2 to r3:for c=c2 to c3
2190 : if c<c0 or c>c1 or r<r0 or r>r1 then gosub 2500
2200 next c,r:return
2490 rem
2500 rem ---- paint the board's character at column c (0-29), row r (0-19) ----
2510 gosub 2600
2520 p=3197+40*r+c:poke p,g:poke p-1024,a:return
2590 rem
2600 rem ---- g and a are the glyph and colour that belong at c,r ----
2610 g=32:a=113:if r>19 then return
2620 if r<0 then g=126:a=wc:return
2630 if c<0 or c>29 then g=124-(c>0):a=wc:return
2640 if r=19 then if 8*c>pp-8 and 8*c<pp+28 then g=80+5*(pp and 7)+c-int(pp/8):a=99
2650 if r<2 or r>6 then return
2660 n=4*fn h(2*c)+fn h(2*c+1):if n then g=64+n:a=bc(r-2)
2670 return
2990 rem
3000 rem ---- draw the whole board ----
3010 scnclr:r=-1:for c=-1 to 30:gosub 2500:next
3020 for r=0 to 19:c=-1:gosub 2500:c=30:gosub 2500:next
3030 for r=2 to 6:for c=0 to 29:gosub 2500:next c,r
3040 r=19:for c=0 to 29:gosub 2500:next
3050 color 1,14,5:char 1,5,0,"score   balls   bricks    best"
3790 rem
3800 rem ---- the figures above the board ----
3810 color 1,2,7:char 1,5,1,right$(sp$+str$(sc),5):char 1,24,1,right$(sp$+str$(br),3)
3820 char 1,32,1,right$(sp$+str$(hi),3)
3830 for i=0 to 2:poke 3125+2*i,32-95*(i<bl):poke 2101+2*i,119:next:return
3890 rem
3900 rem ---- the message m$ below it ----
3910 color 1,8,6:char 1,4,24,left$(left$(sp$,16-len(m$)/2)+m$+sp$,32):return
3990 rem
4000 rem ---- sleep until the next frame, then read the clock and the controls ----
4010 rem the clock steps as the beam leaves the picture: the time to draw unseen
4020 wait 165,255,peek(165)
4030 rem ti jumps by 2 every fifth frame. 2045 counts down to that, and evens it out
4040 nw=(ti-peek(2045)/5)*16.713
4050 rem h is -1 for left and 1 for right. sticks type too (left is d), so keys
4060 rem count only while the sticks are at rest
4070 oh=h:oj=js:js=joy(1):if js=0 then js=joy(2)
4080 n=js and 15:h=(n>5)-(n>1 and n<5):k=peek(198)
4090 if js=0 and oj=0 then h=(k=10 or k=48)-(k=18 or k=51)
4100 rem tp remembers a tap that is over before the next tick
4110 if h<>0 and h<>oh then tp=h
4120 k$="":do while peek(239):get k$:loop
4130 if js>127 and oj<128 then k$=" "
4140 if (js=1 or js=5) and js<>oj then k$="{up}"
4150 qu=k$="q" or k$=chr$(27):return
4990 rem
5000 rem ---- the title, spelled in bricks ----
5010 restore 8500:for j=0 to 4:read w$
5020 : for i=0 to 19:b%(i,j)=-(mid$(w$,i+1,1)="#"):next
5030 next:pp=106:gosub 3000:color 1,2,7:char 1,15,11,"g  a  m  e"
5040 color 1,14,5:char 1,7,13,"left/right":char 1,7,14,"up/down"
5050 char 1,7,16,"steer":char 1,7,17,"pause":char 1,7,18,"quit"
5060 color 1,2,6:char 1,14,16,"stick, arrows, a/d":char 1,14,17,"fire, space, p"
5070 char 1,14,18,"q, esc":color 1,4,6:char 1,7,20,"the paddle's two ends aim"
5080 m$="fire or space to start":gosub 3900
5090 do
5100 : color 1,8,7:char 1,19,13,lv$(lv):char 1,19,14,au$(au):tp=0
5110 : do:gosub 4000:loop until tp or k$<>""
5120 : if tp then lv=lv+tp:lv=lv-3*int(lv/3):sound 1,bn(4-lv),2
5130 : if k$="{up}" or k$="{down}" then au=1-au:sound 1,770,2
5140 loop until k$=" " or qu
5150 return
5990 rem
6000 rem ---- set up. basic finds a variable sooner the earlier it was made ----
6005 dim i,c,r,p,q,m,j,n,g,a,x,y,pp,fo,s,k,js,h,f,bx,by,dx,dy,px,c0,c1,r0,r1
6010 dim ba(20),b%(19,4),p2(15),r%(31),hb(3,7)
6020 fo=61440:wc=78:br=100:bl=3:lv=0:au=0:sp$="                "
6030 color 0,1:color 4,1:color 1,2,5:scnclr:char 1,12,12,"baking bricks...":vol 5
6040 poke 1344,64:print chr$(142);chr$(8);:rem no key repeats or changes the font
6050 p2(0)=1:for i=1 to 15:p2(i)=2*p2(i-1):next
6060 for i=0 to 2:read lv$(i),tl(i):next:read au$(0),au$(1)
6070 for i=0 to 4:read bc(i),bn(i):next
6080 rem the piece of brick in cell x of row r: 0 none, 1 left, 2 middle, 3 right
6090 def fn h(x)=b%(x/3,r-2)*(1+x-3*int(x/3))
6100 rem glyphs 0-63 are the machine's own. 1177 lets peek see them
6110 poke 1177,62:for i=0 to 511:poke fo+i,peek(53248+i):next:poke 1177,63
6120 rem 64-79 are each pair of pieces of brick
6130 for i=0 to 7:read w$:for j=1 to 3:hb(j,i)=dec(mid$(w$,j,1)):next j,i
6140 for n=0 to 15:for i=0 to 7:poke fo+512+8*n+i,16*hb(n/4,i)+hb(n and 3,i):next i,n
6150 rem 80-119 are the paddle's five characters, at each of eight shifts
6160 for i=0 to 7:read w$:for c=0 to 4:m=dec(mid$("00"+w$+"000",2*c+1,4))
6170 : for n=0 to 7:poke fo+640+40*n+8*c+i,m/p2(n) and 255:next
6180 next c,i
6190 rem 120-123 are made as the ball moves. 124-127 are the walls and a spare ball
6200 for i=7 to 12:read w$:ba(i)=dec(w$):next
6210 for i=992 to 1023:read w$:poke fo+i,dec(w$):next
6220 poke 65298,peek(65298) and 251:poke 65299,240:return
6990 rem
7000 rem ---- leave the machine as we found it, also after the stop key or an error ----
7010 poke 1177,63:poke 65298,peek(65298) or 4:poke 65299,208:poke 1344,128:vol 0
7020 color 0,2,7:color 4,15,6:color 1,1,1:scnclr:print chr$(9);"final score:";sc
7030 if er>0 and er<>30 then print err$(er);" in";el
7040 poke 56,253:clr:end
7990 rem
8000 rem ---- speeds with their ms a tick, and players ----
8010 data "novice speed  ",70,"advanced speed",50,"expert speed  ",35
8020 data "you play ","autopilot"
8100 rem each row's colour and note
8110 data 66,939,88,929,103,917,85,897,77,881
8200 rem pixel rows in hex: a brick, the paddle, the ball
8210 data 7fc,c3e,bfe,ffe,ffe,ffe,7fc,000
8220 data 7f7fefe,ff402ff,ff7feff,ff7feff,7f7fefe,0,0,0
8230 data 78,fc,fc,fc,fc,78
8240 rem the left, right and top walls, and a spare ball
8250 data 2e,2e,2e,2e,2e,2e,2e,2e, 74,74,74,74,74,74,74,74
8260 data 00,00,ff,00,ff,ff,ff,00, 00,3c,7e,7e,7e,7e,3c,00
8500 rem the title
8510 data "##  ##  ###  ## #  #"
8520 data "# # # #  #  #   # # "
8530 data "##  ##   #  #   ##  "
8540 data "# # # #  #  #   # # "
8550 data "##  # # ###  ## #  #"
8600 data 810,6,854,6,881,6,917,12,881,6,917,30:rem the winner's notes and lengths
8610 data 739,12,704,12,685,12,596,30:rem and the loser's
