//! The events of a script that look at a program, or change it.

use serde_json::{Value, json};

use super::scripts::{report, variable};
use super::{assert_holds, with};

const COUNTER: &str = "10 dim b(3):n$=\"hi\"\n20 n=n+1:m=n*2:if joy(1)=0 then 20\n30 d=n";
const RUN: &str = "a.bas --headless --input a.input";

#[test]
fn when_comes_between_the_two_statements_at_which_it_first_holds() {
    let stopped = report(0, COUNTER, "when n=7 stop", " --var n --var m");
    assert_eq!(stopped["variables"], json!({ "n": 7.0, "m": 12.0 }));
    assert_eq!(variable(COUNTER, "WHEN N > 4 AND N$ = “hi” JOY1 UP # go", "d"), 5.0);
    assert_eq!(variable(COUNTER, "when nandm stop", "n"), 2.0);
    assert_eq!(variable("10 a=1:if a then a=2:a=3", "when a=2 stop", "a"), 2.0);
    assert_eq!(variable(COUNTER, "when 1/n<.3 and b(n-1)=0 stop", "n"), 4.0);
}

#[test]
fn a_script_and_its_snapshot_can_be_pasted_from_a_web_page() {
    let script = "shows “press fire” snapshot a\nwhen a=1 stop".replace(' ', "\u{a0}");
    let folder = with("10 print\"press fire\":a=1", &script);
    folder.stdout("test . --update");
    folder
        .write("a.snapshot", folder.text("a.snapshot").replace(' ', "\u{a0}").replace('\n', "\r"));
    folder.stdout("test .");
}

#[test]
fn when_sees_a_machine_that_waits_or_runs_machine_code() {
    assert_eq!(variable("10 getkey k$:t=int(ti/60)", "when ti>=300 type x", "t"), 5.0);
    assert_eq!(report(0, "10 a=1", "when a=1 stop", "")["stopped"], "script");
    let for_ever = "10 for i=0 to 5:read b:poke 1630+i,b:next:sys 1630:data 238,0,12,76,94,6";
    assert_eq!(report(0, for_ever, "when peek(3072)<>32 stop", "")["stopped"], "script");
}

#[test]
fn evaluating_a_condition_changes_nothing() {
    let listing = "10 def fn f(x)=x*2:x=5\n20 a$=a$+\"x\":a=a+rnd(1):if len(a$)<99 then 20";
    let curious = "rnd(1)+rnd(-5)+fre(0)+fn f(3)+zz+q(4)+len(a$+str$(ti))+joy(1)+peek(65301)";
    let run = |script: &str| {
        let folder = with(listing, script);
        folder.exits(0, &format!("{RUN} --ram ram --report report"));
        (folder.read("ram"), folder.text("report"))
    };
    assert!(run(&format!("when len(a$)>90 and {curious}>0 expect {curious}>0")) == run("#"));
}

#[test]
fn an_expectation_that_fails_gives_the_values_that_it_read() {
    let script = "line 20 pass 4 expect n=3\nexpect n$=\"hi\"\nexpect n+b(2)=peek(3072)\nidle stop";
    let told = with(COUNTER, script).exits(1, RUN);
    assert_holds(&told, "`expect n+b(2)=peek(3072)` failed after 0.0");
    assert_holds(&told, " s: n = 3, b(2) = 0, peek(3072) = 32\n");
    let failed = report(1, COUNTER, "line 20 expect b(4)=0", "");
    assert_eq!([&failed["stopped"], &failed["missed"]], [&json!("failed"), &Value::Null]);
    assert_holds(failed["failed"]["message"].as_str().unwrap(), "?BAD SUBSCRIPT ERROR");
}

#[test]
fn an_expectation_that_is_never_checked_fails() {
    assert_eq!(report(1, "10 end", "step 99 expect 1", "")["missed"], "step 99 expect 1");
    assert_eq!(report(1, "10 end", "when a=1 stop", "")["missed"], "when a=1 stop");
    let told = with("10 a=3", "when a=1 stop").exits(1, RUN);
    assert_holds(&told, "before `when a=1 stop`: a = 3\n");
}

