//! What a search pushes: a few gauges, each towards some range, and perhaps a way through a branch.
//!
//! | | |
//! |---|---|
//! | `guess`, `promise` | the choice of records |
//! | `ways`, `terms` | the choice of a way, and what its condition wants |
//! | `ledger` | what has been tried in vain |

mod guess;
mod ledger;
mod promise;
mod terms;
mod ways;

pub use guess::Guesser;
pub use ledger::{LEAST_PATIENCE, Ledger, hope};

use std::ops::RangeInclusive;

use super::Soak;
use super::gauges::{Gauge, Meter, steps};
use super::outline::Mark;
use super::pool::Family;
use super::walk::Walk;

pub const MOST_TARGETS: usize = 7;
/// Beyond any gauge's value.
pub const FAR: i64 = 1 << 40;

/// How often the game has gone the way that is aimed at, and then how near it is to each target.
/// A figure counts before the next, as a level does before its score.
pub type Height = [i64; 1 + MOST_TARGETS];

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub gauge: Gauge,
    pub range: RangeInclusive<i64>,
    /// Whether a nearer value is better. A room's number says nothing of how far off the room is.
    pub is_gradual: bool,
    /// The bricks that are left are not yet none, before the first wall is built.
    pub counts_down: bool,
    /// It comes and goes, and so counts only once the targets before it are met.
    pub waits: bool,
}

/// With no targets and no way, a climb only looks around.
#[derive(Default)]
pub struct Aim {
    pub targets: Vec<Target>,
    /// The families of the pool that are good to start from.
    pub leads: Vec<Family>,
    /// It is to be gone as often as can be.
    pub way: Option<Mark>,
    /// The way whose branch `Gauge::Gap` is of.
    pub gate: Option<Mark>,
    /// The way wants several things at once, and has hardly ever been gone.
    pub is_secret: bool,
}

/// What a height needs that the meter does not have.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub arrivals: i64,
    pub gap: Option<i64>,
}

impl Aim {
    /// `record` is a `Highest` or a `Lowest`.
    pub fn add_record(&mut self, record: Family) {
        let far = if matches!(record, Family::Highest(_)) { FAR } else { -FAR };
        self.targets.extend(record.gauge().map(|gauge| Target::within(gauge, far..=far)));
        self.leads.push(record);
    }

    pub fn has(&self, gauge: Gauge) -> bool {
        self.targets.iter().any(|target| target.gauge == gauge)
    }

    pub fn is_for_records(&self) -> bool {
        self.way.is_none() && !self.targets.is_empty()
    }

    pub fn has_terms(&self) -> bool {
        self.targets.iter().any(Target::is_term)
    }

    /// Nothing shows the way but how close its branch comes to turning.
    pub fn is_blind(&self) -> bool {
        self.way.is_some() && self.targets.is_empty()
    }

    /// Whether all that the way's condition is known to want is so.
    pub fn is_ripe(&self, height: &Height) -> bool {
        let mut figures = self.targets.iter().zip(&height[1..]);
        self.has_terms() && figures.all(|(target, figure)| !target.is_term() || *figure == 0)
    }

    /// It changes when any search beats one of its records, or comes to new code.
    pub fn progress(&self, soak: &Soak) -> (Vec<i64>, u64) {
        let best = |target: &Target| Some(soak.atlas.pool.group(target.record())?.best().merit);
        let records = self.targets.iter().filter_map(best);
        (records.collect(), soak.spent_at_last_code)
    }

    /// Of a game at that height.
    pub fn standing(&self, height: &Height) -> Standing {
        let index = self.targets.iter().position(|target| target.gauge == Gauge::Gap);
        Standing { arrivals: height[0], gap: index.map(|index| -height[1 + index] - FAR) }
    }

    pub fn add_gap(&mut self, gate: Mark) {
        self.targets.push(Target::within(Gauge::Gap, -FAR..=-FAR));
        self.gate = Some(gate);
    }

    /// Before a beat that is to be followed.
    pub fn watch(&self, walk: &mut Walk) {
        let branch = |way: Mark| walk.soak.subject.outline.owners[way];
        (walk.watcher.followed, walk.monkey.aim) = (self.gate.map(branch), self.way.map(branch));
    }

    /// After a beat that began at the watcher's `time`.
    pub fn follow(&self, standing: &mut Standing, walk: &mut Walk, time: u64) {
        let gap = walk.watcher.gap.take().map(steps).or(standing.gap);
        let was_gone =
            |way: Option<Mark>| way.is_some_and(|it| walk.watcher.last_passed[it] > time);
        standing.gap = gap.filter(|_| !was_gone(self.gate));
        standing.arrivals += i64::from(was_gone(self.way));
    }

    pub fn height(&self, Standing { arrivals, gap }: Standing, meter: &Meter) -> Height {
        let (mut height, mut is_met) = ([-2 * FAR; 1 + MOST_TARGETS], true);
        height[0] = arrivals;
        for (figure, target) in height[1..].iter_mut().zip(&self.targets) {
            if is_met || !target.waits {
                let is_gap = target.gauge == Gauge::Gap;
                *figure = -target.distance(if is_gap { gap } else { meter.value(target.gauge) });
                is_met &= *figure == 0;
            }
        }
        height
    }
}

impl Target {
    pub fn within(gauge: Gauge, range: RangeInclusive<i64>) -> Self {
        Self { gauge, counts_down: *range.end() == -FAR, range, is_gradual: true, waits: false }
    }

    /// The one that leads towards it.
    fn record(&self) -> Family {
        if self.counts_down { Family::Lowest(self.gauge) } else { Family::Highest(self.gauge) }
    }

    /// It can be met, as a record cannot.
    fn is_term(&self) -> bool {
        *self.range.start() < FAR && *self.range.end() > -FAR
    }

    fn distance(&self, value: Option<i64>) -> i64 {
        let value = value.unwrap_or(if self.counts_down { FAR } else { 0 });
        let distance = (self.range.start() - value).max(value - self.range.end()).max(0);
        if self.is_gradual { distance } else { distance.min(1) }
    }
}
