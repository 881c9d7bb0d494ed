//! Character conversions. Programs handle PETSCII, screen RAM holds screen codes (the numbers of
//! the glyphs in the character set), and the host shows Unicode.

/// The glyphs of the first character set, by screen code. Graphics are the nearest box-drawing or
/// block character that ordinary terminal fonts have.
#[rustfmt::skip]
const GLYPHS: [char; 128] = [
    '@', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J', 'K', 'L', 'M', 'N', 'O',
    'P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X', 'Y', 'Z', '[', '£', ']', '↑', '←',
    ' ', '!', '"', '#', '$', '%', '&', '\'', '(', ')', '*', '+', ',', '-', '.', '/',
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ':', ';', '<', '=', '>', '?',
    '─', '♠', '│', '─', '─', '▔', '─', '│', '│', '╮', '╰', '╯', '└', '╲', '╱', '┌',
    '┐', '●', '▁', '♥', '▏', '╭', '╳', '○', '♣', '▕', '♦', '┼', '▒', '│', 'π', '◥',
    ' ', '▌', '▄', '▔', '▁', '▎', '▒', '▕', '▒', '◤', '▕', '├', '▗', '└', '┐', '▂',
    '┌', '┴', '┬', '┤', '▎', '▍', '▐', '▔', '▀', '▃', '┘', '▖', '▝', '┘', '▘', '▚',
];

/// The screen code that shows a PETSCII character. A control code gives the reversed glyph that
/// stands for it inside quotes.
#[inline]
pub fn screen_code(petscii: u8) -> u8 {
    match petscii {
        0..=31 => petscii + 128,
        32..=63 => petscii,
        64..=95 | 160..=191 => petscii - 64,
        96..=127 => petscii - 32,
        128..=159 => petscii + 64,
        192..=254 => petscii - 128,
        255 => 94,
    }
}

/// The Unicode character nearest to a screen code's glyph, in the upper-case and graphics set or
/// the lower-case one. Reverse video (bit 7) is ignored.
pub fn unicode(screen_code: u8, lower_case: bool) -> char {
    let code = screen_code & 0x7f;
    match code {
        1..=26 if lower_case => char::from(code + 96),
        65..=90 if lower_case => char::from(code),
        94 if lower_case => '▒',
        95 if lower_case => '▧',
        105 if lower_case => '▨',
        122 if lower_case => '✓',
        _ => GLYPHS[usize::from(code)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shifted_letter_is_a_graphic_or_a_capital() {
        let shown = |petscii, lower_case| unicode(screen_code(petscii), lower_case);
        assert_eq!([shown(83, false), shown(83, true)], ['S', 's']);
        assert_eq!([shown(211, false), shown(211, true)], ['♥', 'S']);
        assert_eq!([shown(255, false), shown(92, true)], ['π', '£']);
    }

    #[test]
    fn no_glyph_is_a_control_character() {
        for code in 0..=255 {
            assert!(!unicode(code, false).is_control() && !unicode(code, true).is_control());
        }
    }
}
