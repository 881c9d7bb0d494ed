//! The accumulator's bits, and conversions to and from stored numbers and integers.

use std::hint::cold_path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require};

// From the top down: the mantissa as it is stored, the rounding byte, a gap and the exponent. In
// that order each part is an instruction or two away, which the interpreter's speed depends on.
const MANTISSA_SHIFT: u32 = 32;
const WIDE_SHIFT: u32 = 24;
/// It stands in the place of the mantissa's top bit.
const SIGN: u64 = 1 << 63;
const ROUNDING_BYTE: u64 = 0xFF << WIDE_SHIFT;
/// Only a zero can lack its top bit, and only machine code can tell.
const LACKS_TOP_BIT: u64 = 1 << 8;
const EXPONENT: u64 = 0xFF;
/// The exponent at which the mantissa is the number itself.
pub(super) const WHOLE: u8 = 160;

/// A sign, an exponent, a mantissa and a rounding byte. An exponent of 0 means zero, whatever
/// the mantissa holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Float(u64);

impl Float {
    pub const ZERO: Self = Self(LACKS_TOP_BIT);
    pub const HALF: Self = Self::constant(0x80_0000_0000);
    pub const ONE: Self = Self::constant(0x81_0000_0000);
    /// What π stands for: one unit below the value that SIN uses.
    pub const PI: Self = Self::constant(0x82_490F_DAA1);

    /// A stored number, written as its five bytes.
    #[inline(always)]
    pub(super) const fn constant(stored: u64) -> Self {
        Self::unpack((stored >> 32) as u8, stored as u32)
    }

    #[inline(always)]
    pub const fn unpack(exponent: u8, signed_mantissa: u32) -> Self {
        Self((signed_mantissa as u64) << MANTISSA_SHIFT | exponent as u64)
    }

    #[inline(always)]
    pub fn from_stored([exponent, mantissa @ ..]: [u8; 5]) -> Self {
        Self::unpack(exponent, u32::from_be_bytes(mantissa))
    }

    /// Drops the rounding byte.
    #[inline(always)]
    pub fn to_stored(self) -> [u8; 5] {
        let [a, b, c, d] = self.stored_mantissa();
        [self.exponent(), a, b, c, d]
    }

    /// The four bytes that follow the exponent.
    #[inline(always)]
    pub fn stored_mantissa(self) -> [u8; 4] {
        ((self.0 >> MANTISSA_SHIFT) as u32).to_be_bytes()
    }

    /// As machine code sees it: the exponent, the mantissa and the sign; and the rounding byte.
    pub fn unpacked(self) -> ([u8; 6], u8) {
        let ([a, b, c, d], sign) = (self.mantissa().to_be_bytes(), u8::from(self.is_negative()));
        let a = if self.0 & LACKS_TOP_BIT == 0 { a } else { a & 0x7F };
        ([self.exponent(), a, b, c, d, sign * 0xFF], self.rounding_byte())
    }

    /// The mantissa's top bit is taken to be set, as it would be once the number was stored.
    pub fn from_unpacked([exponent, a, b, c, d, sign]: [u8; 6], rounding_byte: u8) -> Self {
        let sign = if exponent == 0 { 0 } else { sign & 0x80 };
        Self::from_stored([exponent, a & 0x7F | sign, b, c, d]).with_rounding_byte(rounding_byte)
    }

    /// `wide` is the mantissa followed by the rounding byte.
    #[inline(always)]
    pub(super) const fn new(negative: bool, exponent: u8, wide: u64) -> Self {
        Self((wide << WIDE_SHIFT) & !SIGN | (negative as u64 * SIGN) | exponent as u64)
    }

    /// Shifts `wide` up until its top bit is set. Underflow is zero, never an error.
    #[inline(always)]
    pub(super) fn normalised(negative: bool, exponent: u8, wide: u64) -> Self {
        if wide <= 0xFF {
            return Self(
                Self::new(false, 0, wide << 32).0 | (u64::from(wide < 0x80) * LACKS_TOP_BIT),
            );
        }
        let shift = (wide.leading_zeros() - WIDE_SHIFT) as u8;
        if exponent <= shift {
            cold_path();
            return Self::new(false, 0, wide << shift);
        }
        Self::new(negative, exponent - shift, wide << shift)
    }

    #[inline(always)]
    pub fn from_int(value: i32) -> Self {
        Self::normalised(value < 0, WHOLE, u64::from(value.unsigned_abs()) << 8)
    }

    #[inline(always)]
    pub fn exponent(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn mantissa(self) -> u32 {
        ((self.0 | SIGN) >> MANTISSA_SHIFT) as u32
    }

    /// The mantissa as it is stored, with the sign in place of its top bit.
    #[inline(always)]
    pub(super) fn signed_mantissa(self) -> i32 {
        (self.0 >> MANTISSA_SHIFT) as i32
    }

    #[inline(always)]
    pub(super) fn wide(self) -> u64 {
        (self.0 | SIGN) >> WIDE_SHIFT
    }

    #[inline(always)]
    pub(super) fn rounding_byte(self) -> u8 {
        (self.0 >> WIDE_SHIFT) as u8
    }

    /// The exponent followed by the mantissa, which orders numbers of one sign by size.
    #[inline(always)]
    pub(super) fn magnitude(self) -> u64 {
        self.0.rotate_right(u8::BITS) >> WIDE_SHIFT
    }

    /// Whether it has neither a sign nor a rounding byte.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self.0 & (SIGN | ROUNDING_BYTE) == 0
    }

