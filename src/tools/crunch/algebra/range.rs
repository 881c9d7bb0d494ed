//! Bounds on what a number can be. Many rewrites are exact only for small whole numbers, on which
//! the machine's arithmetic never rounds.

use rustc_hash::FxHashMap;

use super::Term;
use crate::syntax::{Class, Kind, Name, Operator, Type};
use crate::token::*;

/// Below this, whole numbers are added and multiplied exactly, in spite of the multiply bug.
const EXACT: f64 = (1 << 24) as f64;
/// Far more than the machine's error in one operation.
const SLACK: f64 = 1e-6;
/// Far less than overflows.
const HUGE: f64 = 1e36;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

impl Range {
    pub const ANY: Self = Self { least: f64::NEG_INFINITY, most: f64::INFINITY, is_whole: false };
    pub const ZERO: Self = Self::of_integers(0.0, 0.0);
    pub const TRUTH: Self = Self::of_integers(-1.0, 0.0);
    pub const INTEGER: Self = Self::of_integers(-32768.0, 32767.0);

    pub const fn of_integers(least: f64, most: f64) -> Self {
        Self { least, most, is_whole: true }
    }

    pub fn size(self) -> f64 {
        self.least.abs().max(self.most.abs())
    }

    pub fn is_exact(self) -> bool {
        self.is_whole && self.size() < EXACT
    }

    pub fn is_within(self, other: Self) -> bool {
        self.or(other) == other
    }

    /// Whether AND, OR and NOT take it as it is.
    pub fn is_integer(self) -> bool {
        self.is_within(Self::of_integers(-32767.0, 32767.0))
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            is_whole: self.is_whole && other.is_whole,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let is_whole = self.is_whole && other.is_whole;
        Self { least: self.least + other.least, most: self.most + other.most, is_whole }.padded()
    }

    fn negated(self) -> Self {
        Self { least: -self.most, most: -self.least, ..self }
    }

    fn times(self, other: Self) -> Self {
        if self.size().max(other.size()) > HUGE {
            return Self::ANY;
        }
        let ends = [self.least, self.most].map(|end| [end * other.least, end * other.most]);
        let ends = ends.as_flattened().iter().copied();
        let (least, most) = (ends.clone().fold(f64::MAX, f64::min), ends.fold(f64::MIN, f64::max));
        let is_whole = self.is_whole && other.is_whole && least.abs().max(most.abs()) < EXACT;
        Self { least, most, is_whole }.padded()
    }

    /// Allows for rounding, which never changes a sign.
    fn padded(self) -> Self {
        if self.is_exact() {
            return self;
        }
        let (least, most) =
            (self.least - self.least.abs() * SLACK, self.most + self.most.abs() * SLACK);
        let limited = |end: f64| if end.abs() > HUGE { end * f64::INFINITY } else { end };
        Self { least: limited(least).min(HUGE), most: limited(most).max(-HUGE), ..self }
    }
}

/// What each variable, or any element of each array, can hold.
#[derive(Clone, Default)]
pub struct Ranges {
    pub everywhere: FxHashMap<(Class, Name), Range>,
    /// The counters of the loops around one statement.
    pub counters: Vec<(Name, Range)>,
}

impl Ranges {
    pub fn of(&self, term: &Term) -> Range {
        match term {
            _ if term.gives() == Type::String => Range::ANY,
            Term::Number(_) => match (term.whole(), term.number()) {
                (Some(whole), _) => Range::of_integers(whole.into(), whole.into()),
                (_, Some(number)) => {
                    Range { least: number.to_f64(), most: number.to_f64(), is_whole: false }
                        .padded()
                }
                _ => Range::ANY,
            },
            Term::Variable(..) => term.variable().map_or(Range::ANY, |key| self.of_variable(key)),
            Term::Negate(operand) => self.of(operand).negated(),
            Term::Not(operand) if self.of(operand).is_within(Range::TRUTH) => Range::TRUTH,
            Term::Not(_) => Range::INTEGER,
            Term::Binary(left, operator, right) => self.of_binary(left, *operator, right),
            Term::Call(token, arguments) => self.of_call(*token, &arguments[0]),
            Term::Text(_) | Term::UserCall(..) => Range::ANY,
        }
    }

    fn of_variable(&self, (class, name): (Class, Name)) -> Range {
        let counter = self.counters.iter().find(|it| class == Class::Simple && it.0 == name);
        let known = counter.map(|it| &it.1).or_else(|| self.everywhere.get(&(class, name)));
        let unknown = if name.kind() == Kind::Integer { Range::INTEGER } else { Range::ANY };
        known.copied().unwrap_or(unknown)
    }

    fn of_binary(&self, left: &Term, operator: Operator, right: &Term) -> Range {
        if let Operator::Compare(_) = operator {
            return Range::TRUTH;
        }
        let (a, b) = (self.of(left), self.of(right));
        let is_mask = |range: &Range| range.is_within(Range::of_integers(0.0, 32767.0));
        match operator {
            Operator::Add => a.plus(b),
            Operator::Subtract => a.plus(b.negated()),
            Operator::Multiply => a.times(b),
            Operator::Divide if b.least > 0.0 && b.most < HUGE => {
                a.times(Range { least: 1.0 / b.most, most: 1.0 / b.least, is_whole: false })
            }
            Operator::And | Operator::Or if a.or(b).is_within(Range::TRUTH) => Range::TRUTH,
            // Without its fire bit, JOY is a direction.
            Operator::And
                if matches!(left, Term::Call(JOY, _)) && is_mask(&b) && b.most < 128.0 =>
            {
                Range::of_integers(0.0, b.most.min(8.0))
            }
            Operator::And => {
                let most = [a, b].into_iter().filter(is_mask).map(|it| it.most).reduce(f64::min);
                most.map_or(Range::INTEGER, |most| Range::of_integers(0.0, most))
            }
            Operator::Or => Range::INTEGER,
            _ => Range::ANY,
        }
    }

    fn of_call(&self, token: u8, argument: &Term) -> Range {
        match token {
            INT => {
                let Range { least, most, .. } = self.of(argument);
                Range::of_integers(least.floor(), most.floor())
            }
            ABS => {
                let range = self.of(argument);
                Range { least: 0.0, most: range.size(), ..range }
            }
            SGN => Range::of_integers(-1.0, 1.0),
            RND => Range { least: 0.0, most: 1.0, is_whole: false },
            SIN | COS => Range { least: -1.01, most: 1.01, is_whole: false },
            PEEK | LEN | ASC | POS | JOY | INSTR => Range::of_integers(0.0, 255.0),
            _ => Range::ANY,
        }
    }

    /// Whether working it out, or not, makes no difference to anything else: it reads nothing but
    /// simple variables, and cannot fail.
    pub fn is_harmless(&self, term: &Term) -> bool {
        let is_harmless = match term {
            Term::Number(_) => term.number().is_some(),
            Term::Variable(name, subscripts) => subscripts.is_empty() && !name.is_reserved(),
            Term::Text(_) | Term::UserCall(..) => false,
            Term::Negate(_) | Term::Binary(_, Operator::Compare(_), _) => true,
            Term::Call(token, _) => matches!(*token, INT | ABS | SGN),
            Term::Not(_) | Term::Binary(_, Operator::And | Operator::Or, _) => {
                term.children().into_iter().all(|operand| self.of(operand).is_integer())
            }
            Term::Binary(..) => self.of(term).size() < HUGE,
        };
        is_harmless && term.children().into_iter().all(|child| self.is_harmless(child))
    }
}
