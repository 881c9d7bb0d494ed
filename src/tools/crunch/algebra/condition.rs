//! Conditions. IF, WHILE and UNTIL ask only whether a number is zero, so `x<>0` can be `x`.

use super::simplify::shorter;
use super::{Range, Simplifier, Term};
use crate::syntax::{Operator, Relations, Type};

const GREATER: u8 = 1;
const EQUAL: u8 = 2;
const LESS: u8 = 4;
const UNEQUAL: u8 = GREATER | LESS;
const AT_LEAST: u8 = GREATER | EQUAL;
const AT_MOST: u8 = LESS | EQUAL;
const ALWAYS: u8 = GREATER | EQUAL | LESS;

impl Simplifier<'_> {
    /// The shortest expression that is zero just when this one is.
    pub(super) fn test(self, term: &Term) -> Term {
        let Term::Binary(left, operator, right) = term else { return term.clone() };
        let other = match *operator {
            _ if right.gives() == Type::String => None,
            Operator::Compare(Some(Relations(bits))) => self.difference(left, bits, right),
            Operator::And | Operator::Or if self.is_truth(left) && self.is_truth(right) => {
                self.combined(left, *operator, right)
            }
            _ => None,
        };
        other.map_or_else(|| term.clone(), |other| shorter(term.clone(), other))
    }

    fn difference(self, left: &Term, bits: u8, right: &Term) -> Option<Term> {
        let (a, b) = (self.ranges.of(left), self.ranges.of(right));
        let is_unequal = bits == UNEQUAL
            || bits == GREATER && a.least >= b.most
            || bits == LESS && a.most <= b.least;
        match right.whole() {
            _ if !is_unequal => None,
            Some(0) => Some(self.test(left)),
            // The difference of stored numbers is zero only if they are equal, or both tiny.
            _ if b.is_exact() && self.is_stored(left) => {
                Some(self.binary(left.clone(), Operator::Subtract, right.clone()))
            }
            _ => None,
        }
    }

    /// AND and OR work on bits, so each side must keep one set when it is true.
    fn combined(self, left: &Term, operator: Operator, right: &Term) -> Option<Term> {
        let (a, b) = (self.test(left), self.test(right));
        let (a_fits, b_fits) = (self.ranges.of(&a).is_integer(), self.ranges.of(&b).is_integer());
        let both = if operator == Operator::And { Operator::Multiply } else { Operator::Or };
        let choices = [
            a_fits.then(|| a.clone().with(operator, right.clone())),
            b_fits.then(|| left.clone().with(operator, b.clone())),
            (a_fits && b_fits).then(|| a.with(both, b)),
        ];
        choices.into_iter().flatten().reduce(shorter)
    }

    /// Between whole numbers, `x>=5` is `x>4`.
    pub(super) fn with_one_sign(self, term: Term) -> Term {
        let Term::Binary(left, Operator::Compare(Some(Relations(bits))), right) = &term else {
            return term;
        };
        let range = self.ranges.of(left);
        let (Some(limit), true) =
            (right.whole(), range.is_whole && self.ranges.of(right).is_exact())
        else {
            return term;
        };
        let (bits, limit) = match *bits {
            AT_LEAST => (GREATER, limit - 1),
            AT_MOST => (LESS, limit + 1),
            _ => return term,
        };
        shorter(compared((**left).clone(), bits, Term::of_whole(limit)), term)
    }

    /// Whether it is always -1 or 0.
    pub fn is_truth(self, term: &Term) -> bool {
        self.ranges.of(term).is_within(Range::TRUTH)
    }

    /// -1 when a condition holds, or when it does not if `holds` is false; and otherwise 0.
    pub fn truth(self, condition: &Term, holds: bool) -> Term {
        let bits = if holds { UNEQUAL } else { EQUAL };
        let with_zero = || compared(condition.clone(), bits, Term::of_whole(0));
        match condition {
            _ if holds && self.is_truth(condition) => condition.clone(),
            Term::Binary(left, Operator::Compare(Some(Relations(bits))), right)
                if *bits != ALWAYS =>
            {
                self.with_one_sign(compared((**left).clone(), bits ^ ALWAYS, (**right).clone()))
            }
            Term::Binary(left, Operator::Subtract, right)
                if self.ranges.of(right).is_exact() && self.is_stored(left) =>
            {
                compared((**left).clone(), bits, (**right).clone())
            }
            Term::Binary(left, operator @ (Operator::And | Operator::Or), right)
                if self.is_truth(left) && self.is_truth(right) =>
            {
                let dual = if *operator == Operator::And { Operator::Or } else { Operator::And };
                let negated = Term::Not(condition.clone().into());
                shorter(self.truth(left, false).with(dual, self.truth(right, false)), negated)
            }
            Term::Not(inside) if self.is_truth(inside) => (**inside).clone(),
            _ => with_zero(),
        }
    }

    /// The shortest condition that holds just when this one does not.
    pub fn opposite(self, condition: &Term) -> Term {
        self.test(&self.truth(condition, false))
    }
}

fn compared(left: Term, bits: u8, right: Term) -> Term {
    left.with(Operator::Compare(Some(Relations(bits))), right)
}
