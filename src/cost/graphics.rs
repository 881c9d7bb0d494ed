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

pub const LOCATE: Cycles = 340;
pub const POLAR: Cycles = 1860;
pub const SCALED_POINT: Cycles = 1180;

pub const PIXEL: ByMode = [508, 538];
pub const PIXEL_OFF_SCREEN: ByMode = [178, 178];
/// The other half of a wide plot.
pub const SECOND_PIXEL: ByMode = [397, 427];
pub const SECOND_PIXEL_OFF_SCREEN: ByMode = [67, 67];
pub const SIDEWAYS_STEP: Cycles = 57;
pub const LINE: Cycles = 800;

pub const DRAW: Cycles = 375;
pub const BOX: Cycles = 4340;
pub const BOX_SLANTED: Cycles = 2070;
/// Each line of a filled box.
pub const STROKE: Cycles = 1047;
pub const CIRCLE: Cycles = 6000;

pub const PAINT: Cycles = 200;
pub const PAINT_PIXEL: ByMode = [1218, 1272];
pub const PAINT_RUN: Cycles = 670;
pub const PAINT_CLIMB: Cycles = 240;
/// A neighbour that is off the screen need not be looked at.
pub const PAINT_EDGE: Cycles = -170;

pub const SSHAPE: Cycles = 1274;
pub const SSHAPE_ROW: Cycles = 250;
pub const SSHAPE_BYTE: ByMode = [338, 347];
pub const GSHAPE: Cycles = 760;
pub const GSHAPE_ROW: Cycles = 110;
/// On top of plotting it.
pub const GSHAPE_PIXEL: ByMode = [195, 221];
/// For each pixel, in the modes that combine the shape with the screen.
pub const GSHAPE_COMBINE: Cycles = 28;

/// One line of a circle, apart from its pixels. Each of its ends takes four multiplications, which
/// are slower for a length that the rotation has made negative.
pub fn segment(negative_lengths: Cycles) -> Cycles {
    LINE + 4030 + 55 * negative_lengths
}
