//! What a climb pushes: a few gauges, each towards some range, and perhaps a way through a branch.

use std::ops::RangeInclusive;

use crate::tools::soak::gauges::{Gauge, Meter};
use crate::tools::soak::outline::Mark;
use crate::tools::soak::pool::Family;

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

    pub fn height(&self, arrivals: usize, meter: &Meter) -> Height {
        let (mut height, mut is_met) = ([-2 * FAR; 1 + MOST_TARGETS], true);
        height[0] = arrivals as i64;
        for (figure, target) in height[1..].iter_mut().zip(&self.targets) {
            if is_met || !target.waits {
                *figure = -target.distance(meter);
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

    /// It can be met, as a record cannot.
    fn is_term(&self) -> bool {
        *self.range.start() < FAR && *self.range.end() > -FAR
    }

    fn distance(&self, meter: &Meter) -> i64 {
        let value = meter.value(self.gauge).unwrap_or(if self.counts_down { FAR } else { 0 });
        let distance = (self.range.start() - value).max(value - self.range.end()).max(0);
        if self.is_gradual { distance } else { distance.min(1) }
    }
}
