//! PRINT USING and PUDEF.

use super::Cycles;

pub const USING: Cycles = 600;
pub const STRING: Cycles = 410;
/// For each byte put out, apart from printing it.
pub const BYTE: Cycles = 210;
/// An estimate: this one has not been measured.
pub const PUDEF: Cycles = 200;

/// Laying out a number's `text` in a field.
pub fn number(text: &[u8], width: usize) -> Cycles {
    630 + 56 * width as Cycles + if text.contains(&b'E') { 720 } else { 0 }
}
