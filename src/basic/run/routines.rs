//! BASIC's own entry points, which machine code calls for its arguments, or jumps to when done.

use super::machine_code::{INTERRUPT_RETURN, NEXT_STATEMENT, SYS_RETURN, Suspended, USR_RETURN};
use super::{Basic, Flow};
use crate::basic::cache;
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

impl Basic {
    /// Does the work of the ROM routine that the processor has come to.
    #[inline(never)]
    pub(super) fn serve_routine(&mut self) -> Flow {
        let (address, x) = (self.processor.counter, self.processor.x);
        match address {
            SYS_RETURN => self.return_from_sys(),
            INTERRUPT_RETURN => self.return_from_interrupt()?,
            NEXT_STATEMENT | USR_RETURN | EVALUATE_NUMBER | EVALUATE_ANY | EVALUATE_BYTE
            | EVALUATE_ADDRESS => self.resume_basic(address)?,
            SKIP_AND_EVALUATE_BYTE => {
                self.processor.read_text(&mut self.bus, true);
                self.processor.counter = EVALUATE_BYTE;
            }

            0x991C => return Err(Error::IllegalQuantity.into()),
            0x8686 if x < 0x80 => {
                return Err(match Error::numbered(x) {
                    Some(error) => error.into(),
                    None => self.exit(Stop::no_rom(format_args!("spell error {x}"))),
                });
            }
            0x8686 | 0x867E | 0x8703 => self.leave_for(cache::READY),
            0x8712 => self.leave_for(cache::PROMPT),
            0x8003 => {
                self.show_text_screen();
                self.deselect();
                self.leave_for(cache::READY);
            }
            0x8000 => self.restart(),
            0xFFF6 | 0xFFF9 | 0xF2A4 => self.reset()?,

            _ if self.subroutine(address)? => {
                self.bus.spend(cost::ROUTINE);
                self.processor.leave_subroutine(&self.bus.ram);
                self.rom.is_busy = true;
            }
            _ => {
                let served = self.rom.serve(&mut self.processor, &mut self.bus, &mut self.files);
                served.map_err(|stop| self.exit(stop))?;
            }
        }
        Ok(())
    }

    /// False if BASIC has no subroutine there.
    fn subroutine(&mut self, address: u16) -> Flow<bool> {
        let [a, x, y, _] = self.processor.registers();
        match address {
            0x9491 => {
                let byte = self.bus.ram.get(self.bus.ram.word(map::TEXT_POINTER));
                require(byte == b',', Error::Syntax)?;
                self.processor.read_text(&mut self.bus, true);
            }
            TO_INTEGER => {
                self.import_accumulator();
                [self.processor.a, self.processor.y] =
                    self.take(Calculator::integer)?.to_be_bytes();
            }
            FROM_INTEGER => {
                self.import_accumulator();
                self.give_whole(i16::from_be_bytes([a, y]))?;
                self.export_accumulator(false);
            }
            0xA45F => {
                self.require_stock([vectors::CHROUT])?;
                self.print_line_number(u16::from_be_bytes([a, x]));
            }
            0x9088 => {
                self.require_stock([vectors::CHROUT])?;
                let text = scan::rest_of_line(&self.bus.ram, u16::from_le_bytes([a, y]));
                let text = text[..text.len().min(u8::MAX.into())].to_vec();
                self.print_text(&text);
            }
            0x8818 => edit::relink(&mut self.bus),
            0x8BBE => {
                self.clear();
                self.enter_run_mode();
                self.bus.ram.set_word(map::TEXT_POINTER, self.first_boundary());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// BASIC enables interrupts at once, so one that has been kept waiting comes first.
    fn resume_basic(&mut self, address: u16) -> Flow {
        if self.processor.is_decimal() {
            return Err(self.exit(Stop::crash(format_args!("entering BASIC in decimal mode"))));
        }
        match address {
            _ if !self.processor.allows_interrupts() => self.processor.enable_interrupts(),
            NEXT_STATEMENT => self.leave_for(cache::BOUNDARY),
            USR_RETURN => self.return_from_usr()?,
            // Other ops are waiting, and they could not follow the text pointer.
            _ if !self.suspended.is_empty() => {
                return Err(self.halt("reading arguments from a USR routine or an interrupt"));
            }
            _ => {
                self.refresh_caches();
                self.suspended.push(Suspended::Routine(self.processor.clone()));
                self.enter(Entry::Argument, self.bus.ram.word(map::TEXT_POINTER));
            }
        }
        Ok(())
    }

    /// Finishes whichever of the evaluating routines was called.
    pub(super) fn give_argument(&mut self, is_string: bool) -> Flow {
        let Some(Suspended::Routine(mut cpu)) = self.suspended.pop() else { return Ok(()) };
        require(!is_string || cpu.counter == EVALUATE_ANY, Error::TypeMismatch)?;
        self.export_accumulator(is_string);
        self.bus.ram.set_word(map::TEXT_POINTER, self.here());
        cpu.read_text(&mut self.bus, false);
        match cpu.counter {
            EVALUATE_BYTE => cpu.x = self.take(Calculator::byte)?,
            EVALUATE_ADDRESS => {
                let address = self.take(Calculator::address)?;
                self.bus.ram.set_word(map::ADDRESS_ARGUMENT, address);
                [cpu.y, cpu.a] = address.to_le_bytes();
            }
            _ => {}
        }
        cpu.leave_subroutine(&self.bus.ram);
        (self.processor, self.next_op, self.rom.is_busy) = (cpu, cache::MACHINE_CODE, true);
        Ok(())
    }

    pub(super) fn export_accumulator(&mut self, is_string: bool) {
        let (bytes, rounding_byte) = self.accumulator.unpacked();
        self.bus.ram.set_array(map::ACCUMULATOR, bytes);
        if is_string {
            self.bus.ram.set_word(map::DESCRIPTOR_POINTER, self.accumulator.address());
        }
        self.bus.ram.set(map::ROUNDING_BYTE, rounding_byte);
        self.bus.ram.set(map::VALUE_TYPE, if is_string { 0xFF } else { 0 });
    }

    pub(super) fn import_accumulator(&mut self) {
        let ram = &self.bus.ram;
        self.accumulator =
            Float::from_unpacked(ram.array(map::ACCUMULATOR), ram.get(map::ROUNDING_BYTE));
    }

    fn leave_for(&mut self, resident_op: usize) {
        self.unwind();
        self.next_op = resident_op;
    }

    fn restart(&mut self) {
        self.leave_for(cache::READY);
        for vector in (map::VECTORS..vectors::FRAME).step_by(2) {
            self.bus.ram.set_word(vector, boot::original_vector(vector));
        }
        self.bus.ram.set(map::BITMAP_ALLOCATED, 0);
        self.show_text_screen();
        self.deselect();
        self.print(CLEAR);
        self.start_basic();
    }

    fn reset(&mut self) -> Flow {
        self.leave_for(cache::READY);
        self.rom = Rom::default();
        self.bus.ram.fill(0, SURVIVES_RESET, 0);
        cpu::reset_chips(&mut self.bus).map_err(|stop| self.exit(stop))?;
        self.boot();
        Ok(())
    }
}
