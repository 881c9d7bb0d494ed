//! Jumps, subroutines and loops.

use super::{Basic, Flow};
use crate::basic::compile::{Entry, Jump, Test};
use crate::basic::name::Name;
use crate::basic::store::stack::{self, Origin};
use crate::basic::text::scan;
use crate::cost::statements as cost;
use crate::error::{Error, Result};
use crate::float::{Calculator, Float};
use crate::memory::map;
use crate::token;

/// The high byte of the current line's number while the direct line runs.
pub const DIRECT_LINE: u8 = 0xFF;

impl Basic {
    #[inline(always)]
    pub(super) fn jump(&mut self, jump: Jump) -> Result<()> {
        self.bus.spend(jump.cycles);
        if let Some(comeback) = jump.comeback {
            stack::push_call(&mut self.bus.ram, token::GOSUB, comeback)?;
        }
        let is_ahead = jump.line > self.bus.ram.word(map::CURRENT_LINE);
        let start = if is_ahead { jump.next_line } else { self.bus.ram.word(map::TEXT_START) };
        let boundary = self.lines.find(&mut self.bus, start, jump.line)?;
        if !self.is_running() {
            self.enter_run_mode();
        }
        self.pass_boundary(boundary);
        Ok(())
    }

    /// The zero before a line, searching from the first.
    pub(super) fn find_line(&mut self, number: u16) -> Result<u16> {
        let start = self.bus.ram.word(map::TEXT_START);
        self.lines.find(&mut self.bus, start, number)
    }

    #[inline(always)]
    pub(super) fn case(&mut self, jump: Jump) -> Result<()> {
        // It is counted in a byte, so `on 0` picks the 256th entry.
        let entries_left = self.wholes.top_mut();
        *entries_left = (*entries_left as u8).wrapping_sub(1).into();
        if *entries_left == 0 { self.jump(jump) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn return_from_gosub(&mut self) -> Result<()> {
        let origin =
            stack::pop_call(&mut self.bus, token::GOSUB).ok_or(Error::ReturnWithoutGosub)?;
        self.return_to_line(&origin);
        let end = scan::skip_statement(&mut self.bus, origin.pointer);
        self.pass_boundary(end);
        Ok(())
    }

    #[inline(always)]
    fn return_to_line(&mut self, origin: &Origin) {
        self.bus.ram.set_word(map::CURRENT_LINE, origin.line);
        if origin.line >> 8 == u16::from(DIRECT_LINE) {
            self.bus.ram.set(map::RUN_MODE, 0);
        }
    }

    /// A loop that is still open for the same variable is replaced, with all those inside it.
    pub(super) fn open_for(&mut self, body: u16) -> Result<()> {
        if let Some(open) = stack::find_for(&mut self.bus, Some(self.target)) {
            self.bus.spend(cost::FOR_REOPENED);
            stack::set_top(&mut self.bus.ram, open + stack::FOR_SIZE);
        }
        let ram = &mut self.bus.ram;
        let frame = stack::push(ram, stack::FOR_SIZE)?;
        ram.set(frame, token::FOR);
        ram.set_word(frame + stack::FOR_VARIABLE, self.target);
        ram.set_word(frame + stack::FOR_LINE, ram.word(map::CURRENT_LINE));
        ram.set_array(frame + stack::FOR_POINTER, body.to_be_bytes());
        Ok(())
    }

    /// Unlike any other stored number, the limit is not rounded.
    pub(super) fn set_for_limit(&mut self) {
        let frame = stack::top(&self.bus.ram);
        self.bus.ram.set_array(frame + stack::FOR_LIMIT, self.accumulator.to_stored());
    }

    /// The sign has a byte of its own, and its usual bit is left set.
    pub(super) fn set_for_step(&mut self) -> Flow {
        self.apply(Calculator::round)?;
        let (frame, mut step) = (stack::top(&self.bus.ram), self.accumulator.to_stored());
        step[1] |= 0x80;
        self.bus.ram.set_array(frame + stack::FOR_STEP, step);
        self.bus.ram.set(frame + stack::FOR_STEP_SIGN, self.accumulator.signum() as u8);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn next(&mut self, name: Option<Name>) -> Flow {
        let named = name.map(|name| self.variable(name)).transpose()?;
        let frame = stack::find_for(&mut self.bus, named).ok_or(Error::NextWithoutFor)?;
        let ram = &self.bus.ram;
        let number = |address: u16| Float::from_stored(ram.array(address));
        let variable = ram.word(frame + stack::FOR_VARIABLE);
        let sign = ram.get(frame + stack::FOR_STEP_SIGN) as i8;
        let size = number(frame + stack::FOR_STEP).abs();
        let step = if sign < 0 { size.negated() } else { size };
        let (value, limit) = (number(variable), number(frame + stack::FOR_LIMIT));
        self.apply(|calculator, _| calculator.add(value, step))?;
        self.store_float(variable)?;
        // So a loop with STEP 0 ends only when its variable equals the limit.
        if self.take(|calculator, value| Ok(calculator.compare(value, limit)))? as i8 == sign {
            stack::set_top(&mut self.bus.ram, frame + stack::FOR_SIZE);
            return Ok(());
        }
        let ram = &mut self.bus.ram;
        stack::set_top(ram, frame);
        ram.set_word(map::CURRENT_LINE, ram.word(frame + stack::FOR_LINE));
        let body = u16::from_be_bytes(ram.array(frame + stack::FOR_POINTER));
        self.pass_boundary(body);
        Ok(())
    }

    pub(super) fn open_do(&mut self, test: Test, start: u16, end: u16) -> Result<()> {
        if self.passes(test) {
            return stack::push_call(&mut self.bus.ram, token::DO, start);
        }
        self.bus.spend(cost::DO_SKIPS);
        self.leave_loop(end)
    }

    /// Going round performs the DO again, condition and all.
    pub(super) fn close_do(&mut self, test: Test) -> Result<()> {
        let origin = stack::pop_call(&mut self.bus, token::DO).ok_or(Error::LoopWithoutDo)?;
        if self.passes(test) {
            self.return_to_line(&origin);
            self.enter(Entry::Do, origin.pointer);
        }
        Ok(())
    }

    pub(super) fn leave_loop(&mut self, from: u16) -> Result<()> {
        let end = scan::past_loop(&mut self.bus, from)?;
        self.pass_boundary(end);
        Ok(())
    }

    fn passes(&self, test: Test) -> bool {
        test == Test::Always || self.accumulator.is_zero() == (test == Test::Until)
    }
}
