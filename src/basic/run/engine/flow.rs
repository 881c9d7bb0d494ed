//! Branches, jumps, subroutines and loops.

use std::hint::cold_path;

use super::{Engine, Going, Handback};
use crate::basic::compile::{Entry, Jump, Test};
use crate::basic::run::registers::{Registers, calculate};
use crate::basic::run::{Observer, is_running, start};
use crate::basic::store::stack::{self, OpenLoop, Origin};
use crate::basic::text::lines::DIRECT_LINE;
use crate::basic::text::scan;
use crate::bus::Bus;
use crate::cost::{Cycles, statements as cost};
use crate::error::{Error, Result};
use crate::float::Calculator;
use crate::memory::map;
use crate::syntax::Name;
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

    /// A loop that is still open for the same variable is replaced, with all those inside it.
    #[inline(always)]
    pub(super) fn open_for(&mut self, body: u16) -> Result<()> {
        let variable = self.registers.target;
        if let Some(open) = stack::find_for(self.bus, Some(variable)) {
            self.bus.spend(cost::FOR_REOPENED);
            stack::set_top(&mut self.bus.ram, open + stack::FOR_SIZE);
        }
        let ram = &mut self.bus.ram;
        let frame = stack::push(ram, stack::FOR_SIZE)?;
        ram.set(frame, token::FOR);
        ram.set_word(frame + stack::FOR_VARIABLE, variable);
        ram.set_word(frame + stack::FOR_LINE, ram.word(map::CURRENT_LINE));
        ram.set_array(frame + stack::FOR_POINTER, body.to_be_bytes());
        Ok(())
    }

    /// Unlike any other stored number, the limit is not rounded.
    #[inline(always)]
    pub(super) fn set_for_limit(&mut self) {
        let frame = stack::top(&self.bus.ram);
        self.bus.ram.set_float(frame + stack::FOR_LIMIT, self.accumulator);
    }

    /// The sign has a byte of its own, and its usual bit is left set.
    #[inline(always)]
    pub(super) fn set_for_step(&mut self) -> Result<()> {
        self.accumulator = self.rounded()?;
        let (frame, step) = (stack::top(&self.bus.ram), self.accumulator);
        self.bus.ram.set_float(frame + stack::FOR_STEP, step.with_sign_bit());
        self.bus.ram.set(frame + stack::FOR_STEP_SIGN, step.signum() as u8);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn next(&mut self, name: Option<Name>, at: u16) -> Going {
        if let Some(open) = OpenLoop::innermost(&self.bus.ram)
            && open.step_sign == 1
            && let Some(search) = self.search_for(name, open.variable)
            && let count = self.bus.ram.float(open.variable)
            && let Some((count, has_ended)) =
                self.calculator.count_up(count, open.step_size, open.limit)
        {
            self.calculator.cycles += search;
            self.accumulator = count;
            self.bus.ram.set_float(open.variable, count);
            return self.end_pass(open, has_ended, at);
        }
        cold_path();
        let variable = match name {
            Some(name) => Some(self.variable(name)?),
            None => None,
        };
        let (frame, has_ended) = self.call(|bus, registers| count(bus, registers, variable))?;
        self.end_pass(OpenLoop::at(&self.bus.ram, frame), has_ended, at)
    }

    #[inline(always)]
    fn end_pass(&mut self, open: OpenLoop, has_ended: bool, at: u16) -> Going {
        self.observer.assigned(open.variable);
        self.observer.branch(at, !has_ended);
        if has_ended {
            stack::set_top(&mut self.bus.ram, open.frame + stack::FOR_SIZE);
            return Ok(());
        }
        self.bus.ram.set_word(map::CURRENT_LINE, open.body.line);
        self.pass_boundary(open.body.pointer)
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

/// NEXT in full: drops any loops inside that of `variable`, steps it, and tells whether it has ended.
#[inline(never)]
fn count(bus: &mut Bus, registers: &mut Registers, variable: Option<u16>) -> Result<(u16, bool)> {
    let frame = stack::find_for(bus, variable).ok_or(Error::NextWithoutFor)?;
    let open = OpenLoop::at(&bus.ram, frame);
    let step = if open.step_sign < 0 { open.step_size.negated() } else { open.step_size };
    let count = bus.ram.float(open.variable);
    registers.accumulator = calculate(bus, |it| it.add(count, step))?;
    registers.apply(bus, Calculator::round)?;
    bus.ram.set_float(open.variable, registers.accumulator);
    stack::set_top(&mut bus.ram, frame);
    // So a loop with STEP 0 ends only when its variable equals the limit.
    let order = registers.take(bus, |it, count| it.compare(count, open.limit));
    let has_ended = order as i8 == open.step_sign;
    Ok((frame, has_ended))
}
