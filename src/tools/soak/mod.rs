//! The explorer: plays a game by itself, keeps the machines that came to something new, and plays
//! on from those, to find the faults that only late stages come to. It needs no hints.
//!
//! | | |
//! |---|---|
//! | `outline`, `vocabulary` | what the text says: statements, branches, keys and words |
//! | `atlas`, `pool`, `trail`, `plan` | what has been seen, the games that saw it, and the choice among them |
//! | `habits`, `sway`, `levers`, `roles` | what each variable is to the game, and what the controls do |
//! | `outing` | one play that wanders |
//! | `team`, `aim` | which searches with an aim run, and what they push |
//! | `climb`, `solver`, `stakeout` | those searches: for a game of skill, a puzzle, and a matter of luck |
//! | `position`, `shortcut` | what is the same in a game of turns, and so what can be left out |
//! | `walk`, `report` | what any play does, and hands in |
//! | `monkey`, `survey`, `rehearsal`, `repertoire`, `knack` | the player, and the controls, words and rules that it learns |
//! | `watcher`, `sampler`, `gauges`, `scene`, `hang` | what a play sees |
//! | `finding`, `shrink`, `coverage` | what the user gets |
//!
//! The plays of a round know only what earlier rounds found, and are taken in by their order. Work
//! is counted as *effort*, from statements and frames. So a seed gives the same results on any
//! number of cores.

mod aim;
mod atlas;
mod chance;
mod climb;
mod coverage;
mod finding;
mod game;
mod gauges;
mod habits;
mod hang;
mod knack;
mod levers;
mod monkey;
mod odds;
mod opening;
mod outing;
mod outline;
mod plan;
mod pool;
mod position;
mod rehearsal;
mod repertoire;
mod report;
mod roles;
mod sampler;
mod scene;
mod shortcut;
mod shrink;
mod solver;
mod stakeout;
mod survey;
mod sway;
mod team;
mod trail;
mod vocabulary;
mod walk;
mod watcher;

pub use coverage::{Coverage, Reach, Tally};
pub use finding::{Finding, Kind};

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Serialize;

use super::condition::Asserts;
use super::script::{self, Action, Event, Trigger};
use super::source::SourceMap;
use crate::machine::Machine;
use crate::syntax::Name;
use crate::token;
use atlas::Atlas;
use finding::{Goal, Identity, Incident};
use game::Game;
use gauges::{Gauge, Meter};
use hang::Circle;
use outline::Outline;
use plan::Plan;
use report::Report;
use sampler::Sampler;
use shrink::Route;
use team::Team;
use vocabulary::Vocabulary;

/// What one of `Settings::runs` is, in effort: roughly a tenth of a microsecond each.
const EFFORT_OF_A_RUN: u64 = 200_000;
const PLAYS_IN_A_ROUND: u64 = 24;
/// Only one outing in dozens tries an odd thing, such as the STOP key.
const LEAST_PLANS: u64 = 256;
const ROUNDS_BEFORE_CLIMBS: u64 = 8;
/// Of the effort. They have twice as much of the `EARLY` part.
const PERCENT_FOR_OUTINGS: u64 = 15;
const EARLY: u64 = 250 * EFFORT_OF_A_RUN;
const BETWEEN_REVIEWS: u64 = 1_000_000;
/// The effort for shortening all the scripts together, and the least for each.
const SHRINKING: u64 = 24_000_000;
const LEAST_SHRINKING: u64 = 200_000;
const MOST_FINDINGS: usize = 100;
const MOST_CIRCLES: usize = 100;
/// How long a script stays in a hang.
const FRAMES_OF_A_HANG: u64 = 250;

pub struct Settings {
    /// How much to play.
    pub runs: u32,
    /// The longest that a game may last, after `script`.
    pub seconds: f64,
    pub seed: u32,
    /// What every game starts with.
    pub script: Vec<Event>,
    /// A line, a label or a condition to get to, which ends the search.
    pub until: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { runs: 1000, seconds: 3600.0, seed: 0, script: Vec::new(), until: None }
    }
}

#[derive(Serialize)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    /// Those that were made, which are fewer than was asked if the search ended early.
    pub runs: u64,
    pub plays: u64,
    /// Emulated, over all the plays.
    pub seconds: f64,
}

/// What is known before any play.
struct Subject {
    map: SourceMap,
    outline: Outline,
    asserts: Option<Asserts>,
    goal: Option<Goal>,
}

struct Case {
    /// The shortest so far.
    route: Route,
    runs: u64,
    last_run: Option<u64>,
}

