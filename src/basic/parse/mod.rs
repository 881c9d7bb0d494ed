//! What is left of the grammar that `syntax` replaces.

pub mod lexeme;

pub use crate::syntax::Relations;

pub type Text<'a> = &'a [u8];
pub type Parsed<'a, T> = nom::IResult<Text<'a>, T, ()>;

pub struct Spelling<'a> {
    pub name: crate::syntax::Name,
    pub text: Text<'a>,
}
