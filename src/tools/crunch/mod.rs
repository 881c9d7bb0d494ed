//! Packs a program into short lines, and tries that it still does the same.
//!
//! | | |
//! |---|---|
//! | `flow` | takes the lines apart into a graph, and finds what the program depends on |
//! | `algebra`, `rewrite`, `names` | shorten its statements |
//! | `layout` | puts them in lines again |
//! | `squeeze` | does all that in several styles, until one fits |
//! | `trial` | runs the result beside the plain program |
//! | `of_source`, `of_listing` | decide what follows from the trial |

pub mod algebra;
pub mod flow;
mod layout;
mod names;
mod of_listing;
mod of_source;
mod outcome;
mod rewrite;
mod squeeze;
pub mod text;
mod trial;

pub use flow::Need;
pub use names::{Key, all_names};
pub use outcome::{Crunched, Line, length};
pub use squeeze::{Cruncher, Goal, Packed, Plain, Refusal};
pub use trial::{Setting, Trial};

use super::check::Category;
use super::script::{self, Event};
use super::source::{self, Options, Source, SourceMap};
use crate::formats::{Diagnostic, ReadError};

#[derive(Default)]
pub struct Request<'a> {
    /// In place of a category, with no limit on the number of lines.
    pub width: Option<usize>,
    /// The text of an input script for the trial.
    pub script: Option<&'a str>,
}

pub enum Failure {
    /// The file has mistakes.
    Unreadable(Vec<Diagnostic>),
    Script(ReadError),
    /// No result can be vouched for.
    Refused(Vec<Diagnostic>),
}

/// Crunches whatever [`source::open`] opens. A result that fits has passed its trial.
pub fn crunch(
    name: &str,
    bytes: &[u8],
    options: &Options,
    request: &Request,
) -> Result<Crunched, Failure> {
    match source::read_source(name, bytes, options).transpose().map_err(Failure::Unreadable)? {
        Some(Source::Compiled(source)) => of_source::crunch(&source, request),
        Some(Source::Verbatim(it)) => {
            of_listing::crunch(&it, it.map.category(), request, Need::Bytes)
        }
        None => {
            let opened = source::open(name, bytes, options).map_err(Failure::Unreadable)?;
            of_listing::crunch(&opened, options.category, request, Need::Nothing)
        }
    }
}

impl Request<'_> {
    fn goal(&self, category: Option<Category>) -> (Goal, Option<Category>) {
        match self.width {
            Some(width) => (Goal { width, most_lines: None }, None),
            None => (Goal::of(category), category),
        }
    }

    fn script(&self, map: &SourceMap) -> Result<Option<Vec<Event>>, Failure> {
        self.script.map(|text| script::read(text, map)).transpose().map_err(Failure::Script)
    }
}
