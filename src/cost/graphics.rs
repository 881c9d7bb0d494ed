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
