//! The vectors, by which a program puts its own code in the way of the system's.
//!
//! Interrupts and the jump table go through them, and BASIC goes through its own. Its statements
//! are native and cannot take the KERNAL's, so at a changed one the machine halts and names it.

use super::Stop;
use crate::kernal::{boot, entry};
use crate::memory::{Ram, map};

pub const ERROR: u16 = 0x0300;
pub const PROMPT: u16 = 0x0302;
pub const TOKENISE: u16 = 0x0304;
pub const LIST: u16 = map::LIST_VECTOR;
pub const STATEMENT: u16 = 0x0308;
pub const TERM: u16 = 0x030A;
pub const TOKENISE_EXTENSION: u16 = 0x030C;
pub const LIST_EXTENSION: u16 = 0x030E;
pub const RUN_EXTENSION: u16 = 0x0310;
pub const FRAME: u16 = 0x0312;
pub const INTERRUPT: u16 = 0x0314;
pub const BREAK: u16 = 0x0316;
pub const OPEN: u16 = 0x0318;
pub const CLOSE: u16 = 0x031A;
pub const CHKIN: u16 = 0x031C;
pub const CHKOUT: u16 = 0x031E;
pub const CLRCHN: u16 = 0x0320;
pub const CHRIN: u16 = 0x0322;
pub const CHROUT: u16 = 0x0324;
pub const STOP: u16 = map::STOP_VECTOR;
pub const GETIN: u16 = 0x0328;
pub const CLALL: u16 = 0x032A;
pub const LOAD: u16 = 0x032E;
pub const SAVE: u16 = 0x0330;
pub const FILES: [u16; 7] = [OPEN, CLOSE, CHKIN, CHKOUT, CLRCHN, LOAD, SAVE];

#[rustfmt::skip]
const NAMES: [&str; boot::VECTORS.len()] = [
    "error", "prompt", "tokenise", "LIST", "statement", "term", "tokenise-extension",
    "list-extension", "run-extension", "frame", "interrupt", "BRK", "OPEN", "CLOSE", "CHKIN",
    "CHKOUT", "CLRCHN", "CHRIN", "CHROUT", "STOP", "GETIN", "CLALL", "monitor", "LOAD", "SAVE",
];
/// Where `poke 774,187` sends LIST: to a return.
pub const LIST_DISABLED: u16 = 0x8BBB;

#[inline(always)]
pub fn is_stock(ram: &Ram, vector: u16) -> bool {
    ram.word(vector) == boot::original_vector(vector)
        || matches!(
            (vector, ram.word(vector)),
            (STOP, entry::STOP_DISABLED) | (LIST, LIST_DISABLED)
        )
}

pub fn is_any_hooked<const N: usize>(ram: &Ram, vectors: [u16; N]) -> bool {
    vectors.into_iter().any(|vector| !is_stock(ram, vector))
}

#[inline(always)]
pub fn require_stock<const N: usize>(ram: &Ram, vectors: [u16; N]) -> Result<(), Stop> {
    match vectors.into_iter().find(|&vector| !is_stock(ram, vector)) {
        Some(vector) => Err(refuse(ram, NAMES[usize::from(vector - map::VECTORS) / 2], vector)),
        None => Ok(()),
    }
}

#[cold]
pub fn refuse(ram: &Ram, name: &str, vector: u16) -> Stop {
    let target = ram.word(vector);
    Stop::Halt(format!(
        "the {name} vector at ${vector:04X} ({vector}) has been changed to ${target:04X}, \
         and plus4 cannot follow it from here"
    ))
}
