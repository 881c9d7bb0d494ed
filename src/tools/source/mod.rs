//! Opens whatever holds a program, and ties the program to the text that its author wrote.

mod compile;
mod crunched;
mod lexer;
mod map;
mod open;

pub use compile::{Compiled, VERBATIM};
pub use crunched::Source;
pub use lexer::{Lexeme, Word, words};
pub use map::{Assert, HEADER_SIZE, SourceMap, nearest};
pub use open::{Encoding, Opened, Options, image, open, read_source, salvage};
