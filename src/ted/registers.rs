//! The TED's registers, as offsets from $FF00, and their bits.

use super::Standard;

pub const BASE: u16 = 0xFF00;
pub const COUNT: usize = 32;

pub const TIMER_1_LOW: u8 = 0x00;
pub const TIMER_3_HIGH: u8 = 0x05;
pub const CONTROL_1: u8 = 0x06;
pub const CONTROL_2: u8 = 0x07;
pub const KEY_LATCH: u8 = 0x08;
pub const INTERRUPT_FLAGS: u8 = 0x09;
pub const INTERRUPT_ENABLES: u8 = 0x0A;
pub const RASTER_COMPARE: u8 = 0x0B;
pub const CURSOR_HIGH: u8 = 0x0C;
pub const CURSOR_LOW: u8 = 0x0D;
pub const VOICE_1_LOW: u8 = 0x0E;
pub const VOICE_2_LOW: u8 = 0x0F;
pub const VOICE_2_HIGH: u8 = 0x10;
pub const SOUND_CONTROL: u8 = 0x11;
/// Voice 1's high bits, the source of patterns and the bitmap's address.
pub const BITMAP_BASE: u8 = 0x12;
pub const FONT_BASE: u8 = 0x13;
pub const SCREEN_BASE: u8 = 0x14;
pub const BACKGROUND: u8 = 0x15;
pub const COLOUR_1: u8 = 0x16;
pub const BORDER: u8 = 0x19;
pub const ROW_CELL_HIGH: u8 = 0x1A;
pub const ROW_CELL_LOW: u8 = 0x1B;
pub const LINE_HIGH: u8 = 0x1C;
pub const LINE_LOW: u8 = 0x1D;
pub const BEAM_COLUMN: u8 = 0x1E;
pub const FLASH_AND_PIXEL_ROW: u8 = 0x1F;

// CONTROL_1
pub const VERTICAL_SCROLL: u8 = 0x07;
pub const ROWS_25: u8 = 0x08;
pub const DISPLAY_ON: u8 = 0x10;
pub const BITMAP_MODE: u8 = 0x20;
pub const EXTENDED_COLOUR: u8 = 0x40;
// CONTROL_2
pub const HORIZONTAL_SCROLL: u8 = 0x07;
pub const COLUMNS_40: u8 = 0x08;
pub const MULTICOLOUR: u8 = 0x10;
pub const FREEZE: u8 = 0x20;
pub const NTSC: u8 = 0x40;
pub const CHARACTERS_256: u8 = 0x80;
// INTERRUPT_FLAGS and INTERRUPT_ENABLES
pub const RASTER_INTERRUPT: u8 = 0x02;
pub const TIMER_INTERRUPTS: [u8; 3] = [0x08, 0x10, 0x40];
pub const ANY_TIMER_INTERRUPT: u8 = 0x58;
// SOUND_CONTROL
pub const VOLUME: u8 = 0x0F;
pub const VOICE_1_ON: u8 = 0x10;
pub const VOICE_2_ON: u8 = 0x20;
pub const NOISE_ON: u8 = 0x40;
/// "D/A": the voices stand still, high, so that writing the volume plays samples.
pub const HOLD_VOICES: u8 = 0x80;
// VOICE_2_HIGH and BITMAP_BASE
pub const FREQUENCY_HIGH: u8 = 0x03;
pub const PATTERNS_FROM_ROM: u8 = 0x04;
// FONT_BASE
pub const ROM_IS_IN: u8 = 0x01;
pub const SLOW_CLOCK: u8 = 0x02;
pub const LOWER_CASE: u8 = 0x04;

/// The registers from `CONTROL_1` to `BORDER` in a freshly started machine.
pub fn boot_values(standard: Standard) -> [u8; 20] {
    let control_2 = COLUMNS_40 | standard.control_bit();
    [
        0x1B, control_2, 0xFF, 0x58, 0x02, 0xA1, 0xFF, 0xFF, 0x00, 0x00, //
        0x00, 0x00, 0x04, 0xD0, 0x08, 0x71, 0x5B, 0x75, 0x77, 0x6E,
    ]
}

/// The bits of a register that read as 1 whatever was written.
pub fn ones(register: u8) -> u8 {
    match register {
        INTERRUPT_FLAGS => 0x25,
        INTERRUPT_ENABLES => 0xA0,
        CURSOR_HIGH | ROW_CELL_HIGH => 0xFC,
        VOICE_2_HIGH => 0x7C,
        BITMAP_BASE => 0xC0,
        SCREEN_BASE => 0x07,
        BACKGROUND..=BORDER | FLASH_AND_PIXEL_ROW => 0x80,
        LINE_HIGH => 0xFE,
        _ => 0,
    }
}
