1 rem road crossing, by joystick. fault: out of data in 40, on entering the fourth level (nine crossings)
10 dim l$(9):vol 5:s$="                              "
20 scnclr:char 1,9,10,"toad road - press fire":do:r=rnd(1):loop until joy(1)>127
30 restore:li=3:sc=0:lv=0
40 lv=lv+1:read n$,c:h=0:scnclr:char 1,5,3,n$:l$(0)=s$:l$(9)=s$
50 for i=1 to 8:a$="":do:a$=a$+left$("###",2+rnd(1)*2)+left$(s$,c+rnd(1)*4):loop until len(a$)>29
60 l$(i)=left$(a$,28)+"  ":next
70 x=15:y=9:char 1,5,1,"score"+str$(sc)+"  toads"+str$(li)+"  home"+str$(h):char 1,5,6,s$
80 j=joy(1)and15:x=x+(j=7 and x>1)-(j=3 and x<30):y=y+(j=1)-(j=5 and y<9)
90 for i=1 to 8:if i and 1 then l$(i)=mid$(l$(i),2)+left$(l$(i),1):else l$(i)=right$(l$(i),1)+left$(l$(i),29)
100 char 1,5,6+i,l$(i):next:char 1,5,15,s$:char 1,4+x,6+y,"@"
110 if mid$(l$(y),x,1)="#" then 150
120 if y then 80
130 sound 1,800,8:sc=sc+10*lv:h=h+1:for i=1 to 300:next:if h<3 then 70
140 goto 40
150 sound 3,200,20:li=li-1:for i=1 to 500:next:if li then 70
160 char 1,15,18,"game over":for i=1 to 1500:next:goto 20
170 data farm track,8,high street,6,ring road,5
