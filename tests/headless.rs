//! What a script can rely on from `plus4 --headless`.

#[path = "support/folder.rs"]
mod folder;

use folder::Folder;
use serde_json::{Value, json};

fn report(listing: &str, options: &str) -> (Option<i32>, Value, String) {
    let folder = Folder::new();
    folder.write("a.bas", listing);
    let outcome = folder.plus4(format!("a.bas --headless --report report {options}").trim());
    (outcome.code, serde_json::from_slice(&folder.read("report")).unwrap(), outcome.stderr)
}

#[test]
fn the_prompt_has_our_own_banner() {
    let folder = Folder::new();
    assert!(folder.stdout("--headless").contains("│ PLUS4 BASIC V3.5 60671 BYTES FREE"));
    assert!(folder.stdout("--headless --model c16").contains(" 12277 BYTES FREE"));
}

#[test]
fn every_limit_ends_an_endless_run_without_an_error() {
    let limits = [
        ("", "frames", 29_917),
        ("--seconds 2", "frames", 100),
        ("--frames 7", "frames", 7),
        ("--steps 9", "steps", 9),
    ];
    for (option, field, count) in limits {
        let (code, report, _) = report("10 goto 10", option);
        assert_eq!(
            (code, &report["stopped"], &report[field]),
            (Some(0), &json!("limit"), &json!(count))
        );
    }
}

#[test]
fn an_error_is_shown_with_a_caret() {
    let (code, report, stderr) = report("10 a=1\n20 print a:print 2+b(11)", "");
    assert_eq!(code, Some(1));
    assert_eq!(
        stderr,
        format!("?BAD SUBSCRIPT ERROR IN 20\n  20 print a:print 2+b(11)\n{:>22}\n", "^")
    );
    assert_eq!((&report["error"]["number"], &report["error"]["line"]), (&json!(18), &json!(20)));
}

#[test]
fn what_is_not_offered_is_named_and_cannot_be_trapped() {
    for (statement, name) in
        [("monitor", "MONITOR"), ("poke 65287,72", "NTSC"), ("poke 1177,62:a=peek(40000)", "$9C40")]
    {
        let (code, report, stderr) = report(&format!("10 trap 20:{statement}\n20 end"), "");
        assert_eq!((code, &report["stopped"]), (Some(1), &json!("unsupported")));
        assert!(stderr.contains(name), "{stderr}");
    }
}

#[test]
fn the_accelerator_speeds_up_basic_but_not_the_clock() {
    let steps =
        |listing: &str, options: &str| report(listing, options).1["steps"].as_f64().unwrap();
    let counting = "10 if ti<60 then 10";
    let stock = steps(counting, "");
    for fast in [steps(counting, "--cpu 50"), steps(&format!("1 rem plus4 cpu 50\n{counting}"), "")]
    {
        assert!((49.0..53.0).contains(&(fast / stock)), "{fast} against {stock}");
    }
    // The sixtieth jiffy comes in the fiftieth frame.
    assert_eq!(report(counting, "--cpu 50").1["frames"], 49);
}

#[test]
fn a_c16_mirrors_its_memory_and_refuses_a_program_that_is_too_big() {
    let folder = Folder::new();
    folder.write("small.bas", "10 poke 12288,77:print peek(28672)");
    assert!(folder.stdout("small.bas --headless --model c16").contains("│ 77 "));
    let big: String = (1..300).map(|line| format!("{line} rem {}\n", "x".repeat(40))).collect();
    folder.write("big.bas", big);
    folder.assert_refused("big.bas --headless --model c16", "this model has 12277");
}

#[test]
fn bad_files_are_refused_with_the_place_and_the_remedy() {
    let folder = Folder::new();
    folder.write("a.bas", "10 end");
    folder.write("bad.input", "frame 1 joy1 up\nframe 2 joy1 north");
    folder.assert_refused("a.bas --headless --input bad.input", "bad.input:2:14");
    folder.assert_refused("a.bas --headless --charset a.bas", "exactly 2,048");
    folder.assert_refused("missing.bas --headless", "missing.bas");
}

#[test]
fn the_built_in_games_run_and_list_from_any_folder() {
    let folder = Folder::new();
    let names = folder.stdout("games");
    let names: Vec<&str> = names.lines().map_while(|row| row.split_whitespace().next()).collect();
    assert_eq!(names.len(), 5);
    for name in names {
        folder.stdout(&format!("{name} --headless --seconds 5"));
        assert!(folder.stdout(&format!("list {name}")).contains("joy("));
    }
}
