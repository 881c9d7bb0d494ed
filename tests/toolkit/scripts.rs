//! Input scripts' events, and looking inside a headless run.

use serde_json::{Value, json};

use super::{assert_holds, with};

const COUNTER: &str = "10 n=n+1:if n=40 then print\"ready now\"\n20 if joy(1)=0 then 10\n30 d=n";

#[track_caller]
pub fn report(code: i32, listing: &str, script: &str, options: &str) -> Value {
    let folder = with(listing, script);
    folder.exits(code, &format!("a.bas --headless --input a.input --report r.json{options}"));
    serde_json::from_str(&folder.text("r.json")).unwrap()
}

pub fn variable(listing: &str, script: &str, name: &str) -> Value {
    report(0, listing, script, &format!(" --var {name}"))["variables"][name].clone()
}

#[test]
fn a_pass_of_a_line_survives_edits_that_move_every_step() {
    for listing in [COUNTER.into(), format!("1 for i=1 to 99:next\n{COUNTER}")] {
        assert_eq!(variable(&listing, "line 20 pass 7 joy1 up", "d"), 7.0);
        assert_eq!(variable(&listing, "line 10 pass 7 stop", "n"), 6.0);
        assert_eq!(variable(&listing, "line 10 pass 3 seed 1\nline 20 pass 5 stop", "n"), 5.0);
    }
}

#[test]
fn text_is_seen_within_a_frame_whatever_its_case() {
    for script in ["text \"READY now\" stop", "TEXT “ready now” stop # curled"] {
        let seen = variable(COUNTER, script, "n").as_f64().unwrap();
        assert!((40.0..44.0).contains(&seen), "{seen}");
    }
}

#[test]
fn waiting_for_text_gives_a_pressed_key_time_to_be_scanned() {
    let listing = "10 print\"go\":getkey k$:print\"got \"k$:getkey k$";
    let script = "idle press a\ntext \"got a\" release a\nafter 5 type b";
    assert_eq!(variable(listing, script, "k$"), "b");
}

#[test]
fn after_counts_frames_from_the_event_before() {
    assert_eq!(report(0, COUNTER, "frame 7 seed 1\nafter 5 stop", "")["frames"], 12);
}

#[test]
fn a_wait_that_never_ends_fails_the_run() {
    let folder = with("10 print\"lost\"", "text \"won\" stop");
    assert_holds(
        &folder.exits(1, "a.bas --headless --input a.input"),
        "before `text \"won\" stop`",
    );
    let ran_out = report(1, COUNTER, "line 30 stop", " --seconds 2");
    assert_eq!([&ran_out["stopped"], &ran_out["missed"]], ["limit", "line 30 stop"]);
    assert_eq!(report(0, "10 end", "step 99 stop", "")["missed"], Value::Null);
}

#[test]
fn seed_does_what_rnd_of_a_negative_number_does() {
    let seeded = variable("10 a=rnd(1)", "seed 42", "a");
    assert_eq!(seeded, variable("10 a=rnd(-42):a=rnd(1)", "#", "a"));
    assert_ne!(seeded, variable("10 a=rnd(1)", "seed 43", "a"));
}

#[test]
fn clock_moves_ti_and_rnd_0() {
    assert_eq!(variable("10 a$=ti$", "clock 216000", "a$"), "010000");
    assert_ne!(variable("10 a=rnd(0)", "clock 1", "a"), variable("10 a=rnd(0)", "clock 2", "a"));
}

#[test]
fn a_bad_script_is_refused_with_its_place() {
    for (script, reason) in [
        ("#\njoy1 up", "a.input:2:1"),
        ("text hello stop", "in quotes"),
        ("line x stop", "a line number"),
        ("seed 0", "from 1 to"),
        ("mask rows 3-25", "within 0-24"),
        ("mask 1 2", "a region"),
        ("snapshot a\nsnapshot A", "a new name"),
    ] {
        with("10 end", script).assert_refused("a.bas --headless --input a.input", reason);
    }
}

#[test]
fn variables_and_the_last_lines_are_printed() {
    let folder = with("10 a=.1:b%(2,3)=7:n$=\"hi{red}\":gosub 30:x=1/0\n30 return", "");
    let told =
        folder.exits(1, "a.bas --headless --var a --var b%(2,3) --var n$ --var q --last-lines 2");
    let values = "a = 0.1\nb%(2,3) = 7\nn$ = \"hi{red}\"\nq does not exist\nlast lines: 30 10\n";
    assert_holds(&told, values);
    folder.assert_refused("a.bas --headless --var a,b", "one name");
}

#[test]
fn following_a_run_does_not_change_it() {
    let listing = "10 a=a+rnd(0)+ti:print a:if a>9000 then print\"done\":getkey k$\n20 goto 10";
    let script = "text \"done\" type x\nafter 9 stop";
    let mut followed = report(0, listing, script, " --var a --last-lines 3");
    assert_eq!(followed["last_lines"].as_array().unwrap().len(), 3);
    assert_eq!(followed["read"], json!({ "ti": true, "rnd0": true, "raster": false }));
    followed["last_lines"] = json!([]);
    assert_eq!(followed, report(0, listing, script, " --var a"));
}

#[test]
fn keys_left_over_do_not_hide_the_programs_error() {
    assert_eq!(report(1, "10 a=1/0", "frame 0 type x{return}", "")["error"]["line"], 10);
}
