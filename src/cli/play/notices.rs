//! What plus4 has to say to the player while the program has the screen.

use std::time::{Duration, Instant};

use crate::host::play::keys::Input;
use crate::machine::Machine;
use crate::memory::map;

const READING_TIME: Duration = Duration::from_secs(4);
const MOST_FLASHED: usize = 2;
/// An abbreviation has only one.
const CAPITALS_BY_MISTAKE: u32 = 3;

#[derive(Default)]
pub struct Notices {
    /// Why the program is not running as it should.
    pinned: Option<String>,
    flashed: Vec<(String, Instant)>,
    capitals_in_a_row: u32,
}

impl Notices {
    /// Shows a message for a few seconds.
    pub fn flash(&mut self, message: &str) {
        self.flashed.push((message.into(), Instant::now()));
        if self.flashed.len() > MOST_FLASHED {
            self.flashed.remove(0);
        }
    }

    /// Shows a message until the next restart.
    pub fn pin(&mut self, message: String) {
        self.pinned = Some(message);
    }

    /// A newcomer types PRINT in capitals, and gets graphics.
    pub fn watch_typing(&mut self, input: &Input, machine: &Machine) {
        let (Input::Press(_, chord) | Input::Tap(chord)) = input else { return };
        let is_command = !machine.is_in_program() && machine.peek(map::QUOTE_MODE) == 0;
        let is_suspect = is_command && chord.is_capital();
        self.capitals_in_a_row = if is_suspect { self.capitals_in_a_row + 1 } else { 0 };
        if self.capitals_in_a_row == CAPITALS_BY_MISTAKE {
            self.flash("Type BASIC in small letters");
        }
    }

    /// Everything on show, followed by `modes`.
    pub fn text<'a>(&'a self, modes: impl Iterator<Item = &'a str>) -> String {
        let fresh = self.flashed.iter().filter(|(_, since)| since.elapsed() < READING_TIME);
        let messages = self.pinned.iter().chain(fresh.map(|(message, _)| message));
        messages.map(String::as_str).chain(modes).collect::<Vec<_>>().join("\n")
    }
}
