//! BASIC's own entry points, which machine code calls for its arguments, or jumps to when done.

use super::machine_code::{
    Border, INTERRUPT_RETURN, MACHINE_CODE, NEXT_STATEMENT, SYS_RETURN, USR_RETURN,
};
use super::progress::Suspended;
use super::{Exit, Flow, Next, graphics, start, trap};
use crate::basic::cache::Resident;
use crate::basic::compile::Entry;
use crate::basic::text::{edit, scan};
use crate::cost::machine_code as cost;
use crate::cpu::{self, Rom, Stop, vectors};
use crate::error::{Error, require};
use crate::float::{Calculator, Float};
use crate::kernal::boot;
use crate::kernal::screen::CLEAR;
use crate::memory::map;

const EVALUATE_NUMBER: u16 = 0x9314;
const EVALUATE_ANY: u16 = 0x932C;
const SKIP_AND_EVALUATE_BYTE: u16 = 0x9D81;
const EVALUATE_BYTE: u16 = 0x9D84;
const EVALUATE_ADDRESS: u16 = 0x9DE1;
pub const TO_INTEGER: u16 = 0x9871;
pub const FROM_INTEGER: u16 = 0x9471;
/// A reset leaves RAM alone from here up.
const SURVIVES_RESET: usize = map::PROGRAM as usize + 2;

