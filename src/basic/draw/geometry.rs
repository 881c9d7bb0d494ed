//! The machine's geometry, which is all in 16-bit whole numbers. Sums wrap.

/// x runs to the right and y down, from the top left of the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i16,
    pub y: i16,
}
