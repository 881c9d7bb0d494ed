1 rem towers of hanoi, by keyboard (getkey: 1 2 3). fault: illegal quantity in 50, on starting the six-disc tower after solving three, four and five
10 scnclr:print "hanoi: move the tower to peg 3":print "keys 1 2 3: from, then to. press a key":getkey k$:n=3
20 p$(1)=right$("7654321",n):p$(2)="":p$(3)="":m=2^n+2^(n-1)+2:m=int(m+.5)
30 scnclr:print "discs";n;"moves left";m:for i=1 to 3:char 1,i*13-7,17,chr$(48+i):if p$(i)="" then 60
40 for j=1 to len(p$(i)):w=val(mid$(p$(i),j,1))
50 char 1,i*13-8-w,16-j,left$("===============",2*w+1):next
60 next:if len(p$(3))=n then 120
70 if m=0 then char 1,8,20,"out of moves. game over":getkey k$:goto 10
80 getkey k$:a=instr("123",k$):if a=0 or p$(a)="" then 80:else char 1,a*13-7,18,"^"
90 getkey k$:b=instr("123",k$):if b=0 then 90
100 d$=right$(p$(a),1):if a=b or (p$(b)>"" and right$(p$(b),1)<d$) then 30
110 p$(b)=p$(b)+d$:p$(a)=left$(p$(a),len(p$(a))-1):m=m-1:goto 30
120 char 1,10,20,"solved! press a key":getkey k$:n=n+1:if n<8 then 20:else 10
