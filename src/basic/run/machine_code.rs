//! Handing the processor to machine code and taking it back: SYS, USR, MONITOR and interrupts.
//!
//! While the machine runs its processor, BASIC waits at a resident op. Machine code comes back as
//! on the real machine, by returning to an address in ROM.

use super::console::Console;
use super::input::Reader;
use super::progress::{Progress, Suspended};
use super::{Exit, Flow, Next, Notes, Pause};
use crate::basic::cache::{Lookups, Resident};
use crate::basic::compile::MachineCode;
use crate::bus::Bus;
use crate::cost::machine_code as cost;
use crate::cpu::{Processor, Rom, Stop};
use crate::error::{Error, require};
use crate::kernal::entry::{self, INTERRUPT_RETURN, USR_RETURN};
use crate::memory::map;
use crate::token;

/// The stack pointer between statements, without the address of the next one's boundary.
const EMPTY_STACK: u8 = 0xFA;
/// What a statement has on the stack while it evaluates an expression.
const STATEMENT_DEPTH: u8 = 7;
/// An interrupt takes six bytes of the stack, so no more than this can be waiting to return.
const MOST_SUSPENDED: usize = 256 / 6;

pub(super) const MACHINE_CODE: Next = Next::Resident(Resident::MachineCode);

/// Both sides of the border between BASIC and machine code.
pub struct Border<'a> {
    pub console: Console<'a>,
    pub notes: &'a mut Notes,
    pub progress: &'a mut Progress,
    pub reader: &'a mut Reader,
    pub lookups: &'a mut Lookups,
    pub processor: &'a mut Processor,
    pub rom: &'a mut Rom,
}

impl Border<'_> {
    pub(super) fn perform(&mut self, op: MachineCode, here: u16) -> Flow<Next> {
        match op {
            MachineCode::Sys => self.sys(here),
            MachineCode::Monitor => {
                self.console.bus.ram.set_word(map::TEXT_POINTER, here);
                return Ok(self.call(entry::MONITOR, entry::NEXT_STATEMENT));
            }
            MachineCode::Usr { is_string, depth, text_pointer } => {
                self.usr(is_string, depth, text_pointer)
            }
            MachineCode::Evaluated { is_string } => return self.give_argument(is_string, here),
            MachineCode::Run => {}
        }
        Ok(MACHINE_CODE)
    }

    /// Leaves BASIC for `address`, with nothing on the stack.
    pub(super) fn jump(&mut self, address: u16) -> Next {
        *self.processor = Processor::new(address, EMPTY_STACK);
        MACHINE_CODE
    }

    pub(super) fn call(&mut self, address: u16, comeback: u16) -> Next {
        let next = self.jump(address);
        self.processor.push_return(&mut self.console.bus.ram, comeback);
        next
    }

    fn sys(&mut self, text_pointer: u16) {
        let address = self.console.registers.arguments.pop();
        self.console.announce(token::SYS, &[address], &[]);
        let (cpu, ram) = (&mut *self.processor, &mut self.console.bus.ram);
        ram.set_word(map::TEXT_POINTER, text_pointer);
        ram.set_word(map::ADDRESS_ARGUMENT, address);
        *cpu = Processor::new(address, EMPTY_STACK);
        cpu.set_registers(ram.array(map::SYS_REGISTERS));
        cpu.push_return(ram, entry::NEXT_STATEMENT);
        cpu.push_return(ram, entry::SYS_RETURN);
    }

    pub(super) fn return_from_sys(&mut self) {
        let bus = &mut *self.console.bus;
        bus.spend(cost::SYS_RETURN);
        bus.ram.set_array(map::SYS_REGISTERS, self.processor.registers());
        self.processor.leave_subroutine(&bus.ram);
    }

    fn usr(&mut self, is_string: bool, depth: u8, text_pointer: u16) {
        self.export_accumulator(is_string);
        let (ram, progress) = (&mut self.console.bus.ram, &mut *self.progress);
        ram.set_word(map::TEXT_POINTER, text_pointer);
        let stack = progress.free_stack().wrapping_sub(depth);
        *self.processor = Processor { y: 6, ..Processor::new(map::USR_JUMP, stack) };
        self.processor.push_return(ram, USR_RETURN);
        progress.suspended.push(Suspended::Expression { caller: progress.next - 1, text_pointer });
    }

    pub(super) fn return_from_usr(&mut self) -> Flow<Next> {
        let Some(Suspended::Expression { caller, text_pointer }) = self.progress.suspended.pop()
        else {
            return Err(Stop::no_routine(USR_RETURN).into());
        };
        if self.console.bus.ram.word(map::TEXT_POINTER) != text_pointer {
            return Err(Exit::not_offered("a USR routine that moves the text pointer"));
        }
        self.forget_lookups();
        self.import_accumulator();
        require(!self.console.bus.ram.flag(map::VALUE_TYPE), Error::TypeMismatch)?;
        Ok(Next::After(caller))
    }

    /// Leaves the interrupted op paused, as it was.
    pub(super) fn return_from_interrupt(&mut self) -> Flow<Next> {
        let Some(Suspended::Interrupted { paused, prepaid, processor, debt }) =
            self.progress.suspended.pop()
        else {
            return Err(Stop::no_routine(INTERRUPT_RETURN).into());
        };
        self.console.bus.spend(debt);
        self.forget_lookups();
        (self.progress.next, self.progress.prepaid) = (paused, prepaid);
        (*self.processor, self.rom.is_busy) = (processor, true);
        Err(Exit::Pause(Pause::Alarm))
    }

    /// The rest of the statement cannot wait for the boundary to learn that variables have moved.
    fn forget_lookups(&mut self) {
        if self.console.bus.ram.has_changes() {
            self.lookups.names.forget();
            self.lookups.lines.forget();
        }
    }
}

impl Progress {
    /// Makes way for the interrupt that the TED has just raised. Native work is done first and
    /// paid for afterwards, so its debt is set aside: a hook must find the beam on its own line.
    #[cold]
    pub fn suspend_for_interrupt(
        &mut self,
        bus: &mut Bus,
        processor: &mut Processor,
        rom: &mut Rom,
    ) {
        let stack = match self.is_in_machine_code() {
            false => self.free_stack(),
            true if rom.is_busy && processor.allows_interrupts() => processor.stack,
            true => return,
        };
        if self.suspended.len() > MOST_SUSPENDED {
            self.suspended.remove(0);
        }
        self.suspended.push(Suspended::Interrupted {
            paused: self.next,
            prepaid: self.prepaid,
            processor: std::mem::replace(processor, Processor::new(INTERRUPT_RETURN, stack)),
            debt: bus.ted.set_debt_aside(),
        });
        (self.next, self.prepaid, rom.is_busy) = (Resident::MachineCode.index(), 0, false);
    }

    /// The stack pointer while BASIC is in the middle of a statement.
    fn free_stack(&self) -> u8 {
        match self.suspended.last() {
            Some(Suspended::Routine(caller)) => caller.stack,
            _ => EMPTY_STACK,
        }
        .wrapping_sub(STATEMENT_DEPTH)
    }
}
