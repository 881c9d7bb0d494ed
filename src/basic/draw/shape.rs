//! Shapes, which SSHAPE saves in a string and GSHAPE puts back.
//!
//! The string holds rows of pixels, each starting on a fresh byte, and then two words: the distance
//! from the first pixel to the last, in bits across and in rows down.

use super::{Canvas, Point, Progress};
use crate::basic::store::heap::Descriptor;
use crate::cost::graphics as cost;
use crate::error::{Error, Result, require};
use serde::{Deserialize, Serialize};

const SIZES_LENGTH: u8 = 4;
const MOST_PIXEL_BYTES: usize = 252;

impl Canvas<'_> {
    /// Adds the area to `shape`, as far as it fits. That can make 256 bytes, one too many.
    pub fn save(&mut self, first: Point, second: Point, shape: &mut Vec<u8>) -> Result<()> {
        // Compared without their signs, so a negative coordinate loses.
        let ([x1, y1], [x2, y2]) = (first.words(), second.words());
        let (corner, [width, height]) =
            (Point::from_words([x1.min(x2), y1.min(y2)]), first.distances(second));
        let (bits, per_byte) = (self.pixel_bits(), 8 / self.pixel_bits());
        for y in 0..=height {
            self.bus.spend(cost::SSHAPE_ROW);
            for left in (0..=width).step_by(per_byte.into()) {
                require(shape.len() < MOST_PIXEL_BYTES, Error::StringTooLong)?;
                let pixel = |x| self.pixel(corner + Point::from_words([x, y])).unwrap_or(0);
                shape.push((left..left + per_byte).fold(0, |byte, x| byte << bits | pixel(x)));
                let at = corner + Point::from_words([left, y]);
                self.spend_at(at, cost::SSHAPE_BYTE, cost::SSHAPE_BYTE_OFF_SCREEN);
            }
        }
        shape.extend([width.wrapping_mul(bits), height].into_iter().flat_map(u16::to_le_bytes));
        Ok(())
    }
}

/// A GSHAPE under way.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stamp {
    address: u16,
    /// The byte being drawn. Nothing keeps it inside the string.
    offset: u8,
    mode: u8,
    corner: Point,
    /// The next pixel and the last one, from the corner.
    next: [u16; 2],
    last: [u16; 2],
}

impl Stamp {
    /// Also moves the pixel cursor to below the shape, unless the string is too short to be one.
    pub fn begin(canvas: &mut Canvas, shape: Descriptor, corner: Point, mode: u8) -> Option<Self> {
        let pixel_bytes = shape.length.checked_sub(SIZES_LENGTH).filter(|&count| count > 0)?;
        let [bits, rows] = canvas.load(shape.address.wrapping_add(pixel_bytes.into())).words();
        canvas.move_cursor(corner + Point::from_words([0, rows]) + Point::DOWN);
        let last = [bits / canvas.pixel_bits(), rows];
        Some(Self { address: shape.address, offset: 0, mode, corner, next: [0; 2], last })
    }

    #[inline]
    pub(super) fn step(&mut self, canvas: &mut Canvas) -> Progress {
        let ([x, y], [last_x, last_y], bits) = (self.next, self.last, canvas.pixel_bits());
        let shift = 8 - bits - x.wrapping_mul(bits) % 8;
        let byte = canvas.bus.ram.get(self.address.wrapping_add(self.offset.into()));
        let (at, own) = (self.corner + Point::from_words(self.next), byte >> shift);
        let under = canvas.pixel(at).unwrap_or(0);
        let source = match self.mode {
            0 => own,
            1 => !own,
            2 => own | under,
            3 => own & under,
            _ => own ^ under,
        };
        canvas.plot(at, source & canvas.mask());
        canvas.spend_at(at, cost::PIXEL, cost::GSHAPE_OFF_SCREEN);
        canvas.spend(cost::GSHAPE_PIXEL);
        canvas.bus.spend(cost::gshape_mode(self.mode));
        self.offset = self.offset.wrapping_add(u8::from(shift == 0 || x == last_x));
        if x < last_x {
            self.next = [x + 1, y];
            return Progress::Going;
        }
        canvas.bus.spend(cost::GSHAPE_ROW);
        self.next = [0, y.wrapping_add(1)];
        if y == last_y { Progress::Done } else { Progress::Going }
    }
}
