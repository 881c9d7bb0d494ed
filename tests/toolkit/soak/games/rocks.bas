1 rem asteroid dodger with the score only on the screen, by joystick. fault: illegal quantity in 9, at the 20th gem of a game
2 color0,1:color1,2:vol4:scnclr:char,4,9,"rocks: take the gems. press fire":do:loopuntiljoy(1)>127
3 scnclr:color4,7,5:char,0,0,"gems 00   ships 3":y=12:a=rnd(-ti):fori=0to7:x(i)=20+i*4:r(i)=2+int(rnd(1)*16):next
4 j=joy(1)and15:poke3076+40*y,32:y=y+(j=1)*-(y>2)-(j=5)*-(y<17):poke3076+40*y,62
5 fori=0to7:a=3072+40*r(i):ifx(i)<40thenpokea+x(i),32
6 x(i)=x(i)-1:ifx(i)<4thenx(i)=35:r(i)=2+int(rnd(1)*16):a=3072+40*r(i)
7 ifx(i)<40thenpokea+x(i),81-9*((iand3)=0):ifx(i)=4thenonabs(r(i)-y)+1+9*-((iand3)>0)gosub9:on-((iand3)>0andabs(r(i)-y)<2)gosub10
8 next:on-(peek(3088)>48)goto4:char,8,21,"game over - press fire":do:loopwhilejoy(1)>127:do:loopuntiljoy(1)>127:goto3
9 sound1,880,4:c=peek(3078)=57:poke3078,peek(3078)+1+10*c:poke3077,peek(3077)-c:color4,7,peek(3077)-42:return
10 sound3,300,15:poke3088,peek(3088)-1:return
