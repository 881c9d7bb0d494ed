//! The bitmap: 40 x 25 cells of eight bytes, each cell with a hue byte and a luminance byte.
//!
//! A pixel is one bit, or two in multicolour. Its value is the colour *source* that it shows.

use super::Point;
use crate::bus::Bus;
use crate::cost::Cycles;
use crate::cost::graphics::{self as cost, ByMode};
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::memory::map;
use crate::ted::registers as reg;

const WIDTH: u16 = 8 * COLUMNS as u16;
const HEIGHT: u16 = 8 * ROWS as u16;
const BITMAP_SIZE: usize = 0x2000;
const COLOURS_SIZE: usize = 0x400;

pub struct Canvas<'a> {
    pub(super) bus: &'a mut Bus,
    pub(super) is_multicolour: bool,
}

/// Where a pixel is kept.
struct PixelAddress {
    cell: u16,
    byte: u16,
    shift: u16,
}

impl<'a> Canvas<'a> {
    pub fn of(bus: &'a mut Bus) -> Self {
        Self { is_multicolour: bus.ram.flag(map::GRAPHIC_MODE), bus }
    }

    pub fn cursor(&self) -> Point {
        self.load(map::PIXEL_CURSOR)
    }

    pub fn move_cursor(&mut self, to: Point) {
        self.store(map::PIXEL_CURSOR, to);
    }

    /// `None` off the screen.
    pub fn pixel(&self, point: Point) -> Option<u8> {
        self.address_of(point).map(|at| self.bus.ram.get(at.byte) >> at.shift & self.mask())
    }

    pub fn clear(&mut self) {
        let [hues, luminances] = self.colour_bytes(self.bus.ram.get(map::FOREGROUND));
        self.bus.ram.fill(map::BITMAP, BITMAP_SIZE, 0);
        self.bus.ram.fill(map::HUES, COLOURS_SIZE, hues);
        self.bus.ram.fill(map::LUMINANCES, COLOURS_SIZE, luminances);
        self.move_cursor(Point::default());
    }

    /// The highest source, which has all of a pixel's bits set.
    pub fn mask(&self) -> u8 {
        if self.is_multicolour { 3 } else { 1 }
    }

    pub(super) fn source(&self) -> u8 {
        self.bus.ram.get(map::COLOUR_SOURCE) & self.mask()
    }

    /// Recolours the whole cell, even to erase a pixel.
    #[inline]
    pub(super) fn plot(&mut self, point: Point, source: u8) {
        let Some(PixelAddress { cell, byte, shift }) = self.address_of(point) else { return };
        let others = !(self.mask() << shift);
        self.bus.ram.update(byte, |pixels| pixels & others | source << shift);
        self.colour_cell(cell, self.bus.ram.get(map::FOREGROUND));
    }

    pub(super) fn load(&self, address: u16) -> Point {
        Point::from_words([0, 2].map(|axis| self.bus.ram.word(address.wrapping_add(axis))))
    }

    pub(super) fn store(&mut self, address: u16, point: Point) {
        self.bus.ram.set_word(address, point.x as u16);
        self.bus.ram.set_word(address.wrapping_add(2), point.y as u16);
    }

    pub(super) fn pixel_bits(&self) -> u16 {
        1 + u16::from(self.is_multicolour)
    }

    pub(super) fn spend(&mut self, cycles: ByMode) {
        self.bus.spend(cycles[usize::from(self.is_multicolour)]);
    }

    /// Spends what a point costs, which depends on how soon it is found to be off the screen.
    #[inline]
    pub(super) fn spend_at(&mut self, point: Point, on_screen: ByMode, off_screen: Cycles) {
        let [x, y] = point.words();
        match y {
            _ if x.saturating_mul(self.pixel_bits()) >= WIDTH => self.bus.spend(off_screen),
            ..HEIGHT => self.spend(on_screen),
            HEIGHT..256 => self.bus.spend(off_screen + cost::ROW_JUST_OFF),
            _ => self.bus.spend(off_screen + cost::ROW_FAR_OFF),
        }
    }

    pub(super) fn colour_cell(&mut self, cell: u16, foreground: u8) {
        let [hues, luminances] = self.colour_bytes(foreground);
        self.bus.ram.set(map::HUES + cell, hues);
        self.bus.ram.set(map::LUMINANCES + cell, luminances);
    }

    /// A register's bit 7 reads as 1, and goes into the luminance byte with the rest.
    fn colour_bytes(&self, foreground: u8) -> [u8; 2] {
        let other = match self.is_multicolour {
            true => self.bus.ram.get(map::MULTICOLOUR_1),
            false => self.bus.ted.read(reg::BACKGROUND),
        };
        [foreground << 4 | other & 0x0F, other & 0xF0 | foreground >> 4]
    }

    fn address_of(&self, point: Point) -> Option<PixelAddress> {
        let bits = self.pixel_bits();
        let (x, y) = ((point.x as u16).saturating_mul(bits), point.y as u16);
        (x < WIDTH && y < HEIGHT).then(|| {
            let cell = y / 8 * u16::from(COLUMNS) + x / 8;
            PixelAddress { cell, byte: map::BITMAP + 8 * cell + y % 8, shift: 8 - bits - x % 8 }
        })
    }
}
