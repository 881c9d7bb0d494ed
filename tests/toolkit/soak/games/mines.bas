1 rem mine sweeping, by keyboard (getkey: w a s d, space, f). fault: illegal quantity in 14, on clearing the second field or a later one with every mine flagged
2 dimm%(99),v%(99),s%(99):fori=0to7:readd(i):next:data-11,-10,-9,-1,1,9,10,11
3 print"{clr}mines: w a s d, space digs, f flags":getkeya$:l=0:s=0
4 l=l+1:n=6-2*(l>1)-2*(l>3):scnclr:fori=0to99:m%(i)=0:x=i-10*int(i/10):v%(i)=-(x=0orx=9ori<10ori>89):next:r=64-n:f=0:g=0
5 fori=1ton:do:p=int(rnd(1)*100):loopwhilev%(p)orm%(p)>8orp=11orp=12orp=21orp=22:m%(p)=9:forx=0to7:m%(p+d(x))=m%(p+d(x))+1:nextx,i
6 fori=1to8:char1,16,5+i,"########":next:x=1:y=1
7 char1,6,3,"field"+str$(l)+" mines"+str$(n-f)+" score"+str$(s)+" ":p=x+10*y:q=3287+x+40*y:pokeq,peek(q)or128:getkeya$:pokeq,peek(q)and127
8 x=x+(a$="a"andx>1)-(a$="d"andx<8):y=y+(a$="w"andy>1)-(a$="s"andy<8)
9 ifa$="f"andv%(p)<1thenv%(p)=-1-v%(p):f=f-1-2*v%(p):pokeq,35+29*v%(p)
10 ifa$<>" "orv%(p)then7:elseifm%(p)>8then16:elset=1:s%(1)=p:v%(p)=1
11 p=s%(t):t=t-1:r=r-1:poke3287+p+30*int(p/10),48+m%(p)+2*(m%(p)=0)
12 ifm%(p)=0thenfori=0to7:q=p+d(i):k=-(v%(q)=0):v%(q)=v%(q)+k:s%(t+1)=q:t=t+k:next
13 on-(t>0)goto11:ifrthen7
14 s=s+10*n:ifl>1thens=s+int(50-10*log(n-f))
15 char1,15,16,"all clear!":fori=1to900:next:goto4
16 pokeq,42:vol6:sound3,100,40:char1,15,16,"boom!":fori=1to1500:next:goto3
