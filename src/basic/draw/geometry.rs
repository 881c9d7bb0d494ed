//! The machine's geometry, which is all in 16-bit whole numbers. Sums wrap.

use crate::cost::{Cycles, graphics as cost};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// The sine of each tenth degree, and what each degree after it adds, in 65,536ths.
const SINES: [u16; 10] = [0, 11377, 22413, 32768, 42127, 50201, 56754, 61584, 64540, 65535];
const SINE_STEPS: [u16; 10] = [1138, 1104, 1035, 936, 808, 656, 483, 296, 99, 0];
/// A sine from here up counts as exactly 1.
const NEARLY_ONE: u16 = 0xFF00;
/// Above this, only an angle's low byte counts.
const LARGEST_ANGLE: u16 = 0x80FF;
const RIGHT_ANGLE: u16 = 90;

/// x runs to the right and y down, from the top left of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    pub const RIGHT: Self = Self { x: 1, y: 0 };
    pub const DOWN: Self = Self { x: 0, y: 1 };

    pub fn from_words([x, y]: [u16; 2]) -> Self {
        Self { x: x as i16, y: y as i16 }
    }

    pub fn words(self) -> [u16; 2] {
        [self.x as u16, self.y as u16]
    }

    /// How far away `other` is, across and down.
    pub fn distances(self, other: Self) -> [u16; 2] {
        let Self { x, y } = other - self;
        [x.unsigned_abs(), y.unsigned_abs()]
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x.wrapping_add(other.x), y: self.y.wrapping_add(other.y) }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x.wrapping_sub(other.x), y: self.y.wrapping_sub(other.y) }
    }
}

/// `value` x `fraction` / 65,536, with halves rounded away from zero.
pub fn times(value: i16, fraction: u16) -> i16 {
    let size = (u32::from(value.unsigned_abs()) * u32::from(fraction) + 0x8000) >> 16;
    (size as i16).wrapping_mul(value.signum())
}

/// Whole degrees, clockwise from straight up.
#[derive(Clone, Copy)]
pub struct Angle {
    pub quadrant: usize,
    rest: u16,
}

impl Angle {
    pub fn new(degrees: u16) -> Self {
        let degrees = if degrees > LARGEST_ANGLE { degrees & 0xFF } else { degrees };
        Self { quadrant: usize::from(degrees / RIGHT_ANGLE % 4), rest: degrees % RIGHT_ANGLE }
    }

    /// What it costs to look the angle up, and to multiply lengths by its sine and by its cosine.
    pub fn cycles(self, by_sine: &[i16], by_cosine: &[i16]) -> Cycles {
        let product = |angle: Self, length: i16| {
            let fraction = angle.sine_fraction();
            let size = if fraction >= NEARLY_ONE {
                cost::WHOLE_PRODUCT
            } else {
                cost::product(length, fraction)
            };
            size + cost::NEGATIVE_SINE * Cycles::from(angle.quadrant >= 2)
        };
        let sines = by_sine.iter().map(|&length| product(self, length));
        let cosines = by_cosine.iter().map(|&length| product(self.next_quadrant(), length));
        cost::BETWEEN_TENS * Cycles::from(!self.rest.is_multiple_of(10))
            + sines.chain(cosines).sum::<Cycles>()
    }

    fn sine_fraction(self) -> u16 {
        self.fractions()[1 - self.quadrant % 2]
    }

    fn next_quadrant(self) -> Self {
        Self { quadrant: (self.quadrant + 1) % 4, ..self }
    }

    /// The cosine and the sine of what is left over from the quadrant, as tabled.
    pub fn fractions(self) -> [u16; 2] {
        [RIGHT_ANGLE - self.rest, self.rest].map(|degrees| {
            let tens = usize::from(degrees / 10);
            SINES[tens] + degrees % 10 * SINE_STEPS[tens]
        })
    }

    /// `length` times the sine.
    pub fn sin(self, length: i16) -> i16 {
        let fraction = self.sine_fraction();
        let size = if fraction >= NEARLY_ONE { length } else { times(length, fraction) };
        if self.quadrant < 2 { size } else { size.wrapping_neg() }
    }

    pub fn cos(self, length: i16) -> i16 {
        self.next_quadrant().sin(length)
    }

    /// Where a step of `length` to the right goes, when it is turned by this angle.
    pub fn turn_right(self, length: i16) -> Point {
        Point { x: self.cos(length), y: self.sin(length) }
    }

    /// Where a step of `length` upwards goes, when it is turned by this angle.
    pub fn turn_up(self, length: i16) -> Point {
        Point { x: self.sin(length), y: self.cos(length).wrapping_neg() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Straight lines between the tabled sines stray by less than 0.4%.
    #[test]
    fn sines_and_cosines_are_near_the_true_ones() {
        for degrees in 0..720 {
            let (angle, radians) = (Angle::new(degrees), f64::from(degrees).to_radians());
            assert!((f64::from(angle.sin(1000)) - 1000.0 * radians.sin()).abs() < 5.0, "{degrees}");
            assert!((f64::from(angle.cos(1000)) - 1000.0 * radians.cos()).abs() < 5.0, "{degrees}");
        }
    }

    #[test]
    fn halves_round_away_from_zero() {
        assert_eq!([3, -3, i16::MIN].map(|value| times(value, 0x8000)), [2, -2, -16384]);
    }
}
