//! A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.
//!
//! Read a [`Program`], load it into a [`Machine`], and run that a frame at a time. The machine
//! never touches a clock, a file or a display; its page has an example.

mod basic;
mod bus;
mod cli;
mod cost;
mod cpu;
mod drive;
mod error;
mod float;
mod formats;
mod host;
mod kernal;
mod machine;
mod memory;
mod petscii;
mod ted;
mod token;
mod tools;

pub use basic::{Fault, Value};
#[doc(hidden)]
pub use cli::run_cli;
pub use formats::{Program, ReadError};
pub use machine::{Machine, Status};
pub use memory::Model;
pub use ted::{Key, Picture, Port, Stick};
