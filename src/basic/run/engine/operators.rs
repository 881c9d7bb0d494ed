//! Operators, and calls of FN.

use std::ops::RangeInclusive;

use super::{Engine, Going};
use crate::basic::compile::{DEEPEST, Entry, Operand};
use crate::basic::run::progress::Call;
use crate::basic::run::registers::calculate;
use crate::basic::run::{Observer, strings};
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::syntax::Relations;

impl<O: Observer + ?Sized> Engine<'_, O> {
    #[inline(always)]
    fn operands(&mut self, right: Operand) -> Result<(Float, Float)> {
        Ok(match right {
            Operand::Computed => (self.registers.operands.pop(), self.registers.accumulator),
            Operand::Number(number) => (self.registers.take(self.bus, Calculator::round)?, number),
            Operand::Float(name) => {
                (self.registers.take(self.bus, Calculator::round)?, self.float_variable(name))
            }
        })
    }

    #[inline(always)]
    pub(super) fn binary(
        &mut self,
        right: Operand,
        operation: impl FnOnce(&mut Calculator, Float, Float) -> Result<Float>,
    ) -> Result<()> {
        let (left, right) = self.operands(right)?;
        self.registers.apply(self.bus, |calculator, _| operation(calculator, left, right))
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, right: Operand, relations: Relations, at: u16) -> Result<()> {
        let (left, right) = self.operands(right)?;
        self.observer.compared(at, left, right);
        self.registers.accumulator = calculate(self.bus, |calculator| {
            let order = calculator.compare(right, left).reverse();
            calculator.truth(relations.include(order))
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn compare_strings(&mut self, relations: Relations, at: u16) {
        let [left, right] = strings::compare(self.bus, self.registers, relations);
        self.observer.compared_strings(at, left.text(&self.bus.ram), right.text(&self.bus.ram));
    }

    #[inline(always)]
    pub(super) fn bitwise(
        &mut self,
        right: Operand,
        combine: impl Fn(i16, i16) -> i16,
    ) -> Result<()> {
        self.binary(right, |calculator, left, right| {
            let bits = combine(calculator.integer(right)?, calculator.integer(left)?);
            Ok(calculator.float_word(bits))
        })
    }

    #[inline(always)]
    pub(super) fn push_byte(&mut self, allowed: RangeInclusive<u8>) -> Result<()> {
        let byte = self.registers.take(self.bus, Calculator::byte)?;
        require(allowed.contains(&byte), Error::IllegalQuantity)?;
        self.registers.arguments.push(byte.into());
        Ok(())
    }

    /// A function's entry holds the address of its body and that of its parameter.
    #[inline(always)]
    pub(super) fn define(&mut self, body: u16) {
        let ([a, b], [c, d]) = (body.to_le_bytes(), self.registers.target.to_le_bytes());
        let entry = self.registers.arguments.pop();
        self.bus.ram.set_array(entry, [a, b, c, d, self.bus.ram.get(body)]);
    }

    #[inline(always)]
    pub(super) fn call_function(&mut self, depth: u8) -> Going {
        let entry = self.registers.arguments.pop();
        let [body, parameter] = [0, 2].map(|field| self.bus.ram.word(entry.wrapping_add(field)));
        require(parameter > 0xFF, Error::UndefinedFunction)?;
        let saved = self.bus.ram.array(parameter);
        self.store_float(parameter)?;
        let depth = self.deepen(depth)?;
        self.calls.push(Call { caller: self.next - 1, parameter, saved, depth });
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
        if let Some(call) = self.calls.pop() {
            self.bus.ram.set_array(call.parameter, call.saved);
            self.next = call.caller + 1;
        }
    }
}
