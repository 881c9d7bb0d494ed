//! A source's rows, as words.

use super::{Compiler, RowSpan};
use crate::formats::Diagnostic;
use crate::machine::remarks;
use crate::token;
use crate::tools::source::lexer::{self, Lexeme, Word, is_blank};

/// In bytes. No statement of a quarter of this fits a line.
const LONGEST: usize = 4000;
/// The mistakes that are looked for in the words of one row.
const MOST_MISTAKES: usize = 8;

pub struct Row {
    pub number: usize,
    pub words: Vec<Lexeme>,
    pub labels: Vec<usize>,
    /// Some word could not be read, so more complaints about its grammar would mislead.
    pub is_damaged: bool,
}

pub fn split(text: &str) -> Vec<&str> {
    let text = text.trim_end_matches('\x1a');
    if text.contains('\n') { text.lines().collect() } else { text.split('\r').collect() }
}

/// What follows a row's first word, if that is `word` and is not being used as a name.
pub fn after_word<'a>(row: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = row.trim_start_matches(is_blank).split_at_checked(word.len())?;
    let after = rest.trim_start_matches(is_blank);
    let is_name = after.len() == rest.len() || after.starts_with(['=', '(', ':']);
    (first.eq_ignore_ascii_case(word) && !is_name).then_some(after)
}

impl Row {
    pub fn place(&self, words: &[Lexeme]) -> RowSpan {
        let ends = words.first().zip(words.last());
        RowSpan { row: self.number, span: ends.map_or(0..0, |(a, z)| a.span.start..z.span.end) }
    }

    /// Takes the words up to the first colon, and drops that.
    pub fn take_statement(&mut self) -> Vec<Lexeme> {
        let colon = self.words.iter().position(|it| it.word == Word::Byte(b':'));
        let mut words: Vec<_> =
            self.words.drain(..colon.map_or(self.words.len(), |at| at + 1)).collect();
        words.truncate(colon.unwrap_or(words.len()));
        words
    }
}

impl Compiler<'_> {
    /// `None` for a row with nothing more to do.
    pub(super) fn read(&mut self, number: usize, text: &str) -> Option<Row> {
        if text.len() > LONGEST {
            let error = Diagnostic::error(format!("row {number} is over {LONGEST} bytes long"));
            self.messages.add_unplaced(error.help("give each statement a row of its own"));
            return None;
        }
        if let Some(rest) = after_word(text, "category") {
            let name = rest.split('\'').next().unwrap_or_default().trim_end_matches(is_blank);
            let start = text.len() - rest.len();
            self.choose_category(&RowSpan { row: number, span: start..start + name.len() });
            return None;
        }
        let mut text = text.to_string();
        for mistakes in 0..MOST_MISTAKES {
            match lexer::words(&text) {
                _ if self.messages.is_full() => break,
                Ok(words) => {
                    let (words, is_damaged) = (tidied(words), mistakes > 0);
                    let row = Row { number, words, labels: Vec::new(), is_damaged };
                    return (!row.words.is_empty()).then_some(row);
                }
                Err((mistake, span)) => {
                    text.replace_range(span.clone(), &"0".repeat(span.len()));
                    self.messages.add(mistake, &RowSpan { row: number, span });
                }
            }
        }
        None
    }

    fn choose_category(&mut self, place: &RowSpan) {
        match self.messages.written(place).parse() {
            _ if self.category.is_some() => {
                self.messages.error("the category is given twice", "remove one of them", place);
            }
            Ok(category) => self.category = Some(category),
            Err(help) => self.messages.error("there is no such category", help, place),
        }
    }
}

/// Drops remarks, but for plus4's own, and parts keywords that are often written as one word.
fn tidied(mut words: Vec<Lexeme>) -> Vec<Lexeme> {
    if let [.., Lexeme { word: Word::Remark(text), .. }] = &words[..]
        && !text.trim_ascii_start().starts_with(b"PLUS4")
        && !remarks::is_setting(&[&[token::REM], &text[..]].concat())
    {
        words.truncate(words.len() - 2);
    }
    let parted = |lexeme: Lexeme| {
        let tokens = match &lexeme.word {
            Word::Name(name) if name == "getkey" => [token::GET, token::KEY],
            Word::Name(name) if name == "endif" => [token::END, token::IF],
            Word::Name(name) if name == "elseif" => [token::ELSE, token::IF],
            _ => return vec![lexeme],
        };
        tokens.map(|token| Lexeme { word: Word::Byte(token), span: lexeme.span.clone() }).into()
    };
    words.into_iter().flat_map(parted).collect()
}
