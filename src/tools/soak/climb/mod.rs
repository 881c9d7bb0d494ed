//! A climb takes one aim, such as the score, and pushes it as far as it can from one start. Climbs
//! give the search its depth.
//!
//! It makes thousands of short plays, each of which knows what the last one found. It ignores what
//! the rest of the search has seen, since the way across the third cave is no news if the first was
//! crossed too. And the longer it is stuck, the further back it goes, since a game can be lost long
//! before it ends.
//!
//! | | |
//! |---|---|
//! | `resolve` | when it goes back or gives up |
//! | `lens`, `tower`, `floor` | how it tells games apart, and those that it has seen |
//! | `tactics`, `thread` | where its next play starts, and how that goes about it |
//! | `attempt`, `detours` | one play |

mod attempt;
mod detours;
mod floor;
mod lens;
mod resolve;
mod tactics;
mod thread;
mod tower;

pub use resolve::Resolve;

use std::sync::Arc;

use fastrand::Rng;

use super::Soak;
use super::aim::Aim;
use super::chance::up_to;
use super::game::Game;
use super::knack::{Fame, Knack};
use super::monkey::{Manner, Monkey};
use super::plan::{FURTHEST_BACK, Plan, Start};
use super::report::Report;
use super::roles::Mode;
use super::sampler::Sampler;
use super::trail::{Checkpoints, Spot};
use super::walk::Walk;
use attempt::{Attempt, Ending, Footing, Past};
use detours::Detours;
use floor::Moment;
use lens::Lens;
use tactics::{Tactic, Tactics, Whence};
use thread::Thread;
use tower::Tower;

const BETWEEN_WAYPOINTS: u64 = 100_000;
/// The effort from which a secret counts as hard to open.
const HARD: u64 = 300_000;
/// A way that can be gone this often has nothing more to give.
const MOST_ARRIVALS: i64 = 64;
/// The plays without a rise after which it may change the game's luck.
const STUCK_ENOUGH_TO_RESEED: u32 = 32;

pub struct Climb {
    number: u64,
    rng: Rng,
    pub aim: Aim,
    lens: Lens,
    tower: Tower,
    tactics: Tactics,
    detours: Detours,
    resolve: Resolve,
    start: Start,
    first_frame: u64,
    checkpoints: Checkpoints,
    plays: Vec<Play>,
    thread: Option<Thread>,
    /// Whether any play has gone up a floor.
    has_risen: bool,
    pub opening: Option<Opening>,
}

/// Where a climb first opened its secret, and in which modes.
pub struct Opening {
    pub start: Start,
    pub modes: Vec<Mode>,
    /// From 0, for one that was easy.
    pub hardness: u64,
}

struct Play {
    leg: Spot,
    manner: Manner,
    past: Past,
    /// The play that it went on from, and how, until it has been rewarded for leading higher.
    origin: Option<(u32, Tactic)>,
}

impl Climb {
    pub fn new(
        soak: &Soak,
        plan: Plan,
        aim: Aim,
        resolve: Resolve,
        knacks: Vec<(Knack, f64)>,
    ) -> Self {
        let Plan { number, start, checkpoint, first_frame, mut rng } = plan;
        let lens = Lens::any(&mut rng, soak, &aim);
        let calmness = aim.targets.iter().map(|it| soak.atlas.habits.calmness(it.gauge));
        let beats_to_rise = calmness.min_by(f64::total_cmp).unwrap_or_default().min(128.0);
        Self {
            number,
            tower: Tower::new(lens.count_of_views(), rng.bool()),
            tactics: Tactics::new(&mut rng, &lens, &aim, beats_to_rise, knacks),
            detours: Detours::default(),
            first_frame,
            checkpoints: Checkpoints::few(checkpoint),
            plays: Vec::new(),
            thread: None,
            has_risen: false,
            opening: None,
            rng,
            aim,
            lens,
            resolve,
            start,
        }
    }

    pub fn tell(&mut self, fame: &mut Fame) {
        self.tactics.tell(fame);
    }

    pub fn is_exhausted(&self) -> bool {
        self.resolve.is_exhausted(self.detours.threshold())
    }

    pub fn is_over(&self) -> bool {
        self.resolve.has_given_up(self.detours.threshold())
            || self.resolve.best.is_some_and(|height| height[0] >= MOST_ARRIVALS)
            || self.opening.as_ref().is_some_and(|opening| opening.hardness > 0)
            || self.tower.is_full()
    }

    /// Plays for about so much effort.
    pub fn take_turn(&mut self, soak: &Soak, effort: u64) -> Report {
        let (mut report, mut sampler) = (Report::default(), soak.sampler());
        while report.effort < effort && !self.is_over() {
            sampler = self.play(soak, &mut report, sampler);
        }
        Report { reading: sampler.reading, ..report }
    }

