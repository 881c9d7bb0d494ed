//! BASIC 3.5. A statement is parsed and compiled when it is first reached, and its ops are run.

mod cache;
mod compile;
mod name;
mod parse;
mod run;
mod store;
mod text;

pub use run::{Basic, Cause, Fault, Pause, Sensed};
