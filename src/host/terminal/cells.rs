//! Reads the picture back as characters: text as the nearest Unicode, anything else as blocks. The
//! colours come from the pixels, so reverse, flash, the cursor and split screens need no case here.
//! Every character comes from a table, so a program cannot send the terminal a control code.

use std::ops::Range;

use super::likeness;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::machine::Machine;
use crate::petscii;
use crate::ted::clock::TICKS_PER_LINE;
use crate::ted::{Picture, registers as reg};

pub const TEXT_SIZE: (usize, usize) = (COLUMNS as usize, ROWS as usize);
/// By the bits of the quarters that are inked: top left, top right, bottom left, bottom right.
const BLOCKS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
const BRAILLE_SIZE: (usize, usize) = (2, 4);
/// What each dot adds to the character, row by row.
const BRAILLE_DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const NO_DOTS: u32 = 0x2800;
/// The raster line in the middle of the top row of text.
const FIRST_MIDDLE_LINE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    /// TED colours, or `None` for the terminal's own.
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub is_underlined: bool,
}

impl Cell {
    pub fn blank(paper: Option<u8>) -> Self {
        Self { glyph: ' ', ink: None, paper, is_underlined: false }
    }

    pub fn new(glyph: char, ink: u8, paper: u8) -> Self {
        Self { glyph, ink: (glyph != ' ').then_some(ink), ..Self::blank(Some(paper)) }
    }

    pub fn has_ink(self) -> bool {
        self.glyph != ' ' || self.is_underlined
    }
}

pub struct Screen<'a> {
    machine: &'a Machine,
    picture: Picture,
}

impl<'a> Screen<'a> {
    pub fn of(machine: &'a Machine) -> Self {
        Self { machine, picture: machine.picture() }
    }

    pub fn border(&self) -> u8 {
        self.picture.pixels()[0]
    }

    pub fn has_text(&self) -> bool {
        (0..TEXT_SIZE.1).any(|row| self.is_text(row))
    }

    /// The row that the cursor is in, if it is on show.
    pub fn cursor_row(&self) -> Option<usize> {
        let [high, low] = [reg::CURSOR_HIGH, reg::CURSOR_LOW].map(|at| self.register(at, 0));
        let row = usize::from(u16::from_be_bytes([high & 3, low])) / TEXT_SIZE.0;
        (row < TEXT_SIZE.1).then_some(row)
    }

    /// One cell of the screen, when that is cut into `columns` by `rows`.
    pub fn cell(&self, column: usize, row: usize, (columns, rows): (usize, usize)) -> Cell {
        let span = |at: usize, of: usize, pixels: usize| at * pixels / of..(at + 1) * pixels / of;
        let (xs, ys) =
            (span(column, columns, Picture::WINDOW_WIDTH), span(row, rows, Picture::WINDOW_HEIGHT));
        let text = self.is_text(ys.start / 8).then(|| self.character(xs.start / 8, ys.start / 8));
        match text.flatten() {
            Some(cell) if (columns, rows) == TEXT_SIZE => cell,
            // Blocks would be too coarse to read.
            Some(cell) if cell.glyph.is_ascii() || "£↑←π♥♦♣♠".contains(cell.glyph) => {
                self.part_of_letter(cell, xs, ys)
            }
            _ => self.block(xs, ys),
        }
    }

    /// Braille has a dot for each pixel at the largest size. At any other, the letter stands in the
    /// middle of its space.
    fn part_of_letter(&self, letter: Cell, xs: Range<usize>, ys: Range<usize>) -> Cell {
        if (xs.len(), ys.len()) != BRAILLE_SIZE {
            let is_middle = xs.contains(&(xs.start / 8 * 8 + 3)) && ys.start.is_multiple_of(8);
            return if is_middle { letter } else { Cell::blank(letter.paper) };
        }
        let pixels = ys.flat_map(|y| self.pixels(xs.clone(), y)).zip(BRAILLE_DOTS);
        let dots = pixels.filter(|&(&colour, _)| Some(colour) != letter.paper).map(|it| it.1);
        let glyph = char::from_u32(NO_DOTS + dots.sum::<u32>()).filter(|&it| it as u32 != NO_DOTS);
        glyph.map_or(Cell::blank(letter.paper), |glyph| Cell { glyph, ..letter })
    }

    fn is_text(&self, row: usize) -> bool {
        self.register(reg::CONTROL_1, row) & reg::BITMAP_MODE == 0
    }

    fn background(&self, row: usize) -> u8 {
        self.register(reg::BACKGROUND, row) & 0x7F
    }

    /// A register as it stood when a row was drawn.
    fn register(&self, register: u8, row: usize) -> u8 {
        let frame = self.machine.bus().ted.last_frame();
        let tick = (FIRST_MIDDLE_LINE + 8 * row) * usize::from(TICKS_PER_LINE);
        let earlier = frame.writes.iter().take_while(|write| usize::from(write.tick) <= tick);
        let last = earlier.filter(|write| write.register == register).last();
        last.map_or(frame.registers[usize::from(register)], |write| write.value)
    }

