1 rem platform jumper, by joystick. fault: return without gosub in 210, on leaving stage five or later with all three of its coins
10 vol 5:scnclr:char 1,4,9,"hopper: left, right, fire jumps":char 1,14,11,"press fire"
20 do:r=rnd(1):loop until joy(1)>127:l=3:s=0:z=0
30 z=z+1:scnclr:x=0:h=15:k=0:for i=1 to 5:w=6:if i=5 then w=7
40 char 1,x,h,left$("#######",w):if i>1 and i<5 then char 1,x+2+rnd(1)*2,h-3,"$"
50 x=x+8:h=h+int(rnd(1)*3)-1:next
60 x=1:y=14:u=0:p=3633:gosub 200
70 j=joy(1):d=j and 15:d=(d>5)-(d>1 and d<5):if j>127 and peek(p+40)=35 then u=3:sound 1,600,2
80 poke p,32:if x+d>=0 and peek(p+d)<>35 then x=x+d:p=p+d:if peek(p)=36 then gosub 190
90 e=1:if u then u=u-1:e=-1:if u=0 then e=0
100 if peek(p+40*e)<>35 then y=y+e:p=p+40*e:if peek(p)=36 then gosub 190
110 poke p,81:for i=1 to 50:next:if y>21 then 160
120 if x<38 then 70
130 s=s+20:if k<3 then 30
140 s=s+50:if z>4 then l=l+1:goto 200
150 goto 30
160 poke p,32:sound 3,200,20:l=l-1:if l then 60
170 gosub 200:char 1,15,5,"game over":for i=1 to 1500:next:goto 10
190 poke p,32:k=k+1:s=s+5:sound 1,920,3
200 char 1,2,0,"stage"+str$(z)+"  score"+str$(s)+"  lives"+str$(l)
210 return
