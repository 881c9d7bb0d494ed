//! Getting through program text, which the machine reads afresh every time that it runs.

use super::Cycles;

pub const COLON: Cycles = 140;
pub const LINE: Cycles = 255;
/// For each digit of a line number, apart from reading it.
pub const LINE_NUMBER_DIGIT: Cycles = 79;
/// The reader takes longer to classify a digit or a sign than a letter or a token.
const LOW_BYTE: Cycles = 11;

pub fn byte(byte: u8) -> Cycles {
    if byte == b' ' { 36 } else { 44 + reread(&[byte]) }
}

/// The extra for looking again at the first byte of `text`, or at the zero that ends the line.
pub fn reread(text: &[u8]) -> Cycles {
    if text.first().is_none_or(|&byte| byte < b':') { LOW_BYTE } else { 0 }
}

/// The bytes after the first, which has been read already, up to the one at `last`. The inside
/// of a string literal is not read but copied.
pub fn read_on(text: &[u8], last: usize) -> Cycles {
    let (mut cycles, mut quoted) = (0, text.first() == Some(&b'"'));
    for at in 1..=last {
        let next = text.get(at).copied().unwrap_or(0);
        cycles += if quoted && next != 0 { 0 } else { byte(next) };
        quoted ^= next == b'"';
    }
    cycles
}

/// Passing over bytes in search of a colon or the end of the line.
#[inline]
pub fn skip(text: &[u8]) -> Cycles {
    text.iter().map(|&byte| if byte == b'"' { 56 } else { 43 }).sum()
}

pub fn line_passed(number: u16, wanted: u16) -> Cycles {
    if number >> 8 == wanted >> 8 { 197 } else { 157 }
}
