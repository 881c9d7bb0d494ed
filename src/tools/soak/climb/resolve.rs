//! When a climb goes back down, and when it gives up. All figures are effort.

use fastrand::Rng;

use super::tower::Tower;
use crate::tools::soak::aim::{Aim, Height};
use crate::tools::soak::chance::up_to;

/// The most floors that are pulled down at once.
const FURTHEST_RETREAT: u32 = 384;
/// A score may have no end. The pool keeps it, and so another climb can take over.
const LIFE: u64 = 2_200_000;
/// A branch's terms do have an end, and the pool does not keep how near a game came to meeting them.
const LONG_LIFE: u64 = 7_000_000;
const LEAST_WAIT: u64 = 40_000;
const LEAST_PLAYS_BEFORE_RETREAT: u32 = 32;

pub struct Resolve {
    pub best: Option<Height>,
    /// The plays since the tower last grew a floor at the top.
    pub stuck: u32,
    pub spent: u64,
    /// How long it goes on without beating its best, and how long at most.
    patience: u64,
    life: u64,
    /// It waits for a gain twice as long as it took to get there, and not half as long.
    is_dogged: bool,
    spent_at_last_gain: u64,
    spent_at_last_news: u64,
    top: Option<Height>,
    spent_at_last_rise: u64,
    /// How long it stays on a floor: its own `wait`, and more if the last floors were hard.
    wait: u64,
    longest_wait: u64,
    /// How many floors the next retreat may take.
    retreat: u32,
}

impl Resolve {
    pub fn new(aim: &Aim, patience: u64, is_dogged: bool, rng: &mut Rng) -> Self {
        let life = if is_dogged || aim.has_terms() { LONG_LIFE } else { LIFE };
        Self {
            best: None,
            stuck: 0,
            spent: 0,
            patience,
            life: life + 2 * patience,
            is_dogged,
            spent_at_last_gain: 0,
            spent_at_last_news: 0,
            top: None,
            spent_at_last_rise: 0,
            wait: LEAST_WAIT << (2 * rng.u32(0..4)),
            longest_wait: 0,
            retreat: 1,
        }
    }

    /// For effort that was no fault of the aim's.
    pub fn excuse(&mut self, effort: u64) {
        self.patience += effort;
    }

    /// It has long seen nothing new. A slow game, with a `long_beat`, is given longer.
    pub fn is_exhausted(&self, long_beat: u64) -> bool {
        self.spent > self.spent_at_last_news * 3 / 2 + 400 * long_beat.max(150)
    }

    pub fn has_given_up(&self, long_beat: u64) -> bool {
        let grace =
            if self.is_dogged { 2 * self.spent_at_last_gain } else { self.spent_at_last_gain / 2 };
        self.spent > self.spent_at_last_gain + grace + self.patience.max(1000 * long_beat)
            || self.spent > self.life.max(6000 * long_beat)
            || self.is_exhausted(long_beat)
    }

    /// After each play. Floors that lead nowhere are pulled down, so that they are reached anew.
    pub fn take_stock(&mut self, tower: &mut Tower, effort: u64, has_news: bool, rng: &mut Rng) {
        (self.spent, self.stuck) = (self.spent + effort, self.stuck + 1);
        if has_news {
            self.spent_at_last_news = self.spent;
        }
        tower.trim();
        let waited = self.spent - self.spent_at_last_rise;
        if tower.top() > self.top {
            (self.spent_at_last_rise, self.stuck) = (self.spent, 0);
        }
        let is_overdue =
            self.stuck > LEAST_PLAYS_BEFORE_RETREAT && waited > self.wait + 3 * self.longest_wait;
        if tower.top() > self.best {
            (self.best, self.spent_at_last_gain, self.retreat) = (tower.top(), self.spent, 1);
            self.longest_wait = waited.max(self.longest_wait - self.longest_wait / 16);
        } else if tower.has_lower_floors() && (is_overdue || tower.is_dead_end()) {
            self.retreat = FURTHEST_RETREAT.min(self.retreat * 3 / 2 + 1);
            tower.pull_down(1 + up_to(rng, self.retreat - 1) as usize);
            (self.spent_at_last_rise, self.stuck) = (self.spent, 1);
        }
        self.top = tower.top();
    }
}
