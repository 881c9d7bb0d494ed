//! The shortest expression that gives exactly the same result where it is used.

use super::{Range, Ranges, Term, Value, literal};
use crate::float::Float;
use crate::syntax::{Function, Operator, Takes, Type};
use crate::token;

/// How much of a value matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Every bit, even those of the rounding byte.
    Exact,
    /// The five bytes that it is rounded to.
    Rounded,
    /// Its whole part.
    Floor,
    /// Whether it is zero.
    Truth,
}

impl Use {
    pub fn of(takes: Takes) -> Self {
        match takes {
            Takes::Byte(..) | Takes::Word => Self::Floor,
            _ => Self::Exact,
        }
    }

    fn cannot_tell(self, one: Float, other: Float) -> bool {
        let is_small = |number: Float| number.to_f64().abs() < 1e9;
        one == other
            || one.is_zero() && other.is_zero()
            || match self {
                Self::Rounded => one.rounded().is_ok() && one.rounded() == other.rounded(),
                Self::Floor => is_small(one) && is_small(other) && one.floor() == other.floor(),
                Self::Exact | Self::Truth => false,
            }
    }
}

#[derive(Clone, Copy)]
pub struct Simplifier<'a> {
    pub ranges: &'a Ranges,
}

impl Simplifier<'_> {
    pub fn shortest(self, term: &Term, usage: Use) -> Term {
        let rebuilt = self.with_short_parts(term);
        let short = match (folded(term, usage), usage) {
            (Some(folded), _) => return shorter(folded, rebuilt),
            (None, Use::Floor) => self.without_int(rebuilt),
            _ => rebuilt,
        };
        if usage == Use::Truth { self.test(&short) } else { short }
    }

    fn with_short_parts(self, term: &Term) -> Term {
        match term {
            Term::Variable(..) => term.map_children(|it| self.shortest(it, Use::Floor)),
            Term::Call(token::INT, inside) => match self.shortest(&inside[0], Use::Exact) {
                whole if self.ranges.of(&whole).is_exact() => whole,
                inside => Term::Call(token::INT, vec![inside]),
            },
            Term::Call(token, _) => {
                let mut takes = Function::of(*token).takes.iter();
                term.map_children(|argument| match takes.next() {
                    _ if *token == token::PEEK => self.shortest(argument, Use::Floor),
                    takes => self.shortest(argument, takes.map_or(Use::Exact, |it| Use::of(*it))),
                })
            }
            Term::Negate(operand) => match self.shortest(operand, Use::Exact) {
                Term::Negate(twice) => *twice,
                operand => Term::Negate(operand.into()),
            },
            Term::Binary(left, operator, right) => {
                let left = self.shortest(left, Use::Rounded);
                self.binary(left, *operator, self.shortest(right, Use::Exact))
            }
            _ => term.map_children(|it| self.shortest(it, Use::Exact)),
        }
    }

    pub(super) fn binary(self, left: Term, operator: Operator, right: Term) -> Term {
        use Operator::{Add, Divide, Multiply, Subtract};
        match (operator, right) {
            (Add, right) if right.gives() == Type::String => joined(left, right),
            (Add, Term::Negate(right)) => self.binary(left, Subtract, *right),
            (Subtract, Term::Negate(right)) => self.binary(left, Add, *right),
            (Add | Subtract, right) if right.whole() == Some(0) && self.is_stored(&left) => left,
            (Add, right) if left.whole() == Some(0) && self.is_stored(&right) => right,
            // The largest numbers overflow even when multiplied by 1.
            (Multiply | Divide, right)
                if right.whole() == Some(1) && self.ranges.of(&left).is_exact() =>
            {
                left
            }
            (Add | Subtract, right) => self.gathered(left.with(operator, right)),
            (Operator::Compare(_), right) => self.with_one_sign(left.with(operator, right)),
            (_, right) => left.with(operator, right),
        }
    }

    /// Whether its rounding byte is sure to be zero.
    pub fn is_stored(self, term: &Term) -> bool {
        matches!(term, Term::Variable(..)) || self.ranges.of(term).is_exact()
    }

    /// Small whole numbers can be added in any order: `x+3072+40` is `x+3112`.
    fn gathered(self, sum: Term) -> Term {
        let mut parts = Vec::new();
        summands(&sum, false, &mut parts);
        let total = parts.iter().fold(Range::ZERO, |total, (_, part)| {
            let range = self.ranges.of(part);
            total.plus(Range { least: 0.0, most: range.size(), ..range })
        });
        if !total.is_exact() {
            return sum;
        }
        let signed =
            |&(is_taken, part): &(bool, &Term)| Some(part.whole()? * if is_taken { -1 } else { 1 });
        let constant: i32 = parts.iter().filter_map(signed).sum();
        let size = Term::of_whole(constant.abs());
        parts.retain(|(_, part)| part.whole().is_none());
        if constant != 0 {
            let leads = parts.first().is_some_and(|&(is_taken, _)| is_taken);
            parts.insert(if leads { 0 } else { parts.len() }, (constant < 0, &size));
        }
        let Some((&(is_taken, first), rest)) = parts.split_first() else { return size };
        let first = if is_taken { Term::Negate(first.clone().into()) } else { first.clone() };
        let gathered = rest.iter().fold(first, |left, &(is_taken, part)| {
            left.with(if is_taken { Operator::Subtract } else { Operator::Add }, part.clone())
        });
        shorter(sum.clone(), gathered)
    }

    /// An addition drops the bits that it has no room for, and so never carries into the whole
    /// part, unless the two exponents are equal.
    fn without_int(self, term: Term) -> Term {
        match &term {
            Term::Call(token::INT, inside) => self.without_int(inside[0].clone()),
            Term::Binary(left, Operator::Add, right) => {
                let Term::Call(token::INT, inside) = &**right else { return term };
                let (base, offset) = (self.ranges.of(left), self.ranges.of(&inside[0]));
                let is_smaller = |base: f64| offset.most < f64::from(1 << (base as u32).ilog2());
                if base.is_exact()
                    && base.least >= 1.0
                    && offset.least >= 0.0
                    && is_smaller(base.least)
                {
                    left.clone().with(Operator::Add, inside[0].clone())
                } else {
                    term
                }
            }
            _ => term,
        }
    }
}

