//! How far loops reach in the text, for indenting it. The machine pairs their ends only as it
//! runs, so a loop can have several, and the last is often inside an IF.

use std::ops::RangeInclusive;

use crate::syntax::{Form, Name};
use crate::tools::crunch::flow::Step;

struct Open {
    /// `None` for a DO.
    counter: Option<Name>,
    /// The addresses of its first statement and of its last end so far.
    reach: RangeInclusive<u16>,
}

/// Far more than the control stack holds.
const DEEPEST: usize = 40;

/// The addresses from each FOR or DO to its last NEXT or LOOP.
pub fn loops(steps: &[Step]) -> Vec<RangeInclusive<u16>> {
    let (mut open, mut closed, mut latest_if) = (Vec::<Open>::new(), Vec::new(), None);
    for step in steps {
        latest_if = latest_if.filter(|_| !step.starts_line);
        let (reach, form) = (step.address..=step.address, &step.statement.form);
        match form {
            Form::If(_) => latest_if = Some(step.address),
            Form::Do(_) => open.push(Open { counter: None, reach }),
            Form::For { counter: Ok(counter), .. } => {
                let counter = Some(counter.spelling.name);
                closed.extend(open.extract_if(.., |it| it.counter == counter));
                open.push(Open { counter, reach });
            }
            _ => {}
        }
        let mut inner = open.len();
        for is_ended in ends(form) {
            let Some(index) = open[..inner].iter().rposition(is_ended) else { break };
            let start = *open[index].reach.start();
            (inner, open[index].reach) = (index, start..=step.address);
            // An IF that came after the loop began may leave it open.
            if latest_if.is_none_or(|at| at < start) {
                closed.extend(open.drain(index..));
            }
        }
        closed.extend(open.drain(..open.len().saturating_sub(DEEPEST)));
    }
    closed.into_iter().chain(open).map(|it| it.reach).collect()
}

/// For each loop that a statement ends, a test of which that is.
fn ends(form: &Form) -> Vec<impl Fn(&Open) -> bool> {
    let wanted: Vec<(bool, Option<Name>)> = match form {
        Form::Loop(_) => vec![(false, None)],
        Form::Next(counters) if counters.is_empty() => vec![(true, None)],
        Form::Next(counters) => {
            counters.iter().flatten().map(|it| (true, Some(it.spelling.name))).collect()
        }
        _ => Vec::new(),
    };
    let test = |(is_for, name): (bool, Option<Name>)| {
        move |open: &Open| {
            open.counter.is_some() == is_for && (name.is_none() || name == open.counter)
        }
    };
    wanted.into_iter().map(test).collect()
}
