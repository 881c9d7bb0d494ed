//! Draws a frame as the TED does, a raster line at a time. Each of the 40 x 25 cells has an
//! attribute and a code, fetched once for its row, and eight bytes of pattern, fetched line by line.

use super::FrameLog;
use super::clock::TICKS_PER_LINE;
use super::picture::Picture;
use super::registers as reg;

const COLUMNS: usize = 40;
/// The raster line of the window's top row.
const FIRST_LINE: isize = 4;
const FONT_IN_ROM: u16 = 0xd000;
/// What the chip draws in the gap that scrolling down opens above the first row.
const TOP_GAP_PATTERN: u8 = 0xfc;
const BLACK: u8 = 0;

/// The picture of one frame. `ram` reads memory; `font` is the character set in ROM.
pub fn render(frame: &FrameLog, ram: impl Fn(u16) -> u8, font: &[u8; 2048]) -> Picture {
    let mut beam = Beam {
        registers: View(frame.registers),
        flash_on: frame.flash_on,
        ram,
        font,
        row: None,
        cells: [Cell::default(); COLUMNS],
    };
    // The chip looks at this bit only at the top of the frame.
    let display_on = beam.registers.display_on();
    let mut writes = frame.writes.iter().peekable();
    let mut pixels = Vec::with_capacity(Picture::WIDTH * Picture::HEIGHT);
    let top = -(Picture::TOP_BORDER as isize);
    for y in (top..).take(Picture::HEIGHT) {
        // A write shows on the line being drawn, unless most of that line is already past.
        let middle = (y + FIRST_LINE) * TICKS_PER_LINE as isize + TICKS_PER_LINE as isize / 2;
        while let Some(write) = writes.next_if(|write| write.tick as isize <= middle) {
            beam.registers.0[usize::from(write.register)] = write.value;
        }
        let window = pixels.len() + Picture::LEFT_BORDER;
        pixels.extend([beam.registers.border(); Picture::WIDTH]);
        if display_on && (-1..Picture::WINDOW_HEIGHT as isize).contains(&y) {
            beam.draw_line(y, &mut pixels[window..]);
        }
    }
    Picture { pixels, standard: frame.standard }
}

#[derive(Clone, Copy)]
enum Mode {
    Text,
    MulticolourText,
    ExtendedColour,
    Bitmap,
    MulticolourBitmap,
    Illegal,
}

/// The registers, read for what they say about the picture.
struct View([u8; reg::COUNT]);

impl View {
    fn get(&self, register: u8, mask: u8) -> u8 {
        self.0[usize::from(register)] & mask
    }

    fn has(&self, register: u8, bit: u8) -> bool {
        self.get(register, bit) != 0
    }

    fn mode(&self) -> Mode {
        let extended = self.has(reg::CONTROL_1, reg::EXTENDED_COLOUR);
        let bitmap = self.has(reg::CONTROL_1, reg::BITMAP_MODE);
        let multicolour = self.has(reg::CONTROL_2, reg::MULTICOLOUR);
        match (extended, bitmap, multicolour) {
            (false, false, false) => Mode::Text,
            (false, false, true) => Mode::MulticolourText,
            (true, false, false) => Mode::ExtendedColour,
            (false, true, false) => Mode::Bitmap,
            (false, true, true) => Mode::MulticolourBitmap,
            (true, _, _) => Mode::Illegal,
        }
    }

    fn display_on(&self) -> bool {
        self.has(reg::CONTROL_1, reg::DISPLAY_ON)
    }

    fn has_25_rows(&self) -> bool {
        self.has(reg::CONTROL_1, reg::ROWS_25)
    }

    fn has_40_columns(&self) -> bool {
        self.has(reg::CONTROL_2, reg::COLUMNS_40)
    }

    fn has_256_characters(&self) -> bool {
        self.has(reg::CONTROL_2, reg::CHARACTERS_256)
    }

    fn patterns_from_rom(&self) -> bool {
        self.has(reg::BITMAP_BASE, reg::PATTERNS_FROM_ROM)
    }

    /// How far the cells are moved down. The register's resting value is 3.
    fn scroll_down(&self) -> isize {
        isize::from(self.get(reg::CONTROL_1, reg::VERTICAL_SCROLL)) - 3
    }

    fn scroll_right(&self) -> usize {
        usize::from(self.get(reg::CONTROL_2, reg::HORIZONTAL_SCROLL))
    }

    fn cursor(&self) -> u16 {
        u16::from_be_bytes([self.get(reg::CURSOR_HIGH, 3), self.get(reg::CURSOR_LOW, 0xff)])
    }

    /// The attributes; the codes follow 1 KiB later.
    fn screen(&self) -> u16 {
        u16::from(self.get(reg::SCREEN_BASE, 0xf8)) << 8
    }

