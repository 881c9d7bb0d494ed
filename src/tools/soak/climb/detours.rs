//! A lost life often costs far more to run than a move does, with its tune, its pause and its new
//! screen. So a climb learns the long ways through the code that never pay, and mostly stops there.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tools::soak::gauges::digest;
use crate::tools::soak::outline::Mark;

/// One that has never paid is still followed twice in so many times, since it may hold a fault.
const RAREST: u32 = 64;

#[derive(Default)]
pub struct Detours {
    /// How often each has been followed to its end, and how often that led higher.
    known: FxHashMap<i64, (u32, u32)>,
    /// The marks of the plays that took none. A detour is known by its other marks.
    ordinary: FxHashSet<Mark>,
    has_met_one: bool,
    /// The one that the game is on.
    current: Option<i64>,
    /// The effort of a beat, as a running median.
    usual: f64,
}

impl Detours {
    /// A beat that takes more effort than this is a detour.
    pub fn threshold(&self) -> u64 {
        60 + (self.usual * 3.0) as u64
    }

    /// Whether to go on with a beat that has passed these marks so far.
    pub fn follows(&mut self, marks: &[Mark], in_any_case: bool, rng: &mut Rng) -> bool {
        let unusual = marks.iter().filter(|mark| !self.ordinary.contains(mark));
        let detour = unusual.fold(0, |all, mark| all ^ digest(mark));
        let (times, gains) = self.known.get(&detour).copied().unwrap_or_default();
        let follows = in_any_case || rng.u32(0..=times.min(RAREST * (1 + gains))) < 2 + 4 * gains;
        (self.has_met_one, self.current) = (true, follows.then_some(detour));
        follows
    }

    /// Gives whether the beat was a detour.
    pub fn note_beat(&mut self, effort: u64, has_risen: bool) -> bool {
        let step = 1.0 + self.usual / 32.0;
        self.usual = (self.usual + if effort as f64 > self.usual { step } else { -step }).max(0.0);
        self.note_outcome(has_risen)
    }

    /// Gives whether the game was on a detour.
    pub fn note_outcome(&mut self, has_risen: bool) -> bool {
        let Some(detour) = self.current.take() else { return false };
        let (times, gains) = self.known.entry(detour).or_default();
        (*times, *gains) = (*times + 1, *gains + u32::from(has_risen));
        true
    }

    pub fn note_play(&mut self, marks: &[Mark]) {
        if !std::mem::take(&mut self.has_met_one) {
            self.ordinary.extend(marks);
        }
    }
}