/// The first, unless the second takes fewer keys.
pub(super) fn shorter(first: Term, second: Term) -> Term {
    if first != second && second.keys() < first.keys() { second } else { first }
}

fn summands<'a>(term: &'a Term, is_taken: bool, parts: &mut Vec<(bool, &'a Term)>) {
    match term {
        Term::Binary(left, operator @ (Operator::Add | Operator::Subtract), right) => {
            summands(left, is_taken, parts);
            summands(right, is_taken ^ (*operator == Operator::Subtract), parts);
        }
        _ => parts.push((is_taken, term)),
    }
}

fn folded(term: &Term, usage: Use) -> Option<Term> {
    match term.value()? {
        Value::Text(text) => text.iter().all(is_typable).then_some(Term::Text(text)),
        Value::Number(number) if usage.cannot_tell(Float::from_int(number.floor()), number) => {
            Some(Term::of_whole(number.floor()))
        }
        Value::Number(number) => literal(number, |found| usage.cannot_tell(found, number)),
    }
}

/// Whether a key puts this code between quotes, and LIST shows it there.
fn is_typable(code: &u8) -> bool {
    matches!(code, 5 | 17..=19 | 28..=33 | 35..=95 | 129 | 144..=147 | 149..=159 | 161..=221)
}

fn joined(left: Term, right: Term) -> Term {
    match (left, right) {
        (left, Term::Binary(first, Operator::Add, second)) => joined(joined(left, *first), *second),
        (Term::Text(text), Term::Text(more)) if text.len() + more.len() < 256 => {
            Term::Text([text, more].concat())
        }
        (Term::Binary(head, Operator::Add, last), more @ Term::Text(_)) => {
            match joined(*last, more) {
                Term::Binary(last, add, more) => head.with(add, *last).with(add, *more),
                both => head.with(Operator::Add, both),
            }
        }
        (left, right) => left.with(Operator::Add, right),
    }
}
