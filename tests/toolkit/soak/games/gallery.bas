1 rem shooting gallery with few shells, by joystick. fault: string too long in 10, on clearing the fifth round (25 targets)
2 scnclr:char 1,9,10,"gallery - press fire":do:loop until joy(1)>127:r=1:s=0:p$="*"
3 scnclr:x=20:y=12:a=8:k=0:h=1:char 1,0,23,"prizes "+left$(p$,30):o=3572
4 u=5+int(rnd(1)*30):v=4+int(rnd(1)*16):t=70-r*4:g=3072+v*40+u
5 j=joy(1):d=j and 15:x=x+(d>5 and x>1)-(d>1 and d<5 and x<38):y=y+((d=1 or d=2 or d=8) and y>2)-(d>3 and d<7 and y<21)
6 poke o,32:poke g,81:o=3072+y*40+x:poke o,43-128*(o=g):t=t-1:char 1,0,0,"round"+str$(r)+" shells"+str$(a)+" score"+str$(s):for i=1 to 25:next
7 f=j>127 and h=0:h=j>127:m=f and o=g:a=a+(f or t=0):k=k-m:s=s-m*t:if f then vol 6:sound 3,700-m*200,3
8 if k<5 and a<1 then 11
9 if k<5 then on -(m=0 and t>0) goto 5:poke g,32:goto 4
10 r=r+1:p$=p$+" "+p$+" "+p$:goto 3
11 char 1,9,12,"no shells. game over":for i=1 to 1500:next:goto 2
