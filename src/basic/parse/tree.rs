//! An expression as it was written. A mistake is a node like any other, since the machine does
//! all that comes before it: `print "a";1+` prints, and then fails.

use super::Text;
use crate::basic::name::Name;
use crate::error::Error;

pub struct Expression<'a> {
    /// The line from this expression's first byte on.
    pub from: Text<'a>,
    /// The line after its last.
    pub rest: Text<'a>,
    pub node: Node<'a>,
}

pub enum Node<'a> {
    Number,
    Pi,
    String(Text<'a>),
    Variable(Variable<'a>),
    Brackets(Arguments<'a>),
    Negate(Box<Expression<'a>>),
    Not(Box<Expression<'a>>),
    /// Operators applied from left to right, each to the result so far.
    Chain(Box<Expression<'a>>, Vec<(Operator, Expression<'a>)>),
    /// A built-in function, by its token.
    Call(u8, Arguments<'a>),
    /// FN, with no arguments if the bracket is missing.
    UserCall(Spelling<'a>, Option<Arguments<'a>>),
    Mistake(Error),
}

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub name: Name,
    pub text: Text<'a>,
}

pub struct Variable<'a> {
    pub spelling: Spelling<'a>,
    pub subscripts: Option<Arguments<'a>>,
}

/// What follows an opening bracket. There is always a first item.
pub struct Arguments<'a> {
    pub items: Vec<Expression<'a>>,
    pub closed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

pub use crate::syntax::Relations;
