//! `plus4 check`. Lengths are counted by hand, by the contest's rules.

use serde_json::{Value, json};

use super::{assert_holds, column, with};

/// Each problem as `kind@column`.
#[track_caller]
fn problems(code: i32, listing: &str, options: &str) -> Vec<String> {
    let result = with(listing, "").json(code, &format!("check a.bas{options}"));
    let name =
        |problem: &Value| format!("{}@{}", problem["kind"].as_str().unwrap(), problem["column"]);
    result["problems"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn lines_are_measured_as_typed_and_at_their_shortest() {
    let folder = with("0?\"hello\"\n10 print\"{clear}{down*3}\":goto0\n", "");
    let result = folder.json(0, "check a.bas --category pur-80");
    let lines = json!([
        { "number": 0, "length": 9, "shortest": 9 },
        { "number": 10, "length": 20, "shortest": 13 },
    ]);
    assert_eq!(result["lines"], lines);
    folder.stdout("build a.bas -o a.prg");
    assert_eq!(column(&folder.json(0, "check a.prg")["lines"], "length"), json!([9, 13]));
}

#[test]
fn common_slips_get_a_hint() {
    for (statement, hint) in [
        ("a=1:prnt a", json!("did you mean PRINT?")),
        ("if a=5 print", json!("IF needs THEN after its condition")),
        ("if a==1 then end", json!("one = both assigns and compares")),
        ("if a!=1 then end", json!("not equal is written <>")),
        ("input \"name\",n$", json!("INPUT's prompt ends with a semicolon")),
        ("if a+ then end", Value::Null),
    ] {
        let result = with(&format!("10 {statement}"), "").json(1, "check a.bas");
        assert_eq!(result["problems"][0]["help"], hint, "{statement}");
    }
}

#[test]
fn each_category_has_its_own_longest_line() {
    for (category, most) in [("pur-80", 80), ("pur-120", 120), ("extrem-256", 256), ("schau", 256)]
    {
        // Keywords in full, so that 256 characters are fewer than 251 bytes.
        let line = |length: usize| format!("1print:print:print\"{}", "x".repeat(length - 19));
        let options = format!(" --category {category}");
        assert!(problems(0, &line(most), &options).is_empty());
        assert_eq!(problems(1, &line(most + 1), &options), [format!("line-too-long@{}", most + 2)]);
    }
    let folder = with(&format!("1{}", "print:".repeat(14)), "");
    assert_holds(&folder.exits(1, "check a.bas --category pur-80"), "--short` types it in 29");
    assert_holds(&folder.stdout("check a.bas"), "fits PUR-120, EXTREM-256, SCHAU");
    folder.assert_refused("check a.bas --category pur-40", "pur-80");
    folder.assert_refused("check b.bas", "b.bas");
}

#[test]
fn the_contests_other_rules_apply_only_in_a_category() {
    let lines = |count| (1..=count).map(|number| format!("{number} a=1\n")).collect::<String>();
    assert!(problems(0, &lines(10), " --category schau").is_empty());
    assert_eq!(problems(1, &lines(11), " --category schau"), ["too-many-lines@4"]);
    assert!(problems(0, &lines(11), "").is_empty());
    let broken = |code, listing| problems(code, listing, " --category schau");
    assert_eq!(broken(1, "1 a=usr(1):dload\"x\"")[..1], ["machine-code@5"]);
    assert!(broken(1, "1 sys 4096").contains(&"machine-code@3".into()));
    assert_eq!(broken(1, "1 load\"x\",8:get#1,a$"), ["loading@3", "loading@13"]);
    assert!(broken(0, "1 ?\"sys{158}{147}\":data sys:rem load").is_empty());
    assert_eq!(broken(0, "1 rem plus4 cpu 20"), ["accelerator@null"]);
}

#[test]
fn mistakes_are_found_wherever_they_hide() {
    for (listing, problem) in [
        ("1 end:print 1+", "syntax@15"),
        ("1 if 0 then a=1)", "syntax@16"),
        ("1 if 1 then end:else a=)", "syntax@24"),
        ("1 def fn a(x)=x+*2", "syntax@17"),
        ("1 start=1", "syntax@3"),
        ("1 a$=5", "basic-error@7"),
        ("1 if 0 then 2", "missing-line@13"),
        ("1 on 1 gosub 1,7", "missing-line@16"),
        ("1 trap 9", "missing-line@8"),
        ("1 restore 9", "missing-line@11"),
        ("1 goto", "missing-line@7"),
    ] {
        assert_eq!(problems(1, listing, ""), [problem], "{listing}");
    }
}

#[test]
fn traps_are_warnings() {
    for (listing, problem) in [
        ("1 print score", "swallowed-keyword@11"),
        ("1 remain=3", "swallowed-keyword@3"),
        ("1 speed=1:spin=2", "same-name@11"),
        ("1 if a then if b then c=1:else c=2", "shared-else@27"),
        ("1 a=1:else a=2", "unreachable-else@7"),
    ] {
        assert_eq!(problems(0, listing, ""), [problem], "{listing}");
    }
}

#[test]
fn sound_crunched_code_raises_no_alarm() {
    let listing = "0 a=1:b=2:ab$=\"abc\":ab(1)=1e3:abx=.5e1:deffnaby(x)=x:trap65535:restore1+a\n\
                   1 ifaorbthenfori=atob:next:elseifnotathen0:elsegoto:rem abd\n\
                   2 dataabe,\"x:y\":onagoto0,1:ifaandtithenend";
    assert_eq!(problems(0, listing, ""), [""; 0]);
}

#[test]
fn a_problem_is_shown_with_a_caret() {
    let told = with("10 t=9:?tand7\n", "").exits(1, "check a.bas");
    assert_holds(&told, "error: syntax error in line 10\n --> a.bas:1:9");
    assert_holds(&told, "1 | 10 t=9:?tand7\n  |         ^^^\n");
    assert_holds(&told, "warning: `tand7` holds the keyword TAN");
    assert_holds(&told, "a.bas: 1 error, 1 warning");
}

#[test]
fn json_is_printed_even_for_a_file_that_cannot_be_read() {
    let folder = with("10 print\"{dwon}\"\noops\n30 vol 9\n", "");
    let result = folder.json(2, "check a.bas");
    assert_eq!(result["passed"], false);
    assert_eq!(column(&result["problems"], "kind"), json!(["reading", "reading", "basic-error"]));
    assert_eq!(column(&result["problems"], "row"), json!([1, 2, 3]));
    folder.write("a.tap", "C16-TAPE-RAW");
    for name in ["missing.bas", "a.tap"] {
        let result = folder.json(2, &format!("check {name}"));
        assert_eq!(column(&result["problems"], "level"), json!(["error"]));
    }
}

#[test]
fn the_shortest_typing_drops_the_spaces_that_can_go() {
    let folder = with("10 for i = s to p : print \"a b\" : next : data  a b , \"c\" : rem d\n", "");
    let short = "10fOi=s top:?\"a b\":nE:dAa b ,\"c\":rem d";
    assert_eq!(folder.stdout("list --short a.bas").trim_end(), short);
    assert_eq!(folder.json(0, "check a.bas")["lines"][0]["shortest"], short.len());
    let reads_itself = with("10 print  peek(4103)\n", "");
    assert_eq!(reads_itself.stdout("list --short a.bas"), "10?  pE(4103)\n");
}

#[test]
fn the_bundled_games_raise_no_alarm() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "bas") {
            let listing = std::fs::read_to_string(&path).unwrap();
            // The {esc} in B-Breakout's line 3 is as its author wrote it.
            let expected: &[&str] =
                if path.ends_with("b-breakout.bas") { &["untypable@15"] } else { &[] };
            assert_eq!(problems(0, &listing, ""), expected, "{path:?}");
        }
    }
}

