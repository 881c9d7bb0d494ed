1 rem bat and ball against ever thicker walls, by joystick. fault: illegal quantity in 11, on hitting the top row of the third wall
2 color0,1:color4,1:color1,2:vol5:w=1:l=3:s=0:o=3080
3 scnclr:fori=0to22:pokeo+40+i,160:next:fori=2to21:pokeo+40*i,160:pokeo+22+40*i,160:next:n=0:h=w:ifh>4thenh=4
4 forr=0toh:forc=0to20:a=o+40*(8-r)+1+c:pokea,102:pokea-1024,66+r+(c/3and1)*32:next:n=n+7:next:b=9
5 gosub15:char1,6+b,22,"  =====  ":char1,14,24,"press fire":do:loopuntiljoy(1)>127:char1,14,24,"          ":x=b+2:y=21:u=1:v=-1
6 j=joy(1)and15:b=b+2*((j>5andb>1)-(j>1andj<5andb<17)):char1,6+b,22,"  =====  ":ifx+u<1orx+u>21thenu=-u
7 d=u:ify+v<2thenv=1:elseify+v=22and(x<b-1orx>b+5)then13
8 ify+v=22thenv=-1:sound1,500,2:ifrnd(1)<.5thend=0:ifx<>b+2thenu=sgn(x-b-2)
9 a=o+40*(y+v)+x+d:ifpeek(a)<>102thenpokeo+40*y+x,32:pokea,81:x=x+d:y=y+v:goto6
10 r=8-y-v:a=o+40*(y+v)+1+3*int((x+d-1)/3):pokea,32:pokea+1,32:pokea+2,32:v=-v
11 sound1,700+110*r,3:s=s+5+5*r:n=n-1:gosub15:ifnthen6
12 w=w+1:l=l+1:goto3
13 pokeo+40*y+x,32:sound3,200,20:l=l-1:iflthen5
14 gosub15:char1,15,14,"game over":do:loopwhilejoy(1):do:loopuntiljoy(1)>127:goto2
15 char1,7,0,"score"+str$(s)+" wall"+str$(w)+" balls"+str$(l)+" ":return
