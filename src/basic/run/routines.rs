//! BASIC's own entry points, which machine code calls for its arguments, or jumps to when done.

use super::machine_code::{Border, MACHINE_CODE};
use super::progress::Suspended;
use super::vectors::NO_ERROR;
use super::{Exit, Flow, Next, graphics, start, trap};
use crate::basic::cache::Resident;
use crate::basic::compile::Entry;
use crate::basic::text::{edit, scan};
use crate::cost::machine_code as cost;
use crate::cpu::{self, Rom, Stop, vectors};
use crate::error::{Error, require};
use crate::float::{Calculator, Float};
use crate::kernal::screen::CLEAR;
use crate::kernal::{boot, entry};
use crate::memory::map;

/// A reset leaves RAM alone from here up.
const SURVIVES_RESET: usize = map::PROGRAM as usize + 2;

impl Border<'_> {
    /// Does the work of the ROM routine that the processor has come to.
    #[inline(never)]
    pub(super) fn serve_routine(&mut self) -> Flow<Next> {
        let (address, x) = (self.processor.program_counter, self.processor.x);
        match address {
            entry::SYS_RETURN => self.return_from_sys(),
            entry::INTERRUPT_RETURN => return self.return_from_interrupt(),
            entry::STOCK_STATEMENT
            | entry::RUN_STATEMENT
            | entry::NEXT_STATEMENT
            | entry::USR_RETURN
            | entry::EVALUATE_NUMBER
            | entry::EVALUATE_ANY
            | entry::EVALUATE_BYTE
            | entry::EVALUATE_ADDRESS => return self.resume_basic(address),
            entry::SKIP_AND_EVALUATE_BYTE => {
                self.processor.read_text(self.console.bus, true);
                self.processor.program_counter = entry::EVALUATE_BYTE;
            }
            entry::COMMA_AND_BYTE => self.chain(entry::REQUIRE_COMMA, entry::EVALUATE_BYTE),
            entry::COMMA_AND_ADDRESS => self.chain(entry::REQUIRE_COMMA, entry::EVALUATE_ADDRESS),
            entry::ADDRESS_AND_BYTE => self.chain(entry::EVALUATE_ADDRESS, entry::COMMA_AND_BYTE),

            entry::STOCK_TOKENISE => self.begin_tokenising(),
            entry::STOCK_TOKENISE_EXTENSION => self.tokenise_piece()?,
            entry::LINE_TOKENISED => return self.store_tokenised_line(),
            entry::COMMAND_TOKENISED => return self.run_statement(false),
            entry::LIST_LINE => self.list_line()?,
            entry::STOCK_LIST => self.list_byte(),
            entry::STOCK_LIST_EXTENSION => self.list_extension(),
            // An extension that knows the token has stacked the address of its routine.
            entry::STOCK_RUN_EXTENSION => {
                require(!self.processor.carry(), Error::Syntax)?;
                self.processor.program_counter = entry::NEXT_CHARACTER;
            }

            entry::SYNTAX_ERROR => return Err(Error::Syntax.into()),
            entry::ILLEGAL_QUANTITY => return Err(Error::IllegalQuantity.into()),
            entry::STOCK_ERROR if x < NO_ERROR => {
                let unknown = || Stop::no_rom(format_args!("spell error {x}"));
                let here = self.console.bus.ram.word(map::TEXT_POINTER);
                return Ok(self.handle_error(Error::numbered(x).ok_or_else(unknown)?, here));
            }
            entry::STOCK_ERROR | entry::SAY_READY => {
                self.unwind();
                return self.say_ready();
            }
            entry::READY => return Ok(self.leave_for(Resident::Ready)),
            entry::STOCK_PROMPT => return Ok(self.leave_for(Resident::Prompt)),
            entry::WARM_START => {
                graphics::show_text_screen(self.console.bus);
                self.console.deselect();
                start::forbid_continuing(&mut self.console.bus.ram);
                return Ok(self.leave_for(Resident::Ready));
            }
            entry::COLD_START => return Ok(self.restart()),
            entry::POWER_ON | entry::RESET | entry::STOCK_RESET => return self.reset(),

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
            entry::REQUIRE_OPENING_BRACKET => self.require_character(b'(')?,
            entry::REQUIRE_CLOSING_BRACKET => self.require_character(b')')?,
            entry::REQUIRE_COMMA => self.require_character(b',')?,
            entry::REQUIRE_CHARACTER => self.require_character(a)?,
            entry::TO_INTEGER => {
                self.import_accumulator();
                [self.processor.a, self.processor.y] = self
                    .console
                    .registers
                    .take(self.console.bus, Calculator::integer)?
                    .to_be_bytes();
            }
            entry::FROM_INTEGER => {
                self.import_accumulator();
                self.console.registers.give_whole(self.console.bus, i16::from_be_bytes([a, y]));
                self.export_accumulator(false);
            }
            entry::PRINT_INTEGER => {
                vectors::require_stock(&self.console.bus.ram, [vectors::CHROUT])?;
                self.console.print_line_number(u16::from_be_bytes([a, x]));
            }
            entry::PRINT_TEXT => {
                vectors::require_stock(&self.console.bus.ram, [vectors::CHROUT])?;
                let text = scan::rest_of_line(&self.console.bus.ram, u16::from_le_bytes([a, y]));
                let text = text[..text.len().min(u8::MAX.into())].to_vec();
                self.console.print_text(&text);
            }
            entry::RELINK => edit::relink(self.console.bus),
            entry::PREPARE_RUN => {
                start::clear(self.console.bus, self.console.files);
                let ram = &mut self.console.bus.ram;
                start::enter_run_mode(ram);
                ram.set_word(map::TEXT_POINTER, start::first_boundary(ram));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A routine that is two others, one after the other.
    fn chain(&mut self, first: u16, second: u16) {
        self.processor.push_return(&mut self.console.bus.ram, second);
        self.processor.program_counter = first;
    }

    fn require_character(&mut self, character: u8) -> Flow {
        let ram = &self.console.bus.ram;
        require(ram.get(ram.word(map::TEXT_POINTER)) == character, Error::Syntax)?;
        self.processor.read_text(self.console.bus, true);
        Ok(())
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
            entry::STOCK_STATEMENT => self.run_statement(true),
            entry::RUN_STATEMENT => self.run_statement(false),
            entry::NEXT_STATEMENT => Ok(self.leave_for(Resident::Boundary)),
            entry::USR_RETURN => self.return_from_usr(),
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
        require(!is_string || cpu.program_counter == entry::EVALUATE_ANY, Error::TypeMismatch)?;
        self.export_accumulator(is_string);
        self.console.bus.ram.set_word(map::TEXT_POINTER, here);
        cpu.read_text(self.console.bus, false);
        self.console.bus.spend(cost::EVALUATE);
        match cpu.program_counter {
            entry::EVALUATE_BYTE => {
                cpu.x = self.console.registers.take(self.console.bus, Calculator::byte)?
            }
            entry::EVALUATE_ADDRESS => {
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

    pub(super) fn unwind(&mut self) {
        trap::unwind(self.console.bus, self.progress, self.reader);
    }

    fn leave_for(&mut self, resident: Resident) -> Next {
        self.unwind();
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
