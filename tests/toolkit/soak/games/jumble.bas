1 rem anagrams, by keyboard (input). fault: illegal quantity in 100, on solving the ninth word of a game
10 dim w$(23):for i=0 to 23:read w$(i):next
20 print "{clr}jumble: find the word. ? gives a hint":li=3:n=0:s=0
30 w$=w$(n*2+int(rnd(1)*2)):h=0
40 t$=w$:j$="":do:i=1+int(rnd(1)*len(t$)):j$=j$+mid$(t$,i,1):t$=left$(t$,i-1)+mid$(t$,i+1):loop until t$="":if j$=w$ then 40
50 print:print "lives";li;"score";s;"letters: ";j$:a$="":input a$
60 if a$="?" then h=h-(h<2):print "it starts ";left$(w$,h):goto 50
70 if a$=w$ then 90
80 li=li-1:print "no.":if li then 50:else print "it was ";w$;". game over":goto 120
90 n=n+1:s=s+len(w$)*(3-h)
100 print "right! rank: ";left$("*********",n);left$("........",8-n)
110 if n<12 then 30:else print "all solved. score";s
120 input "return to play again";a$:goto 20
130 data fox,cup,fish,milk,jump,duck,house,chair,water,piano,cloud,tiger
140 data window,yellow,pencil,monkey,castle,bridge,kitchen,chicken,morning,picture,elephant,mountain
