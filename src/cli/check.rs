//! `plus4 check FILE`: find mistakes without running, and measure lines for the 10Liner contest.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use serde::Serialize;

use super::output::{self, counted};
use super::source::{self, SourceOptions};
use crate::formats::diagnostic::{Diagnostic, Excerpt, Level};
use crate::host::process::tell;
use crate::tools::check::{self, Category, Length, Problem, Verdict};

/// Any more are only counted.
const MOST_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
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
    let (name, category) = (output::shown(&options.file), options.category);
    let verdict = match source::contents(&options.file) {
        Ok((file, bytes)) => {
            check::file(&file, &bytes, &options.source.with_category(category).values())
        }
        Err(error) if options.json => {
            Verdict::unreadable(Diagnostic::error(format!("{error:#}")), category)
        }
        Err(error) => return Err(error),
    };
    tell(&rendered(verdict.notes.iter(), &name));
    let passed = verdict.errors() == 0;
    if options.json {
        output::print(&output::json(&Json {
            passed,
            category: verdict.category,
            categories: &verdict.categories,
            lines: &verdict.lengths,
            problems: verdict.problems.iter().map(json).collect(),
        })?)?;
    } else if verdict.is_readable {
        let row = |Length { number, length, shortest }: &Length| {
            format!("{number:>5}{length:>8}{shortest:>10}\n")
        };
        let rows: String = verdict.lengths.iter().map(row).collect();
        let findings = summary(&verdict, &name, verdict.category);
        output::print(&format!(" line  length  shortest\n{rows}\n{findings}"))?;
    }
    if !verdict.is_readable {
        bail!(problems(&verdict, &name));
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The problems, each with a caret, and a last line that sums them up for a `category`.
pub fn summary(verdict: &Verdict, name: &str, category: Option<Category>) -> String {
    let fits: Vec<_> = verdict.categories.iter().map(|category| category.name()).collect();
    let standing = match (category, verdict.errors()) {
        (Some(category), 0) => format!("passes {}", category.name()),
        (Some(category), _) => format!("fails {}", category.name()),
        (None, _) if fits.is_empty() => {
            "fits no category of the contest (--category says why)".into()
        }
        (None, _) => format!("fits {}", fits.join(", ")),
    };
    let text = problems(verdict, name);
    let gap = if text.is_empty() { "" } else { "\n\n" };
    let warnings = counted(verdict.problems.len() - verdict.errors(), "warning");
    format!("{text}{gap}{name}: {}, {warnings}; {standing}\n", counted(verdict.errors(), "error"))
}

fn problems(verdict: &Verdict, name: &str) -> String {
    rendered(verdict.problems.iter().map(|problem| &problem.diagnostic), name)
}

/// If they are too many, errors are shown before anything else.
fn rendered<'a>(messages: impl Iterator<Item = &'a Diagnostic>, name: &str) -> String {
    let mut messages: Vec<_> = messages.collect();
    let more = messages.len().saturating_sub(MOST_SHOWN);
    if more > 0 {
        messages.sort_by_key(|message| message.level != Level::Error);
    }
    let shown = messages.iter().take(MOST_SHOWN).map(|message| message.render(name));
    let rest = (more > 0).then(|| format!("and {more} more, which --json lists"));
    shown.chain(rest).collect::<Vec<_>>().join("\n\n")
}

fn json(problem: &Problem) -> JsonProblem<'_> {
    let excerpt = problem.diagnostic.excerpt.as_ref();
    JsonProblem {
        level: if problem.is_error() { "error" } else { "warning" },
        kind: problem.kind,
        line: problem.line,
        row: excerpt.map(|excerpt| excerpt.line),
        column: excerpt.map(Excerpt::column),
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
