//! Reading and writing numbers as text.

use std::ops::Deref;

use super::arithmetic::compare;
use super::{Calculator, Float};
use crate::cost::{Cycles, arithmetic as cost};
use crate::error::{Error, Result, require};
use crate::token;

const BILLION: Float = Float::constant(0x9E6E6B2800);
/// Just under 999,999,999.5 and 99,999,999.95: what has nine digits once rounded lies between.
const MOST_NINE_DIGITS: Float = Float::constant(0x9E6E6B27FD);
const MOST_EIGHT_DIGITS: Float = Float::constant(0x9B3EBC1FFD);

/// A number as STR$ gives it.
#[derive(Default)]
pub struct Digits {
    bytes: [u8; 16],
    length: usize,
}

impl Digits {
    fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes[self.length] = byte;
            self.length += 1;
        }
    }
}

impl Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The parts of a number in text. Spaces may stand anywhere and every part may be empty.
struct Parts<'a> {
    negative: bool,
    whole: &'a [u8],
    fraction: Option<&'a [u8]>,
    /// Whether it is negative, and its digits.
    exponent: Option<(bool, &'a [u8])>,
    rest: &'a [u8],
}

impl<'a> Parts<'a> {
    fn of(text: &'a [u8]) -> Self {
        let mut parts =
            Self { negative: false, whole: &[], fraction: None, exponent: None, rest: text };
        parts.negative = parts.take(b"+-") == Some(b'-');
        parts.whole = parts.digits();
        parts.fraction = parts.take(b".").map(|_| parts.digits());
        parts.exponent = parts.take(b"E").map(|_| {
            let sign = parts.take(&[b'+', b'-', token::PLUS, token::MINUS]);
            (matches!(sign, Some(b'-' | token::MINUS)), parts.digits())
        });
        parts
    }

    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        let at = self.rest.iter().position(|&byte| byte != b' ')?;
        let byte = Some(self.rest[at]).filter(|byte| any_of.contains(byte))?;
        self.rest = &self.rest[at + 1..];
        Some(byte)
    }

    fn digits(&mut self) -> &'a [u8] {
        let length = self.rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b' ')).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(length);
        digits
    }
}

fn values(digits: &[u8]) -> impl Iterator<Item = u8> {
    digits.iter().filter_map(|digit| digit.checked_sub(b'0'))
}

/// How much of `text` is a number, with any spaces after it.
pub fn number_length(text: &[u8]) -> usize {
    text.len() - Parts::of(text).rest.len()
}

/// What DEC makes of a string.
pub fn hexadecimal(text: &[u8]) -> Result<u16> {
    let mut digits = text.iter().filter(|&&byte| byte != b' ').enumerate();
    digits.try_fold(0, |word, (index, &byte)| {
        let digit = char::from(byte).to_digit(16).filter(|_| index < 4 && byte <= b'F');
        Ok(word << 4 | digit.ok_or(Error::IllegalQuantity)? as u16)
    })
}

impl Calculator {
    /// The number that starts `text`, which is 0 if there is none, and its length.
    pub fn parse(&mut self, text: &[u8]) -> Result<(Float, usize)> {
        let parts = Parts::of(text);
        let fraction = parts.fraction.unwrap_or_default();
        self.cycles += parts.fraction.map_or(0, |_| cost::POINT);
        let mut value = Float::ZERO;
        for digit in values(parts.whole).chain(values(fraction)) {
            self.cycles += cost::DIGIT;
            let tens = self.times_ten(value)?;
            let (tens, units) = (self.round(tens)?, self.float_byte(digit as i8));
            value = self.add(tens, units)?;
        }
        let mut power = 0;
        if let Some((negative, digits)) = parts.exponent {
            self.cycles += cost::EXPONENT;
            for digit in values(digits) {
                require(power < 10 || negative, Error::Overflow)?;
                power = if power < 10 { power * 10 + digit as i8 } else { 100 };
            }
            power = if negative { -power } else { power };
        }
        let power = power.wrapping_sub(values(fraction).count() as i8);
        for _ in 0..power.unsigned_abs() {
            value = if power > 0 { self.times_ten(value)? } else { self.over_ten(value)? };
        }
        Ok((if parts.negative { value.negated() } else { value }, text.len() - parts.rest.len()))
    }

    pub fn format(&mut self, value: Float) -> Result<Digits> {
        let mut text = Digits::default();
        text.push(if value.is_negative() { b"-" } else { b" " });
        if value.is_zero() {
            self.cycles += cost::FORMAT_ZERO;
            text.push(b"0");
            return Ok(text);
        }
        let (digits, whole_digits) = self.nine_digits(value.abs())?;
        let point = if (-1..=9).contains(&whole_digits) { whole_digits } else { 1 };
        let (whole, fraction) = digits.split_at(point.max(0) as usize);
        let zeros = fraction.iter().rev().take_while(|&&digit| digit == b'0').count();
        self.cycles += cost::FORMAT + cost::digits(&digits) + zeros as Cycles * cost::TRAILING_ZERO;
        text.push(whole);
        if zeros < fraction.len() {
            text.push(if point < 0 { b".0" } else { b"." });
            text.push(&fraction[..fraction.len() - zeros]);
        }
        if point != whole_digits {
            self.cycles += cost::E_NOTATION;
            let size = (whole_digits - 1).unsigned_abs() as u8;
            let sign = if whole_digits > 0 { b'+' } else { b'-' };
            text.push(&[b'E', sign, b'0' + size / 10, b'0' + size % 10]);
        }
        Ok(text)
    }

    /// The nine leading digits of a positive number, and how many places precede its point.
    fn nine_digits(&mut self, mut value: Float) -> Result<([u8; 9], i32)> {
        let mut whole_digits = 9;
        if value.exponent() < Float::ONE.exponent() {
            self.cycles += cost::FORMAT_FRACTION;
            (value, whole_digits) = (self.multiply(BILLION, value)?, 0);
        }
        while compare(value, MOST_NINE_DIGITS).is_gt() {
            self.cycles += cost::FORMAT_SCALING_STEP;
            (value, whole_digits) = (self.over_ten(value)?, whole_digits + 1);
        }
        if compare(value, MOST_NINE_DIGITS).is_lt() {
            // Only bytes that were POKEd can scale to zero, which would never grow.
            while compare(value, MOST_EIGHT_DIGITS).is_le() && !value.is_zero() {
                self.cycles += cost::FORMAT_SCALING_STEP;
                (value, whole_digits) = (self.times_ten(value)?, whole_digits - 1);
            }
            value = self.add(Float::HALF, value)?;
        }
        let (mut whole, mut digits) = (self.fix(value).unsigned_abs(), [0; 9]);
        for digit in digits.iter_mut().rev() {
            (*digit, whole) = (b'0' + (whole % 10) as u8, whole / 10);
        }
        Ok((digits, whole_digits))
    }
}
