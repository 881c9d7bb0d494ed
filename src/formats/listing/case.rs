//! The rule for letter case. Capitals are shifted letters, unless one outside strings, macros, REM
//! and DATA does something other than end an abbreviation, or the program has no small letter at
//! all. Then they are plain letters, except for one that ends an abbreviation after small letters
//! and, in CBM prg Studio's files, those in strings.

use super::{Case, options::Tool, rows::Row};
use crate::formats::diagnostic::{Diagnostic, Level};
use crate::formats::notation::{Key, Symbol};
use crate::token::{self, Context, Tokeniser};

const LOWER_CASE_SET: u8 = 14;
/// Stands in for `{byte n}` while the line is tokenised, as it is part of no keyword.
const INERT: u8 = 1;
/// No keyword has more letters.
const LONGEST_KEYWORD: usize = 9;

/// How the capitals of a row are read.
#[derive(Clone, Copy)]
pub struct Capitals {
    case: Case,
    /// Whether `gO` is GOTO although `GO` is not.
    may_abbreviate: bool,
}

impl From<Case> for Capitals {
    fn from(case: Case) -> Self {
        Self { case, may_abbreviate: false }
    }
}

impl Capitals {
    pub fn petscii(self, keys: &[Key]) -> Vec<u8> {
        let mut quoted = false;
        let code = |key: &Key| {
            let shifts = self.case == Case::Shifted || self.case == Case::Strings && quoted;
            let code = match key.symbol {
                Symbol::Letter(letter) if !shifts => letter.to_ascii_uppercase(),
                Symbol::Byte(_) => INERT,
                symbol => symbol.petscii(),
            };
            quoted ^= code == b'"';
            code
        };
        let mut typed: Vec<u8> = keys.iter().map(code).collect();
        if self.may_abbreviate {
            let mut tokeniser = Tokeniser::default();
            while tokeniser.at() < typed.len() {
                let at = tokeniser.at();
                if tokeniser.is_in_code()
                    && let Some(length) = abbreviation(&keys[at..])
                {
                    typed[at + length - 1] = keys[at + length - 1].symbol.petscii();
                }
                tokeniser.next_in(&typed);
            }
        }
        typed
    }
}

/// The length of the abbreviation that `keys` start with, unless its capital is better explained:
/// by a keyword in mixed case, as in `goSub`, or by one in capitals after a name, as in `aTO9`.
fn abbreviation(keys: &[Key]) -> Option<usize> {
    let keyword = |keys: &[Key], code: fn(Symbol) -> u8| {
        let typed: Vec<u8> =
            keys.iter().take(LONGEST_KEYWORD).map(|key| code(key.symbol)).collect();
        let piece = token::pieces(&typed).next()?;
        Some((piece.byte?, piece.typed.end)).filter(|&(_, length)| length > 1)
    };
    let unshifted = |symbol: Symbol| match symbol {
        Symbol::Letter(letter) => letter.to_ascii_uppercase(),
        _ => symbol.petscii(),
    };
    let is_capital = |key: &Key| matches!(key.symbol, Symbol::Letter(b'A'..=b'Z'));
    let is_small = |key: &Key| matches!(key.symbol, Symbol::Letter(b'a'..=b'z'));

    let (token, length) = keyword(keys, Symbol::petscii)?;
    let from_capital = &keys[length - 1..];
    let is_in_full =
        keyword(keys, unshifted).is_some_and(|(full, whole)| full == token || whole > length);
    let starts_another = keyword(from_capital, unshifted)
        .is_some_and(|(_, length)| !from_capital[..length].iter().any(is_small));
    (is_capital(&from_capital[0]) && !is_in_full && !starts_another).then_some(length)
}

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
pub fn guess(rows: &[Row], tool: Option<Tool>) -> (Capitals, Option<Diagnostic>) {
    let mut seen = Evidence::default();
    rows.iter().filter(|row| row.case.is_none()).for_each(|row| seen.add(row));
    let note = |level, place: Option<(&Row, &Key)>, message: &str, help: &str| {
        place.map(|(row, key)| row.point(Diagnostic::new(level, message).help(help), &key.span))
    };
    // CBM prg Studio writes text in small letters, but a file that it never saw can have its header.
    let is_studio = tool == Some(Tool::PrgStudio) && (seen.small_letters || seen.word.is_none());
    if is_studio && seen.stray.is_some() {
        (Capitals { case: Case::Strings, may_abbreviate: true }, None)
    } else if !seen.small_letters {
        let place = seen.quoted.filter(|_| seen.stray.is_none());
        let message = "there are no small letters, so capitals are read as plain letters";
        (
            Case::Ignored.into(),
            note(Level::Note, place, message, "for graphics, add --case shifted"),
        )
    } else if seen.stray.is_none() {
        let place = seen.word.filter(|_| seen.abbreviation.is_none() && !seen.shows_capitals);
        let message = "capitals are read as shifted letters, which show as graphics";
        (Case::Shifted.into(), note(Level::Note, place, message, "for letters, add --case ignored"))
    } else {
        let capitals = Capitals { case: Case::Ignored, may_abbreviate: true };
        let abbreviates = |row: &&Row| {
            capitals.petscii(&row.keys) != Capitals::from(Case::Ignored).petscii(&row.keys)
        };
        let (place, message, help) = match rows
            .iter()
            .filter(|row| row.case.is_none())
            .find(abbreviates)
        {
            Some(_) => (
                seen.stray,
                "this capital ends no abbreviation, so capitals are read as plain letters \
                 wherever they do not end one",
                "if every capital is a shifted letter, add --case shifted; if none is, --case ignored",
            ),
            None => (
                seen.quoted.and(seen.stray),
                "this capital is outside a string, so letter case is ignored throughout",
                "to read the capitals in strings as shifted letters, add --case strings",
            ),
        };
        (capitals, note(Level::Note, place, message, help))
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
