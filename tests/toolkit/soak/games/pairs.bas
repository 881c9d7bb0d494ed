1 rem memory pairs, by keyboard (getkey: a to x). fault: illegal quantity in 130, on a fourth match in a row at the third table or later
10 vol5:scnclr:print"pairs: turn two cards by letter. any key":getkeyk$:t=1:s=0
20 n=8+4*t:ifn>24thenn=24
30 d$=left$("00112233445566778899##$$",n):fori=1ton:j=1+int(rnd(1)*n):a$=mid$(d$,i,1):b$=mid$(d$,j,1):mid$(d$,i,1)=b$:mid$(d$,j,1)=a$:next
40 scnclr:m=n/2+2:r=n/2:c=0:fork=1ton:a$=chr$(64+k):v=1:gosub180:next
50 char,0,0,"table"+str$(t)+" score"+str$(s)+" misses left"+str$(m)+" "
60 ifm=0thenchar,8,22,"game over. press a key":getkeyk$:goto10
70 f=0:gosub150:f=k:gosub150
80 ifmid$(d$,f,1)=mid$(d$,k,1)then110
90 m=m-1:c=0:fori=1to600:next:v=1:a$=chr$(64+k):gosub180:k=f:a$=chr$(64+k):gosub180
100 goto50
110 mid$(d$,f,1)=" ":mid$(d$,k,1)=" ":c=c+1:s=s+c*t:r=r-1
120 q=c:ifq>4thenq=4
130 sound1,700+q*(t+(t-3)*(t>3))*28,8
140 ifrthen50:elset=t+1:goto20
150 getkeyk$:k=asc(k$)-64:ifk<1ork>nork=fthen150
160 a$=mid$(d$,k,1):ifa$=" "then150
170 v=0
180 char,10+5*((k-1)and3),3+3*int((k-1)/4)," "+a$+" ",v:return
