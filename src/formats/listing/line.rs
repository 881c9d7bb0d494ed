//! One line of a listing: what was written, what that types, and what the machine stores.

use super::{case::Capitals, notes::Notes, options::Tool, rows::Row};
use crate::formats::diagnostic::{Diagnostic, Level};
use crate::formats::notation::{self, Symbol};
use crate::token::{self, Context};
use std::ops::Range;

/// Shift and the up arrow. It looks like π, and the machine's editor reads it as that.
const SHIFTED_ARROW: u8 = 222;

#[derive(Clone, Debug)]
pub struct ListedLine {
    pub number: u16,
    /// The line of the file, counted from 1.
    pub source_line: usize,
    /// That line as written, joined to any rows that continue it.
    pub text: String,
    /// The PETSCII that a person would type, from the line number's first digit on.
    pub typed: Vec<u8>,
    /// The tokenised body.
    pub body: Vec<u8>,
    /// Whether some of its code could not be read, so that `body` is not what was meant.
    pub is_damaged: bool,
    /// For each byte of `body`, the bytes of `text` that it came from.
    spans: Vec<Range<usize>>,
}

impl ListedLine {
    /// Types a row in. What it cannot read goes into `notes`, and becomes a question mark.
    pub(super) fn new(
        row: &Row,
        capitals: Capitals,
        tool: Option<Tool>,
        notes: &mut Notes,
    ) -> Self {
        let typed = capitals.petscii(&row.keys);
        let (mut body, mut spans) = (Vec::new(), Vec::<Range<usize>>::new());
        let (mut has_warned, mut is_damaged) = (false, false);
        for piece in token::pieces(&typed) {
            let (first, last) = (&row.keys[piece.typed.start], &row.keys[piece.typed.end - 1]);
            let span = first.span.start..last.span.end;
            let unreadable = || notation::explain(&row.text[span.clone()]);
            let mut warn = |warning: &dyn Fn() -> Diagnostic| {
                if !std::mem::replace(&mut has_warned, true) {
                    notes.extend([row.point(warning(), &span)]);
                }
            };
            let byte = match (first.symbol, piece.byte) {
                (Symbol::Unreadable, _) if piece.context == Context::Remark => {
                    warn(&|| in_a_remark(unreadable()));
                    b'?'
                }
                (Symbol::Unreadable | Symbol::Byte(0), _) | (_, Some(0)) => {
                    if !notes.is_full() && spans.last() != Some(&span) {
                        let error =
                            if first.symbol == Symbol::Unreadable { unreadable() } else { zero() };
                        notes.extend([row.point(error, &span)]);
                    }
                    is_damaged |= piece.context == Context::Code;
                    b'?'
                }
                (Symbol::Byte(byte), _) | (_, Some(byte)) => byte,
                // A dump shows what was in memory, where the keyboard would have dropped it.
                (Symbol::Known(_), None) if tool == Some(Tool::Petcat) => typed[piece.typed.start],
                (_, None) if typed[piece.typed.start] == SHIFTED_ARROW => token::PI,
                (_, None) => {
                    warn(&dropped);
                    continue;
                }
            };
            body.push(byte);
            spans.push(span);
        }
        let gap = row.text[row.number_span.end..row.body_start].matches(char::is_whitespace);
        let mut prefix = row.text[row.number_span.clone()].as_bytes().to_vec();
        prefix.extend(gap.map(|_| b' '));
        let (number, source_line, text) = (row.number, row.source_line, row.text.clone());
        Self { number, source_line, text, typed: [prefix, typed].concat(), body, is_damaged, spans }
    }

    /// The bytes of `text` that gave the body's byte at `offset`. Past the body, the line's end.
    pub fn span(&self, offset: usize) -> Range<usize> {
        self.spans.get(offset).cloned().unwrap_or(self.text.len()..self.text.len())
    }

    /// Puts a message's caret under the body's byte at `offset`.
    pub fn point(&self, message: Diagnostic, offset: usize) -> Diagnostic {
        message.at(self.source_line, &self.text, self.span(offset))
    }
}

fn in_a_remark(error: Diagnostic) -> Diagnostic {
    let message = error.message + "; the remark gets a ? in its place";
    Diagnostic { level: Level::Warning, message, ..error }
}

fn zero() -> Diagnostic {
    Diagnostic::error("a line cannot hold code 0, which would end it").help("use chr$(0)")
}

fn dropped() -> Diagnostic {
    let message = "the machine drops a shifted character outside quotes, and so does plus4";
    Diagnostic::new(Level::Warning, message).help("remove it, or check the quotes before it")
}
