//! The accumulator's bits, and conversions to and from stored numbers and integers.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require};

const SIGN: u64 = 1 << 63;
const EXPONENT_SHIFT: u32 = 40;
const EXPONENT: u64 = 0xFF << EXPONENT_SHIFT;
const WIDE: u64 = (1 << EXPONENT_SHIFT) - 1;
const TOP_BIT: u64 = 1 << 39;
const ROUNDING_BYTE: u64 = 0xFF;
/// The exponent at which the mantissa is the number itself.
pub(super) const WHOLE: u8 = 160;

/// A sign, an exponent, a mantissa and a rounding byte. An exponent of 0 means zero, whatever
/// the mantissa holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Float(u64);

impl Float {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self::constant(0x80_0000_0000);
    pub const ONE: Self = Self::constant(0x81_0000_0000);
    /// What π stands for: one unit below the value that SIN uses.
    pub const PI: Self = Self::constant(0x82_490F_DAA1);

    /// A stored number, written as its five bytes.
    #[inline(always)]
    pub(super) const fn constant(stored: u64) -> Self {
        Self(stored << 8 | TOP_BIT | (stored << 32 & SIGN))
    }

    #[inline(always)]
    pub fn from_stored([exponent, mantissa @ ..]: [u8; 5]) -> Self {
        Self::constant(u64::from(exponent) << 32 | u64::from(u32::from_be_bytes(mantissa)))
    }

    /// Drops the rounding byte.
    #[inline(always)]
    pub fn to_stored(self) -> [u8; 5] {
        let sign = (self.0 >> 32) as u32 & 1 << 31;
        let [a, b, c, d] = (self.mantissa() & !(1 << 31) | sign).to_be_bytes();
        [self.exponent(), a, b, c, d]
    }

    /// As machine code sees it: the exponent, the mantissa and the sign; and the rounding byte.
    pub fn unpacked(self) -> ([u8; 6], u8) {
        let ([a, b, c, d], sign) = (self.mantissa().to_be_bytes(), u8::from(self.is_negative()));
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
        Self((negative as u64) << 63 | (exponent as u64) << EXPONENT_SHIFT | wide)
    }

    /// Shifts `wide` up until its top bit is set. Underflow is zero, never an error.
    #[inline(always)]
    pub(super) fn normalised(negative: bool, exponent: u8, wide: u64) -> Self {
        if wide <= ROUNDING_BYTE {
            return Self(wide << 32);
        }
        let shift = (wide.leading_zeros() - 24) as u8;
        match exponent.saturating_sub(shift) {
            0 => Self(wide << shift),
            exponent => Self::new(negative, exponent, wide << shift),
        }
    }

    #[inline(always)]
    pub fn from_int(value: i32) -> Self {
        Self::normalised(value < 0, WHOLE, u64::from(value.unsigned_abs()) << 8)
    }

    #[inline(always)]
    pub fn exponent(self) -> u8 {
        (self.0 >> EXPONENT_SHIFT) as u8
    }

    #[inline(always)]
    pub(super) fn mantissa(self) -> u32 {
        (self.0 >> 8) as u32
    }

    #[inline(always)]
    pub(super) fn wide(self) -> u64 {
        self.0 & WIDE
    }

    #[inline(always)]
    pub(super) fn rounding_byte(self) -> u8 {
        self.0 as u8
    }

    /// The exponent and the top three bytes of the mantissa.
    #[inline(always)]
    pub(super) fn leading_bytes(self) -> u32 {
        (self.0 >> 16) as u32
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

    #[inline(always)]
    pub fn negated(self) -> Self {
        if self.is_zero() { self } else { Self(self.0 ^ SIGN) }
    }

    /// Zero keeps its mantissa: `a=0*5` stores 00 20 00 00 00.
    #[inline(always)]
    pub fn zeroed(self) -> Self {
        Self(self.wide())
    }

    #[inline(always)]
    pub fn with_exponent(self, exponent: u8) -> Self {
        Self(self.0 & !EXPONENT | u64::from(exponent) << EXPONENT_SHIFT)
    }

    #[inline(always)]
    pub(super) fn with_rounding_byte(self, byte: u8) -> Self {
        Self(self.0 & !ROUNDING_BYTE | u64::from(byte))
    }

    /// Strings share the accumulator: the address of a descriptor takes its low 16 bits. The
    /// exponent is left over from the last value, and is what `if a$` tests.
    #[inline(always)]
    pub fn with_address(self, address: u16) -> Self {
        Self(self.0 & !0xFF_FFFF | u64::from(address) << 8)
    }

    #[inline(always)]
    pub fn address(self) -> u16 {
        self.mantissa() as u16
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
    #[inline]
    pub(super) fn rounded_with_residue(self) -> Result<Self> {
        if self.is_zero() {
            return Ok(self);
        }
        let (rounded, byte) = (self.rounded()?, self.rounding_byte());
        let grew = rounded.exponent() != self.exponent();
        Ok(rounded.with_rounding_byte(if grew { byte & 0x7F } else { byte << 1 }))
    }

    /// Adds one to the mantissa. A carry runs on into the exponent.
    #[inline(always)]
    pub(super) fn incremented(self) -> Result<Self> {
        let next = Self((self.0 + 0x100) | TOP_BIT);
        require(next.exponent() >= self.exponent(), Error::Overflow)?;
        Ok(next)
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
        let wide = bits >> 13 & WIDE | TOP_BIT;
        Self::new(value < 0.0, u8::try_from(exponent).ok()?, wide).rounded().ok()
    }
}
