//! Handing the processor to machine code and taking it back: SYS, USR and interrupt hooks.
//!
//! Machine code runs as one resident op, which pauses at each alarm like any other. It comes back
//! to BASIC as on the real machine, by returning to an address in ROM.

use super::{Basic, Exit, Flow, Pause};
use crate::basic::cache;
use crate::basic::compile::MachineCode;
use crate::cost::{Cycles, machine_code as cost};
use crate::cpu::{self, Processor, Stop, vectors};
use crate::error::{Error, require};
use crate::memory::map;
use crate::ted::{Port, registers};

pub const SYS_RETURN: u16 = 0xA7CF;
pub const NEXT_STATEMENT: u16 = 0x8BDC;
// These two stand for places in ROM that depend on what BASIC was doing.
pub const USR_RETURN: u16 = 0xFCF0;
pub const INTERRUPT_RETURN: u16 = 0xFCF1;

const KEY_LATCH: u16 = registers::BASE + registers::KEY_LATCH as u16;
/// The stack pointer between statements, without the address of the next one's boundary.
const EMPTY_STACK: u8 = 0xFA;
/// What a statement has on the stack while it evaluates an expression.
const STATEMENT_DEPTH: u8 = 7;
/// An interrupt takes six bytes of the stack, so no more than this can be waiting to return.
const MOST_SUSPENDED: usize = 256 / 6;

/// Work that is waiting for other work to finish.
#[derive(Clone)]
pub enum Suspended {
    /// An expression, for USR's routine.
    Expression { next_op: usize, text_pointer: u16 },
    /// A routine, for the value of an expression.
    Routine(Processor),
    /// BASIC or a ROM routine, for an interrupt. It had spent `debt` beyond the interrupt's line.
    Interrupted { next_op: usize, processor: Processor, debt: Cycles },
}

impl Basic {
    pub(super) fn machine_code(&mut self, op: MachineCode) -> Flow {
        match op {
            MachineCode::Sys => self.sys(),
            MachineCode::Usr { is_string, depth, text_pointer } => {
                self.usr(is_string, depth, text_pointer);
            }
            MachineCode::Evaluated { is_string } => self.give_argument(is_string)?,
            MachineCode::Run => self.run_processor()?,
        }
        Ok(())
    }

    /// Runs instructions until they lead into ROM.
    fn run_processor(&mut self) -> Flow {
        loop {
            self.catch_up()?;
            self.rom.is_busy = false;
            if self.bus.ted.wants_interrupt() && self.processor.allows_interrupts() {
                self.processor.take_interrupt(&mut self.bus).map_err(|stop| self.exit(stop))?;
            } else if cpu::is_served(&self.processor, &self.bus.ram) {
                // Unless the routine leaves for BASIC, this op comes next again.
                self.next_op = cache::MACHINE_CODE;
                return self.serve_routine().inspect_err(|_| self.next_op += 1);
            } else if let Some(operand) =
                self.processor.step(&mut self.bus).map_err(|stop| self.exit(stop))?
            {
                self.note_operand(operand);
            }
        }
    }

    /// A scan of the keyboard writes the same byte to both latches, and a look at a stick does not.
    #[inline(always)]
    fn note_operand(&mut self, address: u16) {
        self.sensed.note(address);
        let ted = &self.bus.ted;
        if address == KEY_LATCH && ted.matrix.stick_select != ted.matrix.row_select {
            for (polled, port) in self.sensed.sticks.iter_mut().zip([Port::One, Port::Two]) {
                if ted.matrix.stick_select >> port.row() & 1 == 0 {
                    *polled = Some(ted.clock.frames());
                }
            }
        }
    }

    #[cold]
    pub(super) fn exit(&mut self, stop: Stop) -> Exit {
        match stop {
            Stop::NeedsKey => Exit::Pause(Pause::NeedsKey),
            Stop::Halt(message) => self.halt_saying(message),
        }
    }

    fn sys(&mut self) {
        let (address, text_pointer) = (self.wholes.pop(), self.here());
        let (cpu, ram) = (&mut self.processor, &mut self.bus.ram);
        ram.set_word(map::TEXT_POINTER, text_pointer);
        ram.set_word(map::ADDRESS_ARGUMENT, address);
        *cpu = Processor::new(address, EMPTY_STACK);
        cpu.set_registers(ram.array(map::SYS_REGISTERS));
        cpu.push_return(ram, NEXT_STATEMENT);
        cpu.push_return(ram, SYS_RETURN);
        self.next_op = cache::MACHINE_CODE;
    }

