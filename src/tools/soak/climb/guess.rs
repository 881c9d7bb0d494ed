//! Guesses at what is worth climbing: some records to beat, or a way through a branch to open.

use std::cmp::Reverse;

use fastrand::Rng;

use super::aim::{Aim, FAR, MOST_TARGETS, Target};
use super::ledger::{Ledger, hope};
use super::promise::promise;
use super::terms;
use crate::tools::soak::Soak;
use crate::tools::soak::chance::draw;
use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::outline::{Entry, Mark};
use crate::tools::soak::pool::{Family, Group};
use crate::tools::soak::roles::Mode;

const RUNS_FOR_RECORDS: u64 = 300;
const MANY_VALUES: usize = 16;

pub struct Guesser<'a> {
    pub soak: &'a Soak,
    pub ledger: &'a Ledger,
    pub rng: Rng,
}

impl Guesser<'_> {
    pub fn any_aim(&mut self) -> Aim {
        // The records come first, since most of a game's code lies further on in it.
        let chance_of_way = if self.soak.runs() < RUNS_FOR_RECORDS { 0.25 } else { 0.45 };
        let way = (self.rng.f64() < chance_of_way).then(|| self.any_way()).flatten();
        let (soak, ledger) = (self.soak, self.ledger);
        let weight =
            |it: &Group| promise(it, soak) * hope(ledger.in_vain(it) + ledger.total(it) / 8);
        way.unwrap_or_else(|| {
            let first = self.draw_record(weight, 0.3 * hope(ledger.on_way(None) / 8));
            self.records_with(first)
        })
    }

    /// For a game that is unlike those that have been tried, in which old failures count for nothing.
    /// A record with many steps leads through the whole of it.
    pub fn sequel(&mut self) -> Aim {
        let soak = self.soak;
        let steps =
            |it: &Group| it.family.gauge().map_or(0, |it| soak.atlas.pool.count_of_values(it));
        let weight = |record: &Group| promise(record, soak) * steps(record).min(256) as f64;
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

    fn add_helper(&mut self, aim: &mut Aim, chance: f64) {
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
        self.add_helper(&mut aim, 0.75);
        self.add_helper(&mut aim, 0.3);
        self.put_in_order(&mut aim.targets);
        if let Some(lives) = self.soak.atlas.lives.filter(|it| !aim.has(*it))
            && self.rng.f64() < 0.6
        {
            let place = self.rng.u32(..aim.targets.len() as u32).min(self.rng.u32(..3));
            aim.targets.insert(place as usize, Target::within(lives, FAR..=FAR));
        }
        aim
    }

    /// The calmest first, give or take a little.
    fn put_in_order(&mut self, targets: &mut [Target]) {
        let mut calmness = |gauge| self.soak.atlas.habits.calmness(gauge) * (0.25 + self.rng.f64());
        targets.sort_by_cached_key(|target| Reverse(calmness(target.gauge).to_bits()));
    }

    /// A way that has never been gone, or seldom.
    fn any_way(&mut self) -> Option<Aim> {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let branches = outline.entries.iter().enumerate();
        let lopsided = branches.filter(|(at, _)| atlas.passes[*at] > 0 && atlas.is_lopsided[*at]);
        let (weights, mut ways): (Vec<f64>, Vec<_>) =
            lopsided.filter_map(|(_, branch)| self.rarest_way(branch)).unzip();
        let (way, targets) = ways.swap_remove(draw(&mut self.rng, &weights, 0.5)?);
        let mut aim = self.aim_at(way, targets);
        if atlas.passes[way] > 0 && self.rng.u8(..4) != 0 {
            // It is the way's other occasions that are of interest now, such as the later levels.
            aim.leads.clear();
        }
        Some(aim)
    }

    /// A way once more, in a game in which a gauge has this value.
    pub fn encore(&mut self, way: Mark, (gauge, value): Mode) -> Aim {
        let targets = self.terms(way);
        let mut aim = self.aim_at(way, targets);
        aim.targets.insert(0, Target { is_gradual: false, ..Target::within(gauge, value..=value) });
        Aim { leads: vec![Family::Values(gauge)], ..aim }
    }

    fn aim_at(&mut self, way: Mark, mut targets: Vec<Target>) -> Aim {
        self.arrange_terms(&mut targets);
        let near = Family::Near(self.soak.subject.outline.owners[way] as u32);
        let mut aim = Aim { targets, leads: vec![near, Family::Code], way: Some(way) };
        // A term with many values shows the way by itself.
        let values = |target: &Target| self.soak.atlas.pool.count_of_values(target.gauge);
        if aim.targets.iter().all(|target| target.waits || values(target) < MANY_VALUES) {
            self.add_helper(&mut aim, 0.6);
        }
        aim
    }

    fn terms(&mut self, way: Mark) -> Vec<Target> {
        let outline = &self.soak.subject.outline;
        let mut targets = terms::targets(&outline.entries[outline.owners[way]], way, &mut self.rng);
        targets.retain(|it| !self.soak.atlas.reading.is_scratch(it.gauge, outline));
        targets
    }

    /// With its weight, and what its condition wants.
    fn rarest_way(&mut self, branch: &Entry) -> Option<(f64, (Mark, Vec<Target>))> {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let way = branch.ways.clone().min_by_key(|way| atlas.passes[*way])?;
        let targets = self.terms(way);
        let guards_code = atlas.guards_code(way, outline);
        // Random play is worst at meeting several terms at once.
        let terms = if guards_code { targets.len() + 2 } else { targets.len().max(1) } as f64;
        let rarity = (30.0 / (30.0 + atlas.passes[way] as f64)).sqrt();
        let weight = terms * terms * rarity * hope(self.ledger.on_way(Some(way)) / 2);
        let has_clue = guards_code || !targets.is_empty() || atlas.passes[way] > 0;
        has_clue.then_some((weight, (way, targets)))
    }

    /// Lives that are to be kept come first, and then what cannot be undone.
    fn arrange_terms(&mut self, targets: &mut Vec<Target>) {
        let atlas = &self.soak.atlas;
        for target in targets.iter_mut() {
            let drift = atlas.habits.drift_of_steps(target.gauge).unwrap_or_default();
            target.counts_down = drift < -0.5;
            target.waits = drift.abs() <= 0.5 && Some(target.gauge) != atlas.lives;
            let is_exact = target.range.start() == target.range.end();
            target.is_gradual = !target.waits || !is_exact || self.rng.bool();
        }
        self.put_in_order(targets);
        targets.sort_by_key(|target| (Some(target.gauge) != atlas.lives, target.waits));
        targets.truncate(MOST_TARGETS - 2);
    }
}
