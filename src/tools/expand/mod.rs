//! Turns a program into a source: a statement a row, indented, with labels.
//!
//! The source is crunched and tried against the program before it is given out. If it does
//! something else, or has outgrown the program's category, the lines are kept as `verbatim` rows,
//! with their readable form as comments.

mod nesting;
mod rows;
mod spell;

use super::check::{Category, MOST_LINES};
use super::crunch::flow::{Survey, steps};
use super::crunch::{self, Goal, Need, Setting};
use super::source::{Opened, Options, Source, VERBATIM};
use crate::formats::{Diagnostic, Program, listing};
use crate::token::Keywords;
use rows::Writer;

pub struct Expanded {
    pub text: String,
    /// Why its rows are verbatim, if they are.
    pub obstacle: Option<String>,
}

pub fn expand(opened: &Opened) -> Result<String, Vec<Diagnostic>> {
    expanded(opened).map(|expanded| expanded.text)
}

pub fn expanded(opened: &Opened) -> Result<Expanded, Vec<Diagnostic>> {
    let (program, category) = (&opened.program, category_of(&opened.program));
    let heading =
        category.map(|it| format!("category {}\n\n", it.name().to_lowercase())).unwrap_or_default();
    let steps = steps(program);
    let survey = Survey::of(program, &steps);
    let write = |keeps_numbers| {
        heading.clone() + &Writer::new(&steps, survey.is_rigid, keeps_numbers).text()
    };
    let obstacle = match &survey.hazard {
        Some(hazard) if hazard.need > Need::Numbers => {
            let place = opened.map.line_at(hazard.address).map(|line| format!(" (line {line})"));
            format!("it {}{}", hazard.reason, place.unwrap_or_default())
        }
        _ => {
            // With its numbers for labels, a program keeps more of the layout that made it fit.
            let is_enough = |&keeps_numbers: &bool| keeps_numbers || survey.need() < Need::Numbers;
            let mut first = None;
            for text in [false, true].into_iter().filter(is_enough).map(write) {
                match obstacle_to(&text, opened, category) {
                    None => return Ok(Expanded { text, obstacle: None }),
                    Some(obstacle) => first = first.or(Some(obstacle)),
                }
            }
            first.unwrap_or_default()
        }
    };
    let mut text =
        format!("' This program is kept as it was typed, because {obstacle}.\n{heading}");
    let typed = listing::write(program, Keywords::Abbreviated);
    let mut lines = steps.chunk_by(|_, next| !next.starts_line);
    for row in typed.lines() {
        text += &format!("{VERBATIM} {row}\n");
        if let Some(line) =
            row.starts_with(|it: char| it.is_ascii_digit()).then(|| lines.next()).flatten()
        {
            text.extend(Writer::readable(line).lines().map(|row| format!("'{row}\n")));
        }
    }
    match Source::read(&text, &Options::default())?.open(true)?.program == *program {
        true => Ok(Expanded { text, obstacle: Some(obstacle) }),
        false => Err(vec![Diagnostic::error("the program has bytes that no source can hold")]),
    }
}

/// The strictest that it fits, as it stands.
fn category_of(program: &Program) -> Option<Category> {
    let longest = program.lines().map(|line| crunch::length(&line)).max()?;
    let is_ten_liner = program.lines().count() <= MOST_LINES;
    Category::ALL.into_iter().find(|category| is_ten_liner && longest <= category.longest_line())
}

/// What stops a source from standing for a program.
fn obstacle_to(text: &str, original: &Opened, category: Option<Category>) -> Option<String> {
    let first = |problems: Vec<Diagnostic>| {
        let error = problems.into_iter().min_by_key(|problem| problem.level as u8);
        format!(
            "a source could not say the same: {}",
            error.map(|it| it.message).unwrap_or_default()
        )
    };
    let crunched = match Source::read(text, &Options::default()).and_then(|it| it.open(false)) {
        Ok(opened) => opened.program,
        Err(problems) => return Some(first(problems)),
    };
    let Goal { width, most_lines } = Goal::of(category);
    let is_too_long = |most| {
        crunched.lines().count() > most || crunched.lines().any(|it| crunch::length(&it) > width)
    };
    if most_lines.is_some_and(is_too_long) {
        return Some("it would no longer fit its category".into());
    }
    let setting = Setting {
        plain: &original.program,
        crunched: &crunched,
        disk: original.disk.as_ref(),
        script: None,
    };
    let trial = setting.try_out().ok()?;
    let unseen = || trial.unseen_introspection(&original.program);
    let touching =
        trial.introspection.or_else(unseen).map(|(_, what)| format!("it touches {what}"));
    touching.or(trial
        .difference
        .map(|_| "it behaves otherwise when its lines are laid out anew".into()))
}
