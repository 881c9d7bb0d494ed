//! plus4 in a real pseudo-terminal, with a terminal emulator reading what it prints.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::{Folder, PLUS4, wait_until};

pub const QUIT: &str = "\x11";

pub struct Tty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    first_settings: String,
}

impl Tty {
    /// In a terminal of 80 x 30, where the screen starts at row 1 and column 2.
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        let pty = portable_pty::native_pty_system().openpty(size(80, 30)).unwrap();
        let first_settings = format!("{:?}", pty.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(PLUS4);
        command.args(["--terminal", "--mute"].into_iter().chain(arguments.split_whitespace()));
        command.cwd(folder.path(""));
        command.env("HOME", folder.path(""));
        command.env("XDG_DATA_HOME", folder.path(""));
        command.env_remove("XDG_CONFIG_HOME");
        command.env("COLORTERM", "truecolor");
        let child = pty.slave.spawn_command(command).unwrap();
        let output = Arc::new(Mutex::new((vt100::Parser::new(side(30), side(80), 0), Vec::new())));
        let (mut reader, shared) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&output));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let (parser, all) = &mut *shared.lock().unwrap();
                parser.process(&bytes[..count]);
                all.extend(&bytes[..count]);
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { master: pty.master, keyboard, child, output, first_settings }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// As in some real terminals, what was on show is lost.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let mut output = self.output.lock().unwrap();
        output.0.screen_mut().set_size(side(rows), side(columns));
        output.0.process(b"\x1b[2J");
        self.master.resize(size(columns, rows)).unwrap();
        drop(output);
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.output.lock().unwrap().1.clone()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        wait_until(text, || self.screen().contents().contains(text));
        self
    }

    /// For a notice, which may have gone again by the time that we look, so all output is replayed.
    #[track_caller]
    pub fn expect_once(&mut self, text: &str) -> &mut Self {
        wait_until(text, || {
            let (mut replay, bytes) = (vt100::Parser::new(side(30), side(80), 0), self.bytes());
            bytes.split_inclusive(|&byte| byte == 0x1b).any(|piece| {
                replay.process(piece);
                replay.screen().contents().contains(text)
            })
        });
        self
    }

    /// Waits for the end, checks that the terminal is as it was found, and gives the exit code.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        wait_until("the end", || self.child.try_wait().unwrap().is_some());
        wait_until("the first screen, with its cursor", || {
            let screen = self.screen();
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
        });
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.first_settings);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen().contents());
        }
        if self.child.try_wait().is_ok_and(|ended| ended.is_none()) {
            let _ = self.child.kill();
        }
    }
}

fn side(cells: u16) -> std::num::NonZeroU16 {
    cells.try_into().unwrap()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}
