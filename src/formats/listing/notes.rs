//! What there is to say about a listing. Each message copies its row, so their number is bounded.

use crate::formats::diagnostic::{Diagnostic, Level};

/// After this many errors the file is no listing, and the rest is not read.
const MOST_ERRORS: usize = 1000;
/// Likewise, once the errors quote this many bytes.
const MOST_QUOTED: usize = 1 << 22;

#[derive(Default)]
pub struct Notes {
    all: Vec<Diagnostic>,
    errors: usize,
    quoted: usize,
}

impl Notes {
    pub fn is_full(&self) -> bool {
        self.errors >= MOST_ERRORS || self.quoted >= MOST_QUOTED
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn in_order(mut self) -> Vec<Diagnostic> {
        self.all.sort_by_key(|note| note.excerpt.as_ref().map(|at| (at.line, at.span.start)));
        if self.is_full() {
            self.all.push(Diagnostic::error("there are too many errors, so the rest was not read"));
        }
        self.all
    }
}

impl Extend<Diagnostic> for Notes {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, notes: I) {
        for note in notes {
            if note.level == Level::Error {
                self.errors += 1;
                self.quoted += note.excerpt.as_ref().map_or(0, |excerpt| excerpt.text.len());
            }
            self.all.push(note);
        }
    }
}
