1 rem restore the vowels of longer and longer words, by keyboard (input). fault: bad subscript in 70, at an eleven-letter word in the fifth grade
10 dim w$(29),u(29):for i=0 to 29:read w$(i):next
20 scnclr:print "type each word with its vowels put back":li=3:sc=0:n=0:for i=0 to 29:u(i)=0:next
30 g=int(n/4):if g=5 then print "top of the class with";sc:goto 150
40 do:k=6*g+int(rnd(1)*6):loop while u(k):u(k)=1:w$=w$(k)
50 for i=1 to len(w$):c$=mid$(w$,i,1)
60 if instr("aeiou",c$) then c$="-"
70 t$(i)=c$:next
80 print:print "grade";g+1;" score";sc;" lives";li
90 for i=1 to len(w$):print t$(i);" ";:next:print
100 a$="":trap 160:input a$:trap
110 if a$=w$ then print "right":sc=sc+len(w$):n=n+1:goto 30
120 li=li-1:print "no, it was ";w$
130 if li>0 then 40
140 print "class dismissed. score";sc
150 print "press a key":getkey a$:goto 20
160 resume
170 data frog,milk,desk,wolf,twig,echo
180 data rabbit,window,pencil,garden,castle,bridge
190 data elephant,umbrella,mountain,sandwich,hospital,dinosaur
200 data chocolate,telephone,crocodile,orchestra,pineapple,submarine
210 data strawberry,caterpillar,helicopter,grasshopper,dictionary,thermometer
