//! What plus4 has to say to the player while the program has the screen.

use super::chord::Chord;
use super::input::Input;
use crate::machine::Machine;
use crate::memory::map;

/// About four seconds.
const READING_TICKS: u32 = 200;
const MOST_FLASHED: usize = 3;
/// An abbreviation has only one.
const CAPITALS_BY_MISTAKE: u32 = 3;

#[derive(Default)]
pub struct Notices {
    /// Why the program is not running as it should.
    pinned: Option<String>,
    /// What stays until the user has pressed a key.
    greetings: Vec<String>,
    /// Each with the ticks that it has left.
    flashed: Vec<(String, u32)>,
    capitals_in_a_row: u32,
}

impl Notices {
    /// Shows a message for a few seconds.
    pub fn flash(&mut self, message: &str) {
        if message.is_empty() {
            return;
        }
        self.flashed.retain(|(old, _)| old != message);
        self.flashed.push((message.into(), READING_TICKS));
        if self.flashed.len() > MOST_FLASHED {
            self.flashed.remove(0);
        }
    }

    /// Shows a message until the next restart.
    pub fn pin(&mut self, message: String) {
        self.pinned = Some(message);
    }

    /// Shows a message until the next key.
    pub fn greet(&mut self, message: String) {
        self.greetings.push(message);
    }

    pub fn tick(&mut self) {
        self.flashed.iter_mut().for_each(|(_, left)| *left -= 1);
        self.flashed.retain(|&(_, left)| left > 0);
    }

    /// A newcomer types PRINT in capitals, and gets graphics.
    pub fn watch_typing(&mut self, input: &Input, machine: &Machine) {
        if matches!(input, Input::Press { .. } | Input::Paste(_) | Input::Command(_)) {
            self.greetings.clear();
        }
        let &Input::Press { key, held, .. } = input else { return };
        let is_command = !machine.is_in_program() && machine.peek(map::QUOTE_MODE) == 0;
        let is_suspect = is_command && Chord::of(key, held).is_some_and(Chord::is_capital);
        self.capitals_in_a_row = if is_suspect { self.capitals_in_a_row + 1 } else { 0 };
        if self.capitals_in_a_row == CAPITALS_BY_MISTAKE {
            self.flash("Type BASIC in small letters");
        }
    }

    pub fn on_show(&self) -> impl Iterator<Item = &String> {
        let flashed = self.flashed.iter().map(|(message, _)| message);
        self.pinned.iter().chain(&self.greetings).chain(flashed)
    }
}

/// A notice as rows of at most `width` characters, broken between words where that is possible.
pub fn wrap(notice: &str, width: usize) -> Vec<Vec<char>> {
    let mut rows = Vec::new();
    for line in notice.lines() {
        let line: Vec<char> = line.chars().collect();
        let mut rest = &line[..];
        while rest.len() > width && width > 0 {
            let blank = rest[..=width].iter().rposition(|&c| c == ' ').filter(|&at| at > 0);
            rows.push(rest[..blank.unwrap_or(width)].to_vec());
            rest = &rest[blank.map_or(width, |at| at + 1)..];
        }
        rows.push(rest.to_vec());
    }
    rows
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_notice_breaks_between_words_or_else_inside_one() {
        let rows = super::wrap("no sound today\nunbreakable", 8);
        let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
        assert_eq!(rows, ["no sound", "today", "unbreaka", "ble"]);
    }
}
