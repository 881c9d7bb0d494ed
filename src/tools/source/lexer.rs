//! Splits a row of a source into words. Unlike the machine's tokeniser, it finds a keyword only
//! as a whole word, so `score` and `total` are names.

use std::ops::Range;

use crate::formats::Diagnostic;
use crate::formats::notation::{self, Symbol};
use crate::token;

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    /// In small letters, with its `$` or `%`.
    Name(String),
    /// As the machine stores it. `$ff` and `%1010` have become decimal.
    Number(Vec<u8>),
    String(Vec<u8>),
    /// A keyword, an operator or punctuation, as the machine stores it.
    Byte(u8),
    /// An item of DATA, with any quotes. One that is a name or `$ff` has a second reading.
    Item(Vec<u8>),
    /// What follows REM.
    Remark(Vec<u8>),
}

impl Word {
    pub fn is_named(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lexeme {
    pub word: Word,
    /// In bytes of the row.
    pub span: Range<usize>,
}

/// A message, and the bytes of the row that it is about.
pub type Mistake = (Diagnostic, Range<usize>);

/// The words of a row, up to any comment.
pub fn words(row: &str) -> Result<Vec<Lexeme>, Mistake> {
    let mut lexer = Lexer { row, at: 0, lexemes: Vec::new() };
    while lexer.next()? {}
    Ok(lexer.lexemes)
}

/// The token of a word in small letters, if it is a keyword.
pub fn keyword(word: &str) -> Option<u8> {
    let is = |&byte: &u8| token::keyword(byte).is_some_and(|it| it.eq_ignore_ascii_case(word));
    (token::END..=token::WHILE).find(is)
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || notation::is_invisible(c)
}

struct Lexer<'a> {
    row: &'a str,
    at: usize,
    lexemes: Vec<Lexeme>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.row[self.at..]
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(test).len()];
        self.at += taken.len();
        taken
    }

    fn push(&mut self, word: Word, start: usize) {
        self.lexemes.push(Lexeme { word, span: start..self.at });
    }

    /// Reads one word. Returns whether the row goes on.
    fn next(&mut self) -> Result<bool, Mistake> {
        self.take_while(is_blank);
        let start = self.at;
        let word = match self.rest().chars().next() {
            None | Some('\'' | '‘' | '’') => return Ok(false),
            Some('0'..='9' | '.') => self.decimal(),
            Some('$') => self.based(16)?,
            Some('%') => self.based(2)?,
            Some('a'..='z' | 'A'..='Z' | '_') => self.name_or_keyword(),
            Some(first) if is_quote(first) => {
                self.at += first.len_utf8();
                Word::String(self.quoted()?)
            }
            Some(first) => self.sign(first)?,
        };
        self.push(word.clone(), start);
        match word {
            Word::Byte(token::DATA) => self.items()?,
            Word::Byte(token::REM) => self.remark(),
            _ => {}
        }
        Ok(true)
    }

    fn decimal(&mut self) -> Word {
        let start = self.at;
        self.take_while(|c| c.is_ascii_digit());
        self.at += usize::from(self.rest().starts_with('.'));
        self.take_while(|c| c.is_ascii_digit());
        if let Some(exponent) = self.rest().strip_prefix(['e', 'E']) {
            let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            if digits.starts_with(|c: char| c.is_ascii_digit()) {
                self.at = self.row.len() - digits.len();
                self.take_while(|c| c.is_ascii_digit());
            }
        }
        Word::Number(token::crunch(self.row[start..self.at].to_ascii_uppercase().as_bytes()))
    }

    fn based(&mut self, base: u32) -> Result<Word, Mistake> {
        let start = self.at;
        self.at += 1;
        let digits = self.take_while(|c| c.is_ascii_alphanumeric());
        let number = u32::from_str_radix(digits, base).map_err(|_| {
            let help = match base {
                16 => "after $ come up to 8 hexadecimal digits, as in $0c00",
                _ => "after % come up to 32 binary digits, as in %1010",
            };
            (Diagnostic::error("this is not a number").help(help), start..self.at)
        })?;
        Ok(Word::Number(number.to_string().into_bytes()))
    }

    fn name_or_keyword(&mut self) -> Word {
        let mut name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_').to_lowercase();
        let after = self.rest().trim_start_matches(is_blank);
        // The last character of PRINT#, INPUT#, TAB( and SPC( is part of the token.
        if let Some(last @ ('#' | '(')) = after.chars().next()
            && let Some(token) = keyword(&format!("{name}{last}"))
        {
            self.at = self.row.len() - after.len() + 1;
            return Word::Byte(token);
        }
        // `key$` is a name, but `and$ff` is a keyword and a number.
        let has_type = match self.rest().as_bytes() {
            [b'$', digit, ..] if digit.is_ascii_hexdigit() => keyword(&name).is_none(),
            [b'%', b'0' | b'1', ..] => keyword(&name).is_none(),
            rest => matches!(rest, [b'$' | b'%', ..]),
        };
        if has_type {
            name += &self.rest()[..1];
            self.at += 1;
        }
        keyword(&name).map_or(Word::Name(name), Word::Byte)
    }

    /// The characters of a string, after its opening quote. The row's end closes it too.
    fn quoted(&mut self) -> Result<Vec<u8>, Mistake> {
        let start = self.at;
        let written = self.take_while(|c| !is_quote(c));
        let codes = self.petscii(start..start + written.len())?;
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        Ok(codes)
    }

    fn petscii(&self, span: Range<usize>) -> Result<Vec<u8>, Mistake> {
        let keys = notation::keys(&self.row[..span.end], span.start)
            .map_err(|_| (notation::too_long(), span))?;
        let code = |key: notation::Key| match (key.symbol, key.symbol.petscii()) {
            (Symbol::Unreadable, _) => {
                Err((notation::explain(&self.row[key.span.clone()]), key.span))
            }
            (_, code @ (0 | b'"')) => {
                let error = Diagnostic::error(format!("a line cannot hold code {code} here"));
                Err((error.help(format!("use chr$({code})")), key.span))
            }
            (_, code) => Ok(code),
        };
        keys.into_iter().map(code).collect()
    }

    /// An operator or punctuation, which may be written in braces, as `{pi}` is.
    fn sign(&mut self, first: char) -> Result<Word, Mistake> {
        let start = self.at;
        let braces = self.rest().find('}').filter(|_| first == '{');
        self.at += braces.map_or(first.len_utf8(), |close| close + 1);
        match token::crunch(&self.petscii(start..self.at)?)[..] {
            [byte] if byte >= token::END || b"(),;:#".contains(&byte) => Ok(Word::Byte(byte)),
            _ => {
                let message = format!("`{}` means nothing here", &self.row[start..self.at]);
                let help = match first {
                    '!' if self.rest().starts_with('=') => "BASIC writes `not equal` as <>",
                    _ => "put it in quotes, or start a comment with '",
                };
                Err((Diagnostic::error(message).help(help), start..self.at))
            }
        }
    }

    /// The items of a DATA statement, and the commas between them.
    fn items(&mut self) -> Result<(), Mistake> {
        loop {
            self.take_while(is_blank);
            let (start, mut item) = (self.at, Vec::new());
            let mut end = start;
            loop {
                let from = self.at;
                let bare = self.take_while(|c| !is_quote(c) && !",:'".contains(c));
                let quote = self.rest().chars().next().filter(|&c| is_quote(c));
                let bare = if quote.is_some() { bare } else { bare.trim_end_matches(is_blank) };
                item.extend(self.petscii(from..from + bare.len())?);
                end = if bare.is_empty() { end } else { from + bare.len() };
                let Some(quote) = quote else { break };
                self.at += quote.len_utf8();
                item.extend([b"\"", &self.quoted()?[..], b"\""].concat());
                end = self.at;
            }
            self.lexemes.push(Lexeme { word: Word::Item(item), span: start..end });
            if !self.rest().starts_with(',') {
                return Ok(());
            }
            self.at += 1;
            self.push(Word::Byte(b','), self.at - 1);
        }
    }

    fn remark(&mut self) {
        let start = self.at;
        let text = self.take_while(|c| c != '\'').trim_end().to_ascii_uppercase();
        self.push(Word::Remark(text.into_bytes()), start);
    }
}

/// Word processors curl their quotes.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}
