//! Fitting the picture to a window. Whole multiples keep every pixel the same size, so the border
//! gives way first. Only where that would waste much of the window is the factor a fraction.

use crate::play::Canvas;
use crate::ted::Picture;

/// The border that is always left, in the picture's pixels.
const LEAST_BORDER: usize = 8;
/// The least share of the largest possible size at which a whole multiple is chosen.
const LEAST_SHARE: f64 = 0.75;
const WHOLE_PIXEL: u32 = 256;

pub fn factor((width, height): (usize, usize)) -> f64 {
    let exact = width / Picture::WIDTH;
    if exact > 0 && (width, height) == (exact * Picture::WIDTH, exact * Picture::HEIGHT) {
        return exact as f64;
    }
    let room = |side: usize, screen: usize| side as f64 / (screen + 2 * LEAST_BORDER) as f64;
    let most =
        room(width, Picture::WINDOW_WIDTH).min(room(height, Picture::WINDOW_HEIGHT)).max(1.0);
    if most.floor() >= LEAST_SHARE * most { most.floor() } else { most }
}

/// Fills `buffer` with a whole window. A pixel that lies across two of the picture's is a mix of
/// them, and any other is exact, so that the picture is sharp and even at any factor. The picture's
/// edge goes on out to the window's.
pub fn enlarge(canvas: &Canvas, factor: f64, size: (usize, usize), buffer: &mut Vec<u32>) {
    let palette: [u32; 128] = std::array::from_fn(|colour| {
        let [red, green, blue] = canvas.standard.rgb(colour as u8);
        u32::from_be_bytes([0, red, green, blue])
    });
    let columns = sources(canvas.width, factor, size.0);
    let widened = |row: usize| {
        let row = &canvas.pixels[row * canvas.width..][..canvas.width];
        let rgb = |at: usize| palette[usize::from(row[at] & 0x7F)];
        let pixel = move |&(at, share): &(usize, u32)| match share {
            0 => rgb(at),
            _ => mix(rgb(at), rgb(at + 1), share),
        };
        columns.iter().map(pixel).collect::<Vec<u32>>()
    };
    buffer.clear();
    for band in sources(canvas.height, factor, size.1).chunk_by(|one, other| one.0 == other.0) {
        let upper = widened(band[0].0);
        for &(row, share) in band {
            match share {
                0 => buffer.extend(&upper),
                _ => buffer
                    .extend(upper.iter().zip(widened(row + 1)).map(|(&a, b)| mix(a, b, share))),
            }
        }
    }
}

/// For each pixel along a side: the picture's pixel under it, and the share that the next one has.
fn sources(side: usize, factor: f64, room: usize) -> Vec<(usize, u32)> {
    let margin = ((room as f64 - side as f64 * factor) / 2.0).floor();
    let source = |at: usize| {
        let at = at as f64 - margin;
        let first = ((at / factor) as usize).min(side - 1);
        let beyond = at + 1.0 - (first + 1) as f64 * factor;
        (first, if first + 1 < side { (beyond * f64::from(WHOLE_PIXEL)) as u32 } else { 0 })
    };
    (0..room).map(source).collect()
}

fn mix(one: u32, other: u32, share: u32) -> u32 {
    let part = |mask: u32| {
        (((one & mask) * (WHOLE_PIXEL - share) + (other & mask) * share) / WHOLE_PIXEL) & mask
    };
    part(0xFF00FF) | part(0x00FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_window_has_a_picture_much_smaller_than_would_fit() {
        assert_eq!(
            [(768, 576), (700, 540), (1920, 1080), (2688, 2016)].map(factor),
            [2.0, 2.0, 5.0, 7.0]
        );
        for width in 340..2600 {
            let filled = factor((width, width * 3 / 4)) * 320.0 / width as f64;
            assert!((0.7..1.0).contains(&filled), "{width}");
        }
    }

    #[test]
    fn a_fraction_mixes_only_the_pixels_on_an_edge() {
        let canvas =
            Canvas { width: 2, height: 2, pixels: vec![0, 0x71, 0, 0x71], ..Canvas::default() };
        let mut buffer = Vec::new();
        enlarge(&canvas, 1.5, (5, 4), &mut buffer);
        assert_eq!(buffer, [0, 0, 0x7A7A7A, 0xF4F4F4, 0xF4F4F4].repeat(4));
    }
}