#[cfg(feature = "shared-tests")]
#[test]
fn the_original_b_breakout_passes_pur_80() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/conformance/cases/b-breakout/rally.bas");
    let folder = with(&std::fs::read_to_string(path).unwrap(), "");
    let lines = &folder.json(0, "check a.bas --category pur-80")["lines"];
    assert_eq!(column(lines, "length"), json!([66, 75, 70, 67, 16, 68, 74, 40, 72, 72]));
}

/// The recorded programs that raise no error, and trap none.
#[cfg(feature = "shared-tests")]
#[test]
fn shared_cases_that_run_cleanly_have_no_errors() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/conformance/cases");
    let (folder, mut failing) = (super::Folder::new(), Vec::new());
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let Ok(listing) = std::fs::read(&path) else { continue };
        if path.extension().is_none_or(|extension| extension != "bas")
            || String::from_utf8_lossy(&listing).contains("trap")
            || std::fs::read_to_string(path.with_extension("json")).unwrap().contains("ERROR")
        {
            continue;
        }
        folder.write("a.bas", listing);
        if folder.plus4("check a.bas").code != Some(0) {
            failing.push(path.file_stem().unwrap().to_string_lossy().into_owned());
        }
    }
    // These show that the machine lets a mistake be: a missing line that ON does not pick, and
    // junk in functions that are never called.
    assert_eq!(failing, ["on-goto", "def-fn-records"]);
}

#[test]
fn a_source_is_checked_in_its_own_rows_and_names() {
    let folder = super::Folder::new();
    let source = "const NOTE = 1100\n\nstart:\n  for across = 1 to 9\n    sound 1, NOTE, 5\n  \
                  next\n  down = 1\n  next down\n";
    folder.write("a.p4b", source);
    let problems = &folder.json(1, "check a.p4b")["problems"];
    assert_eq!(column(problems, "row"), json!([5, 8]));
    assert_eq!(problems[0]["message"], "illegal quantity error in row 5 (start)");
    assert_eq!(problems[1]["help"], "the program has no FOR for `down`");
}
