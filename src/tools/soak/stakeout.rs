//! For a way that takes luck more than skill: plays the stretches round its closest calls over and
//! over, since where it has nearly happened is where it is likeliest to.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Soak;
use super::aim::{Aim, hope};
use super::chance::{draw, up_to};
use super::knack::Knack;
use super::monkey::Monkey;
use super::plan::{FURTHEST_BACK, Plan};
use super::pool::Cell;
use super::report::Report;
use super::sampler::Sampler;
use super::trail::Checkpoints;
use super::walk::{LONGEST, Walk};

/// In frames, after the call.
const FURTHEST_AHEAD: u32 = 4096;
/// How long it waits for the next call, after one that was closer than the one before.
const FRAMES_TO_CLOSE: u64 = 100;
/// How long it goes on with no closer call: so many times its aim's patience, and so many plays.
const PATIENCE: u64 = 4;
const LEAST_PLAYS: u64 = 48;
const LIFE: u64 = 16_000_000;

pub struct Stakeout {
    pub aim: Aim,
    number: u64,
    rng: Rng,
    /// Each with its share of the plays, against 1 for random play.
    knacks: Vec<(Knack, f64)>,
    checkpoints: Checkpoints,
    /// The effort that has gone into each call, by its member and merit.
    in_vain: FxHashMap<(i64, i64), u64>,
    plays: u64,
    spent: u64,
    patience: u64,
    closest: i64,
    /// The plays and the effort up to the closest call.
    last_gain: (u64, u64),
    has_ended: bool,
}

impl Stakeout {
    pub fn new(plan: Plan, aim: Aim, patience: u64, knacks: Vec<(Knack, f64)>) -> Self {
        Self {
            aim,
            number: plan.number,
            rng: plan.rng,
            knacks,
            checkpoints: Checkpoints::few(plan.checkpoint),
            in_vain: FxHashMap::default(),
            plays: 0,
            spent: 0,
            patience: PATIENCE * patience,
            closest: i64::MIN,
            last_gain: (0, 0),
            has_ended: false,
        }
    }

    pub fn is_over(&self) -> bool {
        let (plays, spent) = self.last_gain;
        self.has_ended
            || self.spent > LIFE
            || self.plays > plays + LEAST_PLAYS && self.spent > spent + self.patience
    }

    /// Plays for about so much effort.
    pub fn take_turn(&mut self, soak: &Soak, effort: u64) -> Report {
        let (mut report, mut sampler) = (Report::default(), soak.sampler());
        let calls = self.calls(soak);
        self.has_ended = calls.is_empty();
        if let Some(best) = calls.first().filter(|it| it.merit > self.closest) {
            (self.closest, self.last_gain) = (best.merit, (self.plays, self.spent));
        }
        while report.effort < effort
            && let Some(call) = self.choose(&calls)
        {
            let before = report.effort;
            sampler = self.play(soak, call, &mut report, sampler);
            *self.in_vain.entry((call.member, call.merit)).or_default() += report.effort - before;
        }
        self.spent += report.effort;
        Report { reading: sampler.reading, ..report }
    }

    fn play<'a>(
        &mut self,
        soak: &'a Soak,
        call: &Cell,
        report: &mut Report,
        sampler: Sampler<'a>,
    ) -> Sampler<'a> {
        let rng = &mut self.rng;
        let [back, ahead] = [FURTHEST_BACK, FURTHEST_AHEAD].map(|most| u64::from(up_to(rng, most)));
        let spot = call.spot.back(1 + back);
        self.checkpoints.borrow(&soak.atlas.checkpoints, &spot);
        let (game, copies) = self.checkpoints.game_at(&spot, &mut report.effort);
        report.waypoints.extend(copies.into_iter().take(1));
        let shares: Vec<f64> = self.knacks.iter().map(|(_, share)| *share).collect();
        let knack = draw(rng, &shares, 1.0).map(|index| self.knacks[index].0.varied(rng));
        let manner = call.manner.varied(rng);
        let monkey =
            Monkey::new(rng.fork(), if knack.is_some() { manner.brisk(0) } else { manner }, soak);
        let mut walk = Walk::new(soak, report, (spot, game), monkey, sampler);
        walk.watcher.followed = self.aim.way.map(|way| soak.subject.outline.owners[way]);
        play_up_to(call.spot.frame + ahead, &mut walk, knack);
        self.plays += 1;
        walk.finish(self.number << 32 | self.plays).1
    }

    /// The closest first. There are none once the way has been gone.
    fn calls<'a>(&self, soak: &'a Soak) -> Vec<&'a Cell> {
        let is_open = self.aim.way.is_some_and(|way| soak.atlas.passes[way] == 0);
        let near = self.aim.leads.first().filter(|_| is_open);
        let group = near.and_then(|family| soak.atlas.pool.group(*family));
        let mut calls: Vec<&Cell> = group.iter().flat_map(|it| &it.cells).collect();
        calls.sort_by_key(|cell| std::cmp::Reverse(cell.merit));
        calls
    }

    fn choose<'a>(&mut self, calls: &[&'a Cell]) -> Option<&'a Cell> {
        let weight = |(rank, call): (u32, &&Cell)| {
            let in_vain = self.in_vain.get(&(call.member, call.merit)).copied().unwrap_or_default();
            hope(in_vain / 2) / (f64::from(rank) * f64::from(rank).sqrt())
        };
        let weights: Vec<f64> = (1..).zip(calls).map(weight).collect();
        draw(&mut self.rng, &weights, 0.0).map(|index| calls[index])
    }
}

/// And on while the calls get closer, unless a life is lost or the level is left.
fn play_up_to(last_frame: u64, walk: &mut Walk, knack: Option<Knack>) {
    if walk.soak.may_reseed() && walk.monkey.rng.u8(..8) != 0 {
        walk.change_luck();
    }
    let (atlas, mut hold) = (&walk.soak.atlas, 0);
    let (mut last_gap, mut closing_until) = (0.0, 0);
    while walk.game.frame() <= last_frame.max(closing_until) && walk.effort() < LONGEST {
        if hold == 0 {
            hold = if let Some(knack) = &knack { knack.play(walk) } else { walk.decide() };
        }
        hold -= 1;
        let lives = walk.lives();
        if walk.run_to_beat().is_none() {
            walk.note_marks(walk.last_beat);
            return;
        }
        walk.look(|gauge| atlas.is_calm(gauge));
        if walk.lives() < lives || atlas.level.is_some_and(|it| walk.meter().last_step(it) != 0) {
            return;
        }
        if let Some(gap) = walk.watcher.gap.take() {
            let is_closing = gap < std::mem::replace(&mut last_gap, gap);
            closing_until = if is_closing { walk.game.frame() + FRAMES_TO_CLOSE } else { 0 };
        }
    }
}
