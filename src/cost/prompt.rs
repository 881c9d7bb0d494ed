//! Entering, listing and renumbering lines.

use super::Cycles;
use crate::token::{self, Context};

pub const READ_COMMAND: Cycles = 250;
pub const EDIT_LINE: Cycles = 300;
pub const EDIT_BYTE: Cycles = 32;
/// Closing a gap in the program moves a whole page, however little is in it.
pub const DELETE: Cycles = 10_500;
pub const LIST: Cycles = 550;
pub const LIST_LINE: Cycles = 250;
pub const LIST_BYTE: Cycles = 81;

/// On top of moving and relinking the program, when a typed line is looked for, the old one is
/// taken out, and the new one is put in. `following` is in bytes.
pub fn enter_line(
    passed: usize,
    lines: usize,
    following: usize,
    deletes: bool,
    stores: bool,
) -> Cycles {
    let (deletes, stores) = (usize::from(deletes), usize::from(stores));
    (157 * passed + 43 * lines * (1 + stores) + following * (8 * deletes + 17 * stores)) as Cycles
}

/// RENUMBER reads the program up to the line that a jump names.
pub fn find_reference(lines_passed: usize, bytes_passed: usize) -> u64 {
    (8350 + 70 * lines_passed + 43 * bytes_passed) as u64
}

/// It moves the rest of the program once for each digit that the number gains or loses.
pub fn resize_reference(digits: usize, bytes_following: usize) -> u64 {
    (76 * digits * bytes_following) as u64
}

/// Capped at a quarter of an hour, so that it fits the clock.
pub fn renumber(bytes: usize, references: u64) -> Cycles {
    (1000 + 101 * bytes as u64 + references).min(1 << 30) as Cycles
}

/// Every letter is tried against the keywords in turn, so a variable's name is the slowest to type.
pub fn crunch(typed: &[u8]) -> Cycles {
    let piece = |piece: token::Piece| match (piece.context, piece.byte, typed[piece.typed.start]) {
        (Context::Code, _, b'0'..=b':' | b' ' | b'"' | b'?' | 0x80..) => 35,
        (Context::Code, Some(token @ token::END..), _) => {
            // The rest of the line is then moved down over the keyword.
            500 + match_up_to(token) + 35 * (typed.len() - piece.typed.end) as Cycles
        }
        (Context::Code, ..) => match_up_to(token::PI),
        _ => 35,
    };
    token::pieces(typed).map(piece).sum()
}

pub fn spell(token: u8) -> Cycles {
    lengths_before(token).map(|letters| 5 + 23 * letters).sum()
}

fn match_up_to(token: u8) -> Cycles {
    lengths_before(token).map(|letters| 83 + 9 * letters).sum()
}

fn lengths_before(token: u8) -> impl Iterator<Item = Cycles> {
    (token::END..token).filter_map(token::keyword).map(|keyword| keyword.len() as Cycles)
}
