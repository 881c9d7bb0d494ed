1 rem digging for diamonds, by joystick. fault: out of memory in 120, at the 36th diamond of one game (each leaves a gosub open)
10 vol 5:scnclr:char 1,10,9,"digger - press fire":do:loop until joy(1)>127:l=3
20 c=c+1
30 scnclr:for y=0 to 13:a$="#....................#":if y=0 or y=13 then a$="######################"
40 char 1,9,3+y,a$:next:for i=1 to 16+c*3:poke 3322+int(rnd(1)*20)+40*int(rnd(1)*9),81:next
50 for i=1 to 10:q=3282+int(rnd(1)*20)+40*int(rnd(1)*11):i=i+(peek(q)=90):poke q,90:next:p=3242:n=8:a=150:r=0:poke p,0
60 j=joy(1)and15:d=(j=7)-(j=3)+40*((j=1)-(j=5)):k=peek(p+d):a=a-1:if k=35 or k=81 or d=0 then 90
70 poke p,32:o=p:p=p+d:poke p,0:if r=0 and peek(o-40)=81 then r=o-40:w=2
80 if k=90 then gosub 150
90 if r=0 then 120
100 w=w-1:if w>0 then 120:else k=peek(r+40):if k=0 then 130
110 if k=32 then poke r,32:r=r+40:poke r,81:else r=0
120 char 1,3,1,"cave"+str$(c)+" need"+str$(n)+" men"+str$(l)+" air"+str$(a)+"  ":for i=1 to 40:next:if a then 60
130 sound 3,150,30:l=l-1:for i=1 to 700:next:if l then 30
140 char 1,10,19,"game over. score"+str$(s):for i=1 to 2000:next:run
150 s=s+10*c:n=n-1:sound 1,900,3:if n then 90
160 s=s+a:goto 20
