//! `plus4 soak`, on programs with planted errors.

use serde_json::json;

use super::{assert_holds, column, with};

/// Soaks a listing, replays each error's script, and gives the errors' lines and longest script.
#[track_caller]
fn soaked(listing: &str) -> (serde_json::Value, usize) {
    let folder = with(listing, "");
    let errors = folder.json(1, "soak a.bas --runs 200 --seconds 20 --out found")["errors"].take();
    let replay = |error: &serde_json::Value| {
        let script = error["script"].as_str().unwrap();
        let told = folder.exits(1, &format!("a.bas --headless --input {script}"));
        assert_holds(&told, error["message"].as_str().unwrap());
        folder.text(script).lines().filter(|row| !row.starts_with('#')).count()
    };
    let longest = errors.as_array().unwrap().iter().map(replay).max().unwrap();
    (column(&errors, "line"), longest)
}

#[test]
fn sticks_and_keys_find_errors_and_each_gets_a_short_script() {
    let listing =
        "10 j=joy(2):get k$\n20 if j=131 then a=1/0\n30 if k$=\"q\" then return\n40 goto 10";
    assert_eq!(soaked(listing), (json!([20, 30]), 2));
}

#[test]
fn input_is_answered() {
    assert_eq!(soaked("10 input n\n20 a=1/n:goto 10").0, json!([20]));
}

#[test]
fn every_source_of_chance_varies() {
    for chance in ["a=rnd(1)", "a=rnd(0)", "a=rnd(-ti):a=rnd(1)"] {
        let listing = format!("10 {chance}\n20 if a<.1 then x=1/0\n30 if a>.9 then x=1/0");
        let (lines, longest) = soaked(&listing);
        assert!(lines == json!([20, 30]) && longest <= 2, "{chance}: {lines}, {longest}");
    }
}

#[test]
fn a_sound_program_passes_and_its_unreached_lines_are_listed() {
    let listing = "10 for i=1 to 500:next:if rnd(1)<.5 then 40\n20 end\n30 print\n40 end\n\
                   50 data 1\n60 rem\n70 data 2:print";
    let folder = with(listing, "");
    let result = folder.json(0, "soak a.bas --runs 200");
    assert_eq!([&result["errors"], &result["unreached"]], [&json!([]), &json!([30, 70])]);
    assert_holds(&folder.stdout("soak a.bas --runs 50"), "2 lines never reached: 30 70");
    assert!(!folder.path("soak").exists());
}

#[test]
fn the_seed_alone_decides_the_games() {
    let folder = with("10 if rnd(1)<.5 then a=1/0", "");
    let soak = |seed| {
        let told = folder.exits(1, &format!("soak a.bas --runs 300 --seed {seed}"));
        told + &folder.text("soak/a-line-10-error-20.input")
    };
    assert_eq!(soak(1), soak(1));
    assert_ne!(soak(1), soak(2));
}

#[test]
fn bad_calls_are_refused() {
    let folder = with("10 end", "");
    folder.assert_refused("soak a.bas --runs 0", "--runs");
    folder.assert_refused("soak a.bas --seconds 4000", "at most 3600");
    folder.assert_refused("soak a.bas --out a.bas", "is a file");
}
