//! Where a climb's next play starts, and how it goes about it. A maze wants short plays from the
//! edge of what is known, and a ball game long ones from the last hit, so each climb learns which.

use fastrand::Rng;

use super::aim::{Aim, Height};
use super::floor::{Moment, Rank, Rooms};
use super::lens::Lens;
use super::odds::Odds;
use super::tower::Tower;
use crate::tools::soak::chance::{pick, up_to};
use crate::tools::soak::monkey::Manner;

#[derive(Clone, Copy, PartialEq)]
pub enum Whence {
    Top,
    LowerFloor,
    /// Some frames before a place on the top floor.
    Earlier,
}

// Each choice has the share of the effort that it gets until some have paid.
const WHENCE: [(Whence, f64); 3] =
    [(Whence::Top, 2.0), (Whence::LowerFloor, 1.0), (Whence::Earlier, 0.5)];
const ROOMS: [(Rooms, f64); 5] = [
    (Rooms::Nearest, 2.0),
    (Rooms::Freshest(Rank::NewFeature), 2.0),
    (Rooms::Freshest(Rank::NewPair), 0.7),
    (Rooms::Freshest(Rank::Other), 0.3),
    (Rooms::Freshest(Rank::SetBack), 0.5),
];
const STAMINA: [(u64, f64); 6] = [(2, 1.0), (4, 1.0), (10, 1.0), (32, 0.7), (128, 0.5), (512, 0.4)];
/// That of a brisk player, or none for one who takes after the last.
const PATIENCE: [(Option<u8>, f64); 4] =
    [(None, 1.5), (Some(0), 1.0), (Some(2), 1.0), (Some(4), 0.5)];
const DEEPEST: u32 = 512;

/// Indexes into the tables above, and into the lens's views.
#[derive(Clone, Copy)]
pub struct Tactic {
    whence: usize,
    rooms: usize,
    stamina: usize,
    patience: usize,
    pub view: usize,
}

impl Tactic {
    pub fn whence(self) -> Whence {
        WHENCE[self.whence].0
    }

    pub fn stamina(self) -> u64 {
        STAMINA[self.stamina].0
    }

    pub fn manner(self, last: Manner, rng: &mut Rng) -> Manner {
        let manner = last.varied(rng);
        PATIENCE[self.patience].0.map_or(manner, |patience| manner.brisk(patience))
    }
}

pub struct Tactics {
    whence: Odds,
    rooms: Odds,
    stamina: Odds,
    patience: Odds,
    views: Odds,
}

impl Tactics {
    /// Long plays get more if it takes many `beats_to_rise` by a floor.
    pub fn new(rng: &mut Rng, lens: &Lens, aim: &Aim, beats_to_rise: f64) -> Self {
        let share = |view| if view < lens.first_endless { 1.0 } else { 0.7 };
        let calls = if aim.is_blind() { 32.0 } else { pick(rng, &[0.5, 1.0, 1.0, 8.0]) };
        Self {
            whence: Odds::new(WHENCE.map(|(_, share)| share)),
            rooms: Odds::new(ROOMS.map(|(_, share)| share)),
            stamina: Odds::new(
                STAMINA
                    .map(|(beats, share)| share * (1.0 + (beats as f64).min(beats_to_rise) / 32.0)),
            ),
            patience: Odds::new(PATIENCE.map(|(_, share)| share)),
            views: Odds::new((0..lens.count_of_views()).map(share).chain([calls])),
        }
    }

    /// The climb has been `stuck` for so many plays.
    pub fn choose(
        &self,
        rng: &mut Rng,
        tower: &mut Tower,
        stuck: u32,
    ) -> Option<(Tactic, Height, Moment)> {
        let [whence, rooms, stamina, patience] =
            [&self.whence, &self.rooms, &self.stamina, &self.patience]
                .map(|odds| odds.draw(rng, |_| true).unwrap_or_default());
        let depth = match WHENCE[whence].0 {
            Whence::LowerFloor => 1 + up_to(rng, DEEPEST.min(1 + stuck / 4)),
            Whence::Top | Whence::Earlier => 0,
        };
        let (height, floor) = tower.below_top(depth as usize)?;
        let (view, moment) = floor.choose(rng, ROOMS[rooms].0, &self.views)?;
        Some((Tactic { whence, rooms, stamina, patience, view }, height, moment))
    }

    pub fn charge(&mut self, tactic: Tactic, effort: u64) {
        self.parts(tactic).into_iter().for_each(|(odds, choice)| odds.charge(choice, effort));
    }

    pub fn reward(&mut self, tactic: Tactic, gains: f64) {
        self.parts(tactic).into_iter().for_each(|(odds, choice)| odds.reward(choice, gains));
    }

    fn parts(&mut self, tactic: Tactic) -> [(&mut Odds, usize); 5] {
        [
            (&mut self.whence, tactic.whence),
            (&mut self.rooms, tactic.rooms),
            (&mut self.stamina, tactic.stamina),
            (&mut self.patience, tactic.patience),
            (&mut self.views, tactic.view),
        ]
    }
}
