//! One play: go to a place in the tree of games, play on from it, and report what was seen.
//!
//! Time is counted in *beats*, the frames in which the program listens. So the player makes about
//! as many moves in a turn of a slow game as of a fast one, and none while a level is drawn.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Soak;
use super::atlas::Region;
use super::finding::Incident;
use super::game::{Act, Game, Move, between};
use super::gauges::{Change, Gauge, Meter};
use super::habits::Habits;
use super::hang::{self, Circle};
use super::monkey::{AT_REST, Manner, Monkey};
use super::outline::Mark;
use super::pool::{Family, Index, Pool, Sighting, Verdict};
use super::survey;
use super::trail::Spot;
use super::vocabulary::Lesson;
use super::watcher::{Heard, Watcher};
use crate::ted::Key;
use crate::token;

/// What copying a machine and starting on it costs, as effort.
const SETTING_OUT: u64 = 400;
const LONGEST: u64 = 1_500_000;
const BETWEEN_CHECKPOINTS: u64 = 40_000;
/// The effort without a beat after which a program may be going in a circle. It is looked at again
/// after each four times as much.
const FIRST_SUSPICION: u64 = 512;
const STRONG_SUSPICION: u64 = 8192;
/// Clears the screen first, in case a key was left over from the game.
const RUN_AGAIN: &[u8] = b"\x93RUN\r";
const FRAMES_TO_RUN_AGAIN: u64 = 20;

pub struct Plan {
    pub number: u64,
    pub spot: Spot,
    /// The last machine on the way to `spot`.
    pub checkpoint: Arc<Game>,
    pub manner: Manner,
    pub region: Option<Region>,
    pub rng: Rng,
}

/// What a play has for one pool.
#[derive(Default)]
pub struct Haul {
    pub sightings: Vec<Sighting>,
    pub visited: Vec<Index>,
    /// Where the records are among the sightings.
    records: FxHashMap<(Family, i64), usize>,
    seen: FxHashSet<(Gauge, i64)>,
}

#[derive(Default)]
pub struct Report {
    pub moves: Vec<Move>,
    pub marks: Vec<Mark>,
    pub global: Haul,
    pub local: Haul,
    pub checkpoints: Vec<Game>,
    pub habits: Habits,
    pub has_listened: bool,
    /// Each with the frames that were complete when it had happened.
    pub incidents: Vec<(Incident, u64)>,
    pub circle: Option<Circle>,
    pub lessons: Vec<Lesson>,
    /// It is part of `effort`.
    pub effort_of_survey: u64,
    pub effort: u64,
    pub frames: u64,
}

impl Report {
    pub fn last_frame_kept(&self) -> u64 {
        let sightings = self.global.sightings.iter().chain(&self.local.sightings);
        sightings.map(|sighting| sighting.frame).max().unwrap_or_default()
    }

    pub fn moves_to_keep(&self) -> &[Move] {
        between(&self.moves, 0, self.last_frame_kept())
    }
}

