//! The rules of the BASIC 10Liner Contest that a listing can be seen to break.

use serde::Serialize;

use super::Problem;
use crate::basic::survey;
use crate::formats::program::END_LINK;
use crate::formats::{Listing, listing};
use crate::machine::Machine;
use crate::memory::Model;
use crate::token;

pub const MOST_LINES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// With every keyword abbreviated, and no space after the number.
    pub shortest: usize,
}

pub fn lengths(listing: &Listing) -> Vec<Length> {
    let lines = listing.program.lines().zip(&listing.lines);
    lines
        .map(|(line, listed)| Length {
            number: line.number,
            length: listed.typed.len(),
            shortest: listing::shortest_length(&line).min(listed.typed.len()),
        })
        .collect()
}

pub fn problems(listing: &Listing, lengths: &[Length], category: Category) -> Vec<Problem> {
    let (name, mut problems) = (category.name(), Vec::new());
    if lengths.len() > MOST_LINES {
        let message = format!("too many lines: there are {}, and {name} allows 10", lengths.len());
        let problem = Problem::error("too-many-lines", message).at(MOST_LINES, 0);
        problems.push(problem.help("join lines with colons"));
    }
    for (index, (line, length)) in listing.lines.iter().zip(lengths).enumerate() {
        problems
            .extend(too_long(length, category).map(|problem| problem.at(index, line.body.len())));
        let forbidden = |at: usize| Some(forbidden(&line.body[at..])?.at(index, at));
        problems.extend(survey::code(&line.body).into_iter().filter_map(forbidden));
    }
    if listing.program.tail().iter().skip(END_LINK.len()).any(|&byte| byte != 0) {
        let problem = Problem::error("hidden-bytes", "there are bytes after the last line");
        problems.push(problem.help("all of an entry must show in its listing"));
    }
    let mut machine = Machine::new(Model::Plus4);
    if machine.load(&listing.program).is_ok() && machine.bus().ted.clock.accelerator() > 1 {
        let problem = Problem::warning("accelerator", "the program asks for a faster processor");
        problems.push(problem.help("the judges' machine has none; try the game with --cpu 1"));
    }
    problems
}

fn too_long(&Length { number, length, shortest }: &Length, category: Category) -> Option<Problem> {
    let (name, most) = (category.name(), category.longest_line());
    (length > most).then(|| {
        let message =
            format!("line {number} is too long: {length} characters, and {name} allows {most}");
        Problem::error("line-too-long", message).help(match shortest.saturating_sub(most) {
            0 => format!("`plus4 list --short` types it in {shortest}"),
            excess => format!("even `plus4 list --short` needs {shortest}, so cut {excess} more"),
        })
    })
}

/// What is wrong with the keyword that `code` starts with.
fn forbidden(code: &[u8]) -> Option<Problem> {
    let word = token::keyword(code[0])?;
    let reads_file = || {
        let problem = Problem::warning("loading", "reading a file counts as loading");
        Some(
            problem.help("the contest forbids loading data; the keyboard and screen are not files"),
        )
    };
    match code[0] {
        token::SYS | token::USR => Some(
            Problem::error("machine-code", format!("{word} runs machine code, which is forbidden"))
                .help("the rules make no exception for the ROM's routines; ask the organiser"),
        ),
        token::LOAD | token::DLOAD => Some(
            Problem::error("loading", format!("{word} is loading, which is forbidden"))
                .help("all of an entry's code and data must be in its ten lines"),
        ),
        token::INPUT_FILE => reads_file(),
        token::GET if code[1..].trim_ascii_start().starts_with(b"#") => reads_file(),
        _ => None,
    }
}