pub struct Soak {
    subject: Subject,
    opening: Vec<Event>,
    origin: Game,
    last_frame: u64,
    can_vary: bool,
    /// The variables of each seed that the program gives RND.
    seeds: Vec<Vec<Name>>,
    opens_files: bool,
    rng: Rng,
    atlas: Atlas,
    team: Team,
    vocabulary: Vocabulary,
    circles: Vec<Circle>,
    cases: BTreeMap<Identity, Case>,
    budget: u64,
    spent: u64,
    spent_at_last_news: u64,
    spent_at_last_code: u64,
    spent_on_surveys: u64,
    rounds: u64,
    plays: u64,
    frames: u64,
}

impl Soak {
    /// `machine` is about to run the program of `map`.
    pub fn new(machine: Machine, map: &SourceMap, settings: Settings) -> Result<Self, String> {
        let outline = Outline::of(map.program());
        let goal = settings.until.map(|text| Goal::parse(&text, map, &outline));
        let goal = goal.transpose().map_err(|why| format!("--until: {why}"))?;
        let asserts = (!map.asserts().is_empty()).then(|| Asserts::of(map));
        let subject = Subject { map: map.clone(), outline, asserts, goal };
        let opening = opening::play(&subject, machine, settings.script)?;
        let (origin, outline) = (opening.game, &subject.outline);
        let mut atlas = Atlas::new(&origin, outline);
        atlas.count_passes(opening.marks.into_iter().map(|mark| (mark, 1)), outline);
        let is_over = opening.incidents.iter().any(|it| !matches!(it, Incident::Trapped(_)));
        let mut soak = Self {
            opening: opening.events,
            last_frame: script::limit_after(settings.seconds, &origin.machine).frame,
            can_vary: outline.can_vary(),
            seeds: outline.seeds(),
            opens_files: outline.entries.iter().any(|entry| entry.is_one_of(&[token::OPEN])),
            rng: Rng::with_seed(settings.seed.into()),
            atlas,
            team: Team::default(),
            vocabulary: Vocabulary::of(outline),
            circles: Vec::new(),
            cases: BTreeMap::new(),
            budget: if is_over { 0 } else { u64::from(settings.runs) * EFFORT_OF_A_RUN },
            spent: 0,
            spent_at_last_news: 0,
            spent_at_last_code: 0,
            spent_on_surveys: 0,
            rounds: 0,
            plays: 0,
            frames: origin.frame(),
            origin,
            subject,
        };
        for incident in opening.incidents {
            soak.note(incident, soak.origin.frame() + 1, |_| Vec::new());
        }
        Ok(soak)
    }

