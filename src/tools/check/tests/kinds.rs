//! Each kind of finding, beside its near relatives that are sound.

use super::verdict;
use crate::tools::check::{Category, Problem};

/// Each problem as its kind, after a `!` if it is an error.
fn found(listing: &str, category: Option<Category>) -> String {
    let name = |it: &Problem| format!("{}{}", if it.is_error() { "!" } else { "" }, it.kind);
    verdict(listing, category).problems.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// Each is line 1 of a program, and any lines after it.
#[track_caller]
fn assert_each(category: Option<Category>, expected: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, found(&format!("1 {text}"), category)));
    let wrong: Vec<_> = results.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "expected {expected:?}: {wrong:#?}");
}

#[test]
fn a_constant_out_of_range_always_fails() {
    assert_each(None, "!basic-error", &[
        "sound 1,1100,5", "sound 4,1,1", "color 0,17", "color 0,0", "color 5,1", "color 1,1,8",
        "char 1,40,0,\"x\"", "char 1,0,25,\"x\"", "poke 3072,256", "poke -1,0", "poke 65536,0",
        "vol 9", "vol 2*4+1", "print 1/0", "print a/(2-2)", "print sqr(-1)", "print log(0)",
        "print 1e38*10", "print chr$(256)", "print mid$(a$,0)", "print joy(3)", "print tab(-1)",
        "graphic 5", "key 9,\"x\"", "on -1 goto 1", "ti$=\"1200\"", "pudef \"12345\"",
        "dim a(5):a(6)=1", "dim a(5):print a(1,1)", "print dec(\"g\")", "poke 3072,dec(\"100\")",
        "dim a(20000)", "dim a%(200,200)",
    ]);
    assert_each(None, "", &[
        "sound 3,1023.9,0", "color 4,16,7", "char 1,39,24,\"x\"", "poke 3072,255.5", "vol 8",
        "vol 9-a", "print 0/a", "a%=40000", "print 65535 and 255", "ti$=\"009999\"",
        "mid$(a$,0)=\"\"", "dim a(5):a(5)=1", "dim a(n):a(20)=1", "dim a%(20000)",
    ]);
    assert_each(None, "basic-error", &[
        "trap 2:print 1/0\n2 resume next", "a(11)=1", "do until 1:loop until 1/0",
    ]);
}

#[test]
fn a_statement_needs_its_partner_somewhere() {
    assert_each(None, "!basic-error", &[
        "next", "for i=1 to 2:next j", "print fn a(1)", "def fn b(x)=x:print fn a(1)", "read a",
        "read a:if a then data 1", "read a:rem data 1", "loop", "do:exit", "resume",
    ]);
    assert_each(None, "basic-error", &["return", "draw 1,5,5"]);
    assert_each(None, "basic-error", &["end\n2 next", "poke 239,2:print fn a(1)"]);
    assert_each(None, "!basic-error", &["gosub 2:end\n2 next", "if a then end\n2 next"]);
    assert_each(None, "", &[
        "next i\n2 for i=1 to 2", "print fn a(1)\n2 def fn a(x)=x", "read a\n2 if a then:data 1",
        "on a gosub 2\n2 return", "graphic 1:draw 1,5,5",
    ]);
}

#[test]
fn text_that_the_machine_passes_over_is_no_error() {
    assert_each(None, "", &[
        "goto 1 again", "gosub 2 draws\n2 return it", "if a then 1 again", "run 1 again",
        "sys 1536,1,2",
    ]);
    assert_each(None, "syntax", &[
        "on a goto 1,1 last", "on a gosub 2 only\n2 return", "goto 1:play again",
        "poke 778,0:poke 779,6\n2 a=$ff",
    ]);
    assert_each(None, "!syntax", &[
        "if a then 1:else play again", "do:exit\n2 goto 1:loop:play again", "end here", "restore 1 x",
        "print using \"total\";1",
    ]);
}

