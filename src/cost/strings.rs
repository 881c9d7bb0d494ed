//! The string heap and the functions that use it.

use super::Cycles;

pub const RELEASE: Cycles = 122;
pub const LITERAL: Cycles = 635;
pub const STORE: Cycles = 258;
pub const STORE_NEW_TEXT: Cycles = 154;
pub const STORE_OVER_TEXT: Cycles = 158;
pub const STORE_COPY: Cycles = 310;
pub const JOIN: Cycles = 546;
pub const COMPARISON: Cycles = 530;
pub const PAIR_COMPARED: Cycles = 104;

pub const LEFT_OR_RIGHT: Cycles = 1028;
pub const MID: Cycles = 1068;
pub const CHR_OR_HEX: Cycles = 645;
pub const ERR: Cycles = 1100;
pub const LEN: Cycles = 640;
pub const ASC: Cycles = 674;
pub const DEC: Cycles = 705;
pub const DEC_DIGIT: Cycles = 131;
pub const STR: Cycles = 753;
pub const VAL_OF_NOTHING: Cycles = 638;
/// Extra for a string that is not empty.
pub const VAL: Cycles = 240;
pub const INSTR: Cycles = 1141;
pub const INSTR_START: Cycles = 20;
pub const INSTR_PAIR: Cycles = 120;
pub const OVERWRITE: Cycles = 869;
pub const OVERWRITE_BYTE: Cycles = 54;

pub const COLLECT: Cycles = 100;
pub const COLLECT_DEAD: Cycles = 192;
pub const COLLECT_STAYING: Cycles = 356;

/// Allocating a string and filling it.
#[inline(always)]
pub fn new(length: u8) -> Cycles {
    if length == 0 { 0 } else { 80 + 423 * Cycles::from(length) / 10 }
}

/// Looking for the end of a text whose length is not known.
#[inline(always)]
pub fn measure(length: usize) -> Cycles {
    44 * length as Cycles
}

pub fn collect_moving(length: u8) -> Cycles {
    484 + 54 * Cycles::from(length)
}
