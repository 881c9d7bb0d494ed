1 rem take-away game against the computer, by keyboard (input). fault: return without gosub in 160, on beating the fourth opponent
10 print "{clr}matches: who takes the last one wins.":print "beat five players. you have 3 lives.":li=3:o=1
20 k=2+o:n=(k+1)*(3+int(rnd(1)*2))+1+int(rnd(1)*k):print:print "player";o;"of 5. lives";li
30 for i=1 to n:print "!";:next:print n
40 print "take 1 to";k;:a$="":input a$:t=int(val(left$(a$,2))):if t<1 or t>k or t>n then 40
50 n=n-t:if n=0 then 100
60 t=n-(k+1)*int(n/(k+1)):if t=0 or (o=1 and rnd(1)<.3) then t=1+int(rnd(1)*k)
70 if t>n then t=n
80 print "i take";t:n=n-t:if n then 30
90 print "i win.":li=li-1:if li then 20:else print "game over":goto 130
100 print "you win!":o=o+1:if o=3 then gosub 150
110 if o=5 then 150
120 if o<6 then 20:else print "you are the champion"
130 input "return to play again";a$:goto 10
150 print "the crowd gives you a life."
160 li=li+1:return
