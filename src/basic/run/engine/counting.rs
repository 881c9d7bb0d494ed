//! FOR and NEXT.

use std::hint::cold_path;

use super::{Engine, Going, Position};
use crate::basic::compile::{Instruction, Op};
use crate::basic::run::Observer;
use crate::basic::run::memory::is_plain_ram;
use crate::basic::run::registers::{Registers, calculate};
use crate::basic::store::stack::{self, OpenLoop};
use crate::bus::Bus;
use crate::cost::{Cycles, statements as cost};
use crate::error::{Error, Result};
use crate::float::{Calculator, Float};
use crate::memory::map;
use crate::syntax::Name;
use crate::token;

impl<O: Observer + ?Sized> Engine<'_, O> {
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
        if self.observer.is_nobody() && open.body.pointer == self.bus.ram.word(map::RESTART_POINT) {
            cold_path();
            return self.repeat_statement(open.body.pointer);
        }
        self.pass_boundary(open.body.pointer)
    }

    /// For a loop that is one statement long. If that is only its NEXT, it is a delay.
    #[inline(always)]
    fn repeat_statement(&mut self, boundary: u16) -> Going {
        self.pass_boundary(boundary)?;
        if let [Instruction { op: Op::Next(name), cycles, .. }, ..] = *self.ops.as_slice()
            && let Some(open) = OpenLoop::innermost(&self.bus.ram)
            && let Some(search) = self.search_for(name, open.variable)
        {
            idle(self.bus, self.position, open.frame, cycles + search);
        }
        Ok(())
    }
}

/// NEXT in full: drops any loops inside that of `variable`, and steps it. Gives its frame, and
/// whether it has ended.
#[inline(never)]
fn count(bus: &mut Bus, registers: &mut Registers, variable: Option<u16>) -> Result<(u16, bool)> {
    let frame = stack::find_for(bus, variable).ok_or(Error::NextWithoutFor)?;
    let open = OpenLoop::at(&bus.ram, frame);
    let count = bus.ram.float(open.variable);
    let (count, has_ended) = calculate(bus, |calculator| step(calculator, &open, count))?;
    registers.accumulator = count;
    bus.ram.set_float(open.variable, count);
    stack::set_top(&mut bus.ram, frame);
    Ok((frame, has_ended))
}

/// The new count, and whether it ends the loop.
#[inline(always)]
fn step(calculator: &mut Calculator, open: &OpenLoop, count: Float) -> Result<(Float, bool)> {
    let step = if open.step_sign < 0 { open.step_size.negated() } else { open.step_size };
    let sum = calculator.add(count, step)?;
    let count = calculator.round(sum)?;
    // So a loop with STEP 0 ends only when its variable equals the limit.
    Ok((count, calculator.compare(count, open.limit) as i8 == open.step_sign))
}

/// Goes round a loop that is only its NEXT, as a delay is, for as long as a pass would change
/// nothing but the count and the time. `each` is what a pass costs apart from its arithmetic.
#[inline(never)]
fn idle(bus: &mut Bus, position: &mut Position, frame: u16, each: Cycles) {
    let open = OpenLoop::at(&bus.ram, frame);
    if !is_plain_ram(open.variable) {
        return;
    }
    let mut count = bus.ram.float(open.variable);
    while position.steps < position.step_limit {
        let calculator = &mut Calculator { cycles: each };
        let short_cut = match open.step_sign {
            1 => calculator.count_up(count, open.step_size, open.limit),
            _ => None,
        };
        match short_cut.map_or_else(|| step(calculator, &open, count), Ok) {
            Ok((next, false)) if bus.ted.clock.can_afford(calculator.cycles) => count = next,
            _ => break,
        }
        bus.spend(calculator.cycles);
        position.steps += 1;
    }
    bus.ram.set_float(open.variable, count);
}

#[cfg(test)]
mod tests {
    use crate::{Machine, Model, Program};

    /// With no caches, every pass of a loop goes the long way.
    #[test]
    fn a_delay_loop_takes_the_same_steps_and_time_as_any_other() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = |choices: &'static str| {
            random.choice(choices.split('|').collect::<Vec<&str>>()).unwrap()
        };
        for _ in 0..150 {
            let [from, to, step] = [(); 3].map(|()| pick("0|1|1|-1|5|.1|3.3|-300|999|1e9|1.7e38"));
            let (gap, name) = (pick(":|\n20"), pick("|i|i,j|j"));
            let text = format!("10 for j=1 to 3:for i={from} to {to} step {step}{gap} next {name}");
            let mut quick = Machine::new(Model::Plus4);
            quick.load(&Program::from_listing(&text).unwrap()).unwrap();
            let mut slow = quick.clone();
            slow.disable_caches();
            for _ in 0..10 {
                let [quick, slow] = [&mut quick, &mut slow].map(|machine| {
                    machine.run_frame();
                    machine.run_steps(7);
                    (machine.steps(), machine.bus().ted.clock.ticks(), machine.memory())
                });
                assert!(quick == slow, "{text}");
            }
        }
    }
}
