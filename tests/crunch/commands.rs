//! `crunch`: its figures, its report and its files.

use super::{assert_holds, with};

const CAVE_WORM: &str = include_str!("cave-worm.p4b");

#[test]
fn cave_worm_is_shorter_than_it_was_made_without_a_tool() {
    let folder = with("a.p4b", CAVE_WORM);
    let report = folder.json(0, "crunch a.p4b -o a.bas");
    let checked = folder.json(0, "check a.bas --category pur-120");
    let lengths =
        checked["lines"].as_array().unwrap().iter().map(|it| it["length"].as_u64().unwrap());
    let characters: u64 = lengths.sum();
    assert!(characters <= 896, "{characters}");
    assert_eq!(
        (&report["characters"], &report["spare"]),
        (&characters.into(), &(1200 - characters).into())
    );
    assert!(report["trial"]["pace"].as_f64().unwrap() > 1.0);
    assert_eq!(folder.stdout("list a.bas"), folder.stdout("list a.p4b"));
}

#[test]
fn b_breakouts_source_fits_and_plays_as_its_listing_does() {
    let folder = with("a.p4b", include_str!("../../programs/b-breakout.p4b"));
    folder.write("b.bas", include_str!("../../programs/b-breakout.bas"));
    assert_eq!(folder.json(0, "crunch a.p4b")["category"], "pur-80");
    for seed in 1..4 {
        folder.write("a.input", format!("seed {seed}\nidle stop\n"));
        let screen = folder.screen("a.p4b --input a.input");
        assert_holds(&screen, "you scored");
        assert_eq!(screen, folder.screen("b.bas --input a.input"));
    }
}

#[test]
fn one_that_does_not_fit_says_why_is_not_written_and_still_runs() {
    let folder = with("a.p4b", CAVE_WORM);
    let outcome = folder.exits(1, "crunch a.p4b --category pur-80 -o a.bas");
    for part in ["lines too many", "characters too few", "a jump to `new_cave`", "the IF in row"] {
        assert_holds(&outcome.stderr, part);
    }
    assert!(!folder.path("a.bas").exists());
    folder.write("a.p4b", CAVE_WORM.replace("pur-120", "pur-80"));
    assert_holds(&folder.screen("a.p4b"), "press fire");
}

#[test]
fn it_writes_what_the_ending_asks_for_but_never_over_its_input() {
    let folder = with("a.bas", "10 for i = 1 to 3\n20 print i\n30 next i\n");
    for output in ["b.bas", "b.prg", "b.d64"] {
        folder.stdout(&format!("crunch a.bas -o {output}"));
        assert_eq!(folder.screen(output), "1 2 3 ready.");
    }
    assert_eq!(folder.text("b.bas"), "0fOi=1to3:?i:nE\n");
    assert_eq!(folder.stdout("crunch b.prg"), folder.text("b.bas"));
    folder.assert_refused("crunch a.bas -o a.bas", "a file that this command reads");
    folder.assert_refused("crunch a.bas -o b.p4b", "is no source");
}

#[test]
fn the_trial_names_what_it_never_reached_until_a_script_gets_there() {
    let folder = with("a.p4b", "input code\nif code = 271828 then\nprint \"open\"\nend if\n");
    assert_eq!(folder.json(0, "crunch a.p4b")["unreached"], serde_json::json!([3]));
    folder.write("a.input", "idle type 271828{return}\n");
    assert_holds(
        &folder.exits(0, "crunch a.p4b --input a.input").stderr,
        "every statement was reached",
    );
}

#[test]
fn ifs_and_jumps_back_give_up_their_lines_when_there_are_too_many() {
    let wait =
        |n| format!("wait{n}: n = n + 1 : if n < {n} then goto wait{n}\nif n > 5 then m = m + 2\n");
    let source = format!("category pur-80\n{}print n; m", (1..=14).map(wait).collect::<String>());
    let folder = with("a.p4b", &source);
    folder.exits(0, "crunch a.p4b");
    assert_eq!(folder.screen("a.p4b"), "14 18 ready.");
}

#[test]
fn variables_share_a_letter_only_if_they_are_never_in_use_at_once() {
    let step = |n| format!("v{n} = sum + 1 : sum = v{n} + v{n} - v{n}\n");
    let source = format!(
        "category pur-80\nkept = 7\n{}print sum; kept",
        (1..=50).map(step).collect::<String>()
    );
    let folder = with("a.p4b", &source);
    folder.exits(0, "crunch a.p4b");
    assert_eq!(folder.screen("a.p4b"), "50 7 ready.");
}
