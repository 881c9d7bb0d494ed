//! Arithmetic and conversions that keep count of what they would cost the real machine.

use std::cmp::Ordering;

use super::value::WHOLE;
use super::{Float, arithmetic};
use crate::cost::{Cycles, arithmetic as cost};
use crate::error::{Error, Result, require};

#[derive(Default)]
pub struct Calculator {
    pub cycles: Cycles,
}

impl Calculator {
    #[inline(always)]
    pub fn round(&mut self, value: Float) -> Result<Float> {
        if !value.rounds_up() {
            return Ok(value.with_rounding_byte(0));
        }
        self.cycles += cost::ROUND_UP;
        value.rounded()
    }

    #[inline(always)]
    pub fn add(&mut self, left: Float, right: Float) -> Result<Float> {
        if right.is_zero() {
            self.cycles += cost::ADD_ZERO;
            Ok(left)
        } else if left.is_zero() {
            self.cycles += cost::ADD_TO_ZERO;
            Ok(right)
        } else if left.exponent() > right.exponent() {
            self.add_in_order(left, right, cost::align_right(left.exponent() - right.exponent()))
        } else {
            self.add_in_order(right, left, cost::align_left(right.exponent() - left.exponent()))
        }
    }

    #[inline(always)]
    fn add_in_order(&mut self, big: Float, small: Float, aligning: Cycles) -> Result<Float> {
        if big.has_sign_of(small) {
            let sum = arithmetic::add_sizes(big, small)?;
            let carrying = if sum.exponent() == big.exponent() { 0 } else { cost::CARRY };
            self.cycles += cost::ADD_LIKE_SIGNS + aligning + carrying;
            return Ok(sum);
        }
        let sum = arithmetic::subtract_sizes(big, small);
        let borrows = big.exponent() == small.exponent() && small.wide() > big.wide();
        let normalising = match sum.exponent() {
            0 => cost::NORMALISE_ZERO,
            left_over => cost::normalise(big.exponent() - left_over),
        };
        self.cycles += cost::ADD_UNLIKE_SIGNS + aligning + normalising;
        self.cycles += if borrows { cost::BORROW } else { 0 };
        Ok(sum)
    }

    /// A short cut for NEXT, with the results and the cost of adding, rounding and comparing: the
    /// new count, and whether it is beyond `limit`. It knows only the usual case, in which all are
    /// positive and the count keeps its exponent.
    #[inline(always)]
    pub fn count_up(&mut self, count: Float, step: Float, limit: Float) -> Option<(Float, bool)> {
        let (exponent, gap) = (count.exponent(), count.exponent().wrapping_sub(step.exponent()));
        if !(1..32).contains(&gap) || exponent <= gap {
            return None;
        }
        let halves = step.mantissa() >> (gap - 1);
        let (before, most) = (count.signed_mantissa(), limit.signed_mantissa());
        let after = before.wrapping_add((halves >> 1) as i32);
        // A carry out of the mantissa shows as a sign too.
        if before | after | most < 0 || halves & 1 != 0 {
            return None;
        }
        self.cycles += cost::ADD_LIKE_SIGNS + cost::align_right(gap);
        let mut is_beyond = exponent > limit.exponent();
        if exponent == limit.exponent() {
            self.cycles += if (after ^ most) >> 24 == 0 { cost::CLOSE_COMPARISON } else { 0 };
            is_beyond = after > most;
        }
        Some((Float::unpack(exponent, after as u32), is_beyond))
    }

    #[inline(always)]
    pub fn subtract(&mut self, left: Float, right: Float) -> Result<Float> {
        self.cycles += cost::SUBTRACT;
        self.add(left, right.negated())
    }

    #[inline(always)]
    pub fn multiply(&mut self, left: Float, right: Float) -> Result<Float> {
        let product = arithmetic::multiply(left, right)?;
        let exponents = u16::from(left.exponent()) + u16::from(right.exponent());
        self.cycles += if right.is_zero() {
            cost::MULTIPLY_BY_ZERO
        } else if product.is_zero() {
            cost::MULTIPLY_ZERO
        } else {
            let shift = (exponents - 128) as u8 - product.exponent();
            cost::multiply(right.wide(), exponents) + cost::normalise(shift)
        };
        Ok(product)
    }

    #[inline(always)]
    pub fn divide(&mut self, left: Float, right: Float) -> Result<Float> {
        let quotient = arithmetic::divide(left, right)?;
        self.charge_rounding(right);
        self.cycles += if quotient.is_zero() {
            cost::DIVIDE_ZERO
        } else {
            let shift = u8::from(left.mantissa() < right.mantissa());
            cost::divide(quotient.wide()) + cost::normalise(shift)
        };
        Ok(quotient)
    }

    #[inline(always)]
    pub fn times_ten(&mut self, value: Float) -> Result<Float> {
        let product = arithmetic::times_ten(value)?;
        self.charge_rounding(value);
        self.cycles += match product.exponent() - value.exponent() {
            0 => cost::ZERO_TIMES_TEN,
            3 => cost::TIMES_TEN,
            _ => cost::TIMES_TEN + cost::CARRY,
        };
        Ok(product)
    }

