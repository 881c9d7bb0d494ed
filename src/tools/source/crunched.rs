//! Opens a source: compiles it, crunches it, and ties the result to its rows.

use super::compile::{self, Compiled};
use super::map::{Assert, Label, Origin, SourceMap, Variable, Written};
use super::{Opened, Options};
use crate::formats::diagnostic::Level;
use crate::formats::{Diagnostic, Listing, Program, listing};
use crate::token::{IF, Keywords, THEN};
use crate::tools::crunch::algebra::spelling;
use crate::tools::crunch::flow::{Survey, steps};
use crate::tools::crunch::{Cruncher, Goal, Key, Need, Packed};

pub enum Source {
    Compiled(Box<Compiled>),
    /// Its rows hold a listing, which stays as it is.
    Verbatim(Box<Opened>),
}

impl Source {
    pub fn read(text: &str, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let compiled = |text| {
            let compiled = compile::compile(text)?;
            Ok::<_, Vec<_>>(Compiled {
                category: options.category.or(compiled.category),
                ..compiled
            })
        };
        let Some((lines, rest)) = compile::verbatim_listing(text).transpose()? else {
            let compiled = compiled(text)?;
            if compiled.places.is_empty() {
                let error = Diagnostic::error("the source has no statement");
                return Err(vec![error.help("write one, as in: print \"hello\"")]);
            }
            return Ok(Self::Compiled(compiled.into()));
        };
        let dialect = listing::Options { case: Some(listing::Case::Shifted), colour_names: None };
        let (listing, category) = (Listing::read_all(&lines, dialect)?, compiled(&rest)?.category);
        let map = SourceMap::of_listing(&listing).meant_for(category);
        let (program, notes) = (listing.program.clone(), listing.notes.clone());
        Ok(Self::Verbatim(
            Opened { program, listing: Some(listing), map, notes, disk: None }.into(),
        ))
    }

    pub fn open(self, is_quick: bool) -> Result<Opened, Vec<Diagnostic>> {
        match self {
            Self::Verbatim(opened) => Ok(*opened),
            Self::Compiled(compiled) => {
                Ok(compiled.crunch(Goal::of(compiled.category), is_quick)?.0)
            }
        }
    }
}

impl Compiled {
    pub fn crunch(&self, goal: Goal, is_quick: bool) -> Result<(Opened, Packed), Vec<Diagnostic>> {
        let packed = Cruncher::new(&self.plain, goal).squeeze(is_quick);
        let packed = packed.map_err(|it| vec![self.point(it.message, it.address)])?;
        let program = packed.program.clone();
        let map = SourceMap::of_source(&program, self.written(&packed)).meant_for(self.category);
        let notes = self.warnings.iter().cloned().chain(self.hazard(&map)).collect();
        Ok((Opened { listing: typed(&program), program, map, notes, disk: None }, packed))
    }

    /// A warning, if the crunched program looks at what the cruncher has chosen.
    fn hazard(&self, map: &SourceMap) -> Option<Diagnostic> {
        let hazard = Survey::of(map.program(), &steps(map.program())).hazard?;
        let help = match hazard.need {
            Need::Numbers if !self.plain.pinned.is_empty() => return None,
            Need::Numbers => "crunching chooses the numbers; a label such as `100:` fixes one",
            _ => "what it finds there is the crunched program, which any edit may change",
        };
        let warning = Diagnostic::new(Level::Warning, format!("the program {}", hazard.reason));
        Some(map.point(warning.help(help), hazard.address))
    }

    /// Points a message at a statement of the plain program.
    pub fn point(&self, message: Diagnostic, address: Option<u16>) -> Diagnostic {
        match address.and_then(|address| self.origin(address)) {
            Some(Origin { row, span, .. }) => message.at(row, &self.rows[row - 1], span),
            None => message,
        }
    }

    /// Where a statement of the plain program was written.
    pub fn origin(&self, address: u16) -> Option<Origin> {
        let (_, place) =
            self.places.range(..=address).next_back().or(self.places.first_key_value())?;
        Some(Origin { address, row: place.row, span: place.span.clone() })
    }

    fn written(&self, packed: &Packed) -> Written {
        let origin =
            |&(address, plain): &(u16, u16)| Some(Origin { address, ..self.origin(plain)? });
        let label = |(name, row, line): &(String, usize, u16)| Label {
            name: name.clone(),
            row: *row,
            address: packed.entries.get(line).copied(),
        };
        let variable = |(name, key): &(String, Key)| {
            let short = String::from_utf8_lossy(&spelling(packed.naming.of(*key))).to_lowercase();
            Variable { name: name.clone(), machine_name: compile::with_class(&short, key.0) }
        };
        let renamed = |condition: &Vec<u8>| {
            let test = packed.naming.applied(&[&[IF], &condition[..], &[THEN]].concat());
            test[1..test.len() - 1].to_vec()
        };
        let asserts = packed.marks.iter().map(|marked| {
            let (excerpt, conditions) = &self.asserts[marked.mark];
            let mut guards: Vec<_> = conditions.iter().map(renamed).collect();
            Assert {
                excerpt: excerpt.clone(),
                address: marked.address.unwrap_or(Assert::AT_END),
                only_after: marked.only_after.clone(),
                condition: guards.pop().unwrap_or_default(),
                guards,
            }
        });
        Written {
            rows: self.rows.clone(),
            statements: packed.statements.iter().filter_map(origin).collect(),
            labels: self.labels.iter().map(label).collect(),
            variables: self.variables.iter().map(variable).collect(),
            constants: self.constants.clone(),
            asserts: asserts.collect(),
        }
    }
}

/// A program as it is typed with every keyword abbreviated.
pub fn typed(program: &Program) -> Option<Listing> {
    Listing::read(&listing::write(program, Keywords::Abbreviated), listing::Options::default()).ok()
}