impl Border<'_> {
    /// Does the work of the ROM routine that the processor has come to.
    #[inline(never)]
    pub(super) fn serve_routine(&mut self) -> Flow<Next> {
        let (address, x) = (self.processor.counter, self.processor.x);
        match address {
            SYS_RETURN => self.return_from_sys(),
            INTERRUPT_RETURN => return self.return_from_interrupt(),
            NEXT_STATEMENT | USR_RETURN | EVALUATE_NUMBER | EVALUATE_ANY | EVALUATE_BYTE
            | EVALUATE_ADDRESS => return self.resume_basic(address),
            SKIP_AND_EVALUATE_BYTE => {
                self.processor.read_text(self.console.bus, true);
                self.processor.counter = EVALUATE_BYTE;
            }

            0x991C => return Err(Error::IllegalQuantity.into()),
            0x8686 if x < 0x80 => {
                return Err(match Error::numbered(x) {
                    Some(error) => error.into(),
                    None => Stop::no_rom(format_args!("spell error {x}")).into(),
                });
            }
            0x8686 | 0x867E | 0x8703 => return Ok(self.leave_for(Resident::Ready)),
            0x8712 => return Ok(self.leave_for(Resident::Prompt)),
            0x8003 => {
                graphics::show_text_screen(self.console.bus);
                self.console.deselect();
                return Ok(self.leave_for(Resident::Ready));
            }
            0x8000 => return Ok(self.restart()),
            0xFFF6 | 0xFFF9 | 0xF2A4 => return self.reset(),

            _ if self.subroutine(address)? => {
                self.console.bus.spend(cost::ROUTINE);
                self.processor.leave_subroutine(&self.console.bus.ram);
                self.rom.is_busy = true;
            }
            _ => {
                self.rom.serve(self.processor, self.console.bus, self.console.files)?;
            }
        }
        Ok(MACHINE_CODE)
    }

    /// False if BASIC has no subroutine there.
    fn subroutine(&mut self, address: u16) -> Flow<bool> {
        let [a, x, y, _] = self.processor.registers();
        match address {
            0x9491 => {
                let byte = self.console.bus.ram.get(self.console.bus.ram.word(map::TEXT_POINTER));
                require(byte == b',', Error::Syntax)?;
                self.processor.read_text(self.console.bus, true);
            }
            TO_INTEGER => {
                self.import_accumulator();
                [self.processor.a, self.processor.y] = self
                    .console
                    .registers
                    .take(self.console.bus, Calculator::integer)?
                    .to_be_bytes();
            }
            FROM_INTEGER => {
                self.import_accumulator();
                self.console.registers.give_whole(self.console.bus, i16::from_be_bytes([a, y]));
                self.export_accumulator(false);
            }
            0xA45F => {
                vectors::require_stock(&self.console.bus.ram, [vectors::CHROUT])?;
                self.console.print_line_number(u16::from_be_bytes([a, x]));
            }
            0x9088 => {
                vectors::require_stock(&self.console.bus.ram, [vectors::CHROUT])?;
                let text = scan::rest_of_line(&self.console.bus.ram, u16::from_le_bytes([a, y]));
                let text = text[..text.len().min(u8::MAX.into())].to_vec();
                self.console.print_text(&text);
            }
            0x8818 => edit::relink(self.console.bus),
            0x8BBE => {
                start::clear(self.console.bus, self.console.files);
                let ram = &mut self.console.bus.ram;
                start::enter_run_mode(ram);
                ram.set_word(map::TEXT_POINTER, start::first_boundary(ram));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// BASIC enables interrupts at once, so one that has been kept waiting comes first.
    fn resume_basic(&mut self, address: u16) -> Flow<Next> {
        if self.processor.is_decimal() {
            return Err(Stop::crash(format_args!("entering BASIC in decimal mode")).into());
        }
        match address {
            _ if !self.processor.allows_interrupts() => {
                self.processor.enable_interrupts();
                Ok(MACHINE_CODE)
            }
            NEXT_STATEMENT => Ok(self.leave_for(Resident::Boundary)),
            USR_RETURN => self.return_from_usr(),
            // Other ops are waiting, and they could not follow the text pointer.
            _ if !self.progress.suspended.is_empty() => {
                Err(Exit::not_offered("reading arguments from a USR routine or an interrupt"))
            }
            _ => {
                self.progress.suspended.push(Suspended::Routine(self.processor.clone()));
                Ok(Next::EnterAfresh(Entry::Argument, self.console.bus.ram.word(map::TEXT_POINTER)))
            }
        }
    }

    /// Finishes whichever of the evaluating routines was called.
    pub(super) fn give_argument(&mut self, is_string: bool, here: u16) -> Flow<Next> {
        let Some(Suspended::Routine(mut cpu)) = self.progress.suspended.pop() else {
            return Ok(Next::Op);
        };
        require(!is_string || cpu.counter == EVALUATE_ANY, Error::TypeMismatch)?;
        self.export_accumulator(is_string);
        self.console.bus.ram.set_word(map::TEXT_POINTER, here);
        cpu.read_text(self.console.bus, false);
        match cpu.counter {
            EVALUATE_BYTE => {
                cpu.x = self.console.registers.take(self.console.bus, Calculator::byte)?
            }
            EVALUATE_ADDRESS => {
                let address = self.console.registers.take(self.console.bus, Calculator::address)?;
                self.console.bus.ram.set_word(map::ADDRESS_ARGUMENT, address);
                [cpu.y, cpu.a] = address.to_le_bytes();
            }
            _ => {}
        }
        cpu.leave_subroutine(&self.console.bus.ram);
        (*self.processor, self.rom.is_busy) = (cpu, true);
        Ok(MACHINE_CODE)
    }

    pub(super) fn export_accumulator(&mut self, is_string: bool) {
        let (bytes, rounding_byte) = self.console.registers.accumulator.unpacked();
        self.console.bus.ram.set_array(map::ACCUMULATOR, bytes);
        if is_string {
            self.console
                .bus
                .ram
                .set_word(map::DESCRIPTOR_POINTER, self.console.registers.accumulator.address());
        }
        self.console.bus.ram.set(map::ROUNDING_BYTE, rounding_byte);
        self.console.bus.ram.set(map::VALUE_TYPE, if is_string { 0xFF } else { 0 });
    }

    pub(super) fn import_accumulator(&mut self) {
        let ram = &self.console.bus.ram;
        self.console.registers.accumulator =
            Float::from_unpacked(ram.array(map::ACCUMULATOR), ram.get(map::ROUNDING_BYTE));
    }

    fn leave_for(&mut self, resident: Resident) -> Next {
        trap::unwind(self.console.bus, self.progress, self.reader);
        Next::Resident(resident)
    }

    fn restart(&mut self) -> Next {
        let next = self.leave_for(Resident::Ready);
        for vector in (map::VECTORS..vectors::FRAME).step_by(2) {
            self.console.bus.ram.set_word(vector, boot::original_vector(vector));
        }
        self.console.bus.ram.set(map::BITMAP_ALLOCATED, 0);
        graphics::show_text_screen(self.console.bus);
        self.console.deselect();
        self.console.print(CLEAR);
        start::cold_start(&mut self.console);
        next
    }

    fn reset(&mut self) -> Flow<Next> {
        let next = self.leave_for(Resident::Ready);
        *self.rom = Rom::default();
        self.console.bus.ram.fill(0, SURVIVES_RESET, 0);
        cpu::reset_chips(self.console.bus)?;
        start::power_on(&mut self.console);
        Ok(next)
    }
}
