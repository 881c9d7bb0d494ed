//! What outlives a run: unsaved lines, states and settings.

use super::Folder;
use super::tty::{QUIT, Tty};

const UNSAVED: &str = "\x15";
const SAVE_STATE: &str = "\x0b";
const LOAD_STATE: &str = "\x0c";
const OPEN: &str = "\x0f";
const DELETE: &str = "\x1b[3~";

#[test]
fn typed_lines_survive_every_way_of_ending_and_are_offered_next_time() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "");
    tty.expect("READY.");
    let endings = ["quit", "TERM", "HUP", "KILL", "SEGV", "ABRT"];
    for (number, ending) in (1..).zip(endings) {
        // The machine answers the second line only when it has taken the first.
        tty.send(&format!("{number} n=n+1\r?{number}*111\r")).expect(&(number * 111).to_string());
        _ = if ending == "quit" { tty.send(QUIT) } else { tty.signal(ending) };
        tty = Tty::start(&folder, "");
        tty.expect("Unsaved lines were kept").send(UNSAVED).expect(&format!("{number} n=n+1"));
        tty.send("\r").expect("READY.");
    }
    tty.send("9 print\"lines:\"n\rrun\r").expect("LINES: 6");
    assert_eq!(tty.send(QUIT).finish(), 0);
    tty.expect("your unsaved lines are kept in");
    Tty::start(&folder, "")
        .expect("READY.")
        .send(UNSAVED)
        .expect("1 n=n+1")
        .send(DELETE)
        .expect("There are none");
}

#[test]
fn lines_that_another_plus4_takes_and_drops_are_still_kept() {
    let folder = Folder::new();
    let mut first = Tty::start(&folder, "");
    first.expect("READY.").send("1 rem mine\r?2*111\r").expect("222");
    let mut second = Tty::start(&folder, "");
    second.expect("READY.").send(UNSAVED).expect("1 rem mine").send("\r").expect("READY.");
    second.send("new\r?3*111\r").expect("333");
    assert_eq!(second.send(QUIT).finish(), 0);
    first.send("?4*111\r").expect("444").signal("KILL");
    Tty::start(&folder, "").expect("READY.").send(UNSAVED).expect("1 rem mine");
}

#[test]
fn each_program_has_a_state_that_a_later_run_loads() {
    const COUNTER: &str = "1 print\"count\"n:getkey a$:n=n+1:goto 1";
    let folder = Folder::with(COUNTER);
    folder.write("other/game.bas", COUNTER);
    let mut tty = Tty::start(&folder, "game.bas");
    tty.expect("COUNT 0")
        .send("ab")
        .expect("COUNT 2")
        .send(SAVE_STATE)
        .expect_once("Saved the state");
    assert_eq!(tty.send(QUIT).finish(), 0);
    Tty::start(&folder, "other/game.bas")
        .expect("COUNT 0")
        .send(LOAD_STATE)
        .expect_once("No state has been saved");
    Tty::start(&folder, "./game.bas")
        .expect("COUNT 0")
        .send(LOAD_STATE)
        .expect("COUNT 2")
        .send("c")
        .expect("COUNT 3");
}

#[test]
fn a_file_is_opened_from_the_menu_and_a_bad_one_is_told() {
    let folder = Folder::with("1 print\"first\"");
    folder.write("more/bad.prg", "x");
    folder.write("more/second.bas", "1 print\"second\"6*7");
    let mut tty = Tty::start(&folder, "game.bas");
    tty.expect("FIRST").send(OPEN).expect("more/").send("m\r").expect("bad.prg");
    tty.send("b\r").expect_once("error").send("s\r").expect("SECOND 42");
}

#[test]
fn settings_rebind_keys_and_headless_runs_never_read_them() {
    let folder = Folder::with("1 print\"on\":do:loop until joy(1)=7:print\"left\"");
    let path = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let path = format!("{path}/plus4/settings.toml");
    folder.write(
        &path,
        "\u{feff}[stick]\r\nleft = ['Left', 'j']\r\n[hotkeys]\r\nquit = 'ctrl+x'\r\n",
    );
    let mut tty = Tty::start(&folder, "game.bas --arrows joy1");
    assert_eq!(tty.expect("ON").send("j").expect("LEFT").send("\x18").finish(), 0);

    for (settings, why) in [
        ("[hotkeys]\nquite = 'F9'", "has no \"quite\""),
        ("[stick]\nup = 'w'\nfire = 'W'", "W is given to both"),
        ("[hotkeys]\npause = 'Pause'", "is no key"),
        ("scale = 0", "from 1 to 16"),
        ("version = 2", "newer plus4"),
    ] {
        folder.write(&path, settings);
        folder.assert_refused("game.bas --terminal", why);
    }
    assert!(folder.stdout("game.bas --headless --frames 9").contains("ON"));
}
