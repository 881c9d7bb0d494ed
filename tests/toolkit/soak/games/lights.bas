1 rem lights out, by keyboard (getkey: a to y). fault: syntax in 11, on solving the fifth puzzle or a later one in par
2 dimb%(24):color0,1:color1,8:scnclr:print"lights out: put them all out. any key":getkeyk$:l=1:s=0
3 n=0:m=0:fori=0to24:b%(i)=0:next:z=l+1:forq=1toz:k=int(rnd(1)*25):gosub12:next:ifn=0then3:elsescnclr
4 fori=0to24:y=int(i/5):char,10+4*(i-5*y),5+3*y," "+chr$(65+i)+" ",b%(i):next
5 char,0,0,"puzzle"+str$(l)+" par"+str$(z)+" moves"+str$(m)+" score"+str$(s):ifn=0then9
6 ifm>z+7thenchar,6,22,"out of moves. press a key":getkeyk$:l=1:s=0:goto3
7 getkeyk$:k=asc(k$)-65:ifk<0ork>24then7
8 m=m+1:gosub12:goto4
9 s=s+10*(z+9-m):l=l+1:char,9,22,"dark! press a key":ifl>5andm<=zthengosub11
10 getkeyk$:goto3
11 char,9,23,"expert bonus":s=s+(l*50+(z-m)*10:return
12 x=k-5*int(k/5):j=k:gosub15:j=k-5:on-(k>4)gosub15:j=k+5:on-(k<20)gosub15
13 j=k-1:on-(x>0)gosub15:j=k+1:on-(x<4)gosub15
14 return
15 b%(j)=1-b%(j):n=n+2*b%(j)-1:return