    pub(super) fn return_from_sys(&mut self) {
        self.bus.spend(cost::SYS_RETURN);
        self.bus.ram.set_array(map::SYS_REGISTERS, self.processor.registers());
        self.processor.leave_subroutine(&self.bus.ram);
    }

    fn usr(&mut self, is_string: bool, depth: u8, text_pointer: u16) {
        self.export_accumulator(is_string);
        self.bus.ram.set_word(map::TEXT_POINTER, text_pointer);
        let stack = self.free_stack().wrapping_sub(depth);
        self.processor = Processor { y: 6, ..Processor::new(map::USR_JUMP, stack) };
        self.processor.push_return(&mut self.bus.ram, USR_RETURN);
        self.suspended.push(Suspended::Expression { next_op: self.next_op, text_pointer });
        self.next_op = cache::MACHINE_CODE;
    }

    pub(super) fn return_from_usr(&mut self) -> Flow {
        let Some(Suspended::Expression { next_op, text_pointer }) = self.suspended.pop() else {
            return Err(self.exit(Stop::no_routine(USR_RETURN)));
        };
        if self.bus.ram.word(map::TEXT_POINTER) != text_pointer {
            return Err(self.halt("a USR routine that moves the text pointer"));
        }
        self.forget_lookups();
        self.import_accumulator();
        require(!self.bus.ram.flag(map::VALUE_TYPE), Error::TypeMismatch)?;
        self.next_op = next_op;
        Ok(())
    }

    /// Whether the native handler can serve an interrupt, with no processor involved.
    #[inline(always)]
    pub fn has_stock_interrupt(&self) -> bool {
        vectors::is_stock(&self.bus.ram, vectors::FRAME)
            & vectors::is_stock(&self.bus.ram, vectors::INTERRUPT)
            & !self.is_in_machine_code()
    }

    #[inline(always)]
    pub fn is_in_machine_code(&self) -> bool {
        self.next_op == cache::MACHINE_CODE
    }

    /// Makes way for the interrupt that the TED has just raised. Native work is done first and
    /// paid for afterwards, so its debt is set aside: a hook must find the beam on its own line.
    #[cold]
    pub fn suspend_for_interrupt(&mut self) {
        let stack = match self.is_in_machine_code() {
            false => self.free_stack(),
            true if self.rom.is_busy && self.processor.allows_interrupts() => self.processor.stack,
            true => return,
        };
        if self.suspended.len() > MOST_SUSPENDED {
            self.suspended.remove(0);
        }
        let processor =
            std::mem::replace(&mut self.processor, Processor::new(INTERRUPT_RETURN, stack));
        let debt = self.bus.ted.set_debt_aside();
        self.suspended.push(Suspended::Interrupted { next_op: self.next_op, processor, debt });
        (self.next_op, self.prepaid, self.rom.is_busy) = (cache::MACHINE_CODE, 0, false);
    }

    /// Leaves the interrupted op paused, as it was.
    pub(super) fn return_from_interrupt(&mut self) -> Flow {
        let Some(Suspended::Interrupted { next_op, processor, debt }) = self.suspended.pop() else {
            return Err(self.exit(Stop::no_routine(INTERRUPT_RETURN)));
        };
        self.bus.spend(debt);
        self.forget_lookups();
        (self.next_op, self.processor, self.rom.is_busy) = (next_op, processor, true);
        Err(Exit::Pause(Pause::Alarm))
    }

    /// The stack pointer while BASIC is in the middle of a statement.
    fn free_stack(&self) -> u8 {
        match self.suspended.last() {
            Some(Suspended::Routine(caller)) => caller.stack,
            _ => EMPTY_STACK,
        }
        .wrapping_sub(STATEMENT_DEPTH)
    }

    /// The rest of the statement cannot wait for the boundary to learn that variables have moved.
    fn forget_lookups(&mut self) {
        if self.bus.ram.has_changes() {
            self.names.forget();
            self.lines.forget();
        }
    }

    /// Gives up all unfinished work, as emptying the processor's stack does.
    pub(super) fn unwind(&mut self) {
        self.calls.clear();
        self.suspended.clear();
        if let Some(mut input) = self.line_input.take() {
            input.hide_cursor(&mut self.bus);
        }
    }
}
