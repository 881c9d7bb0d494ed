//! Turns the processor's cycles into the beam's position.
//!
//! Spending cycles only counts down to the next *alarm*, a line on which something happens.
//! Overspending is debt, paid off alarm by alarm. While interrupts would change nothing but TI,
//! BASIC gets *credit* for many frames.

use serde::{Deserialize, Serialize};

use super::Standard;
pub use super::standard::TICKS_PER_LINE;
use super::timetable::{Pace, Timetable};
use crate::cost::Cycles;

/// The highest factor by which the processor can be accelerated.
pub const FASTEST: u32 = 10_000;
/// No run gets this far, in frames or in cycles owed, and no sum of such numbers overflows.
const BEYOND_REACH: u64 = 1 << 46;
/// A few costs are negative, and can take the count back past the top of the frame.
const LARGEST_REFUND: i64 = 1 << 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct Clock {
    frames: u64,
    timetable: &'static Timetable,
    /// How many cycles the processor gets for each one of a stock machine's.
    accelerator: i64,
    alarm_line: u16,
    alarm_cycle: i64,
    until_alarm: i64,
    #[serde(skip)]
    credit: i64,
}

impl Clock {
    pub fn new(standard: Standard) -> Self {
        Self {
            frames: 0,
            timetable: Timetable::of(Pace { standard, slow: false, blanked: false }),
            accelerator: 1,
            alarm_line: 0,
            alarm_cycle: 0,
            until_alarm: 0,
            credit: 0,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        (1..=FASTEST.into()).contains(&self.accelerator)
            && self.frames < BEYOND_REACH
            && self.alarm_line <= self.lines()
            && self.alarm_cycle == self.start_of(self.alarm_line)
            && self.until_alarm <= self.alarm_cycle + LARGEST_REFUND
            && self.until_alarm.unsigned_abs() < BEYOND_REACH
    }

    #[inline(always)]
    pub fn standard(&self) -> Standard {
        self.timetable.pace.standard
    }

    /// The raster lines in a frame.
    #[inline(always)]
    pub fn lines(&self) -> u16 {
        self.timetable.lines
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: Cycles) {
        self.until_alarm -= i64::from(cycles);
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.until_alarm <= 0
    }

    #[inline(always)]
    pub fn is_overdrawn(&self) -> bool {
        !self.can_afford(0)
    }

    #[inline(always)]
    pub fn can_afford(&self, cycles: Cycles) -> bool {
        self.until_alarm + self.credit > cycles.into()
    }

    /// Lends at most `frames` frames, given that interrupts take `overhead` cycles from each.
    #[inline]
    pub fn give_credit(&mut self, frames: u32, overhead: Cycles) {
        self.credit = i64::from(frames) * (self.cycles_per_frame() - i64::from(overhead));
    }

    #[inline(always)]
    pub fn end_credit(&mut self) {
        self.credit = 0;
    }

    /// How many whole frames it would take to pay off the debt, if no interrupt added to it.
    #[inline]
    pub fn frames_owed(&self) -> u64 {
        if self.until_alarm > -self.cycles_per_frame() {
            return 0;
        }
        (-self.until_alarm / self.cycles_per_frame()) as u64
    }

    /// Goes on to the same place in a later frame.
    pub fn skip_frames(&mut self, frames: u32) {
        self.frames += u64::from(frames);
        self.until_alarm += i64::from(frames) * self.cycles_per_frame();
    }

    #[inline]
    fn cycles_per_frame(&self) -> i64 {
        i64::from(self.timetable.cycles_per_frame) * self.accelerator
    }

    /// Idles until the alarm.
    pub fn sleep(&mut self) {
        self.until_alarm = self.until_alarm.min(0);
    }

    /// Idles until the beam is `tick` ticks into this frame, or until the alarm.
    pub fn sleep_until(&mut self, tick: u16) {
        let wake = self.alarm_cycle - self.cycle_at(tick);
        self.until_alarm = self.until_alarm.min(wake.max(0));
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn alarm_line(&self) -> u16 {
        self.alarm_line
    }

    /// How far the beam is into the frame. It waits at the alarm until that has been served.
    pub fn tick(&self) -> u16 {
        self.tick_at((self.alarm_cycle - self.until_alarm.max(0)).max(0))
    }

    fn tick_at(&self, cycle: i64) -> u16 {
        let line = self.timetable.line_at(cycle / self.accelerator);
        let (start, end) = (self.start_of(line), self.start_of(line + 1));
        let into_line = (cycle - start) * i64::from(TICKS_PER_LINE) / (end - start);
        line * TICKS_PER_LINE + (into_line as u16).min(TICKS_PER_LINE - 1)
    }

    pub fn line(&self) -> u16 {
        self.tick() / TICKS_PER_LINE
    }

    /// Ticks since the start.
    pub fn ticks(&self) -> u64 {
        self.ticks_before_frame() + u64::from(self.tick())
    }

    /// The same once the debt is paid, if no interrupt adds to it.
    pub fn ticks_with_debt(&self) -> u64 {
        let (cycle, frame) =
            ((self.alarm_cycle - self.until_alarm).max(0), self.cycles_per_frame());
        let frames = self.frames + (cycle / frame) as u64;
        frames * u64::from(self.standard().ticks_per_frame())
            + u64::from(self.tick_at(cycle % frame))
    }

    /// Ticks from the start to the top of this frame.
    pub fn ticks_before_frame(&self) -> u64 {
        self.frames * u64::from(self.standard().ticks_per_frame())
    }

    #[inline]
    pub(super) fn set_alarm(&mut self, line: u16) {
        let cycle = self.start_of(line);
        self.until_alarm += cycle - self.alarm_cycle;
        (self.alarm_line, self.alarm_cycle) = (line, cycle);
    }

    /// Makes the alarm at the frame's end the start of the next frame.
    #[inline]
    pub(super) fn start_frame(&mut self, slow: bool, blanked: bool) {
        self.frames += 1;
        self.timetable = Timetable::of(Pace { slow, blanked, ..self.timetable.pace });
        (self.alarm_line, self.alarm_cycle) = (0, 0);
    }

    /// Changes the processor's speed in mid-frame, leaving the beam where it is.
    pub(super) fn set_speed(&mut self, slow: bool, blanked: bool, accelerator: u32) {
        let (tick, debt) = (self.tick(), self.until_alarm.min(0));
        self.timetable = Timetable::of(Pace { slow, blanked, ..self.timetable.pace });
        self.accelerator = i64::from(accelerator);
        self.alarm_cycle = self.start_of(self.alarm_line);
        self.until_alarm = if debt < 0 { debt } else { self.alarm_cycle - self.cycle_at(tick) };
    }

    /// The cycles that have been spent since `line` began.
    pub fn spent_since(&self, line: u16) -> Cycles {
        let spent = self.alarm_cycle - self.until_alarm - self.cycle_at(line * TICKS_PER_LINE);
        spent.clamp(0, Cycles::MAX.into()) as Cycles
    }

    pub fn accelerator(&self) -> u32 {
        self.accelerator as u32
    }

    /// The first cycle on which the beam has reached `tick`.
    fn cycle_at(&self, tick: u16) -> i64 {
        let line = (tick / TICKS_PER_LINE).min(self.lines() - 1);
        let (start, end) = (self.start_of(line), self.start_of(line + 1));
        let share = ((end - start) * i64::from(tick - line * TICKS_PER_LINE)) as u64;
        start + share.div_ceil(u64::from(TICKS_PER_LINE)) as i64
    }

    /// The cycle on which `line` begins.
    #[inline(always)]
    fn start_of(&self, line: u16) -> i64 {
        self.timetable.start_of(line) * self.accelerator
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleeping_wakes_on_the_line_asked_for() {
        for (standard, accelerator) in
            [(Standard::Pal, 1), (Standard::Ntsc, 7), (Standard::Pal, 2000)]
        {
            let mut clock = Clock::new(standard);
            clock.set_speed(false, false, accelerator);
            clock.set_alarm(standard.lines());
            for line in 0..standard.lines() {
                clock.sleep_until(line * TICKS_PER_LINE);
                assert_eq!(clock.tick(), line * TICKS_PER_LINE);
            }
        }
    }
}
