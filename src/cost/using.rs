//! PRINT USING and PUDEF.

use super::Cycles;

pub const USING: Cycles = 600;
pub const STRING: Cycles = 410;
pub const NUMBER: Cycles = 1200;
/// For each byte put out, apart from printing it.
pub const BYTE: Cycles = 210;
/// An estimate: this one has not been measured.
pub const PUDEF: Cycles = 200;
