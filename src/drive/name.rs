//! The names that the drive is sent: `@0:name,s,w`, of which only `name` is needed.

use super::status::{Status, require};
use crate::formats::disk::{Kind, stored_name};

/// A 1551 has no drive 1, and does not understand being asked for it.
pub const NO_DRIVE_1: Status = Status::UnknownCommand;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
    /// Reads even a file that was never closed.
    Recover,
}

pub struct Request {
    pub replaces: bool,
    pub name: Vec<u8>,
    pub kind: Option<Kind>,
    pub mode: Mode,
    /// The byte after `,l,`, or else zero.
    pub record_length: u8,
}

impl Request {
    /// Only the first letter of a type or a mode counts, and they come in either order.
    pub fn parse(text: &[u8]) -> Result<Self, Status> {
        // The length of a record can be any byte, a comma or a colon too.
        let length_at = text.windows(3).position(|three| three == b",L,").map(|at| at + 3);
        let (text, length) = text.split_at(length_at.unwrap_or(text.len()));
        let record_length = length.first().copied().unwrap_or(0);
        let replaces = text.starts_with(b"@") && text.contains(&b':');
        let mut parts = without_drive(text)?.split(|&byte| byte == b',');
        let name = stored_name(parts.next().unwrap_or_default());
        let mut request = Self { replaces, name, kind: None, mode: Mode::Read, record_length };
        for letter in parts.filter_map(|part| part.first()) {
            match letter {
                b'W' => request.mode = Mode::Write,
                b'A' => request.mode = Mode::Append,
                b'M' => request.mode = Mode::Recover,
                _ => request.kind = kind(*letter).or(request.kind),
            }
        }
        Ok(request)
    }
}

/// In a directory's pattern, `=r` picks the relative files.
pub fn listed_kind(letter: u8) -> Option<Kind> {
    kind(if letter == b'R' { b'L' } else { letter })
}

pub fn is_pattern(name: &[u8]) -> bool {
    name.iter().any(|byte| b"*?".contains(byte))
}

fn kind(letter: u8) -> Option<Kind> {
    match letter {
        b'S' => Some(Kind::Sequential),
        b'P' => Some(Kind::Program),
        b'U' => Some(Kind::User),
        b'L' => Some(Kind::Relative),
        _ => None,
    }
}

/// What follows the colon, if there is one.
pub fn without_drive(text: &[u8]) -> Result<&[u8], Status> {
    let Some((drive, rest)) = split(text, b':') else { return Ok(text) };
    require(!drive.ends_with(b"1"), NO_DRIVE_1)?;
    Ok(rest)
}

pub fn split(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}
