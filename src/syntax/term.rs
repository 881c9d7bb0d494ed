//! An expression as it was written.

use super::{Name, Span};
use crate::error::Error;
use crate::token;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    /// With any plus signs before it, which mean nothing and have no node.
    pub span: Span,
    pub node: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// As written, for `Calculator::parse`. It has no sign.
    Number(Vec<u8>),
    Pi,
    /// What is between the quotes.
    String(Vec<u8>),
    Variable(Variable),
    Brackets(Arguments),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    /// Operators applied from left to right, each to the result so far. Those that bind tighter
    /// than the one before are inside its operand: `a*b+c*d` is `a`, `*b`, `+(c*d)`.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    /// A built-in function, by its token.
    Call(u8, Arguments),
    /// FN, with no arguments if the bracket is missing.
    UserCall(Spelling, Option<Arguments>),
    /// What stands here is no term. It takes the rest of the line, which is never looked at.
    Mistake(Error),
    /// The comma, sign or keyword that has to come before this expression is not there.
    Missing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub span: Span,
    /// What the machine keeps of it.
    pub name: Name,
    /// All of its characters, with any `$` or `%`, and without spaces.
    pub text: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub span: Span,
    pub spelling: Spelling,
    pub subscripts: Option<Arguments>,
}

/// What follows an opening bracket. There is always a first item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arguments {
    pub items: Vec<Expression>,
    pub closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    /// `None` if a sign is repeated, as in `a==b`.
    Compare(Option<Relations>),
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// The outcomes for which a comparison is true: bit 0 greater, bit 1 equal, bit 2 less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relations(pub u8);

impl Expression {
    /// The offset at which its evaluation starts: a term's is after its plus signs.
    pub fn start_in(&self, text: &[u8]) -> usize {
        let is_passed = |byte: &&u8| matches!(**byte, token::PLUS | b' ');
        match self.node {
            Node::Chain(..) | Node::Missing => self.span.start,
            _ => self.span.start + text[self.span.start..].iter().take_while(is_passed).count(),
        }
    }
}

impl Operator {
    /// The precedence of NOT, and of a minus sign before a term.
    pub const NOT: u8 = 3;
    pub const NEGATE: u8 = 7;

    /// The higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Compare(_) => 4,
            Self::Add | Self::Subtract => 5,
            Self::Multiply | Self::Divide => 6,
            Self::Power => 8,
        }
    }
}

impl Relations {
    #[inline(always)]
    pub fn include(self, left_to_right: std::cmp::Ordering) -> bool {
        self.0 >> (1 - left_to_right as i8) & 1 != 0
    }
}
