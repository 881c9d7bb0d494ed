//! `plus4 check FILE`: find mistakes without running, and measure lines for the 10Liner contest.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValue;
use serde::Serialize;

use super::output::{self, counted};
use super::source::{self, Source, SourceOptions};
use crate::formats::{Listing, listing};
use crate::token::Keywords;
use crate::tools::check::{self, Category, Length, Problem, Verdict};

/// Any more are only counted.
const MOST_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// Hold the program to the rules of this category of the BASIC 10Liner Contest
    #[arg(long, value_enum, ignore_case = true)]
    category: Option<Category>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    category: Option<Category>,
    categories: &'a [Category],
    lines: &'a [Length],
    problems: Vec<JsonProblem<'a>>,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    level: &'static str,
    kind: &'static str,
    line: Option<u16>,
    row: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    help: Option<&'a str>,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let source = source::open(&options.file, &options.source)?;
    let listing = typed(&source)?;
    let verdict = check::check(&listing, options.category);
    let passed = verdict.errors() == 0;
    output::print(&if options.json {
        output::json(&Json {
            passed,
            category: options.category,
            categories: &verdict.categories,
            lines: &verdict.lengths,
            problems: verdict.problems.iter().map(|problem| json(problem, &listing)).collect(),
        })?
    } else {
        let row = |Length { number, length, shortest }: &Length| {
            format!("{number:>5}{length:>8}{shortest:>10}\n")
        };
        let rows: String = verdict.lengths.iter().map(row).collect();
        let findings = findings(&verdict, &listing, &source.name, options.category);
        format!(" line  length  shortest\n{rows}\n{findings}")
    })?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The program's listing. A tokenised file does not say how it was typed, so it gets the shortest.
pub fn typed(source: &Source) -> Result<Listing> {
    let shortest = || {
        let text = listing::write(&source.program, Keywords::Abbreviated);
        Listing::read(&text, listing::Options::default())
    };
    source
        .listing
        .clone()
        .map_or_else(shortest, Ok)
        .map_err(|error| source::refusal(&source.name, error))
}

/// The problems, each with a caret, and a last line that sums them up.
pub fn findings(
    verdict: &Verdict,
    listing: &Listing,
    name: &str,
    category: Option<Category>,
) -> String {
    let shown = verdict.problems.iter().take(MOST_SHOWN);
    let mut text: String =
        shown.map(|problem| problem.shown_in(listing).render(name) + "\n\n").collect();
    if let more @ 1.. = verdict.problems.len().saturating_sub(MOST_SHOWN) {
        text += &format!("and {more} more, which --json lists\n\n");
    }
    let fits: Vec<_> = verdict.categories.iter().map(|category| category.name()).collect();
    let standing = match (category, verdict.errors()) {
        (Some(category), 0) => format!("passes {}", category.name()),
        (Some(category), _) => format!("fails {}", category.name()),
        (None, _) if fits.is_empty() => {
            "fits no category of the contest (--category says why)".into()
        }
        (None, _) => format!("fits {}", fits.join(", ")),
    };
    let warnings = counted(verdict.problems.len() - verdict.errors(), "warning");
    format!("{text}{name}: {}, {warnings}; {standing}\n", counted(verdict.errors(), "error"))
}

fn json<'a>(problem: &'a Problem, listing: &Listing) -> JsonProblem<'a> {
    let place = problem.place.map(|(line, offset)| (&listing.lines[line], offset));
    JsonProblem {
        level: if problem.is_error() { "error" } else { "warning" },
        kind: problem.kind,
        line: place.map(|(line, _)| line.number),
        row: place.map(|(line, _)| line.source_line),
        column: place
            .map(|(line, offset)| line.text[..line.span(offset).start].chars().count() + 1),
        message: &problem.diagnostic.message,
        help: problem.diagnostic.help.as_deref(),
    }
}

impl clap::ValueEnum for Category {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = |name, help: &'static str| PossibleValue::new(name).help(help);
        Some(match self {
            Self::Pur80 => value("pur-80", "A game, with 80 characters a line"),
            Self::Pur120 => value("pur-120", "A game, with 120 characters a line"),
            Self::Extrem256 => {
                value("extrem-256", "A game, with 256 characters a line").alias("extreme-256")
            }
            Self::Schau => {
                value("schau", "A demo, tool or application, with 256 characters a line")
            }
        })
    }
}
