10 for i=1 to 8:next
20 print"over"
30 print"title"
40 goto 40
