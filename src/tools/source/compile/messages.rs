//! What there is to say about a source. Each message copies its row, so their number is bounded.

use std::ops::Range;

use crate::formats::Diagnostic;
use crate::formats::diagnostic::Level;

const MOST: usize = 1000;

/// Some bytes of a row, which is counted from 1.
#[derive(Clone, Debug)]
pub struct RowSpan {
    pub row: usize,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Messages<'a> {
    pub rows: &'a [&'a str],
    all: Vec<Diagnostic>,
}

impl<'a> Messages<'a> {
    pub fn about(rows: &'a [&'a str]) -> Self {
        Self { rows, all: Vec::new() }
    }

    pub fn add(&mut self, message: Diagnostic, place: &RowSpan) {
        if !self.is_full() {
            self.all.push(message.at(place.row, self.rows[place.row - 1], place.span.clone()));
        }
    }

    pub fn error(&mut self, message: impl Into<String>, help: impl Into<String>, place: &RowSpan) {
        self.add(Diagnostic::error(message).help(help), place);
    }

    /// For a message that has no row to quote.
    pub fn add_unplaced(&mut self, message: Diagnostic) {
        self.all.extend((!self.is_full()).then_some(message));
    }

    pub fn written(&self, place: &RowSpan) -> &'a str {
        &self.rows[place.row - 1][place.span.clone()]
    }

    pub fn is_full(&self) -> bool {
        self.all.len() >= MOST
    }

    pub fn has_errors(&self) -> bool {
        self.is_full() || self.all.iter().any(|message| message.level == Level::Error)
    }

    pub fn in_order(mut self) -> Vec<Diagnostic> {
        self.all.sort_by_key(|it| it.excerpt.as_ref().map(|at| (at.line, at.span.start)));
        if self.is_full() {
            self.all.push(Diagnostic::error("there are too many mistakes to show them all"));
        }
        self.all
    }
}
