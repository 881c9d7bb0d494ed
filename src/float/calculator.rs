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
        self.charge_rounding(value);
        value.rounded()
    }

    #[inline(always)]
    pub fn add(&mut self, left: Float, right: Float) -> Result<Float> {
        let sum = arithmetic::add(left, right)?;
        self.cycles += addition_cost(left, right, sum);
        Ok(sum)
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
        let head = |value: Float| (value.is_negative(), value.leading_bytes() >> 16);
        if head(accumulator) == head(stored) && !stored.is_zero() {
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
        u8::try_from(self.fix(value) as u16).map_err(|_| Error::IllegalQuantity)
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

#[inline(always)]
fn addition_cost(left: Float, right: Float, sum: Float) -> Cycles {
    if right.is_zero() {
        return cost::ADD_ZERO;
    }
    if left.is_zero() {
        return cost::ADD_TO_ZERO;
    }
    let align = cost::align(left.exponent(), right.exponent());
    let exponent = left.exponent().max(right.exponent());
    if left.is_negative() == right.is_negative() {
        return cost::ADD_LIKE_SIGNS
            + align
            + Cycles::from(sum.exponent() - exponent) * cost::CARRY;
    }
    let borrows = left.exponent() == right.exponent() && left.wide() > right.wide();
    let normalise = match sum.exponent() {
        0 => cost::NORMALISE_ZERO,
        left_over => cost::normalise(exponent - left_over),
    };
    cost::ADD_UNLIKE_SIGNS + align + normalise + Cycles::from(borrows) * cost::BORROW
}
