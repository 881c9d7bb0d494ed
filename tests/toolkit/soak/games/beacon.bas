1 rem a text adventure to light a lighthouse, by keyboard (input, one or two words). fault: return without gosub in 230, on lighting the filled lamp
10 for i=1 to 8:read r$(i),e$(i):next:for i=1 to 5:read o$(i),p(i):next:r=1:scnclr:print "a ship is near and the lamp is dark.":print "n s e w u d, get, use, dig, fill, light"
20 print:print "you are ";r$(r):print "exits: ";:for i=1 to 6:if mid$(e$(r),i,1)>"0" then print mid$("nsewud",i,1);" ";
30 next:print:for i=1 to 5:if p(i)=r then print "you see the ";o$(i):else if p(i)=9 then print "you hold the ";o$(i)
40 next:t=t+1:if t>70 then print "the ship strikes the reef.":getkey a$:run
50 a$="":trap 240:input a$:trap:v$=left$(a$,3):o=0:for i=1 to 5:if instr(a$," "+o$(i)) then o=i
60 next:d=0:if len(a$)=1 then d=instr("nsewud",a$)
70 if d=0 then 110
80 x=val(mid$(e$(r),d,1)):if x=5 and dr=0 then print "the door is locked.":goto 20
90 if x=7 and rp=0 then print "the cellar steps have rotted away.":goto 20
100 if x then r=x:goto 20:else print "not that way.":goto 20
110 if (v$="get" or v$="tak") and o>0 and p(o)=r then p(o)=9:goto 20
120 if v$="dig" and r=2 and p(1)=9 and p(2)=0 then p(2)=2:print "something glints.":goto 20
130 if (v$="use" and o=2 or v$="unl") and p(2)=9 and r=4 then dr=1:print "the door swings open.":goto 20
140 if (v$="use" and o=3 or v$="tie") and p(3)=9 and r=5 then rp=1:p(3)=0:print "the rope hangs into the cellar.":goto 20
150 if (v$="use" and o=4 or v$="fil") and p(4)=9 and r=8 then fu=1:p(4)=0:gosub 220:goto 20
160 if (v$="use" and o=5 or v$="lig") and p(5)=9 and r=8 and fu then li=1:goto 220
170 print "that does no good here.":goto 20
180 data on a jetty,402300,by a heap of loose sand,000100,in a boat shed,001000,at the lighthouse door,510000
190 data in the hall,040067,in the keeper's room,000085,in the cellar,000050,beside the great lamp,000006
200 data spade,3,key,0,rope,6,oil,7,flint,3
220 if li then print "the beam sweeps the sea. saved in";t;"turns!":else print "the lamp is full of oil."
230 vol 5:sound 1,700+100*li,20:return
240 resume