    /// The search also ends at its goal, and once there seems to be nothing left to find.
    pub fn is_done(&self) -> bool {
        let is_covered = !self.atlas.is_open.contains(&true);
        let patience = match (self.can_vary, is_covered) {
            (false, _) => 0,
            (true, true) => self.budget / 50,
            (true, false) => self.budget / 8,
        };
        let has_things_to_try = self.atlas.has_listened && self.atlas.plans < LEAST_PLANS;
        self.spent >= self.budget
            || self.spent > 2 * self.spent_at_last_news + patience && !has_things_to_try
            || self.cases.contains_key(&(Kind::Goal, 0, None))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.spent as f64 / self.budget as f64 }
    }

    pub fn findings_so_far(&self) -> usize {
        self.cases.len()
    }

    /// Plays a few games: most often for some milliseconds, and seldom for over a second.
    pub fn round(&mut self) {
        let spent = self.spent;
        if self.is_time_to_climb() {
            let mut team = std::mem::take(&mut self.team);
            if team.round(self) {
                self.spent_at_last_news = self.spent;
            }
            self.team = team;
        } else {
            // The first rounds are small, since each of their plays would learn the same things.
            let plays = if self.can_vary { PLAYS_IN_A_ROUND.min(2 * self.rounds + 2) } else { 1 };
            let plans = self.atlas.plan_outings(&mut self.rng, plays, &self.subject.outline);
            let reports = each(plans, |plan| outing::play(self, &plan));
            reports.into_iter().for_each(|report| self.absorb(report));
        }
        self.rounds += 1;
        if self.rounds.is_power_of_two() || self.spent / BETWEEN_REVIEWS > spent / BETWEEN_REVIEWS {
            self.atlas.review(&self.subject.outline);
        }
    }

    /// Climbs need a player, and some knowledge of the program's habits.
    fn is_time_to_climb(&self) -> bool {
        self.atlas.has_listened
            && self.rounds > ROUNDS_BEFORE_CLIMBS
            && self.spent - self.team.spent
                > (self.spent + self.spent.min(EARLY)) / 100 * PERCENT_FOR_OUTINGS
    }

    /// Whether a gauge says anything about a game that the others do not.
    fn tells(&self, gauge: Gauge) -> bool {
        (gauge.is_plain() || gauge.is_picture())
            && !self.atlas.reading.is_scratch(gauge, &self.subject.outline)
    }

    fn sampler(&self) -> Sampler<'_> {
        Sampler::new(Meter::new(&self.atlas.settled), self.atlas.reading.clone())
    }

    /// What has been found so far. Shortening the scripts takes up to a few seconds.
    pub fn outcome(&self) -> Outcome {
        let cases: Vec<&Case> = self.cases.values().collect();
        let effort = SHRINKING.min(self.budget) / cases.len().max(1) as u64;
        Outcome {
            findings: each(cases, |case| self.finding(case, effort.max(LEAST_SHRINKING))),
            coverage: Coverage::new(&self.subject, &self.atlas.passes),
            runs: self.runs(),
            plays: self.plays,
            seconds: (self.frames as f64 / self.origin.machine.frames_per_second()).round(),
        }
    }

    fn runs(&self) -> u64 {
        self.spent.min(self.budget).div_ceil(EFFORT_OF_A_RUN)
    }

    /// New luck in mid-game gets past a bad hand, but makes a script that no player could follow.
    /// So it waits until part of the search has had to do without. A program that seeds RND itself
    /// has only its own luck, unless the player chooses the seed, as by a game's number.
    fn may_reseed(&self) -> bool {
        let is_chosen = |name: &Name| self.atlas.habits.is_often_swayed(Gauge::Variable(*name));
        self.spent > EARLY.min(self.budget / 4)
            && self.seeds.iter().all(|names| names.iter().any(is_chosen))
    }

    /// One play of a round may try every key, while that takes a small share of the effort.
    fn may_survey(&self, plan: &Plan) -> bool {
        plan.number == self.atlas.plans
            && self.spent_on_surveys <= self.spent / 32 + EFFORT_OF_A_RUN
    }

    fn absorb(&mut self, mut report: Report) {
        self.spent += report.effort;
        self.frames += report.frames;
        self.plays += report.plays;
        if self.atlas.is_new_code(&report, &self.subject.outline) {
            self.spent_at_last_code = self.spent;
        }
        if self.atlas.absorb(&mut report, &self.subject.outline) {
            self.spent_at_last_news = self.spent;
        }
        self.spent_on_surveys += report.effort_of_survey;
        report.lessons.into_iter().for_each(|lesson| self.vocabulary.learn(lesson));
        let has_room = self.circles.len() < MOST_CIRCLES;
        self.circles.extend(report.circle.filter(|it| has_room && !self.circles.contains(it)));
        for (leg, haul) in report.hauls {
            for (incident, end) in haul.incidents {
                self.note(incident, end, |end| leg.at(end).moves_since(0));
            }
        }
    }

    fn note(&mut self, incident: Incident, end: u64, moves: impl Fn(u64) -> Vec<game::Move>) {
        let (identity, run) = (incident.identity(&self.subject), self.runs());
        if self.cases.len() >= MOST_FINDINGS && !self.cases.contains_key(&identity) {
            return;
        }
        let route = || Route { moves: moves(end), end, incident: incident.clone() };
        let new_case = || Case { route: route(), runs: 0, last_run: None };
        let case = self.cases.entry(identity).or_insert_with(new_case);
        if end < case.route.end {
            case.route = route();
        }
        case.runs += u64::from(case.last_run.replace(run) != Some(run));
    }

    fn finding(&self, case: &Case, effort: u64) -> Finding {
        let subject = &self.subject;
        let Route { moves, mut end, incident } =
            shrink::shrink(subject, &self.origin, case.route.clone(), effort);
        end += if matches!(incident, Incident::Hang(_)) { FRAMES_OF_A_HANG } else { 0 };
        let seconds = end as f64 / self.origin.machine.frames_per_second();
        // A run ends sooner than a long script, unless the script's last row gives its frame.
        let trigger = match (&incident, &subject.goal) {
            (Incident::Goal, Some(goal)) if seconds < script::DEFAULT_SECONDS => goal.trigger(),
            _ => Trigger::Frame(end),
        };
        let (own, stop) =
            (self.origin.hands.script(&moves), Event { trigger, action: Action::Stop });
        let rows = self.opening.iter().chain(&own).chain([&stop]).map(|event| format!("{event}\n"));
        let description = incident.describe(subject);
        Finding {
            script: format!("# {}\n{}", description.message, rows.collect::<String>()),
            description,
            runs: case.runs,
            seconds: (seconds * 10.0).ceil() / 10.0,
            name: incident.name(subject),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    use rayon::prelude::*;
    items.into_par_iter().with_max_len(1).map(work).collect()
}

/// A browser's worker has one thread.
#[cfg(target_arch = "wasm32")]
fn each<T, R>(items: Vec<T>, work: impl Fn(T) -> R) -> Vec<R> {
    items.into_iter().map(work).collect()
}
