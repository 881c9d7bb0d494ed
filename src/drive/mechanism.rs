//! The motor, the head and the light: how long a real drive takes. Unless it is asked to, the
//! computer does not wait for any of it.

use crate::cost::files::{self as cost, Microseconds};
use serde::{Deserialize, Serialize};

/// The light stays on long enough to be seen.
const AFTERGLOW_FRAMES: u64 = 10;
const DIRECTORY_TRACK: u8 = 18;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mechanism {
    pub takes_real_time: bool,
    /// What the computer has yet to wait for.
    owed: Microseconds,
    needs_motor: bool,
    /// The last track that was asked for by its number.
    track: Option<u8>,
    /// The frames in which the light goes out and the motor stops.
    lit_until: u64,
    turns_until: u64,
}

impl Mechanism {
    pub(super) fn pass_bytes(&mut self, count: usize) {
        self.owe(cost::BUS_BYTE, count);
    }

    pub fn answer_call(&mut self) {
        self.owe(cost::BUS_CALL, 1);
    }

    /// The head starts over the directory.
    pub(super) fn seek(&mut self, track: u8) {
        let from = self.track.replace(track).unwrap_or(DIRECTORY_TRACK);
        self.work(cost::STEP, from.abs_diff(track).into());
    }

    /// Does something `count` times for which the disk has to turn.
    pub(super) fn work(&mut self, time: Microseconds, count: usize) {
        self.needs_motor |= count > 0;
        self.owe(time, count);
    }

    /// The time that the computer has to wait, in `frame`, for what it has just asked.
    pub fn take_delay(&mut self, frame: u64, frames_per_second: f64) -> Microseconds {
        let needs_motor = std::mem::take(&mut self.needs_motor);
        self.owe(cost::SPIN_UP, usize::from(needs_motor && frame >= self.turns_until));
        let owed = std::mem::take(&mut self.owed);
        let delay = if self.takes_real_time { owed } else { 0 };
        let frames = |time| (f64::from(time) / 1e6 * frames_per_second) as u64;
        let end = frame + frames(delay);
        self.lit_until = self.lit_until.max(end + AFTERGLOW_FRAMES);
        if needs_motor {
            self.turns_until = end + frames(cost::RUN_ON);
        }
        delay
    }

    pub(super) fn is_lit(&self, frame: u64) -> bool {
        frame < self.lit_until
    }

    fn owe(&mut self, time: Microseconds, count: usize) {
        let count = count.try_into().unwrap_or(Microseconds::MAX);
        self.owed = self.owed.saturating_add(time.saturating_mul(count));
    }
}
