//! One line of a listing: what was written, what that types, and what the machine stores.

use super::{Case, options::Tool, rows::Row};
use crate::formats::diagnostic::{Diagnostic, Level, ReadError};
use crate::formats::notation::{self, Symbol};
use crate::token::{self, Context};
use std::ops::Range;

/// Stands in for `{byte n}` while the line is tokenised, as it is part of no keyword.
const INERT: u8 = 1;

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
    /// For each byte of `body`, the bytes of `text` that it came from.
    spans: Vec<Range<usize>>,
}

impl ListedLine {
    /// Types a row in. What it cannot read in a remark goes into `notes`.
    pub(super) fn new(
        row: &Row,
        case: Case,
        tool: Option<Tool>,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Self, ReadError> {
        let typed = petscii(row, case);
        let (mut body, mut spans, mut warned) = (Vec::new(), Vec::new(), false);
        for piece in token::pieces(&typed) {
            let (first, last) = (&row.keys[piece.typed.start], &row.keys[piece.typed.end - 1]);
            let span = first.span.start..last.span.end;
            let problem = || row.point(notation::explain(&row.text[span.clone()]), &span);
            let byte = match (first.symbol, piece.byte) {
                (Symbol::Unreadable, _) if piece.context != Context::Remark => {
                    return Err(problem().into());
                }
                (Symbol::Unreadable, _) => {
                    if !std::mem::replace(&mut warned, true) {
                        let mut warning = Diagnostic { level: Level::Warning, ..problem() };
                        warning.message += "; the remark gets a ? in its place";
                        notes.push(warning);
                    }
                    b'?'
                }
                (Symbol::Byte(0), _) | (_, Some(0)) => return Err(row.point(zero(), &span).into()),
                (Symbol::Byte(byte), _) | (_, Some(byte)) => byte,
                // A dump shows what was in memory, where the keyboard would have dropped it.
                (Symbol::Known(_), None) if tool == Some(Tool::Petcat) => typed[piece.typed.start],
                (_, None) => {
                    if !std::mem::replace(&mut warned, true) {
                        notes.push(row.point(dropped(), &span));
                    }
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
        Ok(Self { number, source_line, text, typed: [prefix, typed].concat(), body, spans })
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

fn petscii(row: &Row, case: Case) -> Vec<u8> {
    let mut quoted = false;
    let keys = row.keys.iter().map(|key| {
        let shifts = case == Case::Shifted || case == Case::Strings && quoted;
        let code = match key.symbol {
            Symbol::Letter(letter) if !shifts => letter.to_ascii_uppercase(),
            Symbol::Byte(_) => INERT,
            symbol => symbol.petscii(),
        };
        quoted ^= code == b'"';
        code
    });
    keys.collect()
}

fn zero() -> Diagnostic {
    Diagnostic::error("a line cannot hold code 0, which would end it").help("use chr$(0)")
}

fn dropped() -> Diagnostic {
    let message = "the machine drops a shifted character outside quotes, and so does plus4";
    Diagnostic::new(Level::Warning, message).help("remove it, or check the quotes before it")
}
