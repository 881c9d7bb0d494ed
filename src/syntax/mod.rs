//! The one grammar of BASIC 3.5, from tokenised text to a tree. It knows no machine.
//!
//! Any bytes at all parse. The machine finds a mistake only on getting there, having done all that
//! comes before it: `print "a";1+` prints, and then fails. So a mistake is a node in the place of
//! what should have been written, and whatever the statement still needs after it is missing too.
//!
//! | | |
//! |---|---|
//! | [`line`], [`statement`], [`expression`] | parse |
//! | `tree`, `term` | what a statement and an expression are made of |
//! | `signature` | what each command and function takes |
//! | `nesting` | how deep an expression can be |
//! | `visit` | the expressions, names, line numbers and mistakes of any statement |

pub mod lexeme;
pub mod name;
pub mod nesting;
mod parse;
mod signature;
mod span;
mod term;
#[cfg(test)]
mod tests;
mod tree;
mod visit;

pub use name::{Kind, Name};
pub use parse::{expression, line, loop_test, statement};
pub use signature::{Function, Takes, Type};
pub use span::{Mistake, Required, Span};
pub use term::*;
pub use tree::*;
pub use visit::{Class, Mention, Part, Role};

/// The most bytes in a line that plus4 runs or checks. It is far more than the machine's editor
/// accepts, and bounds the time that a line can take.
pub const LONGEST_LINE: usize = 4096;
