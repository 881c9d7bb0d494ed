//! The graphics statements, apart from their arguments.

use super::Cycles;

/// A cost in hires and in multicolour, where a pixel is two bits.
pub type ByMode = [Cycles; 2];

pub const GRAPHIC: Cycles = 200;
pub const ALLOCATE: Cycles = 550;
pub const ALLOCATE_BYTE: Cycles = 68;
pub const FREE: Cycles = 500;
pub const FREE_PAGE: Cycles = 10_240;
pub const SCNCLR: Cycles = 21;
pub const CLEAR_BITMAP: Cycles = 113_240;
pub const CLEAR_SPLIT: Cycles = 290;

pub const COLOR: Cycles = 186;
pub const SCALE: Cycles = 49;
pub const RGR: Cycles = 456;
pub const RCLR_OR_RLUM: Cycles = 594;
pub const RDOT: Cycles = 555;
pub const RDOT_PIXEL: Cycles = 210;

pub const CHAR_AS_TEXT: Cycles = 643;
pub const CHAR_ON_BITMAP: Cycles = 537;
pub const GLYPH: ByMode = [604, 795];

pub const LOCATE: Cycles = 272;
pub const POLAR: Cycles = 438;
pub const SCALED_POINT: Cycles = 1170;

pub const PIXEL: ByMode = [508, 538];
pub const PIXEL_OFF_SCREEN: Cycles = 183;
/// The other half of a wide plot.
pub const SECOND_PIXEL: ByMode = [397, 427];
pub const SECOND_PIXEL_OFF_SCREEN: Cycles = 78;
/// Extra for a point that only its row puts off the screen. The row's high byte is tested first.
pub const ROW_FAR_OFF: Cycles = 12;
pub const ROW_JUST_OFF: Cycles = 34;
pub const SIDEWAYS_STEP: Cycles = 57;
pub const LINE: Cycles = 800;

pub const DRAW: Cycles = 375;
pub const BOX: Cycles = 3445;
/// Each line of a filled box.
pub const STROKE: Cycles = 1047;
pub const CIRCLE: Cycles = 2581;
/// One line of a circle, apart from finding its end and drawing it.
pub const SEGMENT: Cycles = 961;

/// Extra for the sine of an angle that is no multiple of ten.
pub const BETWEEN_TENS: Cycles = 322;
pub const PRODUCT: Cycles = 529;
pub const PRODUCT_BIT: Cycles = 22;
/// A sine of 1 needs no multiplying.
pub const WHOLE_PRODUCT: Cycles = 67;
pub const NEGATIVE_LENGTH: Cycles = 59;
pub const NEGATIVE_SINE: Cycles = 34;

pub const PAINT: Cycles = 200;
pub const PAINT_PIXEL: ByMode = [1218, 1272];
pub const PAINT_RUN: Cycles = 670;
pub const PAINT_CLIMB: Cycles = 240;
/// A neighbour that is off the screen need not be looked at.
pub const PAINT_EDGE: Cycles = -148;

pub const SSHAPE: Cycles = 2201;
pub const SSHAPE_ROW: Cycles = 265;
pub const SSHAPE_BYTE: ByMode = [331, 340];
pub const SSHAPE_BYTE_OFF_SCREEN: Cycles = 195;
pub const GSHAPE: Cycles = 760;
pub const GSHAPE_ROW: Cycles = 99;
/// On top of plotting it.
pub const GSHAPE_PIXEL: ByMode = [217, 240];
/// In place of plotting it: GSHAPE has found out already, when it read what was there.
pub const GSHAPE_OFF_SCREEN: Cycles = 22;

/// For each pixel, on top of what the plain mode takes.
pub fn gshape_mode(mode: u8) -> Cycles {
    match mode {
        0 => 0,
        1 | 3 => 7,
        2 => 12,
        _ => 5,
    }
}

/// Multiplying a length by a sine, which takes an addition for each of the sine's bits that is set.
pub fn product(length: i16, fraction: u16) -> Cycles {
    PRODUCT
        + PRODUCT_BIT * fraction.count_ones() as Cycles
        + NEGATIVE_LENGTH * Cycles::from(length < 0)
}
