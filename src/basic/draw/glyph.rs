//! CHAR on a bitmap, where each character replaces a whole cell.

use super::Canvas;
use crate::bus::Bank;
use crate::cost::graphics as cost;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::memory::map;
use crate::ted::registers as reg;

const LONGEST_TEXT: usize = 128;
/// The bits of a glyph that make the four pixels of a multicolour row, moved down by one.
const LOW_BITS: u8 = 0b0101_0101;

impl Canvas<'_> {
    /// Fails with the address of a glyph that lies in Commodore's ROM.
    pub fn write(&mut self, column: u8, row: u8, text: &[u8], reverse: bool) -> Result<(), u16> {
        if text.len() > LONGEST_TEXT {
            return Ok(());
        }
        let source = self.source();
        let font = u16::from(self.bus.ram.get(map::CHAR_FONT_PAGE)) << 8;
        let row_start = |row: u8| u16::from(row) * u16::from(COLUMNS);
        // Text can start on the last row, but never wraps on to it.
        let cells = row_start(row) + u16::from(column)..row_start((row + 1).max(ROWS - 1));
        for (cell, &character) in cells.zip(text) {
            self.spend(cost::GLYPH);
            self.colour_cell(cell, self.ink(source));
            let glyph = u16::from(character & 0x3F | character >> 7 << 6);
            for line in 0..8 {
                let address = font.wrapping_add(8 * glyph + line);
                let bits = self.bus.read(address, Bank::Rom).ok_or(address)?;
                let pixels = self.pixels(if reverse { !bits } else { bits }, source, reverse);
                self.bus.ram.set(map::BITMAP + 8 * cell + line, pixels);
            }
        }
        Ok(())
    }

    /// What takes the foreground's place in the cell's colours.
    fn ink(&self, source: u8) -> u8 {
        match source {
            0 if !self.is_multicolour => self.bus.ted.read(reg::BACKGROUND),
            2 => self.bus.ram.get(map::MULTICOLOUR_1),
            3 => self.bus.ted.read(reg::COLOUR_1),
            _ => self.bus.ram.get(map::FOREGROUND),
        }
    }

    fn pixels(&self, bits: u8, source: u8, reverse: bool) -> u8 {
        let (set, clear) = match source {
            _ if !self.is_multicolour => return bits,
            0 if reverse => (3, 1),
            0 => (1, 2),
            _ => (source, 0),
        };
        (bits >> 1 & LOW_BITS) * set + (!bits >> 1 & LOW_BITS) * clear
    }
}
