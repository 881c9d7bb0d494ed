//! How one climb tells games apart. Nobody says which variables matter, so each climb makes its
//! own guess, and a bad guess soon gives way to another.
//!
//! The gauges that seldom change, such as a key or the lives, make up the *room* that a game is in.
//! Those that the player steers, or that often change, say where in the room it is. They are looked
//! at a few at a time, in *views*.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::tools::soak::Soak;
use crate::tools::soak::aim::Aim;
use crate::tools::soak::chance::pick;
use crate::tools::soak::gauges::{Change, Gauge, Meter, digest};

const MOST_SINGLES: usize = 6;
const MOST_PAIRS: usize = 4;
const MOST_RANDOM_PAIRS: usize = 2;
const MOST_WEATHER: usize = 2;
const MOST_FEATURES: usize = 20;
/// A string with more values than this holds a board or a snake, and not a word.
const MOST_WORDS: usize = 100;

/// Some of the coordinates, as bits.
type View = u64;

#[derive(Clone, Copy)]
enum Part {
    None,
    Room,
    Coordinate(usize),
}

#[derive(Default)]
pub struct Lens {
    parts: FxHashMap<Gauge, Part>,
    coordinates: Vec<i64>,
    views: Vec<View>,
    /// The views before this one have few enough values to be seen in full.
    pub first_endless: usize,
    /// The room's gauges that have changed of late, the last first.
    lively: Vec<Gauge>,
    pub room: i64,
    /// What has changed since the views were last looked at, and the prompt then.
    moved: View,
    prompt: i64,
}

impl Lens {
    pub fn any(rng: &mut Rng, soak: &Soak, aim: &Aim) -> Self {
        let habits = &soak.atlas.habits;
        let mut gauges = habits.gauges();
        gauges.retain(|it| soak.tells(*it));
        let most_sways = gauges.iter().filter(|it| it.is_plain()).map(|it| habits.sways(*it)).max();
        let least_sways = most_sways.unwrap_or_default() / pick(rng, &[3, 6, 10, 20, 40]);
        let sways = |gauge: Gauge| Some(habits.sways(gauge)).filter(|it| *it > least_sways);
        let calm = f64::from(1 << rng.u32(3..=7));
        gauges.retain(|it| sways(*it).is_some() || habits.calmness(*it) < calm);

        let mut parts: FxHashMap<_, _> = gauges.iter().map(|it| (*it, Part::None)).collect();
        gauges.retain(|gauge| !aim.targets.iter().any(|it| it.gauge == *gauge && it.is_gradual));
        gauges.sort_by_cached_key(|it| {
            Reverse((sways(*it).map(|it| it * rng.u64(1..8)), rng.u32(..)))
        });
        gauges.truncate(View::BITS as usize);
        parts.extend(gauges.iter().enumerate().map(|(index, it)| (*it, Part::Coordinate(index))));
        let (views, first_endless) = any_views(rng, soak, &gauges, |it| sways(it).is_some());
        Self { parts, coordinates: vec![0; gauges.len()], views, first_endless, ..Self::default() }
    }

    pub fn count_of_views(&self) -> usize {
        self.views.len()
    }

    /// Takes in the meter's last changes. `is_play` if they came of play, and not of turning to
    /// another game.
    pub fn follow(&mut self, meter: &Meter, soak: &Soak, is_play: bool) {
        if meter.is_afresh {
            self.room = 0;
            self.coordinates.fill(0);
        }
        for &Change { gauge, value, old } in &meter.changes {
            let part = || if soak.tells(gauge) { Part::Room } else { Part::None };
            match *self.parts.entry(gauge).or_insert_with(part) {
                Part::None => {}
                Part::Coordinate(index) => {
                    self.coordinates[index] = value;
                    self.moved |= 1 << index;
                }
                Part::Room => {
                    let term = |value| if value == 0 { 0 } else { digest((gauge, value)) };
                    self.room ^= term(value) ^ term(old.unwrap_or_default());
                    // A flag may be made by being set, but an array that is made has not changed.
                    let has_changed = old.is_some() || matches!(gauge, Gauge::Variable(_));
                    if is_play && has_changed && !meter.is_afresh {
                        self.lively.retain(|it| *it != gauge);
                        self.lively.truncate(MOST_FEATURES - 1);
                        self.lively.insert(0, gauge);
                    }
                }
            }
        }
    }

    /// What makes the room what it is, each as one number.
    pub fn features(&self, meter: &Meter) -> Vec<i64> {
        let feature = |gauge: &Gauge| digest((gauge, meter.value(*gauge).unwrap_or_default()));
        self.lively.iter().map(feature).collect()
    }

    /// The number and value of each view that has changed since the last call, or of all.
    pub fn sights(&mut self, prompt: i64, wants_all: bool) -> impl Iterator<Item = (usize, i64)> {
        let wants_all = std::mem::replace(&mut self.prompt, prompt) != prompt || wants_all;
        let (moved, coordinates) = (std::mem::take(&mut self.moved), &self.coordinates);
        let value = move |mut view: View| {
            let mut value = prompt;
            while view != 0 {
                value = digest((value, coordinates[view.trailing_zeros() as usize]));
                view &= view - 1;
            }
            value
        };
        let views = self.views.iter().copied().enumerate();
        let wanted = views.filter(move |(_, view)| wants_all || view & moved != 0);
        wanted.map(move |(number, view)| (number, value(view)))
    }
}

/// Gives the number of the first that is endless too.
fn any_views(
    rng: &mut Rng,
    soak: &Soak,
    gauges: &[Gauge],
    is_steered: impl Fn(Gauge) -> bool,
) -> (Vec<View>, usize) {
    let bits = |is_wanted: &dyn Fn(Gauge) -> bool| -> Vec<View> {
        (0..gauges.len()).filter(|&at| is_wanted(gauges[at])).map(|at| 1 << at).collect()
    };
    let is_picture = |gauge: Gauge| match gauge {
        Gauge::Text(_) => soak.atlas.pool.count_of_values(gauge) > MOST_WORDS,
        _ => gauge.is_picture(),
    };
    let steered = bits(&|it| is_steered(it) && !is_picture(it));
    // A count of moves would make every way to one position look like another position.
    let counts: View = bits(&|it| soak.atlas.habits.is_count(it)).iter().sum();
    let player: View = steered.iter().sum::<View>() & !counts;
    let whole: View = bits(&is_steered).iter().sum::<View>() & !counts;
    let pair = |names: &[_; 2]| bits(&|it| names.map(Gauge::Variable).contains(&it)).iter().sum();
    let pairs = soak.subject.outline.pairs.iter().map(pair);

    // The first has a single value, so that no room is empty.
    let mut views: Vec<View> = vec![0];
    views.extend(steered.iter().take(MOST_SINGLES));
    views.extend(
        pairs.filter(|it: &View| it.count_ones() == 2 && it & !player == 0).take(MOST_PAIRS),
    );
    for _ in 0..steered.len().saturating_sub(1).min(MOST_RANDOM_PAIRS) {
        views.push(pick(rng, &steered) | pick(rng, &steered));
    }
    // A puzzle needs every position to count as new.
    views.extend((rng.u8(..5) == 0).then_some(whole));
    views.sort_unstable();
    views.dedup();
    let first_endless = views.len();
    let weather = bits(&|it| !is_steered(it)).into_iter().take(MOST_WEATHER);
    for view in [player, whole].into_iter().chain(weather.flat_map(|it| [it, it | player])) {
        if !views.contains(&view) && rng.u8(..5) < 3 {
            views.push(view);
        }
    }
    (views, first_endless)
}
