//! Which gauges play the parts that most games have, judging by their habits.

use std::cmp::Reverse;

use super::atlas::Atlas;
use super::gauges::{Gauge, steps};
use super::outline::Outline;
use super::pool::{Family, Group};
use crate::syntax::Kind;

const MOST_LIVES: usize = 7;
const MOST_LEVELS: usize = 64;
const CALMNESS_OF_A_LEVEL: f64 = 128.0;
const MOST_MODES: usize = 3;
const MOST_VALUES_OF_A_MODE: usize = 3;
const CALMNESS_OF_A_MODE: f64 = 256.0;

/// A gauge with a value.
pub type Mode = (Gauge, i64);

/// The numbers that have been seen with no more than so many values.
fn with_few_values(atlas: &Atlas, most: usize) -> impl Iterator<Item = (Gauge, &Group)> {
    atlas.pool.groups.iter().filter_map(move |group| match group.family {
        Family::Values(gauge) if gauge.is_plain_number() && group.cells.len() <= most => {
            Some((gauge, group))
        }
        _ => None,
    })
}

/// Lives are few, and seldom change but to go down. They are shown, if anything is.
pub fn lives(atlas: &Atlas, outline: &Outline) -> Option<Gauge> {
    let runs_out = |(gauge, values): &(Gauge, &Group)| {
        atlas.is_calm(*gauge)
            && atlas.habits.drift_of_steps(*gauge).is_some_and(|drift| drift < -0.5)
            && values.cells.iter().any(|cell| cell.member <= steps(1.0))
    };
    let is_hidden = |gauge| outline.variable_of(gauge) & outline.shown == 0;
    let candidates = with_few_values(atlas, MOST_LIVES).filter(runs_out).map(|(gauge, _)| gauge);
    candidates.min_by_key(|it| (is_hidden(*it), atlas.habits.calmness(*it) as u64))
}

/// The level is the calmest of the tallies that go up by ones.
pub fn level(atlas: &Atlas) -> Option<Gauge> {
    let counts_up = |(gauge, values): &(Gauge, &Group)| {
        let highest = values.cells.iter().map(|cell| cell.member).max().unwrap_or_default();
        atlas.habits.drift_of_steps(*gauge).is_some_and(|drift| drift > 0.8)
            && atlas.habits.calmness(*gauge) > CALMNESS_OF_A_LEVEL
            && highest <= steps(values.cells.len() as f64)
    };
    let tallies = with_few_values(atlas, MOST_LEVELS).filter(counts_up).map(|(gauge, _)| gauge);
    tallies.max_by_key(|it| {
        (atlas.pool.count_of_values(*it).min(4), atlas.habits.calmness(*it) as u64)
    })
}

/// The values, other than 0, of the variables that are tested but hardly ever change, such as the
/// number of players.
pub fn modes(atlas: &Atlas, outline: &Outline) -> Vec<Mode> {
    let is_mode = |(gauge, _): &(Gauge, &Group)| {
        matches!(gauge, Gauge::Variable(name) if name.kind() != Kind::String)
            && atlas.habits.calmness(*gauge) > CALMNESS_OF_A_MODE
            && outline.variable_of(*gauge) & outline.tested != 0
            && !atlas.reading.is_scratch(*gauge, outline)
    };
    let mut modes: Vec<_> = with_few_values(atlas, MOST_VALUES_OF_A_MODE).filter(is_mode).collect();
    modes.retain(|(_, values)| values.cells.len() > 1);
    modes.sort_by_key(|(gauge, _)| Reverse(atlas.habits.calmness(*gauge) as u64));
    let values = modes
        .into_iter()
        .take(MOST_MODES)
        .flat_map(|(gauge, values)| values.cells.iter().map(move |cell| (gauge, cell.member)));
    values.filter(|(_, value)| *value != 0).collect()
}
