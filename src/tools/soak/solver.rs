//! For a game that stands still until the player moves: tries every move in every position, the
//! nearest positions first. Random play is poor at a puzzle, and worse if the moves are counted.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Soak;
use super::aim::{Aim, Height, Standing};
use super::chance::up_to;
use super::game::{Act, COPYING};
use super::gauges::{Gauge, digest};
use super::levers::Control;
use super::monkey::{Manner, Monkey};
use super::plan::Plan;
use super::position::Positions;
use super::report::Report;
use super::sampler::Sampler;
use super::trail::{Checkpoints, Spot};
use super::walk::Walk;

/// In effort: how long it goes on without rising, beyond its aim's patience, and how long at most.
const PATIENCE: u64 = 1_500_000;
const LIFE: u64 = 16_000_000;
/// The start may have used up its moves, so any other way to a position is better.
const UNKNOWN_MOVES: u32 = 1 << 16;
const BEATS_TO_SETTLE: u32 = 4;
/// A title has a few positions, in any kind of game.
const POSITIONS_OF_A_PUZZLE: usize = 24;

struct Position {
    spot: Spot,
    /// Since the level was last changed, or the way was last gone. The two make up the stage.
    moves: u32,
    stage: Option<[i64; 2]>,
    /// What the program listens to, where, and by way of which GOSUBs.
    manner: Manner,
    listener: usize,
    prompt: i64,
    standing: Standing,
}

pub struct Solver {
    pub aim: Aim,
    number: u64,
    rng: Rng,
    /// Those that are still to be played from.
    frontier: BTreeMap<Height, VecDeque<Position>>,
    /// The fewest moves to each position.
    known: FxHashMap<i64, u32>,
    positions: Positions,
    checkpoints: Checkpoints,
    plays: u64,
    /// The plays that never came to rest.
    restless: u64,
    best: Height,
    spent: u64,
    patience: u64,
    spent_at_last_gain: u64,
}

impl Solver {
    pub fn new(Plan { number, start, checkpoint, rng, .. }: Plan, aim: Aim, patience: u64) -> Self {
        let (manner, best) = (start.manner.brisk(0), Height::default().map(|_| i64::MIN));
        let first = Position {
            spot: start.spot,
            moves: UNKNOWN_MOVES,
            manner,
            stage: None,
            listener: 0,
            prompt: 0,
            standing: Standing::default(),
        };
        Self {
            aim,
            number,
            rng,
            frontier: [(best, [first].into())].into(),
            known: FxHashMap::default(),
            positions: Positions::default(),
            checkpoints: Checkpoints::few(checkpoint),
            plays: 0,
            restless: 0,
            best,
            spent: 0,
            patience: PATIENCE + 2 * patience,
            spent_at_last_gain: 0,
        }
    }

    pub fn has_met_a_puzzle(&self) -> bool {
        self.known.len() >= POSITIONS_OF_A_PUZZLE && !self.is_restless()
    }

    /// Too many moves set something going, as a serve does.
    fn is_restless(&self) -> bool {
        self.restless > 3 + self.plays / 16
    }

    pub fn is_exhausted(&self) -> bool {
        self.frontier.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.is_exhausted()
            || self.is_restless()
            || self.spent > LIFE.min(2 * self.spent_at_last_gain + self.patience)
    }

    /// Plays for about so much effort.
    pub fn take_turn(&mut self, soak: &Soak, effort: u64) -> Report {
        let (mut report, mut sampler, spent) = (Report::default(), soak.sampler(), self.spent);
        while report.effort < effort
            && !self.is_restless()
            && let Some(position) = self.next_position()
        {
            let (game, _) = self.checkpoints.game_at(&position.spot, &mut report.effort);
            let mut monkey = Monkey::new(self.rng.fork(), position.manner, soak);
            // The start may be in the middle of a move, and so is only let come to rest.
            let controls = match self.plays {
                0 => vec![None],
                _ => monkey.every_control(&game, position.listener, position.prompt),
            };
            report.effort += monkey.effort;
            for control in controls {
                report.effort += COPYING;
                let start = (position.spot.clone(), game.clone());
                let monkey = Monkey::new(self.rng.fork(), position.manner, soak);
                let walk = Walk::new(soak, &mut report, start, monkey, sampler);
                sampler = self.play(walk, &position, control);
            }
            self.spent = spent + report.effort;
        }
        Report { reading: sampler.reading, ..report }
    }

    /// Most often from the highest floor, though that may be a dead end with many positions.
    fn next_position(&mut self) -> Option<Position> {
        let depth = if self.rng.u8(..4) == 0 { 1 + up_to(&mut self.rng, 3) } else { 0 };
        let (&height, floor) = self.frontier.iter_mut().rev().take(1 + depth as usize).last()?;
        let position = floor.pop_front();
        if floor.is_empty() {
            self.frontier.remove(&height);
        }
        position
    }

    fn play<'a>(
        &mut self,
        mut walk: Walk<'a, '_>,
        from: &Position,
        control: Control,
    ) -> Sampler<'a> {
        let mut standing = from.standing;
        let position = self.make_move(&mut walk, control, &mut standing);
        let height = self.aim.height(standing, walk.meter());
        let has_level = self.aim.targets.first().is_some_and(|it| it.gauge != Gauge::Gap);
        let stage = Some([height[0], if has_level { height[1] } else { 0 }]);
        let moves = if from.stage.is_none_or(|it| Some(it) == stage) { from.moves + 1 } else { 0 };
        let is_news = |position: i64| {
            let fewest = self.known.entry(digest((position, height))).or_insert(u32::MAX);
            moves < std::mem::replace(fewest, moves.min(*fewest))
        };
        let game = position.is_some_and(is_news).then(|| walk.game.clone());
        let manner = walk.monkey.manner;
        let (leg, sampler) = walk.finish(self.number << 32 | self.plays);
        self.plays += 1;
        if let Some(game) = game {
            let spot = leg.at(game.frame());
            self.checkpoints.keep(&spot, game.into());
            let position = Position {
                spot,
                moves,
                stage,
                manner,
                listener: sampler.listener,
                prompt: sampler.prompt,
                standing,
            };
            self.frontier.entry(height).or_default().push_back(position);
            if height > self.best {
                (self.best, self.spent_at_last_gain) = (height, self.spent);
            }
        }
        sampler
    }

    /// Gives the position in which the game comes to rest, if it does.
    fn make_move(
        &mut self,
        walk: &mut Walk,
        control: Control,
        standing: &mut Standing,
    ) -> Option<i64> {
        // A key that is held takes a frame to be seen.
        let hold = if matches!(control, Some(Act::Hold(_))) { 2 } else { 1 };
        walk.use_control(control);
        for beat in 1..=hold + BEATS_TO_SETTLE {
            let time = walk.watcher.now;
            self.aim.watch(walk);
            if walk.run_to_beat().is_none() {
                walk.note_marks(walk.last_beat);
                return None;
            }
            let atlas = &walk.soak.atlas;
            walk.look(|gauge| self.aim.has(gauge) || atlas.is_calm(gauge));
            self.aim.follow(standing, walk, time);
            let is_still = !walk.meter().changes.iter().any(|it| walk.soak.tells(it.gauge));
            if beat > hold + 1 && is_still || walk.is_waiting() && hold == 1 {
                walk.report.effort += self.positions.effort();
                return Some(self.positions.of(walk.sampler(), walk.soak, |_| false));
            } else if beat == hold {
                walk.use_control(None);
            }
        }
        self.restless += 1;
        None
    }
}
