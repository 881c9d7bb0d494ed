//! Headless runs, `test` and `profile` speak in a source's rows, labels and long names.

use serde_json::{Value, json};

use super::{Folder, assert_holds, column};

const GAME: &str = "\
const STEP_SIZE = 10
dim trail(3)
graphic 1,1 : graphic 0
again:
    score = score + STEP_SIZE
    if score = 30 then
        trail(1) = sin(score)
        assert score = 30
    end if
    assert score < limit or limit = 0
    if score < 50 then goto again
    trail(index) = 7
";

fn with(source: &str, script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.p4b", format!("{source}limit = 0 : index = 0\n"));
    folder.write("a.input", script);
    folder
}

fn report(code: i32, folder: &Folder, options: &str) -> Value {
    folder.exits(code, &format!("a.p4b --headless --input a.input --report r.json {options}"));
    folder.text("r.json").parse().unwrap()
}

#[test]
fn a_script_and_var_take_labels_rows_long_names_and_constants() {
    let script = "line again pass 3 expect score = 2*STEP_SIZE\nline 7 set trail(2) = score + $10\nline 12 stop";
    let stopped = report(0, &with(GAME, script), "--var score --var trail(2) --last-lines 3");
    assert_eq!(stopped["variables"], json!({ "score": 50.0, "trail(2)": 46.0 }));
    assert_eq!(stopped["last_rows"], json!([5, 6, 11]));
    with(GAME, "line agian stop")
        .assert_refused("a.p4b --headless --input a.input", "did you mean `again`");
    with(GAME, "").assert_refused("a.p4b --headless --var scor", "did you mean `score`");
}

#[test]
fn an_error_is_shown_at_its_row() {
    let folder = with(GAME, "line again set index = 11");
    let told = folder.exits(1, "a.p4b --headless --input a.input");
    assert_holds(&told, "?BAD SUBSCRIPT ERROR in row 12 (again)\n  trail(index) = 7\n  ^\n");
    assert_eq!(report(1, &folder, "")["error"]["row"], 12);
}

#[test]
fn an_assert_fails_a_run_and_a_test_and_takes_no_time() {
    let folder = with(GAME, "line again set limit = 40");
    let message = "the assert in row 10 failed: score = 40, limit = 40\n";
    assert_holds(&folder.exits(1, "a.p4b --headless --input a.input"), message);
    assert_holds(&folder.exits(1, "test . --update"), message);
    assert_eq!(report(1, &folder, "")["failed"]["row"], 10);

    let checked = with(GAME, "");
    checked.exits(0, "build a.p4b -o a.prg");
    checked.exits(0, "a.prg --headless --ram plain");
    checked.exits(0, "a.p4b --headless --ram checked");
    assert!(checked.read("plain") == checked.read("checked"));
}

#[test]
fn an_assert_after_the_last_statement_is_checked() {
    for (source, code) in [
        ("a = 1\nassert a = 2", 1),
        ("a = 1\nassert a = 1", 0),
        ("a = 1\nif a then end\nassert a = 2", 0),
    ] {
        let folder = Folder::new();
        folder.write("a.p4b", source);
        folder.exits(code, "a.p4b --headless");
    }
}

#[test]
fn a_profile_is_by_row() {
    let profile = with(GAME, "").json(0, "profile a.p4b");
    let passes = column(&profile["rows"], "passes");
    assert_eq!([&passes[3], &passes[4], &passes[6], &passes[11]], [0, 5, 1, 1]);
    let shares = column(&profile["rows"], "share");
    let total: f64 = shares.as_array().unwrap().iter().filter_map(Value::as_f64).sum();
    assert!((total - 1.0).abs() < 1e-4, "{total}");
    assert_holds(&with(GAME, "").stdout("profile a.p4b"), "   7          trail(1) = sin(score)\n");
}

#[test]
fn a_slow_condition_is_charged_to_its_if() {
    for limit in ["100", "-100"] {
        let source = format!(
            "for i = 1 to 50\nif sin(i)*cos(i)*sqr(i) > {limit} then\nprint \"\";\nelse\n\
             vol 0\nend if\nnext\n"
        );
        let shares = column(&with(&source, "").json(0, "profile a.p4b")["rows"], "share");
        assert!(shares[1].as_f64().unwrap() > 0.85, "{shares}");
    }
}

#[test]
fn a_listing_crunched_from_a_source_leaves_it_its_files() {
    for script in ["line again snapshot a", "idle snapshot a"] {
        let folder = with(GAME, script);
        folder.stdout("test . --update");
        folder.exits(0, "crunch a.p4b -o a.bas");
        assert_holds(&folder.stdout("test ."), "a.p4b\n\n1 passed");
    }
}

#[test]
fn a_source_beside_another_listing_has_files_of_its_own() {
    let folder = Folder::new();
    folder.write("a.bas", "10 print 1\n20 end");
    folder.write("a.input", "line 20 snapshot old");
    folder.stdout("test . --update");
    let snapshot = folder.text("a.snapshot");
    folder.write("a.p4b", "print 2");
    assert_holds(&folder.exits(1, "test ."), "a.p4b.snapshot is missing");
    assert_holds(&folder.stdout("test . --update"), "1 passed, 1 updated");
    assert_holds(&folder.stdout("test ."), "2 passed");
    assert_eq!(folder.text("a.snapshot"), snapshot);
}
