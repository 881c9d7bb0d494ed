//! What the television shows: 16 hues at 8 luminances, which make 121 colours because hue 0 is
//! black at every luminance.

/// One frame of the TED's output: the 320 x 200 window, centred in its border.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub(super) pixels: Vec<u8>,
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

    /// The red, green and blue of a TED colour. Bit 7 is ignored, as it is by the chip.
    pub fn rgb(colour: u8) -> [u8; 3] {
        let [_, red, green, blue] = PALETTE[usize::from(colour & 0x7f)].to_be_bytes();
        [red, green, blue]
    }
}

#[rustfmt::skip]
const PALETTE: [u32; 128] = [
    // Luminance 0
    0x000000, 0x2c2c2c, 0x621516, 0x004342, 0x580a67, 0x004e00, 0x1f1f8c, 0x383800,
    0x562200, 0x492d00, 0x1d4500, 0x630d38, 0x004923, 0x0a2d7a, 0x2f178e, 0x0e4b00,
    // Luminance 1
    0x000000, 0x3b3b3b, 0x712425, 0x055251, 0x671976, 0x0b5d0a, 0x2e2f9b, 0x474700,
    0x653200, 0x583c00, 0x2d5500, 0x721d47, 0x045932, 0x1a3d89, 0x3e269d, 0x1d5a00,
    // Luminance 2
    0x000000, 0x434343, 0x792c2d, 0x0d5a59, 0x6f217f, 0x136512, 0x3737a3, 0x505000,
    0x6e3a04, 0x614500, 0x355d00, 0x7a254f, 0x0c613b, 0x224592, 0x462fa6, 0x256300,
    // Luminance 3
    0x000000, 0x545454, 0x8a3d3e, 0x1e6b6a, 0x80328f, 0x247623, 0x4848b4, 0x606000,
    0x7e4b15, 0x715501, 0x466e00, 0x8b3660, 0x1d724b, 0x3356a3, 0x573fb6, 0x367302,
    // Luminance 4
    0x000000, 0x7a7a7a, 0xb06364, 0x449190, 0xa658b5, 0x4a9c49, 0x6d6eda, 0x86861a,
    0xa4713b, 0x977b26, 0x6c941b, 0xb15c86, 0x439871, 0x597cc9, 0x7d65dc, 0x5c9927,
    // Luminance 5
    0x000000, 0x9c9c9c, 0xd18485, 0x66b3b2, 0xc87ad7, 0x6cbd6a, 0x8f8ffb, 0xa8a83c,
    0xc6925c, 0xb99d48, 0x8db53c, 0xd27da8, 0x64b993, 0x7a9dea, 0x9e87fe, 0x7dbb49,
    // Luminance 6
    0x000000, 0xb9b9b9, 0xefa2a3, 0x83d0cf, 0xe597f4, 0x89db88, 0xadadff, 0xc5c559,
    0xe3b07a, 0xd6ba65, 0xabd35a, 0xf09bc5, 0x82d7b0, 0x98bbff, 0xbca4ff, 0x9bd866,
    // Luminance 7
    0x000000, 0xf4f4f4, 0xffddde, 0xbeffff, 0xffd2ff, 0xc4ffc3, 0xe7e7ff, 0xffff94,
    0xffebb4, 0xfff5a0, 0xe5ff95, 0xffd6ff, 0xbdffeb, 0xd3f5ff, 0xf7dfff, 0xd6ffa1,
];
