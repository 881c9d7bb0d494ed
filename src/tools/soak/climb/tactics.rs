//! Where a climb's next play starts, and how it goes about it. A maze wants short plays from the
//! edge of what is known, and a ball game long ones from the last hit, so each climb learns which.

use fastrand::Rng;

use super::floor::{Moment, Rank, Rooms};
use super::lens::Lens;
use super::tower::Tower;
use crate::tools::soak::aim::{Aim, Height};
use crate::tools::soak::chance::{pick, up_to};
use crate::tools::soak::knack::{Fame, Knack};
use crate::tools::soak::monkey::Manner;
use crate::tools::soak::odds::Odds;

#[derive(Clone, Copy, PartialEq)]
pub enum Whence {
    Top,
    LowerFloor,
    /// Some frames before a place on the top floor.
    Earlier,
    /// The end of the climb's thread.
    Onward,
}

// Each choice has the share of the effort that it gets until some have paid.
const WHENCE: [(Whence, f64); 4] =
    [(Whence::Top, 2.0), (Whence::LowerFloor, 1.0), (Whence::Earlier, 0.5), (Whence::Onward, 0.4)];
/// A knack plays well, and so needs the rare places less than it needs a game that is not lost.
const WHENCE_WITH_A_KNACK: [f64; 4] = [0.7, 0.7, 0.5, 3.0];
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
/// A knack's plays are long, so each pays for part of its first in advance.
const ADVANCE: u64 = 4000;
const DEEPEST: u32 = 512;

/// Indexes into the tables above, and into the lens's views.
#[derive(Clone, Copy)]
pub struct Tactic {
    whence: usize,
    rooms: usize,
    stamina: usize,
    patience: usize,
    pub view: usize,
    /// With none, it plays at random.
    knack: Option<usize>,
}

impl Tactic {
    pub fn whence(self) -> Whence {
        WHENCE[self.whence].0
    }

    fn skill(self) -> usize {
        self.knack.map_or(0, |index| 1 + index)
    }

    pub fn manner(self, last: Manner, rng: &mut Rng) -> Manner {
        let manner = if self.knack.is_some() { last.brisk(0) } else { last.varied(rng) };
        PATIENCE[self.patience].0.map_or(manner, |patience| manner.brisk(patience))
    }
}

pub struct Tactics {
    /// At random, and with a knack.
    whence: [Odds; 2],
    rooms: Odds,
    stamina: Odds,
    patience: Odds,
    views: Odds,
    /// The first choice is random play, and the others are the knacks.
    skill: Odds,
    knacks: Vec<Knack>,
    /// Of each skill, since they were last told of.
    gains: Vec<f64>,
    beats_to_rise: f64,
}

impl Tactics {
    /// Long plays get more if it takes many `beats_to_rise` by a floor.
    pub fn new(
        rng: &mut Rng,
        lens: &Lens,
        aim: &Aim,
        beats_to_rise: f64,
        knacks: Vec<(Knack, f64)>,
    ) -> Self {
        let share = |view| if view < lens.first_endless { 1.0 } else { 0.7 };
        let calls = if aim.is_blind() { 32.0 } else { pick(rng, &[0.5, 1.0, 1.0, 8.0]) };
        let mut skill = Odds::new([1.0].into_iter().chain(knacks.iter().map(|(_, share)| *share)));
        (1..=knacks.len()).for_each(|knack| skill.charge(knack, ADVANCE));
        Self {
            whence: [WHENCE.map(|(_, share)| share), WHENCE_WITH_A_KNACK].map(Odds::new),
            rooms: Odds::new(ROOMS.map(|(_, share)| share)),
            stamina: Odds::new(
                STAMINA
                    .map(|(beats, share)| share * (1.0 + (beats as f64).min(beats_to_rise) / 32.0)),
            ),
            patience: Odds::new(PATIENCE.map(|(_, share)| share)),
            views: Odds::new((0..lens.count_of_views()).map(share).chain([calls])),
            skill,
            gains: vec![0.0; 1 + knacks.len()],
            knacks: knacks.into_iter().map(|(knack, _)| knack).collect(),
            beats_to_rise,
        }
    }

    /// The climb has been `stuck` for so many plays.
    pub fn choose(
        &self,
        rng: &mut Rng,
        tower: &mut Tower,
        stuck: u32,
    ) -> Option<(Tactic, Height, Moment)> {
        let [rooms, stamina, patience, skill] =
            [&self.rooms, &self.stamina, &self.patience, &self.skill]
                .map(|odds| odds.draw(rng, |_| true).unwrap_or_default());
        let whence = self.whence[skill.min(1)].draw(rng, |_| true).unwrap_or_default();
        let depth = match WHENCE[whence].0 {
            Whence::LowerFloor => 1 + up_to(rng, DEEPEST.min(1 + stuck / 4)),
            _ => 0,
        };
        let (height, floor) = tower.below_top(depth as usize)?;
        let (view, moment) = match WHENCE[whence].0 {
            Whence::Onward => (0, floor.entrance()?),
            _ => floor.choose(rng, ROOMS[rooms].0, &self.views)?,
        };
        let knack = skill.checked_sub(1);
        Some((Tactic { whence, rooms, stamina, patience, view, knack }, height, moment))
    }

    /// A knack needs the time that it takes to rise, or it will not be seen to work.
    pub fn stamina(&self, tactic: Tactic, rng: &mut Rng) -> u64 {
        match tactic.knack {
            Some(_) => (self.beats_to_rise as u64).max(16) << rng.u8(1..=3),
            None => STAMINA[tactic.stamina].0,
        }
    }

    pub fn knack(&self, tactic: Tactic, rng: &mut Rng) -> Option<Knack> {
        Some(self.knacks[tactic.knack?].varied(rng))
    }

    pub fn note_variant(&mut self, tactic: Tactic, variant: Option<Knack>, gains: u32) {
        if let Some((index, variant)) = tactic.knack.zip(variant) {
            self.knacks[index].learn(variant, gains);
        }
    }

    pub fn charge(&mut self, tactic: Tactic, effort: u64) {
        self.skill.charge(tactic.skill(), effort);
        self.parts(tactic).for_each(|(odds, choice)| odds.charge(choice, effort));
    }

    pub fn reward(&mut self, tactic: Tactic, gains: f64) {
        self.skill.reward(tactic.skill(), gains);
        self.gains[tactic.skill()] += gains;
        self.parts(tactic).for_each(|(odds, choice)| odds.reward(choice, gains.sqrt()));
    }

    pub fn tell(&mut self, fame: &mut Fame) {
        let total: f64 = self.gains.iter().sum();
        if total > 0.0 {
            let knacks = self.knacks.iter().zip(self.gains[1..].iter().copied());
            fame.note(knacks.filter(|(_, gains)| *gains > 0.0), total);
            self.gains.fill(0.0);
        }
    }

    /// Those that had a say. A knack has its own stamina and patience, and a thread its own place.
    fn parts(&mut self, tactic: Tactic) -> impl Iterator<Item = (&mut Odds, usize)> {
        let (is_random, is_placed) = (tactic.knack.is_none(), tactic.whence() != Whence::Onward);
        let parts = [
            (true, &mut self.whence[usize::from(!is_random)], tactic.whence),
            (is_placed, &mut self.rooms, tactic.rooms),
            (is_placed, &mut self.views, tactic.view),
            (is_random, &mut self.stamina, tactic.stamina),
            (is_random, &mut self.patience, tactic.patience),
        ];
        parts.into_iter().filter(|it| it.0).map(|(_, odds, choice)| (odds, choice))
    }
}
