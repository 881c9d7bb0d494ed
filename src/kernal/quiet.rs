//! Frames in which the interrupt has nothing to do but advance the clock. Any number of them can
//! be served at once, and late, with exactly the result of serving each on time.

use super::interrupt::{self, JIFFIES_LIMIT, SPLIT_LINE};
use super::keyboard::STOP_IS_UP;
use crate::bus::Bus;
use crate::cost::{Cycles, interrupt as cost};
use crate::memory::map;
use crate::ted::registers as reg;

/// After five frames, the count to PAL's next extra jiffy is back where it was.
const ROUND_FRAMES: u32 = 5;
const FRAME_COST: Cycles = 2 * (cost::ENTER + cost::RASTER + cost::LEAVE) + cost::FRAME;
/// Keeps every sum small.
const MOST_FRAMES: u64 = 1 << 16;
/// The last frames before a stop are served one by one, since their picture may be wanted.
const MARGIN: u64 = 2;

/// At the top of a frame, pays off the clock's debt and gives it credit, within `frames_left`.
#[inline]
pub fn serve_in_bulk(bus: &mut Bus, frames_left: u64) {
    let frames = frames_left.saturating_sub(MARGIN).min(MOST_FRAMES) as u32;
    if frames == 0 || !is_quiet(bus) {
        return;
    }
    let extra_jiffies = u32::from(bus.ted.standard().adds_jiffies());
    let extra_cost = extra_jiffies as Cycles * cost::EXTRA_JIFFY;
    let clock = &mut bus.ted.clock;
    // One frame's debt is left, so that one interrupt is really served after those skipped.
    let rounds = clock.frames_owed().saturating_sub(1).min(frames.into()) as u32 / ROUND_FRAMES;
    clock.give_credit(frames - rounds * ROUND_FRAMES, FRAME_COST + extra_cost);
    if rounds > 0 {
        clock.skip_frames(rounds * ROUND_FRAMES);
        clock.spend(rounds as Cycles * (ROUND_FRAMES as Cycles * FRAME_COST + extra_cost));
        let jiffies = interrupt::jiffies(&bus.ram) + rounds * (ROUND_FRAMES + extra_jiffies);
        interrupt::set_jiffies(&mut bus.ram, jiffies % JIFFIES_LIMIT);
    }
}

#[inline(always)]
fn is_quiet(bus: &Bus) -> bool {
    let (ram, ted) = (&bus.ram, &bus.ted);
    ted.matrix.scan() == 0
        && ram.array(map::SOUND_TIMERS) == [0; 4]
        && ram.get(map::GRAPHIC_MODE) | ram.get(map::CASE_HOLD_OFF) == 0
        && ram.get(map::STOP_KEY) == STOP_IS_UP
        && u32::from(ram.get(map::FRAMES_TO_EXTRA_JIFFY)) < ROUND_FRAMES
        && interrupt::jiffies(ram) < JIFFIES_LIMIT
        && ted.get(reg::RASTER_COMPARE) == SPLIT_LINE
        && ted.get(reg::INTERRUPT_ENABLES) & !reg::ones(reg::INTERRUPT_ENABLES)
            == reg::RASTER_INTERRUPT
}
