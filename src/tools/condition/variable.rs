//! A variable or an element that the user has named, to be looked at, watched or set.

use std::fmt;

use super::Formula;
use super::evaluate::Scope;
use super::term::{Reference, Term};
use crate::basic::inspect::{self, Datum};
use crate::bus::Bus;
use crate::error::Error;
use crate::formats::diagnostic::printable;
use crate::syntax::Name;
use crate::tools::source::SourceMap;

/// It displays as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable(Formula);

impl Variable {
    /// `text` is a name in the author's terms. Its subscripts can be any expressions.
    pub fn parse(text: &str, map: &SourceMap) -> Result<Self, String> {
        let formula = Formula::parse(text, map)?;
        let text = printable(text.trim());
        match *formula.term {
            Term::Variable(_) => Ok(Self(formula)),
            Term::Reserved(_) => Err(format!("`{text}` is the machine's, not the program's")),
            _ => Err(format!("`{text}` is not a variable, such as sc, n$ or b(3,4)")),
        }
    }

    /// Where its value is, or `None` if the program has not made it yet.
    pub fn address(&self, bus: &Bus) -> Result<Option<u16>, Error> {
        let reference = self.reference();
        inspect::address(&bus.ram, reference.name, &Scope::new(bus).subscripts(reference)?)
    }

    /// `None` if there is no such variable or element now.
    pub fn value(&self, bus: &Bus) -> Option<Datum> {
        let address = self.address(bus).ok()??;
        Some(Datum::at(&bus.ram, self.reference().name.kind(), Some(address)))
    }

    /// Creates it if need be, which is safe only between statements, as it moves the arrays.
    pub fn assign(&self, bus: &mut Bus, value: &Datum) -> Result<(), Error> {
        let subscripts = Scope::new(bus).subscripts(self.reference())?;
        inspect::assign(bus, self.reference().name, &subscripts, value)
    }

    /// The element that the subscripts pick now, whatever they pick later.
    pub fn pinned(&self, bus: &Bus, map: &SourceMap) -> Result<Self, String> {
        let subscripts = Scope::new(bus).subscripts(self.reference()).map_err(super::told)?;
        let subscripts: Vec<String> = subscripts.iter().map(u16::to_string).collect();
        match self.0.text.split_once('(') {
            Some((array, _)) => Self::parse(&format!("{array}({})", subscripts.join(",")), map),
            None => Ok(self.clone()),
        }
    }

    pub fn name(&self) -> Name {
        self.reference().name
    }

    pub fn is_string(&self) -> bool {
        self.0.is_string()
    }

    fn reference(&self) -> &Reference {
        match &*self.0.term {
            Term::Variable(reference) => reference,
            _ => unreachable!("`parse` takes nothing else"),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The author's name for one of the machine's variables or arrays.
pub fn long_name(map: &SourceMap, name: Name, is_array: bool) -> String {
    let bracket = if is_array { "(" } else { "" };
    map.long_name(&(inspect::spelling(name) + bracket)).replace('(', "")
}
