//! Nesting uses the processor's stack, so an expression can be too complex. Each figure is the
//! bytes that one more level takes.

use crate::token::{INSTR, LEFT, MID, RIGHT};

/// The most that can be in use.
pub const DEEPEST: u8 = 205;
pub const BRACKETS: u8 = 5;
pub const OPERAND: u8 = 12;
pub const SUBSCRIPT: u8 = 14;
/// For each value that waits on the stack while the next is evaluated.
pub const WAITING: u8 = 2;
pub const FN_ARGUMENT: u8 = 9;
pub const ARGUMENT: u8 = 8;
pub const SUBSTRING: [u8; 3] = [6, 12, 14];
pub const INSTR_ARGUMENTS: [u8; 3] = [6, 5, 9];

/// For each argument of a built-in function.
pub fn arguments(token: u8) -> &'static [u8] {
    match token {
        LEFT | RIGHT | MID => &SUBSTRING,
        INSTR => &INSTR_ARGUMENTS,
        _ => &[ARGUMENT],
    }
}
