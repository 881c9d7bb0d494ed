//! Ties a program to what its author wrote, so that every tool can speak in the author's terms:
//! line numbers for a listing, and rows, labels and long names for a source.
//!
//! A statement's *address* is that of its first byte, with the program at [`START`].

use std::ops::Range;
use std::sync::OnceLock;

use super::lexer::{self, Word};
use crate::formats::diagnostic::{Diagnostic, Excerpt};
use crate::formats::listing::{self, ListedLine};
use crate::formats::program::{END_LINK, START};
use crate::formats::{Listing, Program, notation};
use crate::token::{self, Keywords};
use crate::tools::check::Category;

/// A line's link and number.
pub const HEADER_SIZE: u16 = 4;

#[derive(Clone, Debug)]
pub struct SourceMap {
    program: Program,
    /// Each line's number, and the address of its link.
    lines: Vec<(u16, u16)>,
    /// The address after the last line.
    end: u16,
    /// A program file is listed only when something is to be quoted from it.
    listed: OnceLock<Vec<ListedLine>>,
    source: Option<Written>,
    category: Option<Category>,
}

/// What only a source has.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub rows: Vec<String>,
    /// In the order of their addresses.
    pub statements: Vec<Origin>,
    /// In the order of their rows.
    pub labels: Vec<Label>,
    pub variables: Vec<Variable>,
    /// Each constant's name, and its value in tokens.
    pub constants: Vec<(String, Vec<u8>)>,
    /// In the order of their addresses.
    pub asserts: Vec<Assert>,
}

/// Where a statement of the crunched program was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub address: u16,
    pub row: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    pub row: usize,
    /// Of the statement that it leads to. `None` if there is none, or nothing can reach it.
    pub address: Option<u16>,
}

/// Both names are in small letters, with their `$` or `%`, and then `(` if they are an array's.
/// A function's start with `fn `.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    /// Several variables have the same if that was needed to fit, and they are never in use at once.
    pub machine_name: String,
}

/// A place where an `assert` is checked. Crunching can give one `assert` several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assert {
    /// The condition in its row.
    pub excerpt: Excerpt,
    /// It is checked as this statement is about to begin, or at [`Assert::AT_END`].
    pub address: u16,
    /// If there are any, it is checked only when the last statement begun was one of these.
    pub only_after: Vec<u16>,
    /// It is checked only if all of these hold, in order: IFs that held nothing but asserts.
    pub guards: Vec<Vec<u8>>,
    /// In tokens, with the machine's names.
    pub condition: Vec<u8>,
}

impl Assert {
    /// The address of one that is checked when the program runs off its last line.
    pub const AT_END: u16 = u16::MAX;
}

/// A statement that the user has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub line: u16,
    pub address: u16,
}

/// That of no program at all.
impl Default for SourceMap {
    fn default() -> Self {
        Self::of_program(&Program::link(Vec::new(), &END_LINK).expect("nothing is too big"))
    }
}

impl SourceMap {
    pub fn of_program(program: &Program) -> Self {
        let lines = program.lines().map(|line| (line.number, line.address)).collect();
        let end = START + (program.bytes().len() - program.tail().len()) as u16;
        let (program, listed) = (program.clone(), OnceLock::new());
        Self { program, lines, end, listed, source: None, category: None }
    }

    pub fn of_listing(listing: &Listing) -> Self {
        Self { listed: listing.lines.clone().into(), ..Self::of_program(&listing.program) }
    }

    pub(in crate::tools) fn of_source(program: &Program, written: Written) -> Self {
        Self { source: Some(written), ..Self::of_program(program) }
    }

