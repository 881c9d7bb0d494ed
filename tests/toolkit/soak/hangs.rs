//! Loops that hang, and loops that only look as if they do.

use super::{column, with};

/// Each with the line of its way out.
const HANGS: [(&str, u16); 12] = [
    ("10 n=int(rnd(1)*2)\n20 do:loop until n=1\n30 j=joy(1):goto 10", 20),
    ("10 n=int(rnd(1)*2)\n20 if n<>1 then 20\n30 j=joy(1):goto 10", 20),
    ("10 n=int(rnd(1)*2)\n20 do:j=joy(1):loop until n=1\n30 goto 10", 20),
    ("10 getkey a$\n20 do:x=int(rnd(1)*5):loop until x=5\n30 goto 10", 20),
    ("10 x=x+2:print x:if x<>11 then 10\n20 getkey a$", 10),
    ("10 print\"press a key\"\n20 if k$=\"\" then 20\n30 run", 20),
    ("10 do:get k$:loop until k$=\"yes\"\n20 print", 10),
    ("10 do:loop until joy(1)=9\n20 print", 10),
    ("10 for i=1 to 9:gosub 30:next\n20 getkey a$:end\n30 for i=1 to 3:next:return", 10),
    ("10 wait 3072,128\n20 print", 10),
    ("10 a=1:gosub 30\n20 end\n30 if a then c=c+1 and 7:poke 3072,c:goto 30\n40 return", 30),
    // There is no free cell for the ninth thing.
    ("10 getkey a$\n20 do:p=3072+rnd(1)*8:loop until peek(p)=32\n30 poke p,42:goto 10", 20),
];

const SOUND: [&str; 20] = [
    "10 getkey a$\n20 goto 20",
    "10 print\"game over\":do:loop",
    "10 do:loop until 0",
    "10 do while 1:loop\n20 print",
    "10 do:loop until fv",
    "10 for i=0 to 1 step 0:next",
    "10 for i=0 to 1:i=0:next",
    "10 wait 0,0",
    "10 c=c+1:if c>16 then c=1\n20 color 4,c:for i=1 to 50:next:goto 10",
    "10 w=joy(1)\n20 if w then print\"won\":else print\"lost\"\n30 goto 20",
    "10 w=joy(1)\n20 if w then 40\n30 print\"lost\":goto 20\n40 print\"won\":goto 20",
    "10 l=joy(1)\n20 if l=0 then char,0,0,\"game over\":goto 20\n30 goto 10",
    "10 gosub 30:goto 10\n30 if m then return\n40 sound 1,rnd(1)*999,5:return",
    "10 for i=1 to 400000:next:print",
    "10 do:n=n+1:loop until n=300000",
    "10 t=ti:do:loop until ti>t+200000",
    "10 ti$=\"000000\":do:loop until ti$>\"005000\"",
    "10 do:loop until joy(1)=131 and joy(2)=135",
    "10 do:get k$:loop until k$=\"Y\"",
    "10 j=joy(1):if m=2 then j=joy(2)\n20 poke 3072+j,j:goto 10",
];

#[test]
fn a_loop_whose_way_out_can_never_be_taken_fails() {
    for (listing, line) in HANGS {
        let folder = with(listing, "");
        let result = folder.plus4("soak a.bas --runs 8 --json");
        let hangs =
            serde_json::from_str::<serde_json::Value>(&result.stdout).unwrap()["hangs"].take();
        assert_eq!((result.code, column(&hangs, "line")), (Some(1), [line].into()), "{listing}");
        let script = hangs[0]["script"].as_str().unwrap();
        let replay = folder.stdout(&format!("a.bas --headless --input {script} --last-lines 2"));
        assert!(replay.lines().last().unwrap().contains(&line.to_string()), "{listing}\n{replay}");
    }
}

#[test]
fn a_last_loop_or_long_work_does_not() {
    for listing in SOUND {
        let result = with(listing, "").plus4("soak a.bas --runs 6");
        assert_eq!(result.code, Some(0), "{listing}\n{}", result.stdout);
    }
}
