//! Expressions: what they come to, and the shortest text that comes to exactly the same.

mod condition;
mod range;
mod simplify;
mod term;
mod value;

pub use range::{Range, Ranges};
pub use simplify::{Simplifier, Use};
pub use term::{Term, spelling};
pub use value::{Value, literal};
