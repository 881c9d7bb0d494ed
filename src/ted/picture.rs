//! What the television shows.

use super::Standard;

/// One frame of the TED's output: the 320 x 200 window, centred in its border. It has the same
/// size in either standard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub(super) pixels: Vec<u8>,
    pub(super) standard: Standard,
}

impl Picture {
    /// The width in pixels, border included.
    pub const WIDTH: usize = 384;
    /// The height in pixels, border included.
    pub const HEIGHT: usize = 288;
    pub(crate) const WINDOW_WIDTH: usize = 320;
    pub(crate) const WINDOW_HEIGHT: usize = 200;
    pub(crate) const LEFT_BORDER: usize = (Self::WIDTH - Self::WINDOW_WIDTH) / 2;
    pub(crate) const TOP_BORDER: usize = (Self::HEIGHT - Self::WINDOW_HEIGHT) / 2;

    /// The pixels, row by row from the top left. Each is a TED colour: luminance x 16 + hue.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * Self::WIDTH..][..Self::WIDTH]
    }

    /// The standard of the machine that drew it, whose [`Standard::rgb`] gives its colours.
    pub fn standard(&self) -> Standard {
        self.standard
    }

    /// The red, green and blue of a TED colour on PAL. Bit 7 is ignored, as it is by the chip.
    pub fn rgb(colour: u8) -> [u8; 3] {
        Standard::Pal.rgb(colour)
    }
}
