//! The rule for letter case. Capitals are shifted letters, unless one outside strings, macros, REM
//! and DATA does something other than end an abbreviation, or the program has no small letter at
//! all. Then letter case carries no meaning.

use super::{Case, rows::Row};
use crate::formats::diagnostic::{Diagnostic, Level};
use crate::formats::notation::{Key, Symbol};
use crate::token::{self, Context};

const LOWER_CASE_SET: u8 = 14;

/// The first place where the listing does each thing that bears on the rule.
#[derive(Default)]
struct Evidence<'a> {
    /// A capital in code that the tokeniser would drop.
    stray: Option<(&'a Row, &'a Key)>,
    abbreviation: Option<(&'a Row, &'a Key)>,
    quoted: Option<(&'a Row, &'a Key)>,
    /// A capital in a string that looks like part of a word, not of a picture.
    word: Option<(&'a Row, &'a Key)>,
    small_letters: bool,
    /// The program switches to the character set in which shifted letters are capitals.
    shows_capitals: bool,
}

/// The reading of the rows that no header speaks for, with a note if it is a guess that matters.
pub fn guess(rows: &[Row]) -> (Case, Option<Diagnostic>) {
    let mut seen = Evidence::default();
    rows.iter().filter(|row| row.case.is_none()).for_each(|row| seen.add(row));
    let note = |level, place: Option<(&Row, &Key)>, message: &str, help: &str| {
        place.map(|(row, key)| row.point(Diagnostic::new(level, message).help(help), &key.span))
    };
    if !seen.small_letters {
        let place = seen.quoted.filter(|_| seen.stray.is_none());
        let message = "there are no small letters, so capitals are read as plain letters";
        (Case::Ignored, note(Level::Note, place, message, "for graphics, add --case shifted"))
    } else if seen.stray.is_none() {
        let place = seen.word.filter(|_| seen.abbreviation.is_none() && !seen.shows_capitals);
        let message = "capitals are read as shifted letters, which show as graphics";
        (Case::Shifted, note(Level::Note, place, message, "for letters, add --case ignored"))
    } else if seen.abbreviation.is_some() {
        let message = "this capital ends no abbreviation, so letter case is ignored throughout \
                       and abbreviations are not expanded";
        let help =
            "if the listing uses abbreviations, make it a small letter or add --case shifted";
        (Case::Ignored, note(Level::Warning, seen.stray, message, help))
    } else {
        let message = "this capital is outside a string, so letter case is ignored throughout";
        let help = "to read the capitals in strings as shifted letters, add --case strings";
        (Case::Ignored, note(Level::Note, seen.quoted.and(seen.stray), message, help))
    }
}

impl<'a> Evidence<'a> {
    fn add(&mut self, row: &'a Row) {
        let typed: Vec<u8> = row.keys.iter().map(|key| key.symbol.petscii()).collect();
        self.small_letters |=
            row.keys.iter().any(|key| matches!(key.symbol, Symbol::Letter(b'a'..)));
        self.shows_capitals |=
            typed.contains(&LOWER_CASE_SET) || typed.windows(4).any(|four| four == b"(14)");
        for piece in token::pieces(&typed) {
            let last = piece.typed.end - 1;
            if !matches!(row.keys[last].symbol, Symbol::Letter(b'A'..=b'Z')) {
                continue;
            }
            let place = Some((row, &row.keys[last]));
            match (piece.context, piece.byte) {
                (Context::Code, None) => self.stray = self.stray.or(place),
                (Context::Code, Some(_)) => self.abbreviation = self.abbreviation.or(place),
                (Context::Quoted, _) => {
                    self.quoted = self.quoted.or(place);
                    self.word = self.word.or(place.filter(|_| is_word(&row.keys[last..])));
                }
                _ => {}
            }
        }
    }
}

/// Whether three different letters come next, with a vowel among them.
fn is_word(keys: &[Key]) -> bool {
    let letter = |at: usize| match keys.get(at)?.symbol {
        Symbol::Letter(letter) => Some(letter.to_ascii_lowercase()),
        _ => None,
    };
    let (Some(a), Some(b), Some(c)) = (letter(0), letter(1), letter(2)) else { return false };
    a != b && b != c && a != c && [a, b, c].iter().any(|letter| b"aeo".contains(letter))
}