    /// Where a cell's eight pattern bytes start.
    #[inline(always)]
    fn pattern_address(&self, mode: Mode, cell: Cell) -> u16 {
        let glyph = |page: u8, code: u8| {
            (u16::from(self.get(reg::FONT_BASE, page)) << 8) + 8 * u16::from(cell.code & code)
        };
        match mode {
            Mode::Bitmap | Mode::MulticolourBitmap => {
                (u16::from(self.get(reg::BITMAP_BASE, 0x38)) << 10) + 8 * cell.number
            }
            Mode::ExtendedColour => glyph(0xf8, 0x3f),
            _ if self.has_256_characters() => glyph(0xf8, 0xff),
            _ => glyph(0xfc, 0x7f),
        }
    }

    /// One of the four background colours, from $FF15 on.
    fn background(&self, number: u8) -> u8 {
        self.get(reg::BACKGROUND + number, 0x7f)
    }

    fn border(&self) -> u8 {
        self.get(reg::BORDER, 0x7f)
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Row x 40 + column.
    number: u16,
    attribute: u8,
    code: u8,
}

impl Cell {
    /// In a bitmap the code holds two hues and the attribute their luminances: those of 0 and of 1.
    fn bitmap_colours(self) -> [u8; 2] {
        [self.attribute & 0x70 | self.code & 0x0f, (self.attribute & 0x07) << 4 | self.code >> 4]
    }
}

struct Beam<'a, R> {
    registers: View,
    flash_on: bool,
    ram: R,
    font: &'a [u8; 2048],
    /// The row that `cells` was fetched for.
    row: Option<u16>,
    cells: [Cell; COLUMNS],
}

impl<R: Fn(u16) -> u8> Beam<'_, R> {
    /// Draws row `y` of the window over the border colour. Row -1 only fetches.
    fn draw_line(&mut self, y: isize, line: &mut [u8]) {
        let last_cell_above = self.cells[COLUMNS - 1];
        let cell_y = u16::try_from(y - self.registers.scroll_down()).ok();
        // Above the first row the chip still holds the last.
        self.fetch(cell_y.map_or(24, |cell_y| cell_y / 8));
        let rows = if self.registers.has_25_rows() { 0..200 } else { 4..196 };
        if !rows.contains(&y) {
            return;
        }
        // One cell more than the window, on its left, fills the gap that scrolling right opens.
        let mut drawn = [[BLACK; 8]; 1 + COLUMNS];
        match self.registers.mode() {
            // The usual mode gets a loop of its own, with no choice of mode in it.
            Mode::Text => self.draw_cells(Mode::Text, cell_y, &mut drawn[1..]),
            mode => self.draw_cells(mode, cell_y, &mut drawn[1..]),
        }
        drawn[0] = self.paint(self.registers.mode(), last_cell_above, 0);
        let scrolled = &drawn.as_flattened()[8 - self.registers.scroll_right()..];
        let columns = if self.registers.has_40_columns() { 0..320 } else { 8..312 };
        line[columns.clone()].copy_from_slice(&scrolled[columns]);
    }

    #[inline(always)]
    fn draw_cells(&self, mode: Mode, cell_y: Option<u16>, drawn: &mut [[u8; 8]]) {
        for (pixels, &cell) in drawn.iter_mut().zip(&self.cells) {
            let pattern = match cell_y {
                Some(cell_y) => self.pattern(mode, cell, cell_y % 8),
                None => TOP_GAP_PATTERN,
            };
            *pixels = self.paint(mode, cell, pattern);
        }
    }

    fn fetch(&mut self, row: u16) {
        if self.row.replace(row) == Some(row) {
            return;
        }
        let screen = self.registers.screen();
        self.cells = std::array::from_fn(|column| {
            // The counter has ten bits, so the 26th row, seen by scrolling up, wraps round.
            let number = (row * COLUMNS as u16 + column as u16) & 0x3ff;
            Cell {
                number,
                attribute: (self.ram)(screen + number),
                code: (self.ram)(screen + 0x400 + number),
            }
        });
    }

    #[inline(always)]
    fn pattern(&self, mode: Mode, cell: Cell, pixel_row: u16) -> u8 {
        let address = self.registers.pattern_address(mode, cell) + pixel_row;
        if !self.registers.patterns_from_rom() {
            return (self.ram)(address);
        }
        // Outside the font the real machine shows its ROM's code, or an idle bus: rubbish.
        let rubbish = (address.wrapping_mul(address).wrapping_mul(0x9e37) >> 8) as u8;
        let in_font = usize::from(address.wrapping_sub(FONT_IN_ROM));
        self.font.get(in_font).copied().unwrap_or(rubbish)
    }

    /// The eight pixels that a pattern byte makes in a cell.
    #[inline(always)]
    fn paint(&self, mode: Mode, cell: Cell, pattern: u8) -> [u8; 8] {
        let background = |number| self.registers.background(number);
        let ink = cell.attribute & 0x7f;
        match mode {
            Mode::Text => hires(self.decorate(cell, pattern), [background(0), ink]),
            Mode::MulticolourText if ink & 8 == 0 => hires(pattern, [background(0), ink]),
            Mode::MulticolourText => {
                let colours = [background(0), background(1), background(2), ink & 0x77];
                multicolour(pattern, colours)
            }
            Mode::ExtendedColour => hires(pattern, [background(cell.code >> 6), ink]),
            Mode::Bitmap => hires(pattern, cell.bitmap_colours()),
            Mode::MulticolourBitmap => {
                let [zero, one] = cell.bitmap_colours();
                multicolour(pattern, [background(0), one, zero, background(1)])
            }
            Mode::Illegal => [BLACK; 8],
        }
    }

    /// Flash, reverse and the cursor, which exist only in plain text mode.
    fn decorate(&self, cell: Cell, pattern: u8) -> u8 {
        let at_cursor = cell.number == self.registers.cursor();
        let hidden = cell.attribute >= 0x80 && !self.flash_on && !at_cursor;
        let reversed = cell.code >= 0x80 && !self.registers.has_256_characters();
        let pattern = if hidden { 0 } else { pattern };
        if reversed != (at_cursor && self.flash_on) { !pattern } else { pattern }
    }
}

