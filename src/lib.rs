//! A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.

mod bus;
mod cli;
mod cost;
mod memory;
mod ted;

#[doc(hidden)]
pub use cli::run_cli;
