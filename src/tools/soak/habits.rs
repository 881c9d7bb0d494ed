//! How each gauge tends to behave, which is all that tells a score from a scratch variable.

use rustc_hash::FxHashMap;

use super::gauges::{Gauge, Part, Settled};
use super::pool::{Family, Pool};

/// A gauge is calm if it changes in fewer than one in so many of the beats that change anything.
pub const CALM: f64 = 8.0;
/// In beats.
const BURST: u64 = 3;
const MOST_SETTLED_VALUES: usize = 16;
/// How many combinations of values the gauges of each stage may have between them.
const STAGE_SIZES: [f64; Gauge::STAGES] = [64.0, 8192.0, 1e9];

#[derive(Clone, Copy, Default)]
struct Habit {
    rises: u64,
    falls: u64,
    /// The changes that were made from the old value, as by `s=s+1` and not by `s=0`.
    steps_up: u64,
    steps_down: u64,
    /// How often the player's move has been seen to decide it.
    sways: u64,
    /// The changes that came soon after another, and the time of the last.
    bursts: u64,
    last_change: u64,
}

#[derive(Default)]
pub struct Habits {
    habits: FxHashMap<Gauge, Habit>,
    /// The beats that changed anything.
    pub beats: u64,
    /// Counts beats too, and leaps between plays.
    time: u64,
}

impl Habits {
    pub fn note_new_play(&mut self) {
        self.time += BURST;
    }

    pub fn note_beat(&mut self) {
        (self.beats, self.time) = (self.beats + 1, self.time + 1);
    }

    pub fn note(&mut self, gauge: Gauge, has_risen: bool, is_step: bool) {
        let habit = self.habits.entry(gauge).or_default();
        habit.bursts +=
            u64::from(self.time - std::mem::replace(&mut habit.last_change, self.time) <= BURST);
        habit.rises += u64::from(has_risen);
        habit.falls += u64::from(!has_risen);
        habit.steps_up += u64::from(is_step && has_risen);
        habit.steps_down += u64::from(is_step && !has_risen);
    }

    pub fn note_sway(&mut self, gauges: &[Gauge]) {
        // A move that changes everything, as one that starts a game does, says little of each.
        let share = 100_000 / (gauges.len() as u64 + 2).pow(2);
        gauges.iter().for_each(|it| self.habits.entry(*it).or_default().sways += share);
    }

    /// More than by the odd move that happens to end a game.
    pub fn is_often_swayed(&self, gauge: Gauge) -> bool {
        self.sways(gauge) > 20_000
    }

    pub fn sways(&self, gauge: Gauge) -> u64 {
        self.of(gauge).sways
    }

    pub fn add(&mut self, other: &Self) {
        self.beats += other.beats;
        for (&gauge, theirs) in &other.habits {
            let ours = self.habits.entry(gauge).or_default();
            ours.rises += theirs.rises;
            ours.falls += theirs.falls;
            ours.steps_up += theirs.steps_up;
            ours.steps_down += theirs.steps_down;
            ours.bursts += theirs.bursts;
            ours.sways += theirs.sways;
        }
    }

    /// Those that have ever changed, in order.
    pub fn gauges(&self) -> Vec<Gauge> {
        let mut gauges: Vec<Gauge> = self.habits.keys().copied().collect();
        gauges.sort_unstable();
        gauges
    }

    fn of(&self, gauge: Gauge) -> Habit {
        self.habits.get(&gauge).copied().unwrap_or_default()
    }

    /// How many beats go by for each change. A bullet is seldom in flight, but is not calm.
    pub fn calmness(&self, gauge: Gauge) -> f64 {
        let Habit { rises, falls, bursts, .. } = self.of(gauge);
        let changes = (rises + falls + 1) as f64;
        let overall = (self.beats + 1) as f64 / changes;
        if bursts as f64 > changes * 0.6 { overall.min(2.0) } else { overall }
    }

    /// From -1 for a gauge that only falls, as fuel does, to 1 for one that only rises.
    pub fn drift(&self, gauge: Gauge) -> f64 {
        let Habit { rises, falls, .. } = self.of(gauge);
        (rises as f64 - falls as f64) / (rises + falls + 1) as f64
    }

    /// As `drift`, for a tally. Being set back at each new life or level does not count.
    pub fn drift_of_steps(&self, gauge: Gauge) -> Option<f64> {
        let Habit { steps_up: up, steps_down: down, rises, falls, .. } = self.of(gauge);
        let others = if up > down { rises - up } else { falls - down };
        (up + down > 0).then(|| (up as f64 - down as f64) / (up + down + others / 2) as f64)
    }

    /// It steps only one way, as the moves made or the time left do.
    pub fn is_count(&self, gauge: Gauge) -> bool {
        self.drift_of_steps(gauge).is_some_and(|drift| drift.abs() > 0.9)
    }

    /// Chooses the gauges that make up each stage, the calmest first. Those that were chosen before
    /// keep their usual values, and so the stages seen so far keep their digests.
    pub fn settled(&self, pool: &Pool, before: &Settled) -> Settled {
        let candidates = pool.groups.iter().filter_map(|group| {
            let Family::Values(gauge) = group.family else { return None };
            let is_part = gauge.is_plain();
            let (calmness, values) = (self.calmness(gauge), group.cells.len());
            let usual = group.cells.iter().max_by_key(|cell| cell.visits)?.member;
            (is_part && values <= MOST_SETTLED_VALUES && calmness >= CALM)
                .then_some((calmness, gauge, values, usual))
        });
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut combinations = 1.0;
        let part = |(_, gauge, values, usual): (f64, Gauge, usize, i64)| {
            combinations *= values as f64;
            let first_stage = STAGE_SIZES.iter().position(|&size| combinations <= size)?;
            Some((
                gauge,
                Part { usual: before.get(&gauge).map_or(usual, |it| it.usual), first_stage },
            ))
        };
        candidates.into_iter().map_while(part).collect()
    }
}
