//! `plus4 soak`, on programs with planted errors.

mod deep;
mod hangs;

use serde_json::json;

use super::folder::PLUS4;
use super::{Folder, assert_holds, column, with};

/// Soaks a listing, replays each error's script, and gives the errors' lines and longest script.
#[track_caller]
fn soaked(listing: &str) -> (serde_json::Value, usize) {
    let folder = with(listing, "");
    let errors = folder.json(1, "soak a.bas --runs 20 --seconds 20 --out found")["errors"].take();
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
    let result = folder.json(0, "soak a.bas --runs 20");
    assert_eq!([&result["errors"], &result["unreached"]], [&json!([]), &json!([30, 70])]);
    assert_holds(&folder.stdout("soak a.bas --runs 5"), "2 lines never reached: 30 70");
    assert!(!folder.path("soak").exists());
}

#[test]
fn the_seed_alone_decides_the_games() {
    // A machine that is not seeded draws a low number first, so the script has to hold the seed.
    let folder = with("10 if rnd(1)>.5 then a=1/0", "");
    let soak = |seed| {
        let told = folder.exits(1, &format!("soak a.bas --runs 10 --seed {seed}"));
        told + &folder.text("soak/a-line-10-error-20.input")
    };
    assert_eq!(soak(1), soak(1));
    assert_ne!(soak(1), soak(2));
}

#[test]
fn a_program_that_fixes_its_luck_never_sees_any_other() {
    let listing = "10 dim r(40):a=rnd(-3):for i=0 to 40:r(i)=rnd(1):next:a=rnd(-3)\n\
                   20 j=joy(1):x=x+(j=3)-(j=7):if rnd(1)<>r(n) then return\n\
                   30 n=n+1:if abs(x-9)<1 then s=s+1\n40 if n<40 then 20";
    assert_eq!(with(listing, "").json(0, "soak a.bas --runs 40")["errors"], json!([]));
}

#[test]
fn bad_calls_are_refused() {
    let folder = with("10 end", "");
    folder.assert_refused("soak a.bas --runs 0", "--runs");
    folder.assert_refused("soak a.bas --seconds 4000", "at most 3600");
    folder.assert_refused("soak a.bas --out a.bas", "is a file");
    folder.assert_refused("soak a.bas --until 20", "no line 20");
    folder.assert_refused("soak a.bas --until a=", "--until");
    folder.assert_refused("soak a.bas --lcov a.bas", "would overwrite");
    folder.assert_refused("soak a.bas --lcov no/a.info", "no folder");
    folder.write("late.input", "text \"never\" joy1 up\n");
    folder.assert_refused("soak a.bas --input late.input", "never came");
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let folder = with(include_str!("games/stack.bas"), "");
    let soak = |cores: &str| {
        let mut command = folder.command(PLUS4, "soak a.bas --json --until n=5 --lcov a.info");
        let output = command.env("RAYON_NUM_THREADS", cores).output().unwrap();
        (output.stdout, folder.text("soak/a-until.input"), folder.text("a.info"))
    };
    assert_eq!(soak("1"), soak("5"));
}

#[test]
fn seconds_bounds_each_game() {
    let folder = with("5 t=ti\n10 if ti-t<600 then 10\n20 return", "");
    folder.exits(0, "soak a.bas --runs 4 --seconds 5");
    folder.exits(1, "soak a.bas --runs 4 --seconds 15");
}

#[test]
fn an_error_long_after_the_start_of_an_endless_loop_is_found() {
    let folder = with("10 a=a+1:sound 1,a/20,0:goto 10", "");
    assert_holds(&folder.exits(1, "soak a.bas"), "?ILLEGAL QUANTITY ERROR IN 10");
}

#[test]
fn trapped_errors_are_listed_and_fail_on_request() {
    let listing = "10 trap 100\n20 if joy(1)=3 then a=1/0\n30 goto 20\n\
                   100 if er=20 then resume 30\n110 print\"stopped\"";
    let folder = with(listing, "");
    let result = folder.json(0, "soak a.bas --runs 10");
    assert_eq!(
        [column(&result["trapped"], "line"), column(&result["errors"], "line")],
        [json!([20]), json!([])]
    );
    assert_eq!(result["unreached"], json!([]), "STOP leads to line 110, and is no finding");
    let told = folder.exits(1, "soak a.bas --runs 10 --fail-on-trapped");
    assert_holds(&told, "?DIVISION BY ZERO ERROR IN 20, which a TRAP took");
    let replay = "a.bas --headless --input soak/a-line-20-trapped-20.input --last-lines 20";
    assert_holds(&folder.exits(0, replay), "100");
}

