//! The atlas's choice of where to play on from.

use std::sync::Arc;

use fastrand::Rng;

use super::atlas::Atlas;
use super::chance::{draw, pick};
use super::game::Game;
use super::gauges::Gauge;
use super::monkey::Manner;
use super::outline::Outline;
use super::pool::{Cell, Family, Group};
use super::trail::Spot;

/// The reasons to play on from somewhere. Each has a fixed share of the plays, so that none is
/// crowded out by a program's having a hundred variables.
#[derive(Clone, Copy)]
enum Reason {
    /// The record of a gauge that drifts one way: a score, a level, the bricks left.
    Climbing,
    Stage,
    Code,
    CloseCall,
    /// A value that has seldom been seen.
    Rarity,
}

const SHARES: [(Reason, f64); 5] = [
    (Reason::Climbing, 35.0),
    (Reason::Stage, 20.0),
    (Reason::Code, 15.0),
    (Reason::CloseCall, 15.0),
    (Reason::Rarity, 15.0),
];

/// How far a play may go back from the place that it was drawn for, in frames.
pub const FURTHEST_BACK: u32 = 2048;

#[derive(Clone)]
pub struct Start {
    pub spot: Spot,
    pub manner: Manner,
    /// It may have gone back from about here, and plays at least as far.
    pub least_frame: u64,
    /// An outing from here goes on for at least so many beats without getting anywhere.
    pub stamina: u32,
}

impl Start {
    pub fn before(spot: &Spot, frames: u64, manner: Manner) -> Self {
        Self { spot: spot.back(frames), manner, least_frame: spot.frame, stamina: 0 }
    }

    /// By anything from a 64th of the game to half of it.
    pub fn long_before(self, rng: &mut Rng) -> Self {
        let most = self.spot.frame >> rng.u8(1..=5);
        Self::before(&self.spot.back(rng.u64(most / 2..=most)), 0, self.manner)
    }
}

pub struct Plan {
    pub number: u64,
    pub start: Start,
    /// A machine on the way to the start.
    pub checkpoint: Arc<Game>,
    /// How far back a climb may go.
    pub first_frame: u64,
    pub rng: Rng,
}

impl Atlas {
    pub fn plan_outings(&mut self, rng: &mut Rng, count: u64, outline: &Outline) -> Vec<Plan> {
        let claims = self.claims(rng, outline);
        let plan = |_| {
            // A new game now and then, for other luck. If there is no player, luck is all there is.
            let is_new_game = rng.u8(..if self.has_listened { 32 } else { 2 }) == 0;
            let start = if is_new_game { None } else { self.any_start(rng, &claims) };
            self.plan(rng, start, 0)
        };
        (0..count).map(plan).collect()
    }

    /// Most often in one of the `leads`, or nearly always if it keeps to them. None is a new game.
    pub fn start_of_climb(
        &mut self,
        rng: &mut Rng,
        leads: &[Family],
        keeps_to_leads: bool,
        outline: &Outline,
    ) -> Option<Start> {
        let groups: Vec<&Group> = leads.iter().filter_map(|it| self.pool.group(*it)).collect();
        match rng.u8(if keeps_to_leads { 2..16 } else { 0..20 }) {
            0..3 => None,
            3..16 if !groups.is_empty() => {
                let group = pick(rng, &groups);
                Some(approach(group.family, &group.cells[group.lead(rng)], rng))
            }
            _ => {
                let claims = self.claims(rng, outline);
                self.any_start(rng, &claims)
            }
        }
    }

    /// With no `start`, it is a new game. Its checkpoint lets it go at least `frames_back`.
    pub fn plan(&mut self, rng: &mut Rng, start: Option<Start>, frames_back: u64) -> Plan {
        let mut start = start.unwrap_or_else(|| Start::before(&self.origin, 0, Manner::any(rng)));
        start.manner = start.manner.varied(rng);
        let checkpoint = self.checkpoints.before(&start.spot.back(frames_back));
        self.plans += 1;
        let first_frame = if frames_back == 0 { start.spot.frame } else { checkpoint.frame() };
        Plan { number: self.plans, start, checkpoint, first_frame, rng: rng.fork() }
    }

