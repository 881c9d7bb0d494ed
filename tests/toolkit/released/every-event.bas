10 color 0,1:color 4,3,2:print"{red}name";:input n$
20 n=n+1:j=joy(1):if j then char,n and 31,5,"{flash on}*{flash off}":else char,0,6,str$(ti)
30 get k$:if k$<>"a" then 20
40 print n$;n;int(rnd(1)*1000):print"done"
50 getkey k$:graphic 2,1:circle 1,160,80,40:draw 1,0,0 to 99,n
60 getkey k$:graphic 0:poke 65298,0:poke 65299,48:poke 12296,129:getkey k$
