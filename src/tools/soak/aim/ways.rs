//! Guesses at which way through a branch is worth opening, and at what leads there.

use super::guess::{Guesser, MANY_VALUES};
use super::ledger::hope;
use super::{Aim, FAR, MOST_TARGETS, Target, terms};
use crate::tools::soak::atlas::STATEMENTS_BEHIND;
use crate::tools::soak::chance::{draw, pick};
use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::outline::{Entry, Mark};
use crate::tools::soak::pool::Family;
use crate::tools::soak::roles::Mode;

const PASSES_OF_A_SECRET: u64 = 32;

impl Guesser<'_> {
    /// A way to code that has never run, or with the weight of `reluctance` none.
    pub fn way_to_new_code(&mut self, reluctance: f64) -> Option<Aim> {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        self.way_among(|way| atlas.code_behind(way, outline) > 0, reluctance)
    }

    /// A way that has never been gone, or seldom.
    pub fn any_way(&mut self) -> Option<Aim> {
        self.way_among(|_| true, 0.5)
    }

    fn way_among(&mut self, is_wanted: impl Fn(Mark) -> bool, nothing: f64) -> Option<Aim> {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let branches = outline.entries.iter().enumerate();
        let lopsided = branches.filter(|(at, _)| atlas.passes[*at] > 0 && atlas.is_lopsided[*at]);
        let (weights, mut ways): (Vec<f64>, Vec<_>) = lopsided
            .filter_map(|(_, branch)| self.rarest_way(branch))
            .filter(|it| is_wanted(it.1.0))
            .unzip();
        let (way, targets) = ways.swap_remove(draw(&mut self.rng, &weights, nothing)?);
        let mut aim = self.aim_at(way, targets);
        if atlas.passes[way] > 0 && self.rng.bool() {
            self.add_extreme(&mut aim, way);
        }
        if atlas.passes[way] > 0 && self.rng.u8(..4) != 0 {
            // It is the way's other occasions that are of interest now, such as the later levels.
            aim.leads.clear();
        }
        Some(aim)
    }

    /// Code that has seldom run has seen few values, so one that it reads is pushed up or down.
    fn add_extreme(&mut self, aim: &mut Aim, way: Mark) {
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let first = outline.after(way).unwrap_or(outline.entries.len());
        let behind = (first..outline.entries.len()).take(STATEMENTS_BEHIND);
        let rare = behind.take_while(|at| atlas.passes[*at] <= 2 * atlas.passes[way]);
        let read = rare.fold(0, |all, at| all | outline.entries[at].read);
        let mut gauges = atlas.habits.gauges();
        gauges.retain(|&it| {
            outline.variable_of(it) & read != 0
                && it.is_ordered()
                && !atlas.reading.is_scratch(it, outline)
                && !aim.has(it)
        });
        if !gauges.is_empty() && aim.targets.len() < MOST_TARGETS {
            let far = pick(&mut self.rng, &[FAR, FAR, -FAR]);
            aim.targets.push(Target::within(pick(&mut self.rng, &gauges), far..=far));
        }
    }

    /// A way once more, in a game in which a gauge has this value.
    pub fn encore(&mut self, way: Mark, (gauge, value): Mode) -> Aim {
        let targets = self.terms(way);
        let mut aim = self.aim_at(way, targets);
        aim.targets.insert(0, Target { is_gradual: false, ..Target::within(gauge, value..=value) });
        Aim { leads: vec![Family::Values(gauge)], is_secret: true, ..aim }
    }

    fn aim_at(&mut self, way: Mark, mut targets: Vec<Target>) -> Aim {
        self.arrange_terms(&mut targets);
        let near = Family::Near(self.soak.subject.outline.owners[way] as u32);
        let is_secret = targets.len() > 1 && self.soak.atlas.passes[way] < PASSES_OF_A_SECRET;
        // A condition with terms wants a game that has got on, more than it wants a close call.
        let mut leads = vec![near, Family::Code];
        match targets.is_empty() {
            true => leads.extend([near, near]),
            false => leads.extend([Family::Code, Family::Highest(Gauge::Progress)]),
        }
        leads.extend(targets.iter().filter(|it| !it.waits).map(Target::record));
        let mut aim = Aim { targets, leads, way: Some(way), gate: None, is_secret };
        // A term with many values shows the way by itself.
        let values = |target: &Target| self.soak.atlas.pool.count_of_values(target.gauge);
        if aim.targets.iter().all(|target| target.waits || values(target) < MANY_VALUES) {
            match self.rng.u8(..8) {
                0..2 if aim.targets.is_empty() => aim.add_gap(way),
                2..7 if aim.targets.is_empty() => {}
                _ if self.add_gate(&mut aim, 0.4) => {}
                _ => self.add_helper(&mut aim, 0.6),
            }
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
        let behind = atlas.code_behind(way, outline);
        let (guards_code, prize) = (behind > 0, (behind.max(1).pow(3) as f64).sqrt());
        // Random play is worst at meeting several terms at once.
        let terms = if guards_code { targets.len() + 2 } else { targets.len().max(1) } as f64;
        let rarity = (30.0 / (30.0 + atlas.passes[way] as f64)).sqrt();
        // There is hope for as long as the calls get closer.
        let calls = atlas.pool.group(Family::Near(outline.owners[way] as u32));
        let spent = self.ledger.on_way(Some(way));
        let in_vain = calls.filter(|_| guards_code).map_or(spent, |it| self.ledger.in_vain(it));
        let weight = terms * terms * rarity * prize * hope(in_vain / 2 + spent / 16);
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
