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
//! | `team`, `resolve` | which climbs run, and when one goes back or gives up |
//! | `aim`, `guess`, `promise`, `terms`, `ledger` | what a climb pushes, and how that is chosen |
//! | `lens`, `tower`, `floor` | how it tells games apart, and those that it has seen |
//! | `tactics`, `odds` | where its next play starts, and how that goes about it |
//! | `attempt`, `detours` | one play |

mod aim;
mod attempt;
mod detours;
mod floor;
mod guess;
mod ledger;
mod lens;
mod odds;
mod promise;
mod resolve;
mod tactics;
mod team;
mod terms;
mod tower;

pub use team::Team;

use fastrand::Rng;

use super::Soak;
use super::chance::up_to;
use super::game::{COPYING, Game};
use super::monkey::{Manner, Monkey};
use super::plan::{Plan, Start};
use super::report::Report;
use super::sampler::Sampler;
use super::trail::{Checkpoints, Spot};
use super::walk::Walk;
use aim::Aim;
use attempt::{Attempt, Footing, Past};
use detours::Detours;
use floor::Moment;
use lens::Lens;
use resolve::Resolve;
use tactics::{Tactic, Tactics, Whence};
use team::Encore;
use tower::Tower;

const MOST_CHECKPOINTS: usize = 150;
/// How far a play may go back from the place that it was drawn for, in frames.
pub const FURTHEST_BACK: u32 = 2048;
/// A way that took this much effort to open is worth a further climb from there.
const WORTH_A_SEQUEL: u64 = 300_000;
const MOST_SEQUELS: u64 = 4;
/// A way that can be gone this often has nothing more to give.
const MOST_ARRIVALS: i64 = 64;
/// Nor is one gone again and again that takes more effort than this each time.
const MOST_FOR_AN_ARRIVAL: u64 = 1_000_000;
/// The plays without a rise after which it may change the game's luck.
const STUCK_ENOUGH_TO_RESEED: u32 = 32;

struct Climb {
    number: u64,
    rng: Rng,
    aim: Aim,
    lens: Lens,
    tower: Tower,
    tactics: Tactics,
    detours: Detours,
    resolve: Resolve,
    start: Start,
    /// It cannot go back further than its first checkpoint.
    first_frame: u64,
    checkpoints: Checkpoints,
    plays: Vec<Play>,
    /// Whether any play has gone up a floor.
    has_risen: bool,
    /// Where other climbs are to start.
    sequels: Vec<Start>,
    has_had_sequels: bool,
    encore: Option<Encore>,
}

struct Play {
    leg: Spot,
    manner: Manner,
    past: Past,
    /// The play that it went on from, and how, until it has been rewarded for leading higher.
    origin: Option<(u32, Tactic)>,
}

impl Climb {
    fn new(soak: &Soak, plan: Plan, aim: Aim, resolve: Resolve) -> Self {
        let Plan { number, start, checkpoint, mut rng } = plan;
        let lens = Lens::any(&mut rng, soak, &aim);
        let calmness = aim.targets.iter().map(|it| soak.atlas.habits.calmness(it.gauge));
        let beats_to_rise = calmness.min_by(f64::total_cmp).unwrap_or_default().min(128.0);
        Self {
            number,
            tower: Tower::new(lens.count_of_views(), rng.bool()),
            tactics: Tactics::new(&mut rng, &lens, &aim, beats_to_rise),
            detours: Detours::default(),
            first_frame: checkpoint.frame(),
            checkpoints: Checkpoints::new(checkpoint, MOST_CHECKPOINTS),
            plays: Vec::new(),
            has_risen: false,
            sequels: Vec::new(),
            has_had_sequels: false,
            encore: None,
            rng,
            aim,
            lens,
            resolve,
            start,
        }
    }

    fn arrivals(&self) -> i64 {
        self.resolve.best.map_or(0, |height| height[0])
    }

    fn is_exhausted(&self) -> bool {
        self.resolve.is_exhausted(self.detours.threshold())
    }

    fn is_over(&self) -> bool {
        self.resolve.has_given_up(self.detours.threshold())
            || self.arrivals() >= MOST_ARRIVALS
            || self.has_had_sequels
                && self.resolve.spent > self.arrivals() as u64 * MOST_FOR_AN_ARRIVAL
            || self.tower.is_full()
    }

