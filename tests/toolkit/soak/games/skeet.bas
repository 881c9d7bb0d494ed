1 rem clay shooting with a moving sight, by joystick. fault: division by zero in 160, on passing round 3 or later with no wasted shot
10 dim u(8),v(8):for i=1 to 8:read u(i),v(i):next:data 0,-1,1,-1,1,0,1,1,0,1,-1,1,-1,0,-1,-1
20 color 0,14,6:color 4,6,3:color 1,1:vol 6:r=1:s=0
30 scnclr:char 1,3,10,"round"+str$(r)+": hit 5 of 8. press fire":gosub 190:scnclr:h=0:f=0:x=20:y=10:o=1
40 for c=1 to 8:ty=4+int(rnd(1)*13):tx=2:e=.3+r/20:if e>.9 then e=.9
50 if rnd(1)<.5 then tx=34:e=-e
60 tx=tx-(tx<2)*(2-tx)+(tx>34)*(tx-34):char 1,0,0,"score"+str$(s)+" clay"+str$(c)+" hits"+str$(h)+" shells"+str$(12-f)+" "
70 j=joy(1):d=j and 15:poke 3072+40*y+x,32:x=x+u(d):y=y+v(d):x=x-(x<1)+(x>38):y=y-(y<2)+(y>20)
80 tx=tx+e:char 1,tx-1,ty," <=> ":poke 3072+40*y+x,43
90 if j<128 then o=0:goto 120
100 if o or f=12 then 120
110 o=1:f=f+1:sound 3,700,4:if y=ty and abs(x-tx-1)<2.5 then h=h+1:s=s+10*r:goto 130:else 60
120 if tx>=2 and tx<=34 then 70
130 char 1,0,ty,"                    ":char 1,20,ty,"                   ":next
140 if h<5 then char 1,7,12,"you are out. score"+str$(s):gosub 190:goto 20
150 if r<3 then 180
160 b=int(25*h/(f-h)):s=s+b
170 char 1,6,12,"finalist's bonus for aim"+str$(b):gosub 190
180 r=r+1:goto 30
190 do:loop while joy(1)>127:do:loop until joy(1)>127:return
