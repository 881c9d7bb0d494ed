//! Tokens: a program is stored with each keyword crunched to one byte.

mod crunch;
mod shortest;
mod spell;
mod table;

pub use crunch::{Context, Piece, Tokeniser, crunch, pieces};
pub use shortest::{shortest, typed_length};
pub use spell::{Keywords, contexts, spell};
pub use table::*;

/// The highest number that the machine accepts for a typed line.
pub const MAX_LINE_NUMBER: u16 = 63999;
