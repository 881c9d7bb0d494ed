//! What a play, or a search's turn of many plays, hands in at the end of a round.

use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::Incident;
use super::gauges::Gauge;
use super::habits::Habits;
use super::hang::Circle;
use super::levers::Trial;
use super::pool::{Family, Index, Pool, Sighting, Verdict};
use super::sampler::Reading;
use super::trail::{Spot, Waypoint};
use super::vocabulary::Lesson;

#[derive(Default)]
pub struct Report {
    /// Each with the leg on which it was made.
    pub hauls: Vec<(Spot, Haul)>,
    /// Those on the way to what it has seen.
    pub waypoints: Vec<Waypoint>,
    /// How many plays have passed each mark. It is empty until the first has begun.
    pub passes: Vec<u64>,
    /// The values that have been looked up in the pool, and the cells that were known.
    pub seen: FxHashSet<(Gauge, i64, i64)>,
    pub visited: Vec<Index>,
    pub closest: FxHashMap<(u32, i64), i64>,
    pub habits: Habits,
    pub trials: Vec<Trial>,
    pub reading: Reading,
    pub has_listened: bool,
    pub circle: Option<Circle>,
    pub lessons: Vec<Lesson>,
    /// It is part of `effort`.
    pub effort_of_survey: u64,
    pub effort: u64,
    pub frames: u64,
    pub plays: u64,
}

/// What one play has that is worth keeping.
#[derive(Default)]
pub struct Haul {
    pub sightings: Vec<Sighting>,
    /// Each with the frames that were complete when it had happened.
    pub incidents: Vec<(Incident, u64)>,
    /// Where the records are among the sightings.
    records: FxHashMap<(Family, i64), usize>,
}

impl Haul {
    pub fn is_empty(&self) -> bool {
        self.sightings.is_empty() && self.incidents.is_empty()
    }

    pub fn last_frame_kept(&self) -> u64 {
        self.sightings.iter().map(|sighting| sighting.frame).max().unwrap_or_default()
    }

    /// Gives whether it is news.
    pub fn add(&mut self, sighting: Sighting, pool: &Pool, visited: &mut Vec<Index>) -> bool {
        let verdict = pool.judge(&sighting);
        match verdict {
            Verdict::Nothing => {}
            Verdict::Known(index) => visited.push(index),
            _ if matches!(sighting.family, Family::Code | Family::Values(_)) => {
                self.sightings.push(sighting);
            }
            _ => {
                let key = (sighting.family, sighting.member);
                let index = *self.records.entry(key).or_insert(self.sightings.len());
                match self.sightings.get_mut(index) {
                    Some(record) if record.merit >= sighting.merit => return false,
                    Some(record) => *record = sighting,
                    None => self.sightings.push(sighting),
                }
            }
        }
        verdict == Verdict::News
    }
}
