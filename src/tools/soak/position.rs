//! The position of a game that stands still, as one number, whatever way it was come to.

use rustc_hash::FxHashMap;

use super::Soak;
use super::gauges::{Gauge, digest};
use super::sampler::Sampler;

/// Knows of each gauge whether it is part of a position.
#[derive(Default)]
pub struct Positions(FxHashMap<Gauge, bool>);

impl Positions {
    /// Counts, such as that of the moves made, are left out unless they are the level or `matter`.
    pub fn of(&mut self, sampler: &Sampler, soak: &Soak, matters: impl Fn(Gauge) -> bool) -> i64 {
        let is_part = |gauge: Gauge| {
            let is_count = soak.atlas.habits.is_count(gauge) && Some(gauge) != soak.atlas.level;
            soak.tells(gauge) && (!is_count || matters(gauge))
        };
        let values = sampler.meter.values().filter(|(_, value)| *value != 0);
        let parts = values.filter(|(it, _)| *self.0.entry(*it).or_insert_with(|| is_part(*it)));
        parts.fold(sampler.prompt, |position, part| position ^ digest(part))
    }

    /// That of working one out.
    pub fn effort(&self) -> u64 {
        self.0.len() as u64 / 4
    }
}
