//! The tokeniser, which turns a typed line into the bytes of a program line. It knows no grammar:
//! it finds keywords anywhere, so `total` starts with TO and `score` holds OR.

use super::table::{DATA, END, KEYWORDS, PI, PRINT, REM};
use std::ops::Range;

/// Shift sets this bit of a letter.
const SHIFT: u8 = 0x80;

/// What the tokeniser takes a character to be part of. Only code is crunched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Context {
    #[default]
    Code,
    /// A string literal, with its quotes.
    Quoted,
    /// What follows DATA, outside quotes.
    Data,
    /// What follows REM.
    Remark,
}

/// Some typed characters and the byte that they become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where they are in the typed line. Only a keyword takes more than one.
    pub typed: Range<usize>,
    /// `None` for a stray shifted or graphics character, which is dropped.
    pub byte: Option<u8>,
    pub context: Context,
}

/// Tokenises the body of a line.
pub fn crunch(petscii: &[u8]) -> Vec<u8> {
    pieces(petscii).filter_map(|piece| piece.byte).collect()
}

/// Tokenises the body of a line, telling where each byte came from.
pub fn pieces(petscii: &[u8]) -> impl Iterator<Item = Piece> + '_ {
    let mut tokeniser = Tokeniser::default();
    std::iter::from_fn(move || tokeniser.next_in(petscii))
}

/// How far the tokeniser has got in a line.
#[derive(Default)]
pub struct Tokeniser {
    at: usize,
    quoted: bool,
    /// The context outside quotes.
    outer: Context,
}

impl Tokeniser {
    pub fn at(&self) -> usize {
        self.at
    }

    pub fn is_in_code(&self) -> bool {
        self.outer == Context::Code && !self.quoted
    }

    pub fn next_in(&mut self, petscii: &[u8]) -> Option<Piece> {
        let first = *petscii.get(self.at)?;
        if self.outer == Context::Data && !self.quoted && first == b':' {
            self.outer = Context::Code;
        }
        let in_string = self.outer != Context::Remark && (self.quoted || first == b'"');
        let context = if in_string { Context::Quoted } else { self.outer };
        self.quoted ^= first == b'"';

        let (byte, length) = match context {
            Context::Code => code(&petscii[self.at..]),
            _ => (Some(first), 1),
        };
        match (context, byte) {
            (Context::Code, Some(REM)) => self.outer = Context::Remark,
            (Context::Code, Some(DATA)) => self.outer = Context::Data,
            _ => {}
        }
        self.at += length;
        Some(Piece { typed: self.at - length..self.at, byte, context })
    }
}

/// The byte that the start of some code becomes, and how many characters that uses.
fn code(text: &[u8]) -> (Option<u8>, usize) {
    match text[0] {
        b'?' => (Some(PRINT), 1),
        PI => (Some(PI), 1),
        SHIFT.. => (None, 1),
        first => (0..KEYWORDS.len())
            .filter(|&index| KEYWORDS[index].as_bytes()[0] == first)
            .find_map(|index| Some((Some(END + index as u8), matched(text, index)?)))
            .unwrap_or((Some(first), 1)),
    }
}

/// How many characters of `text` spell or abbreviate a keyword, if they do.
///
/// The machine's table marks each keyword's last letter by shifting it, and a match ends at a
/// letter that differs from the table's by Shift alone. So `gO` is GOTO, while a shifted last
/// letter runs on into the next keyword: `iFrestore` is IF.
fn matched(text: &[u8], index: usize) -> Option<usize> {
    let table = KEYWORDS[index..].iter().flat_map(|keyword| {
        let mark = |at: usize| if at + 1 == keyword.len() { SHIFT } else { 0 };
        keyword.bytes().enumerate().map(move |(at, letter)| letter | mark(at))
    });
    let differences = text.iter().zip(table).map(|(typed, letter)| typed ^ letter);
    let (at, difference) = differences.enumerate().find(|&(_, difference)| difference != 0)?;
    (difference == SHIFT).then_some(at + 1)
}

#[cfg(test)]
mod tests {
    use super::super::table::*;
    use super::crunch;

    /// Crunches text in which small letters are unshifted and capitals shifted.
    fn typed(text: &str) -> Vec<u8> {
        let key = |c: u8| if c.is_ascii_uppercase() { c | 0x80 } else { c.to_ascii_uppercase() };
        crunch(&text.bytes().map(key).collect::<Vec<_>>())
    }

    #[test]
    fn every_keyword_becomes_its_token() {
        for token in END..=WHILE {
            assert_eq!(crunch(keyword(token).unwrap().as_bytes()), [token]);
        }
        assert_eq!([keyword(0x7f), keyword(0xfe), keyword(PI)], [None; 3]);
    }

    #[test]
    fn the_first_keyword_that_fits_wins() {
        assert_eq!(typed("gOgoSpRiNtAcH?"), [GOTO, GOSUB, PRINT_FILE, INPUT_FILE, TAB, CHR, PRINT]);
        assert_eq!(typed("score"), [b'S', b'C', OR, b'E']);
        assert_eq!(typed("go to"), [GO, b' ', TO]);
    }

    #[test]
    fn a_shifted_last_letter_runs_on_into_the_next_keyword() {
        assert_eq!(typed("dO"), b"D");
        assert_eq!(typed("iFrestore"), [IF]);
    }

    #[test]
    fn strings_remarks_and_data_stay_as_typed() {
        assert_eq!(typed("\"to?\"to"), b"\"TO?\"\xa4");
        assert_eq!(typed("rem\"to\":toA"), b"\x8f\"TO\":TO\xc1");
        assert_eq!(typed("datato,\":to\"A:to"), b"\x83TO,\":TO\"\xc1:\xa4");
    }
}