#[test]
fn set_assigns_as_let_does_and_makes_what_is_missing() {
    let listing =
        "10 dim b(3):b(1)=4:s$=\"old\"\n20 r$=s$+t$+u$(2)+str$(a+b(1)+b(2)+c%)+str$(fre(0)>0)";
    let script = "set a=100\nline 20 set b(a/50) = b(1)*2\nset s$=\"#1\"\nset t$=s$+\"{red}\"\n\
                  set u$(2)=\"!\"\nset c%=1000.5";
    assert_eq!(variable(listing, script, "r$"), "#1#1{red}! 1112-1");
}

#[test]
fn set_never_cuts_into_a_statement() {
    let slow = "10 for i=1 to 40:x=x+sin(i)*0+joy(1):next";
    for frame in 3..9 {
        assert_eq!(variable(slow, &format!("frame {frame} set x=5"), "x"), 5.0);
    }
    let waiting = "10 dim a(3):a(3)=2:input a(1):r=a(1)+a(3)+n";
    assert_eq!(variable(waiting, "idle set n=10\nidle type 7{return}", "r"), 19.0);
}

#[test]
fn poke_writes_memory_registers_and_the_program() {
    let script = "poke 3072,1\nline 20 poke 65301,peek(3072)+4\npoke 4116,55";
    let listing = "10 for i=1 to 1\n20 a=1:c=peek(65301) and 127:next";
    let folder = with(listing, script);
    folder.exits(0, "build a.bas -o a.prg");
    let digit = folder.read("a.prg").windows(3).position(|it| it == b"A\xb21").unwrap() + 4097;
    let script = script.replace("4116", &digit.to_string());
    assert_eq!(
        report(0, listing, &script, " --var a --var c")["variables"],
        json!({ "a": 7.0, "c": 5.0 })
    );
    assert_holds(&with("10 end", "poke 1,256").exits(1, RUN), "?ILLEGAL QUANTITY ERROR");
}

#[test]
fn a_bad_expression_is_refused_with_its_place() {
    for (script, reason) in [
        ("when a= stop", "a.input:1:6"),
        ("when a=1", "expected an action"),
        ("when score>1 stop", "the keyword OR"),
        ("when a$ stop", "is a string"),
        ("expect a=\"x\"", "mixes strings with numbers"),
        ("expect usr(1)", "would change the machine"),
        ("expect", "expected an expression"),
        ("set a", "expected `=`"),
        ("set ti=1", "the machine's"),
        ("set a+1=2", "not a variable"),
        ("set a$=1", "expected a string"),
        ("poke 1 2", "expected `,`"),
        ("pace 20", "no line 20"),
        ("pace 10 within 5", "a tolerance"),
        (&format!("expect {}1{}", "(".repeat(400), ")".repeat(400)), "nested too deeply"),
        (&format!("expect 1{}", "+1".repeat(9000)), "at most 1000"),
    ] {
        with("10 end", script).assert_refused(RUN, reason);
    }
}

#[test]
fn a_wait_for_a_line_that_does_not_exist_ends_at_once() {
    let ended = report(1, "10 poke 239,0:goto 10", "line 99 stop", "");
    assert!(ended["frames"].as_u64() < Some(3), "{ended}");
    assert_eq!(ended["missed"], "line 99 stop");
    assert_holds(&with("10 goto 10", "line 99 stop").exits(1, RUN), "the program has no line 99");
}

#[test]
fn a_line_that_is_typed_or_loaded_later_is_waited_for() {
    let typed = "idle type 99 a=1{return}run{return}\nline 99 stop";
    assert_eq!(report(0, "10 for i=1 to 99:next", typed, "")["stopped"], "script");
    let typing = "10 for i=1 to 99:next:print\"{clear}{down}99 a=1\":print\"run99{home}\";\n\
                  20 poke 1319,13:poke 1320,13:poke 239,2:print\"{home}{3 up}\";:end";
    let ended = report(1, typing, "line 98 stop", "");
    assert_eq!((&ended["stopped"], &ended["failed"]), (&json!("idle"), &Value::Null));
}
