//! Files that people take for BASIC programs and that are not, and what to do with each.

use super::Diagnostic;
use super::listing::MAX_LINE_NUMBER;
use super::program::{LINE_OVERHEAD, START};
use crate::token;

/// Where BASIC's text starts on the PET, C64, Plus/4, VIC-20 and C128, and above a bitmap.
const BASIC_STARTS: [u16; 6] = [0x0401, 0x0801, START, 0x1201, 0x1c01, 0x4001];
/// Further than a first line's link can point.
const FURTHEST_LINK: usize = 512;

/// The refusal of a `.tap` file, if `bytes` start as one does.
pub fn tape(bytes: &[u8]) -> Option<Diagnostic> {
    bytes.get(3..)?.starts_with(b"-TAPE-RAW").then(tape_refusal)
}

pub fn tape_refusal() -> Diagnostic {
    Diagnostic::error("this is a .tap file, a recording of a tape's pulses, and plus4 has no tape deck")
        .help("load it in a full emulator, such as VICE, plus4emu or YAPE, and save the program as a .prg or on a .d64")
}

/// The refusal of a program file that has no BASIC in it. `text` is what loads at `address`.
pub(super) fn machine_code(address: u16, text: &[u8]) -> Option<Diagnostic> {
    (!is_basic(address, text)).then(|| {
        Diagnostic::error(format!(
            "this is machine code or data that loads at ${address:04X}, not a BASIC program"
        ))
        .help(format!(
            "attach its folder with --disk, then load\"name\",8,1 and sys {address} from BASIC; \
             if it needs the ROMs, use a full emulator such as VICE, plus4emu or YAPE"
        ))
    })
}

/// LOAD links the lines anew, so tools write any links; those that are right are proof.
fn is_basic(address: u16, text: &[u8]) -> bool {
    let is_at_a_start = BASIC_STARTS.contains(&address);
    let [low, high @ 1..=255, number_low, number_high, rest @ ..] = text else {
        return matches!(text, [] | [0, 0])
            || is_at_a_start && !matches!(text, [1..=255, 0, _, ..]);
    };
    let end = rest.iter().position(|&byte| byte == 0);
    let distance = usize::from(u16::from_le_bytes([*low, *high]).wrapping_sub(address));
    let link_fits = match end {
        Some(length) => distance == length + LINE_OVERHEAD,
        None => is_at_a_start && distance < FURTHEST_LINK,
    };
    link_fits
        || u16::from_le_bytes([*number_low, *number_high]) <= MAX_LINE_NUMBER
            && looks_like_a_line(&rest[..end.unwrap_or(rest.len())])
}

/// Up to its first string or remark, a line has only what can be typed.
fn looks_like_a_line(body: &[u8]) -> bool {
    let mut code = body.iter().take_while(|byte| ![b'"', token::REM, token::DATA].contains(byte));
    let is_typed = |byte: &u8| matches!(*byte, b' '..=b'Z' | token::END..=token::WHILE | token::PI);
    let starts_well = match body.trim_ascii_start() {
        [b'A'..=b'Z', ..] => body.contains(&token::EQUAL),
        [first, ..] => *first == b':' || token::starts_statement(*first),
        [] => false,
    };
    starts_well && code.all(is_typed)
}
