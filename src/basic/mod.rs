//! BASIC 3.5. A statement is parsed and compiled when it is first reached, and its ops are run.

mod cache;
mod compile;
mod draw;
pub mod inspect;
mod name;
mod parse;
mod run;
mod store;
pub mod survey;
mod text;
mod using;

pub use inspect::Value;
pub use run::{Basic, Fault, Pause, Sensed};
