//! Pictures and sound as files: a PNG of one frame, and a GIF or WAV of a whole run.

mod animation;
mod lzw;
mod wave;

pub use animation::Animation;
pub use wave::Wave;

use crate::ted::{Picture, Standard};
use std::io;

/// An indexed PNG in which each pixel's index is its TED colour.
pub fn png(picture: &Picture) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::WIDTH as u32, Picture::HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(picture.standard()));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels())?;
    writer.finish()?;
    Ok(bytes)
}

fn palette(standard: Standard) -> Vec<u8> {
    (0..128).flat_map(|colour| standard.rgb(colour)).collect()
}
