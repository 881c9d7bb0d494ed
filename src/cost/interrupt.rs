//! The interrupt handler, which takes about 3% of the processor, or 11% while a key is held.

use super::Cycles;

/// Saving the registers, up to the vector at $0314.
pub const ENTER: Cycles = 42;
pub const LEAVE: Cycles = 30;
pub const RASTER: Cycles = 101;
pub const BITMAP: Cycles = 30;
pub const SPLIT_SCREEN: Cycles = 74;
/// The clock, the sound timers and a scan that finds no key.
pub const FRAME: Cycles = 314;
pub const EXTRA_JIFFY: Cycles = 110;
pub const SOUND_TIMER: Cycles = 9;
pub const KEY_HELD: Cycles = 1890;
