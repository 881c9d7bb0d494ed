//! Checks a program without running it: for mistakes, for the traps of crunched code, and against
//! the rules of the BASIC 10Liner Contest.

mod contest;
mod hints;
mod mistakes;
mod traps;

pub use contest::{Category, Length, MOST_LINES};

use crate::basic::survey;
use crate::formats::diagnostic::Level;
use crate::formats::{Diagnostic, Listing};

pub struct Problem {
    /// A name that stays the same for scripts, whatever becomes of the message.
    pub kind: &'static str,
    /// The index of the line, and an offset in its body.
    pub place: Option<(usize, usize)>,
    /// It has no excerpt yet: a long line with many mistakes would be copied for each.
    pub diagnostic: Diagnostic,
}

pub struct Verdict {
    pub lengths: Vec<Length>,
    /// Those whose rules the program keeps.
    pub categories: Vec<Category>,
    /// In the order of the listing.
    pub problems: Vec<Problem>,
}

/// The contest's rules apply only if there is a `category`.
pub fn check(listing: &Listing, category: Option<Category>) -> Verdict {
    let facts = survey::facts(&listing.program);
    let lengths = contest::lengths(listing);
    let broken = |category| contest::problems(listing, &lengths, category);
    let mut problems = mistakes::problems(listing, &facts);
    problems.extend(traps::problems(listing, &facts));
    problems.extend(category.into_iter().flat_map(broken));
    problems.sort_by_key(|problem| problem.place);
    let fits = |category: &Category| !broken(*category).iter().any(Problem::is_error);
    Verdict { categories: Category::ALL.into_iter().filter(fits).collect(), lengths, problems }
}

impl Verdict {
    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }
}

impl Problem {
    fn error(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, place: None, diagnostic: Diagnostic::error(message) }
    }

    fn warning(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, place: None, diagnostic: Diagnostic::new(Level::Warning, message) }
    }

    fn at(self, line: usize, offset: usize) -> Self {
        Self { place: Some((line, offset)), ..self }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.diagnostic.level == Level::Error
    }

    /// The message with its line of the listing, and a caret.
    pub fn shown_in(&self, listing: &Listing) -> Diagnostic {
        match self.place {
            Some((line, offset)) => listing.lines[line].point(self.diagnostic.clone(), offset),
            None => self.diagnostic.clone(),
        }
    }
}