    /// Plays for about so much effort.
    fn take_turn(&mut self, soak: &Soak, effort: u64) -> Report {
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
        if self.resolve.stuck > STUCK_ENOUGH_TO_RESEED
            && soak.may_reseed()
            && self.rng.u8(..8) < if footing.is_close_call { 4 } else { 1 }
        {
            walk.change_luck();
        }
        let (past, checkpoints, gains) = Attempt::new(self, &mut walk, footing).play();

        let last_kept = walk.haul.last_frame_kept();
        let for_atlas = checkpoints.iter().rfind(|game| game.frame() <= last_kept);
        walk.haul.checkpoints.extend(for_atlas.cloned());
        let manner = walk.monkey.manner;
        // An outing's leg has its plan's number.
        let (leg, sampler) = walk.finish(self.number << 32 | self.plays.len() as u64);
        for game in checkpoints {
            self.checkpoints.keep(&leg.at(game.frame()), game);
        }
        self.plays.push(Play { leg, manner, past, origin });
        self.learn(report.effort - before, gains);
        let has_news = self.tower.size() > size;
        self.resolve.take_stock(&mut self.tower, report.effort - before, has_news, &mut self.rng);
        sampler
    }

    /// Gives the play that it is on too, and how it was chosen.
    fn find_footing(&mut self) -> (Footing, Option<(u32, Tactic)>) {
        let (rng, stuck) = (&mut self.rng, self.resolve.stuck);
        let Some((tactic, height, Moment { play, frame })) =
            self.tactics.choose(rng, &mut self.tower, stuck)
        else {
            // Nothing has been seen yet, and the start itself may be a game that is lost.
            let back = up_to(rng, stuck.saturating_pow(2).min(FURTHEST_BACK)).into();
            let Start { spot, manner, .. } = &self.start;
            let back = (spot.frame - self.first_frame).min(back);
            return (Footing::new(Start::before(spot, back, manner.varied(rng))), None);
        };
        let Play { leg, manner, past, .. } = &self.plays[play as usize];
        let is_close_call = tactic.view == self.tower.view_of_calls();
        let furthest = match tactic.whence() {
            _ if is_close_call && rng.u8(..5) != 0 => (512 + 8 * stuck).min(FURTHEST_BACK),
            Whence::Earlier => (32 + 4 * stuck).min(FURTHEST_BACK / 2),
            _ => 0,
        };
        let back = if furthest == 0 { 0 } else { 1 + u64::from(up_to(rng, furthest)) };
        let back = back.min(frame - self.first_frame);
        let start = Start::before(&leg.at(frame), back, tactic.manner(*manner, rng));
        let has_echo = back > 0 && rng.bool();
        let footing = Footing {
            height: (back == 0).then_some(height),
            echo: has_echo.then(|| leg.at(frame + 1).moves_since(start.spot.frame)),
            past: past.up_to(start.spot.frame),
            stamina: tactic.stamina(),
            is_close_call,
            start,
        };
        (footing, Some((play, tactic)))
    }

    fn game_at(&mut self, spot: &Spot, report: &mut Report) -> Game {
        let (mut game, mut copies) = (Game::clone(&self.checkpoints.before(spot)), Vec::new());
        let effort = COPYING + game.go_to(spot, &mut copies);
        report.effort += effort;
        if self.plays.is_empty() {
            report.waypoints.extend(copies.iter().cloned());
            self.resolve.excuse(effort);
        }
        copies.into_iter().for_each(|(spot, copy)| self.checkpoints.keep(&spot, copy));
        game
    }

    /// From the last play, which has beaten the best height `gains` times.
    fn learn(&mut self, effort: u64, gains: u32) {
        let Some(Play { leg, manner, past, origin }) = self.plays.last() else { return };
        origin.iter().for_each(|(_, tactic)| self.tactics.charge(*tactic, effort));
        if let (times @ 0..2, Some(&frame)) = (self.arrivals(), past.arrivals.last())
            && past.arrivals.len() as i64 > times
        {
            let count = (self.resolve.spent / WORTH_A_SEQUEL).min(MOST_SEQUELS);
            self.has_had_sequels |= count > 0;
            self.sequels.extend((0..count).map(|_| Start::before(&leg.at(frame), 0, *manner)));
        }
        // The plays that led to it have their share in a gain.
        let (mut play, mut reward) = (self.plays.len() - 1, f64::from(gains).sqrt());
        while let Some((parent, tactic)) = self.plays[play].origin.take_if(|_| gains > 0) {
            self.tactics.reward(tactic, reward);
            (play, reward) = (parent as usize, 1.0);
        }
    }
}
