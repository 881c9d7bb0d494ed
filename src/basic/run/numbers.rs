//! Operators and functions of numbers, FN included.

use std::ops::RangeInclusive;

use super::{Basic, Flow};
use crate::basic::compile::{DEEPEST, Entry, Operand};
use crate::basic::parse::Relations;
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::memory::map;
use crate::ted::registers::TIMER_1_LOW;
use crate::token::*;

/// A call of FN that has not returned yet.
#[derive(Clone)]
pub struct Call {
    next_op: usize,
    parameter: u16,
    /// The parameter is an ordinary variable, borrowed for the call.
    saved: [u8; 5],
    depth: u8,
}

impl Basic {
    #[inline(always)]
    pub(super) fn binary(
        &mut self,
        right: Operand,
        operation: impl FnOnce(&mut Calculator, Float, Float) -> Result<Float>,
    ) -> Flow {
        let (left, right) = match right {
            Operand::Computed => (self.operands.pop(), self.accumulator),
            Operand::Number(number) => (self.take(Calculator::round)?, number),
            Operand::Float(name) => (self.take(Calculator::round)?, self.float_variable(name)),
        };
        self.accumulator = self.calculate(|calculator| operation(calculator, left, right))?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, right: Operand, relations: Relations) -> Flow {
        self.binary(right, |calculator, left, right| {
            let order = calculator.compare(right, left).reverse();
            Ok(calculator.truth(relations.include(order)))
        })
    }

    #[inline(always)]
    pub(super) fn bitwise(&mut self, right: Operand, combine: impl Fn(i16, i16) -> i16) -> Flow {
        self.binary(right, |calculator, left, right| {
            let bits = combine(calculator.integer(right)?, calculator.integer(left)?);
            Ok(calculator.float_word(bits))
        })
    }

    #[inline(always)]
    pub(super) fn push_byte(&mut self, allowed: RangeInclusive<u8>) -> Flow {
        let byte = self.take(Calculator::byte)?;
        require(allowed.contains(&byte), Error::IllegalQuantity)?;
        self.wholes.push(byte.into());
        Ok(())
    }

    pub(super) fn number_function(&mut self, token: u8) -> Flow {
        match token {
            ABS => self.apply(|_, value| Ok(value.abs())),
            SGN => self.apply(|calculator, value| Ok(calculator.float_byte(value.signum()))),
            SQR => self.apply(Calculator::sqr),
            LOG => self.apply(Calculator::log),
            EXP => self.apply(Calculator::exp),
            SIN => self.apply(Calculator::sin),
            COS => self.apply(Calculator::cos),
            TAN => self.apply(Calculator::tan),
            ATN => self.apply(Calculator::atn),
            RND => self.random(),
            FRE => self.free_bytes(),
            POS => self.give_whole(self.bus.ram.get(map::CURSOR_COLUMN)),
            RGR | RCLR | RLUM | RDOT => self.graphics_function(token),
            JOY => self.joystick(),
            _ => Err(self.halt(keyword(token).unwrap_or_default())),
        }
    }

    pub(super) fn free_bytes(&mut self) -> Flow {
        self.heap().collect();
        let free = self.heap().free();
        self.give_whole(free)
    }

    fn random(&mut self) -> Flow {
        let seed = Float::from_stored(self.bus.ram.array(map::RND_SEED));
        match self.accumulator.signum() {
            1 => self.apply(|calculator, _| calculator.next_random(seed))?,
            -1 => self.apply(Calculator::seeded_random)?,
            _ => {
                self.catch_up()?;
                self.sensed.timer_random = true;
                let timers = [0, 1, 2, 3].map(|byte| self.bus.ted.read(TIMER_1_LOW + byte));
                self.apply(|calculator, _| calculator.timer_random(timers))?;
            }
        }
        self.bus.ram.set_array(map::RND_SEED, self.accumulator.to_stored());
        Ok(())
    }

    /// A function's entry holds the address of its body and that of its parameter.
    pub(super) fn define(&mut self, body: u16) {
        let ([a, b], [c, d]) = (body.to_le_bytes(), self.target.to_le_bytes());
        self.bus.ram.set_array(self.wholes.pop(), [a, b, c, d, self.bus.ram.get(body)]);
    }

    pub(super) fn call_function(&mut self, depth: u8) -> Flow {
        let entry = self.wholes.pop();
        let [body, parameter] = [0, 2].map(|field| self.bus.ram.word(entry.wrapping_add(field)));
        require(parameter > 0xFF, Error::UndefinedFunction)?;
        let saved = self.bus.ram.array(parameter);
        self.store_float(parameter)?;
        let depth = self.deepen(depth)?;
        self.calls.push(Call { next_op: self.next_op, parameter, saved, depth });
        self.enter(Entry::Function, body);
        Ok(())
    }

    /// The whole depth of something that lies `depth` into the current function's body.
    pub(super) fn deepen(&self, depth: u8) -> Result<u8> {
        let total = self.calls.last().map_or(0, |call| call.depth).saturating_add(depth);
        require(total <= DEEPEST, Error::FormulaTooComplex).map(|()| total)
    }

    pub(super) fn leave_function(&mut self) {
        if let Some(call) = self.calls.pop() {
            self.bus.ram.set_array(call.parameter, call.saved);
            self.next_op = call.next_op;
        }
    }
}
