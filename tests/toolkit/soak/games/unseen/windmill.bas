1 rem text adventure about getting a windmill to grind, by keyboard (input: n s e w u d, get and use with a noun). fault: return without gosub in 230, on using the grain in the loft once the gears are oiled
10 for i=1 to 6:read r$(i),x$(i):next:for i=1 to 5:read o$(i),l(i):next:r=1:t=70
20 data "a lane. a yard lies north",200000,"the yard. mill north, barn east, pond west, lane south",514300
30 data "the pond bank. metal glints in the weed. the yard is east",002000,"the barn. the yard is west",000200
40 data "the mill. a hatch is up above. the yard is south",020060,"the loft, by the gears and the hopper. go down to leave",000005
50 data rake,4,key,0,ladder,1,oil,5,grain,4
60 scnclr:print "windmill: grind the grain by dusk.":print "say n s e w u d, get thing, use thing."
70 print:print "you are at ";r$(r);".":for i=1 to 5:if l(i)=r then print "you see the ";o$(i);".":else if l(i)=9 then print "you hold the ";o$(i);"."
80 next:t=t-1:if t=0 then print "dusk falls. press a key":getkey c$:run
90 c$="":trap 240:input c$:trap:d=0:if len(c$)=1 then d=instr("nsewud",c$)
100 if d=0 then 140:else n=val(mid$(x$(r),d,1))
110 if n=0 then print "no way there.":goto 70
120 if n=5 and un=0 then print "the mill is locked.":goto 70
130 if n=6 and ld=0 then print "it is too high.":goto 70:else r=n:goto 70
140 o=0:v$=left$(c$,4):for i=1 to 5:if mid$(c$,5)=o$(i) then o=i
150 next:if v$="get " and l(o)=r then l(o)=9:print "taken.":goto 70
160 if v$<>"use " or l(o)<>9 then print "you cannot do that.":goto 70
170 if o=1 and r=3 then l(1)=0:l(2)=3:m$="you drag a key out, but lose the rake.":gosub 230:goto 70
180 if o=2 and r=2 then l(2)=0:un=1:m$="the mill door opens.":gosub 230:goto 70
190 if o=3 and r=5 then l(3)=0:ld=1:m$="it reaches the hatch.":gosub 230:goto 70
200 if o=4 and r=6 then l(4)=0:oi=1:m$="the gears begin to turn.":gosub 230:goto 70
210 if o=5 and r=6 and oi then m$="flour pours out. you win!":goto 230:getkey c$:run
220 print "nothing happens.":goto 70
230 sc=sc+20:print m$:print "score";sc:return
240 print:resume 90
