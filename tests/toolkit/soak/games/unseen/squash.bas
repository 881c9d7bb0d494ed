1 rem keep a ball in play in a squash court, by joystick. fault: bad subscript in 130, at the 25th return of one rally
10 color 0,1:color 4,7,3:color 1,2:vol 5:dim c$(4):for i=0 to 4:read c$(i):next
20 data "hush    ","murmurs ","clapping","cheers  ","uproar  "
30 s$="                      "
40 char ,11,12,"squash: press fire":do:loop until joy(1)>127
50 scnclr:li=3:sc=0:b=17:for i=2 to 21:char ,8,i,"#":char ,31,i,"#":next:char ,8,2,"########################"
60 x=10+int(rnd(1)*19):y=4:u=1:v=1:r=0:gosub 130:for i=1 to 400:next
70 j=joy(1) and 15:if j=7 and b>9 then b=b-2:else if j=3 and b<25 then b=b+2
80 char ,9,21,left$(s$,b-9)+"======"+left$(s$,25-b):if x+u<9 or x+u>30 then u=-u
90 char ,x,y," ":x=x+u:y=y+v:char ,x,y,"o":if y=3 then v=1:sound 1,600,2:if rnd(1)<.3 then u=-u
100 if y<20 then 70
110 if x>=b and x<=b+5 then v=-1:r=r+1:sc=sc+r:sound 1,800,2:gosub 130:goto 70
120 sound 3,200,20:char ,x,y," ":li=li-1:if li>0 then 60:else r=0:gosub 130:char ,15,10,"game over":goto 40
130 char ,0,0,"score"+str$(sc)+" balls"+str$(li)+" crowd: "+c$(r/5)+"  ":return
