//! Works out what every variable can hold, from all that the program assigns to it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Graph, Loops, Survey};
use crate::syntax::{Class, Expression, Form, Kind, Name, Role, Statement};
use crate::token::{DEF, GOSUB, SYS, TRAP, USR};
use crate::tools::crunch::algebra::{Range, Ranges, Simplifier, Term};
use crate::tools::crunch::{Key, text};

/// A bound that is still moving after this many rounds has no limit.
const PATIENCE: usize = 6;
const MOST_ROUNDS: usize = 30;

pub struct Knowledge {
    ranges: RefCell<Ranges>,
    /// For each node, the loops around it whose counters keep to their bounds.
    counters: Vec<Vec<(Name, Range)>>,
}

/// Where a variable's value comes from.
enum Source {
    Term(Term),
    /// A FOR's start and step.
    Counting(Term, Term),
    Unknown,
}

impl Knowledge {
    pub fn of(graph: &Graph, survey: &Survey) -> Self {
        let statements: Vec<_> = graph.nodes.iter().map(|node| text::parse(&node.text)).collect();
        let mut counters = vec![Vec::new(); statements.len()];
        // Machine code can write anywhere.
        if survey.has(&[SYS, USR]) {
            return Self { ranges: RefCell::default(), counters };
        }
        let ranges = everywhere(&statements).unwrap_or_default();
        for sealed in
            Loops::of(graph, survey).0.iter().filter(|it| it.is_sealed && !survey.has(&[TRAP]))
        {
            let (start, end) = (*sealed.nodes.start(), *sealed.nodes.end());
            let key = (Class::Simple, sealed.counter);
            let may_change = |index: usize| {
                graph.nodes[index].text.contains(&GOSUB)
                    || text::names(&statements[index])
                        .iter()
                        .any(|it| it.0 == key && it.1 != Role::Read)
            };
            if let (Some(range), false) =
                (span(&statements[start], &ranges), (start + 1..end).any(may_change))
            {
                let inside =
                    (start + 1..end).filter(|&index| graph.nodes[index].keyword() != Some(DEF));
                inside.for_each(|index| counters[index].push((sealed.counter, range)));
            }
        }
        Self { ranges: ranges.into(), counters }
    }

    /// Does some algebra with what is known at a node.
    pub fn at<T>(&self, node: usize, work: impl FnOnce(Simplifier) -> T) -> T {
        let mut ranges = self.ranges.borrow_mut();
        ranges.counters.clone_from(&self.counters[node]);
        work(Simplifier { ranges: &ranges })
    }
}

/// What a FOR's counter is inside its loop.
fn span(statement: &Statement, ranges: &Ranges) -> Option<Range> {
    let Form::For { from, to, step, .. } = &statement.form else { return None };
    let range = |it: &Expression| Term::of(it).map_or(Range::ANY, |term| ranges.of(&term));
    let is_whole = range(from).is_whole && step.as_ref().is_none_or(|step| range(step).is_whole);
    Some(Range { is_whole, ..range(from).or(range(to)) })
}

fn everywhere(statements: &[Statement]) -> Option<Ranges> {
    let (mut everywhere, mut assignments) = (FxHashMap::default(), Vec::new());
    for statement in statements {
        for (key, role) in text::names(statement) {
            if key.1.kind() == Kind::Float && !key.1.is_reserved() {
                everywhere.insert(key, Range::ZERO);
                let is_set = matches!(role, Role::Assigned | Role::Parameter);
                assignments
                    .extend(is_set.then(|| (key, source(statement).unwrap_or(Source::Unknown))));
            }
        }
    }
    let mut ranges = Ranges { everywhere, counters: Vec::new() };
    (0..MOST_ROUNDS).find(|&round| !widen(&mut ranges, &assignments, round >= PATIENCE))?;
    Some(ranges)
}

fn source(statement: &Statement) -> Option<Source> {
    Some(match &statement.form {
        Form::Let { value, .. } => Source::Term(Term::of(value).ok()?),
        Form::For { from, step, .. } => {
            let step = step.as_ref().map_or(Ok(Term::of_whole(1)), Term::of);
            Source::Counting(Term::of(from).ok()?, step.ok()?)
        }
        _ => Source::Unknown,
    })
}

/// Makes every assignment once. Returns whether any range grew.
fn widen(ranges: &mut Ranges, assignments: &[(Key, Source)], is_impatient: bool) -> bool {
    let mut has_grown = false;
    for (key, source) in assignments {
        let given = match source {
            Source::Term(term) => ranges.of(term),
            Source::Counting(from, step) => Range {
                is_whole: ranges.of(from).is_whole && ranges.of(step).is_whole,
                ..Range::ANY
            },
            Source::Unknown => Range::ANY,
        };
        let old = ranges.everywhere[key];
        let mut new = old.or(given);
        if is_impatient {
            new.least = if new.least < old.least { f64::NEG_INFINITY } else { new.least };
            new.most = if new.most > old.most { f64::INFINITY } else { new.most };
        }
        has_grown |= new != old;
        ranges.everywhere.insert(*key, new);
    }
    has_grown
}
