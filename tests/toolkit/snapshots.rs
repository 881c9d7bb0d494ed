//! `plus4 test`, and the snapshots that it keeps.

use serde_json::json;

use super::{Folder, assert_holds, column, with};

/// What `test` says once a listing has been changed.
#[track_caller]
pub fn changed(code: i32, before: &str, after: &str, script: &str) -> String {
    let folder = with(before, script);
    folder.stdout("test a.bas --update");
    folder.stdout("test a.bas");
    folder.write("a.bas", after);
    folder.exits(code, "test a.bas")
}

#[test]
fn a_missing_snapshot_fails_until_it_is_written() {
    let folder = with("10 print\"{red}hi\"", "");
    assert_holds(&folder.exits(1, "test ."), "a.snapshot is missing");
    assert!(!folder.path("a.snapshot").exists());
    assert_holds(&folder.stdout("test . --update"), "0 passed, 1 updated, 0 failed");
    assert_holds(&folder.stdout("test . --update"), "1 passed, 0 updated, 0 failed");
    let snapshot = folder.text("a.snapshot");
    assert!(snapshot.starts_with("plus4 snapshot 1\n\n== end\n[text]\n00 │HI      "), "{snapshot}");
    assert_holds(&snapshot, "[codes]\n00 08 09 20*38\n01 20*40\n");
}

#[test]
fn the_least_change_fails_with_its_row_and_column() {
    for (before, after, place) in [
        ("char,3,2,\"ab\"", "char,3,2,\"ax\"", "text, row 2, column 4\n"),
        ("char,3,2,\"ab\"", "char,3,3,\"ab\"", "text, row 3, columns 3-4\n"),
        ("poke 3500,1", "poke 3500,129", "codes, row 10, column 28\n"),
        ("poke 3500,64", "poke 3500,67", "codes, row 10, column 28\n"),
        ("poke 2500,1", "poke 2500,17", "colours, row 11, column 12\n"),
        ("poke 2500,1", "poke 2500,129", "colours, row 11, column 12\n"),
        ("color 4,3,1", "color 4,3,2", "- border 12\n    + border 22"),
        ("graphic 1,1:draw 1,99,60", "graphic 1,1:draw 1,98,60", "bitmap, row 7, column 12\n"),
        ("graphic 2,1:draw 1,0,0", "graphic 2,1:draw 1,0,1", "bitmap, row 0, column 0\n"),
        ("graphic 1,1", "graphic 1,1:poke 7209,5", "shown codes, row 1, column 1\n"),
        ("graphic 1,1", "graphic 2,1", "- graphic"),
        (
            "poke 65298,0:poke 65299,48",
            "poke 65298,0:poke 65299,48:poke 12296,1",
            "font, row 0, column 1\n",
        ),
    ] {
        let [before, after] = [before, after].map(|code| format!("10 {code}:getkey k$"));
        assert_holds(&changed(1, &before, &after, ""), place);
    }
}

#[test]
fn a_mask_hides_its_region_and_no_more() {
    let hidden = |column: u8| format!("10 char,{column},1,\"{{red}}x\":char,0,9,\"\":getkey k$");
    let mask = "mask rows 1-2 columns 5-6\nidle snapshot a";
    changed(0, &hidden(5), &hidden(6), mask);
    assert_holds(&changed(1, &hidden(5), &hidden(7), mask), "row 1, column 7\n");
    let lifted = format!("{mask}\nmask none\nsnapshot b");
    let told = changed(1, &hidden(5), &hidden(6), &lifted);
    assert!(told.contains("snapshot b") && !told.contains("snapshot a"), "{told}");
}

#[test]
fn a_script_takes_named_snapshots() {
    let script = "idle snapshot title\nidle type x\ntext \"over\" snapshot over";
    let listing = |points| format!("10 print\"title\":getkey k$:print{points}\"over\":getkey k$");
    let told = changed(1, &listing(1), &listing(2), script);
    assert!(told.contains("snapshot over: text") && !told.contains("snapshot title"), "{told}");
    assert_holds(
        &changed(1, &listing(1), "10 getkey k$", script),
        "before `text \"over\" snapshot over`",
    );
    assert_holds(
        &with("10 end", "step 9 snapshot a").exits(1, "test . --update"),
        "before `step 9",
    );
}

#[test]
fn an_error_fails_even_an_update() {
    let folder = with("10 print 1/0", "");
    assert_holds(&folder.exits(1, "test a.bas --update"), "?DIVISION BY ZERO ERROR IN 10");
    assert!(!folder.path("a.snapshot").exists());
}

#[test]
fn a_screen_that_can_depend_on_timing_is_pointed_out() {
    assert_holds(&with("10 print ti", "").stdout("test . --update"), "read TI");
}

#[test]
fn folders_are_searched_and_one_bad_file_does_not_stop_the_rest() {
    let folder = Folder::new();
    folder.assert_refused("test .", "no .bas file");
    folder.assert_refused("test nowhere", "nowhere");
    for name in ["b/c.BAS", "a.bas", "d.bas", ".git/e.bas"] {
        folder.write(name, "10 end");
    }
    folder.stdout("test . --update");
    folder.write("a.input", "jump");
    folder.write("d.bas", "10 print 1");
    let tests = &folder.json(2, "test .")["tests"];
    assert_eq!(column(tests, "status"), json!(["error", "passed", "failed"]));
    let first = &tests[2]["differences"][0];
    assert_eq!(
        [&first["layer"], &first["row"], &first["columns"][0]],
        [&json!("text"), &json!(0), &json!(1)]
    );
}

#[test]
fn a_snapshot_is_read_however_it_was_saved_but_only_in_its_own_version() {
    let folder = with("10 end", "");
    folder.stdout("test . --update");
    let snapshot = folder.text("a.snapshot");
    folder.write("a.snapshot", format!("\u{FEFF}{}", snapshot.replace('\n', "\r\n")));
    folder.stdout("test .");
    folder.write("a.snapshot", &snapshot[..snapshot.find("[settings]").unwrap()]);
    assert_holds(&folder.exits(1, "test ."), "its layers");
    folder.write("a.snapshot", snapshot.replace("snapshot 1", "snapshot 2"));
    assert_holds(&folder.exits(2, "test ."), "only version 1");
}

#[test]
fn the_bundled_games_match_their_snapshots() {
    let mut plus4 = std::process::Command::new(env!("CARGO_BIN_EXE_plus4"));
    let output = plus4.args(["test", "programs"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
