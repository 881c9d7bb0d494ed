//! What ops work on, and the conversions that they all need.

use serde::{Deserialize, Serialize};

use super::ring::Ring;
use crate::bus::Bus;
use crate::error::Result;
use crate::float::{Calculator, Float};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Registers {
    /// A number, or the address of a string's descriptor.
    pub accumulator: Float,
    /// The left operands that are waiting for their right ones.
    pub operands: Ring<Float>,
    /// Arguments and subscripts that have been made whole numbers.
    pub arguments: Ring<u16>,
    /// The address that an assignment will write.
    pub target: u16,
    /// A byte that several routines use, and that MID$ takes for its limit.
    pub scratch: u8,
    /// One place serves every INSTR, so a nested one replaces the outer one's strings.
    pub instr_strings: [u16; 2],
}

/// Does some arithmetic, and pays for it.
#[inline(always)]
pub fn calculate<T>(bus: &mut Bus, work: impl FnOnce(&mut Calculator) -> T) -> T {
    let mut calculator = Calculator::default();
    let result = work(&mut calculator);
    bus.spend(calculator.cycles);
    result
}

impl Registers {
    /// Converts the accumulator, or works something out from it.
    #[inline(always)]
    pub fn take<T>(&self, bus: &mut Bus, work: impl FnOnce(&mut Calculator, Float) -> T) -> T {
        calculate(bus, |calculator| work(calculator, self.accumulator))
    }

    /// Replaces the accumulator with a function of itself.
    #[inline(always)]
    pub fn apply(
        &mut self,
        bus: &mut Bus,
        work: impl FnOnce(&mut Calculator, Float) -> Result<Float>,
    ) -> Result<()> {
        self.accumulator = self.take(bus, work)?;
        Ok(())
    }

    #[inline(always)]
    pub fn give_whole(&mut self, bus: &mut Bus, whole: impl Into<i32>) {
        self.accumulator = calculate(bus, |calculator| calculator.float_word(whole));
    }

    pub fn pop_byte(&mut self) -> u8 {
        self.arguments.pop() as u8
    }
}
