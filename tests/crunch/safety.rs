//! Programs that a careless cruncher would change.

use super::{assert_holds, with};

/// Gives the report.
#[track_caller]
fn assert_unchanged(listing: &str) -> String {
    let folder = with("a.bas", listing);
    let report = folder.exits(0, "crunch a.bas -o b.bas").stderr;
    assert_eq!(folder.screen("b.bas"), folder.screen("a.bas"), "{listing}");
    report
}

#[test]
fn no_rewrite_needs_the_trial_to_catch_it() {
    for listing in [
        "10 s=1:p=3:t=7:f=1:for i=s to p:print t and 7;f or i;1;e:next",
        "10 print 2^3;int(2^3);-2^2;2^-1*4;1/3*3=1;.1*10=1;(not 1)+2;(\"a\"<\"b\")<0",
        "10 m=1.70141183e38:print m*1",
        "10 a=2.5:if a>=3 then print 1\n20 if a<>0 and a<>2 then print 2",
        "10 a=2:b=1:if a<>0 and b<>0 then print \"both\"",
        "10 dim a(3):i=4:a(i)=1",
        "10 for i=1 to 2:for j=1 to 5:if j=2 then 30\n20 next j\n30 print i;j:next i",
        "10 read a$,b$,c$,d:print a$\"/\"b$\"/\"c$\"/\"d:data 007,\" x\",y ,007",
        "10 if 0 then data 1\n20 read a:print a:data 2",
        "10 do:a=a+1:if a=3 then exit\n20 goto 40\n30 loop:print \"x\"\n40 loop:print a",
        "10 trap 90:if 0 then print 1:print 2:else a=1/0:print 3\n20 end\n90 resume next",
        "10 a$=\"q\":x=0:if a$ then print 1\n20 x=1:if a$ then print 2",
        "10 trap 300:a=1/0:a=1/0:end\n300 print 1:trap 600:resume next\n344 print 2:end\n600 print 3",
    ] {
        let report = assert_unchanged(listing);
        assert!(!report.contains("fails the trial"), "{listing}\n{report}");
    }
}

#[test]
fn a_program_keeps_what_it_looks_at() {
    for (listing, reason) in [
        ("10 trap 30\n20 a=1/0\n30 print el", "reads EL"),
        ("10 n=1:restore 20+n*10:read a:print a\n20 data 1\n30 data 2", "works out the line"),
        ("10 print fre(0)", "reads FRE"),
        ("10 list:rem me", "uses LIST"),
        ("10 print peek(4103)", "its own text"),
        ("10 a = 4100 : for i=0 to 5: print peek(a+i);:next", "touches its own text"),
        ("10 print \"goto 50\";:poke 1319,145:poke 1320,13:end\n50 print 5", "the key buffer"),
    ] {
        assert_holds(&assert_unchanged(listing), reason);
    }
}

#[test]
fn one_that_cannot_be_kept_is_refused_with_the_reason() {
    let folder = with("a.bas", &format!("10 print fre(0){}", ":a = 1".repeat(20)));
    assert_holds(&folder.exits(1, "crunch a.bas -o b.bas").stderr, "reads FRE");
    assert!(!folder.path("b.bas").exists());
}

#[test]
fn the_trial_finds_what_the_text_does_not_show() {
    let deep = "print \"a\"+(\"b\"+(\"c\"+\"d\"))";
    assert_holds(&assert_unchanged(&format!("10 {deep}")), "raises FORMULA TOO COMPLEX");
    let folder = with("a.p4b", &format!("print 1\n{deep}"));
    assert_holds(&folder.exits(1, "crunch a.p4b -o b.bas").stderr, "a.p4b:2:1");
    assert!(!folder.path("b.bas").exists());
}

#[test]
fn both_programs_are_given_the_same_clock_keys_and_timers() {
    let source = "for n = 1 to 200 + 100\nget k$ : print ti; rnd(0); joy(2); k$; peek(65309)\nnext\ngetkey k$";
    let report = with("a.p4b", source).json(0, "crunch a.p4b");
    assert!(report["trial"]["effects"].as_u64().unwrap() > 3000);
}

#[test]
fn what_the_trial_never_reaches_is_judged_by_its_text() {
    for (line, reason) in [
        ("k=4109:poke k+1,57", "its own text"),
        ("a=4097:for i=0 to 5:print peek(a+i):next", "its own text"),
        ("a=57:print peek(a)", "BASIC's place in its text"),
        ("k=1319:poke k,13", "the key buffer"),
        ("read k:poke k,13:data 1319", "the key buffer"),
        ("s=3072:poke s+999,65:poke s-1024,7", "never reached"),
    ] {
        let folder = with("a.bas", &format!("10 input p:if p*7<>864199 then end\n20 {line}"));
        let report = folder.exits(0, "crunch a.bas").stderr;
        assert_holds(&report, reason);
        let is_kept = reason != "never reached";
        assert_eq!(report.contains("byte for byte"), is_kept, "{line}");
        assert_eq!(folder.stdout("expand a.bas").contains("verbatim"), is_kept, "{line}");
    }
}
