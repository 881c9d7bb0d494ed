//! The expressions, names, line numbers and mistakes of any statement, in the text's order.

mod parts;

pub use parts::Part;

use super::{
    Arguments, Expression, Function, LineNumber, Mistake, Node, Operator, Spelling, Statement,
    Takes, Variable,
};
use crate::float::Calculator;

/// What a statement does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its value is used, or it is a function that is called.
    Read,
    /// By LET, FOR, READ, INPUT, GET or SSHAPE.
    Assigned,
    /// Read and then written, by NEXT or MID$.
    Changed,
    /// By DIM, or a function by DEF.
    Declared,
    /// The parameter of a DEF.
    Parameter,
}

/// The same name in different classes means different things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Simple,
    Array,
    Function,
}

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Mention<'a> {
    pub spelling: &'a Spelling,
    pub class: Class,
    pub role: Role,
}

impl Statement {
    /// Every expression, each before those inside it.
    pub fn expressions(&self) -> Vec<&Expression> {
        self.parts().iter().flat_map(Part::expressions).collect()
    }

    pub fn names(&self) -> Vec<Mention<'_>> {
        let mut names = Vec::new();
        for part in self.parts() {
            names.extend(match part {
                Part::Variable(variable, role) => Some(variable.mention(role)),
                Part::Function(spelling) => {
                    Some(Mention { spelling, class: Class::Function, role: Role::Declared })
                }
                _ => None,
            });
            names.extend(part.expressions().into_iter().filter_map(Expression::mention));
        }
        names
    }

    /// The lines that it jumps to, and the one that RESTORE, TRAP or RESUME names by a plain number.
    pub fn lines(&self) -> Vec<LineNumber> {
        let line = |part: Part| match part {
            Part::Jump(line) => Some(*line),
            Part::Value(value, Takes::Line) => value.as_line(),
            _ => None,
        };
        self.parts().into_iter().filter_map(line).collect()
    }

    /// The first mistake in its form. Junk is not counted, and nor are types.
    pub fn mistake(&self) -> Option<Mistake> {
        self.parts().into_iter().find_map(|part| match part {
            Part::Value(value, _) => value.mistake(),
            Part::Variable(variable, _) => variable.subscripts.as_ref()?.mistake(1, usize::MAX),
            Part::Mistake(mistake) => Some(mistake),
            Part::Function(_) | Part::Jump(_) => None,
        })
    }
}

impl<'a> Part<'a> {
    fn expressions(&self) -> Vec<&'a Expression> {
        match *self {
            Self::Value(value, _) => value.descendants(),
            Self::Variable(Variable { subscripts: Some(subscripts), .. }, _) => {
                subscripts.items.iter().flat_map(Expression::descendants).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Expression {
    /// Itself and all that is inside it, each before its own children.
    pub fn descendants(&self) -> Vec<&Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(next) = waiting.pop() {
            found.push(next);
            waiting.extend(next.children().into_iter().rev());
        }
        found
    }

    /// The name that this node itself reads.
    pub fn mention(&self) -> Option<Mention<'_>> {
        match &self.node {
            Node::Variable(variable) => Some(variable.mention(Role::Read)),
            Node::UserCall(spelling, _) => {
                Some(Mention { spelling, class: Class::Function, role: Role::Read })
            }
            _ => None,
        }
    }

    /// The line that it names, if it is a plain number.
    pub fn as_line(&self) -> Option<LineNumber> {
        let Node::Number(digits) = &self.node else { return None };
        let value = Calculator::default().parse(digits).ok()?.0.to_f64();
        Some(LineNumber { span: self.span, number: u16::try_from(value as u32).ok()? })
    }

    /// The first mistake in its form. Types are not counted.
    pub fn mistake(&self) -> Option<Mistake> {
        match &self.node {
            Node::Number(_) | Node::Pi | Node::String(_) => None,
            Node::Mistake(error) => Some(Mistake { error: *error, at: self.span.start }),
            Node::Missing => Some(Mistake::syntax(self.span.start)),
            Node::Negate(operand) | Node::Not(operand) => operand.mistake(),
            Node::Chain(first, links) => first.mistake().or_else(|| {
                links.iter().find_map(|(operator, right)| match operator {
                    Operator::Compare(None) => Some(Mistake::syntax(right.span.start)),
                    _ => right.mistake(),
                })
            }),
            Node::Variable(variable) => variable.subscripts.as_ref()?.mistake(1, usize::MAX),
            Node::Brackets(inside) | Node::UserCall(_, Some(inside)) => inside.mistake(1, 1),
            Node::UserCall(name, None) => Some(Mistake::syntax(name.span.end)),
            Node::Call(token, given) => {
                let function = Function::of(*token);
                given.mistake(function.needs, function.takes.len())
            }
        }
    }
}

impl Variable {
    fn mention(&self, role: Role) -> Mention<'_> {
        let class = if self.subscripts.is_some() { Class::Array } else { Class::Simple };
        Mention { spelling: &self.spelling, class, role }
    }
}

impl Arguments {
    fn mistake(&self, least: usize, most: usize) -> Option<Mistake> {
        let read = &self.items[..self.items.len().min(most)];
        let fits = self.closed && (least..=most).contains(&self.items.len());
        let after_last = || Some(Mistake::syntax(read.last()?.span.end)).filter(|_| !fits);
        read.iter().find_map(Expression::mistake).or_else(after_last)
    }
}
