//! A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.
//!
//! Read a [`Program`], load it into a [`Machine`], and run that a frame at a time. The machine
//! never touches a clock, a file or a display; its page has an example.

// Each web page uses only a part of the crate, and the native build finds what nothing uses.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod basic;
mod bus;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod cost;
mod cpu;
mod drive;
mod error;
mod float;
mod formats;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod kernal;
mod machine;
mod memory;
mod monitor;
mod petscii;
mod play;
mod syntax;
mod ted;
mod token;
mod tools;
mod web;

pub use basic::{Fault, Value};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::run_cli;
pub use formats::{Program, ReadError};
pub use machine::{Audio, Machine, Status};
pub use memory::Model;
pub use ted::{Key, Picture, Port, Standard, Stick};
