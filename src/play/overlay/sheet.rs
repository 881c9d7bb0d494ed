//! A screenful of the overlay, as coloured characters that a window or a terminal can show.

use crate::kernal::screen;
use crate::petscii;
use crate::ted::Picture;

pub const COLUMNS: usize = screen::COLUMNS as usize;
/// One fewer than the machine has, to fit the smallest usual terminal.
pub const ROWS: usize = 24;

/// An ink and a paper.
pub type Style = (u8, u8);
pub const PLAIN: Style = (0x71, Sheet::PAPER);
pub const QUIET: Style = (0x5D, Sheet::PAPER);
pub const TITLE: Style = (0x77, 0x2E);
pub const SELECTED: Style = (0x00, 0x67);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Text(char),
    /// A screen code of the first character set.
    Graphic(u8),
}

impl Glyph {
    pub fn unicode(self) -> char {
        match self {
            Self::Text(character) => character,
            Self::Graphic(code) => petscii::unicode(code, false),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub glyph: Glyph,
    /// TED colours.
    pub ink: u8,
    pub paper: u8,
}

pub struct Sheet(Vec<Tile>);

impl Sheet {
    pub const PAPER: u8 = 0x0E;
    /// In pixels. Small letters need a gap between rows.
    pub const ROW_HEIGHT: usize = 9;
    pub const HEIGHT: usize = ROWS * Self::ROW_HEIGHT;
    /// Where it starts in the whole picture.
    pub const TOP: usize = (Picture::HEIGHT - Self::HEIGHT) / 2;

    pub(super) fn blank() -> Self {
        Self(vec![Tile { glyph: Glyph::Text(' '), ink: PLAIN.0, paper: PLAIN.1 }; COLUMNS * ROWS])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.0.chunks(COLUMNS)
    }

    pub(super) fn put(&mut self, row: usize, column: usize, glyph: Glyph, (ink, paper): Style) {
        if column < COLUMNS && row < ROWS {
            self.0[row * COLUMNS + column] = Tile { glyph, ink, paper };
        }
    }

    /// A file's name may hold anything, so what might be a control code, or two cells wide, is `?`.
    pub(super) fn write(&mut self, row: usize, column: usize, text: &str, style: Style) {
        for (column, character) in (column..).zip(text.chars()) {
            let is_safe = matches!(character, ' '..='~' | '£' | '↑' | '←');
            self.put(row, column, Glyph::Text(if is_safe { character } else { '?' }), style);
        }
    }

    /// A whole row, with a label at its left and an aside at its right.
    pub(super) fn line(&mut self, row: usize, (label, aside): (&str, &str), styles: [Style; 2]) {
        self.write(row, 0, &format!(" {label:COLUMNS$}"), styles[0]);
        let aside = if aside.is_empty() { " ".into() } else { format!(" {aside} ") };
        self.write(row, COLUMNS.saturating_sub(aside.chars().count()), &aside, styles[1]);
    }
}
