//! The last minute of play, as copies of the run to go back to.

use std::collections::VecDeque;

use super::controls::Given;
use super::run::Run;

const SECONDS: f64 = 60.0;
/// A copy is about 100 KB, so a minute's take about 50 MB.
const TICKS_BETWEEN: u64 = 6;
/// Going back is twice as fast as playing.
pub const TICKS_PER_STEP_BACK: u64 = TICKS_BETWEEN / 2;

#[derive(Clone)]
pub struct Moment {
    pub run: Run,
    pub given: Given,
    /// How many events the recording had.
    pub recorded: usize,
}

#[derive(Default)]
pub struct History {
    moments: VecDeque<Moment>,
    ticks_to_next: u64,
}

impl History {
    /// Called as each tick of play begins. Ticks are real time, whatever the machine's speed.
    pub fn note(&mut self, ticks_per_second: f64, now: impl FnOnce() -> Moment) {
        if self.ticks_to_next == 0 {
            self.ticks_to_next = TICKS_BETWEEN;
            if ((self.moments.len().saturating_sub(1)) as u64 * TICKS_BETWEEN) as f64
                > SECONDS * ticks_per_second
            {
                self.moments.pop_front();
            }
            self.moments.push_back(now());
        }
        self.ticks_to_next -= 1;
    }

    pub fn latest(&mut self) -> Option<&mut Moment> {
        self.moments.back_mut()
    }

    /// Takes the latest moment out. It is noted again if play goes on from there.
    pub fn step_back(&mut self) -> Option<Moment> {
        self.ticks_to_next = 0;
        self.moments.pop_back()
    }
}
