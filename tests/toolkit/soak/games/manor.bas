1 rem text adventure, by keyboard (input). fault: next without for in 200, on carrying the crown out to the gate
10 for i=1 to 8:read r$(i),x$(i):next:for i=1 to 5:read o$(i),l(i):next:r=1
20 print "{clr}the manor: bring the crown to the gate.":print "n s e w, get, drop, use, inv, quit"
30 print:if r=1 and l(5)=0 then 190
40 if r>5 and (f=0 or (l(1)>0 and l(1)<>r)) then print "it is dark. you fall down a well.":goto 210
50 print "you are ";r$(r):print "exits: ";:for i=1 to 4:if mid$(x$(r),i,1)>"0" then print mid$("nsew",i,1);" ";
60 next:print:for i=1 to 5:if l(i)=r then print "you see: ";o$(i)
70 next:if r=7 and g=0 then print "a hound guards the way north."
80 trap 220:a$="":input a$:trap:p=instr(a$+" "," "):v$=left$(a$,p-1):n$=mid$(a$,p+1):o=0:for i=1 to 5:o=o-i*(n$=o$(i)):next
90 d=0:if len(v$)=1 then d=instr("nsew",v$)
100 if d=0 then 130:else t=val(mid$(x$(r),d,1)):if t=0 then print "no way.":goto 80
110 if (t=4 and k=0) or (t=8 and g=0) then print mid$("it is locked.it growls.",1-13*(t=8),13):goto 80
120 r=t:goto 30
130 if v$="get" and l(o)=r then l(o)=0:print "taken.":goto 80
140 if v$="inv" then for i=1 to 5:print left$(o$(i)+" ",-9*(l(i)=0));:next:print:goto 80
150 if v$="quit" then 210:else if o=0 or l(o) then print "you can't.":goto 80
160 if v$="drop" then l(o)=r:goto 30:else if v$<>"use" then print "pardon?":goto 80
170 if o=2 and r=2 then k=1:print "the door opens.":goto 80:else if o=3 and l(1)=0 then f=1:print "the lamp is lit.":goto 80
180 if o=4 and r=7 then g=1:l(4)=9:print "the hound runs off with it.":goto 80:else print "nothing happens.":goto 80
190 print "you are out, and rich!":vol 5
200 for i=1 to 5:sound 1,600+i*60,8:next j
210 print "press a key":getkey a$:run
220 resume next
230 data at the gate,2000,on the porch,4130,in the shed,0002,in the hall,0256,in the kitchen,0004,in the cellar,7040
240 data in a tunnel,8600,in the vault,0700,lamp,4,key,3,match,5,bone,3,crown,8
