1 rem 2048, by keyboard (getkey: w a s d). fault: illegal quantity in 60, on making a 512 tile
10 dim b(15),t$(17),w(17):color 0,2,7:w(0)=1:t$(0)="    .":for i=1 to 17:w(i)=2*w(i-1):t$(i)=right$("    "+str$(w(i)),5):next
20 scnclr:char 1,4,1,"tiles: w a s d slide, n new game":s=0:for i=0 to 15:b(i)=0:next:gosub 170
30 gosub 170
40 e=0:for i=0 to 15:v=b(i)
50 e=e or v=0:if i<12 then e=e or v=b(i+4)
60 color 1,v*2-(v=0),3:char 1,8+5*(i and 3),6+2*int(i/4),t$(v):if (i and 3)<3 then e=e or v=b(i+1)
70 next:color 1,1:char 1,13,3,"score"+str$(s):if e=0 then char 1,10,16,"no moves. press n"
80 getkey k$:k=instr("adwsn",k$):if k=0 then 80
90 if k=5 then 20
100 m=0:for r=0 to 3:if k<3 then d=3-2*k:o=4*r+3*(k-1):else d=28-8*k:o=r+12*(k-3)
110 t=o:l=0:for i=0 to 3:p=o+i*d:v=b(p):if v=0 then 150
120 b(p)=0:if v=l then b(t-d)=v+1:s=s+w(v+1):l=0:m=1:goto 150
130 b(t)=v:l=v:if t<>p then m=1
140 t=t+d
150 next i,r:if m then 30
160 goto 80
170 do:p=int(rnd(1)*16):loop while b(p):b(p)=1-(rnd(1)<.1):return
