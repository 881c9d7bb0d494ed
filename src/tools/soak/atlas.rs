//! All that the explorer has learned of a game, and its choice of where to play on from.
//!
//! One pool holds what is new in the whole game. But the way across the third cave is no news, if
//! the first was crossed too. So each thing that lasts, such as `level=3`, is also a *region*, with
//! a pool of what is new while it holds.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::gauges::{Gauge, Settled};
use super::habits::{CALM, Habits};
use super::monkey::Manner;
use super::outing::{Plan, Report};
use super::outline::{Mark, Outline};
use super::pool::{Cell, Family, Group, Pool};
use super::trail::{Checkpoints, Spot};

/// In all the regions together. About 100 bytes each, with their moves.
const MOST_LOCAL_CELLS: usize = 300_000;
/// A branch is lopsided if one of its ways has been taken in this many times fewer plays than another.
const LOPSIDED: u64 = 20;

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
    (Reason::Climbing, 40.0),
    (Reason::Stage, 20.0),
    (Reason::Code, 10.0),
    (Reason::CloseCall, 15.0),
    (Reason::Rarity, 15.0),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    /// While a gauge has this value.
    While(Gauge, i64),
    /// In the games that go on from one that passed this mark.
    After(Mark),
}

pub struct Atlas {
    origin: Spot,
    checkpoints: Checkpoints,
    pub pool: Pool,
    /// Each with the number of the last play that started in it.
    regions: FxHashMap<Region, (u64, Pool)>,
    /// How many plays have passed each mark.
    pub passes: Vec<u64>,
    /// The branches that have not gone every way yet.
    pub is_open: Vec<bool>,
    /// Those too that seldom go some way.
    pub is_lopsided: Vec<bool>,
    pub habits: Habits,
    pub has_listened: bool,
    /// Tells more places apart, which a maze or a puzzle needs and which slows a game of action.
    pub is_thorough: bool,
    pub settled: Settled,
    pub plays: u64,
}

impl Atlas {
    pub fn new(origin: Spot, checkpoints: Checkpoints, outline: &Outline) -> Self {
        Self {
            origin,
            checkpoints,
            pool: Pool::default(),
            regions: FxHashMap::default(),
            passes: vec![0; outline.owners.len()],
            is_open: outline.entries.iter().map(|entry| !entry.ways.is_empty()).collect(),
            is_lopsided: outline.entries.iter().map(|entry| !entry.ways.is_empty()).collect(),
            habits: Habits::default(),
            has_listened: false,
            is_thorough: false,
            settled: Settled::default(),
            plays: 0,
        }
    }

    pub fn pool_of(&self, region: Region) -> Option<&Pool> {
        self.regions.get(&region).map(|(_, pool)| pool)
    }

    pub fn is_calm(&self, gauge: Gauge) -> bool {
        self.habits.calmness(gauge) >= CALM
    }

    pub fn plan(&mut self, rng: &mut Rng, count: u64) -> Vec<Plan> {
        let claims =
            SHARES.map(|(reason, _)| self.pool.claims(rng, |it| self.interest(reason, it)));
        let shares = SHARES.map(|(_, share)| share);
        let plan = |_| {
            let mut drawn = rng.f64() * shares.iter().sum::<f64>();
            let is_drawn = |share: &f64| {
                drawn -= share;
                drawn < 0.0
            };
            let reason = shares.iter().position(is_drawn).unwrap_or(0);
            let has_any = |claims: &&Vec<f64>| claims.last().is_some_and(|total| *total > 0.0);
            let claims = claims[reason..].iter().chain(&claims).find(has_any);
            self.plan_one(rng, claims.map_or(&[], |claims| claims))
        };
        (0..count).map(plan).collect()
    }

