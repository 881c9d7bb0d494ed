1 rem artillery with angle and power, by keyboard (input). fault: bad subscript in 140, on destroying the sixth fort
10 dim h(5)
20 scnclr:print "cannon: level the forts.":print "each hit brings 4 more shells.":s=10:f=0
30 f=f+1:d=300+int(rnd(1)*600):w=int(rnd(1)*21)-10:n=0
40 print:print "fort";f;"is at";d;"m. wind";w
50 print "shells";s;"angle (10-80)";:gosub 200:if v<10 or v>80 then 50
60 a=v*3.14159/180
70 print "power (10-120)";:gosub 200:if v<10 or v>120 then 70
80 s=s-1:n=n+1:t=2*v*sin(a)/9.8:r=int(v*cos(a)*t+w*t/2):e=r-d
90 vol 6:sound 3,700,10:for i=1 to t:print ".";:next:if abs(e)<=15 then 140
100 if e>0 then print "long by";e:else print "short by";-e
110 if s>0 then 50
120 print "out of shells. forts:";f-1:for i=1 to f-1:print "fort";i;"took";h(i):next
130 print "press a key":getkey a$:goto 20
140 print "a hit!":sound 3,100,40:h(f)=n:s=s+4:goto 30
200 trap 230:a$="":input a$:trap:v=0:if len(a$)>3 or a$="" then return
210 for i=1 to len(a$):c=asc(mid$(a$,i))-48:if c<0 or c>9 then v=-999
220 v=v*10+c:next:return
230 resume next
