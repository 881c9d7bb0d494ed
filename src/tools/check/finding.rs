//! A problem as the checks find it: at a byte of the program, before it is placed in the file.

use super::Problem;
use super::subject::{Line, Subject};
use crate::formats::diagnostic::{Diagnostic, Level};

#[derive(Clone)]
pub struct Finding {
    pub kind: &'static str,
    /// The index of the line, and an offset in its body.
    pub position: Option<(usize, usize)>,
    pub diagnostic: Diagnostic,
    /// Whether it keeps the program out of the contest. In a category, that makes it an error.
    pub bars_entry: bool,
}

impl Finding {
    pub fn new(kind: &'static str, diagnostic: Diagnostic) -> Self {
        Self { kind, position: None, diagnostic, bars_entry: false }
    }

    pub fn error(kind: &'static str, message: impl Into<String>) -> Self {
        Self::new(kind, Diagnostic::error(message))
    }

    pub fn warning(kind: &'static str, message: impl Into<String>) -> Self {
        Self::new(kind, Diagnostic::new(Level::Warning, message))
    }

    pub fn at(self, line: &Line, offset: usize) -> Self {
        Self { position: Some((line.index, offset)), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    pub fn level(self, level: Level) -> Self {
        Self { diagnostic: Diagnostic { level, ..self.diagnostic }, ..self }
    }

    pub fn never_reached(mut self) -> Self {
        self.diagnostic.message += ", but a jump comes before it";
        self.level(Level::Warning)
    }

    pub fn barring_entry(self) -> Self {
        Self { bars_entry: true, ..self }
    }

    pub fn line(&self) -> Option<usize> {
        self.position.map(|(index, _)| index)
    }

    pub fn shown_in(&self, subject: &Subject) -> Problem {
        let (kind, diagnostic) = (self.kind, self.diagnostic.clone());
        let Some((index, offset)) = self.position else {
            return Problem { kind, line: None, diagnostic };
        };
        let line = &subject.lines[index];
        let diagnostic = match subject.map.is_source() {
            true => subject.map.point(diagnostic, line.address_of(offset)),
            false => line.listed.point(diagnostic, offset),
        };
        Problem { kind, line: Some(line.stored.number), diagnostic }
    }
}
