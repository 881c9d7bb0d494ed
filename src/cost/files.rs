//! Files. These are round figures, not fitted ones: the drive is far faster than a real one.

use super::Cycles;

pub const STATEMENT: Cycles = 300;
pub const OPEN: Cycles = 100;
pub const CLOSE: Cycles = 100;
pub const SELECT: Cycles = 100;
pub const BYTE: Cycles = 30;
