//! `--terminal`, and through it what it shares with the window: hotkeys, scripts, the disk,
//! `--watch` and `--record`.

use super::tty::{QUIT, Tty};
use super::{Folder, colour, wait_until};

const B_BREAKOUT: &str = include_str!("../../programs/b-breakout.bas");
const PAUSE: &str = "\x10";
const RESTART: &str = "\x12";
const WARP: &str = "\x17";
const DOWN: &str = "\x1b[B";
const F12: &str = "\x1b[24~";

#[test]
fn a_game_shows_what_is_in_screen_ram_and_replays_to_the_same_ram() {
    let folder = Folder::with(B_BREAKOUT);
    let mut tty = Tty::start(&folder, "game.bas --speed 3 --record game.input --ram played.ram");
    tty.expect("P= 0");
    wait_until("the paddle to move", || {
        tty.send(DOWN).screen().cell(1 + 15, 2 + 1).unwrap().contents() == "▌"
    });
    let screen = tty.send(PAUSE).expect("Paused").screen();
    assert_eq!(tty.send(QUIT).finish(), 0);

    let (text, ram) = (folder.replay(), folder.read("played.ram"));
    for (row, line) in (0..25).zip(text.lines().skip(1)) {
        for (column, glyph) in (0..40).zip(line.chars().skip(1)) {
            let cell = screen.cell(1 + row, 2 + column).unwrap();
            let at = usize::from(40 * row + column);
            let (ink, paper) = (colour(ram[2048 + at]), colour(ram[0xFF15]));
            let (ink, paper) = if ram[3072 + at] < 128 { (ink, paper) } else { (paper, ink) };
            assert_eq!((cell.contents(), cell.bgcolor()), (glyph.to_string().as_str(), paper));
            assert!(glyph == ' ' || cell.fgcolor() == ink, "row {row}, column {column}");
        }
    }
}

#[test]
fn a_tick_of_b_breakout_takes_under_sixty_bytes() {
    let folder = Folder::with(B_BREAKOUT);
    folder.write(
        "game.input",
        "line 4 joy1 down\nline 4 pass 16 joy1 up\nline 4 pass 34 joy1 down\nline 4 pass 52 joy1 up\n\
         line 4 pass 70 joy1 down\nline 4 pass 88 joy1 up\nline 4 pass 101 stop",
    );
    let mut tty = Tty::start(&folder, "game.bas --input game.input");
    assert_eq!(tty.finish(), 0);
    let bytes = String::from_utf8(tty.bytes()).unwrap();
    let rally = &bytes[bytes.find('●').unwrap()..];
    assert!(rally.len() < 60 * 100, "{} bytes in 100 ticks", rally.len());
}

#[test]
fn the_prompt_takes_keys_and_pastes_and_escape_is_stop() {
    let folder = Folder::with("");
    let mut tty = Tty::start(&folder, "");
    tty.expect("READY.").send("print 1000*(2+5)x\x7f\r").expect(" 7000");
    tty.send("\x1b[200~10 print 6*7\n20 goto 20\nrun\n\x1b[201~").expect(" 42");
    tty.send("\x1b").expect("BREAK IN 20");
}

#[test]
fn a_terminal_that_reports_releases_holds_the_stick_until_then() {
    let folder = Folder::with(
        "1 print\"go\":do:loop until joy(1)=5:t=ti\n2 do:loop while joy(1)=5 and ti<t+60\n3 print\"held\";joy(1):do:loop while joy(1):print\"let go\"",
    );
    let mut tty = Tty::start(&folder, "game.bas --arrows joy1");
    tty.expect("GO").send("\x1b[1;1:3A").send(DOWN).expect("HELD 5");
    tty.send("\x1b[1;1:3B").expect("LET GO");
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let folder = Folder::with("1 print\"on\"\n2 goto 2");
    let endings: [fn(&mut Tty) -> &mut Tty; 4] = [
        |tty| tty.send(QUIT),
        |tty| tty.send("\x03"),
        |tty| tty.signal("TERM"),
        |tty| tty.signal("INT"),
    ];
    for end in endings {
        let mut tty = Tty::start(&folder, "game.bas");
        assert!(tty.expect("ON").screen().alternate_screen());
        assert_eq!(end(&mut tty).finish(), 0);
    }
}

#[test]
fn any_size_will_do_and_a_short_terminal_follows_the_cursor() {
    let folder = Folder::with("1 for i=1 to 30:print i:next");
    let mut tty = Tty::start(&folder, "game.bas");
    tty.expect("READY.").resize(3, 2).expect("REA");
    tty.resize(80, 24).expect("READY.").send("rem here").expect("REM HERE");
    assert_eq!(tty.resize(200, 40).expect("REM HERE").send(QUIT).finish(), 0);
}

#[test]
fn a_program_cannot_send_escape_sequences() {
    let folder = Folder::with(
        "1 print chr$(27)\"]0;x\"chr$(7)chr$(155)\"6n\":for i=0 to 255:poke 3272+i,i:next:print\"done\"",
    );
    let mut tty = Tty::start(&folder, "game.bas");
    let bytes = String::from_utf8(tty.expect("DONE").expect("READY.").bytes()).unwrap();
    let (_, drawing) = bytes.split_once("\x1b[2J").unwrap();
    // Our own steps left, down and up, and saving and restoring the cursor.
    let own = ["\x08", "\x0b", "\x1bM", "\x1b7", "\x1b8"];
    let drawing = own.iter().fold(drawing.to_owned(), |rest, code| rest.replace(code, ""));
    for piece in drawing.split("\x1b[").skip(1) {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        assert!(rest.starts_with(['m', 'H', 'G']) && !rest.contains(char::is_control), "{piece:?}");
    }
    // Had the program sent one of those, its characters would be out of place.
    let (screen, text) = (tty.screen(), folder.stdout("game.bas --headless"));
    for (row, line) in (0..12).zip(text.lines().skip(1)).skip(5) {
        for (column, glyph) in (0..40).zip(line.chars().skip(1)) {
            assert_eq!(screen.cell(1 + row, 2 + column).unwrap().contents(), glyph.to_string());
        }
    }
}

