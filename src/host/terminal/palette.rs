//! The TED's colours in a terminal that has only 256. That palette has few dark colours, and by
//! plain distance a dark red is nearest to a grey. So hue counts most, and then not losing colour.

/// The levels of red, green and blue in the palette's cube.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The first 16 are left out, because every terminal has its own idea of them.
const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;
/// How much worse it is to be off in hue, or too dull, than to be off in brightness.
const WEIGHT: f64 = 4.0;

pub fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let (luma, u, v) = as_broadcast(rgb);
    let distance = |&index: &u8| {
        let (other_luma, other_u, other_v) = as_broadcast(colour(index));
        let duller = u.hypot(v) - other_u.hypot(other_v);
        let off_hue = (u - other_u).powi(2) + (v - other_v).powi(2) - duller.powi(2);
        let off_saturation = duller.powi(2) * if duller > 0.0 { WEIGHT } else { 1.0 };
        ((luma - other_luma).powi(2) + WEIGHT * off_hue + off_saturation) as u32
    };
    (FIRST_OF_CUBE..=u8::MAX).min_by_key(distance).unwrap_or_default()
}

fn colour(index: u8) -> [u8; 3] {
    match index {
        FIRST_GREY.. => [8 + 10 * (index - FIRST_GREY); 3],
        _ => [36, 6, 1].map(|weight| CUBE[usize::from((index - FIRST_OF_CUBE) / weight % 6)]),
    }
}

/// Brightness, and the two signals whose angle is the hue and whose length is the saturation.
fn as_broadcast(rgb: [u8; 3]) -> (f64, f64, f64) {
    let [red, green, blue] = rgb.map(f64::from);
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    (luma, 0.493 * (blue - luma), 0.877 * (red - luma))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ted::Picture;

    #[test]
    fn reds_stay_red_and_only_greys_are_grey() {
        for ted in 0..128 {
            let [red, green, blue] = colour(nearest_of_256(Picture::rgb(ted)));
            let (hue, is_darker) = (ted % 16, ted < 0x60);
            assert_eq!(red == green && green == blue, hue < 2, "{ted:#x}");
            assert!(hue != 2 || !is_darker || green == blue && red >= green + 80, "{ted:#x}");
        }
    }
}
