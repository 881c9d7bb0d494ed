1 rem tour a small board with a knight, never landing twice on a square, by keyboard (getkey: a letter, then a digit). fault: illegal quantity in 90, on reaching the 29th square
10 color 0,10,1:color 4,1:color 1,8,6:vol 5:dim b(5,5)
20 scnclr:print "knight: visit all 36 squares. best";hi:char ,3,16,"a  b  c  d  e  f":m=0:fo=0
30 for y=0 to 5:char ,0,14-y*2,str$(y+1):for x=0 to 5:b(x,y)=0:char ,3+x*3,14-y*2,".":next x,y
40 char ,0,19,"square?    slips"+str$(fo):getkey a$:x=instr("abcdef",a$)-1:if x<0 then 40
50 char ,8,19,a$:getkey b$:y=instr("123456",b$)-1:if y<0 then 40
60 if m>0 and (b(x,y) or abs((x-px)*(y-py))<>2) then fo=fo+1:sound 1,90,12:e$="too many slips":on 1-(fo=4) goto 40,150
70 if m then char ,3+px*3,14-py*2,"#"
80 b(x,y)=1:px=x:py=y:char ,3+x*3,14-y*2,"n":sound 1,500+m*10,3
90 c=int(m/7):char ,24+c*4,4+m-c*7,a$+b$
100 m=m+1:if m>hi then hi=m
110 if m=36 then e$="a full tour!":goto 150
120 f=0:for i=-2 to 2:for j=-2 to 2:u=x+i:v=y+j
130 if abs(i*j)=2 and u>=0 and u<6 and v>=0 and v<6 then if b(u,v)=0 then f=1
140 next j,i:if f then 40:else e$="stuck after"+str$(m)
150 char ,0,21,e$+". press a key":getkey a$:goto 20
