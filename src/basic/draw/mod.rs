//! What BASIC draws on the bitmap, pixel for pixel as the machine does.

mod canvas;
mod figure;
mod geometry;
mod glyph;
mod line;
mod paint;
mod shape;

pub use canvas::Canvas;
pub use figure::{Ellipse, Rectangle};
pub use geometry::{Angle, Point, times};
pub use line::Pen;
pub use paint::Flood;
pub use shape::Stamp;

use crate::error::Result;
use serde::{Deserialize, Serialize};

/// Drawing that can take seconds. It is done in small steps, so that it is seen being drawn.
#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    Lines(Pen),
    Paint(Flood),
    Shape(Stamp),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Going,
    /// The STOP key is to be checked before the next step.
    Stoppable,
    Done,
}

impl Job {
    /// Whether a job that was read from a file can be carried on.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Lines(pen) => pen.is_sound(),
            Self::Paint(flood) => flood.is_sound(),
            Self::Shape(_) => true,
        }
    }

    /// Plots at most one pixel, or one pair.
    #[inline]
    pub fn step(&mut self, canvas: &mut Canvas) -> Result<Progress> {
        match self {
            Self::Lines(pen) => Ok(pen.step(canvas)),
            Self::Paint(flood) => flood.step(canvas),
            Self::Shape(stamp) => Ok(stamp.step(canvas)),
        }
    }
}