#[test]
fn a_line_may_be_impossible_to_type() {
    let long = |length: usize| format!("print \"{}", "x".repeat(length - "1?\"".len()));
    assert_each(None, "untypable", &[
        &long(89), "print\"{esc}t\"", "print\"{return}\"", "print\"{del}\"", "print\"{119}\"",
        "print\"{f1}\"", "data {down}",
    ]);
    assert_each(None, "", &[&long(88), "print\"{clr}{rvs on}{red}{cbm-k}{pi}\"", "printchr$(27)"]);
}

#[test]
fn a_line_of_251_bytes_hangs_a_real_machine() {
    let line = |bytes: usize| format!("rem{}", "x".repeat(bytes - 1));
    assert_each(Some(Category::Extrem256), "", &[&line(250)]);
    assert_each(Some(Category::Extrem256), "!line-hangs", &[&line(251)]);
    assert!(verdict(&format!("1 {}", line(251)), None).categories.is_empty());
    let huge = verdict(&format!("1 end\n2 {}\n3 end", line(5000)), None);
    let lines: Vec<_> = huge.problems.iter().map(|it| (it.kind, it.line)).collect();
    assert_eq!(lines, [("line-hangs", Some(2))]);
}

#[test]
fn a_program_may_change_or_hide_its_text() {
    let certain = ["poke 4102,143", "poke 4096+5,1", "graphic 1:poke 16390,1"];
    assert_each(None, "self-modifying", &certain);
    assert_each(Some(Category::Pur80), "!self-modifying", &certain);
    assert_each(Some(Category::Pur80), "self-modifying", &[
        "a=4102:poke a,1", "poke peek(43)+256*peek(44)+5,1", "for i=0 to 2000:poke 3072+i,32:next",
    ]);
    assert_each(Some(Category::Pur80), "!unlistable", &["poke 774,187", "poke 775,a"]);
    assert_each(Some(Category::Pur80), "!hidden-code", &["a=1:rem\"{del*9}", "a=1:rem{home}"]);
    assert_each(Some(Category::Pur80), "", &[
        "poke 4095,1", "poke 5000,1", "graphic 1:poke 4102,1", "poke 774,110", "poke 806,103",
        "for i=0 to 999:poke 3072+i,32:next", "for i=0 to 2000:poke 3072+i/4,32:next",
        "a=4102:input a:poke a,1", "poke 239,0",
    ]);
}

#[test]
fn some_pokes_are_doubtful_only_in_the_contest() {
    for (kind, text) in
        [("key-buffer", "poke 239,2"), ("unlistable", "poke 44,32"), ("machine-code", "poke 789,6")]
    {
        assert_each(Some(Category::Schau), kind, &[text]);
        assert_each(None, "", &[text]);
    }
}

#[test]
fn a_statement_may_be_one_that_machine_code_adds() {
    assert_each(None, "syntax", &["a=1:!1\n2 data 169,51,141,8,3", "a=1:!1\n2 data a9,33,8d,08,03"]);
    assert_each(None, "!syntax", &["a=1:!1\n2 data 169,51,141,8,12"]);
}

#[test]
fn a_name_in_square_brackets_is_probably_a_control_character() {
    assert_each(None, "bracketed-name", &[
        "print\"[CLR]hello\"", "print\"[3 down]\"", "a$=\"[rvs on]\"", "print\"[down*2,red]\"",
        "data \"[home]\"", "print\"[clr/home]\"",
    ]);
    assert_each(None, "", &[
        "print\"[y/n]\"", "print\"[1] play\"", "print\"press [space] now\"", "rem \"[clr]\"",
    ]);
}

#[test]
fn a_listing_that_cannot_be_read_still_has_all_its_problems_found() {
    let verdict = verdict("10 print\"{dwon}{1001 space}\"\noops\n30 goto 99\n70000 end", None);
    let row = |it: &Problem| (it.kind, it.diagnostic.excerpt.as_ref().unwrap().line);
    assert_eq!(
        verdict.problems.iter().map(row).collect::<Vec<_>>(),
        [("reading", 1), ("reading", 1), ("reading", 2), ("missing-line", 3), ("reading", 4)]
    );
    assert!(!verdict.is_readable);
}
