//! The rules of the BASIC 10Liner Contest that a listing can be seen to break.

use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::own_text;
use super::subject::Subject;
use crate::formats::listing;
use crate::machine::remarks;
use crate::token::{self, Context};

pub const MOST_LINES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Category {
    /// A game, with 80 characters a line
    #[serde(rename = "pur-80")]
    Pur80,
    /// A game, with 120 characters a line
    #[serde(rename = "pur-120")]
    Pur120,
    /// A game, with 256 characters a line
    #[serde(rename = "extrem-256")]
    Extrem256,
    /// A demo, tool or application, with 256 characters a line
    #[serde(rename = "schau")]
    Schau,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Pur80, Self::Pur120, Self::Extrem256, Self::Schau];

    pub fn name(self) -> &'static str {
        ["PUR-80", "PUR-120", "EXTREM-256", "SCHAU"][self as usize]
    }

    pub fn longest_line(self) -> usize {
        [80, 120, 256, 256][self as usize]
    }
}

impl std::str::FromStr for Category {
    type Err = String;

    /// In either case. The contest's own pages also spell it EXTREME-256.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_uppercase().replace("EXTREME", "EXTREM");
        let found = Self::ALL.into_iter().find(|category| category.name() == name);
        found.ok_or_else(|| "the categories are pur-80, pur-120, extrem-256 and schau".into())
    }
}

/// The contest counts keys: the line number and spaces too, but a control character only once.
#[derive(Serialize)]
pub struct Length {
    pub number: u16,
    /// As the listing has it.
    pub length: usize,
    /// With every keyword abbreviated, and none of the spaces that can go.
    pub shortest: usize,
}

pub(super) fn lengths(subject: &Subject) -> Vec<Length> {
    let tight = own_text::tightened(subject);
    let lines = subject.lines.iter().zip(tight.as_ref().unwrap_or(subject.program).lines());
    lines
        .map(|(line, tight)| Length {
            number: tight.number,
            length: line.listed.typed.len(),
            shortest: listing::shortest_length(&tight).min(line.listed.typed.len()),
        })
        .collect()
}

/// The lines that are too many or too long for a category.
pub(super) fn sizes(subject: &Subject, lengths: &[Length], category: Category) -> Vec<Finding> {
    let too_many = subject.lines.get(MOST_LINES).map(|line| {
        let (count, name) = (lengths.len(), category.name());
        let message = format!("too many lines: there are {count}, and {name} allows {MOST_LINES}");
        Finding::error("too-many-lines", message).at(line, 0).help(match subject.map.is_source() {
            true => "`plus4 crunch` says by how much, and what forces the line breaks",
            false => "join lines with colons, or let `plus4 crunch` do it",
        })
    });
    let too_long = subject.lines.iter().zip(lengths).filter_map(|(line, length)| {
        Some(too_long(length, category)?.at(line, line.stored.body.len()))
    });
    too_many.into_iter().chain(too_long).collect()
}

/// What no category allows, and is nothing to remark on outside the contest.
pub(super) fn rules_of_all(subject: &Subject) -> Vec<Finding> {
    let mut findings = own_text::doubtful_in_contest(subject);
    for line in &subject.lines {
        let body = line.stored.body;
        let code = token::contexts(body).into_iter().enumerate().filter(|it| it.1 == Context::Code);
        findings.extend(code.filter_map(|(at, _)| Some(forbidden(&body[at..])?.at(line, at))));
    }
    if subject.has_hidden_bytes() {
        let finding = Finding::error("hidden-bytes", "there are bytes after the last line");
        findings.push(finding.help("all of an entry must show in its listing").barring_entry());
    }
    if remarks::accelerator(subject.program).is_ok_and(|factor| factor > 1) {
        let finding = Finding::warning("accelerator", "the program asks for a faster processor");
        findings.push(finding.help("the judges' machine has none; try the game with --cpu 1"));
    }
    findings
}

fn too_long(&Length { number, length, shortest }: &Length, category: Category) -> Option<Finding> {
    let (name, most) = (category.name(), category.longest_line());
    (length > most).then(|| {
        let message =
            format!("line {number} is too long: {length} characters, and {name} allows {most}");
        Finding::error("line-too-long", message).help(match shortest.saturating_sub(most) {
            0 => format!("`plus4 list --short` types it in {shortest}"),
            excess => format!("even `plus4 list --short` needs {shortest}, so cut {excess} more"),
        })
    })
}

/// What is wrong with the keyword that `code` starts with.
fn forbidden(code: &[u8]) -> Option<Finding> {
    let word = token::keyword(code[0])?;
    let reads_file = || {
        let finding = Finding::warning("loading", "reading a file counts as loading");
        Some(
            finding.help("the contest forbids loading data; the keyboard and screen are not files"),
        )
    };
    match code[0] {
        token::SYS | token::USR => Some(
            Finding::error("machine-code", format!("{word} runs machine code, which is forbidden"))
                .help("the rules make no exception for the ROM's routines; ask the organiser")
                .barring_entry(),
        ),
        token::LOAD | token::DLOAD => Some(
            Finding::error("loading", format!("{word} is loading, which is forbidden"))
                .help("all of an entry's code and data must be in its ten lines")
                .barring_entry(),
        ),
        token::INPUT_FILE => reads_file(),
        token::GET if code[1..].trim_ascii_start().starts_with(b"#") => reads_file(),
        _ => None,
    }
}
