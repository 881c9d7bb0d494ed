//! Tokens: a program is stored with each keyword crunched to one byte.

mod crunch;
mod spell;
mod table;

pub use crunch::{Context, Piece, crunch, pieces};
pub use spell::{Keywords, spell};
pub use table::*;
