//! What a character that a program has redrawn looks like. It may be a letter in another style,
//! or something else altogether: games put hearts and bricks in place of signs that they don't need.

use crate::petscii;
use crate::ted::font;

/// Screen codes below this are letters, digits and signs.
const FIRST_GRAPHIC: u8 = 64;
/// The screen codes of ♠ ● ♥ ♣ ♦, which quarter blocks cannot show.
const SHAPES: [u8; 5] = [65, 81, 83, 88, 90];
/// In pixels that differ: how near a pattern must be to a shape, and to the sign that it replaces.
const NEAR_SHAPE: u32 = 6;
const NEAR_SIGN: u32 = 12;
/// No letter has more pixels than this.
const BOLDEST: u32 = 44;

/// The character to show for a pattern, which has its top row in its highest byte. `code` is the
/// screen code that it stands in for, if any.
pub fn of(pattern: u64, code: Option<u8>, is_lower_case: bool) -> Option<char> {
    let own = code.filter(|&code| code < FIRST_GRAPHIC).map(|code| {
        (distance(pattern, code, is_lower_case), petscii::unicode(code, is_lower_case))
    });
    let shapes = SHAPES.map(|code| (distance(pattern, code, false), petscii::unicode(code, false)));
    let shape = shapes.into_iter().min().filter(|&(distance, _)| distance <= NEAR_SHAPE);
    let own = own.filter(|&(distance, glyph)| match glyph {
        ' ' => false,
        _ if glyph.is_ascii_alphanumeric() => pattern.count_ones() <= BOLDEST,
        _ => distance <= NEAR_SIGN,
    });
    shape.into_iter().chain(own).min().map(|(_, glyph)| glyph)
}

/// From a built-in character, which may lie a pixel to any side.
fn distance(pattern: u64, code: u8, is_lower_case: bool) -> u32 {
    let glyphs = font::BUILT_IN.as_chunks().0;
    let glyph = u64::from_be_bytes(glyphs[usize::from(is_lower_case) << 7 | usize::from(code)]);
    let moved = [glyph, glyph << 1, glyph >> 1].into_iter().flat_map(|it| [it, it << 8, it >> 8]);
    moved.map(|glyph| (glyph ^ pattern).count_ones()).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn a_redrawn_character_is_shown_as_what_it_looks_like() {
        let [heart, brick] = [0x6cfe_fefe_7c38_1000, 0xfefe_fefe_fefe_fe00];
        let [square_a, thin_plus] = [0xfe82_82fe_c2c2_c200, 0x0010_107c_1010_0000];
        assert_eq!([Some(b'&'), Some(1), None].map(|code| of(heart, code, false)), [Some('♥'); 3]);
        assert_eq!([b'#', 1].map(|code| of(brick, Some(code), false)), [None; 2]);
        assert_eq!(of(square_a, Some(1), false), Some('A'));
        assert_eq!(of(thin_plus, Some(b'+'), false), Some('+'));
    }
}
