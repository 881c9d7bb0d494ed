//! Playing by a rule, and not at random: keep the paddle under the ball, walk to the nearest gem,
//! or keep off the controls while an autopilot plays. A good rule needs few second tries.

mod fame;
mod forage;
mod guess;

pub use fame::Fame;

use fastrand::Rng;

use super::chance::pick;
use super::game::Act;
use super::gauges::Gauge;
use super::levers::Control;
use super::walk::Walk;
use forage::Food;

const DRAWS_FOR_A_SHOT: usize = 8;

/// One gauge that is steered towards another.
#[derive(Clone, Copy, PartialEq)]
struct Chase {
    steered: Gauge,
    quarry: Gauge,
    /// How far to one side it keeps, since a paddle's place may be its left end.
    offset: i64,
    /// How far the offset is varied.
    widest: i64,
}

/// With no chases and no food it only watches. Each share is in sixteenths.
#[derive(Clone, Default)]
pub struct Knack {
    chases: Vec<Chase>,
    food: Option<Food>,
    /// Which way it tries first, for food.
    first_step: u8,
    /// It makes for where the quarry will be in so many beats.
    lead: i64,
    /// The share of moves that are random.
    lapses: u8,
    /// The share of moves on the spot that try some other control, such as fire.
    shots: u8,
    /// The gains of a play, as a running mean.
    form: f64,
}

impl Knack {
    fn of(chases: Vec<Chase>) -> Self {
        Self { chases, lead: 1, lapses: 1, shots: 8, ..Self::default() }
    }

    fn for_food(food: Food) -> Self {
        Self { food: Some(food), ..Self::of(Vec::new()) }
    }

    pub fn only_watches(&self) -> bool {
        self.chases.is_empty() && self.food.is_none()
    }

    fn has_rule_of(&self, other: &Self) -> bool {
        let rule = |it: &Chase| (it.steered, it.quarry);
        self.chases.iter().map(rule).eq(other.chases.iter().map(rule)) && self.food == other.food
    }

    /// It is changed a little, and the more so the fewer gains it has had of late.
    pub fn varied(&self, rng: &mut Rng) -> Self {
        let mut knack = Self { first_step: rng.u8(..4), ..self.clone() };
        let is_bold = rng.f64() < 0.15 + 0.6 / (1.0 + 2.0 * self.form);
        for Chase { offset, widest, .. } in knack.chases.iter_mut().filter(|_| is_bold) {
            let shift = rng.i64(-*widest..=*widest);
            *offset = pick(rng, &[*offset + shift / 4, *offset + shift / 2, shift, shift / 2, 0]);
        }
        match rng.u8(..if is_bold { 6 } else { 16 }) {
            _ if knack.only_watches() => {}
            0 => knack.lead = rng.i64(0..4),
            1 => knack.lapses = pick(rng, &[0, 0, 1, 1, 4]),
            2 => knack.shots = pick(rng, &[0, 2, 8, 16]),
            _ => {}
        }
        knack
    }

    /// Takes after a variant of itself, if that has done better than usual.
    pub fn learn(&mut self, variant: Self, gains: u32) {
        let (gains, form) = (f64::from(gains), self.form);
        if gains > form {
            *self = variant;
        }
        self.form = form + (gains - form) / 4.0;
    }

    /// Makes a move, and gives for how many beats it is to be held.
    pub fn play(&self, walk: &mut Walk) -> u32 {
        let best = match self.food {
            Some(food) => forage::control(walk, food, self.lead > 0, self.first_step.into()),
            None => Some(self.best_control(walk)),
        };
        let is_of_use = |it: &Control| !walk.is_waiting() || matches!(it, Some(Act::Type(_)));
        let Some(best) = best.filter(is_of_use) else { return walk.decide() };
        let is_shot = best.is_none() && walk.monkey.chance(self.shots);
        let levers = &walk.soak.atlas.levers;
        let stays = |control: &Control| {
            control.is_some() && self.chases.iter().all(|it| levers.step(control, it.steered) == 0)
        };
        if is_shot {
            walk.decide_among(DRAWS_FOR_A_SHOT, stays);
        } else if walk.monkey.chance(self.lapses) {
            walk.decide();
        } else {
            // Keys that are typed ahead would come too late.
            let is_early = matches!(best, Some(Act::Type(_))) && walk.game.has_keys_waiting();
            walk.use_control(best.filter(|_| !is_early));
        }
        1
    }

    fn best_control(&self, walk: &Walk) -> Control {
        let gaps: Vec<i64> = self.chases.iter().map(|it| self.gap(it, walk)).collect();
        let left_by = |step: &dyn Fn(Gauge) -> i64| -> i64 {
            self.chases.iter().zip(&gaps).map(|(it, gap)| (gap - step(it.steered)).abs()).sum()
        };
        let levers = walk.soak.atlas.levers.all().iter();
        let choices = levers.map(|it| (left_by(&|gauge| it.step(gauge)), &it.control));
        let at_rest = (left_by(&|gauge| walk.soak.atlas.levers.step(&None, gauge)), &None);
        let best = std::iter::once(at_rest).chain(choices).min_by_key(|(left, _)| *left);
        best.and_then(|(_, control)| control.clone())
    }

    fn gap(&self, chase: &Chase, walk: &Walk) -> i64 {
        let meter = walk.meter();
        let [ours, theirs] = [chase.steered, chase.quarry].map(|it| meter.value(it).unwrap_or(0));
        // A program that does not wait has already read the last move, which is still to show.
        let under_way = match walk.is_waiting() {
            true => 0,
            false => walk.soak.atlas.levers.step(&walk.control, chase.steered),
        };
        // A leap is a new quarry, and not a fast one.
        let pace = Some(meter.last_step(chase.quarry)).filter(|it| it.abs() <= chase.widest);
        theirs + self.lead * pace.unwrap_or(0) + chase.offset - (ours + under_way)
    }
}
