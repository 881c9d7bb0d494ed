//! The picture with plus4's own things drawn on it: the overlay, the notices and the drive's light.
//! They are written in the machine's lower-case letters.

use super::notices::wrap;
use super::overlay::{Glyph, Sheet};
use crate::petscii;
use crate::ted::{Picture, Standard, font};

const PAPER: u8 = 0x01;
const INK: u8 = 0x71;
pub const LAMP: u8 = 0x42;
const LAMP_SIZE: (usize, usize) = (14, 4);
const MARGIN: usize = 4;
const ROW_HEIGHT: usize = Sheet::ROW_HEIGHT;
const MOST_ROWS: usize = 16;
const LOWER_CASE_SET: usize = 1024;

/// What the machine has no letter for, but messages and paths are full of.
const EXTRA_GLYPHS: [(char, [u8; 8]); 5] = [
    ('^', [0x18, 0x3c, 0x66, 0, 0, 0, 0, 0]),
    ('{', [0x0e, 0x18, 0x18, 0x70, 0x18, 0x18, 0x0e, 0]),
    ('}', [0x70, 0x18, 0x18, 0x0e, 0x18, 0x18, 0x70, 0]),
    ('\\', [0xc0, 0x60, 0x30, 0x18, 0x0c, 0x06, 0x02, 0]),
    ('~', [0, 0, 0x32, 0x7e, 0x4c, 0, 0, 0]),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// TED colours, row by row.
    pub pixels: Vec<u8>,
    /// Whose colours they are.
    pub standard: Standard,
}

impl Canvas {
    /// The middle of a picture. Only its border is ever cut away.
    pub fn cut_from(picture: &Picture, (width, height): (usize, usize)) -> Self {
        let width = width.clamp(Picture::WINDOW_WIDTH, Picture::WIDTH) & !1;
        let height = height.clamp(Sheet::HEIGHT, Picture::HEIGHT) & !1;
        let (left, top) = ((Picture::WIDTH - width) / 2, (Picture::HEIGHT - height) / 2);
        let rows: Vec<_> = (top..top + height).map(|y| &picture.row(y)[left..][..width]).collect();
        Self { width, height, pixels: rows.concat(), standard: picture.standard() }
    }

    /// In place of the screen, and with its paper for a border.
    pub fn draw_sheet(&mut self, sheet: &Sheet) {
        self.pixels.fill(Sheet::PAPER);
        let left = (self.width - Picture::WINDOW_WIDTH) / 2;
        let top = (self.height - Sheet::HEIGHT) / 2;
        for (row, tiles) in sheet.rows().enumerate() {
            for (column, tile) in tiles.iter().enumerate() {
                let corner = (left + 8 * column, top + ROW_HEIGHT * row);
                // A graphic is shown in a cell of the machine's own size.
                let height = if matches!(tile.glyph, Glyph::Graphic(_)) { 8 } else { ROW_HEIGHT };
                self.fill((corner.0, corner.1 + ROW_HEIGHT - height), (8, height), tile.paper);
                self.stamp((corner.0, corner.1 + 1), tile.glyph, tile.ink);
            }
        }
    }

    /// Across the foot.
    pub fn draw_notice(&mut self, notice: &str) {
        let mut rows = wrap(notice, (self.width - 2 * MARGIN) / 8);
        rows.truncate(MOST_ROWS);
        if rows.is_empty() {
            return;
        }
        let top = self.height - rows.len() * ROW_HEIGHT - MARGIN;
        self.pixels[(top - MARGIN) * self.width..].fill(PAPER);
        for (row, text) in rows.iter().enumerate() {
            for (column, &character) in text.iter().enumerate() {
                self.stamp(
                    (MARGIN + 8 * column, top + row * ROW_HEIGHT),
                    Glyph::Text(character),
                    INK,
                );
            }
        }
    }

    /// In the top right corner, with a rim so that it shows on a red border.
    pub fn draw_lamp(&mut self) {
        let (width, height) = LAMP_SIZE;
        let left = self.width - width - MARGIN;
        self.fill((left - 1, 1), (width + 2, height + 2), PAPER);
        self.fill((left, 2), LAMP_SIZE, LAMP);
    }

    fn fill(&mut self, (left, top): (usize, usize), (width, height): (usize, usize), colour: u8) {
        (top..top + height)
            .for_each(|y| self.pixels[y * self.width + left..][..width].fill(colour));
    }

    fn stamp(&mut self, (left, top): (usize, usize), glyph: Glyph, ink: u8) {
        let lines = self.pixels[top * self.width + left..].chunks_mut(self.width);
        for (line, pattern) in lines.zip(pattern(glyph)) {
            (0..8).filter(|x| pattern << x & 0x80 != 0).for_each(|x| line[x] = ink);
        }
    }
}

fn pattern(glyph: Glyph) -> &'static [u8] {
    let nearest = match glyph {
        Glyph::Graphic(code) => return &font::BUILT_IN[8 * usize::from(code & 0x7F)..][..8],
        Glyph::Text('|') => '│',
        Glyph::Text('_') => '▁',
        Glyph::Text('`') => '\'',
        Glyph::Text(other) => other,
    };
    if let Some((_, pattern)) = EXTRA_GLYPHS.iter().find(|(extra, _)| *extra == nearest) {
        return pattern;
    }
    let code = (0..128).find(|&code| petscii::unicode(code, true) == nearest).unwrap_or(b'?');
    &font::BUILT_IN[LOWER_CASE_SET + 8 * usize::from(code)..][..8]
}
