//! The built-in character set: two sets of 128 glyphs, eight bytes each, top row first and bit 7
//! leftmost. It is drawn in `roms/characters.txt` and turned into bytes while compiling.

/// The 2 KiB that the processor and the TED see at $D000.
pub static BUILT_IN: [u8; 2048] = parse(include_bytes!("../../roms/characters.txt"));

/// The pixels in one line of the drawing: a row of each of eight glyphs.
const LINE: usize = 8 * 8;
/// The pixels in one band of glyphs.
const BAND: usize = 8 * LINE;

/// Reads the drawing. A mistake in it stops the build.
const fn parse(text: &[u8]) -> [u8; 2048] {
    let mut font = [0; 2048];
    let (mut at, mut pixels, mut in_row) = (0, 0, false);
    while at < text.len() {
        let is_pixel = matches!(text[at], b'.' | b'#');
        if at == 0 || text[at - 1] == b'\n' {
            assert!(pixels % LINE == 0, "a row of glyphs is not 64 pixels");
            in_row = is_pixel;
        }
        if in_row && is_pixel {
            let glyph = pixels / BAND * 8 + pixels % LINE / 8;
            let byte = &mut font[glyph * 8 + pixels % BAND / LINE];
            *byte = *byte << 1 | (text[at] == b'#') as u8;
            pixels += 1;
        }
        at += 1;
    }
    assert!(pixels == 8 * font.len(), "rows of glyphs are missing");
    font
}

#[cfg(test)]
mod tests {
    //! The graphics must have the real machine's geometry, or programs' drawings would not join up.

    use super::BUILT_IN;

    const SECOND_SET: usize = 128;

    fn glyph(code: usize) -> &'static [u8] {
        &BUILT_IN[code * 8..][..8]
    }

    /// Checks each pixel of a glyph against `lit(row, column)`.
    fn assert_shape(code: usize, lit: impl Fn(i32, i32) -> bool) {
        let row = |r| (0..8).fold(0, |bits, c| bits << 1 | u8::from(lit(r, c)));
        let expected: Vec<u8> = (0..8).map(row).collect();
        assert_eq!(glyph(code), expected, "glyph {code}");
    }

    #[test]
    fn bars_lie_on_their_rows_and_columns() {
        #[rustfmt::skip]
        let horizontal = [
            (99, 0..=0), (119, 0..=1), (120, 0..=2), (69, 1..=2), (68, 2..=3), (64, 3..=4),
            (67, 3..=4), (70, 4..=5), (82, 5..=6), (98, 4..=7), (121, 5..=7), (111, 6..=7),
            (100, 7..=7),
        ];
        #[rustfmt::skip]
        let vertical = [
            (101, 0..=1), (116, 0..=1), (117, 0..=2), (97, 0..=3), (84, 1..=2), (71, 2..=3),
            (66, 3..=4), (93, 3..=4), (72, 4..=5), (89, 5..=6), (118, 5..=7), (103, 6..=7),
            (106, 6..=7),
        ];
        for (code, rows) in horizontal {
            assert_shape(code, |r, _| rows.contains(&r));
        }
        for (code, columns) in vertical {
            assert_shape(code, |_, c| columns.contains(&c));
        }
    }

    #[test]
    fn arms_meet_their_neighbours() {
        #[rustfmt::skip]
        let joints = [
            (112, "rd"), (110, "ld"), (109, "ur"), (125, "ul"), (85, "rd"), (73, "ld"), (74, "ur"),
            (75, "ul"), (107, "urd"), (115, "uld"), (113, "ulr"), (114, "lrd"), (91, "udlr"),
        ];
        for (code, arms) in joints {
            let rows = glyph(code);
            let column = |bit: u8| rows.iter().fold(0, |all, row| all << 1 | row >> bit & 1);
            let expected =
                ['u', 'd', 'l', 'r'].map(|arm| if arms.contains(arm) { 0x18 } else { 0 });
            let edges = [rows[0], rows[7], column(7), column(0)];
            assert_eq!(edges, expected, "glyph {code}");
        }
    }

    #[test]
    fn edges_and_quadrants_fill_their_corners() {
        assert_shape(79, |r, c| r < 2 || c < 2);
        assert_shape(80, |r, c| r < 2 || c > 5);
        assert_shape(76, |r, c| r > 5 || c < 2);
        assert_shape(122, |r, c| r > 5 || c > 5);
        assert_shape(126, |r, c| r < 4 && c < 4);
        assert_shape(124, |r, c| r < 4 && c > 3);
        assert_shape(123, |r, c| r > 3 && c < 4);
        assert_shape(108, |r, c| r > 3 && c > 3);
        assert_shape(127, |r, c| (r < 4) == (c < 4));
        assert_shape(96, |_, _| false);
    }

    #[test]
    fn diagonals_and_patterns_tile() {
        let falling = |r: i32, c: i32| (r - c).abs() < 2;
        assert_shape(77, falling);
        assert_shape(78, |r, c| falling(7 - r, c));
        assert_shape(86, |r, c| falling(r, c) || falling(7 - r, c));
        assert_shape(95, |r, c| c >= r);
        assert_shape(105, |r, c| c + r <= 7);
        let chequer = |r, c| (r / 2 + c / 2) % 2 == 0;
        assert_shape(102, chequer);
        assert_shape(92, |r, c| chequer(r, c) && c < 4);
        assert_shape(104, |r, c| chequer(r, c) && r > 3);
        assert_shape(SECOND_SET + 94, |r, c| !chequer(r, c));
        assert_shape(SECOND_SET + 95, |r, c| (c - r).rem_euclid(4) >= 2);
        assert_shape(SECOND_SET + 105, |r, c| (c + r) % 4 < 2);
    }

    #[test]
    fn the_second_set_differs_only_where_it_should() {
        for code in 0..128 {
            let own = matches!(code, 1..=26 | 65..=90 | 94 | 95 | 105 | 122);
            assert_eq!(glyph(code) != glyph(SECOND_SET + code), own, "glyph {code}");
        }
        for letter in 1..=26 {
            assert_eq!(glyph(letter), glyph(SECOND_SET + 64 + letter));
        }
    }
}
