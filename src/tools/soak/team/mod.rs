//! The searches with an aim that are under way. Each takes a turn in a round, and one that is over
//! makes room for another.

mod post;
mod secrets;

use fastrand::Rng;

use super::aim::{Aim, Guesser, LEAST_PATIENCE, Ledger};
use super::climb::{Climb, Resolve};
use super::knack::Fame;
use super::odds::Odds;
use super::plan::{FURTHEST_BACK, Plan};
use super::report::Report;
use super::solver::Solver;
use super::stakeout::Stakeout;
use super::{Soak, each, shortcut};
use post::Post;
use secrets::{Encore, Secrets};

/// A turn is short at first, while the habits that the guesses rest on are still being learned.
const EFFORT_OF_A_TURN: [u64; 2] = [10_000, 100_000];
/// Of the effort in a puzzle, for climbs and for solvers, until either has paid.
const SHARES_OF_KINDS: [f64; 2] = [1.0, 0.5];
const SOLVERS: usize = 1;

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

pub struct Team {
    members: Vec<Member>,
    ledger: Ledger,
    fame: Fame,
    secrets: Secrets,
    /// The solvers that have ended, and those of them that met a puzzle.
    solvers: u32,
    puzzles: u32,
    /// Whether a climb or a solver pays better.
    kinds: Odds,
    /// The tries at a shortcut, and those that found one.
    routes: u32,
    shortcuts: u32,
    pub spent: u64,
}

impl Default for Team {
    fn default() -> Self {
        Self {
            members: Vec::new(),
            ledger: Ledger::default(),
            fame: Fame::default(),
            secrets: Secrets::default(),
            solvers: 0,
            puzzles: 0,
            kinds: Odds::new(SHARES_OF_KINDS),
            routes: 0,
            shortcuts: 0,
            spent: 0,
        }
    }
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
            let before = member.search.aim().progress(soak);
            soak.absorb(report);
            let kind = usize::from(matches!(member.search, Search::Solver(_)));
            self.kinds.charge(kind, effort);
            if member.search.aim().progress(soak) != before {
                self.kinds.reward(kind, 1.0);
            }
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

    fn any_search(&mut self, mut aim: Aim, post: Post, soak: &mut Soak, rng: &mut Rng) -> Search {
        let patience = self.ledger.patience(&aim, &soak.atlas.pool);
        let blind_way = aim.way.filter(|_| aim.is_blind());
        if blind_way.is_some_and(|way| soak.atlas.passes[way] == 0) && rng.u8(..4) != 0 {
            let plan = soak.atlas.plan(rng, None, 0);
            let stakeout = Stakeout::new(plan, aim, patience, self.fame.knacks(soak));
            return Search::Stakeout(stakeout.into());
        }
        let plan = self.plan(&aim, post, soak, rng);
        let may_be_puzzle = rng.u32(..2 + self.solvers) <= self.puzzles;
        if may_be_puzzle && self.kinds.draw(rng, |_| true) == Some(SOLVERS) {
            blind_way.filter(|_| rng.u8(..4) != 0).into_iter().for_each(|way| aim.add_gap(way));
            return Search::Solver(Solver::new(plan, aim, patience).into());
        }
        let is_dogged = post == Post::Leader && aim.is_for_records();
        self.climb(aim, plan, is_dogged, soak)
    }

    fn plan(&mut self, aim: &Aim, post: Post, soak: &mut Soak, rng: &mut Rng) -> Plan {
        let (atlas, outline) = (&mut soak.atlas, &soak.subject.outline);
        let mut start = atlas.start_of_climb(rng, &aim.leads, post.keeps_to_leads(), outline);
        // A record that will not be beaten may have been set in a game that was long lost.
        let patience = self.ledger.patience(aim, &atlas.pool);
        if aim.is_for_records() && rng.u64(..2 * patience) < patience - LEAST_PATIENCE {
            start = start.map(|it| it.long_before(rng));
        }
        let mut plan = atlas.plan(rng, start, FURTHEST_BACK.into());
        if plan.start.manner.heard.waiting && rng.u32(..1 + self.routes) <= 3 * self.shortcuts + 2 {
            let mut report = Report::default();
            self.routes += 1;
            self.shortcuts += u32::from(shortcut::find(soak, &mut plan, aim, &mut report));
            self.spent += report.effort;
            soak.absorb(report);
        }
        plan
    }

    fn climb(&self, aim: Aim, mut plan: Plan, is_dogged: bool, soak: &Soak) -> Search {
        let patience = self.ledger.patience(&aim, &soak.atlas.pool);
        let resolve = Resolve::new(&aim, patience, is_dogged, &mut plan.rng);
        Search::Climb(Climb::new(soak, plan, aim, resolve, self.fame.knacks(soak)).into())
    }
}
