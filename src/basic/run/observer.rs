//! Watching a program run. Coverage, the profiler, the debugger and the cruncher's trial are all
//! observers; `()` is the one that sees nothing and costs nothing.
//!
//! Every `at` is an address in the program's text, within the statement or at its end.

use std::ops::ControlFlow;

use super::Fault;
use crate::bus::Bus;
use crate::error::Error;
use crate::float::Float;
use crate::memory::{Ram, map};
use crate::ted::Port;

/// A statement of a running program. What follows THEN or ELSE is part of its IF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The colon before the statement, or the zero before its line.
    pub boundary: u16,
    pub line: u16,
    pub starts_line: bool,
    /// How many statements have begun before this one.
    pub step: u64,
}

impl Site {
    /// For the boundary that is being passed, once the line's number has been noted.
    #[inline(always)]
    pub(super) fn new(boundary: u16, step: u64, ram: &Ram) -> Self {
        Self {
            boundary,
            line: ram.word(map::CURRENT_LINE),
            starts_line: ram.get(boundary) == 0,
            step,
        }
    }
}

/// Something that a program has done to the world outside its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect<'a> {
    /// A character, to the screen or to the selected file.
    Print(u8),
    Poke {
        address: u16,
        byte: u8,
    },
    Sound {
        voice: u8,
        frequency: u16,
        duration: u16,
    },
    Volume(u8),
    /// Any other statement that acts on the screen, a file or the keys, or that calls machine
    /// code, with the arguments that it came to.
    Statement {
        keyword: u8,
        numbers: &'a [u16],
        text: &'a [u8],
    },
}

/// A value from outside the program, which depends on the player or on the pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    /// JOY's result.
    Joystick(Port),
    /// The key that GET or GETKEY takes, or 0.
    Key,
    /// The jiffies behind TI and TI$.
    Clock,
    /// The four timer bytes behind RND(0).
    Timers,
    /// The byte that PEEK or WAIT reads.
    Memory(u16),
    /// A key that the editor is about to take for INPUT. It cannot be replaced.
    Typed,
}

#[allow(unused_variables)]
pub trait Observer {
    /// A statement is about to begin. `Break` stops the run before it, and when the run goes on
    /// the observer is asked about the same statement again.
    #[inline(always)]
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// What follows THEN or ELSE, from `at` on, is about to begin. `Break` acts as it does above.
    #[inline(always)]
    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A statement gave a value, perhaps the same one, to the variable or element at `address`.
    #[inline(always)]
    fn assigned(&mut self, address: u16) {}

    /// An IF was true, one entry of an ON was chosen, a DO's condition let it in, or a LOOP or a
    /// NEXT went round; or else not. For IF, `at` is the first byte after THEN; for ON, the entry.
    #[inline(always)]
    fn branch(&mut self, at: u16, is_taken: bool) {}

    #[inline(always)]
    fn compared(&mut self, at: u16, left: Float, right: Float) {}

    /// Also for INSTR, with the text and what is sought in it.
    fn compared_strings(&mut self, at: u16, left: &[u8], right: &[u8]) {}

    /// An error was raised, which a TRAP may be about to take.
    fn error(&mut self, error: Error, fault: &Fault, is_trapped: bool) {}

    #[inline(always)]
    fn effect(&mut self, effect: Effect) {}

    /// Gives what the program is to see in place of `value`.
    #[inline(always)]
    fn sense(&mut self, sense: Sense, value: u32) -> u32 {
        value
    }

    /// An address that `Machine::watch_writes` names was written, perhaps with the same byte, by
    /// the statement that began last or by the stock interrupt.
    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {}

    /// Whether quiet frames may be served late and in bulk. That is faster, but the other hooks
    /// then see the frame count and TI behind time.
    fn allows_late_frames(&self) -> bool {
        false
    }

    /// Whether there is no need to call any hook.
    fn is_nobody(&self) -> bool {
        false
    }
}

impl Observer for () {
    #[inline(always)]
    fn is_nobody(&self) -> bool {
        true
    }

    fn allows_late_frames(&self) -> bool {
        true
    }
}

/// Two observers at once. If the first stops the run, the second is not asked.
impl<A: Observer + ?Sized, B: Observer + ?Sized> Observer for (&mut A, &mut B) {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.0.statement(site, bus)?;
        self.1.statement(site, bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.0.clause(at, bus)?;
        self.1.clause(at, bus)
    }

    fn assigned(&mut self, address: u16) {
        self.0.assigned(address);
        self.1.assigned(address);
    }

    fn branch(&mut self, at: u16, is_taken: bool) {
        self.0.branch(at, is_taken);
        self.1.branch(at, is_taken);
    }

    fn compared(&mut self, at: u16, left: Float, right: Float) {
        self.0.compared(at, left, right);
        self.1.compared(at, left, right);
    }

    fn compared_strings(&mut self, at: u16, left: &[u8], right: &[u8]) {
        self.0.compared_strings(at, left, right);
        self.1.compared_strings(at, left, right);
    }

    fn error(&mut self, error: Error, fault: &Fault, is_trapped: bool) {
        self.0.error(error, fault, is_trapped);
        self.1.error(error, fault, is_trapped);
    }

    fn effect(&mut self, effect: Effect) {
        self.0.effect(effect);
        self.1.effect(effect);
    }

    fn sense(&mut self, sense: Sense, value: u32) -> u32 {
        let value = self.0.sense(sense, value);
        self.1.sense(sense, value)
    }

    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {
        self.0.wrote(address, is_by_interrupt);
        self.1.wrote(address, is_by_interrupt);
    }

    fn allows_late_frames(&self) -> bool {
        self.0.allows_late_frames() && self.1.allows_late_frames()
    }
}