    pub fn over_ten(&mut self, value: Float) -> Result<Float> {
        self.cycles += cost::OVER_TEN;
        let value = self.round(value)?;
        self.divide(value, Float::constant(0x84_2000_0000))
    }

    /// How the accumulator compares with a stored number.
    #[inline(always)]
    pub fn compare(&mut self, accumulator: Float, stored: Float) -> Ordering {
        if accumulator.starts_like(stored) && !stored.is_zero() {
            self.cycles += cost::CLOSE_COMPARISON;
        }
        arithmetic::compare(accumulator, stored)
    }

    #[inline(always)]
    pub fn int(&mut self, value: Float) -> Float {
        if value.exponent() >= WHOLE {
            return value;
        }
        let whole = self.fix(value);
        self.cycles += cost::normalise_integer(whole.unsigned_abs(), 32);
        self.cycles += if whole < 0 { cost::INT_NEGATIVE } else { 0 };
        Float::from_int(whole)
    }

    #[inline(always)]
    pub fn fix(&mut self, value: Float) -> i32 {
        // The same both ways, but the first leaves the host far less to do.
        if !value.is_negative() && (129..WHOLE).contains(&value.exponent()) {
            self.cycles += cost::fix(value.exponent(), false);
            return (value.mantissa() >> (WHOLE - value.exponent())) as i32;
        }
        self.cycles += match value.exponent() {
            0 => cost::FIX_ZERO,
            exponent => cost::fix(exponent, value.is_negative()),
        };
        value.floor()
    }

    /// The range check is the wrong way round: `a%=40000` wraps, and only -32768 is refused.
    #[inline(always)]
    pub fn integer(&mut self, value: Float) -> Result<i16> {
        const REFUSED: Float = Float::constant(0x90_8000_0000);
        let is_refused =
            value.exponent() == REFUSED.exponent() && arithmetic::compare(value, REFUSED).is_eq();
        require(!is_refused, Error::IllegalQuantity)?;
        Ok(self.fix(value) as i16)
    }

    /// What assigning to a `%` variable stores.
    #[inline(always)]
    pub fn rounded_integer(&mut self, value: Float) -> Result<i16> {
        self.charge_rounding(value);
        self.integer(value.rounded_with_residue()?)
    }

    /// Only the low 16 bits are checked: `chr$(65601)` is "A".
    #[inline(always)]
    pub fn byte(&mut self, value: Float) -> Result<u8> {
        let word = self.fix(value) as u16;
        require(word <= u16::from(u8::MAX), Error::IllegalQuantity)?;
        Ok(word as u8)
    }

    #[inline(always)]
    pub fn address(&mut self, value: Float) -> Result<u16> {
        require(!value.is_negative() && value.exponent() <= WHOLE - 16, Error::IllegalQuantity)?;
        Ok(self.fix(value) as u16)
    }

    /// Like an address, but it may be negative.
    pub fn coordinate(&mut self, value: Float) -> Result<u16> {
        require(value.exponent() <= WHOLE - 16, Error::IllegalQuantity)?;
        Ok(self.fix(value) as u16)
    }

    #[inline(always)]
    pub fn float_byte(&mut self, value: i8) -> Float {
        self.cycles += cost::float(value.into(), 8);
        Float::from_int(value.into())
    }

    /// The result of a comparison: -1 or 0.
    #[inline(always)]
    pub fn truth(&mut self, holds: bool) -> Float {
        if holds { self.float_byte(-1) } else { self.float_byte(0) }
    }

    #[inline(always)]
    pub fn float_word(&mut self, value: impl Into<i32>) -> Float {
        let value = value.into();
        self.cycles += cost::float(value, 16);
        Float::from_int(value)
    }

    #[inline(always)]
    fn charge_rounding(&mut self, value: Float) {
        self.cycles += if value.rounds_up() { cost::ROUND_UP } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_for_next_agrees_with_the_long_way() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || {
            let exponent = if random.u8(..9) == 0 { random.u8(..3) } else { random.u8(126..140) };
            Float::unpack(exponent, random.u32(..) & u32::MAX << random.u32(..32))
        };
        let mut short_cuts = 0;
        for round in 0..100_000 {
            let (count, step, limit) = (number(), number().abs(), number());
            let (mut short, mut long) = (Calculator::default(), Calculator::default());
            let sum = long.add(count, step).and_then(|sum| long.round(sum)).unwrap();
            let limit = if round % 8 == 0 { sum } else { limit };
            let is_beyond = long.compare(sum, limit).is_gt();
            if let Some(outcome) = short.count_up(count, step, limit) {
                assert_eq!((outcome, short.cycles), ((sum, is_beyond), long.cycles));
                short_cuts += 1;
            }
        }
        assert!(short_cuts > 2000, "{short_cuts}");
    }
}
