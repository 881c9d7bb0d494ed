//! Reads a text listing in any of the usual dialects, as if its lines were typed in: they are
//! sorted, a later line replaces an earlier one of the same number, and a number alone deletes.

mod case;
mod colours;
mod line;
mod notes;
mod options;
mod rows;
mod split;
#[cfg(test)]
mod tests;
mod write;

pub use line::ListedLine;
pub use options::{Case, ColourNames, Options};
pub use rows::{DIRECTIVE, MAX_LINE_NUMBER};
pub use write::{shortest_length, write};

use super::diagnostic::{Diagnostic, Level, ReadError};
use super::foreign;
use super::program::{END_LINK, LINE_OVERHEAD, MAX_SIZE, Program};
use crate::token;
use case::Capitals;
use notes::Notes;
use rows::{Row, Rows};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Listing {
    pub program: Program,
    /// One for each of the program's lines, in the same order.
    pub lines: Vec<ListedLine>,
    /// Guesses that were made, and anything that was passed over, in the order of the file.
    pub notes: Vec<Diagnostic>,
}

impl Listing {
    /// The error is the first of [`Self::read_all`].
    pub fn read(text: &str, options: Options) -> Result<Listing, ReadError> {
        let listing = Self::salvage(text, options);
        match listing.notes.iter().find(|note| note.level == Level::Error) {
            Some(error) => Err(error.clone().into()),
            None => Ok(listing),
        }
    }

    /// A failure gives every error, and the notes among them.
    pub fn read_all(text: &str, options: Options) -> Result<Listing, Vec<Diagnostic>> {
        let listing = Self::salvage(text, options);
        let has_errors = listing.notes.iter().any(|note| note.level == Level::Error);
        if has_errors { Err(listing.notes) } else { Ok(listing) }
    }

    /// As much as can be read, with the errors among the notes. If there are any, the program is
    /// good only for finding further mistakes in.
    pub fn salvage(text: &str, options: Options) -> Listing {
        let refused =
            |error| Listing { program: Program::empty(), lines: Vec::new(), notes: vec![error] };
        if let Some(refusal) = foreign::tape(text.as_bytes()) {
            return refused(refusal);
        }
        let mut source = Rows::read(text);
        colours::settle(&mut source, options.colour_names);
        let Rows { rows, tool, verbatim, tail, mut notes, .. } = source;
        if rows.is_empty() && tail.is_empty() && !notes.has_errors() {
            return refused(no_lines(text, notes.in_order().pop()));
        }
        let (guessed, note) = case::guess(&rows, tool);
        notes.extend(note.filter(|_| options.case.is_none()));

        let mut lines = BTreeMap::new();
        for (index, row) in rows.iter().enumerate() {
            let capitals = options.case.or(row.case).map_or(guessed, Capitals::from);
            let line = ListedLine::new(row, capitals, tool, &mut notes);
            if verbatim {
                lines.insert(index, line);
            } else {
                notes.extend(enter(&mut lines, line, row));
            }
        }
        let mut lines = lines.into_values().collect();
        let program = link(&mut lines, if tail.is_empty() { &END_LINK } else { &tail }, &mut notes);
        Listing { program, lines, notes: notes.in_order() }
    }
}

/// Enters a line as the prompt does, with a warning if that may not be what its author meant.
fn enter(
    lines: &mut BTreeMap<usize, ListedLine>,
    line: ListedLine,
    row: &Row,
) -> Option<Diagnostic> {
    let number = line.number;
    let is_empty = line.body.is_empty();
    // The rest of a wrapped line can start with a number, and so can a title such as `3D maze`.
    let is_no_statement = match line.body.trim_ascii_start() {
        _ if line.is_damaged => false,
        [] | [b':', ..] => false,
        body @ [b'A'..=b'Z', ..] => !body.contains(&token::EQUAL),
        [first, ..] => *first < token::END || (token::PLUS..=token::LESS).contains(first),
    };
    let earlier = match is_empty {
        true => lines.remove(&number.into()),
        false => lines.insert(number.into(), line),
    };
    let (message, help) = match earlier.map(|earlier| earlier.source_line) {
        _ if is_no_statement => (
            format!("this row is read as line {number}, but no statement starts like that"),
            "check its first word; or join it to the line above, or put ; before a title",
        ),
        Some(earlier) if is_empty => (
            format!("a number alone deletes line {number}, from row {earlier}"),
            "remove both rows",
        ),
        Some(earlier) => (
            format!("line {number} is typed twice, and this replaces the one in row {earlier}"),
            "remove one of them, or renumber it",
        ),
        None if is_empty => {
            (format!("a number alone makes no line {number}"), "for an empty line, add a colon")
        }
        None => return None,
    };
    Some(row.point(Diagnostic::new(Level::Warning, message).help(help), &row.number_span))
}

/// Links the lines. If they do not fit, it points at the first that does not, and keeps none.
fn link(lines: &mut Vec<ListedLine>, tail: &[u8], notes: &mut Notes) -> Program {
    let numbered = lines.iter().map(|line| (line.number, &line.body[..])).collect();
    Program::link(numbered, tail).unwrap_or_else(|ReadError(too_big)| {
        let mut used = tail.len();
        let first = lines.drain(..).find(|line| {
            used += line.body.len() + LINE_OVERHEAD;
            used > MAX_SIZE
        });
        notes.extend([first.into_iter().fold(*too_big, |error, line| line.point(error, 0))]);
        Program::empty()
    })
}

/// The error for a text with no numbered row. `title` points at its first row, if it has one.
fn no_lines(text: &str, title: Option<Diagnostic>) -> Diagnostic {
    let error = match text.matches(['\0', char::REPLACEMENT_CHARACTER]).next() {
        Some(stray) => super::notation::explain(stray),
        None => Diagnostic::error("there is no numbered BASIC line here")
            .help("start each line with a number, as in: 10 print \"hello\""),
    };
    Diagnostic { excerpt: title.and_then(|title| title.excerpt), ..error }
}
