//! PRINT's items, and the other things that BASIC prints.

use super::{Basic, Flow};
use crate::basic::compile::Print;
use crate::cost::statements as cost;
use crate::cpu::vectors;
use crate::float::Float;
use crate::kernal::screen::{LINE_FEED, RETURN, RIGHT};
use crate::memory::map;

const ZONE_WIDTH: u16 = 10;

impl Basic {
    #[inline(never)]
    pub(super) fn print_item(&mut self, item: Print) -> Flow {
        self.await_output()?;
        let column = u16::from(self.bus.ram.get(map::CURSOR_COLUMN));
        let gaps = match item {
            Print::String => {
                self.print_string();
                0
            }
            Print::Number => {
                self.give_digits()?;
                self.print_string();
                1
            }
            Print::Return => {
                self.print_return();
                0
            }
            Print::Comma => ZONE_WIDTH - column % ZONE_WIDTH,
            Print::Tab => self.wholes.pop().saturating_sub(column),
            Print::Spc => self.wholes.pop(),
        };
        (0..gaps).for_each(|_| self.print_gap());
        Ok(())
    }

    /// Ctrl+S holds output up until another key is pressed.
    pub(super) fn await_output(&mut self) -> Flow {
        self.catch_up()?;
        self.require_stock([vectors::CHROUT])?;
        if self.bus.ram.get(map::OUTPUT_PAUSED) != 0 { self.sleep() } else { Ok(()) }
    }

    #[inline]
    pub(super) fn print(&mut self, character: u8) {
        self.files.write(&mut self.bus, character);
    }

    pub(super) fn print_text(&mut self, text: &[u8]) {
        for &character in text {
            self.bus.spend(cost::PRINT_BYTE);
            self.print(character);
        }
    }

    /// Prints and releases the string in the accumulator.
    pub(super) fn print_string(&mut self) {
        let string = self.release();
        for offset in 0..string.length.into() {
            self.print_text(&[self.bus.ram.get(string.address.wrapping_add(offset))]);
        }
    }

    /// On the screen a gap is a move to the right, so it erases nothing.
    pub(super) fn print_gap(&mut self) {
        self.bus.spend(cost::PRINT_GAP);
        self.print(if self.bus.ram.get(map::CHANNEL) == 0 { RIGHT } else { b' ' });
    }

    pub(super) fn print_return(&mut self) {
        self.print(RETURN);
        if self.bus.ram.flag(map::CHANNEL) {
            self.print(LINE_FEED);
        }
    }

    pub(super) fn print_line_number(&mut self, number: u16) {
        self.bus.spend(cost::PRINT_LINE_NUMBER);
        let digits = self.calculate(|calculator| calculator.format(Float::from_int(number.into())));
        if let Ok(digits) = digits {
            // The digits pass through the heap, which may have to be collected to take them.
            if self.give_string(&digits[1..]).is_ok() {
                self.release();
            }
            self.print_text(&digits[1..]);
        }
    }

    pub(super) fn trace(&mut self) {
        if self.is_running() {
            self.print(b'[');
            self.print_line_number(self.bus.ram.word(map::CURRENT_LINE));
            self.print(b']');
        }
    }
}
