//! Operators and numeric functions, apart from their operands and their arithmetic.

use super::Cycles;

pub const LITERAL: Cycles = 452;
pub const PI: Cycles = 484;
pub const OPEN_BRACKET: Cycles = 150;
pub const CLOSE_BRACKET: Cycles = 176;
pub const NEGATE: Cycles = 338;
pub const NOT: Cycles = 369;

pub const ARITHMETIC: Cycles = 89;
pub const COMPARISON: Cycles = 260;
pub const SECOND_SIGN: Cycles = 27;
pub const LOGIC: Cycles = 258;
/// The operator was read already, when the one before it looked ahead: the `+` in `a*b+c`.
pub const CHAINED: Cycles = -25;

pub const CALL: Cycles = 431;
pub const SGN: Cycles = 446;
pub const INT: Cycles = 498;
pub const PEEK: Cycles = 546;
pub const JOY: Cycles = 580;
pub const POS: Cycles = 473;
pub const FRE: Cycles = 475;
pub const FN: Cycles = 1336;
/// An optional argument that is given.
pub const EXTRA_ARGUMENT: Cycles = 31;
