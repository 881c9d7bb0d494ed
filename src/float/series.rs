//! Powers, logarithms, trigonometry and RND, step for step as the machine works them out, since
//! every step's rounding shows in the result and every step's bits in the time taken.

use super::{Calculator, Float};
use crate::cost::arithmetic as cost;
use crate::error::{Error, Result, require};

// Polynomial coefficients, highest power first.
const LOG: [u64; 4] = [0x7F5E56CB79, 0x80139B0B64, 0x8076389316, 0x8238AA3B20];
#[rustfmt::skip]
const EXP: [u64; 8] = [
    0x7134583E56, 0x74167EB31B, 0x772FEEE385, 0x7A1D841C2A,
    0x7C6359580A, 0x7E75FDE7C6, 0x8031721810, 0x8100000000,
];
const SIN: [u64; 6] =
    [0x84E61A2D1B, 0x862807FBF8, 0x8799688901, 0x872335DFE1, 0x86A55DE728, 0x83490FDAA2];
#[rustfmt::skip]
const ATN: [u64; 12] = [
    0x76B383BDD3, 0x791EF4A6F5, 0x7B83FCB010, 0x7C0C1F67CA, 0x7CDE53CBC1, 0x7D1464704C,
    0x7DB7EA517A, 0x7D6330887E, 0x7E9244993A, 0x7E4CCC91C7, 0x7FAAAAAA13, 0x8100000000,
];

const QUARTER: Float = Float::constant(0x7F00000000);
const ROOT_HALF: Float = Float::constant(0x803504F334);
const ROOT_TWO: Float = Float::constant(0x813504F334);
const LN_2: Float = Float::constant(0x80317217F8);
const LOG2_E: Float = Float::constant(0x8138AA3B29);
const HALF_PI: Float = Float::constant(0x81490FDAA2);
const TWO_PI: Float = Float::constant(0x83490FDAA2);
const RND_MULTIPLIER: Float = Float::constant(0x9835447A00);
const RND_INCREMENT: Float = Float::constant(0x6828B14600);

impl Calculator {
    pub fn log(&mut self, x: Float) -> Result<Float> {
        require(x.signum() > 0, Error::IllegalQuantity)?;
        self.cycles += cost::LOG;
        let y = self.add(ROOT_HALF, x.with_exponent(128))?;
        let y = self.divide(ROOT_TWO, y)?;
        let y = self.subtract(Float::ONE, y)?;
        let y = self.odd_polynomial(&LOG, y)?;
        let y = self.add(Float::HALF.negated(), y)?.rounded()?;
        let doublings = self.float_byte(x.exponent().wrapping_sub(128) as i8);
        let log2 = self.add(y, doublings)?;
        self.multiply(LN_2, log2)
    }

    pub fn exp(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::EXP;
        let power = self.multiply(LOG2_E, x)?;
        let (spare_bits, carry) = power.rounding_byte().overflowing_add(80);
        let power = if carry { power.incremented()? } else { power }.with_rounding_byte(0);
        if power.exponent() >= 136 {
            require(power.is_negative(), Error::Overflow)?;
            return Ok(power.zeroed());
        }
        let (whole, doublings) = (self.int(power), power.floor());
        require(doublings != 127, Error::Overflow)?;
        let fraction = self.subtract(whole, power.with_rounding_byte(spare_bits))?.negated();
        let y = self.polynomial(&EXP, fraction)?;
        match i32::from(y.exponent()) + doublings {
            exponent if exponent <= 0 || doublings == -128 => Ok(y.zeroed()),
            exponent => Ok(y.with_exponent(exponent.try_into().map_err(|_| Error::Overflow)?)),
        }
    }

    pub fn power(&mut self, base: Float, exponent: Float) -> Result<Float> {
        if exponent.is_zero() {
            return self.exp(exponent);
        }
        if base.is_zero() {
            return Ok(exponent.zeroed());
        }
        self.cycles += cost::POWER;
        let exponent = exponent.rounded()?;
        if base.is_negative() {
            self.cycles += cost::POWER_OF_NEGATIVE;
            let whole = self.int(exponent);
            require(self.compare(whole, exponent).is_eq(), Error::IllegalQuantity)?;
        }
        let log = self.log(base.abs())?;
        let log = self.multiply(exponent, log)?;
        let size = self.exp(log)?;
        Ok(if base.is_negative() && exponent.floor() % 2 != 0 { size.negated() } else { size })
    }

