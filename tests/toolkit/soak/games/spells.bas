1 rem words typed through get. fault: type mismatch in 200, after four spells in order
10 for n=1 to 4:read s$:w$=""
20 get k$:if k$="" then 20
30 if k$<>chr$(13) then if len(w$)<12 then w$=w$+k$:print k$;:goto 20
40 print:if w$<>s$ then print "fizzle":run
50 next
200 n=w$
300 data ember,frost,thunder,quake