    pub(super) fn meant_for(self, category: Option<Category>) -> Self {
        Self { category, ..self }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Whether the author wrote rows and labels, and so has never seen the line numbers.
    pub fn is_source(&self) -> bool {
        self.source.is_some()
    }

    /// The category that a source was crunched for.
    pub fn category(&self) -> Option<Category> {
        self.category
    }

    /// All of a source's rows, comments too. A listing has none.
    pub fn rows(&self) -> &[String] {
        self.source.as_ref().map_or(&[], |source| &source.rows)
    }

    pub fn labels(&self) -> &[Label] {
        self.source.as_ref().map_or(&[], |source| &source.labels)
    }

    pub fn variables(&self) -> &[Variable] {
        self.source.as_ref().map_or(&[], |source| &source.variables)
    }

    pub fn asserts(&self) -> &[Assert] {
        self.source.as_ref().map_or(&[], |source| &source.asserts)
    }

    /// Which of [`Self::asserts`] to check as the statement at `address` is about to begin, if the
    /// last one begun was at `previous`.
    pub fn asserts_due(&self, address: u16, previous: Option<u16>) -> impl Iterator<Item = usize> {
        let all = self.asserts();
        let here = all.partition_point(|assert| assert.address < address)..all.len();
        here.take_while(move |&index| all[index].address == address).filter(move |&index| {
            let after = &all[index].only_after;
            after.is_empty() || previous.is_some_and(|previous| after.contains(&previous))
        })
    }

    /// The number of the line that holds an address.
    pub fn line_at(&self, address: u16) -> Option<u16> {
        Some(self.lines[self.line_index(address)?].0)
    }

    /// The address of a line's first statement.
    pub fn address_of_line(&self, number: u16) -> Option<u16> {
        self.lines.iter().find(|line| line.0 == number).map(|line| line.1 + HEADER_SIZE)
    }

    /// The file's row for a byte of the program. The span is that byte in a listing, and its whole
    /// statement in a source. A program file's rows are those of `plus4 list`.
    pub fn excerpt(&self, address: u16) -> Option<Excerpt> {
        let index = self.line_index(address)?;
        let body = self.lines[index].1 + HEADER_SIZE;
        if let Some(Written { statements, rows, .. }) = &self.source {
            let after = statements.partition_point(|origin| origin.address <= address.max(body));
            let Origin { row, span, .. } = statements.get(after.checked_sub(1)?)?.clone();
            return Some(Excerpt { line: row, text: rows.get(row - 1)?.clone(), span });
        }
        let line = self.listed().get(index)?;
        let span = line.span(address.saturating_sub(body).into());
        Some(Excerpt { line: line.source_line, text: line.text.clone(), span })
    }

    /// Points a message at a byte of the program.
    pub fn point(&self, message: Diagnostic, address: u16) -> Diagnostic {
        Diagnostic { excerpt: self.excerpt(address), ..message }
    }

    /// The last label at or above a source's row.
    pub fn label_above(&self, row: usize) -> Option<&Label> {
        self.labels().iter().rfind(|label| label.row <= row)
    }

    /// An address in the author's terms: `line 8`, or `row 57 (new_gem)`.
    pub fn describe(&self, address: u16) -> Option<String> {
        if !self.is_source() {
            return Some(format!("line {}", self.line_at(address)?));
        }
        let row = self.excerpt(address)?.line;
        let label = self.label_above(row).map(|label| format!(" ({})", label.name));
        Some(format!("row {row}{}", label.unwrap_or_default()))
    }

    /// What a user means by a place: a listing's line number, or a source's label or row. A row
    /// with no statement of its own stands for the next that has one.
    pub fn find(&self, place: &str) -> Result<Target, String> {
        let place = place.trim().to_lowercase();
        let address = match (&self.source, place.parse::<usize>()) {
            (None, Ok(number)) => u16::try_from(number)
                .ok()
                .and_then(|number| self.address_of_line(number))
                .ok_or_else(|| format!("the program has no line {number}"))?,
            (None, Err(_)) => {
                return Err(format!("`{place}` is no line number, and only a .p4b has labels"));
            }
            (Some(source), Ok(row)) => {
                let below = source.statements.iter().filter(|origin| origin.row >= row);
                let first = below.min_by_key(|origin| (origin.row, origin.span.start));
                first.ok_or_else(|| format!("there is no statement in or after row {row}"))?.address
            }
            (Some(source), Err(_)) => {
                let names = source.labels.iter().map(|label| label.name.as_str());
                let label = source.labels.iter().find(|label| label.name == place);
                let label = label.ok_or_else(|| unknown("label", &place, names))?;
                label
                    .address
                    .ok_or_else(|| format!("the program never runs anything at `{place}`"))?
            }
        };
        Ok(Target { line: self.line_at(address).unwrap_or_default(), address })
    }

    /// The author's name for one in the form of [`Variable`]; `a/b` if two variables share it.
    pub fn long_name(&self, machine_name: &str) -> String {
        let sharers = self.variables().iter().filter(|it| it.machine_name == machine_name);
        let names: Vec<_> = sharers.map(|variable| variable.name.as_str()).collect();
        if names.is_empty() { machine_name.into() } else { names.join("/") }
    }

    /// Turns BASIC in the author's terms, such as `trail(front) > VIDEO`, into the machine's tokens.
    pub fn tokenise(&self, text: &str) -> Result<Vec<u8>, String> {
        let Some(source) = &self.source else {
            // As in a source, capitals count only in strings.
            let parts = text.split('"').zip([false, true].into_iter().cycle());
            let parts =
                parts.map(|(it, quoted)| if quoted { it.into() } else { it.to_lowercase() });
            let typed = notation::to_petscii(&parts.collect::<Vec<_>>().join("\""));
            return typed.map(|typed| token::crunch(&typed)).map_err(|error| error.0.message);
        };
        let words = lexer::words(text).map_err(|(mistake, _)| mistake.message)?;
        let mut tokens = Vec::new();
        for (index, lexeme) in words.iter().enumerate() {
            let is = |at: usize, byte| words.get(at).is_some_and(|it| it.word == Word::Byte(byte));
            match &lexeme.word {
                Word::Name(name) if is(index.wrapping_sub(1), token::FN) => {
                    tokens.extend(source.spelling(&format!("fn {name}"))?);
                }
                Word::Name(name) if is(index + 1, b'(') => {
                    tokens.extend(source.spelling(&format!("{name}("))?);
                }
                Word::Name(name) => tokens.extend(source.spelling(name)?),
                Word::String(text) => tokens.extend([b"\"", &text[..], b"\""].concat()),
                Word::Number(text) | Word::Item(text) | Word::Remark(text) => tokens.extend(text),
                Word::Byte(byte) => tokens.push(*byte),
            }
        }
        Ok(tokens)
    }

    fn line_index(&self, address: u16) -> Option<usize> {
        let after = self.lines.partition_point(|line| line.1 <= address);
        after.checked_sub(1).filter(|_| address < self.end)
    }

    fn listed(&self) -> &[ListedLine] {
        self.listed.get_or_init(|| {
            let text = listing::write(&self.program, Keywords::InFull);
            Listing::read(&text, listing::Options::default()).map_or(Vec::new(), |read| read.lines)
        })
    }
}

/// The names whose values the machine supplies.
pub const RESERVED: [&str; 7] = ["ti", "ti$", "st", "ds", "ds$", "er", "el"];

impl Written {
    /// The tokens that stand for a name in the form of [`Variable`].
    fn spelling(&self, name: &str) -> Result<Vec<u8>, String> {
        if let Some((_, value)) = self.constants.iter().find(|(constant, _)| constant == name) {
            return Ok(value.clone());
        }
        let short = match self.variables.iter().find(|variable| variable.name == name) {
            Some(variable) => &variable.machine_name,
            None if RESERVED.contains(&name) => name,
            None => return Err(unknown("name", name, self.variables.iter().map(|it| &*it.name))),
        };
        Ok(short.trim_start_matches("fn ").trim_end_matches('(').to_uppercase().into_bytes())
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let shown = |name: &str| name.replace('(', "()");
    let guess = nearest(name, known).map(|near| format!("; did you mean `{}`?", shown(near)));
    format!("the source has no {what} `{}`{}", shown(name), guess.unwrap_or_default())
}

/// The name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let most = (name.len() / 3).clamp(1, 3);
    let near = known.filter(|known| *known != name && known.len().abs_diff(name.len()) <= most);
    let (distance, nearest) = near.map(|it| (strsim::osa_distance(name, it), it)).min()?;
    (distance <= most && distance < name.len()).then_some(nearest)
}
