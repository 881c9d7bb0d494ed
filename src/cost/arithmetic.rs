//! The floating-point routines. They work a bit at a time, so their cost depends on the bits.

use super::{Cycles, table};

pub const ROUND_UP: Cycles = 22;
pub const NORMALISE_ZERO: Cycles = 140;

pub const ADD_ZERO: Cycles = 86;
pub const ADD_TO_ZERO: Cycles = 25;
pub const ADD_LIKE_SIGNS: Cycles = 86;
pub const ADD_UNLIKE_SIGNS: Cycles = 137;
pub const CARRY: Cycles = 31;
/// Taking the larger of two mantissas from the smaller leaves a result to be negated.
pub const BORROW: Cycles = 78;
pub const SUBTRACT: Cycles = 20;

pub const MULTIPLY_BY_ZERO: Cycles = 11;
pub const MULTIPLY_ZERO: Cycles = 38;
pub const DIVIDE_ZERO: Cycles = 50;
pub const TIMES_TEN: Cycles = 367;
pub const ZERO_TIMES_TEN: Cycles = 124;
pub const OVER_TEN: Cycles = 337;
/// A comparison that the sign, the exponent and the top byte do not decide.
pub const CLOSE_COMPARISON: Cycles = 34;

pub const FIX_ZERO: Cycles = 26;
pub const INT_NEGATIVE: Cycles = 68;

// Reading a number.
pub const DIGIT: Cycles = 164;
pub const POINT: Cycles = 35;
pub const EXPONENT: Cycles = 75;

// Writing a number.
pub const FORMAT_ZERO: Cycles = 60;
pub const FORMAT: Cycles = 990;
pub const FORMAT_FRACTION: Cycles = 107;
pub const FORMAT_SCALING_STEP: Cycles = 68;
pub const TRAILING_ZERO: Cycles = 8;
pub const E_NOTATION: Cycles = 65;

// The functions, apart from the arithmetic that they call.
pub const LOG: Cycles = 2063;
pub const EXP: Cycles = 2232;
pub const SIN: Cycles = 2591;
pub const COS: Cycles = 116;
pub const TAN: Cycles = 2565;
pub const ATN: Cycles = 3149;
pub const ATN_RECIPROCAL: Cycles = 182;
pub const POWER: Cycles = 483;
pub const POWER_OF_NEGATIVE: Cycles = 176;
pub const SQR: Cycles = 282;
pub const RND_NEXT: Cycles = 574;
pub const RND_SEED: Cycles = 213;

const fn shift_right(bits: Cycles) -> Cycles {
    43 * (bits / 8) + 46 * (bits % 8) + if bits > 7 { 30 } else { 0 }
}

#[inline(always)]
pub fn normalise(bits: u8) -> Cycles {
    static COSTS: [Cycles; 256] = table!(|bits| 39 * (bits / 8) + 30 * (bits % 8));
    COSTS[usize::from(bits)]
}

/// Shifting the left operand of an addition into line with the right one.
#[inline(always)]
pub fn align_left(bits: u8) -> Cycles {
    static COSTS: [Cycles; 256] = table!(|bits| shift_right(bits) + if bits > 0 { 14 } else { 0 });
    COSTS[usize::from(bits)]
}

#[inline(always)]
pub fn align_right(bits: u8) -> Cycles {
    static COSTS: [Cycles; 256] = table!(|bits| shift_right(bits) + 31);
    COSTS[usize::from(bits)]
}

/// The multiplier is worked through by bytes, lowest first, and a zero byte is quick.
#[inline(always)]
pub fn multiply(multiplier: u64, exponent_sum: u16) -> Cycles {
    /// A byte's cost and, above the bits that a sum of costs can reach, a mark if it is zero.
    const fn entry(byte: Cycles, mark: Cycles) -> Cycles {
        if byte == 0 { 114 + (mark << 16) } else { 308 + 37 * byte.count_ones() as Cycles }
    }
    static BYTES: [[Cycles; 256]; 4] = [
        table!(|byte| entry(byte, 8)),
        table!(|byte| entry(byte, 4)),
        table!(|byte| entry(byte, 2)),
        table!(|byte| entry(byte, 1)),
    ];
    /// By which bytes are zero, and in bit 4 whether the lowest counts as following a zero.
    static FIRST_ZERO_SAVINGS: [Cycles; 256] =
        table!(|zeros| 45 * (zeros & !(zeros >> 1) & 0xF).count_ones() as Cycles);
    // The fifth byte holds the top bit, so it is never zero.
    let bytes = multiplier.to_le_bytes();
    let sum: Cycles = (0..5).map(|place| BYTES[place % 4][usize::from(bytes[place])]).sum();
    let zeros = (sum >> 16) as u8 | u8::from(exponent_sum >= 256) << 4;
    165 + (sum & 0xFFFF) - FIRST_ZERO_SAVINGS[usize::from(zeros)]
}

#[inline(always)]
pub fn divide(quotient: u64) -> Cycles {
    1614 + 89 * quotient.count_ones() as Cycles / 2
}

/// Shifting a number that is not zero into an integer.
#[inline(always)]
pub fn fix(exponent: u8, negative: bool) -> Cycles {
    /// The count is a signed byte, so far too many bits, or fewer than none, go one at a time.
    const fn shift(exponent: Cycles, per_bit: Cycles) -> Cycles {
        match 256 - (exponent + 96) % 256 {
            bits @ ..136 => shift_right(bits) + per_bit * (bits % 8),
            bits => (46 + per_bit) * bits,
        }
    }
    static COSTS: [[Cycles; 256]; 2] =
        [table!(|exponent| 32 + shift(exponent, 0)), table!(|exponent| 121 + shift(exponent, 5))];
    COSTS[usize::from(negative)][usize::from(exponent)]
}

/// Normalising an integer that was handed over in `width` bits.
#[inline(always)]
pub fn normalise_integer(magnitude: u32, width: u32) -> Cycles {
    match magnitude {
        0 => NORMALISE_ZERO,
        _ => normalise((magnitude.leading_zeros() + width).saturating_sub(32) as u8),
    }
}

/// Making a number of an integer of 8 or 16 bits.
#[inline(always)]
pub fn float(value: i32, width: u32) -> Cycles {
    77 + normalise_integer(value.unsigned_abs(), width) + if value < 0 { 98 } else { 0 }
}

/// Digits are found by subtracting and adding powers of ten in turn.
pub fn digits(digits: &[u8; 9]) -> Cycles {
    let counts = digits.iter().enumerate().map(|(place, digit)| match digit - b'0' {
        digit if place % 2 == 0 => Cycles::from(digit) + 1,
        digit => 10 - Cycles::from(digit),
    });
    51 * counts.sum::<Cycles>()
}
