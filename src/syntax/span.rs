//! Where in a line something was written, or should have been.

use crate::error::Error;

/// Offsets in the text that was parsed. Every piece owns the spaces that follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn empty_at(at: usize) -> Self {
        Self { start: at, end: at }
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Its bytes in the text that was parsed, without the spaces after them.
    pub fn of(self, text: &[u8]) -> &[u8] {
        let bytes = &text[self.start..self.end];
        &bytes[..bytes.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
    }
}

/// An error that the text alone decides, and the offset at which the machine meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub error: Error,
    pub at: usize,
}

impl Mistake {
    pub fn syntax(at: usize) -> Self {
        Self { error: Error::Syntax, at }
    }
}

/// Something that has to be written, or the mistake in its place. An expression needs no such
/// wrapper, since it has nodes of its own for that.
pub type Required<T> = Result<T, Mistake>;