const SOURCE: &str = "' collect coins\nwait_here:\n    getkey answer$\n    \
    if answer$ = \"c\" then coins = coins + 1\n    assert coins < 9\n    \
    if coins < 0 then\n        print \"debt\"\n    end if\n    \
    if coins <> 4 then goto wait_here\nshop:\n    print \"shop\"\n    goto wait_here\n";

#[test]
fn a_source_is_spoken_of_in_its_own_rows_and_names() {
    let folder = Folder::new();
    folder.write("a.p4b", SOURCE);
    let told = folder.exits(1, "soak a.p4b --runs 10 --coverage");
    for part in ["the assert in row 5 failed: coins = 9", "1 row never reached: 7", "  ' collect"] {
        assert_holds(&told, part);
    }
    let replay = folder.exits(1, "a.p4b --headless --input soak/a-row-5-assert.input");
    assert_holds(&replay, "the assert in row 5 failed");
    for (goal, coins) in [("shop", "4"), ("coins=3", "3")] {
        folder.plus4(&format!("soak a.p4b --runs 10 --until {goal}"));
        let replay = folder.stdout("a.p4b --headless --input soak/a-until.input --var coins");
        assert_eq!(replay.split_whitespace().last(), Some(coins));
    }
}

#[test]
fn a_goal_that_no_game_gets_to_fails() {
    let folder = with("10 getkey a$:goto 10\n20 end", "");
    assert_holds(&folder.exits(1, "soak a.bas --runs 4 --until 20"), "no game got to --until");
}

#[test]
fn every_game_starts_with_the_given_script() {
    let listing = "10 input a$:for i=1 to len(a$):h=h*7+asc(mid$(a$,i)) and 4095:next\n\
                   20 if h*h<>4129024 then end\n30 if joy(1)<>5 then 30\n40 return";
    let hash = "SESAME".bytes().fold(0u32, |hash, code| (hash * 7 + u32::from(code)) & 4095);
    let listing = listing.replace("4129024", &(hash * hash).to_string());
    let folder = with(&listing, "idle type sesame{return}\nline 30 stop\n");
    folder.exits(1, "soak a.bas --runs 2 --input a.input");
    let script = "soak/a-line-40-error-12.input";
    assert_holds(&folder.text(script), "idle type sesame{return}");
    assert_holds(&folder.exits(1, &format!("a.bas --headless --input {script}")), "IN 40");
}

#[test]
fn a_program_that_has_ended_is_run_again_on_its_own_files() {
    let listing = "10 open 2,8,2,\"hi,s,r\":get#2,a$:close 2:if a$=\"x\" then return\n\
                   20 getkey k$:open 2,8,2,\"hi,s,w\":print#2,\"x\":close 2";
    assert_eq!(soaked(listing).0, json!([10]));
}

#[test]
fn coverage_is_shown_on_the_listing_and_written_as_lcov() {
    let listing = "10 graphic 1:a=1:if a=2 then b=1:else b=2\n20 on a goto 40,30\n30 print\n\
                   40 do while a<3:a=a+1:loop:data 1\n";
    let folder = with(listing, "");
    let told = folder.stdout("soak a.bas --coverage --lcov a.info");
    let marked = "\
~ 10 graphic 1:a=1:if a=2 then b=1:else b=2
                   ^ never true
~ 20 on a goto 40,30
     ^ never takes choice 2, never falls through
# 30 print
  40 do while a<3:a=a+1:loop:data 1
";
    assert!(told.starts_with(marked), "{told}");
    assert_holds(&told, "8 of 10 statements ran, and 4 of 7 ways through branches");
    let info = folder.text("a.info");
    let rows = info.lines().map(|row| match row.rsplit_once(',') {
        Some((place, "0")) => format!("{place},no "),
        Some((place, _)) => format!("{place},yes "),
        None => format!("{row} "),
    });
    assert_eq!(
        rows.collect::<String>(),
        "TN: SF:a.bas BRDA:1,0,0,no BRDA:1,0,1,yes BRDA:2,0,0,yes BRDA:2,0,1,no BRDA:2,0,2,no \
         BRDA:4,0,0,yes BRDA:4,0,1,yes BRF:7 BRH:4 DA:1,yes DA:2,yes DA:3,no DA:4,yes LF:4 LH:3 \
         end_of_record "
    );
}

#[test]
#[cfg(unix)]
fn a_path_is_printed_as_the_shell_takes_it() {
    let folder = Folder::new();
    folder.write("my $game.bas", "10 return");
    let output = folder.command(PLUS4, "soak").arg("my $game.bas").output().unwrap();
    let told = String::from_utf8(output.stdout).unwrap();
    assert_holds(&told, "--input 'soak/my $game-line-10-error-12.input' shows it");
}
