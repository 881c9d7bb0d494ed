//! The raster interrupt. It comes twice a frame: at line 161, to split the screen, and at line
//! 204, to restore the bitmap, advance the clock, count down SOUND and scan the keyboard.

use super::keyboard;
use crate::bus::Bus;
use crate::cost::interrupt as cost;
use crate::memory::{Ram, map};
use crate::ted::{Key, registers as reg};

pub(super) const SPLIT_LINE: u8 = 161;
const FRAME_LINE: u8 = 204;
/// The one bit by which the handler tells the two lines apart.
const IS_FRAME_LINE: u8 = 0x40;
/// TI goes back to 0 one jiffy after 24 hours.
pub(super) const JIFFIES_LIMIT: u32 = 5_184_001;

// The bits of `map::GRAPHIC_MODE`.
pub const SPLIT: u8 = 0x40;
pub const MULTICOLOUR: u8 = 0x80;
pub const TEXT_SCREEN_BASE: u8 = 0x08;

#[inline]
pub fn serve(bus: &mut Bus) {
    bus.spend(cost::ENTER + cost::LEAVE);
    if serve_raster(bus) {
        serve_frame(bus);
    }
}

/// The part behind the vector at $0314. True if the one behind $0312 is to follow.
#[inline(always)]
pub fn serve_raster(bus: &mut Bus) -> bool {
    if bus.ted.get(reg::INTERRUPT_FLAGS) & reg::RASTER_INTERRUPT == 0 {
        return false;
    }
    bus.spend(cost::RASTER);
    let line = bus.ted.get(reg::RASTER_COMPARE);
    let ends_frame = line & IS_FRAME_LINE != 0;
    match bus.ram.get(map::GRAPHIC_MODE) {
        0 => {}
        mode if ends_frame => show_bitmap(bus, mode),
        mode if mode & SPLIT != 0 => show_text(bus),
        _ => {}
    }
    bus.ted.acknowledge_raster(if ends_frame { line } else { FRAME_LINE });
    ends_frame
}

#[inline(always)]
pub fn serve_frame(bus: &mut Bus) {
    bus.spend(cost::FRAME);
    advance_clock(bus);
    if bus.ted.standard().adds_jiffies() {
        count_to_extra_jiffy(bus);
    }
    if bus.ram.array(map::SOUND_TIMERS) != [0; 4] {
        count_down_sounds(bus);
    }
    keyboard::scan(bus);
    bus.ted.acknowledge_raster(SPLIT_LINE);
}

#[inline(always)]
fn count_to_extra_jiffy(bus: &mut Bus) {
    let until_extra = bus.ram.get(map::FRAMES_TO_EXTRA_JIFFY).wrapping_sub(1);
    if (until_extra as i8) < 0 {
        bus.spend(cost::EXTRA_JIFFY);
        advance_clock(bus);
    }
    bus.ram.set(map::FRAMES_TO_EXTRA_JIFFY, if (until_extra as i8) < 0 { 4 } else { until_extra });
}

#[inline(always)]
pub fn advance_clock(bus: &mut Bus) {
    let next = jiffies(&bus.ram) + 1;
    set_jiffies(&mut bus.ram, if next < JIFFIES_LIMIT { next } else { 0 });
    let stop = bus.ted.matrix.scan() & Key::STOP.bit() != 0;
    bus.ram.set(map::STOP_KEY, if stop { keyboard::STOP_IS_DOWN } else { keyboard::STOP_IS_UP });
}

#[inline(always)]
pub fn jiffies(ram: &Ram) -> u32 {
    let [high, middle, low] = ram.array(map::JIFFIES);
    u32::from_be_bytes([0, high, middle, low])
}

#[inline(always)]
pub fn set_jiffies(ram: &mut Ram, jiffies: u32) {
    let [_, bytes @ ..] = jiffies.to_be_bytes();
    ram.set_array(map::JIFFIES, bytes);
}

/// The frames left of a note, negated. `voice` is 0 or 1; noise shares the second timer.
pub fn sound_timer(ram: &Ram, voice: u16) -> u16 {
    u16::from_le_bytes([0, 2].map(|half| ram.get(map::SOUND_TIMERS + half + voice)))
}

pub fn set_sound_timer(ram: &mut Ram, voice: u16, timer: u16) {
    let [low, high] = timer.to_le_bytes();
    ram.set(map::SOUND_TIMERS + voice, low);
    ram.set(map::SOUND_TIMERS + 2 + voice, high);
}

fn count_down_sounds(bus: &mut Bus) {
    for (voice, switches) in (0..).zip([reg::VOICE_1_ON, reg::VOICE_2_ON | reg::NOISE_ON]) {
        let timer = sound_timer(&bus.ram, voice);
        if timer != 0 {
            bus.spend(cost::SOUND_TIMER);
            set_sound_timer(&mut bus.ram, voice, timer.wrapping_add(1));
        }
        if timer == u16::MAX {
            bus.ted.set_bits_in_interrupt(2, reg::SOUND_CONTROL, switches, 0);
        }
    }
}

fn show_bitmap(bus: &mut Bus, mode: u8) {
    bus.spend(cost::BITMAP);
    let multicolour = if mode & MULTICOLOUR != 0 { reg::MULTICOLOUR } else { 0 };
    let (ted, screen_base) = (&mut bus.ted, bus.ram.get(map::BITMAP_SCREEN_BASE));
    ted.set_bits_in_interrupt(0, reg::CONTROL_1, 0, reg::BITMAP_MODE);
    ted.set_bits_in_interrupt(0, reg::CONTROL_2, 0, multicolour);
    ted.set_bits_in_interrupt(0, reg::BITMAP_BASE, reg::PATTERNS_FROM_ROM, 0);
    ted.set_bits_in_interrupt(0, reg::SCREEN_BASE, 0xFF, screen_base);
}

/// The screen's address changes at once, in time for the next row's fetch; the mode waits for
/// the end of the bitmap's last line.
fn show_text(bus: &mut Bus) {
    bus.spend(cost::SPLIT_SCREEN);
    let (ted, font_source) = (&mut bus.ted, bus.ram.get(map::SPLIT_FONT_SOURCE));
    ted.set_bits_in_interrupt(0, reg::SCREEN_BASE, 0xFF, TEXT_SCREEN_BASE);
    ted.set_bits_in_interrupt(2, reg::CONTROL_1, reg::BITMAP_MODE, 0);
    ted.set_bits_in_interrupt(2, reg::CONTROL_2, reg::MULTICOLOUR, 0);
    ted.set_bits_in_interrupt(2, reg::BITMAP_BASE, 0, font_source);
}