impl Haul {
    /// Gives whether it is news.
    fn add(&mut self, sighting: Sighting, pool: Option<&Pool>) -> bool {
        let verdict = pool.map_or(Verdict::News, |pool| pool.judge(&sighting));
        match verdict {
            Verdict::Nothing => {}
            Verdict::Known(index) => self.visited.push(index),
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

struct Outing<'a> {
    soak: &'a Soak,
    plan: &'a Plan,
    game: Game,
    watcher: Watcher<'a>,
    meter: Meter<'a>,
    monkey: Monkey<'a>,
    report: Report,
    /// For how much effort it goes on in a loop that is known to have no end, which can still come
    /// to an error in time.
    tolerance: u64,
    is_in_region: bool,
    /// How many of the watcher's marks have been looked at.
    marks_seen: usize,
    last_beat: u64,
    /// The machine's effort at the start, and at the last checkpoint.
    first_effort: u64,
    checkpoint_effort: u64,
}

pub fn play(soak: &Soak, plan: &Plan) -> Report {
    let mut game = Game::clone(&plan.checkpoint);
    let mut report = Report { effort: SETTING_OUT, ..Report::default() };
    game.replay(&plan.spot.moves_since(game.frame()), plan.spot.frame);
    let (effort, first_effort) = (game.machine.effort(), plan.checkpoint.machine.effort());
    if effort - first_effort > SETTING_OUT {
        report.checkpoints.push(game.clone());
    }
    let Soak { subject, atlas, vocabulary, .. } = soak;
    let mut outing = Outing {
        soak,
        plan,
        watcher: Watcher::new(subject, &atlas.is_lopsided, &game.machine),
        meter: Meter::new(&atlas.settled, &subject.outline.pairs),
        monkey: Monkey::new(plan.rng.clone(), plan.manner, vocabulary, &subject.outline),
        report,
        tolerance: tolerance(plan, atlas.has_listened),
        is_in_region: false,
        marks_seen: 0,
        last_beat: game.frame(),
        first_effort: effort,
        checkpoint_effort: effort,
        game,
    };
    outing.play();
    let Outing { mut report, game, watcher, meter, monkey, .. } = outing;
    // Replaying is about twice as fast as playing.
    report.effort += game.machine.effort() - effort + (effort - first_effort) / 2;
    report.effort += meter.bytes_read / 1024 + monkey.effort + report.effort_of_survey;
    // Looking a thing up in a pool costs as much as a statement or two.
    report.effort +=
        (4 * report.global.seen.len() + 2 * report.local.seen.len() + watcher.passed.len()) as u64;
    report.frames = game.frame() - plan.spot.frame;
    Report { marks: watcher.passed, ..report }
}

/// Each time four times as much, and much less often.
fn tolerance(plan: &Plan, has_listened: bool) -> u64 {
    let zeros = (plan.number - 1).trailing_zeros() / if has_listened { 3 } else { 2 };
    FIRST_SUSPICION << (2 * zeros.min(6))
}

impl Outing<'_> {
    fn play(&mut self) {
        if self.game.frame() == self.soak.origin.frame() && self.soak.opening.is_empty() {
            self.monkey.switch_on().into_iter().for_each(|act| self.make(act));
        } else if self.soak.may_reseed() && self.monkey.rng.u8(..4) == 0 {
            let seed = self.monkey.seed();
            self.make(seed);
        }
        let stamina = self.monkey.stamina();
        let (mut moves_left, mut hold, mut heard) = (stamina, 0, self.plan.manner.heard);
        while self.game.machine.effort() - self.first_effort < LONGEST {
            if hold == 0 {
                if moves_left == 0 {
                    break;
                }
                let acts;
                (acts, hold) = self.monkey.decide(&self.game, heard, self.watcher.current);
                acts.into_iter().for_each(|act| self.make(act));
                (moves_left, heard) = (moves_left - 1, Heard::default());
            }
            let Some(listened) = self.run_to_beat().or_else(|| self.run_again()) else {
                return self.note_marks(true);
            };
            self.report.has_listened |= listened.is_anything();
            (hold, heard) = (hold - 1, heard.and(listened));
            self.monkey.manner.heard = heard;
            self.survey(listened);
            // A play goes on for as long as it gets somewhere, and not once it has lost its way.
            let was_in_region = self.is_in_region;
            if self.look() {
                moves_left = stamina;
            } else if was_in_region
                && !self.is_in_region
                && !self.has_climbed()
                && self.monkey.rng.u8(..4) != 0
            {
                break;
            }
        }
        self.note_age();
        self.try_last_things();
    }

    /// Whether the gauge of the play's region has gone on the way that it mostly goes.
    fn has_climbed(&self) -> bool {
        let Some(Region::While(gauge, value)) = self.plan.region else { return false };
        let way = self.meter.value(gauge).map_or(0, |now| now.cmp(&value) as i8);
        gauge.is_ordered() && f64::from(way) * self.soak.atlas.habits.drift(gauge) > 0.5
    }

    fn survey(&mut self, heard: Heard) {
        let is_due = self.report.effort_of_survey == 0 && self.soak.may_survey(self.plan);
        let statement = self.soak.subject.outline.entries.get(self.watcher.current);
        let is_input = || statement.is_some_and(|entry| entry.is_one_of(&[token::INPUT]));
        if is_due && (heard.typing || heard.matrix) && !is_input() {
            let (mut game, effort) = (self.game.clone(), &mut self.report.effort_of_survey);
            AT_REST.iter().for_each(|act| game.perform(act));
            let controls = survey::controls(&self.soak.subject, &game, heard, effort);
            self.report.lessons.extend(controls.into_iter().map(Lesson::Control));
        }
    }

    fn make(&mut self, act: Act) {
        if !self.game.hands.already(&act) {
            self.game.perform(&act);
            self.report.moves.push(Move { frame: self.game.frame(), act });
        }
    }

    fn run_frame(&mut self) -> Option<Heard> {
        let heard = self.watcher.run_frame(&mut self.game);
        if !self.watcher.incidents.is_empty() {
            let frame = self.game.frame() + 1;
            self.report.incidents.extend(self.watcher.incidents.drain(..).map(|it| (it, frame)));
        }
        heard
    }

    /// Gives what the program listens to, or `None` if the play is over.
    fn run_to_beat(&mut self) -> Option<Heard> {
        let (start, mut suspicion) = (self.game.machine.effort(), FIRST_SUSPICION);
        let mut halfway = self.watcher.now;
        while self.game.frame() < self.soak.last_frame {
            let heard = self.run_frame()?;
            let deaf_for = self.game.machine.effort() - start;
            if heard.is_anything() {
                return Some(heard);
            } else if deaf_for < suspicion / 2 {
                halfway = self.watcher.now;
            } else if deaf_for >= suspicion {
                if self.is_in_circle(halfway, deaf_for >= STRONG_SUSPICION)
                    && deaf_for >= self.tolerance
                {
                    return None;
                }
                suspicion *= 4;
            }
            if deaf_for > LONGEST {
                return Some(heard);
            }
        }
        self.is_in_circle(halfway, self.game.machine.effort() - start >= FIRST_SUSPICION / 4);
        None
    }

    /// Whether the program will never listen again, judging by what it has done `since`.
    fn is_in_circle(&mut self, since: u64, is_strong: bool) -> bool {
        let marks = hang::marks_since(&self.watcher, since);
        let known = self.soak.circles.iter().find(|circle| circle.holds(&marks, is_strong));
        if known.is_none() && is_strong && self.report.circle.is_none() {
            let circle = hang::examine(&self.soak.subject, &self.game, &mut self.report.effort);
            self.note_circle(circle);
        }
        known.or(self.report.circle.as_ref()).is_some()
    }

    /// A program that has ended may have left a file, such as a best score, for its next run.
    fn run_again(&mut self) -> Option<Heard> {
        let machine = &self.game.machine;
        let has_ended = !machine.is_in_program() && machine.fault().is_none();
        if !has_ended
            || !self.soak.opens_files
            || !self.report.has_listened
            || self.monkey.rng.bool()
        {
            return None;
        }
        AT_REST.into_iter().for_each(|act| self.make(act));
        self.make(Act::Type(RUN_AGAIN.into()));
        let incidents = self.report.incidents.len();
        let heard = (0..FRAMES_TO_RUN_AGAIN).find_map(|_| self.run_frame());
        // A key that was left over from the game may have changed the program.
        if self.game.machine.has_typed_lines() {
            self.report.incidents.truncate(incidents);
            return None;
        }
        heard
    }

    fn note_circle(&mut self, circle: Option<Circle>) {
        let hang = circle.as_ref().and_then(|circle| circle.hang);
        self.report.incidents.extend(hang.map(|it| (Incident::Hang(it), self.game.frame())));
        self.report.circle = circle;
    }

    /// Things that would spoil a game, and so are tried only once it is not needed any more.
    fn try_last_things(&mut self) {
        match self.monkey.rng.u8(..32) {
            0 if self.game.is_trapping() => self.press_stop(),
            1 => {
                let circle = hang::examine(&self.soak.subject, &self.game, &mut self.report.effort);
                self.note_circle(circle.filter(|circle| circle.hang.is_some()));
            }
            _ => {}
        }
    }

    /// Follows the TRAP's handler until it resumes. What comes of a skipped statement is no fault.
    fn press_stop(&mut self) {
        self.make(Act::Hold(Some(Key::STOP)));
        let mut has_trapped = false;
        for frame in 0..100 {
            if frame == 3 {
                self.make(Act::Hold(None));
            }
            let (incidents, is_on) = (self.report.incidents.len(), self.run_frame().is_some());
            let is_trapping = self.game.is_trapping();
            if is_trapping && (has_trapped || frame > 3) {
                return self.report.incidents.truncate(incidents);
            } else if !is_on {
                return;
            }
            has_trapped |= !is_trapping;
        }
    }

    fn sighting(&self, family: Family, member: i64, merit: i64) -> Sighting {
        Sighting { family, member, merit, frame: self.game.frame(), manner: self.monkey.manner }
    }

    /// Looks at the game on a beat. Gives whether it has got somewhere.
    fn look(&mut self) -> bool {
        let atlas = &self.soak.atlas;
        let is_first = self.last_beat == self.plan.spot.frame;
        let (sightings, first) = (self.report.global.sightings.len(), self.marks_seen);
        self.note_marks(false);
        let is_new = |mark: &Mark| atlas.passes[*mark] == 0;
        let mut is_progress = sightings < self.report.global.sightings.len()
            && self.watcher.passed[first..].iter().any(is_new);
        self.meter.read(&self.game.machine.bus().ram, self.plan.region.is_some());
        self.report.habits.beats += u64::from(!self.meter.changes.is_empty());
        self.report.effort += 2 + self.meter.changes.len() as u64;
        let region = self.plan.region.filter(|region| match *region {
            Region::While(gauge, value) => self.meter.value(gauge) == Some(value),
            Region::After(_) => true,
        });
        self.is_in_region = region.is_some();
        let local = region.map(|region| atlas.pool_of(region));
        let stage = self.meter.value(Gauge::Stage(0)).unwrap_or_default();
        for index in 0..self.meter.changes.len() {
            let Change { gauge, value, old } = self.meter.changes[index];
            // The way back with the key is new, though the way there was the same.
            let is_place = || {
                matches!(gauge, Gauge::Pair(_) | Gauge::Screen)
                    || matches!(gauge, Gauge::Variable(_)) && atlas.is_calm(gauge)
            };
            let member = if atlas.is_thorough && is_place() { value ^ stage } else { value };
            if let Some(pool) = local
                && self.report.local.seen.insert((gauge, member))
            {
                self.report.local.add(self.sighting(Family::Values(gauge), member, 0), pool);
            }
            if !gauge.is_local() {
                if !is_first {
                    self.report.habits.note(gauge, old.map(|old| value > old));
                }
                is_progress |= self.note_value(gauge, value) && atlas.is_calm(gauge);
            }
        }
        self.last_beat = self.game.frame();
        if self.game.machine.effort() - self.checkpoint_effort > BETWEEN_CHECKPOINTS {
            self.checkpoint_effort = self.game.machine.effort();
            self.report.checkpoints.push(self.game.clone());
        }
        is_progress
    }

    /// Gives whether it is a record.
    fn note_value(&mut self, gauge: Gauge, value: i64) -> bool {
        if !self.report.global.seen.insert((gauge, value)) {
            return false;
        }
        let pool = Some(&self.soak.atlas.pool);
        let is_news = self.report.global.add(self.sighting(Family::Values(gauge), value, 0), pool);
        if is_news && gauge == Gauge::Stage(1) {
            self.report.lessons.extend(self.monkey.last_line.clone().map(Lesson::Favourite));
        }
        let records =
            [(Family::Highest(gauge), value), (Family::Lowest(gauge), value.wrapping_neg())];
        let mut is_record = false;
        for (family, merit) in records.into_iter().filter(|_| gauge.is_ordered()) {
            is_record |= self.report.global.add(self.sighting(family, 0, merit), pool);
        }
        is_record
    }

    fn note_age(&mut self) {
        let age = self.sighting(Family::Highest(Gauge::Age), 0, self.game.frame() as i64);
        self.report.global.add(age, Some(&self.soak.atlas.pool));
    }

    /// Of a game that `has_ended`, the last beat is kept, since that is where it could have gone
    /// another way.
    fn note_marks(&mut self, has_ended: bool) {
        let atlas = &self.soak.atlas;
        let frame = if has_ended { self.last_beat } else { self.game.frame() };
        for &mark in &self.watcher.passed[self.marks_seen..] {
            let sighting = Sighting { frame, ..self.sighting(Family::Code, mark as i64, 0) };
            self.report.global.add(sighting, Some(&atlas.pool));
            if atlas.passes[mark] == 0 {
                self.report.lessons.extend(self.monkey.last_line.clone().map(Lesson::Answer));
            }
        }
        self.marks_seen = self.watcher.passed.len();
        while let Some(outcome @ (statement, turns)) = self.watcher.closer.pop() {
            // The bits of a positive number rise with it. The last of them are left out as noise.
            let merit = -((self.watcher.closest[&outcome].to_bits() >> 42) as i64);
            let sighting = self.sighting(Family::Near(statement), turns.into(), merit);
            let sighting = Sighting { frame: self.last_beat, ..sighting };
            if atlas.is_open[statement as usize] {
                if self.report.global.add(sighting, Some(&atlas.pool)) {
                    self.report.lessons.extend(self.monkey.last_line.clone().map(Lesson::Answer));
                }
            } else if let Some(region) = self.plan.region.filter(|_| self.is_in_region) {
                self.report.local.add(sighting, atlas.pool_of(region));
            }
        }
    }
}
