//! A BASIC error with the text that caused it: a listing's line, or a source's row.

use std::fmt;

use serde::Serialize;

use crate::basic::Fault;
use crate::formats::diagnostic::{Excerpt, printable};
use crate::formats::notation;
use crate::formats::program::Line;
use crate::token;
use crate::tools::source::SourceMap;

/// No line that a real machine can hold has more bytes. Of a longer one, only a part is quoted.
const LONGEST_QUOTED: usize = 255;
/// The characters that are kept on either side of the caret.
const KEPT: usize = 35;

#[derive(Clone, Serialize)]
pub struct FaultReport {
    pub message: String,
    number: Option<u8>,
    line: Option<u16>,
    /// Of the file.
    pub row: Option<usize>,
    /// The line as it lists, or a source's row.
    pub text: String,
    /// Spaces and a `^`, to go under `text`.
    pub caret: String,
}

impl FaultReport {
    pub fn new(fault: &Fault, map: &SourceMap) -> Self {
        // The program may have loaded another, or changed itself.
        let is_same = |line: &Line| Some(line.number) == fault.line() && line.body == fault.text;
        let start =
            map.program().lines().find(is_same).and_then(|it| map.address_of_line(it.number));
        let address = start.map(|start| start + fault.offset as u16);
        let (message, excerpt) = (fault.to_string(), address.and_then(|at| map.excerpt(at)));
        let (message, (text, column)) = match (&excerpt, address.and_then(|at| map.describe(at))) {
            (Some(excerpt), Some(place)) if map.is_source() => {
                (in_source(&message, fault.line().unwrap_or_default(), &place), written(excerpt))
            }
            _ => (message, listed(fault)),
        };
        let (row, caret) = (excerpt.map(|excerpt| excerpt.line), " ".repeat(column) + "^");
        Self { message, number: fault.number(), line: fault.line(), row, text, caret }
    }

    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Puts a source's place where the message has a line's number.
fn in_source(message: &str, line: u16, place: &str) -> String {
    match (
        message.strip_suffix(&format!("IN {line}")),
        message.strip_prefix(&format!("line {line}")),
    ) {
        (Some(error), _) => format!("{error}in {place}"),
        (_, Some(reason)) => format!("{place}{reason}"),
        _ => message.into(),
    }
}

/// The row, and the column of the statement.
fn written(Excerpt { text, span, .. }: &Excerpt) -> (String, usize) {
    let before = text.get(..span.start).unwrap_or_default().trim_start();
    clipped(&printable(text.trim()), before.chars().count())
}

fn listed(fault: &Fault) -> (String, usize) {
    let number = fault.line().map(|line| format!("{line} ")).unwrap_or_default();
    let (text, column) = (spell(&fault.text), spell(&fault.text[..fault.offset]).chars().count());
    let (text, column) = match fault.text.len() {
        ..=LONGEST_QUOTED => (text, column),
        _ => clipped(&text, column),
    };
    (format!("{number}{text}"), number.len() + column)
}

/// All of an ordinary text, or the part of a huge one round a column; and where that column is then.
pub fn clipped(text: &str, column: usize) -> (String, usize) {
    let length = text.chars().count();
    if length <= LONGEST_QUOTED {
        return (text.into(), column);
    }
    let start = column.saturating_sub(KEPT);
    let part: String = text.chars().skip(start).take(2 * KEPT).collect();
    let [before, after] =
        [start > 0, start + 2 * KEPT < length].map(|it| if it { "..." } else { "" });
    (format!("{before}{part}{after}"), before.len() + column - start)
}

impl fmt::Display for FaultReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n  {}\n  {}", self.message, self.text, self.caret)
    }
}

/// Tokenised text as it lists.
pub fn spell(tokens: &[u8]) -> String {
    let mut quoted = false;
    let word = |&byte: &u8| {
        quoted ^= byte == b'"';
        token::keyword(byte).filter(|_| !quoted).map_or(notation::write(byte), str::to_lowercase)
    };
    tokens.iter().map(word).collect()
}
