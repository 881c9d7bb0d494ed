//! The tree of the games played so far. A place in it costs only the moves that lead there. A fixed
//! number of machines are kept too, and any other place is reached by replaying from the last one.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::game::{COPYING, Game, Move, between};

/// A stretch of play that went on from some earlier place.
pub struct Leg {
    number: u64,
    from: Option<Spot>,
    moves: Box<[Move]>,
}

/// The end of a frame, before any move is made there.
#[derive(Clone)]
pub struct Spot {
    leg: Arc<Leg>,
    pub frame: u64,
}

impl Spot {
    pub fn origin(frame: u64) -> Self {
        Self { leg: Arc::new(Leg { number: 0, from: None, moves: Box::default() }), frame }
    }

    /// The start of a leg that goes on from here. No other has its `number`.
    pub fn branch(&self, number: u64, moves: &[Move]) -> Self {
        let leg = Leg { number, from: Some(self.clone()), moves: moves.into() };
        Self { leg: Arc::new(leg), frame: self.frame }
    }

    /// Elsewhere on this leg.
    pub fn at(&self, frame: u64) -> Self {
        Self { leg: self.leg.clone(), frame }
    }

    /// The same game, some frames earlier.
    pub fn back(&self, frames: u64) -> Self {
        let frame = self.frame.saturating_sub(frames);
        let is_within = |spot: &&Spot| spot.leg.from.as_ref().is_none_or(|it| it.frame < frame);
        let spot = self.lineage().find(is_within).unwrap_or(self);
        spot.at(if spot.leg.from.is_some() { frame } else { spot.frame })
    }

    /// Every move that leads here, from a frame on.
    pub fn moves_since(&self, first: u64) -> Vec<Move> {
        let legs: Vec<&Spot> = self.lineage().take_while(|spot| spot.frame > first).collect();
        legs.iter().rev().flat_map(|it| between(&it.leg.moves, first, it.frame)).cloned().collect()
    }

    fn lineage(&self) -> impl Iterator<Item = &Spot> {
        std::iter::successors(Some(self), |spot| spot.leg.from.as_ref())
    }
}

/// A game can have more legs than the stack has room to drop one within another.
impl Drop for Leg {
    fn drop(&mut self) {
        let mut next = self.from.take();
        while let Some(mut leg) = next.and_then(|spot| Arc::into_inner(spot.leg)) {
            next = leg.from.take();
        }
    }
}

/// A place with a copy of the game there.
pub type Waypoint = (Spot, Arc<Game>);

#[derive(Clone)]
struct Checkpoint {
    game: Arc<Game>,
    leg: Weak<Leg>,
    last_use: u64,
}

pub struct Checkpoints {
    origin: Arc<Game>,
    /// By leg and frame.
    kept: BTreeMap<(u64, u64), Checkpoint>,
    uses: u64,
    most: usize,
}

impl Checkpoints {
    /// Those of one search with an aim.
    pub fn few(origin: Arc<Game>) -> Self {
        Self::new(origin, 150)
    }

    /// A machine takes about 85 KB.
    pub fn new(origin: Arc<Game>, most: usize) -> Self {
        Self { origin, kept: BTreeMap::new(), uses: 0, most }
    }

    /// The last machine that was kept on the way to a spot.
    pub fn before(&mut self, spot: &Spot) -> Arc<Game> {
        self.uses += 1;
        let Some(checkpoint) = self.last_before(spot).and_then(|key| self.kept.get_mut(&key))
        else {
            return self.origin.clone();
        };
        checkpoint.last_use = self.uses;
        checkpoint.game.clone()
    }

    fn last_before(&self, spot: &Spot) -> Option<(u64, u64)> {
        spot.lineage().find_map(|Spot { leg, frame }| {
            Some(*self.kept.range((leg.number, 0)..=(leg.number, *frame)).next_back()?.0)
        })
    }

    /// Takes a copy of the last that another set has on the way to a spot.
    pub fn borrow(&mut self, other: &Self, spot: &Spot) {
        self.kept.extend(
            other
                .last_before(spot)
                .map(|key| (key, Checkpoint { last_use: self.uses, ..other.kept[&key].clone() })),
        );
    }

    /// Adds what it costs to `effort`, and gives the copies that it has kept on the way too.
    pub fn game_at(&mut self, spot: &Spot, effort: &mut u64) -> (Game, Vec<Waypoint>) {
        let (mut game, mut copies) = (Game::clone(&self.before(spot)), Vec::new());
        *effort += COPYING + game.go_to(spot, &mut copies);
        copies.iter().for_each(|(spot, copy)| self.keep(spot, copy.clone()));
        (game, copies)
    }

    pub fn keep(&mut self, spot: &Spot, game: Arc<Game>) {
        let (leg, last_use) = (Arc::downgrade(&spot.leg), self.uses);
        let checkpoint = Checkpoint { game, leg, last_use };
        self.kept.insert((spot.leg.number, spot.frame), checkpoint);
        if self.kept.len() > self.most {
            self.thin();
        }
    }

    /// Drops those of legs that nothing leads through any more, and then the least recently used.
    fn thin(&mut self) {
        self.kept.retain(|_, checkpoint| checkpoint.leg.strong_count() > 0);
        let mut by_use: Vec<_> = self.kept.iter().map(|(key, it)| (it.last_use, *key)).collect();
        by_use.sort_unstable();
        for (_, key) in by_use.iter().rev().skip(self.most * 7 / 8) {
            self.kept.remove(key);
        }
    }
}
