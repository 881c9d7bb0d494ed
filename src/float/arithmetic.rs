//! The four operations and comparison. The left operand has no rounding byte; the right one,
//! the accumulator, has, and so has the result.

use std::cmp::Ordering;
use std::hint::cold_path;

use super::Float;
use crate::error::{Error, Result, require};

/// For numbers that are not zero and have the same sign. `small`'s exponent is not the greater.
#[inline(always)]
pub fn add_sizes(big: Float, small: Float) -> Result<Float> {
    // With nothing to align, the processor's carry is still set from comparing the exponents.
    let sum = big.wide() + aligned(big, small) + u64::from(big.exponent() == small.exponent());
    if sum >> 40 == 0 {
        return Ok(big.with_wide(sum));
    }
    require(big.exponent() < u8::MAX, Error::Overflow)?;
    Ok(Float::new(big.is_negative(), big.exponent() + 1, sum >> 1))
}

/// The same for numbers whose signs differ.
#[inline(always)]
pub fn subtract_sizes(big: Float, small: Float) -> Float {
    let aligned = aligned(big, small);
    let negative = big.is_negative() != (aligned > big.wide());
    Float::normalised(negative, big.exponent(), big.wide().abs_diff(aligned))
}

#[inline(always)]
fn aligned(big: Float, small: Float) -> u64 {
    small.wide() >> u32::from(big.exponent() - small.exponent()).min(63)
}

#[inline(always)]
pub fn multiply(left: Float, right: Float) -> Result<Float> {
    if right.is_zero() {
        return Ok(right);
    }
    let exponent = i16::from(left.exponent()) + i16::from(right.exponent()) - 128;
    if left.is_zero() || exponent < 0 {
        return Ok(right.zeroed());
    }
    require(exponent <= i16::from(u8::MAX), Error::Overflow)?;
    let exponent = exponent as u8;
    let (mantissa, multiplier) = (u64::from(left.mantissa()), right.wide());
    // The fault needs two zero bytes in a row above some that are not, so the middle one is zero.
    let product = if multiplier as u16 != 0 && (multiplier >> 16) as u8 == 0 {
        faulty_product(mantissa, multiplier)
    } else {
        ((u128::from(mantissa) * u128::from(multiplier)) >> 32) as u64
    };
    Ok(Float::normalised(!left.has_sign_of(right), exponent, product))
}

/// The machine shifts once too often for a second zero byte in a row: with `a=16777217`, `1*a`
/// is not `a*1`.
#[cold]
fn faulty_product(mantissa: u64, multiplier: u64) -> u64 {
    let (mut total, mut previous) = (0, 1);
    for &byte in &multiplier.to_le_bytes()[..5] {
        total = (total >> 8) + mantissa * u64::from(byte);
        if byte == 0 && previous == 0 {
            total = total >> 9 << 8 | total & 0xFF;
        }
        previous = byte;
    }
    total
}

#[inline(always)]
pub fn divide(left: Float, right: Float) -> Result<Float> {
    require(!right.is_zero(), Error::DivisionByZero)?;
    let right = right.rounded_with_residue()?;
    let exponent = i16::from(left.exponent()) - i16::from(right.exponent()) + 129;
    if left.is_zero() || exponent < 1 {
        return Ok(right.zeroed());
    }
    require(exponent <= i16::from(u8::MAX), Error::Overflow)?;
    let exponent = exponent as u8;
    let (dividend, divisor) = (u64::from(left.mantissa()) << 32, u64::from(right.mantissa()));
    let last_bit = dividend % divisor * 2 >= divisor;
    let quotient = dividend / divisor * 2 + u64::from(last_bit);
    let negative = !left.has_sign_of(right) && exponent != 1;
    Ok(Float::normalised(negative, exponent, quotient << 6))
}

#[inline(always)]
pub fn times_ten(value: Float) -> Result<Float> {
    let value = value.rounded()?;
    if value.is_zero() {
        return Ok(value);
    }
    scaled(add_sizes(scaled(value, 2)?, value)?, 1)
}

#[inline(always)]
fn scaled(value: Float, doublings: u8) -> Result<Float> {
    Ok(value.with_exponent(value.exponent().checked_add(doublings).ok_or(Error::Overflow)?))
}

/// How the accumulator compares with a stored number.
#[inline(always)]
pub fn compare(accumulator: Float, stored: Float) -> Ordering {
    if stored.is_zero() {
        return accumulator.signum().cmp(&0);
    }
    if accumulator.is_plain() & stored.is_plain() {
        return accumulator.magnitude().cmp(&stored.magnitude());
    }
    let size = if !accumulator.has_sign_of(stored) {
        Ordering::Greater
    } else if accumulator.wide() as u16 >= 0xFF80 {
        // Rounding reaches only the last byte: its carry goes nowhere.
        cold_path();
        let last_byte =
            if stored.mantissa() as u8 == 0 { Ordering::Equal } else { Ordering::Greater };
        (accumulator.magnitude() >> 8).cmp(&(stored.magnitude() >> 8)).then(last_byte)
    } else {
        (accumulator.magnitude() + u64::from(accumulator.rounding_byte() >> 7))
            .cmp(&stored.magnitude())
    };
    if accumulator.is_negative() { size.reverse() } else { size }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The host's arithmetic is the reference: ours may differ only in the last few bits.
    #[test]
    fn results_are_close_to_the_true_ones() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || {
            let size = (random.f64() - 0.5) * 2f64.powi(random.i32(-20..20));
            Float::from_f64(size).unwrap()
        };
        for _ in 0..20_000 {
            let (left, right) = (number(), number());
            let (a, b) = (left.to_f64(), right.to_f64());
            let close = |result: Result<Float>, truth: f64, scale: f64| {
                (result.unwrap().to_f64() - truth).abs() <= scale.abs() / 2f64.powi(23)
            };
            assert!(
                close(
                    crate::float::Calculator::default().add(left, right),
                    a + b,
                    a.abs() + b.abs()
                ),
                "{a} + {b}"
            );
            assert!(close(multiply(left, right), a * b, a * b), "{a} * {b}");
            assert!(close(divide(left, right), a / b, a / b), "{a} / {b}");
            assert_eq!(compare(right, left), b.total_cmp(&a));
            assert_eq!(f64::from(left.floor()), a.floor());
        }
    }

    #[test]
    fn the_order_of_factors_can_matter() {
        let odd = Float::from_int(16_777_217);
        assert_eq!(multiply(odd, Float::ONE), Ok(odd));
        assert_ne!(multiply(Float::ONE, odd), Ok(odd));
    }
}
