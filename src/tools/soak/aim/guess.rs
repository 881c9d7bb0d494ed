//! Guesses at which records are worth beating, and in what order.

use std::cmp::Reverse;

use fastrand::Rng;

use super::ledger::{Ledger, hope};
use super::promise::{likeness, promise};
use super::{Aim, FAR, Target};
use crate::tools::soak::Soak;
use crate::tools::soak::chance::{draw, pick};
use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::outline::Mark;
use crate::tools::soak::pool::{Family, Group};

pub(super) const MANY_VALUES: usize = 16;

pub struct Guesser<'a> {
    pub soak: &'a Soak,
    pub ledger: &'a Ledger,
    pub rng: Rng,
}

impl Guesser<'_> {
    pub fn any_aim(&mut self) -> Aim {
        let way = self.rng.bool().then(|| self.any_way()).flatten();
        way.unwrap_or_else(|| self.any_records())
    }

    pub fn any_records(&mut self) -> Aim {
        let (soak, ledger) = (self.soak, self.ledger);
        let weight =
            |it: &Group| promise(it, soak) * hope(ledger.in_vain(it) + ledger.total(it) / 8);
        let first = self.draw_record(weight, 0.3 * hope(ledger.on_way(None) / 8));
        self.records_with(first)
    }

    /// The level, the lives, and then what shows the way through a level, for as long as that pays.
    pub fn main_line(&mut self) -> Option<Aim> {
        let (soak, ledger, atlas) = (self.soak, self.ledger, &self.soak.atlas);
        let weight = |record: &Group| {
            let Some(gauge) = record.family.gauge() else { return 0.0 };
            let steps = atlas.pool.count_of_values(gauge).min(MANY_VALUES) as f64;
            let is_other = ![atlas.level, atlas.lives].contains(&Some(gauge));
            let weight = promise(record, soak) * steps / MANY_VALUES as f64 * f64::from(is_other);
            weight * weight * hope(ledger.in_vain(record))
        };
        let score = self.draw_record(weight, 0.02)?;
        let mut aim = Aim::default();
        atlas.level.into_iter().for_each(|level| aim.add_record(Family::Highest(level)));
        aim.targets.extend(
            atlas.lives.filter(|_| self.rng.u8(..4) != 0).map(|it| Target::within(it, FAR..=FAR)),
        );
        if !self.add_gate(&mut aim, 0.35) {
            aim.add_record(score);
        }
        let in_vain = ledger.least_in_vain(&aim, &atlas.pool);
        (self.rng.f64() < hope(in_vain / 4)).then_some(aim)
    }

    /// The branch that lets the aim's first gauge step shows the way to the next step, as
    /// `if dots=0` does to the next level. It has gone that way as often as the step has been made.
    pub(super) fn add_gate(&mut self, aim: &mut Aim, chance: f64) -> bool {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let mut gauges = aim.targets.iter().map(|it| it.gauge);
        let variable =
            gauges.find(|it| Some(*it) != atlas.lives).map_or(0, |it| outline.variable_of(it));
        let is_step =
            |at: &usize| outline.entries[*at].read & outline.entries[*at].written & variable != 0;
        let steps: u64 =
            (0..outline.entries.len()).filter(is_step).map(|at| atlas.passes[at]).sum();
        let is_gate = |way: &Mark| {
            let (times, branch) = (atlas.passes[*way], outline.owners[*way]);
            times > 0
                && times.abs_diff(steps) <= steps / 4
                && 4 * times < atlas.passes[branch]
                && outline.entries[branch].compares()
        };
        let gates: Vec<Mark> =
            (outline.entries.len() + 1..outline.owners.len()).filter(is_gate).collect();
        let is_added = !gates.is_empty() && self.rng.f64() < chance;
        if is_added {
            aim.add_gap(pick(&mut self.rng, &gates));
        }
        is_added
    }

    /// For a game that is unlike those that have been tried, in which old failures count for nothing.
    /// A record with many steps leads through the whole of it.
    pub fn sequel(&mut self) -> Aim {
        let soak = self.soak;
        let steps =
            |it: &Group| it.family.gauge().map_or(0, |it| soak.atlas.pool.count_of_values(it));
        let weight = |record: &Group| {
            let likeness = likeness(record, soak);
            likeness * likeness * steps(record).min(256) as f64
        };
        let mut aim = Aim::default();
        self.draw_record(weight, 1.0).into_iter().for_each(|record| aim.add_record(record));
        aim
    }

    fn draw_record(&mut self, weight: impl Fn(&Group) -> f64, nothing: f64) -> Option<Family> {
        let groups = &self.soak.atlas.pool.groups;
        let weights: Vec<f64> = groups.iter().map(weight).collect();
        draw(&mut self.rng, &weights, nothing).map(|index| groups[index].family)
    }

    /// One of the most promising records that an aim does not have yet. A score shows the way from
    /// one level to the next.
    fn any_helper(&mut self, aim: &Aim) -> Option<Family> {
        let (soak, ledger) = (self.soak, self.ledger);
        let weight = |record: &Group| {
            let Some(gauge) = record.family.gauge().filter(|it| !aim.has(*it)) else { return 0.0 };
            // What changes all the time, and has been found to stop somewhere, is a clock.
            let spent = ledger.in_vain(record) * if soak.atlas.is_calm(gauge) { 1 } else { 64 };
            let weight = promise(record, soak) * hope(spent / 16);
            weight * weight
        };
        self.draw_record(weight, 0.3)
    }

    pub(super) fn add_helper(&mut self, aim: &mut Aim, chance: f64) {
        if self.rng.f64() < chance
            && let Some(record) = self.any_helper(aim)
        {
            aim.add_record(record);
        }
    }

    fn records_with(&mut self, first: Option<Family>) -> Aim {
        let mut aim = Aim::default();
        let Some(first) = first else {
            aim.leads = vec![Family::Code, Family::Code, Family::Values(Gauge::Stage(0))];
            return aim;
        };
        aim.add_record(first);
        if !self.add_gate(&mut aim, 0.3) {
            self.add_helper(&mut aim, 0.75);
            self.add_helper(&mut aim, 0.3);
            self.put_in_order(&mut aim.targets);
        }
        if let Some(lives) = self.soak.atlas.lives.filter(|it| !aim.has(*it))
            && self.rng.f64() < 0.6
        {
            let place = self.rng.u32(..aim.targets.len() as u32).min(self.rng.u32(..3));
            aim.targets.insert(place as usize, Target::within(lives, FAR..=FAR));
        }
        aim
    }

    /// The calmest first, give or take a little.
    pub(super) fn put_in_order(&mut self, targets: &mut [Target]) {
        let mut calmness = |gauge| self.soak.atlas.habits.calmness(gauge) * (0.25 + self.rng.f64());
        targets.sort_by_cached_key(|target| Reverse(calmness(target.gauge).to_bits()));
    }
}
