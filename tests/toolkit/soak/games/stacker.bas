1 rem stacking sliding slabs, by joystick (fire). fault: illegal quantity in 7, on topping out the second tower or a later one with enough of the slab left (four wide on the second, three on the third)
2 scnclr:char 1,9,10,"stacker - press fire":do:loop until joy(1)>127:s=0:t=1:b$="======":e$="      "
3 scnclr:w=6:a=17:y=23:char 1,a,24,b$:char 1,4,11,"top>":h=1
4 x=8-18*(rnd(1)<.5):d=1+2*(x>8):char 1,0,0,"tower"+str$(t)+" score"+str$(s)
5 char 1,x,y,left$(e$,w):x=x+d:d=d*(1+2*(x=8 or x=26)):char 1,x,y,left$(b$,w):for i=1 to 20+60/t:next:j=joy(1)>127:k=j and h=0:h=j:if k=0 then 5
6 char 1,x,y,left$(e$,w):w=w-abs(x-a):a=a-(x-a)*(x>a):on -(w<1) goto 9:char 1,a,y,left$(b$,w):s=s+w:y=y-1:vol 5:sound 1,900-y*20,3:if y>10 then 4
7 for i=1 to w:sound 1,400+i*103*t,6:s=s+10*t:next
8 t=t+1:goto 3
9 char 1,15,5,"game over":for i=1 to 1200:next:goto 2