    pub fn sqr(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::SQR;
        self.power(x.rounded()?, Float::HALF)
    }

    pub fn sin(&mut self, x: Float) -> Result<Float> {
        let (turns, _) = self.fold_angle(x)?;
        self.odd_polynomial(&SIN, turns)
    }

    pub fn cos(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::COS;
        let shifted = self.add(HALF_PI, x)?;
        self.sin(shifted)
    }

    pub fn tan(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::TAN;
        let (turns, mirrored) = self.fold_angle(x)?;
        let sine = self.odd_polynomial(&SIN, turns)?.rounded()?;
        let rest = self.add(QUARTER, turns.abs().negated())?;
        let cosine = self.odd_polynomial(&SIN, if mirrored { rest.negated() } else { rest })?;
        self.divide(sine, cosine)
    }

    pub fn atn(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::ATN;
        let angle = if x.exponent() < Float::ONE.exponent() {
            self.odd_polynomial(&ATN, x.abs())?
        } else {
            self.cycles += cost::ATN_RECIPROCAL;
            let reciprocal = self.divide(Float::ONE, x.abs())?;
            let rest = self.odd_polynomial(&ATN, reciprocal)?;
            self.subtract(HALF_PI, rest)?
        };
        Ok(if x.is_negative() { angle.negated() } else { angle })
    }

    /// RND of a positive number. The result is also the next seed.
    pub fn next_random(&mut self, seed: Float) -> Result<Float> {
        self.cycles += cost::RND_NEXT;
        let product = self.multiply(RND_MULTIPLIER, seed)?;
        let sum = self.add(RND_INCREMENT, product)?;
        self.scramble(sum.mantissa().swap_bytes(), sum.exponent())
    }

    /// RND of a negative number.
    pub fn seeded_random(&mut self, x: Float) -> Result<Float> {
        self.cycles += cost::RND_SEED;
        self.scramble(x.mantissa().swap_bytes(), x.exponent())
    }

    /// RND of zero, from the TED's first four timer registers.
    pub fn timer_random(&mut self, [low_1, high_1, low_2, high_2]: [u8; 4]) -> Result<Float> {
        self.cycles += cost::RND_SEED;
        self.scramble(u32::from_be_bytes([low_1, low_2, high_1, high_2]), 0)
    }

    fn scramble(&mut self, mantissa: u32, rounding_byte: u8) -> Result<Float> {
        self.cycles += cost::normalise_integer(mantissa, 32);
        let wide = u64::from(mantissa) << 8 | u64::from(rounding_byte);
        self.round(Float::normalised(false, 128, wide))
    }

    /// The angle within a quarter turn of zero that has the same sine, in turns, and whether its
    /// cosine has the other sign.
    fn fold_angle(&mut self, radians: Float) -> Result<(Float, bool)> {
        self.cycles += cost::SIN;
        let turns = self.divide(radians.rounded()?, TWO_PI)?.rounded()?;
        let whole = self.int(turns);
        let fraction = self.subtract(turns, whole)?;
        let to_quarter = self.subtract(QUARTER, fraction)?;
        if !to_quarter.is_negative() {
            return Ok((self.add(QUARTER, to_quarter.negated())?.rounded()?, false));
        }
        let to_three_quarters = self.add(Float::HALF, to_quarter)?;
        let folded = self.add(QUARTER, to_three_quarters.abs().negated())?.negated();
        Ok((folded.rounded()?, !to_three_quarters.is_negative()))
    }

    fn polynomial(&mut self, coefficients: &[u64], x: Float) -> Result<Float> {
        let x = x.rounded()?;
        let (mut left, mut y) = (Float::constant(coefficients[0]), x);
        for &coefficient in &coefficients[1..] {
            let product = self.multiply(left, y)?;
            (left, y) = (x, self.add(Float::constant(coefficient), product)?);
        }
        Ok(y)
    }

    fn odd_polynomial(&mut self, coefficients: &[u64], x: Float) -> Result<Float> {
        let x = x.rounded()?;
        let square = self.multiply(x, x)?;
        let y = self.polynomial(coefficients, square)?;
        self.multiply(x, y)
    }
}