    fn interest(&self, reason: Reason, group: &Group) -> f64 {
        // What seldom changes is more often progress than what changes all the time.
        let weight = |gauge| match self.pool.group(Family::Values(gauge)) {
            Some(values) if values.cells.len() > 1 => self.habits.calmness(gauge).min(64.0),
            _ => 0.0,
        };
        let climbing = |gauge, way: f64| {
            let drift = (way * self.habits.drift(gauge)).max(0.0);
            let rungs = self.pool.group(Family::Values(gauge)).map_or(0, |it| it.cells.len());
            weight(gauge) * (drift * drift * (rungs as f64).min(64.0) + 0.02)
        };
        match (reason, group.family) {
            (Reason::Climbing, Family::Highest(Gauge::Progress)) => weight(Gauge::Progress) * 1.0,
            (Reason::Climbing, Family::Highest(gauge)) => climbing(gauge, 1.0),
            (Reason::Climbing, Family::Lowest(gauge)) => climbing(gauge, -1.0),
            (Reason::Stage, Family::Values(Gauge::Stage(number))) if group.cells.len() > 1 => {
                f64::from((Gauge::STAGES as u8 - number).pow(2))
            }
            (Reason::Code, Family::Code) => 1.0,
            (Reason::CloseCall, Family::Near(statement)) => self.is_open[statement as usize].into(),
            (Reason::Rarity, Family::Highest(Gauge::Age)) => 0.1,
            (Reason::Rarity, Family::Values(Gauge::Stage(_))) => 0.0,
            (Reason::Rarity, family) => family.gauge().map_or(0.0, weight).sqrt(),
            _ => 0.0,
        }
    }

    fn plan_one(&mut self, rng: &mut Rng, claims: &[f64]) -> Plan {
        self.plays += 1;
        // A new game now and then, for other luck. If there is no player, luck is all there is.
        let is_new_game = rng.u8(..if self.has_listened { 32 } else { 2 }) == 0;
        let picked = if is_new_game { None } else { self.pool.pick(rng, claims) };
        let Some((family, cell)) = picked else {
            return self.plan_from(self.origin.clone(), Manner::any(rng), None, rng);
        };
        let (mut spot, mut manner) = approach(family, cell, rng);
        // What has just been found is first played on from as it is.
        let is_fresh = f64::from(cell.tries) <= 8.0 * rng.f64();
        let region = match family {
            Family::Code => Some(Region::After(cell.member as Mark)),
            Family::Near(_) => None,
            Family::Values(gauge) => Some(Region::While(gauge, cell.member)),
            Family::Highest(gauge) => Some(Region::While(gauge, cell.merit)),
            Family::Lowest(gauge) => Some(Region::While(gauge, -cell.merit)),
        };
        let region =
            region.filter(|_| family.gauge().is_none_or(|gauge| self.habits.calmness(gauge) > 2.5));
        if let Some(region) = region {
            let (last_play, pool) = self.regions.entry(region).or_default();
            *last_play = self.plays;
            if !is_fresh && rng.u8(..4) != 0 {
                let claims = pool.claims(rng, |group| local_interest(group, self.is_thorough));
                if let Some((family, cell)) = pool.pick(rng, &claims) {
                    (spot, manner) = approach(family, cell, rng);
                }
            }
        }
        self.plan_from(spot, manner.varied(rng), region, rng)
    }

    fn plan_from(
        &mut self,
        spot: Spot,
        manner: Manner,
        region: Option<Region>,
        rng: &mut Rng,
    ) -> Plan {
        let (checkpoint, number) = (self.checkpoints.before(&spot), self.plays);
        Plan { number, spot, checkpoint, manner, region, rng: rng.fork() }
    }

