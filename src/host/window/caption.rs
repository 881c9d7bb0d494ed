//! Writes a notice across the foot of the picture, in the machine's own lower-case letters.

use crate::host::play::wrap;
use crate::petscii;
use crate::ted::{Picture, font};

const PAPER: u8 = 0x01;
const INK: u8 = 0x71;
const MARGIN: usize = 4;
const ROW_HEIGHT: usize = 9;
const COLUMNS: usize = (Picture::WIDTH - 2 * MARGIN) / 8;
const MOST_ROWS: usize = 16;
const LOWER_CASE_SET: usize = 1024;
/// The machine has no braces, but messages about listings are full of them.
const OPENING_BRACE: [u8; 8] = [0x0e, 0x18, 0x18, 0x70, 0x18, 0x18, 0x0e, 0];
const CLOSING_BRACE: [u8; 8] = [0x70, 0x18, 0x18, 0x0e, 0x18, 0x18, 0x70, 0];

pub fn draw(colours: &mut [u8], notice: &str) {
    let mut rows = wrap(notice, COLUMNS);
    rows.truncate(MOST_ROWS);
    if rows.is_empty() {
        return;
    }
    let top = Picture::HEIGHT - rows.len() * ROW_HEIGHT - MARGIN;
    colours[(top - MARGIN) * Picture::WIDTH..].fill(PAPER);
    for (row, text) in rows.iter().enumerate() {
        for (column, &character) in text.iter().enumerate() {
            let corner = (top + row * ROW_HEIGHT) * Picture::WIDTH + MARGIN + column * 8;
            for (line, pattern) in
                colours[corner..].chunks_mut(Picture::WIDTH).zip(glyph(character))
            {
                (0..8).filter(|x| pattern << x & 0x80 != 0).for_each(|x| line[x] = INK);
            }
        }
    }
}

fn glyph(character: char) -> &'static [u8] {
    let nearest = match character {
        '|' => '│',
        '^' => '↑',
        '_' => '▁',
        '`' => '\'',
        '{' => return &OPENING_BRACE,
        '}' => return &CLOSING_BRACE,
        other => other,
    };
    let code = (0..128).find(|&code| petscii::unicode(code, true) == nearest).unwrap_or(b'?');
    &font::BUILT_IN[LOWER_CASE_SET + 8 * usize::from(code)..][..8]
}
