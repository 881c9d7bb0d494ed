1 rem push three crates home, with all the state on the screen. fault: return without gosub in 200
10 scnclr:for i=1 to 7:read a$:print a$:next:p=3072+41
100 poke p,0:getkey k$:if k$="r" then run
110 d=(k$="{left}")-(k$="{right}")+40*((k$="{up}")-(k$="{down}"))
120 c=peek(p+d):if d=0 or c=35 then 100
130 if c=15 and peek(p+d+d)<>32 then 100
135 if c=15 then poke p+d+d,15
140 poke p,32:p=p+d:n=0:for i=0 to 2:n=n-(peek(3072+127+40*i)=15):next
150 if n<3 then 100
200 return
300 data "#########","#   #   #","# o   o #","#  ##   #","# o     #","#   #   #","#########"
