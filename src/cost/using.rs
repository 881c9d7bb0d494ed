//! PRINT USING and PUDEF.

use super::Cycles;

pub const USING: Cycles = 351;
/// For each byte put out, apart from printing it: up to the end of a field, and after the last.
pub const BYTE: Cycles = 139;
pub const CLOSING_BYTE: Cycles = 381;
/// An estimate: this one has not been measured.
pub const PUDEF: Cycles = 200;

const STRING: Cycles = 445;
const STRING_PLACE: Cycles = 81;
const STRING_BYTE: Cycles = 42;

const NUMBER: Cycles = 690;
const NUMBER_PLACE: Cycles = 151;
/// For a number that is written with an exponent.
const EXPONENT: Cycles = 594;
const DOLLAR: Cycles = 107;
/// The four carets are paid for as places, but are taken in one go.
const CARETS: Cycles = -218;
/// A number that does not fit is all stars, so nothing is chosen for each place.
const STAR: Cycles = -90;

/// Laying out a string in a field.
pub fn string(length: usize, width: usize) -> Cycles {
    STRING + STRING_PLACE * width as Cycles + STRING_BYTE * length.min(width) as Cycles
}

/// Laying out a number's `digits` in a field, with this result.
pub fn number(digits: &[u8], field: &[u8], result: &[u8]) -> Cycles {
    let has = |text: &[u8], byte| Cycles::from(text.contains(&byte));
    let stars = if result.iter().all(|&byte| byte == b'*') { result.len() } else { 0 };
    NUMBER
        + NUMBER_PLACE * field.len() as Cycles
        + EXPONENT * has(digits, b'E')
        + DOLLAR * has(field, b'$')
        + CARETS * has(field, b'^')
        + STAR * stars as Cycles
}
