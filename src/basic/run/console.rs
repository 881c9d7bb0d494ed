//! What a statement needs in order to talk: the selected files, and the registers that hold what
//! it has to say.

use super::registers::{Registers, calculate};
use super::{Effect, Flow, Observer, catch_up, sleep, strings};
use crate::bus::Bus;
use crate::cost::statements as cost;
use crate::cpu::vectors;
use crate::float::Float;
use crate::kernal::files::Files;
use crate::kernal::screen::{LINE_FEED, RETURN};
use crate::memory::map;

pub struct Console<'a> {
    pub bus: &'a mut Bus,
    pub files: &'a mut Files,
    pub registers: &'a mut Registers,
    pub observer: &'a mut dyn Observer,
}

impl Console<'_> {
    /// Ctrl+S holds output up until another key is pressed.
    #[inline]
    pub fn await_output(&mut self) -> Flow {
        catch_up(self.bus)?;
        vectors::require_stock(&self.bus.ram, [vectors::CHROUT])?;
        if self.bus.ram.get(map::OUTPUT_PAUSED) != 0 { sleep(self.bus) } else { Ok(()) }
    }

    #[inline]
    pub fn print(&mut self, character: u8) {
        self.observer.effect(Effect::Print(character));
        self.files.write(self.bus, character);
    }

    #[inline]
    pub fn print_text(&mut self, text: &[u8]) {
        for &character in text {
            self.bus.spend(cost::PRINT_BYTE);
            self.print(character);
        }
    }

    pub fn print_return(&mut self) {
        self.print(RETURN);
        if self.bus.ram.flag(map::CHANNEL) {
            self.print(LINE_FEED);
        }
    }

    pub fn print_line_number(&mut self, number: u16) {
        self.bus.spend(cost::PRINT_LINE_NUMBER);
        let number = Float::from_int(number.into());
        if let Ok(digits) = calculate(self.bus, |calculator| calculator.format(number)) {
            // The digits pass through the heap, which may have to be collected to take them.
            if strings::give(self.bus, self.registers, &digits[1..]).is_ok() {
                strings::release(self.bus, self.registers);
            }
            self.print_text(&digits[1..]);
        }
    }

    /// Ends the use of the string in the accumulator, and gives a copy of it.
    pub fn release_text(&mut self) -> Vec<u8> {
        strings::release(self.bus, self.registers).text(&self.bus.ram).to_vec()
    }

    /// Whether PRINT#, INPUT#, GET# or CMD has chosen a file.
    pub fn has_channel(&self) -> bool {
        self.bus.ram.get(map::CHANNEL) != 0
    }

    /// Goes back to the keyboard and the screen.
    pub fn deselect(&mut self) {
        self.files.select_defaults(self.bus);
        self.bus.ram.set(map::CHANNEL, 0);
    }

    /// Tells the observer of a statement that acts on the world.
    pub fn announce(&mut self, keyword: u8, numbers: &[u16], text: &[u8]) {
        self.observer.effect(Effect::Statement { keyword, numbers, text });
    }
}