    #[inline(always)]
    pub(super) fn has_sign_of(self, other: Self) -> bool {
        (self.0 ^ other.0) & SIGN == 0
    }

    /// Whether the signs, the exponents and the mantissas' top bytes are the same.
    #[inline(always)]
    pub(super) fn starts_like(self, other: Self) -> bool {
        (self.0 ^ other.0) & (0xFF << 56 | EXPONENT) == 0
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0 & EXPONENT == 0
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    #[inline(always)]
    pub fn signum(self) -> i8 {
        if self.is_zero() { 0 } else { 1 - 2 * i8::from(self.is_negative()) }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    /// Unlike negating, this marks zero too.
    #[inline(always)]
    pub fn with_sign_bit(self) -> Self {
        Self(self.0 | SIGN)
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        if self.is_zero() { self } else { Self(self.0 ^ SIGN) }
    }

    /// Zero keeps its mantissa: `a=0*5` stores 00 20 00 00 00.
    #[inline(always)]
    pub fn zeroed(self) -> Self {
        Self(self.0 & !(SIGN | EXPONENT))
    }

    #[inline(always)]
    pub fn with_exponent(self, exponent: u8) -> Self {
        Self(self.0 & !EXPONENT | u64::from(exponent))
    }

    #[inline(always)]
    pub(super) fn with_wide(self, wide: u64) -> Self {
        Self(self.0 & (SIGN | EXPONENT) | (wide << WIDE_SHIFT) & !SIGN)
    }

    #[inline(always)]
    pub(super) fn with_rounding_byte(self, byte: u8) -> Self {
        Self(self.0 & !ROUNDING_BYTE | u64::from(byte) << WIDE_SHIFT)
    }

    /// Strings share the accumulator: the address of a descriptor takes its low 16 bits. The
    /// exponent is left over from the last value, and is what `if a$` tests.
    #[inline(always)]
    pub fn with_address(self, address: u16) -> Self {
        Self(self.0 & !(0xFF_FFFF << WIDE_SHIFT) | u64::from(address) << MANTISSA_SHIFT)
    }

    #[inline(always)]
    pub fn address(self) -> u16 {
        (self.0 >> MANTISSA_SHIFT) as u16
    }

    #[inline(always)]
    pub(super) fn rounds_up(self) -> bool {
        self.rounding_byte() >= 0x80 && !self.is_zero()
    }

    #[inline(always)]
    pub fn rounded(self) -> Result<Self> {
        let truncated = self.with_rounding_byte(0);
        if self.rounds_up() { truncated.incremented() } else { Ok(truncated) }
    }

    /// The machine rounds by shifting the rounding byte, not by clearing it, and assignment to
    /// an integer sees what is left: `a%=-.7*10` stores -8.
    #[inline(always)]
    pub(super) fn rounded_with_residue(self) -> Result<Self> {
        if self.rounding_byte() == 0 || self.is_zero() {
            return Ok(self);
        }
        let (rounded, byte) = (self.rounded()?, self.rounding_byte());
        let grew = rounded.exponent() != self.exponent();
        Ok(rounded.with_rounding_byte(if grew { byte & 0x7F } else { byte << 1 }))
    }

    /// Adds one to the mantissa. A carry runs on into the exponent.
    #[inline(always)]
    pub(super) fn incremented(self) -> Result<Self> {
        if self.mantissa() < u32::MAX {
            return Ok(Self(self.0 + (1 << MANTISSA_SHIFT)));
        }
        cold_path();
        require(self.exponent() < u8::MAX, Error::Overflow)?;
        Ok(Self::new(self.is_negative(), self.exponent() + 1, self.rounding_byte().into()))
    }

    /// The rounding byte counts. From 2^31 up all the bits are shifted out.
    #[inline(always)]
    pub fn floor(self) -> i32 {
        if self.is_zero() {
            return 0;
        }
        let wide = if self.is_negative() { -(self.wide() as i64) } else { self.wide() as i64 };
        let shift = match self.exponent() {
            exponent @ 128..WHOLE => WHOLE + 8 - exponent,
            _ => 63,
        };
        (wide >> shift) as i32
    }

    pub fn to_f64(self) -> f64 {
        let size = f64::from(self.mantissa()) * 2f64.powi(i32::from(self.exponent()) - 160);
        size * f64::from(self.signum())
    }

    /// The nearest stored number, if there is one.
    pub fn from_f64(value: f64) -> Option<Self> {
        let bits = value.to_bits();
        let exponent = (bits >> 52 & 0x7FF) as i32 - 1023 + 129;
        if exponent < 1 {
            return Some(Self::ZERO);
        }
        let wide = (bits << 11) >> WIDE_SHIFT;
        Self::new(value < 0.0, u8::try_from(exponent).ok()?, wide).rounded().ok()
    }
}
