//! The climbs that are under way. Each takes a turn in a round, and one that is over makes room.

use std::collections::VecDeque;

use super::guess::Guesser;
use super::ledger::Ledger;
use super::resolve::Resolve;
use super::{Climb, FURTHEST_BACK};
use crate::tools::soak::outline::Mark;
use crate::tools::soak::plan::Start;
use crate::tools::soak::roles::{self, Mode};
use crate::tools::soak::{Soak, each};

const CLIMBS: usize = 4;
/// A turn is short at first, while the habits that the guesses rest on are still being learned.
const EFFORT_OF_A_TURN: [u64; 2] = [10_000, 100_000];
/// A score may have no end. The pool keeps it, and so another climb can take over.
const LIFE: u64 = 2_200_000;
/// A branch's terms do have an end, and the pool does not keep how near a game came to meeting them.
const LIFE_WITH_TERMS: u64 = 12_000_000;

const LONGEST_SEQUEL: u64 = 40_000_000;
const TRIES_OF_AN_ENCORE: u8 = 6;

#[derive(Clone, Copy)]
pub struct Encore {
    way: Mark,
    mode: Mode,
    tries_left: u8,
}

#[derive(Default)]
pub struct Team {
    climbs: Vec<Climb>,
    ledger: Ledger,
    /// Where a way that was hard to open has just been opened, with what that took in all.
    sequels: Vec<(Start, u64)>,
    /// Such a way may lead elsewhere in another kind of game, such as one for two players.
    encores: VecDeque<Encore>,
    ways_with_encores: Vec<Mark>,
    pub spent: u64,
}

impl Team {
    /// Gives whether a climb has ended with more left to see.
    pub fn round(&mut self, soak: &mut Soak) -> bool {
        while self.climbs.len() < CLIMBS {
            let climb = self.set_out(soak);
            self.climbs.push(climb);
        }
        let effort = (soak.spent / 8).clamp(EFFORT_OF_A_TURN[0], EFFORT_OF_A_TURN[1]);
        let turn = |mut climb: Climb| (climb.take_turn(soak, effort), climb);
        let mut has_more = false;
        for (report, mut climb) in each(std::mem::take(&mut self.climbs), turn) {
            let effort = report.effort;
            self.spent += effort;
            soak.absorb(report);
            self.ledger.charge(&climb.aim, effort, &soak.atlas.pool);
            let cost = self.ledger.on_way(climb.aim.way);
            self.sequels.extend(climb.sequels.drain(..).map(|start| (start, cost)));
            if climb.is_over() {
                has_more |= !climb.is_exhausted();
                self.plan_encores(&climb, soak);
            } else {
                self.climbs.push(climb);
            }
        }
        has_more
    }

    fn plan_encores(&mut self, climb: &Climb, soak: &Soak) {
        match (climb.encore, climb.aim.way) {
            (Some(encore @ Encore { tries_left: 2.., .. }), _) if climb.arrivals() == 0 => {
                self.encores.push_back(Encore { tries_left: encore.tries_left - 1, ..encore });
            }
            (None, Some(way))
                if climb.has_had_sequels && !self.ways_with_encores.contains(&way) =>
            {
                self.ways_with_encores.push(way);
                let modes = roles::modes(&soak.atlas, &soak.subject.outline).into_iter();
                let modes =
                    modes.filter(|(gauge, _)| climb.aim.has_terms() && !climb.aim.has(*gauge));
                self.encores.extend(modes.map(|mode| Encore {
                    way,
                    mode,
                    tries_left: TRIES_OF_AN_ENCORE,
                }));
            }
            _ => {}
        }
    }

    fn set_out(&mut self, soak: &mut Soak) -> Climb {
        let (mut rng, sequel) = (soak.rng.fork(), self.sequels.pop());
        let mut guesser = Guesser { soak, ledger: &self.ledger, rng: rng.fork() };
        let has_enough =
            self.climbs.iter().filter(|climb| climb.encore.is_some()).count() >= CLIMBS / 2;
        let encore = self.encores.pop_front_if(|_| sequel.is_none() && !has_enough);
        let aim = match encore {
            _ if sequel.is_some() => guesser.sequel(),
            Some(Encore { way, mode, .. }) => guesser.encore(way, mode),
            None => guesser.any_aim(),
        };
        let life = match sequel {
            Some((_, cost)) => cost.clamp(LIFE, LONGEST_SEQUEL),
            None if aim.has_terms() => LIFE_WITH_TERMS,
            None => LIFE,
        };
        let resolve = Resolve::new(self.ledger.patience(&aim, &soak.atlas.pool), life, &mut rng);
        let resolve = if sequel.is_some() { resolve.dogged() } else { resolve };
        let plan = match sequel {
            // Going back would undo what it is the sequel to.
            Some((start, _)) => soak.atlas.plan(&mut rng, Some(start), 0),
            None => {
                let start = soak.atlas.start_of_climb(&mut rng, &aim.leads, &soak.subject.outline);
                soak.atlas.plan(&mut rng, start, FURTHEST_BACK.into())
            }
        };
        Climb { encore, ..Climb::new(soak, plan, aim, resolve) }
    }
}
