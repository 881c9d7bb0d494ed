1 rem rally stages on a winding track, by joystick. fault: illegal quantity in 7, when the track swings far left in stage 4 or later
2 dime(31):color0,10,2:color4,1:color1,2:vol4
3 g=1:c=3:m=0
4 scnclr:print"stage"g"  cars"c"  km"m/100:print"fire to start":do:loopwhilejoy(1)>127:do:loopuntiljoy(1)>127:w=13-g:ifw<8thenw=8
5 l=14:t=l:x=19:p=3072:fori=0to31:e(i)=l:printtab(l)"#"spc(w)"#":next
6 ifl=tthena=10-3*g:t=a+int(rnd(1)*(25-a))
7 l=l+sgn(t-l)/2:pokep,32:printtab(l)"#"spc(w)"#":m=m+1:e(mand31)=int(l):ifrnd(1)<.07thenpoke3993+l+rnd(1)*w,30
8 j=joy(1)and15:x=x+(j>5)-(j>1andj<5):p=3472+x:k=e(m-13and31):ifx<=korx>k+worpeek(p)=30then11
9 pokep,22:sound3,600+10*w,1:ifm<300*gthen6
10 sound1,850,20:g=g+1:c=c+1:goto4
11 pokep,42:sound3,100,30:fori=1to600:next:c=c-1:ifcthen4
12 scnclr:print"retired in stage"g"after"m/100"km":fori=1to1500:next:goto3
