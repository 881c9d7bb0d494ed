//! When a climb goes back down, and when it gives up. All figures are effort.

use fastrand::Rng;

use super::aim::Height;
use super::tower::Tower;
use crate::tools::soak::chance::up_to;

/// The most floors that are pulled down at once.
const FURTHEST_RETREAT: u32 = 384;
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
    pub fn new(patience: u64, life: u64, rng: &mut Rng) -> Self {
        Self {
            best: None,
            stuck: 0,
            spent: 0,
            patience,
            life: life + 4 * patience,
            is_dogged: false,
            spent_at_last_gain: 0,
            spent_at_last_news: 0,
            top: None,
            spent_at_last_rise: 0,
            wait: LEAST_WAIT << (2 * rng.u32(0..4)),
            longest_wait: 0,
            retreat: 1,
        }
    }

    /// It waits for a gain twice as long as it took to get there, and not half as long.
    pub fn dogged(self) -> Self {
        Self { is_dogged: true, ..self }
    }

    /// For effort that was no fault of the aim's.
    pub fn excuse(&mut self, effort: u64) {
        (self.patience, self.life) = (self.patience + effort, self.life + effort);
    }

    /// It has long seen nothing new. A slow game, with a `long_beat`, is given longer.
    pub fn is_exhausted(&self, long_beat: u64) -> bool {
        self.spent > self.spent_at_last_news * 3 / 2 + 400 * long_beat.max(150)
    }

    pub fn has_given_up(&self, long_beat: u64) -> bool {
        let grace =
            if self.is_dogged { 2 * self.spent_at_last_gain } else { self.spent_at_last_gain / 2 };
        self.spent > self.spent_at_last_gain + grace + self.patience.max(1000 * long_beat)
            || self.spent > self.life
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
