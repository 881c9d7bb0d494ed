1 rem kingdom ruler, by keyboard (input). fault: undef'd statement in 180, on ending a twelve-year reign with 140 people or more
10 scnclr:print"kingdom. a subject eats 20 sacks and":print"tills 10 acres. an acre takes 1 of seed":p=100:g=3200:a=1000:y=1
20 c=17+int(rnd(1)*10):print:print"year"y"people"p"acres"a:print"sacks"g" land costs"c
30 print"acres to buy (minus sells)";:gosub210:ifq<-aorq>g/cthenprint"impossible":goto30
40 a=a+q:g=g-q*c
50 print"sacks to eat";:gosub210:f=q:iff<0orf>gthenprint"you have"g:goto50
60 g=g-f
70 print"acres to sow";:gosub210:ifq<0orq>aorg<qorq>10*pthenprint"too many":goto70
80 h=3+int(rnd(1)*4):g=g-q+q*h:print"harvest:"h"an acre"
90 ifrnd(1)<.25thenq=int(g/8):g=g-q:print"rats ate"q
100 d=p-int(f/20):ifd<0thend=0
110 ifd>p*.3thenprintd"starved. you are overthrown!":goto200
120 n=0:ifd=0thenn=2+int(rnd(1)*7)
130 p=p-d+n:printd"starved,"n"came"
140 y=y+1:ify<13then20
150 print"your reign ends with"p"subjects"
160 ifp<100thenprint"nobody mourns":goto200
170 ifp<140thenprint"a fair ruler":goto200
180 gosub 250
190 print"they raise a statue to you"
200 input"return for a new reign";a$:goto10
210 a$="":inputa$:q=0:ifinstr(a$,"e")=0thenq=int(val(left$(a$,7)))
220 return
