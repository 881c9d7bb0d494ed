//! The grammar of tokenised text. Its input is what is left of a line, without the closing zero.

mod expression;
pub mod lexeme;
mod tree;

pub use expression::{expression, variable};
pub use tree::*;

pub type Text<'a> = &'a [u8];
pub type Parsed<'a, T> = nom::IResult<Text<'a>, T, ()>;
