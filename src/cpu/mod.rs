//! Machine code: the 7501 processor, and native stand-ins for the ROM routines that it may call.

mod console;
mod decimal;
mod fetch;
mod files;
mod interrupt;
mod monitor;
mod processor;
mod rom;
mod serial;
mod step;
pub mod vectors;

pub use processor::Processor;
pub use rom::{Rom, is_served, reset_chips};

use crate::ted::Unsupported;

/// Why the processor cannot go on.
pub enum Stop {
    /// The routine is waiting for a key, and will be called again.
    NeedsKey,
    /// It cannot ever go on. This is the message for the user.
    Halt(String),
}

impl Stop {
    pub fn no_rom(what: std::fmt::Arguments) -> Self {
        Self::Halt(format!("cannot {what}: plus4 has no Commodore ROM"))
    }

    pub fn no_routine(address: u16) -> Self {
        Self::no_rom(format_args!("run ${address:04X} ({address})"))
    }

    pub fn crash(what: std::fmt::Arguments) -> Self {
        Self::Halt(format!("{what}, which crashes a Plus/4"))
    }
}

impl From<Unsupported> for Stop {
    fn from(Unsupported(what): Unsupported) -> Self {
        Self::Halt(crate::error::not_offered(what))
    }
}
