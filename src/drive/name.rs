//! The names that the drive is sent: `@0:name,s,w`, of which only `name` is needed.

use super::status::{Status, require};
use crate::formats::disk::{Kind, stored_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
}

pub struct Request {
    pub replaces: bool,
    pub name: Vec<u8>,
    pub kind: Option<Kind>,
    pub mode: Mode,
}

impl Request {
    /// Only the first letter of a type or a mode counts, and they come in either order.
    pub fn parse(text: &[u8]) -> Result<Self, Status> {
        let replaces = text.starts_with(b"@") && text.contains(&b':');
        let mut parts = without_drive(text)?.split(|&byte| byte == b',');
        let name = stored_name(parts.next().unwrap_or_default());
        require(!name.is_empty(), Status::NoName)?;
        let mut request = Self { replaces, name, kind: None, mode: Mode::Read };
        for letter in parts.filter_map(|part| part.first()) {
            match letter {
                b'W' => request.mode = Mode::Write,
                b'A' => request.mode = Mode::Append,
                _ => request.kind = kind(*letter).or(request.kind),
            }
        }
        Ok(request)
    }
}

pub fn kind(letter: u8) -> Option<Kind> {
    match letter {
        b'S' => Some(Kind::Sequential),
        b'P' => Some(Kind::Program),
        b'U' => Some(Kind::User),
        b'L' => Some(Kind::Relative),
        _ => None,
    }
}

/// What follows the colon, if there is one. This unit has no drive 1.
pub fn without_drive(text: &[u8]) -> Result<&[u8], Status> {
    let Some((drive, rest)) = split(text, b':') else { return Ok(text) };
    require(!drive.ends_with(b"1"), Status::NotReady)?;
    Ok(rest)
}

pub fn split(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}
