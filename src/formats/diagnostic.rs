//! Messages about a user's file: what is wrong, the line with a caret under the place, and the
//! likely fix.

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use std::{fmt, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Note,
}

/// A line of a file, and the part of it that a message is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// Counted from 1.
    pub line: usize,
    pub text: String,
    /// In bytes of `text`. Past its end, the caret goes after the last character.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub level: Level,
    pub message: String,
    pub excerpt: Option<Excerpt>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(level: Level, message: impl Into<String>) -> Self {
        Self { level, message: message.into(), excerpt: None, help: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Level::Error, message)
    }

    /// Points at some bytes of `text`, which is the file's line `line`.
    pub fn at(self, line: usize, text: &str, span: Range<usize>) -> Self {
        Self { excerpt: Some(Excerpt { line, text: text.into(), span }), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The message as a compiler would print it, with no control character but its newlines.
    pub fn render(&self, file: &str) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Note => annotate_snippets::Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        group = match &self.excerpt {
            Some(excerpt) => group.element(
                Snippet::source(printable(&excerpt.text))
                    .path(printable(file))
                    .line_start(excerpt.line)
                    .annotation(AnnotationKind::Primary.span(excerpt.printable_span())),
            ),
            None => group.element(Origin::path(printable(file))),
        };
        if let Some(help) = &self.help {
            group = group.element(annotate_snippets::Level::HELP.message(printable(help)));
        }
        Renderer::plain().render(&[group])
    }
}

impl Excerpt {
    /// Where the span starts, in characters and counted from 1.
    pub fn column(&self) -> usize {
        self.text.char_indices().take_while(|&(at, _)| at < self.span.start).count() + 1
    }

    /// Where the span lies once the text has been made printable.
    fn printable_span(&self) -> Range<usize> {
        let moved = |offset| {
            let before = self.text.char_indices().take_while(|&(at, _)| at < offset);
            before.map(|(_, c)| harmless(c).len_utf8()).sum::<usize>()
        };
        moved(self.span.start)..moved(self.span.end.max(self.span.start))
    }
}

/// Text that is safe to show: nothing in it moves a terminal's cursor or reorders its text.
pub fn printable(text: &str) -> String {
    text.chars().map(harmless).collect()
}

fn harmless(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Why a listing, a program file or typed keys cannot be read or loaded. It displays as one line,
/// with the place and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(pub(crate) Box<Diagnostic>);

impl From<Diagnostic> for ReadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Box::new(diagnostic))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(excerpt) = &self.0.excerpt {
            write!(f, "line {}: ", excerpt.line)?;
        }
        f.write_str(&printable(&self.0.message))?;
        self.0.help.iter().try_for_each(|help| write!(f, "; {}", printable(help)))
    }
}

impl std::error::Error for ReadError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_stays_in_place_when_control_characters_are_replaced() {
        let message = Diagnostic::error("bad \x1b[2J").at(7, "a\x1b\u{9b}bc", 4..5).help("fix\x07");
        insta::assert_snapshot!(message.render("x\x1b.bas"), @r"
        error: bad �[2J
         --> x�.bas:7:4
          |
        7 | a��bc
          |    ^
          |
          = help: fix�
        ");
    }
}
