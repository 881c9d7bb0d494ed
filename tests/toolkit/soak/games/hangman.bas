1 rem hangman, by keyboard (getkey: letters). fault: illegal quantity in 150, on solving the fifth word of a run, or a later one, with only one try left
10 dim w$(23):fori=0to23:readw$(i):next:scnclr:print"hangman. press a key":getkeyk$:r=0
20 w$=w$(rnd(1)*24):g$=left$("--------",len(w$)):u$="":t=7
30 scnclr:print"hangman   words solved";r:print:print"  "g$:print:print"tried: "u$:print:print"tries";t
40 fori=1to7-t:ift<7thenchar,29+val(mid$("1110202",i,1)),3+val(mid$("0122233",i,1)),mid$("!o+<>/l",i,1)
50 next:char,0,10,"":ifg$=w$then130
60 ift=0thenprint"hanged! it was "w$:r=0:goto160
70 getkeyk$:ifk$<"a"ork$>"z"then70
80 ifinstr(u$,k$)then70
90 u$=u$+k$:f=0
100 fori=1tolen(w$):ifmid$(w$,i,1)=k$thenmid$(g$,i,1)=k$:f=1
110 next:t=t-1+f
120 goto30
130 r=r+1:print"well done!"
140 ifr<5then160
150 print"medal: "mid$("tin   bronzesilvergold  gold  gold  ",t*6-11,6)
160 print"press a key":getkeyk$:goto20
170 data castle,pirate,rocket,jungle,monkey,winter,guitar,planet,dragon,bridge,candle,forest
180 data kitchen,balloon,whisper,diamond,thunder,library,volcano,penguin,keyboard,mountain,elephant,sandwich