#[test]
fn watch_restarts_on_each_save_and_outlives_broken_ones() {
    let folder = Folder::with("1 print\"{nonsense}\"");
    let mut tty = Tty::start(&folder, "game.bas --watch");
    tty.expect("{nonsense}");
    folder.write("game.bas", "1 print\"first\"");
    tty.expect("FIRST");
    wait_until("the error to go", || !tty.screen().contents().contains("nonsense"));
    folder.write("game.bas", "1 print\"{rubbish}\"");
    tty.expect("{rubbish}");
    folder.write("new.bas", "1 print\"second\"");
    std::fs::rename(folder.path("new.bas"), folder.path("game.bas")).unwrap();
    assert_eq!(tty.expect("SECOND").send(QUIT).finish(), 0);
}

#[test]
fn saves_last_through_a_restart_a_reload_and_a_kill() {
    let counter = "1 open 2,8,2,\"runs,s,r\":if ds=0 then input#2,n\n\
                   2 close 2:open 2,8,2,\"@0:runs,s,w\":print#2,n+1:close 2:print\"run\"n+1";
    let folder = Folder::with(counter);
    let mut tty = Tty::start(&folder, "game.bas --watch");
    tty.expect("RUN 1").expect_once("saved files").send(RESTART).expect("RUN 2");
    folder.write("game.bas", format!("{counter}\n"));
    tty.expect("RUN 3").signal("KILL");
    Tty::start(&folder, "game.bas").expect("RUN 4");
}

#[test]
fn warp_and_speed_max_get_through_two_minutes() {
    let folder = Folder::with("1 print\"on\":do:loop until ti>7200:print\"late\"");
    Tty::start(&folder, "game.bas --speed max").expect("LATE");
    Tty::start(&folder, "game.bas").expect("ON").send(WARP).expect("LATE");
}

#[test]
fn a_screenshot_never_replaces_a_file() {
    let folder = Folder::with("1 print\"on\"");
    folder.write("plus4-1.png", "mine");
    let mut tty = Tty::start(&folder, "game.bas");
    tty.expect("ON").send(F12).expect_once("plus4-2.png");
    assert_eq!(folder.read("plus4-1.png"), b"mine");
    assert!(folder.read("plus4-2.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_recording_has_a_scripts_events_as_well_as_the_keys() {
    let folder = Folder::with("1 input a$:print\"got \"a$:goto 1");
    folder.write(
        "start.input",
        "idle type one{return}\nafter 40 type t\ntext \"got tx\" type end{return}",
    );
    let arguments =
        "game.bas --input start.input --record game.input --ram played.ram --gif game.gif";
    let mut tty = Tty::start(&folder, arguments);
    tty.expect("GOT ONE").send(" \x7f").expect("? T").send("x\r").expect("GOT END");
    assert_eq!(tty.send(QUIT).finish(), 0);
    assert!(folder.replay().contains("GOT END"));
    assert!(folder.read("game.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_halt_stays_on_show_unless_there_is_a_limit() {
    let folder = Folder::with("1 poke 65287,64");
    assert_eq!(Tty::start(&folder, "game.bas").expect("Ctrl+R restarts").send(QUIT).finish(), 1);
    assert_eq!(Tty::start(&folder, "game.bas --frames 50").finish(), 1);
}

#[test]
fn a_restart_keeps_typed_lines_even_after_a_halt() {
    let folder = Folder::with("");
    let mut tty = Tty::start(&folder, "");
    tty.expect("READY.")
        .send("\x1b[200~1 print 6*7\ngraphic 1:graphic 0:poke 1630,2:sys 1630\n\x1b[201~");
    tty.expect("Ctrl+R restarts").send(RESTART).expect_once("memory");
    tty.send("run\r").expect(" 42");
}

#[test]
fn capitals_at_the_prompt_get_a_hint() {
    let folder = Folder::with("");
    Tty::start(&folder, "").expect("READY.").send("PRINT").expect_once("small");
}

#[test]
fn watch_takes_a_source_and_tells_its_errors_by_row() {
    let folder = Folder::new();
    folder.write("game.p4b", "score = 41\nprint score\n");
    let mut tty = Tty::start(&folder, "game.p4b --watch");
    tty.expect(" 41");
    folder.write("game.p4b", "score = 42\nprint score\ngoto nowhere\n");
    tty.expect("nowhere");
    folder.write("game.p4b", "score = 43\nprint score\nprint 1 / (score - 43)\n");
    tty.expect(" 43").expect("1 / (score - 43)");
}

#[test]
fn a_game_is_found_by_its_title_and_starts_with_its_controls() {
    let folder = Folder::new();
    Tty::start(&folder, "B-Breakout").expect("P= 0").expect_once("Up and Down move the paddle");
}

#[test]
fn a_failed_assert_stays_on_show_and_a_failed_script_ends_the_run() {
    let folder = Folder::with("1 n=1\n2 goto 2");
    folder.write("game.p4b", "lives = 3\nlives = lives - 4\nassert lives >= 0\nprint lives\n");
    let mut tty = Tty::start(&folder, "game.p4b");
    tty.expect("assert in row 3").send("\x1b").expect("READY.").send("run\r").expect("-1");
    folder.write("game.input", "frame 9 expect n=2");
    assert_eq!(Tty::start(&folder, "game.bas --input game.input").finish(), 1);
}
