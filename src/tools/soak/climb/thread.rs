//! One game that a climb keeps going, as a player with a rewind key would: it plays on from where
//! it stopped, and goes back only when it has lost, further each time that it loses there again.

use fastrand::Rng;

use super::floor::Moment;
use crate::tools::soak::plan::FURTHEST_BACK;

const LEAST_BACK: u32 = 24;
/// One in so many plays that gain nothing lets it go, since it may have come to a standstill.
const PLAYS_IN_VAIN: u8 = 12;

#[derive(Clone, Copy)]
pub struct Thread {
    pub end: Moment,
    /// How often it has been lost without getting any further.
    falls: u32,
}

impl Thread {
    pub fn new(end: Moment, is_lost: bool) -> Self {
        Self { end, falls: is_lost.into() }
    }

    /// How many frames before its end the next play starts.
    pub fn back(self, rng: &mut Rng) -> u32 {
        let furthest = FURTHEST_BACK.min(LEAST_BACK << self.falls.min(8));
        // What looked like a loss may be the only way on, as the building of a new wall is.
        if self.falls == 0 || self.falls > 2 && rng.u8(..4) == 0 {
            0
        } else {
            rng.u32(furthest / 4..=furthest)
        }
    }

    /// After a play on it that gained nothing.
    pub fn followed_to(self, end: Moment, is_lost: bool, rng: &mut Rng) -> Option<Self> {
        let is_further = end.frame > self.end.frame + u64::from(LEAST_BACK);
        let next = match is_lost && !is_further {
            true => Self { falls: self.falls + 1, ..self },
            false => Self::new(end, is_lost),
        };
        (rng.u8(..PLAYS_IN_VAIN) != 0).then_some(next)
    }
}
