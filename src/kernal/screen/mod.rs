//! The screen editor: 25 rows of 40 cells, each a screen code and an attribute.
//!
//! Output stays inside a *window*. A row can be *linked* to the one above, and a row with its
//! continuations is a *logical line*, which is what Return leaves and what the prompt reads.

mod control;
mod cursor;
mod escape;
mod input;
mod output;
mod rows;

pub use input::{LineInput, Typing, read_cell};

use crate::bus::Bus;
use crate::memory::map;

pub const DEVICE: u8 = 3;
pub const COLUMNS: u8 = 40;
pub const ROWS: u8 = 25;

pub const RETURN: u8 = 13;
pub const LINE_FEED: u8 = 10;
pub const ESCAPE: u8 = 27;
pub const RIGHT: u8 = 29;
pub const FLASH_ON: u8 = 130;
pub const SHIFTED_RETURN: u8 = 141;
pub const CLEAR: u8 = 147;

pub struct Screen<'a> {
    bus: &'a mut Bus,
}

impl<'a> Screen<'a> {
    #[inline(always)]
    pub fn of(bus: &'a mut Bus) -> Self {
        Self { bus }
    }

    #[inline(always)]
    fn get(&self, address: u16) -> u8 {
        self.bus.ram.get(address)
    }

    #[inline(always)]
    fn set(&mut self, address: u16, byte: u8) {
        self.bus.ram.set(address, byte);
    }
}

pub fn reset(bus: &mut Bus) {
    let ram = &mut bus.ram;
    ram.set_array(map::COLOUR_TABLE, control::COLOURS.map(|(_, attribute)| attribute));
    ram.set(map::TEXT_COLOUR, 0x10);
    ram.set(map::SCREEN_PAGE, map::SCREEN.to_be_bytes()[0]);
    let mut screen = Screen::of(bus);
    screen.end_modes();
    screen.reset_window();
    screen.clear();
}