    fn play<'a>(
        &mut self,
        soak: &'a Soak,
        report: &mut Report,
        sampler: Sampler<'a>,
    ) -> Sampler<'a> {
        let (before, size) = (report.effort, self.tower.size());
        let (footing, origin) = self.find_footing();
        let Start { spot, manner, .. } = footing.start.clone();
        let game = self.game_at(&spot, report);
        let monkey = Monkey::new(self.rng.fork(), manner, soak);
        let mut walk = Walk::new(soak, report, (spot, game), monkey, sampler);
        if soak.may_reseed() && self.rng.u8(..8) < self.eighths_for_new_luck(&footing) {
            walk.change_luck();
        }
        let knack = footing.knack.clone();
        let Ending { past, checkpoints, gains, frame, is_lost, modes } =
            Attempt::new(self, &mut walk, footing).play();

        let last_kept = walk.haul.last_frame_kept();
        let manner = walk.monkey.manner;
        // An outing's leg has its plan's number.
        let (leg, sampler) = walk.finish(self.number << 32 | self.plays.len() as u64);
        self.keep(&leg, checkpoints, last_kept, report);
        if let Some((modes, &frame)) = modes.zip(past.arrivals.first()) {
            let (start, hardness) =
                (Start::before(&leg.at(frame), 0, manner), self.resolve.spent / HARD);
            self.opening = Some(Opening { start, modes, hardness });
        }
        let end = Moment { play: self.plays.len() as u32, frame };
        self.thread = match (self.thread, origin.map(|(_, tactic)| tactic.whence())) {
            _ if gains > 0 => Some(Thread::new(end, is_lost)),
            (Some(thread), Some(Whence::Onward)) => thread.followed_to(end, is_lost, &mut self.rng),
            (None, Some(Whence::Onward)) => Some(Thread::new(end, is_lost)),
            (thread, _) => thread,
        };
        self.plays.push(Play { leg, manner, past, origin });
        self.learn(report.effort - before, gains, knack);
        let has_news = self.tower.size() > size;
        self.resolve.take_stock(&mut self.tower, report.effort - before, has_news, &mut self.rng);
        sampler
    }

    fn eighths_for_new_luck(&self, footing: &Footing) -> u8 {
        // A game that is only watched would go just as it did before.
        let is_watched = footing.knack.as_ref().is_some_and(Knack::only_watches);
        match self.resolve.stuck > STUCK_ENOUGH_TO_RESEED {
            _ if is_watched && self.resolve.stuck > 2 => 6,
            true if footing.is_close_call => 4,
            is_stuck => is_stuck.into(),
        }
    }

    /// The atlas gets some of those up to its `last_frame`, since a later climb may start there.
    fn keep(&mut self, leg: &Spot, checkpoints: Vec<Game>, last_frame: u64, report: &mut Report) {
        let mut effort_of_last = u64::MAX;
        for game in checkpoints.into_iter().rev().map(Arc::new) {
            let (spot, effort) = (leg.at(game.frame()), game.machine.effort());
            if game.frame() <= last_frame && effort_of_last - effort > BETWEEN_WAYPOINTS {
                effort_of_last = effort;
                report.waypoints.push((spot.clone(), game.clone()));
            }
            self.checkpoints.keep(&spot, game);
        }
    }

    /// Gives the play that it is on too, and how it was chosen.
    fn find_footing(&mut self) -> (Footing, Option<(u32, Tactic)>) {
        let (rng, stuck) = (&mut self.rng, self.resolve.stuck);
        let Some((tactic, height, moment)) = self.tactics.choose(rng, &mut self.tower, stuck)
        else {
            // Nothing has been seen yet, and the start itself may be a game that is lost.
            let back = up_to(rng, stuck.saturating_pow(2).min(FURTHEST_BACK)).into();
            let Start { spot, manner, .. } = &self.start;
            let back = (spot.frame - self.first_frame).min(back);
            return (Footing::new(Start::before(spot, back, manner.varied(rng))), None);
        };
        let thread = self.thread.filter(|_| tactic.whence() == Whence::Onward);
        let Moment { play, frame } = thread.map_or(moment, |thread| thread.end);
        let Play { leg, manner, past, .. } = &self.plays[play as usize];
        let is_close_call = tactic.view == self.tower.view_of_calls();
        let furthest = match tactic.whence() {
            _ if is_close_call && rng.u8(..5) != 0 => (512 + 8 * stuck).min(FURTHEST_BACK),
            Whence::Earlier => (32 + 4 * stuck).min(FURTHEST_BACK / 2),
            _ => 0,
        };
        let back = if furthest == 0 { 0 } else { 1 + u64::from(up_to(rng, furthest)) };
        let back =
            thread.map_or(back, |thread| thread.back(rng).into()).min(frame - self.first_frame);
        let start = Start::before(&leg.at(frame), back, tactic.manner(*manner, rng));
        let knack = self.tactics.knack(tactic, rng);
        let has_echo = back > 0 && knack.is_none() && rng.bool();
        let footing = Footing {
            height: (back == 0 && thread.is_none()).then_some(height),
            echo: has_echo.then(|| leg.at(frame + 1).moves_since(start.spot.frame)),
            past: past.up_to(start.spot.frame),
            stamina: self.tactics.stamina(tactic, rng),
            knack,
            is_close_call,
            start,
        };
        (footing, Some((play, tactic)))
    }

    fn game_at(&mut self, spot: &Spot, report: &mut Report) -> Game {
        let before = report.effort;
        let (game, copies) = self.checkpoints.game_at(spot, &mut report.effort);
        if self.plays.is_empty() {
            report.waypoints.extend(copies);
            self.resolve.excuse(report.effort - before);
        }
        game
    }

    /// From the last play, which has beaten the best height `gains` times.
    fn learn(&mut self, effort: u64, gains: u32, knack: Option<Knack>) {
        if let Some((_, tactic)) = self.plays.last().and_then(|play| play.origin) {
            self.tactics.charge(tactic, effort);
            // A wrong guess at a knack says nothing against the aim.
            self.resolve.excuse(if knack.is_some() && gains == 0 { effort / 2 } else { 0 });
            self.tactics.note_variant(tactic, knack, gains);
        }
        // The plays that led to it have their share in a gain.
        let (mut play, mut reward) = (self.plays.len() - 1, f64::from(gains));
        while let Some((parent, tactic)) = self.plays[play].origin.take_if(|_| gains > 0) {
            self.tactics.reward(tactic, reward);
            (play, reward) = (parent as usize, 1.0);
        }
    }
}
