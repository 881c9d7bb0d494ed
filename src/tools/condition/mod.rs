//! BASIC expressions, worked out from outside a running program with the machine's own arithmetic.
//! That takes no emulated time and changes nothing: no variable or array is created, no string is
//! stored, and RND gives the number that the program would get next.

mod asserts;
mod evaluate;
mod term;
mod variable;

pub use asserts::{Asserts, FailedAssert};
pub use variable::{Variable, long_name};

use std::fmt;
use std::sync::Arc;

use super::report::clipped;
use super::source::SourceMap;
use crate::basic::inspect::Datum;
use crate::bus::Bus;
use crate::error::Error;
use crate::float::Calculator;
use crate::formats::diagnostic::printable;
use crate::syntax::Type;
use evaluate::Scope;
use term::Term;

/// Far more than a line of BASIC holds, in characters.
const LONGEST: usize = 1000;

/// An expression that gives a number or a string. It displays as it was written.
#[derive(Clone, Debug)]
pub struct Formula {
    text: Arc<str>,
    term: Arc<Term>,
    gives: Type,
}

/// A formula that gives a number, and holds unless that is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(Formula);

impl Formula {
    /// `text` is in the author's terms: a source's long names and constants, say.
    pub fn parse(text: &str, map: &SourceMap) -> Result<Self, String> {
        if text.chars().count() > LONGEST {
            return Err(format!("an expression can have at most {LONGEST} characters"));
        }
        if text.trim().is_empty() {
            return Err("an expression is missing".into());
        }
        Self::of_tokens(text, &map.tokenise(text.trim())?, map)
    }

    fn of_tokens(text: &str, tokens: &[u8], map: &SourceMap) -> Result<Self, String> {
        let (term, gives) = term::read(tokens, map).map_err(|mistake| {
            let text = clipped(&printable(text.trim()), 0).0;
            format!("`{text}` {}", mistake.explain(tokens, map))
        })?;
        Ok(Self { text: text.trim().into(), term: term.into(), gives })
    }

    pub fn value(&self, bus: &Bus) -> Result<Datum, Error> {
        Scope::new(bus).value(&self.term)
    }

    /// The value as POKE takes its first argument.
    pub fn address(&self, bus: &Bus) -> Result<u16, Error> {
        Calculator::default().address(Scope::new(bus).number(&self.term)?)
    }

    /// The value as POKE takes its second.
    pub fn byte(&self, bus: &Bus) -> Result<u8, Error> {
        Calculator::default().byte(Scope::new(bus).number(&self.term)?)
    }

    pub fn is_string(&self) -> bool {
        self.gives == Type::String
    }

    /// Whether the value can change while the machine only waits.
    pub fn reads_clock(&self) -> bool {
        self.term.parts().into_iter().any(Term::is_clock)
    }

    /// What the formula reads, such as `sc = 4, peek(3072) = 32`.
    pub fn readings(&self, bus: &Bus) -> String {
        let mut readings: Vec<String> = Vec::new();
        for reading in self.term.parts().into_iter().filter_map(|it| Scope::new(bus).reading(it)) {
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
        readings.join(", ")
    }
}

impl Condition {
    pub fn parse(text: &str, map: &SourceMap) -> Result<Self, String> {
        Self::of(Formula::parse(text, map)?)
    }

    fn of(formula: Formula) -> Result<Self, String> {
        if formula.is_string() {
            let text = printable(&formula.text);
            return Err(format!("`{text}` is a string; compare it with one, as in `{text}=\"y\"`"));
        }
        Ok(Self(formula))
    }

    pub fn holds(&self, bus: &Bus) -> Result<bool, Error> {
        Ok(!Scope::new(bus).number(&self.0.term)?.is_zero())
    }

    /// If it does not hold, why not: the values that it read, or the error that it gave.
    pub fn refutation(&self, bus: &Bus) -> Option<String> {
        let error = match self.holds(bus) {
            Ok(true) => return None,
            Ok(false) => None,
            Err(error) => Some(told(error)),
        };
        let readings = Some(self.0.readings(bus)).filter(|readings| !readings.is_empty());
        let reasons: Vec<String> = error.into_iter().chain(readings).collect();
        Some(if reasons.is_empty() { "it is false".into() } else { reasons.join(", with ") })
    }
}

/// An error of a formula's, as the machine would put it.
pub fn told(error: Error) -> String {
    format!("?{} ERROR", error.message())
}

impl std::ops::Deref for Condition {
    type Target = Formula;

    fn deref(&self) -> &Formula {
        &self.0
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests;
