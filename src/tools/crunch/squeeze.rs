//! From a plain program to a crunched one, with no trial.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::flow::{Graph, Step, Survey, steps};
use super::layout::{Aim, Break, Layout, Marked, Shapes, emit, pack, reorder};
use super::names::{Key, Naming};
use super::rewrite::{Style, rewrite, share_names};
use crate::formats::program::LONGEST_BODY;
use crate::formats::{Diagnostic, Program};
use crate::tools::check::{Category, MOST_LINES};

/// The steps that the search for a better order may take in each style.
const BUDGET: usize = 4_000_000;

/// A program to crunch.
#[derive(Clone)]
pub struct Plain {
    pub program: Program,
    /// The lines that have to keep their numbers.
    pub pinned: Vec<u16>,
    /// The addresses of empty statements, whose places in the result are wanted.
    pub marks: Vec<u16>,
    /// The variables that are read at the marks, and so keep a name to themselves.
    pub watched: Vec<Key>,
    /// The letter that each name would best be known by.
    pub initials: BTreeMap<Key, u8>,
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub width: usize,
    pub most_lines: Option<usize>,
}

pub struct Packed {
    pub program: Program,
    /// Each statement's address, and its origin in the plain program.
    pub statements: Vec<(u16, u16)>,
    /// The statement that each plain line leads to.
    pub entries: FxHashMap<u16, u16>,
    pub marks: Vec<Marked>,
    /// One for each line.
    pub breaks: Vec<Break>,
    pub naming: Naming,
}

/// Why there is no crunched program.
pub struct Refusal {
    /// In the plain program.
    pub address: Option<u16>,
    pub message: Diagnostic,
}

impl Refusal {
    pub fn new(address: Option<u16>, message: impl Into<String>, help: &str) -> Self {
        Self { address, message: Diagnostic::error(message).help(help) }
    }
}

impl Goal {
    /// Without a category, lines are those of the strictest, and their number is free.
    pub fn of(category: Option<Category>) -> Self {
        let width = category.unwrap_or(Category::Pur80).longest_line();
        Self { width, most_lines: category.map(|_| MOST_LINES) }
    }
}

struct Attempt {
    graph: Graph,
    naming: Naming,
    digits: usize,
    layout: Layout,
}

pub struct Cruncher<'a> {
    plain: &'a Plain,
    steps: Vec<Step>,
    pub survey: Survey,
    goal: Goal,
}

impl<'a> Cruncher<'a> {
    pub fn new(plain: &'a Plain, goal: Goal) -> Self {
        let steps = steps(&plain.program);
        Self { plain, survey: Survey::of(&plain.program, &steps), steps, goal }
    }

    /// The first result that fits, or else the nearest. A quick one tries only the usual style.
    pub fn squeeze(&self, is_quick: bool) -> Result<Packed, Refusal> {
        let styles = [Style::Usual, Style::Bold, Style::Literal];
        let (mut attempts, fits) =
            (Vec::new(), |all: &[Attempt]| all.iter().any(|it| it.layout.fits()));
        for style in styles.into_iter().take(if is_quick { 1 } else { styles.len() }) {
            if !fits(&attempts) {
                attempts.extend(self.attempt(style));
            }
        }
        // No order saves half of the lines.
        let is_near = |it: &Attempt| {
            self.goal.most_lines.is_some_and(|most| it.layout.rows.len() <= 2 * most)
        };
        attempts.sort_by_key(|it| it.layout.score);
        for _ in 0..attempts.len() {
            let has_fit = fits(&attempts);
            let attempt = attempts.remove(0);
            attempts.push(if has_fit || is_quick || !is_near(&attempt) {
                attempt
            } else {
                self.reordered(attempt)
            });
        }
        let best = attempts.into_iter().min_by_key(|it| it.layout.score).ok_or_else(|| {
            Refusal::new(None, "an IF is too long for RESUME to find its way in", "shorten it")
        })?;
        self.finish(best)
    }

    /// With its statements as they are, in as few bytes as that allows.
    pub fn compact(plain: &'a Plain) -> Option<Packed> {
        let cruncher = Self::new(plain, Goal { width: LONGEST_BODY, most_lines: None });
        cruncher.finish(cruncher.attempt(Style::Literal)?).ok()
    }

    fn attempt(&self, style: Style) -> Option<Attempt> {
        let is_literal = style == Style::Literal;
        let mut graph = Graph::of(self.plain, &self.steps, &self.survey, is_literal);
        let digits = digits_of(self.plain.pinned.iter().copied().max().unwrap_or(0).into());
        let most_digits = if self.goal.most_lines.is_some() { digits } else { digits.max(3) };
        rewrite(&mut graph, &self.survey, self.goal.width - most_digits, style);
        let may_share = style == Style::Bold && !self.survey.is_rigid && !graph.has_pins();
        let shared = may_share.then(|| share_names(&mut graph, &self.survey, &self.plain.watched));
        let mut naming = Naming::choose(&graph, self.plain, is_literal);
        shared.into_iter().flatten().for_each(|(guest, host)| naming.share(guest, host));
        let order: Vec<_> = (0..graph.nodes.len()).collect();
        let layout =
            best_layout(&Shapes::of(&graph, &self.survey, &naming, self.goal, digits), &order)?;
        Some(Attempt { graph, naming, digits, layout })
    }

    fn reordered(&self, attempt: Attempt) -> Attempt {
        let Attempt { graph, naming, digits, layout } = attempt;
        let shapes = Shapes::of(&graph, &self.survey, &naming, self.goal, digits);
        let layout = reorder(&shapes, layout, BUDGET);
        let layout = best_layout(&shapes, &layout.order)
            .filter(|it| it.score < layout.score)
            .unwrap_or(layout);
        Attempt { graph, naming, digits, layout }
    }

    /// Packs again with longer line numbers, for as long as there are more lines than was thought.
    fn finish(&self, attempt: Attempt) -> Result<Packed, Refusal> {
        let Attempt { graph, naming, mut digits, mut layout } = attempt;
        loop {
            let shapes = Shapes::of(&graph, &self.survey, &naming, self.goal, digits);
            let packed = emit(&shapes, &layout, &naming)?;
            let last = packed.program.lines().last().map_or(0, |line| line.number);
            if digits_of(last.into()) <= digits {
                return Ok(packed);
            }
            digits = digits_of(last.into());
            let shapes = Shapes::of(&graph, &self.survey, &naming, self.goal, digits);
            let Some(wider) = best_layout(&shapes, &layout.order) else { return Ok(packed) };
            layout = wider;
        }
    }
}

fn best_layout(shapes: &Shapes, order: &[usize]) -> Option<Layout> {
    let fast = pack(shapes, order, Aim::Pace);
    if fast.as_ref().is_some_and(Layout::fits) || shapes.goal.most_lines.is_none() {
        return fast;
    }
    fast.into_iter().chain(pack(shapes, order, Aim::Room)).min_by_key(|layout| layout.score)
}

fn digits_of(number: usize) -> usize {
    number.to_string().len()
}
