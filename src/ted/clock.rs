//! Turns the processor's cycles into the beam's position.
//!
//! The TED shares the bus, so the processor gets fewer cycles on a line that shows the picture
//! and hardly any on the lines that fetch a row of cells. Spending cycles only counts down to
//! the next *alarm*, a line on which something happens. Overspending is debt, paid off alarm
//! by alarm. While interrupts would change nothing but TI, BASIC gets *credit* for many frames.

use crate::cost::Cycles;

pub const TICKS_PER_LINE: u16 = 57;
pub const LINES: u16 = 312;
pub const TICKS_PER_FRAME: u16 = TICKS_PER_LINE * LINES;
pub const TICKS_PER_SECOND: f64 = 17_734_475.0 / 20.0;
pub const FRAMES_PER_SECOND: f64 = TICKS_PER_SECOND / TICKS_PER_FRAME as f64;

/// The cycles that the processor has had by the start of each line, and by the frame's end.
type Timetable = [u16; LINES as usize + 1];

const fn timetable(picture_line: u16, fetch_line: u16, border_line: u16) -> Timetable {
    let mut table = [0; LINES as usize + 1];
    let mut line = 0;
    while line < LINES as usize {
        let cycles = match line {
            204.. => border_line,
            0..200 if matches!(line % 8, 3 | 4) => fetch_line,
            _ => picture_line,
        };
        table[line + 1] = table[line] + cycles;
        line += 1;
    }
    table
}

/// Indexed by slow clock, then by blanked display.
static TIMETABLES: [[Timetable; 2]; 2] = [
    [timetable(65, 22, 109), timetable(109, 109, 109)],
    [timetable(57, 14, 57), timetable(57, 57, 57)],
];

#[derive(Clone)]
pub struct Clock {
    frames: u64,
    timetable: &'static Timetable,
    /// How many cycles the processor gets for each one of a stock machine's.
    accelerator: i64,
    alarm_line: u16,
    alarm_cycle: i64,
    until_alarm: i64,
    credit: i64,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            frames: 0,
            timetable: &TIMETABLES[0][0],
            accelerator: 1,
            alarm_line: 0,
            alarm_cycle: 0,
            until_alarm: 0,
            credit: 0,
        }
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
        self.until_alarm + self.credit <= 0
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
        i64::from(self.timetable[usize::from(LINES)]) * self.accelerator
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
        let cycle = (self.alarm_cycle - self.until_alarm.max(0)).max(0);
        let line_start = |line: usize| i64::from(self.timetable[line]) * self.accelerator;
        let stock_cycle = cycle / self.accelerator;
        let lines_begun = self.timetable.partition_point(|&start| i64::from(start) <= stock_cycle);
        let line = (lines_begun - 1).min(usize::from(LINES) - 1);
        let (start, end) = (line_start(line), line_start(line + 1));
        let into_line = (cycle - start) * i64::from(TICKS_PER_LINE) / (end - start);
        line as u16 * TICKS_PER_LINE + (into_line as u16).min(TICKS_PER_LINE - 1)
    }

    pub fn line(&self) -> u16 {
        self.tick() / TICKS_PER_LINE
    }

    /// Ticks since the start.
    pub fn ticks(&self) -> u64 {
        self.frames * u64::from(TICKS_PER_FRAME) + u64::from(self.tick())
    }

    #[inline]
    pub(super) fn set_alarm(&mut self, line: u16) {
        let cycle = i64::from(self.timetable[usize::from(line)]) * self.accelerator;
        self.until_alarm += cycle - self.alarm_cycle;
        (self.alarm_line, self.alarm_cycle) = (line, cycle);
    }

    /// Makes the alarm at the frame's end the start of the next frame.
    #[inline]
    pub(super) fn start_frame(&mut self, slow: bool, blanked: bool) {
        self.frames += 1;
        self.timetable = &TIMETABLES[usize::from(slow)][usize::from(blanked)];
        (self.alarm_line, self.alarm_cycle) = (0, 0);
    }

    /// Changes the processor's speed in mid-frame, leaving the beam where it is.
    pub(super) fn set_speed(&mut self, slow: bool, blanked: bool, accelerator: u32) {
        let (tick, debt) = (self.tick(), self.until_alarm.min(0));
        self.timetable = &TIMETABLES[usize::from(slow)][usize::from(blanked)];
        self.accelerator = i64::from(accelerator);
        self.alarm_cycle = self.cycle_at(self.alarm_line * TICKS_PER_LINE);
        self.until_alarm = if debt < 0 { debt } else { self.alarm_cycle - self.cycle_at(tick) };
    }

    /// The cycles that have been spent since `line` began.
    pub(super) fn spent_since(&self, line: u16) -> Cycles {
        let spent = self.alarm_cycle - self.until_alarm - self.cycle_at(line * TICKS_PER_LINE);
        spent.clamp(0, Cycles::MAX.into()) as Cycles
    }

    pub fn accelerator(&self) -> u32 {
        self.accelerator as u32
    }

    /// The first cycle on which the beam has reached `tick`.
    fn cycle_at(&self, tick: u16) -> i64 {
        let line = usize::from(tick / TICKS_PER_LINE).min(usize::from(LINES) - 1);
        let [start, end] = [line, line + 1].map(|line| i64::from(self.timetable[line]));
        let into_line = i64::from(tick) - line as i64 * i64::from(TICKS_PER_LINE);
        let share = ((end - start) * self.accelerator * into_line) as u64;
        start * self.accelerator + share.div_ceil(u64::from(TICKS_PER_LINE)) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_has_the_measured_number_of_cycles() {
        let totals = TIMETABLES.map(|speeds| speeds.map(|table| table[usize::from(LINES)]));
        assert_eq!(totals, [[22_882, 34_008], [15_634, 17_784]]);
    }

    #[test]
    fn sleeping_wakes_on_the_line_asked_for() {
        for accelerator in [1, 7, 2000] {
            let mut clock = Clock::new();
            clock.set_speed(false, false, accelerator);
            clock.set_alarm(LINES);
            for line in 0..LINES {
                clock.sleep_until(line * TICKS_PER_LINE);
                assert_eq!(clock.tick(), line * TICKS_PER_LINE);
            }
        }
    }
}
