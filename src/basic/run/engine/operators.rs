//! Operators, and calls of FN.

use std::hint::cold_path;
use std::ops::RangeInclusive;

use super::{Engine, Going};
use crate::basic::compile::{Entry, Operand};
use crate::basic::run::progress::Call;
use crate::basic::run::{Observer, strings};
use crate::error::{Error, Result, require};
use crate::float::Float;
use crate::syntax::Relations;
use crate::syntax::nesting::DEEPEST;

impl<O: Observer + ?Sized> Engine<'_, O> {
    #[inline(always)]
    pub(super) fn operands(&mut self, right: &Operand) -> Result<(Float, Float)> {
        Ok(match *right {
            Operand::Computed => (self.registers.operands.pop(), self.accumulator),
            Operand::Number(number) => (self.rounded()?, number),
            Operand::Float(name) => (self.rounded()?, self.float_variable(name)),
            Operand::FloatAndNumber(left, number) => (self.float_variable(left), number),
            Operand::Floats(left, right) => (self.float_variable(left), self.float_variable(right)),
        })
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, right: &Operand, relations: Relations, at: u16) -> Result<()> {
        let (left, right) = self.operands(right)?;
        self.observer.compared(at, left, right);
        let order = self.calculator.compare(right, left).reverse();
        self.accumulator = self.calculator.truth(relations.include(order));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn compare_strings(&mut self, relations: Relations, at: u16) {
        let [left, right] = self.call(|bus, registers| strings::compare(bus, registers, relations));
        self.observer.compared_strings(at, left.text(&self.bus.ram), right.text(&self.bus.ram));
    }

    #[inline(always)]
    pub(super) fn bitwise(&mut self, right: &Operand, combine: fn(i16, i16) -> i16) -> Result<()> {
        let (left, right) = self.operands(right)?;
        let bits = combine(self.calculator.integer(right)?, self.calculator.integer(left)?);
        self.accumulator = self.calculator.float_word(bits);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push_byte(&mut self, allowed: RangeInclusive<u8>) -> Result<()> {
        let byte = self.calculator.byte(self.accumulator)?;
        require(allowed.contains(&byte), Error::IllegalQuantity)?;
        self.registers.arguments.push(byte.into());
        Ok(())
    }

    /// A function's entry holds the address of its body and that of its parameter.
    #[inline(always)]
    pub(super) fn define(&mut self, body: u16) {
        cold_path();
        let ([a, b], [c, d]) = (body.to_le_bytes(), self.registers.target.to_le_bytes());
        let entry = self.registers.arguments.pop();
        self.bus.ram.set_array(entry, [a, b, c, d, self.bus.ram.get(body)]);
    }

    #[inline(always)]
    pub(super) fn call_function(&mut self, depth: u8) -> Going {
        cold_path();
        let entry = self.registers.arguments.pop();
        let [body, parameter] = [0, 2].map(|field| self.bus.ram.word(entry.wrapping_add(field)));
        require(parameter > 0xFF, Error::UndefinedFunction)?;
        let saved = self.bus.ram.array(parameter);
        self.store_float(parameter)?;
        let depth = self.deepen(depth)?;
        self.calls.push(Call { caller: self.next_op() - 1, parameter, saved, depth });
        self.enter(Entry::Function, body)
    }

    /// The whole depth of something that lies `depth` into the current function's body.
    #[inline(always)]
    pub(super) fn deepen(&self, depth: u8) -> Result<u8> {
        let total = self.calls.last().map_or(0, |call| call.depth).saturating_add(depth);
        require(total <= DEEPEST, Error::FormulaTooComplex).map(|()| total)
    }

    #[inline(always)]
    pub(super) fn leave_function(&mut self) {
        cold_path();
        if let Some(call) = self.calls.pop() {
            self.bus.ram.set_array(call.parameter, call.saved);
            self.go_to(call.caller + 1);
        }
    }
}
