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
        [("sys 57344", "$E000"), ("poke 65287,72", "NTSC"), ("poke 1177,62:a=peek(40000)", "$9C40")]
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

#[test]
fn a_remark_that_names_no_factor_is_only_a_remark() {
    assert_eq!(report("10 rem plus4 cpu test\n20 rem plus4 cpu: 99999", "").0, Some(0));
    let folder = Folder::new();
    folder.write("a.bas", "10 rem plus4 cpu 0");
    folder.assert_refused("a.bas --headless", "from 1 to 10000");
}

#[test]
fn a_result_never_replaces_an_input_or_another_result() {
    let folder = Folder::new();
    folder.write("a.bas", "10 end");
    folder.write("a.input", "frame 1 stop");
    folder.stdout("build a.bas -o a.d64");
    let before = ["a.bas", "a.input", "a.d64"].map(|name| folder.read(name));
    for (options, reason) in [
        ("--png a.bas", "is a program"),
        ("a.bas --disk a.d64 --ram ./a.d64", "is the disk"),
        ("a.bas --input a.input --report a.input", "is the input script"),
        ("a.bas --png out --ram out", "two results"),
    ] {
        folder.assert_refused(&format!("--headless {options}"), reason);
    }
    assert_eq!(["a.bas", "a.input", "a.d64"].map(|name| folder.read(name)), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_sent_to_stdout_adds_to_a_log() {
    let folder = Folder::new();
    folder.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    let mut plus4 = folder.command(folder::PLUS4, "--headless --report /dev/stdout");
    assert!(plus4.stdout(log).status().unwrap().success());
    let log = String::from_utf8(folder.read("log")).unwrap();
    assert!(log.starts_with("earlier\n{") && log.contains("READY."), "{log}");
}

#[test]
fn a_bad_argument_is_quoted_as_text() {
    let stderr = Folder::new().plus4("list a.bas b\u{9b}2J\x1b]0;x\x07").stderr;
    assert!(stderr.contains("unexpected argument 'b"), "{stderr}");
    assert!(stderr.chars().all(|c| c == '\n' || !c.is_control()), "{stderr:?}");
}

#[test]
fn the_default_limit_gives_way_to_a_scripts_own_end() {
    let folder = Folder::new();
    folder.write("a.bas", "10 goto 10");
    folder.write("a.input", "frame 40000 stop");
    folder.stdout("a.bas --headless --input a.input --report report");
    let report: Value = serde_json::from_slice(&folder.read("report")).unwrap();
    assert_eq!((&report["stopped"], &report["frames"]), (&json!("script"), &json!(40_000)));
}

#[test]
fn a_misplaced_word_gets_the_right_call() {
    let folder = Folder::new();
    folder.assert_refused("run a.bas", "give only its file");
    folder.assert_refused("--case ignored list a.bas", "put the command first");
    folder.assert_refused("Breakuot", "`plus4 games`");
}

#[test]
fn an_error_quotes_its_line_when_a_link_is_broken() {
    let (_, report, _) = report("10 poke 4097,20\n20 print 1/0\n30 end", "");
    assert_eq!(report["error"]["text"], "20 print 1/0");
}

#[test]
fn only_a_part_of_a_huge_line_is_quoted() {
    let padding = "a=1:".repeat(400);
    let (_, report, stderr) = report(&format!("10 {padding}print b(11):{padding}"), "");
    let [text, caret] = ["text", "caret"].map(|field| report["error"][field].as_str().unwrap());
    assert!(text.starts_with("10 ...") && text.len() < 90 && stderr.len() < 2000, "{stderr}");
    assert!(text[caret.len() - 1..].starts_with("b(11)"), "{stderr}");
}

#[test]
fn seconds_follow_the_video_standard() {
    let (_, report, _) = report("10 goto 10", "--ntsc --seconds 10");
    assert_eq!(report["frames"], 600);
}

#[test]
fn a_run_goes_on_from_a_saved_state_as_if_it_had_not_stopped() {
    let folder = Folder::new();
    folder.write("a.bas", "10 a$=str$(rnd(0)+ti):print a$;:sound 1,500,3:goto 10");
    folder.stdout("a.bas --headless --frames 250 --ram whole");
    folder.stdout("a.bas --headless --frames 100 --save-state half");
    folder.stdout("--headless --load-state half --frames 150 --ram rest");
    assert!(folder.read("whole") == folder.read("rest"));
    folder.assert_refused("a.bas --headless --save-state a.bas", "write to another file");
}

#[test]
fn a_script_counts_from_a_state_which_must_fit_the_call() {
    let folder = Folder::new();
    folder.write("a.bas", "10 n=n+1\n20 goto 10");
    folder.write("a.input", "line 20 pass 5 stop");
    folder.stdout("a.bas --headless --input a.input --ntsc --save-state a.state");
    folder.write("a.input", "line 10 pass 3 stop");
    for start in ["a.state", "a.bas --load-state a.state --ntsc"] {
        let told = folder.stdout(&format!("{start} --headless --input a.input --var n"));
        assert!(told.ends_with("n = 7\n"), "{told}");
    }
    assert!(folder.stdout("profile a.state --seconds 1").contains("10 n=n+1"));
    folder.write("b.bas", "10 end");
    folder.assert_refused("b.bas --load-state a.state --headless", "holds another program");
    folder.assert_refused("a.state --model c16 --headless", "leave out --model");
    folder.assert_refused("--load-state b.bas --headless", "not a state");
}
