//! `const`. A constant is what a variable would hold if it were given the expression, and its
//! shortest text takes the place of its name.

use std::collections::BTreeMap;

use super::{Compiler, Row, RowSpan};
use crate::float::Float;
use crate::formats::program::LONGEST_BODY;
use crate::syntax::{self, Type};
use crate::token;
use crate::tools::crunch::algebra::{Ranges, Simplifier, Term, Use, Value, literal};
use crate::tools::source::lexer::{Lexeme, Word};
use crate::tools::source::map::RESERVED;

#[derive(Default)]
pub struct Constants(BTreeMap<String, Constant>);

pub struct Constant {
    pub row: usize,
    term: Term,
}

impl Constants {
    pub fn get(&self, name: &str) -> Option<&Constant> {
        self.0.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn spellings(&self) -> Vec<(String, Vec<u8>)> {
        self.0.iter().map(|(name, constant)| (name.clone(), constant.tokens())).collect()
    }
}

impl Constant {
    /// In brackets if it has a sign, which would make a coordinate relative, or an operator.
    pub fn tokens(&self) -> Vec<u8> {
        match self.term {
            Term::Negate(_) | Term::Not(_) | Term::Binary(..) => {
                [b"(", &self.term.tokens()[..], b")"].concat()
            }
            _ => self.term.tokens(),
        }
    }

    /// As an item of DATA. `None` for a string that no quotes can hold.
    fn item(&self) -> Option<Vec<u8>> {
        let number = match self.term.value()? {
            Value::Number(number) => number.rounded().ok()?,
            Value::Text(text) => {
                let fits = !text.iter().any(|byte| b"\0\r\"".contains(byte));
                return fits.then(|| Term::Text(text).tokens());
            }
        };
        // Not every number can be written exactly, and READ takes nothing but a literal.
        let is_near = |found: Float| (found.to_f64() / number.to_f64() - 1.0).abs() < 1e-9;
        let term = literal(number, |found| found.rounded() == Ok(number) || number.is_zero());
        let tokens = term.or_else(|| literal(number, is_near))?.tokens();
        let untokenised = |byte: u8| if byte == token::MINUS { b'-' } else { byte };
        Some(if number.is_zero() {
            b"0".into()
        } else {
            tokens.into_iter().map(untokenised).collect()
        })
    }
}

impl Compiler<'_> {
    /// `words` start with `const`.
    pub(super) fn define_constants(&mut self, row: &Row, words: &[Lexeme]) {
        let (name, value) = match words {
            [_, Lexeme { word: Word::Name(name), .. }, sign, value @ ..]
                if sign.word == Word::Byte(token::EQUAL) && !value.is_empty() =>
            {
                (name, value)
            }
            _ => return self.complain(row, words, "a constant is written `const NAME = value`"),
        };
        let place = row.place(&words[1..2]);
        if let Some(earlier) = self.constants.get(name) {
            let message = format!("the constant `{name}` is defined twice");
            let help = format!("the first is in row {}; rename one of them", earlier.row);
            return self.messages.error(message, help, &place);
        }
        if RESERVED.contains(&&**name) {
            let message = format!("the machine supplies the value of `{name}`");
            return self.messages.error(message, "give the constant another name", &place);
        }
        // One that is wrong still exists, so that its uses are not called mistakes too.
        let stand_in = if name.ends_with('$') { Term::Text(Vec::new()) } else { Term::of_whole(1) };
        let term = self.constant_value(row, value, name).unwrap_or(stand_in);
        self.constants.0.insert(name.clone(), Constant { row: row.number, term });
    }

    /// The text of an item of DATA that is worked out from constants.
    pub(super) fn constant_item(
        &mut self,
        row: &Row,
        words: &[Lexeme],
        place: &RowSpan,
    ) -> Option<Vec<u8>> {
        let item = Constant { row: row.number, term: self.constant_value(row, words, "")? }.item();
        if item.is_none() {
            let help = "an item cannot hold a quote, a return or code 0";
            self.messages.error("DATA cannot hold this constant", help, place);
        }
        item
    }

    fn constant_value(&mut self, row: &Row, words: &[Lexeme], name: &str) -> Option<Term> {
        let is_unknown = |it: &&Lexeme| matches!(&it.word, Word::Name(name) if self.constants.get(name).is_none());
        if let Some(unknown) = words.iter().find(is_unknown) {
            let place = RowSpan { row: row.number, span: unknown.span.clone() };
            let message = format!("`{}` is not a constant", self.messages.written(&place));
            let help = "a constant can use only numbers, strings and the constants above it";
            self.messages.error(message, help, &place);
            return None;
        }
        let code = self.expression(row, words)?;
        let term = Term::of(&syntax::expression(&code.tokens, 0)).ok()?;
        let (message, help) = match term.value().map(|value| shortest(&term, value)) {
            Some(term) if name.ends_with('$') && term.gives() == Type::Number => {
                ("this is a number, but the constant's name ends in $", "drop the $")
            }
            Some(term) if term.tokens().len() <= LONGEST_BODY => return Some(term),
            Some(_) => ("this constant is too long for any line", "put it in a variable"),
            None => (
                "this cannot be worked out before the program runs",
                "it reads the machine or raises an error; put it in a variable",
            ),
        };
        self.messages.error(message, help, &code.place);
        None
    }
}

fn shortest(term: &Term, value: Value) -> Term {
    let is_literal = matches!(term, Term::Number(_));
    let usage = if is_literal { Use::Exact } else { Use::Rounded };
    let short = Simplifier { ranges: &Ranges::default() }.shortest(term, usage);
    // `2^8` is a little over 256 until it is stored.
    match value {
        Value::Number(number) if !is_literal => {
            let stored = number.rounded().unwrap_or(number);
            let whole = Term::of_whole(stored.floor());
            if whole.number() == Some(stored) { whole } else { short }
        }
        _ => short,
    }
}