    /// Gives whether the play saw anything new.
    pub fn absorb(&mut self, plan: &Plan, report: &mut Report, outline: &Outline) -> bool {
        let mut is_news = self.count_passes(&report.marks, outline);
        self.habits.add(&report.habits);
        self.has_listened |= report.has_listened;
        let leg = plan.spot.branch(plan.number, report.moves_to_keep());
        let local = plan.region.and_then(|region| self.regions.get_mut(&region));
        let pools = [Some(&mut self.pool), local.map(|(_, pool)| pool)];
        for (pool, haul) in pools.into_iter().zip([&report.global, &report.local]) {
            let Some(pool) = pool else { continue };
            haul.visited.iter().for_each(|&index| pool.visit(index));
            for sighting in &haul.sightings {
                is_news |=
                    pool.offer(sighting, &leg) && sighting.family.gauge() != Some(Gauge::Age);
            }
        }
        let last_kept = report.last_frame_kept();
        for game in report.checkpoints.drain(..) {
            if game.frame() == plan.spot.frame {
                self.checkpoints.keep(&plan.spot, game);
            } else if game.frame() <= last_kept {
                self.checkpoints.keep(&leg.at(game.frame()), game);
            }
        }
        is_news
    }

    pub fn count_passes(&mut self, marks: &[Mark], outline: &Outline) -> bool {
        let mut is_news = false;
        for &mark in marks {
            self.passes[mark] += 1;
            if let (1, Some(entry)) = (self.passes[mark], outline.entries.get(outline.owners[mark]))
            {
                self.is_open[outline.owners[mark]] = self.passes[entry.ways.clone()].contains(&0);
                is_news = true;
            }
        }
        is_news
    }

    /// Brings up to date what is too slow to work out after every round.
    pub fn review(&mut self, outline: &Outline) {
        self.settled = self.habits.settled(&self.pool, &self.settled);
        for (is_lopsided, entry) in self.is_lopsided.iter_mut().zip(&outline.entries) {
            let ways = &self.passes[entry.ways.clone()];
            let most = ways.iter().max().copied().unwrap_or_default();
            *is_lopsided = ways.iter().any(|plays| plays * LOPSIDED <= most);
        }
        self.thin();
    }

    /// Forgets the regions that have gone longest without a play, if there is too much to keep.
    fn thin(&mut self) {
        let size = |pool: &Pool| 1 + pool.size + 2 * pool.groups.len();
        let mut sizes: Vec<_> = self.regions.values().map(|(at, pool)| (*at, size(pool))).collect();
        if sizes.iter().map(|(_, size)| size).sum::<usize>() > MOST_LOCAL_CELLS {
            sizes.sort_unstable();
            let mut kept = 0;
            let is_over = |(_, size): &&(u64, usize)| {
                kept += size;
                kept > MOST_LOCAL_CELLS * 3 / 4
            };
            let oldest = sizes.iter().rev().find(is_over).map_or(0, |(at, _)| *at);
            self.regions.retain(|_, (last_play, _)| *last_play > oldest);
        }
    }
}

fn local_interest(group: &Group, is_thorough: bool) -> f64 {
    match group.family.gauge() {
        None => 8.0,
        _ if group.cells.len() == 1 => 0.0,
        // Nearly every move is new to these, so they come into their own when the rest are spent.
        Some(Gauge::Picture | Gauge::Contents(_) | Gauge::Sum(_)) => {
            if is_thorough {
                1.5
            } else {
                0.5
            }
        }
        Some(gauge) if gauge.is_local() => 3.0,
        _ => 1.0,
    }
}

/// A game may be lost already when it sees something new, so the more often it has been tried, the
/// further back a play may start. A close call has always gone by.
fn approach(family: Family, cell: &Cell, rng: &mut Rng) -> (Spot, Manner) {
    let has_gone_by = matches!(family, Family::Near(_));
    if !has_gone_by && (cell.tries < 3 || rng.bool()) {
        return (cell.spot.clone(), cell.manner);
    }
    let most = 1
        << rng.u32(
            2..=(if has_gone_by { 9 } else { 5 } + cell.tries.max(cell.visits / 4).max(1).ilog2())
                .min(10),
        );
    (cell.spot.back(rng.u64(1..=most)), cell.manner)
}