    fn claims(&self, rng: &mut Rng, outline: &Outline) -> [Vec<f64>; SHARES.len()] {
        SHARES.map(|(reason, _)| self.pool.claims(rng, |it| self.interest(reason, it, outline)))
    }

    fn any_start(&mut self, rng: &mut Rng, claims: &[Vec<f64>]) -> Option<Start> {
        let reason = draw(rng, &SHARES.map(|(_, share)| share), 0.0).unwrap_or_default();
        let has_any = |claims: &&Vec<f64>| claims.last().is_some_and(|total| *total > 0.0);
        let claims = claims[reason..].iter().chain(claims).find(has_any)?;
        let (family, cell) = self.pool.pick(rng, claims)?;
        let start = approach(family, cell, rng);
        // A record cannot be beaten in less time than its gauge takes to change.
        let gauge = family.gauge().filter(|_| family.is_record() && rng.bool());
        let calmness = gauge.map_or(0.0, |gauge| self.habits.calmness(gauge).min(128.0));
        Some(Start { stamina: rng.u32(..=4 * calmness as u32), ..start })
    }

    fn interest(&self, reason: Reason, group: &Group, outline: &Outline) -> f64 {
        // What seldom changes is more often progress than what changes all the time.
        let weight = |gauge| match self.pool.count_of_values(gauge) {
            0 | 1 => 0.0,
            _ if self.reading.is_scratch(gauge, outline) => 0.05,
            _ => self.habits.calmness(gauge).min(64.0),
        };
        let climbing = |gauge, way: f64| {
            let drift = self.habits.drift_of_steps(gauge).unwrap_or(self.habits.drift(gauge) / 2.0);
            let drift = (way * drift).max(0.0);
            let rungs = self.pool.count_of_values(gauge);
            weight(gauge) * (drift * drift * (rungs as f64).min(64.0) + 0.02)
        };
        match (reason, group.family) {
            (Reason::Climbing, Family::Highest(Gauge::Progress)) => weight(Gauge::Progress),
            (Reason::Climbing, Family::Highest(gauge)) => climbing(gauge, 1.0),
            (Reason::Climbing, Family::Lowest(gauge)) => climbing(gauge, -1.0),
            (Reason::Stage, Family::Values(Gauge::Stage(number))) if group.cells.len() > 1 => {
                f64::from((Gauge::STAGES as u8 - number).pow(2))
            }
            (Reason::Code, Family::Code) => 1.0,
            (Reason::CloseCall, Family::Near(statement)) => {
                let ways = outline.entries[statement as usize].ways.clone();
                let untaken = ways.filter(|way| self.passes[*way] == 0);
                untaken.map(|way| if self.code_behind(way, outline) > 0 { 20.0 } else { 1.0 }).sum()
            }
            (Reason::Rarity, Family::Highest(Gauge::Age)) => 0.1,
            (Reason::Rarity, Family::Values(Gauge::Stage(_))) => 0.0,
            (Reason::Rarity, family) => family.gauge().map_or(0.0, weight).sqrt(),
            _ => 0.0,
        }
    }
}

/// A game may be lost already when it sees something new, so the more often it has been tried, the
/// further back a play may start. A close call has always gone by.
fn approach(family: Family, cell: &Cell, rng: &mut Rng) -> Start {
    let doublings = cell.tries.max(cell.wear() / 4).max(1).ilog2();
    let mut frames = |bits: u32| {
        let most = 1 << rng.u32(2..=bits);
        rng.u64(1..=most)
    };
    if let Family::Near(_) = family {
        let back = frames((8 + doublings).min(11));
        let least_frame = cell.spot.frame + back / 2;
        return Start { least_frame, ..Start::before(&cell.spot, back, cell.manner) };
    }
    let back = frames((5 + doublings).min(10));
    let back = if cell.tries < 3 || rng.bool() { 0 } else { back };
    Start { least_frame: 0, ..Start::before(&cell.spot, back, cell.manner) }
}
