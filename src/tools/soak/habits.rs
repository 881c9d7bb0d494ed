//! How each gauge tends to behave, which is all that tells a score from a scratch variable.

use rustc_hash::FxHashMap;

use super::gauges::{Gauge, Part, Settled};
use super::pool::{Family, Pool};

/// A gauge is calm if it changes in fewer than one in so many of the beats that change anything.
pub const CALM: f64 = 8.0;
const MOST_SETTLED_VALUES: usize = 16;
/// How many combinations of values the gauges of each stage may have between them.
const STAGE_SIZES: [f64; Gauge::STAGES] = [64.0, 8192.0, 1e9];

#[derive(Clone, Copy, Default)]
struct Habit {
    rises: u64,
    falls: u64,
}

#[derive(Default)]
pub struct Habits {
    habits: FxHashMap<Gauge, Habit>,
    /// The beats that changed anything.
    pub beats: u64,
}

impl Habits {
    /// A variable that has just been made goes neither way.
    pub fn note(&mut self, gauge: Gauge, has_risen: Option<bool>) {
        let habit = self.habits.entry(gauge).or_default();
        habit.rises += u64::from(has_risen != Some(false));
        habit.falls += u64::from(has_risen != Some(true));
    }

    pub fn add(&mut self, other: &Self) {
        self.beats += other.beats;
        for (&gauge, Habit { rises, falls }) in &other.habits {
            let habit = self.habits.entry(gauge).or_default();
            *habit = Habit { rises: habit.rises + rises, falls: habit.falls + falls };
        }
    }

    fn of(&self, gauge: Gauge) -> Habit {
        self.habits.get(&gauge).copied().unwrap_or_default()
    }

    /// How many beats go by for each change.
    pub fn calmness(&self, gauge: Gauge) -> f64 {
        let Habit { rises, falls } = self.of(gauge);
        (self.beats + 1) as f64 / (rises + falls + 1) as f64
    }

    /// From -1 for a gauge that only falls, as fuel does, to 1 for one that only rises.
    pub fn drift(&self, gauge: Gauge) -> f64 {
        let Habit { rises, falls } = self.of(gauge);
        (rises as f64 - falls as f64) / (rises + falls + 1) as f64
    }

    /// Chooses the gauges that make up each stage, the calmest first. Those that were chosen before
    /// keep their usual values, and so the stages seen so far keep their digests.
    pub fn settled(&self, pool: &Pool, before: &Settled) -> Settled {
        let candidates = pool.groups.iter().filter_map(|group| {
            let Family::Values(gauge) = group.family else { return None };
            let is_part = matches!(gauge, Gauge::Variable(_) | Gauge::Text(_) | Gauge::Element(..));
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