fn hires(pattern: u8, colours: [u8; 2]) -> [u8; 8] {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    // All eight at once: the product has a copy of the pattern every nine bits, so that each of
    // its bits comes to the top of a byte of its own.
    let is_set = u64::from(pattern).wrapping_mul(0x8040_2010_0804_0201) >> 7 & EACH_BYTE;
    let [zero, one] = colours.map(u64::from);
    ((zero * EACH_BYTE) ^ (is_set * (zero ^ one))).to_le_bytes()
}

/// Each pair of bits makes one pixel, two wide.
fn multicolour(pattern: u8, colours: [u8; 4]) -> [u8; 8] {
    std::array::from_fn(|x| colours[usize::from(pattern >> (6 - (x & 6)) & 3)])
}

#[cfg(test)]
mod tests {
    //! What the recorded pictures cannot hold still: flashing, and writes in mid-frame.

    use super::*;
    use crate::ted::log::RegisterWrite;

    const PAPER: u8 = 0x71;
    const INK: u8 = 0x32;

    /// A text screen with the cursor off it.
    fn frame(changes: &[(usize, u8)], flash_on: bool) -> FrameLog {
        let mut registers = [0; 32];
        #[rustfmt::skip]
        let boot = [
            (0x06, 0x1b), (0x07, 0x08), (0x0c, 3), (0x0d, 0xff), (0x12, 4), (0x13, 0xd0),
            (0x14, 0x08), (0x15, PAPER),
        ];
        for &(register, value) in boot.iter().chain(changes) {
            registers[register] = value;
        }
        FrameLog { registers, flash_on, ..FrameLog::default() }
    }

    /// The window's leftmost column, with every cell alike and every glyph solid on the left.
    fn left_edge(frame: &FrameLog, attribute: u8, code: u8) -> Vec<u8> {
        let ram = |address| if address < 0x0c00 { attribute } else { code };
        let picture = render(frame, ram, &[0xf0; 2048]);
        let corner = Picture::TOP_BORDER * Picture::WIDTH + Picture::LEFT_BORDER;
        picture.pixels[corner..].iter().step_by(Picture::WIDTH).copied().collect()
    }

    #[test]
    fn flash_hides_a_glyph_before_reverse_inverts_it() {
        let corner = |flash_on, code| left_edge(&frame(&[], flash_on), 0x80 | INK, code)[0];
        assert_eq!([corner(true, 1), corner(false, 1)], [INK, PAPER]);
        assert_eq!([corner(true, 0x81), corner(false, 0x81)], [PAPER, INK]);
    }

    #[test]
    fn the_cursor_inverts_its_cell_and_stops_its_flashing() {
        let cursor = [(0x0c, 0), (0x0d, 0)];
        let corner = |flash_on| left_edge(&frame(&cursor, flash_on), 0x80 | INK, 1)[0];
        assert_eq!([corner(true), corner(false)], [PAPER, INK]);
    }

    #[test]
    fn extended_colour_picks_a_background_and_is_black_with_a_bitmap() {
        let extended = frame(&[(0x06, 0x5b), (0x07, 0x09), (0x17, 0x45)], true);
        // Scrolled right by one, the edge shows the gap: an empty pattern.
        assert_eq!(left_edge(&extended, INK, 0x81)[0], 0x45);
        assert_eq!(left_edge(&frame(&[(0x06, 0x7b)], true), INK, 1)[0], BLACK);
    }

    #[test]
    fn a_colour_changes_on_the_line_of_its_write() {
        let mut frame = frame(&[], true);
        frame.writes.push(RegisterWrite { tick: 104 * 57, register: 0x15, value: 0xc5 });
        assert_eq!(left_edge(&frame, INK, 0x81)[99..=100], [PAPER, 0x45]);
    }
}
