//! What a crunch came to, in its author's terms.

use serde::Serialize;

use super::Goal;
use super::flow::steps;
use super::layout::Break;
use super::trial::Trial;
use crate::formats::program;
use crate::formats::{Diagnostic, Program, listing};
use crate::syntax::Form;
use crate::token::{self, Keywords};
use crate::tools::check::Category;

#[derive(Serialize)]
pub struct Crunched {
    #[serde(skip)]
    pub program: Program,
    /// As it is typed.
    pub listing: String,
    pub fits: bool,
    pub category: Option<Category>,
    pub width: usize,
    pub most_lines: Option<usize>,
    /// Keys, as the contest counts them.
    pub characters: usize,
    /// What all the lines that are allowed have room for beyond that.
    pub spare: isize,
    pub lines: Vec<Line>,
    /// `None` if it does not fit, and so was not tried.
    pub trial: Option<Trial>,
    /// The rows of a source, or lines of a listing, that have a statement that the trial never ran.
    pub unreached: Vec<usize>,
    #[serde(skip)]
    pub is_source: bool,
    #[serde(skip)]
    pub notes: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct Line {
    pub number: u16,
    pub length: usize,
    /// What makes it start where it does, if that is not just the line before being full.
    pub forced_by: Option<String>,
}

impl Crunched {
    pub(super) fn new(program: Program, goal: Goal, category: Option<Category>) -> Self {
        let line =
            |it: program::Line| Line { number: it.number, length: length(&it), forced_by: None };
        let lines: Vec<_> = program.lines().map(line).collect();
        let Goal { width, most_lines } = goal;
        let characters = lines.iter().map(|line| line.length).sum();
        Self {
            listing: listing::write(&program, Keywords::Abbreviated),
            program,
            fits: lines.iter().all(|it| it.length <= width)
                && most_lines.is_none_or(|it| lines.len() <= it),
            category,
            width,
            most_lines,
            characters,
            spare: (width * most_lines.unwrap_or(lines.len())) as isize - characters as isize,
            lines,
            trial: None,
            unreached: Vec::new(),
            is_source: false,
            notes: Vec::new(),
        }
    }

    /// `place` names a statement of the plain program, and `target` one that is jumped to.
    pub(super) fn explain(
        &mut self,
        breaks: &[Break],
        place: impl Fn(u16) -> String,
        target: impl Fn(usize, u16) -> String,
    ) {
        for (index, (line, reason)) in self.lines.iter_mut().zip(breaks).enumerate() {
            line.forced_by = match *reason {
                Break::Target(origin) => Some(format!("a jump to {}", target(index, origin))),
                Break::If(origin) => Some(format!("the IF in {}", place(origin))),
                Break::Other => None,
            };
        }
    }

    /// `number` gives the row or line of a statement of the plain program.
    pub(super) fn tried(
        self,
        trial: Trial,
        plain: &Program,
        number: impl Fn(u16) -> usize,
    ) -> Self {
        // Nobody wrote a block IF's jumps, and a GOTO does nothing that could differ.
        let acts = |form: &Form| {
            !matches!(form, Form::Empty | Form::Else | Form::Rem(_) | Form::Data(_) | Form::Goto(_))
        };
        let missed = steps(plain)
            .into_iter()
            .filter(|it| acts(&it.statement.form) && !trial.has_run(plain, it.address));
        let mut unreached: Vec<_> = missed.map(|step| number(step.address)).collect();
        unreached.dedup();
        Self { trial: Some(trial), unreached, ..self }
    }
}

/// The keys that type exactly this line, with its number.
pub fn length(line: &program::Line) -> usize {
    line.number.to_string().len() + token::typed_length(line.body)
}
