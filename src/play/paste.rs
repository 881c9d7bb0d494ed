//! Pasting a listing. Typing it would take a while, and would spoil a line that is too long for the
//! editor or holds a code that the editor acts on, so its lines go straight into the program.

use std::collections::BTreeMap;

use crate::formats::listing::DIRECTIVE;
use crate::formats::program::END_LINK;
use crate::formats::{Program, ReadError};

/// Splits a text into the listing that it starts with, and any commands after that. Part of a line,
/// or one short line, is no listing: it is to be typed where the cursor is.
pub fn split(text: &str) -> Option<(&str, &str)> {
    const LONGEST_TYPED: usize = 80;
    let is_line = |row: &str| row.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let rows = || text.split_inclusive(['\n', '\r']);
    let first = rows().find(|row| !row.trim().is_empty())?;
    let last =
        rows().enumerate().filter(|(_, row)| is_line(row) || row.starts_with(DIRECTIVE)).last()?.0;
    let (listing, rest) = text.split_at(rows().take(last + 1).map(str::len).sum());
    let is_listing = is_line(first) || first.trim_start().starts_with([';', '#']);
    let is_whole = listing.trim().contains(['\n', '\r']) || listing.len() > LONGEST_TYPED;
    (is_listing && is_whole).then_some((listing, rest.trim_start()))
}

/// The program with the listing's lines entered, each in place of any with its number.
pub fn merge(program: &Program, pasted: Program) -> Result<Program, ReadError> {
    if super::draft::is_empty(program) {
        return Ok(pasted);
    }
    let lines = program.lines().chain(pasted.lines()).map(|line| (line.number, line.body));
    Program::link(BTreeMap::from_iter(lines).into_iter().collect(), &END_LINK)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn only_whole_lines_are_a_listing() {
        assert_eq!(split("10 a\r\n20 b\r\nrun\r\n"), Some(("10 a\r\n20 b\r", "run\r\n")));
        assert_eq!(["10 print\n", "new\n10 a\n20 b", "", "x"].map(split), [None; 4]);
    }
}
