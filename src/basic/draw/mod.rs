//! What BASIC draws on the bitmap, pixel for pixel as the machine does.

mod canvas;
mod geometry;
mod glyph;

pub use canvas::Canvas;
pub use geometry::Point;
