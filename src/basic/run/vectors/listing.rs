//! LIST under a hook. It goes a byte at a time, on the processor's side, with its place where the
//! hooks expect it: the line's address at $5F, and the offset in Y.

use super::EXTENSION;
use crate::basic::run::machine_code::Border;
use crate::basic::run::{Flow, Next, list, trap};
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::cost::prompt as cost;
use crate::cpu::vectors::{LIST, LIST_EXTENSION};
use crate::kernal::entry;
use crate::memory::map;

const LINE: u16 = 0x5F;
const LAST_NUMBER: u16 = map::ADDRESS_ARGUMENT;
/// Inverted at each quote, so that bit 7 is set within a string.
const QUOTED: u16 = 0x0F;
/// Keeps Y while the extension looks for its keyword.
const OFFSET: u16 = 0x49;
/// With Y, where the extension's keyword is. Its last letter is shifted.
const KEYWORD: u16 = 0x22;

impl Border<'_> {
    pub(in crate::basic::run) fn begin_hooked_list(&mut self, here: u16) -> Next {
        let [last, line] = self.console.registers.arguments.pop_all();
        let ram = &mut self.console.bus.ram;
        ram.set_word(LAST_NUMBER, last);
        ram.set_word(LINE, line);
        ram.set_word(map::TEXT_POINTER, here);
        self.call(entry::LIST_LINE, entry::NEXT_STATEMENT)
    }

    pub(in crate::basic::run) fn list_line(&mut self) -> Flow {
        self.console.await_output()?;
        let ram = &self.console.bus.ram;
        let (line, last) = (ram.word(LINE), ram.word(LAST_NUMBER));
        if lines::is_line(ram, line) {
            trap::check_stop_key(ram)?;
            self.console.print_return();
            if lines::number(&self.console.bus.ram, line) <= last {
                list::begin_line(&mut self.console, line);
                self.console.bus.ram.set(QUOTED, 1);
                self.offer_byte_after(HEADER_SIZE as u8 - 1);
                return Ok(());
            }
        }
        self.console.print_return();
        self.processor.leave_subroutine(&self.console.bus.ram);
        Ok(())
    }

    fn offer_byte_after(&mut self, offset: u8) {
        self.load_byte_after(offset);
        let (cpu, ram) = (&mut *self.processor, &mut self.console.bus.ram);
        cpu.program_counter = ram.word(LIST);
        if cpu.a == 0 || cpu.y == 0 {
            ram.set_word(LINE, ram.word(ram.word(LINE)));
            cpu.program_counter = entry::LIST_LINE;
        }
    }

    fn load_byte_after(&mut self, offset: u8) {
        let (cpu, ram) = (&mut *self.processor, &self.console.bus.ram);
        cpu.y = offset.wrapping_add(1);
        cpu.load_a(ram.get(ram.word(LINE).wrapping_add(cpu.y.into())));
    }

    /// Shows the byte in A.
    pub(in crate::basic::run) fn list_byte(&mut self) {
        let (byte, is_quoted) = (self.processor.a, self.console.bus.ram.flag(QUOTED));
        self.console.bus.spend(cost::LIST_BYTE);
        if byte == EXTENSION && !is_quoted {
            self.load_byte_after(self.processor.y);
            self.console.bus.ram.set(OFFSET, self.processor.y);
            self.processor.x = 0;
            return self.ask_extension(LIST_EXTENSION);
        }
        list::show_byte(&mut self.console, byte, is_quoted);
        if byte == b'"' {
            self.console.bus.ram.update(QUOTED, |flag| !flag);
        }
        self.offer_byte_after(self.processor.y);
    }

    /// Carry is clear if the extension has found its keyword.
    pub(in crate::basic::run) fn list_extension(&mut self) {
        let (cpu, ram) = (&*self.processor, &self.console.bus.ram);
        let letters = ram.slice(ram.word(KEYWORD), u8::MAX.into());
        let keyword = letters.split_inclusive(|&letter| letter >= 0x80).next().unwrap_or_default();
        let text = match cpu.carry() {
            true => vec![cpu.a],
            false => keyword.iter().map(|letter| letter & 0x7F).collect(),
        };
        self.console.print_text(&text);
        self.offer_byte_after(self.console.bus.ram.get(OFFSET));
    }
}
