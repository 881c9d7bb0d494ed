//! An IF with one statement in it can often be written without IF, and then the line goes on.

use crate::syntax::{Form, Kind, Name, Operator, Type};
use crate::token::{EQUAL, GOSUB, ON};
use crate::tools::crunch::algebra::{Simplifier, Term, spelling};
use crate::tools::crunch::flow::{Edge, Graph};
use crate::tools::crunch::text;

/// One statement that does the work of an IF and its arms.
pub struct Flat {
    pub text: Vec<u8>,
    /// The first has the lines that the text names, and the way on.
    pub arms: Vec<usize>,
}

pub fn flatten(
    graph: &Graph,
    sources: &[Vec<usize>],
    index: usize,
    condition: &Term,
    simplifier: Simplifier,
) -> Option<Flat> {
    let (yes, no) = (graph.nodes[index].next.as_ref()?, graph.nodes[index].otherwise.as_ref()?);
    let after = |edge: &Edge| {
        let node =
            graph.nodes.get(edge.to).filter(|it| it.otherwise.is_none() && it.pin.is_none())?;
        node.next.as_ref().filter(|_| sources[edge.to].len() == 1 && edge.marks.is_empty())
    };
    let meet = |a: &Edge, b: &Edge| a.to == b.to && a.marks == b.marks;
    let text = |edge: &Edge| &graph.nodes[edge.to].text;
    let truth = |holds| simplifier.truth(condition, holds);
    let (text, arms) = match (after(yes), after(no)) {
        (Some(on), _) if meet(on, no) => {
            (one_arm(text(yes), truth, true, simplifier)?, vec![yes.to])
        }
        (_, Some(on)) if meet(on, yes) => {
            (one_arm(text(no), truth, false, simplifier)?, vec![no.to])
        }
        (Some(a), Some(b)) if meet(a, b) => {
            (two_arms(text(yes), text(no), truth(true), simplifier)?, vec![yes.to, no.to])
        }
        _ => return None,
    };
    Some(Flat { text, arms })
}

/// A truth is -1 or 0, and multiplying by either is exact if it is the right operand.
fn one_arm(
    text: &[u8],
    truth: impl Fn(bool) -> Term,
    runs_if: bool,
    simplifier: Simplifier,
) -> Option<Vec<u8>> {
    use Operator::{Add, Multiply, Subtract};
    if text.first() == Some(&GOSUB) {
        return Some([&[ON], &Term::Negate(truth(runs_if).into()).tokens()[..], text].concat());
    }
    let (name, value) = assigned(text)?;
    let own = Term::Variable(name, Vec::new());
    let value = match value {
        Term::Binary(left, sign @ (Add | Subtract), step)
            if *left == own
                && simplifier.is_stored(&step)
                && simplifier.ranges.is_harmless(&step) =>
        {
            own.with(if sign == Add { Subtract } else { Add }, times(*step, truth(runs_if)))
        }
        Term::Negate(inside) if *inside == own => {
            own.with(Multiply, truth(runs_if).with(Operator::Or, Term::of_whole(1)))
        }
        zero if zero.whole() == Some(0) => Term::Negate(own.into()).with(Multiply, truth(!runs_if)),
        value => {
            let change = own.clone().with(Subtract, value);
            let is_exact =
                simplifier.ranges.of(&change).is_exact() && simplifier.ranges.is_harmless(&change);
            is_exact.then(|| own.with(Add, change.with(Multiply, truth(runs_if))))?
        }
    };
    Some([spelling(name), vec![EQUAL], value.tokens()].concat())
}

fn two_arms(yes: &[u8], no: &[u8], truth: Term, simplifier: Simplifier) -> Option<Vec<u8>> {
    let ((name, yes), (other, no)) = (assigned(yes)?, assigned(no)?);
    let are_small = [&yes, &no].iter().all(|it| simplifier.ranges.of(it).is_integer());
    if name != other || !are_small {
        return None;
    }
    let change = no.whole()? - yes.whole()?;
    let sign = if change < 0 { Operator::Subtract } else { Operator::Add };
    let value = no.with(sign, times(Term::of_whole(change.abs()), truth));
    Some([spelling(name), vec![EQUAL], value.tokens()].concat())
}

fn times(factor: Term, truth: Term) -> Term {
    if factor.whole() == Some(1) { truth } else { factor.with(Operator::Multiply, truth) }
}

/// What a LET gives to a simple float variable.
fn assigned(text: &[u8]) -> Option<(Name, Term)> {
    let Form::Let { target: Ok(target), value } = text::parse(text).form else { return None };
    let name = target.spelling.name;
    let is_simple =
        name.kind() == Kind::Float && target.subscripts.is_none() && !name.is_reserved();
    Some((name, Term::of(&value).ok()?)).filter(|it| is_simple && it.1.gives() == Type::Number)
}
