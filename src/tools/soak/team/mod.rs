//! The searches with an aim that are under way. Each takes a turn in a round, and one that is over
//! makes room for another.

mod post;
mod secrets;

use fastrand::Rng;

use super::aim::{Aim, Guesser, LEAST_PATIENCE, Ledger};
use super::climb::{Climb, Resolve};
use super::knack::Fame;
use super::plan::{FURTHEST_BACK, Plan};
use super::report::Report;
use super::solver::Solver;
use super::stakeout::Stakeout;
use super::{Soak, each};
use post::Post;
use secrets::{Encore, Secrets};

/// A turn is short at first, while the habits that the guesses rest on are still being learned.
const EFFORT_OF_A_TURN: [u64; 2] = [10_000, 100_000];

enum Search {
    Climb(Box<Climb>),
    Solver(Box<Solver>),
    Stakeout(Box<Stakeout>),
}

struct Member {
    post: Post,
    search: Search,
    encore: Option<Encore>,
}

#[derive(Default)]
pub struct Team {
    members: Vec<Member>,
    ledger: Ledger,
    fame: Fame,
    secrets: Secrets,
    /// The solvers that have ended, and those of them that met a puzzle.
    solvers: u32,
    puzzles: u32,
    pub spent: u64,
}

impl Search {
    fn take_turn(&mut self, soak: &Soak, effort: u64) -> Report {
        match self {
            Self::Climb(climb) => climb.take_turn(soak, effort),
            Self::Solver(solver) => solver.take_turn(soak, effort),
            Self::Stakeout(stakeout) => stakeout.take_turn(soak, effort),
        }
    }

    fn aim(&self) -> &Aim {
        match self {
            Self::Climb(climb) => &climb.aim,
            Self::Solver(solver) => &solver.aim,
            Self::Stakeout(stakeout) => &stakeout.aim,
        }
    }
}

impl Team {
    /// Gives whether a search has ended with more left to see.
    pub fn round(&mut self, soak: &mut Soak) -> bool {
        for post in Post::ALL {
            if self.members.iter().all(|member| member.post != post) {
                let member = self.set_out(post, soak);
                self.members.push(member);
            }
        }
        let effort = (soak.spent / 8).clamp(EFFORT_OF_A_TURN[0], EFFORT_OF_A_TURN[1]);
        let turn = |mut member: Member| (member.search.take_turn(soak, effort), member);
        let mut has_more = false;
        for (report, mut member) in each(std::mem::take(&mut self.members), turn) {
            let effort = report.effort;
            self.spent += effort;
            soak.absorb(report);
            self.ledger.charge(member.search.aim(), effort, &soak.atlas.pool);
            if let Search::Climb(climb) = &mut member.search {
                climb.tell(&mut self.fame);
            }
            match &member.search {
                Search::Climb(climb) if climb.is_over() => {
                    has_more |= !climb.is_exhausted();
                    self.secrets.note(climb, member.encore, &soak.atlas.modes);
                }
                Search::Solver(solver) if solver.is_over() => {
                    has_more |= solver.has_met_a_puzzle() && !solver.is_exhausted();
                    self.solvers += 1;
                    self.puzzles += u32::from(solver.has_met_a_puzzle());
                }
                Search::Stakeout(stakeout) if stakeout.is_over() => {}
                _ => self.members.push(member),
            }
        }
        has_more
    }

    fn set_out(&mut self, post: Post, soak: &mut Soak) -> Member {
        let mut rng = soak.rng.fork();
        let encore = self.secrets.encores.pop_front_if(|_| matches!(post, Post::Ways | Post::Any));
        let sequel = self.secrets.sequels.pop_if(|_| encore.is_none() && post != Post::Ways);
        let mut guesser = Guesser { soak, ledger: &self.ledger, rng: rng.fork() };
        let search = if let Some(start) = sequel {
            let aim = guesser.sequel();
            // Going back would undo what it is the sequel to.
            let plan = soak.atlas.plan(&mut rng, Some(start), 0);
            self.climb(aim, plan, true, soak)
        } else if let Some(Encore { way, mode, .. }) = encore {
            let aim = guesser.encore(way, mode);
            let plan = self.plan(&aim, post, soak, &mut rng);
            self.climb(aim, plan, false, soak)
        } else {
            let aim = post.aim(&mut guesser);
            self.any_search(aim, post, soak, &mut rng)
        };
        Member { post, search, encore }
    }

    fn any_search(&self, mut aim: Aim, post: Post, soak: &mut Soak, rng: &mut Rng) -> Search {
        let patience = self.ledger.patience(&aim, &soak.atlas.pool);
        let blind_way = aim.way.filter(|_| aim.is_blind());
        if blind_way.is_some_and(|way| soak.atlas.passes[way] == 0) && rng.u8(..4) != 0 {
            let plan = soak.atlas.plan(rng, None, 0);
            let stakeout = Stakeout::new(plan, aim, patience, self.fame.knacks(soak));
            return Search::Stakeout(stakeout.into());
        }
        let plan = self.plan(&aim, post, soak, rng);
        // Up to half of the time, in a game that has shown itself to be a puzzle.
        if rng.u32(..3 + 2 * self.solvers) <= self.puzzles {
            blind_way.filter(|_| rng.u8(..4) != 0).into_iter().for_each(|way| aim.add_gap(way));
            return Search::Solver(Solver::new(plan, aim, patience).into());
        }
        let is_dogged = post == Post::Leader && aim.is_for_records();
        self.climb(aim, plan, is_dogged, soak)
    }

    fn plan(&self, aim: &Aim, post: Post, soak: &mut Soak, rng: &mut Rng) -> Plan {
        let (atlas, outline) = (&mut soak.atlas, &soak.subject.outline);
        let mut start = atlas.start_of_climb(rng, &aim.leads, post.keeps_to_leads(), outline);
        // A record that will not be beaten may have been set in a game that was long lost.
        let patience = self.ledger.patience(aim, &atlas.pool);
        if aim.is_for_records() && rng.u64(..2 * patience) < patience - LEAST_PATIENCE {
            start = start.map(|it| it.long_before(rng));
        }
        atlas.plan(rng, start, FURTHEST_BACK.into())
    }

    fn climb(&self, aim: Aim, mut plan: Plan, is_dogged: bool, soak: &Soak) -> Search {
        let patience = self.ledger.patience(&aim, &soak.atlas.pool);
        let resolve = Resolve::new(&aim, patience, is_dogged, &mut plan.rng);
        Search::Climb(Climb::new(soak, plan, aim, resolve, self.fame.knacks(soak)).into())
    }
}
