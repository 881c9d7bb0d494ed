1 rem jump from ledge to ledge to ring the bell, by joystick. fault: redim'd array in 60, on reaching the sixth tower
10 color 0,15,2:color 4,1:color 1,2:vol 6:char ,9,12,"steeple: press fire":do:loop until joy(1)>127:li=3
20 t=t+1:scnclr:w=8-t:if w<4 then w=4
30 for i=0 to 39:poke 3992+i,160:next:l=17
40 for r=20 to 5 step -3:s=w+1:if l>30-w or (l>w+3 and rnd(1)<.5) then s=-s
50 l=l+s:for i=0 to w-1:poke 3072+r*40+l+i,160:next i,r:poke 3233+l,81:cr=(t=int(t/3)*3)
60 if cr then dim c(1):c(0)=0:c(1)=20
70 x=19:y=22:up=0:o=32:a=3971:tm=400
80 j=joy(1):q=j and 15:x=x+(q>5 and x>0)-(q>1 and q<5 and x<39):g=(peek(3112+y*40+x)=160)
90 if g and up=0 and j>127 then up=4:sound 1,650,2
100 if up then y=y-1:up=up-1:else if g=0 then y=y+1
110 if y<1 then y=1
120 poke a,o:a=3072+y*40+x:o=peek(a):poke a,88:if o=81 then sound 1,920,40:sc=sc+tm:goto 20
130 if o=22 then o=32
140 h=0:if cr then for i=0 to 1:b=3432+i*240:poke b+c(i),32:c(i)=c(i)+1+40*(c(i)=39):poke b+c(i),22:h=h or b+c(i)=a:next
150 tm=tm-1:char ,0,0,"tower"+str$(t)+" time"+str$(tm)+" men"+str$(li)+" score"+str$(sc)+"  ":if tm>0 and h=0 then 80
160 poke a,o:sound 3,200,30:li=li-1:if li then 70
170 char ,14,10,"game over":run
