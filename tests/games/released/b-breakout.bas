0 color0,1:color4,1:vol8:y=5+int(20*rnd(1)):t=7:n=5:s=0:g=0:m=3072:w=40:e=32
1 color1,6,5:scnclr:char,2,0,"after b-breakout by haegar":x=9:u=1:v=1:g=g+50
2 fori=2to38:forr=1to23step22:char,i,r,"{blue}{cbm-i}{down}{left}{light-blue}{cbm-u}":next:sound1,25*i,2:next
3 print"{home}{esc}q{2 down}":b=x+w*y:fori=1to20:printtab(34)"{reverse on}{red}L{orange}L{yellow}L{green}L{blue}L":next:do
4 k=peek(m+b):pokem+b,81:pokem+a,e:a=b:ifk-ethenu=-u:s=s-(k=204):sound1,34,2
5 x=x+u:y=y+v:ifx<1orx>37thenu=-u:n=n+(x<1):elseify<3ory>21thenv=-v
6 j=joy(1):t=t+(j=1)-(j=5):ift<3ort>21thent=t+(t>21)-(t<3):elseify<3theny=3
7 char,1,t-1,"{orange} {down}{left}{cbm-k}{down}{left}{cbm-k}{down}{left} ":print"{home}{2 right}p="s" l="n:b=x+w*yand1023
8 fori=1to9:next:loopwhilen>0ands<g:ifnthen1:elsescnclr:char,1,1,"game over"
9 char,1,3,"{green}you scored":prints:char,1,5,"{yellow}press a key":poke239,0:getkeyk$:goto0
