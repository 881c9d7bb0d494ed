//! A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.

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
