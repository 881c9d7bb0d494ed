1 rem mazes with a key, a door and a clock, by get. fault: illegal quantity in 20, in maze 4
10 dim m(20,12):a=rnd(-7):lv=1
20 color 1,2,4+lv:scnclr:for y=0 to 12:for x=0 to 20:m(x,y)=1:next x,y
30 for y=1 to 11 step 2:for x=1 to 19 step 2:m(x,y)=0
40 if x<19 and (y=11 or rnd(1)<.5) then m(x+1,y)=0:else if y<11 then m(x,y+1)=0
50 next x,y:m(1,11)=2:m(19,1)=3
60 for y=0 to 12:for x=0 to 20:poke 3072+40*y+x,asc(mid$(" #*+",m(x,y)+1)):next x,y
70 x=1:y=1:k=0:t=900:g=0
100 poke 3072+40*y+x,81:g=g+1 and 15:poke 3632+g,42+int(rnd(1)*2)
110 t=t-1:if t=0 then print "too late":end
120 get a$:if a$="" then 100
130 u=x+(a$="j")-(a$="l"):v=y+(a$="i")-(a$="k"):c=m(u,v)
140 if c=1 or c=3 and k=0 then 100
150 if c=2 then k=1:m(u,v)=0
160 if c=3 then lv=lv+1:goto 20
170 poke 3072+40*y+x,32:x=u:y=v:goto 100
