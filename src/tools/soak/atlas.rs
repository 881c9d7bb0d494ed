//! All that the explorer has learned of a game.

use super::game::Game;
use super::gauges::{Gauge, Settled};
use super::habits::{CALM, Habits};
use super::levers::Levers;
use super::outline::{Mark, Outline};
use super::pool::Pool;
use super::report::Report;
use super::roles::{self, Mode};
use super::sampler::Reading;
use super::trail::{Checkpoints, Spot};

const MOST_CHECKPOINTS: usize = 1000;
/// No more of the code that a way leads to is looked at.
pub const STATEMENTS_BEHIND: usize = 8;
/// A branch is lopsided if one of its ways has been taken in this many times fewer plays than another.
const LOPSIDED: u64 = 20;

pub struct Atlas {
    pub origin: Spot,
    pub checkpoints: Checkpoints,
    pub pool: Pool,
    /// How many plays have passed each mark.
    pub passes: Vec<u64>,
    /// The branches that have not gone every way yet.
    pub is_open: Vec<bool>,
    /// Those too that seldom go some way.
    pub is_lopsided: Vec<bool>,
    pub habits: Habits,
    pub levers: Levers,
    pub has_listened: bool,
    pub reading: Reading,
    /// As `roles` has last guessed them.
    pub lives: Option<Gauge>,
    pub level: Option<Gauge>,
    pub modes: Vec<Mode>,
    pub settled: Settled,
    pub plans: u64,
}

impl Atlas {
    pub fn new(origin: &Game, outline: &Outline) -> Self {
        Self {
            origin: Spot::origin(origin.frame()),
            checkpoints: Checkpoints::new(origin.clone().into(), MOST_CHECKPOINTS),
            pool: Pool::default(),
            passes: vec![0; outline.owners.len()],
            is_open: outline.entries.iter().map(|entry| !entry.ways.is_empty()).collect(),
            is_lopsided: outline.entries.iter().map(|entry| !entry.ways.is_empty()).collect(),
            habits: Habits::default(),
            levers: Levers::default(),
            has_listened: false,
            lives: None,
            level: None,
            modes: Vec::new(),
            reading: Reading::of(outline),
            settled: Settled::default(),
            plans: 0,
        }
    }

    /// How many statements a way leads straight to, before one that has ever run.
    pub fn code_behind(&self, way: Mark, outline: &Outline) -> usize {
        let first = outline.after(way).unwrap_or(outline.entries.len());
        let statements = (first..outline.entries.len()).filter(|at| outline.entries[*at].counts());
        statements.take_while(|at| self.passes[*at] == 0).take(STATEMENTS_BEHIND).count()
    }

    pub fn is_calm(&self, gauge: Gauge) -> bool {
        self.habits.calmness(gauge) >= CALM
    }

    /// Whether a report has a statement that had never run.
    pub fn is_new_code(&self, report: &Report, outline: &Outline) -> bool {
        let mut statements = report.passes.iter().zip(&self.passes).take(outline.entries.len());
        statements.any(|(theirs, ours)| *theirs > 0 && *ours == 0)
    }

    /// Gives whether it saw anything new.
    pub fn absorb(&mut self, report: &mut Report, outline: &Outline) -> bool {
        let mut is_news = self.count_passes(report.passes.iter().copied().enumerate(), outline);
        self.habits.add(&report.habits);
        report.trials.drain(..).for_each(|trial| self.levers.learn(trial));
        self.reading.add(&report.reading);
        self.has_listened |= report.has_listened;
        report.visited.iter().for_each(|&index| self.pool.visit(index));
        report.waypoints.drain(..).for_each(|(spot, game)| self.checkpoints.keep(&spot, game));
        for (leg, haul) in &report.hauls {
            for sighting in &haul.sightings {
                is_news |=
                    self.pool.offer(sighting, leg) && sighting.family.gauge() != Some(Gauge::Age);
            }
        }
        is_news
    }

    pub fn count_passes(
        &mut self,
        marks: impl Iterator<Item = (Mark, u64)>,
        outline: &Outline,
    ) -> bool {
        let mut is_news = false;
        for (mark, plays) in marks.filter(|(_, plays)| *plays > 0) {
            self.passes[mark] += plays;
            if self.passes[mark] == plays
                && let Some(entry) = outline.entries.get(outline.owners[mark])
            {
                self.is_open[outline.owners[mark]] = self.passes[entry.ways.clone()].contains(&0);
                is_news = true;
            }
        }
        is_news
    }

    /// Brings up to date what is too slow to work out after every round.
    pub fn review(&mut self, outline: &Outline) {
        self.lives = roles::lives(self, outline);
        self.modes = roles::modes(self, outline);
        self.level = roles::level(self);
        let avatar = self.levers.avatar();
        if std::mem::replace(&mut self.reading.avatar, avatar) != avatar {
            self.reading.trodden.clear();
        }
        self.settled = self.habits.settled(&self.pool, &self.settled);
        for (is_lopsided, entry) in self.is_lopsided.iter_mut().zip(&outline.entries) {
            let ways = &self.passes[entry.ways.clone()];
            let most = ways.iter().max().copied().unwrap_or_default();
            *is_lopsided = ways.iter().any(|plays| plays * LOPSIDED <= most);
        }
    }
}
