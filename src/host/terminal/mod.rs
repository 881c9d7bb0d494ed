//! The terminal as a console: taking it over, drawing on it, and leaving it as it was found.

mod cells;
mod keyboard;
mod layout;
mod likeness;
mod painter;
mod palette;
mod squeeze;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::event::{self, Event, KeyboardEnhancementFlags as Reports};
use crossterm::{cursor, execute, style, terminal};

use super::console::Console;
use crate::play::{Command, Input, Session};
use keyboard::Keyboard;
use painter::Painter;
use squeeze::Squeeze;

/// For a terminal that does not know its own size, such as a serial line.
const USUAL_SIZE: (u16, u16) = (80, 25);

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    events: Receiver<Event>,
    keyboard: Keyboard,
    painter: Painter,
    squeeze: Squeeze,
    /// To be printed when the terminal is itself again.
    messages: Vec<String>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "--terminal needs a terminal for input and output\n\
             run it in one (over SSH, with `ssh -t`), or use --headless"
        );
        // The first poll starts listening for a change of size, so it comes before the size is read.
        event::poll(Duration::ZERO).context("cannot read from the terminal")?;
        let (sender, events) = channel();
        let (keyboard, (squeeze, messages)) = (Keyboard::new(cfg!(windows)), Default::default());
        let terminal = Self { events, keyboard, painter: blank_painter(), squeeze, messages };
        take_over().context("cannot set up the terminal")?;
        // Reading can hang when the line drops, which must not hold up the signal that says so.
        thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(terminal)
    }
}

impl Console for Terminal {
    fn inputs(&mut self) -> Vec<Input> {
        let mut events = Vec::new();
        loop {
            match self.events.try_recv() {
                Ok(Event::Resize(..)) => self.painter = blank_painter(),
                Ok(event) => events.push(event),
                Err(TryRecvError::Empty) => return self.keyboard.inputs(events),
                Err(TryRecvError::Disconnected) => return vec![Input::Command(Command::Quit)],
            }
        }
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        let cells = layout::arrange(session, &mut self.squeeze, self.painter.size);
        send(&self.painter.paint(&cells, session.machine().standard()))
    }

    /// By the terminal, so that it reaches the user's own clipboard over SSH too.
    fn copy(&mut self, text: &str) -> Result<()> {
        send(&format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)))
    }

    /// A terminal usually pastes by itself, but the Windows console passes Ctrl+V on.
    fn pasted(&mut self) -> Result<String> {
        #[cfg(feature = "window")]
        if let Ok(text) = super::clipboard::Clipboard::default().text() {
            return Ok(text);
        }
        anyhow::bail!("use your terminal's own key to paste")
    }

    fn log(&mut self, message: &str) {
        if !self.messages.iter().any(|known| known == message) {
            self.messages.push(message.into());
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        self.messages.iter().for_each(|message| crate::host::process::tell(message));
    }
}

fn send(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    written.context("cannot write to the terminal")
}

fn blank_painter() -> Painter {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or(USUAL_SIZE);
    Painter::new((columns.into(), rows.into()), style::available_color_count() > 256)
}

fn take_over() -> io::Result<()> {
    // A panic's message would vanish with the alternate screen.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    terminal::enable_raw_mode()?;
    IS_TAKEN_OVER.store(true, Ordering::SeqCst);
    let mut out = io::stdout();
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
    // A terminal that lacks these ignores them, except that the Windows console refuses.
    let releases = Reports::DISAMBIGUATE_ESCAPE_CODES | Reports::REPORT_EVENT_TYPES;
    let _ = execute!(out, event::EnableFocusChange, event::EnableBracketedPaste);
    let _ = execute!(out, event::PushKeyboardEnhancementFlags(releases));
    Ok(())
}

/// Each part is tried, since a failure here has no remedy.
fn restore() {
    if IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, event::PopKeyboardEnhancementFlags);
        let _ = execute!(out, event::DisableFocusChange, event::DisableBracketedPaste);
        // First, since it can bring back the colours and the wrapping that were last saved.
        let _ = execute!(out, terminal::LeaveAlternateScreen);
        let _ = execute!(out, style::ResetColor, terminal::EnableLineWrap, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize};

    /// No program can make plus4 panic, so the test runs itself in a terminal, and panics there.
    #[test]
    fn a_panic_leaves_its_message_on_a_restored_terminal() {
        const IS_INNER: &str = "PLUS4_TEST_PANICS";
        if std::env::var_os(IS_INNER).is_some() {
            std::mem::forget(Terminal::open().unwrap());
            panic!("on purpose");
        }
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_leaves_its_message"]);
        command.env(IS_INNER, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut terminal = vt100::Parser::default();
        io::copy(&mut pty.master.try_clone_reader().unwrap(), &mut terminal).unwrap();
        assert!(!child.wait().unwrap().success());
        let screen = terminal.screen();
        assert!(screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(pty.master.get_termios(), settings);
    }
}
