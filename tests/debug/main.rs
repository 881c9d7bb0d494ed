//! `plus4 debug`, through a pipe.

#[allow(dead_code)]
#[path = "../support/folder.rs"]
mod folder;
mod history;

use std::io::Write;
use std::process::Stdio;

use folder::{Folder, PLUS4};

const GAME: &str = "\
10 dim a(9):n$=\"bob\"
20 for i=1 to 3:do
30 gosub 100:loop until 1
40 next:end
100 s=s+i:a(i)=s:if i=2 then poke 3072+i,81
110 return";

/// All that a session prints, given its exit code. Commands are separated by `;`.
#[track_caller]
fn session(code: i32, file: &str, program: &str, script: &str, commands: &str) -> String {
    let folder = Folder::new();
    folder.write(file, program);
    folder.write("a.input", script);
    let input = if script.is_empty() { "" } else { "--input a.input" };
    let mut command = folder.command(PLUS4, &format!("debug {file} {input}"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(commands.replace(';', "\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{told}");
    told
}

#[track_caller]
fn debug(listing: &str, commands: &str) -> String {
    session(0, "a.bas", listing, "", commands)
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("no {part:?} in its turn in:\n{text}"),
    });
}

/// The places at which a session stopped, without the first.
fn places(told: &str) -> Vec<&str> {
    let stops = told.lines().filter(|line| line.starts_with("line ") || line.starts_with("row "));
    stops.skip(1).map(|line| line.split([' ', ',']).nth(1).unwrap()).collect()
}

#[test]
fn a_breakpoint_shows_the_variables_and_the_stack() {
    let expected = r#"line 10, at 0.00 s
  10 dim a(9):n$="bob"
     ^
1: break at line 110 if i=2
Breakpoint 1
line 110, at 0.06 s
  110 return
      ^
n$ = "bob"
i = 2
s = 3
a(0..9) = 0, 1, 3, 0 (x7)
#0  line 110
#1  gosub, in line 30
#2  do, in line 20
#3  for i = 2 to 3 step 1, in line 20
a(i)*2 = 6
a() = 0, 1, 3, 0 (x7)
   10 dim a(9):n$="bob"
   20 for i=1 to 3:do
   30 gosub 100:loop until 1
   40 next:end
   100 s=s+i:a(i)=s:if i=2 then poke 3072+i,81
=> 110 return
1: break at line 110 if i=2
The program has ended.
"#;
    assert_eq!(debug(GAME, "b 110 if i=2;c;vars;bt;p a(i)*2;p a();list 40;i b;d 1;c"), expected);
}

#[test]
fn a_disabled_breakpoint_is_passed_over_and_a_display_follows_every_stop() {
    let told =
        debug(GAME, "b 30;b 110;disable 1;display s*10;c;c;i b;enable;undisplay 3;c;x/3 $c01");
    assert_eq!(places(&told), ["110", "110", "30"]);
    assert_in_order(&told, &["s*10 = 0", "s*10 = 10", "s*10 = 30", "line 30 (disabled)"]);
    assert!(told.ends_with("^\n 3073 $0c01: 20 51 20\n"), "{told}");
}

#[test]
fn step_enters_a_subroutine_and_next_does_not() {
    assert_eq!(
        places(&debug(GAME, "until 30;s;finish;rn;n;rs;reverse-finish")),
        ["30", "100", "30", "30", "30", "110", "30"]
    );
    assert_eq!(places(&debug(GAME, "tbreak 100;c;c;b 110;run;n 9")), ["100", "110", "110"]);
}

#[test]
fn what_follows_then_is_a_statement_of_its_own() {
    let told = debug("10 if 1 then a=5:else a=6", "s;p a;s;p a");
    assert_in_order(&told, &["else a=6\n               ^\n", "a = 0", "a = 5"]);
}

#[test]
fn a_condition_stops_when_it_comes_true() {
    assert_in_order(
        &debug(GAME, "break if s>2;c;p s;c"),
        &["Breakpoint 1: s>2\nline 100", "s = 3", "The program has ended."],
    );
}

#[test]
fn a_watch_stops_after_a_change_and_backwards_before_it() {
    let told = debug(GAME, "watch s;c 3;rc;p s;rc;p s;d;watch cell 2,0;c");
    assert_in_order(
        &told,
        &[
            "Watch 1: s was 3, and is 6, after line 100",
            "s was 3, and is 6\nline 100",
            "s = 3",
            "s = 1",
            "Watch 2: cell 2,0 was 32 \" \" in colour 16 (black 1), and is 81 \"●\" in colour",
        ],
    );
    assert_in_order(&debug("10 a=1", "watch a;c"), &["a was 0, and is 1"]);
}

#[test]
fn why_names_the_last_write_even_of_the_same_value() {
    let listing = "10 dim b(3),s$(1):x=1:b(2)=7:s$(1)=\"a\"+\"b\":print\"hi\":poke 2049,5\n\
                   20 x=1:poke 3072,8\n30 y=b(2):z=fre(0):for i=1 to 2\n40 next:color 4,3\n50 end";
    let told = debug(
        listing,
        "b 50;c;why x;why b(x+1);why s$(1);why i;why $0c00;why cell 1,0;why 65305;why 165;why q;why 5000",
    );
    assert_in_order(
        &told,
        &[
            "x was set to 1 again in line 20",
            "b(2) went from 0 to 7 in line 10",
            "s$(1) went from \"\" to \"ab\" in line 10",
            "i went from 2 to 3 in line 40",
            "address 3072 was set to 8 again in line 20",
            "cell 1,0 went from 32 \" \" to 9 \"I\" in line 10",
            "the colour of cell 1,0 went from 16 (black 1) to 5 (green 0) in line 10",
            "address 65305 went from",
            "in line 40",
            "by the interrupt",
            "Nothing has written q ",
            "Nothing has written address 5000 ",
        ],
    );
    assert_in_order(
        &debug("10 graphic 1,1\n20 draw 1,9,9\n30 end", "u 30;why cell 1,1"),
        &["cell 1,1 went from $0", "in line 20"],
    );
}

#[test]
fn why_tells_a_script_and_the_user_from_the_program() {
    let told =
        session(0, "a.bas", GAME, "line 20 set n$=\"al\"", "u 40;why n$;set var s=9;why s;s;why s");
    assert_in_order(
        &told,
        &["by the script's `set n$=\"al\"`", "s became 9 by your `set s=9`", "by your `set s=9`"],
    );
}

#[test]
fn a_script_that_leads_to_an_error_opens_before_it() {
    let listing =
        "10 for i=1 to 9999:if joy(1) then gosub 30\n20 next\n30 x=x+100:poke 3072,x:return";
    let told = session(0, "a.bas", listing, "frame 200 joy1 up", "p x;bt;why x;c;p x;rs;p x");
    assert!(told.starts_with("?ILLEGAL QUANTITY ERROR IN 30\nline 30, at 4."), "{told}");
    assert_in_order(
        &told,
        &[
            "x = 300",
            "#1  gosub, in line 10\n#2  for i = ",
            "from 200 to 300",
            "ERROR",
            "x = 300",
            "x = 200",
        ],
    );
}

#[test]
fn a_hang_that_soak_found_opens_in_its_loop() {
    let (folder, listing) = (Folder::new(), "10 n=0\n20 do:loop until n=1");
    folder.write("a.bas", listing);
    assert_eq!(folder.plus4("soak a.bas --runs 1").code, Some(1));
    let script = String::from_utf8(folder.read("soak/a-line-20-hang.input")).unwrap();
    let told = session(0, "a.bas", listing, &script, "why n");
    assert!(told.starts_with("The script has stopped.\nline 20, "), "{told}");
    assert_in_order(&told, &["n became 0 in line 10"]);
}

#[test]
fn an_error_that_a_trap_takes_can_be_caught() {
    let listing = "10 trap 40:for i=1 to 3\n20 a=1/(i=2)\n30 next:end\n40 resume next";
    assert_in_order(
        &debug(listing, "catch;c;p i;c;p i;rc;p i"),
        &["Catch 1: ?DIVISION BY ZERO ERROR IN 20\nline 20", "i = 1", "i = 3", "i = 1"],
    );
    assert_in_order(
        &session(0, "a.bas", listing, "seed 1", "p i"),
        &["which a TRAP takes\nline 20", "i = 3"],
    );
}

#[test]
fn a_run_goes_on_past_a_scripts_stop_and_never_for_ever() {
    let told = session(0, "a.bas", "10 n=n+1:goto 10", "when n=5 stop", "c;p n;s 2;p n;c");
    assert_in_order(
        &told,
        &["The script has stopped.", "n = 5", "n = 6", "Still running after 600 s."],
    );
}

#[test]
fn a_source_is_debugged_in_its_own_terms() {
    let source = "lives = 3\nagain:\n  gosub hit\n  assert lives > 0\n  goto again\nhit:\n  lives = lives - 1\n  return";
    let told = session(
        0,
        "a.p4b",
        source,
        "",
        "b hit if lives=2;c;bt;vars;d;c;why lives;rs;rs;p lives;list",
    );
    assert_in_order(
        &told,
        &[
            "1: break at row 7 (hit) if lives=2",
            "#1  gosub, in row 3 (again)",
            "lives = 2",
            "the assert in row 4 failed: lives = 0\nrow 4, at",
            "lives went from 1 to 0 in row 7 (hit)",
            "lives = 1",
            "=>   7    lives = lives - 1",
        ],
    );
}

#[test]
fn a_bad_command_is_refused_and_the_rest_go_on() {
    let told = session(
        2,
        "a.bas",
        GAME,
        "",
        "\u{feff}# note\r;;brek 10;b 15;p 1/0;finish;why cell 40,0;rev;set s=\"x\";P 1+1\r;q;p 3",
    );
    assert_in_order(
        &told,
        &[
            "1+1 = 2\n",
            "did you mean `break`",
            "no line 15",
            "?DIVISION BY ZERO",
            "no GOSUB is open",
            "columns 0 to 39",
            "could be reverse-step or",
            "expected a number",
            "7 commands could not",
        ],
    );
    assert!(!told.contains("3 = 3"));
}
