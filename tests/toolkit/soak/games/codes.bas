1 rem code breaking, by keyboard (getkey: 1 to 6). fault: out of data in 130, on cracking a fourth code in a row
10 print "{clr}code breaker: 4 digits from 1 to 6.":print "* right place, + wrong place. 10 tries.":restore:s=0
20 c$="":for i=1 to 4:c$=c$+chr$(49+rnd(1)*6):next:t=0:print:print "a new code is set"
30 t=t+1:print using "## ";t;:g$=""
40 getkey k$:if k$=chr$(20) and g$>"" then g$=left$(g$,len(g$)-1):print k$;
50 if k$>="1" and k$<="6" then g$=g$+k$:print k$;
60 if len(g$)<4 then 40
70 a$=c$:b=0:w=0:for i=1 to 4:if mid$(g$,i,1)=mid$(a$,i,1) then b=b+1:mid$(a$,i,1)="x":mid$(g$,i,1)="y"
80 next:for i=1 to 4:j=instr(a$,mid$(g$,i,1)):if j then w=w+1:mid$(a$,j,1)="x"
90 next:print "  ";left$("****",b);left$("++++",w):if b=4 then 130
100 if t<10 then 30
110 print "it was ";c$;". score";s:if s>h then h=s:print "a record!"
120 print "press space":do:getkey k$:loop until k$=" ":goto 10
130 s=s+11-t:read r$:print "cracked! score";s;"rank: ";r$:vol 5:sound 1,850,15:goto 20
140 data clerk,agent,spymaster
