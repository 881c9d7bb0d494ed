//! Checks a program without running it: for mistakes, for the traps of crunched code, for what a
//! real machine could not take, and against the rules of the BASIC 10Liner Contest.

mod accesses;
mod brackets;
mod contest;
mod finding;
mod hints;
mod mistakes;
mod own_text;
mod partners;
mod subject;
#[cfg(test)]
mod tests;
mod traps;
mod typing;
mod values;

pub use contest::{Category, Length, MOST_LINES};

use std::ops::RangeInclusive;

use super::source::{self, Opened, SourceMap};
use crate::formats::diagnostic::Level;
use crate::formats::{Diagnostic, Listing, Program, listing};
use crate::machine::remarks;
use crate::token::{Keywords, POKE};
use accesses::Access;
use finding::Finding;
use subject::Subject;

pub struct Problem {
    /// A name that stays the same for scripts, whatever becomes of the message.
    pub kind: &'static str,
    /// The number of the BASIC line.
    pub line: Option<u16>,
    pub diagnostic: Diagnostic,
}

#[derive(Default)]
pub struct Verdict {
    /// If not, there is no program, and the problems say why.
    pub is_readable: bool,
    /// The one that the program was held to.
    pub category: Option<Category>,
    pub lengths: Vec<Length>,
    /// Those whose rules the program keeps.
    pub categories: Vec<Category>,
    /// Errors and warnings, in the order of the file.
    pub problems: Vec<Problem>,
    /// Guesses that were made in reading it, and whatever else needs no remedy.
    pub notes: Vec<Diagnostic>,
}

/// Everything that there is to say about a file, whether or not it can be read.
pub fn file(name: &str, bytes: &[u8], options: &source::Options) -> Verdict {
    let messages = match source::open(name, bytes, options) {
        Ok(source) => return opened(&source, options.category),
        Err(messages) => messages,
    };
    let mut verdict = Verdict { category: options.category, ..Verdict::default() };
    verdict.add_messages(&messages, if is_source(name) { "source" } else { "reading" });
    // The lines of a listing that could be read can have mistakes too.
    if let Some(listing) = source::salvage(name, bytes, options) {
        let map = SourceMap::of_listing(&listing);
        let subject = Subject::new(&listing, &map);
        verdict
            .add([mistakes::findings(&subject), brackets::findings(&subject)].concat(), &subject);
    }
    verdict
}

/// The contest's rules apply only if there is a `category`, or a source names one.
pub fn opened(source: &Opened, category: Option<Category>) -> Verdict {
    let listing = typed(&source.program, source.listing.as_ref());
    listed(&listing, &source.map, &source.notes, category)
}

pub fn check(listing: &Listing, category: Option<Category>) -> Verdict {
    listed(listing, &SourceMap::of_listing(listing), &[], category)
}

/// The program's listing. A tokenised file does not say how it was typed, so it gets the shortest.
pub fn typed(program: &Program, listing: Option<&Listing>) -> Listing {
    listing.cloned().unwrap_or_else(|| {
        let text = listing::write(program, Keywords::Abbreviated);
        Listing::salvage(&text, listing::Options::default())
    })
}

/// The program without the spaces that can go, or `None` if its bytes must stay where they are.
pub fn without_spaces(listing: &Listing) -> Option<Program> {
    own_text::tightened(&Subject::new(listing, &SourceMap::of_program(&listing.program)))
}

/// Where a POKE, PEEK or SYS seems to go, if the program runs straight down its text.
pub struct LikelyAccess {
    /// Of the expression that gives the address.
    pub at: u16,
    pub addresses: RangeInclusive<u16>,
    pub is_write: bool,
    pub is_in_own_text: bool,
}

pub fn likely_accesses(program: &Program) -> Vec<LikelyAccess> {
    let (listing, map) = (typed(program, None), SourceMap::of_program(program));
    let subject = Subject::new(&listing, &map);
    let likely = |access: Access| LikelyAccess {
        at: access.line.address_of(access.at),
        is_write: access.token == POKE,
        is_in_own_text: access.touches(accesses::text_area(&subject, access.has_bitmap)),
        addresses: access.addresses,
    };
    accesses::all(&subject).into_iter().map(likely).collect()
}

/// As [`opened`], for a caller that has the parts. `notes` are those from reading the file.
pub fn listed(
    listing: &Listing,
    map: &SourceMap,
    notes: &[Diagnostic],
    category: Option<Category>,
) -> Verdict {
    let (subject, category) = (Subject::new(listing, map), category.or(map.category()));
    let lengths = contest::lengths(&subject);
    let mut findings = mistakes::findings(&subject);
    findings.extend(partners::findings(&subject));
    findings.extend(traps::findings(&subject));
    findings.extend(brackets::findings(&subject));
    findings.extend(typing::findings(&subject, &lengths, category));
    findings.extend(own_text::findings(&subject));
    let bad_remark = remarks::accelerator(subject.program).err();
    findings.extend(bad_remark.map(|error| Finding::new("reading", *error.0)));

    let rules = contest::rules_of_all(&subject);
    let may_enter = !findings.iter().chain(&rules).any(|finding| finding.bars_entry);
    let fits =
        |&category: &Category| may_enter && contest::sizes(&subject, &lengths, category).is_empty();
    let categories = Category::ALL.into_iter().filter(fits).collect();
    if let Some(category) = category {
        findings.extend(contest::sizes(&subject, &lengths, category).into_iter().chain(rules));
    }

    let mut verdict =
        Verdict { is_readable: true, category, lengths, categories, ..Verdict::default() };
    verdict.add_messages(notes, if map.is_source() { "source" } else { "reading" });
    verdict.add(findings, &subject);
    verdict
}

fn is_source(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".p4b")
}

impl Verdict {
    /// Each problem copies its row, so there are bounds on their number and on those bytes.
    const MOST_IN_A_LINE: usize = 100;
    const MOST_QUOTED: usize = 1 << 20;

    pub fn unreadable(message: Diagnostic, category: Option<Category>) -> Self {
        let mut verdict = Self { category, ..Self::default() };
        verdict.add_messages(&[message], "reading");
        verdict
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }

    fn add_messages(&mut self, messages: &[Diagnostic], kind: &'static str) {
        for diagnostic in messages.iter().cloned() {
            self.push(Problem { kind, line: None, diagnostic });
        }
    }

    fn push(&mut self, problem: Problem) {
        match problem.diagnostic.level {
            Level::Note => self.notes.push(problem.diagnostic),
            Level::Error | Level::Warning => self.problems.push(problem),
        }
    }

    fn add(&mut self, mut findings: Vec<Finding>, subject: &Subject) {
        for finding in findings.iter_mut().filter(|it| it.bars_entry && self.category.is_some()) {
            finding.diagnostic.level = Level::Error;
        }
        findings.sort_by_key(|it| (it.line(), it.diagnostic.level != Level::Error));
        for in_a_line in findings.chunk_by(|a, b| a.line() == b.line()) {
            let mut quoted = 0;
            for finding in in_a_line.iter().take(Self::MOST_IN_A_LINE) {
                let problem = finding.shown_in(subject);
                quoted += problem.diagnostic.excerpt.as_ref().map_or(0, |it| it.text.len());
                self.push(problem);
                if quoted > Self::MOST_QUOTED {
                    break;
                }
            }
        }
        self.problems.sort_by_key(|problem| {
            problem.diagnostic.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.span.start))
        });
        // Crunching can make several statements of one.
        self.problems.dedup_by(|a, b| a.diagnostic == b.diagnostic);
    }
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.diagnostic.level == Level::Error
    }
}