    /// `None` for a graphic that the program has redrawn.
    fn character(&self, column: usize, row: usize) -> Option<Cell> {
        let codes = (usize::from(self.register(reg::SCREEN_BASE, row) & 0xF8) << 8) + 0x400;
        let cell = self.machine.bus().ram.get((codes + row * TEXT_SIZE.0 + column) as u16);
        let has_256 = self.register(reg::CONTROL_2, row) & reg::CHARACTERS_256 != 0;
        let (code, is_extra) = (cell & 0x7F, has_256 && cell > 0x7F);
        let is_lower_case =
            is_extra || !has_256 && self.register(reg::FONT_BASE, row) & reg::LOWER_CASE != 0;
        let glyph = petscii::unicode(code, is_lower_case);
        let pattern = (usize::from(is_lower_case) << 7 | usize::from(code)) * 8;
        let (xs, ys) = (8 * column..8 * column + 8, 8 * row..8 * row + 8);
        // The one colour of the pixels that the pattern leaves clear, and that of those it sets.
        let (mut colours, mut is_as_in_rom) = ([None; 2], true);
        for (y, bits) in ys.clone().zip(&self.machine.bus().font[pattern..]) {
            for (x, &colour) in self.pixels(xs.clone(), y).iter().enumerate() {
                let part = &mut colours[usize::from(bits >> (7 - x) & 1)];
                is_as_in_rom &= *part.get_or_insert(colour) == colour;
            }
        }
        match colours {
            [Some(paper), ink] if is_as_in_rom => {
                Some(Cell::new(glyph, ink.unwrap_or(paper), paper))
            }
            _ => {
                let [mut paper, mut ink] = self.commonest(xs.clone(), ys.clone());
                let is_reversed = !has_256 && cell > 0x7F;
                if self.background(row) == if is_reversed { paper } else { ink } {
                    (paper, ink) = (ink, paper);
                }
                let pixels = ys.flat_map(|y| self.pixels(xs.clone(), y));
                let pattern = pixels.fold(0, |bits, &it| bits << 1 | u64::from(it != paper));
                let glyph = likeness::of(pattern, (!is_extra).then_some(code), is_lower_case)?;
                Some(Cell::new(glyph, ink, paper))
            }
        }
    }

    /// A quarter is inked if it has any of the rarer colour, so that thin lines do not vanish. But
    /// the gaps in a redrawn character must fill most of it, or a brick would be all mortar.
    fn block(&self, xs: Range<usize>, ys: Range<usize>) -> Cell {
        let [paper, ink] = self.commonest(xs.clone(), ys.clone());
        let row = ys.start / 8;
        let is_gap = self.is_text(row) && ink == self.background(row) && ink != paper;
        let count = |xs: Range<usize>, ys: Range<usize>| {
            ys.flat_map(|y| self.pixels(xs.clone(), y)).filter(|&&colour| colour == ink).count()
        };
        let is_gap_column = |&x: &usize| is_gap && count(x..x + 1, ys.clone()) == ys.len();
        let is_gap_row = |&y: &usize| is_gap && count(xs.clone(), y..y + 1) == xs.len();
        // A gap along an edge that is too thin for a quarter still parts one brick from the next.
        let thin = |gap: usize, side: usize| if gap <= side / 4 { gap } else { 0 };
        let left = thin(xs.clone().take_while(is_gap_column).count(), xs.len());
        let right = thin(xs.clone().rev().take_while(is_gap_column).count(), xs.len());
        let below = thin(ys.clone().rev().take_while(is_gap_row).count(), ys.len());
        let (middle_x, middle_y) = (xs.start.midpoint(xs.end), ys.start.midpoint(ys.end));
        let columns = [xs.start + left..middle_x, middle_x..xs.end - right];
        let rows = [ys.start..middle_y, middle_y..ys.end - below];
        let is_inked = |quarter: &usize| {
            let (xs, ys) = (&columns[quarter % 2], &rows[quarter / 2]);
            let too_few = if is_gap { xs.len() * ys.len() / 2 } else { 0 };
            ink != paper && count(xs.clone(), ys.clone()) > too_few
        };
        let glyph = match BLOCKS[(0..4).filter(is_inked).map(|bit| 1 << bit).sum::<usize>()] {
            ' ' if right > 0 => '▕',
            ' ' if left > 0 => '▏',
            glyph => glyph,
        };
        let cell = Cell { glyph, is_underlined: below > 0, ..Cell::blank(Some(paper)) };
        Cell { ink: cell.has_ink().then_some(ink), ..cell }
    }

    /// The commonest colour and the next, which is the same if there is no other.
    fn commonest(&self, xs: Range<usize>, ys: Range<usize>) -> [u8; 2] {
        let mut counts = [0u16; 128];
        let all = || ys.clone().flat_map(|y| self.pixels(xs.clone(), y)).copied();
        all().for_each(|colour| counts[usize::from(colour)] += 1);
        let count = |colour: &u8| counts[usize::from(*colour)];
        let first = all().max_by_key(count).unwrap_or_default();
        [first, all().filter(|&colour| colour != first).max_by_key(count).unwrap_or(first)]
    }

    fn pixels(&self, xs: Range<usize>, y: usize) -> &[u8] {
        &self.picture.row(Picture::TOP_BORDER + y)[Picture::LEFT_BORDER..][xs]
    }
}
