//! Reads from a condition what it takes to go some way: `if key=1 and bricks<1` wants two things.
//! Only the comparisons of a variable with a number are understood, and the rest are left to luck.

use fastrand::Rng;

use super::{FAR, Target};
use crate::float::Calculator;
use crate::syntax::{Expression, Form, Kind, Node, Operator, Relations};
use crate::tools::soak::chance::pick;
use crate::tools::soak::gauges::{Gauge, steps};
use crate::tools::soak::outline::{Entry, Mark};

const NOT_EQUAL: Relations = Relations(0b101);

/// Where there are several ways to get there, it takes one at random.
pub fn targets(branch: &Entry, way: Mark, rng: &mut Rng) -> Vec<Target> {
    let is_taken = way == branch.ways.start;
    match &branch.statement.form {
        Form::If(condition) => to_make(&condition.value, is_taken, rng),
        Form::Do(Some(test)) | Form::Loop(Some(test)) => {
            to_make(&test.condition, is_taken != test.is_until, rng)
        }
        _ => Vec::new(),
    }
}

fn to_make(condition: &Expression, truth: bool, rng: &mut Rng) -> Vec<Target> {
    match &condition.node {
        Node::Brackets(inside) => to_make(&inside.items[0], truth, rng),
        Node::Not(operand) => to_make(operand, !truth, rng),
        Node::Chain(first, links) => to_make_chain(first, links, truth, rng),
        _ => target(condition, NOT_EQUAL, 0.0, truth).into_iter().collect(),
    }
}

fn to_make_chain(
    first: &Expression,
    links: &[(Operator, Expression)],
    truth: bool,
    rng: &mut Rng,
) -> Vec<Target> {
    match links {
        [] => to_make(first, truth, rng),
        [before @ .., (operator @ (Operator::And | Operator::Or), last)] => {
            let sides = [to_make_chain(first, before, truth, rng), to_make(last, truth, rng)];
            if truth == (*operator == Operator::And) { sides.concat() } else { pick(rng, &sides) }
        }
        [(Operator::Compare(Some(relations)), right)] => {
            number(right).and_then(|it| target(first, *relations, it, truth)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn target(left: &Expression, relations: Relations, right: f64, truth: bool) -> Option<Target> {
    let Node::Variable(variable) = &left.node else { return None };
    let (name, limit) = (variable.spelling.name, steps(right));
    let gauge = match variable.subscripts.as_ref().map(|it| &it.items[..]) {
        _ if name.kind() == Kind::String => return None,
        None => Gauge::Variable(name),
        Some([index]) => Gauge::Element(name, number(index)? as u8),
        Some(_) => return None,
    };
    let allows = |order| relations.include(order) == truth;
    let step = i64::from(!allows(std::cmp::Ordering::Equal));
    // What must only differ from a number is most often above it.
    let range = match [std::cmp::Ordering::Greater, std::cmp::Ordering::Less].map(allows) {
        [true, _] => limit + step..=FAR,
        [_, true] => -FAR..=limit - step,
        _ => limit..=limit,
    };
    Some(Target::within(gauge, range))
}

fn number(expression: &Expression) -> Option<f64> {
    match &expression.node {
        Node::Number(digits) => Some(Calculator::default().parse(digits).ok()?.0.to_f64()),
        Node::Negate(operand) => Some(-number(operand)?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Program;
    use crate::tools::soak::outline::Outline;

    /// The ranges that a branch wants in order to be taken, and not to be, in whole numbers.
    fn wanted(line: &str) -> [Vec<(i64, i64)>; 2] {
        let outline = Outline::of(&Program::from_listing(&format!("1 {line}")).unwrap());
        let branch = &outline.entries[0];
        let whole = |limit: i64| if limit.abs() == FAR { limit.signum() * 99 } else { limit / 4 };
        let range = |it: Target| {
            (
                whole(it.range.start() + 3 * i64::from(*it.range.start() > -FAR)),
                whole(*it.range.end()),
            )
        };
        [0, 1].map(|way| {
            let targets = targets(branch, branch.ways.start + way, &mut Rng::with_seed(0));
            targets.into_iter().map(range).collect()
        })
    }

    #[test]
    fn a_comparison_wants_one_side_or_the_other() {
        assert_eq!(wanted("if a<5 then end"), [[(-99, 4)], [(5, 99)]]);
        assert_eq!(wanted("if not (a>=5) then end"), [[(-99, 4)], [(5, 99)]]);
        assert_eq!(wanted("if a then end"), [[(1, 99)], [(0, 0)]]);
        assert_eq!(wanted("do until a=7"), [[(8, 99)], [(7, 7)]]);
    }

    #[test]
    fn all_of_an_and_is_wanted_and_one_of_an_or() {
        let [taken, not_taken] = wanted("if a=1 and b(2)=3 and c$=\"x\" and d+1=e then end");
        assert!(taken == [(1, 1), (3, 3)] && not_taken.len() <= 1);
        let [taken, not_taken] = wanted("if a<>1 or b<>2 then end");
        assert!(taken.len() == 1 && not_taken == [(1, 1), (2, 2)]);
    }
}
