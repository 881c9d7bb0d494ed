//! What playing in a window and in a terminal have in common: keys, time and the watched file.

pub mod controls;
pub mod keys;
pub mod pacer;
pub mod watch;

use anyhow::Result;

use crate::machine::Machine;
use keys::Input;

/// A screen and a keyboard.
pub trait Console {
    /// What the user has done since the last call. It never waits.
    fn inputs(&mut self) -> Vec<Input>;

    /// Shows the machine's last frame and a notice, which may be empty or have several lines.
    fn show(&mut self, machine: &Machine, notice: &str) -> Result<()>;

    /// Puts a message where it can still be read when its notice has gone.
    fn log(&mut self, message: &str);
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
