//! One row of a script, taken a word or an expression at a time.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use crate::formats::{Diagnostic, ReadError, notation};
use crate::kernal::screen::COLUMNS;

/// Word processors curl them.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// The words that an operand has to follow.
const OPERATORS: [&str; 4] = ["and", "or", "not", "fn"];

pub struct Row<'a> {
    number: usize,
    text: &'a str,
    /// What was last taken.
    pub word: Range<usize>,
}

impl<'a> Row<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        Self { number, text, word: 0..0 }
    }

    pub fn end(&mut self) -> Result<(), ReadError> {
        match self.next_word() {
            word if word.is_empty() || word.starts_with('#') => Ok(()),
            _ => Err(self.expected("the end of the line", "put each event on a line of its own")),
        }
    }

    /// Takes the text up to a comment, or to the first place after a whole operand, outside quotes
    /// and brackets, at which `ends` holds for the rest. So a variable can be called `mask`.
    pub fn expression(&mut self, ends: impl Fn(&str) -> bool) -> Result<String, ReadError> {
        let rest = self.text[self.word.end..].trim_start();
        let (start, mut is_quoted, mut depth) = (self.text.len() - rest.len(), false, 0);
        let end = rest.char_indices().find(|&(at, c)| {
            let is_end = c == '#' || depth <= 0 && ends(&rest[at..]) && is_whole(&rest[..at]);
            is_quoted ^= QUOTES.contains(&c);
            depth += if is_quoted { 0 } else { i64::from(c == '(') - i64::from(c == ')') };
            is_end && !is_quoted
        });
        let text = rest[..end.map_or(rest.len(), |(at, _)| at)].trim_end();
        self.word = start..start + text.len();
        if text.is_empty() {
            return Err(self.expected("an expression", "write it as in BASIC, such as `sc>100`"));
        }
        Ok(text.replace(QUOTES, "\"").replace(char::is_whitespace, " "))
    }

    pub fn sign(&mut self, sign: char, help: &str) -> Result<(), ReadError> {
        let rest = self.text[self.word.end..].trim_start();
        let start = self.text.len() - rest.len();
        self.word = start..start + usize::from(rest.starts_with(sign));
        if self.word.is_empty() { Err(self.expected(&format!("`{sign}`"), help)) } else { Ok(()) }
    }

    /// Points a refusal at what was last taken.
    pub fn checked<T>(&self, read: Result<T, String>) -> Result<T, ReadError> {
        read.map_err(|why| {
            Diagnostic::error(why).at(self.number, self.text, self.word.clone()).into()
        })
    }

    pub fn count(&mut self) -> Result<u64, ReadError> {
        let count = self.next_word().parse();
        count.map_err(|_| self.expected("a whole number", "write digits only, as in `frame 500`"))
    }

    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ReadError>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let number = self.next_word().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.expected(what, &format!("write a whole number from {least} to {most}"))
        })
    }

    pub fn quoted(&mut self) -> Result<String, ReadError> {
        self.next_word();
        let inside = self.text[self.word.start..].strip_prefix(QUOTES);
        let fits = |text: &str| (1..=COLUMNS.into()).contains(&text.chars().count());
        match inside.and_then(|inside| inside.split_once(QUOTES)) {
            Some((text, rest)) if fits(text) && !text.contains(char::is_control) => {
                self.word.end = self.text.len() - rest.len();
                Ok(text.to_lowercase().replace(char::is_whitespace, " "))
            }
            _ => {
                let help = "put 1 to 40 characters in quotes, as in `text \"game over\" stop`";
                Err(self.expected("some text", help))
            }
        }
    }

    /// The rest of the line after one blank. Any further blanks are typed.
    pub fn keys(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut rest = self.text[self.word.end..].chars();
        rest.next();
        self.word = self.text.len() - rest.as_str().len()..self.text.len();
        notation::to_petscii(rest.as_str()).map_err(|ReadError(mistake)| {
            let span = mistake.excerpt.as_ref().map_or(0..0, |excerpt| excerpt.span.clone());
            let span = self.word.start + span.start..self.word.start + span.end;
            mistake.at(self.number, self.text, span).into()
        })
    }

    /// In lower case, and empty at the end of the line.
    pub fn next_word(&mut self) -> String {
        let rest = self.text[self.word.end..].trim_start();
        let start = self.text.len() - rest.len();
        self.word = start..start + rest.find(char::is_whitespace).unwrap_or(rest.len());
        self.text[self.word.clone()].to_ascii_lowercase()
    }

    /// Takes the next word if it is one of these.
    pub fn accept(&mut self, words: &[&str]) -> bool {
        let before = self.word.clone();
        let is_one = words.contains(&self.next_word().as_str());
        if !is_one {
            self.word = before;
        }
        is_one
    }

    pub fn expected(&self, what: &str, help: &str) -> ReadError {
        let error = Diagnostic::error(format!("expected {what}"));
        error.at(self.number, self.text, self.word.clone()).help(help).into()
    }
}

/// Whether the text ends with an operand, and so not in the middle of an expression.
fn is_whole(text: &str) -> bool {
    let text = text.trim_end();
    let last_word = text.rsplit(|c: char| !c.is_ascii_alphabetic() && c != '_').next();
    !text.is_empty()
        && !text.ends_with(['+', '-', '*', '/', '^', '<', '=', '>'])
        && !OPERATORS.iter().any(|it| last_word.is_some_and(|word| word.eq_ignore_ascii_case(it)))
}
