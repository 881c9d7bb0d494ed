//! Single characters in a listing: ASCII, the Commodore's own signs, what web pages and word
//! processors put in place of ASCII, and C64 Studio's private-use characters.

use super::{Run, Symbol};
use crate::{formats::Diagnostic, petscii, token};

/// Box and block characters that depict exactly one of the machine's graphics.
const GRAPHICS: &str = "♠♥♦♣●○╭╮╰╯╱╲╳┌┐└┘├┤┬┴┼│▌▄▖▗▘▝▚◤◥";

/// The ASCII character that a typographic one replaced.
pub fn plain(c: char) -> char {
    match c {
        '“' | '”' | '„' | '‟' | '″' | '＂' => '"',
        '‘' | '’' | '′' => '\'',
        '‐'..='—' | '−' => '-',
        '×' => '*',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether a character takes no room: a soft hyphen, a zero-width space or a stray BOM.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub fn character(c: char) -> Option<Run> {
    let code = match plain(c) {
        _ if c == '\r' => 13,
        letter @ ('a'..='z' | 'A'..='Z') => return Some((Symbol::Letter(letter as u8), 1)),
        '…' => return Some((Symbol::code(b'.'), 3)),
        _ if is_invisible(c) => return Some((Symbol::code(b' '), 0)),
        ascii @ ' '..='_' => ascii as u8,
        '£' => 92,
        '↑' => 94,
        '←' => 95,
        'π' | '~' => token::PI,
        '─' => 192,
        '▒' => 166,
        // The low byte of one of C64 Studio's characters is a screen code.
        '\u{ee00}'..='\u{efff}' => typed_for(c as u8)?,
        _ if GRAPHICS.contains(c) => {
            typed_for((0..128).rfind(|&code| petscii::unicode(code, false) == c)?)?
        }
        _ => return None,
    };
    Some((Symbol::code(code), 1))
}

/// The PETSCII that the keyboard gives for a glyph. Where two codes show it, that is the higher,
/// except that 224 to 254 only repeat 160 to 190.
fn typed_for(screen_code: u8) -> Option<u8> {
    (0..224).chain([token::PI]).rfind(|&code| petscii::screen_code(code) == screen_code)
}

/// Says why a character cannot be read.
pub fn explain(written: &str) -> Diagnostic {
    match written {
        "\u{fffd}" => Diagnostic::error("this is not UTF-8 text").help(
            "save the file as UTF-8, or name its encoding: --encoding windows-1252, or petscii",
        ),
        "\0" => Diagnostic::error("a zero byte is not text").help(
            "if the file is UTF-16 with no byte order mark, add --encoding utf-16le; if it is a \
             program file, end its name in .prg",
        ),
        "{" | "}" => Diagnostic::error("this brace has no partner")
            .help("braces go round a character's name, as in {clear}; a Plus/4 has none itself"),
        "|" => Diagnostic::error("a Plus/4 has no | character")
            .help("the nearest is the upright line {shift--}"),
        _ => {
            let code = written.chars().next().map_or(0, u32::from);
            Diagnostic::error(format!("a Plus/4 has no character {written} (U+{code:04X})"))
                .help("replace it with a plain character, or with a code in braces, such as {193}")
        }
    }
}
