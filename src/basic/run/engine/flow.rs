//! Branches, jumps, subroutines, and DO and LOOP.

use std::hint::cold_path;

use super::{Engine, Going, Handback};
use crate::basic::compile::{Entry, Jump, Test};
use crate::basic::run::{Observer, is_running, start};
use crate::basic::store::stack::{self, Origin};
use crate::basic::text::lines::DIRECT_LINE;
use crate::basic::text::scan;
use crate::cost::{Cycles, statements as cost};
use crate::error::{Error, Result};
use crate::memory::map;
use crate::token;

impl<O: Observer + ?Sized> Engine<'_, O> {
    /// An IF whose THEN is followed by `then`. `skipping` is the cost of getting to `otherwise`.
    #[inline(always)]
    pub(super) fn branch(
        &mut self,
        then: u16,
        otherwise: u16,
        entry: Entry,
        skipping: Cycles,
    ) -> Going {
        let holds = !self.accumulator.is_zero();
        let clause = if holds { then } else { otherwise.wrapping_add(1) };
        self.pay();
        if (holds || entry == Entry::Branch) && self.observer.clause(clause, self.bus).is_break() {
            return Err(Handback::Observer);
        }
        self.observer.branch(then, holds);
        if holds {
            return Ok(());
        }
        self.calculator.cycles += skipping;
        match entry {
            Entry::Boundary => self.pass_boundary(otherwise),
            _ => self.enter(entry, otherwise),
        }
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, jump: &Jump) -> Going {
        self.calculator.cycles += jump.cycles;
        let ram = &mut self.bus.ram;
        if let Some(comeback) = jump.comeback {
            stack::push_call(ram, token::GOSUB, comeback)?;
        }
        let is_ahead = jump.line > ram.word(map::CURRENT_LINE);
        let start = if is_ahead { jump.next_line } else { ram.word(map::TEXT_START) };
        let found = self.lookups.lines.look_up(ram, start, jump.line);
        self.calculator.cycles += found.cycles;
        let boundary = found.answer.ok_or(Error::UndefinedStatement)?;
        if !is_running(&self.bus.ram) {
            cold_path();
            start::enter_run_mode(&mut self.bus.ram);
        }
        self.pass_boundary(boundary)
    }

    #[inline(always)]
    pub(super) fn case(&mut self, jump: &Jump, at: u16) -> Going {
        // It is counted in a byte, so `on 0` picks the 256th entry.
        let entries_left = self.registers.arguments.top_mut();
        *entries_left = (*entries_left as u8).wrapping_sub(1).into();
        let is_chosen = *entries_left == 0;
        self.observer.branch(at, is_chosen);
        if is_chosen { self.jump(jump) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn return_from_gosub(&mut self) -> Going {
        let origin = stack::pop_call(self.bus, token::GOSUB).ok_or(Error::ReturnWithoutGosub)?;
        self.return_to_line(&origin);
        let end = scan::skip_statement(self.bus, origin.pointer);
        self.pass_boundary(end)
    }

    #[inline(always)]
    fn return_to_line(&mut self, origin: &Origin) {
        self.bus.ram.set_word(map::CURRENT_LINE, origin.line);
        if origin.line >> 8 == u16::from(DIRECT_LINE) {
            self.bus.ram.set(map::RUN_MODE, 0);
        }
    }

    #[inline(always)]
    pub(super) fn open_do(&mut self, test: Test, start: u16, end: u16) -> Going {
        if self.passes(test, end) {
            return Ok(stack::push_call(&mut self.bus.ram, token::DO, start)?);
        }
        self.bus.spend(cost::DO_SKIPS);
        self.leave_loop(end)
    }

    /// Going round performs the DO again, condition and all.
    #[inline(always)]
    pub(super) fn close_do(&mut self, test: Test, at: u16) -> Going {
        let origin = self.pop_do()?;
        if !self.passes(test, at) {
            return Ok(());
        }
        self.return_to_line(&origin);
        self.enter(Entry::Do, origin.pointer)
    }

    #[inline(always)]
    pub(super) fn pop_do(&mut self) -> Result<Origin> {
        stack::pop_call(self.bus, token::DO).ok_or(Error::LoopWithoutDo)
    }

    #[inline(always)]
    pub(super) fn leave_loop(&mut self, from: u16) -> Going {
        cold_path();
        let end = scan::past_loop(self.bus, from)?;
        self.pass_boundary(end)
    }

    #[inline(always)]
    fn passes(&mut self, test: Test, at: u16) -> bool {
        if test == Test::Always {
            return true;
        }
        let passes = self.accumulator.is_zero() == (test == Test::Until);
        self.observer.branch(at, passes);
        passes
    }
}
