//! The real window, on a virtual X display, worked with xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use plus4::Picture;

use super::{Folder, PLUS4, wait_until};

/// Turns the border to the colour whose number is JOY's, plus 16.
const STICK_GAUGE: &str = "1 poke 65305,16+joy(1):goto 1";
const ORANGE: u8 = 0x48;

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    plus4: Running,
    _server: Running,
    folder: &'a Folder,
    display: String,
    window: String,
}

impl<'a> Desktop<'a> {
    pub fn start(folder: &'a Folder, arguments: &str) -> Self {
        Self::with_layout(folder, arguments, "us")
    }

    fn with_layout(folder: &'a Folder, arguments: &str, layout: &str) -> Self {
        let mut xvfb = folder.command("Xvfb", "-displayfd 1 -screen 0 1920x1400x24 -nolisten tcp");
        let xvfb = xvfb.arg("-noreset").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Running(xvfb.spawn().expect("install xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        let display = format!(":{}", number.unwrap());
        // The first key resets the display's layout, and a window may miss a later change.
        for (program, arguments) in [("xdotool", "key Shift_L"), ("setxkbmap", layout)] {
            let status = folder.command(program, arguments).env("DISPLAY", &display).status();
            assert!(status.expect("install xdotool and x11-xkb-utils").success());
        }
        let stderr = std::fs::File::create(folder.path("stderr")).unwrap();
        let plus4 =
            folder.command(PLUS4, arguments).env("DISPLAY", &display).stderr(stderr).spawn();
        let plus4 = Running(plus4.unwrap());
        let mut desktop = Self { plus4, _server: server, folder, display, window: String::new() };
        wait_until("the window", || {
            let mut search = desktop.tool("xdotool", "search --onlyvisible --name plus4$");
            desktop.window = String::from_utf8(search.output().unwrap().stdout).unwrap();
            !desktop.window.is_empty()
        });
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.command(program, &arguments.replace("WINDOW", &self.window));
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(self.tool("xdotool", arguments).status().unwrap().success());
    }

    pub fn stderr(&self) -> String {
        String::from_utf8(self.folder.read("stderr")).unwrap()
    }

    pub fn quit(mut self) {
        self.xdotool("key ctrl+q");
        wait_until("the end", || self.plus4.0.try_wait().unwrap().is_some());
        assert!(self.plus4.0.wait().unwrap().success());
    }

    /// What the display shows in the window, row by row.
    fn pixels(&self) -> Vec<Vec<[u8; 3]>> {
        let mut dump = Vec::new();
        // xwd fails while the window changes its size.
        wait_until("a picture of the window", || {
            let output = self.tool("xwd", "-silent -id WINDOW").output().expect("install x11-apps");
            dump = output.stdout;
            output.status.success()
        });
        let field =
            |at: usize| u32::from_be_bytes(dump[4 * at..][..4].try_into().unwrap()) as usize;
        let (header, row_bytes, colours) = (field(0), field(12), field(19));
        let row = |row: &[u8]| row.chunks(4).map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        dump[header + 12 * colours..].chunks(row_bytes).map(row).collect()
    }

    #[track_caller]
    pub fn expect_border(&self, colour: u8) {
        wait_until("the border's colour", || self.pixels()[0][0] == Picture::rgb(colour));
    }
}

#[test]
fn holding_an_arrow_moves_the_paddle_and_the_game_replays() {
    let folder = Folder::with(include_str!("../../programs/b-breakout.bas"));
    let desktop = Desktop::start(&folder, "game.bas --record game.input --ram played.ram");
    // By its colour, or the screen before the game, or a notice, would pass for it. The ball is
    // round, so it never has this corner of the cell.
    let has_paddle =
        |row: usize| desktop.pixels()[2 * (44 + 8 * row)][2 * (32 + 8)] == Picture::rgb(ORANGE);
    wait_until("the paddle", || has_paddle(7));
    assert!(!has_paddle(22));
    desktop.xdotool("keydown Down");
    wait_until("the paddle to reach the bottom", || has_paddle(22));
    desktop.xdotool("keyup Down");
    desktop.quit();
    folder.replay();
}

#[test]
fn a_key_does_not_stick_when_the_focus_goes() {
    let folder = Folder::with(STICK_GAUGE);
    let desktop = Desktop::start(&folder, "game.bas");
    desktop.expect_border(16);
    desktop.xdotool("keydown Right");
    desktop.expect_border(16 + 3);
    // The root window takes the focus, and with it the release.
    let root = desktop.tool("xdotool", "search --maxdepth 0 --name .*").output().unwrap().stdout;
    desktop.xdotool(&format!("mousemove 0 0 windowfocus {}", String::from_utf8(root).unwrap()));
    desktop.expect_border(16);
    desktop.xdotool("keyup Right windowfocus --sync WINDOW keydown Right");
    desktop.expect_border(16 + 3);
}

#[test]
fn a_german_keyboard_types_what_its_keys_say() {
    let folder = Folder::with("1 poke 65305,2:input a$:if a$=\"z(+;=@\" then poke 65305,5");
    let desktop = Desktop::with_layout(&folder, "game.bas", "de");
    desktop.expect_border(2);
    // By position: where a US keyboard has y, *, ], < and ), then AltGr with q, and Return.
    desktop.xdotool("key 29 50+17 35 50+59 50+19 108+24 36");
    desktop.expect_border(5);
}

#[test]
fn pixels_stay_square_and_even_at_any_size() {
    let folder = Folder::with("1 color 4,3:graphic 1,1:draw 1,5,5\n2 goto 2");
    let desktop = Desktop::start(&folder, "game.bas");
    for (width, height, scale) in [(1300, 860, 3), (801, 777, 2), (700, 540, 2), (350, 250, 1)] {
        desktop.xdotool(&format!("windowsize --sync WINDOW {width} {height}"));
        wait_until("one black dot, in a margin of the border's colour", || {
            let pixels = desktop.pixels();
            let upper_half = pixels[..height / 2].iter().flatten();
            let is_filled = pixels[0][0] == pixels[height / 2][width - 1];
            is_filled && upper_half.filter(|&&rgb| rgb == [0; 3]).count() == scale * scale
        });
    }
}

#[test]
fn with_no_sound_device_there_is_one_notice() {
    let folder = Folder::with(STICK_GAUGE);
    let desktop = Desktop::start(&folder, "game.bas");
    wait_until("the notice", || desktop.stderr().contains("no sound device"));
    desktop.expect_border(16);
    let stderr = desktop.stderr();
    assert!(stderr.starts_with("Esc STOP") && stderr.lines().count() == 2, "{stderr}");
    desktop.quit();
}

#[test]
fn the_window_opens_at_a_scale_and_fills_the_screen_and_comes_back() {
    let folder = Folder::with(STICK_GAUGE);
    let desktop = Desktop::start(&folder, "game.bas --scale 3");
    for (width, height) in [(1152, 864), (1920, 1400), (1152, 864)] {
        desktop.expect_border(16);
        wait_until("the size", || {
            let pixels = desktop.pixels();
            (pixels.first().map(Vec::len), pixels.len()) == (Some(width), height)
        });
        desktop.xdotool("key F11");
    }
}

#[test]
fn a_program_that_is_copied_pastes_back() {
    let folder = Folder::with("1 poke 65305,2\n2 if k then poke 65305,k");
    let desktop = Desktop::start(&folder, "game.bas");
    desktop.expect_border(2);
    desktop.xdotool("key ctrl+c type new");
    desktop.xdotool("key Return type poke65305,4");
    desktop.xdotool("key Return");
    desktop.expect_border(4);
    desktop.xdotool("key ctrl+v type k=5:goto2");
    desktop.xdotool("key Return");
    desktop.expect_border(5);
}

#[test]
fn the_mouse_steers_and_fires_when_asked_to() {
    let folder = Folder::with(
        "1 poke 65305,2:do:loop until joy(1)=3:poke 65305,3:do:loop until joy(1)>127:poke 65305,4",
    );
    let desktop = Desktop::start(&folder, "game.bas --mouse");
    desktop.expect_border(2);
    wait_until("a move to the right", || {
        desktop.xdotool("mousemove --window WINDOW 100 300 sleep 0.2 mousemove_relative 500 0");
        desktop.pixels()[0][0] == Picture::rgb(3)
    });
    desktop.xdotool("mousedown 1");
    desktop.expect_border(4);
}

#[test]
fn holding_page_up_rewinds_and_the_recording_replays() {
    let folder = Folder::with("1 poke 65305,2:getkey a$:poke 65305,asc(a$)-46:getkey a$");
    let desktop = Desktop::start(&folder, "game.bas --record game.input --ram played.ram");
    desktop.expect_border(2);
    desktop.xdotool("sleep 0.5 key 1");
    desktop.expect_border(3);
    desktop.xdotool("keydown Prior");
    wait_until("the key to be undone", || desktop.pixels()[0][0] != Picture::rgb(3));
    desktop.xdotool("sleep 0.5 keyup Prior");
    desktop.expect_border(2);
    desktop.xdotool("key 2");
    desktop.expect_border(4);
    desktop.quit();
    folder.replay();
}
