//! Which knacks are worth a try. Nobody says what the ball is, so any number that ranges as the
//! paddle does may be.

use super::forage::Food;
use super::{Chase, Knack};
use crate::tools::soak::Soak;
use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::pool::Family;
use crate::tools::soak::scene::BLANK;

const MOST_STEERED: usize = 4;
const MOST_QUARRIES: usize = 8;
const MOST_FOODS: usize = 32;
const MOST_GUESSES: usize = 16;
/// Fewer make a direction or a flag, and not a place.
const LEAST_VALUES: usize = 6;
/// Each against a share of 1 for random play.
const SHARE_OF_CHASES: f64 = 0.2;
const SHARE_OF_FOODS: f64 = 0.25;
const SHARE_OF_WATCHING: f64 = 0.04;

/// Each with its share of the effort.
pub fn guesses(soak: &Soak) -> Vec<(Knack, f64)> {
    [chases(soak), foods(soak), vec![(Knack::default(), SHARE_OF_WATCHING)]].concat()
}

fn chases(soak: &Soak) -> Vec<(Knack, f64)> {
    let (atlas, outline) = (&soak.atlas, &soak.subject.outline);
    let mut places = atlas.habits.gauges();
    places.retain(|&it| {
        it.is_plain_number()
            && !atlas.reading.is_scratch(it, outline)
            && atlas.pool.count_of_values(it) >= LEAST_VALUES
    });
    let mut steered = places.clone();
    steered.retain(|it| atlas.levers.moves_both_ways(*it));
    // What only holds the keys that are down is swayed more than any place, but has few values.
    let claim =
        |it: &Gauge| atlas.habits.sways(*it) * atlas.pool.count_of_values(*it).min(64) as u64;
    steered.sort_by_key(|it| std::cmp::Reverse(claim(it)));
    let least_claim = steered.first().map_or(0, claim) / 16;
    steered.retain(|it| claim(it) > least_claim);
    let quarries = |steered: &Gauge| {
        best(places.iter().map(|quarry| chase(soak, *steered, *quarry)).collect(), MOST_QUARRIES)
    };
    let axes: Vec<_> = steered.iter().take(MOST_STEERED).map(quarries).collect();

    let mut guesses = Vec::new();
    for (index, axis) in axes.iter().enumerate() {
        for &(one, weight) in axis {
            guesses.push((Knack::of(vec![one]), weight));
            let seconds = axes[..index].iter().flatten().filter(|it| it.0.quarry != one.quarry);
            guesses.extend(seconds.map(|&(other, theirs)| {
                (Knack::of(vec![other, one]), weight * theirs * kinship(soak, one, other))
            }));
        }
    }
    let mut guesses = best(guesses, MOST_GUESSES);
    let total = guesses.iter().map(|(_, weight)| weight).sum::<f64>().max(0.25);
    guesses.iter_mut().for_each(|(_, weight)| *weight *= SHARE_OF_CHASES / total);
    guesses
}

/// The player has walked on them. One who has walked on nothing but blanks is a paddle.
fn foods(soak: &Soak) -> Vec<(Knack, f64)> {
    let trodden = &soak.atlas.reading.trodden;
    let weight = |code: u8| if code == BLANK { 0.2 } else { 1.0 };
    let codes = trodden.iter().map(|code| (Food::Code(*code), weight(*code)));
    let foods = codes.chain((trodden.len() > 2).then_some((Food::Anything, 1.0)));
    let share = SHARE_OF_FOODS / trodden.len().saturating_sub(1).max(1) as f64;
    let foods = foods.filter(|_| (2..=MOST_FOODS).contains(&trodden.len()));
    foods.map(|(food, weight)| (Knack::for_food(food), share * weight)).collect()
}

fn best<T>(mut weighted: Vec<(T, f64)>, most: usize) -> Vec<(T, f64)> {
    weighted.retain(|(_, weight)| *weight > 0.002);
    weighted.sort_by(|a, b| b.1.total_cmp(&a.1));
    weighted.truncate(most);
    weighted
}

/// With how likely it is, up to 1.
fn chase(soak: &Soak, steered: Gauge, quarry: Gauge) -> (Chase, f64) {
    let (atlas, outline) = (&soak.atlas, &soak.subject.outline);
    let [ours, theirs] = [steered, quarry].map(|gauge| {
        let cells = atlas.pool.group(Family::Values(gauge)).into_iter().flat_map(|it| &it.cells);
        let mut values: Vec<i64> = cells.map(|cell| cell.member).collect();
        values.sort_unstable();
        values
    });
    // The odd value, such as a 0 before the game starts, is left out.
    let (low, high) = (ours[ours.len() / 16], ours[ours.len() - 1 - ours.len() / 16]);
    let widest = ((high - low) / 6).max(4);
    let in_reach = theirs.iter().filter(|it| (low - widest..=high + widest).contains(it));
    let in_reach: Vec<i64> = in_reach.copied().collect();
    let span = in_reach.last().zip(in_reach.first()).map_or(0, |(last, first)| last - first);
    let overlap =
        (span as f64 / (high - low) as f64).min(1.0) * in_reach.len() as f64 / theirs.len() as f64;
    let both = outline.variable_of(steered) | outline.variable_of(quarry);
    let factors = [
        (!outline.entries.iter().any(|entry| entry.read & both == both), 0.4),
        (atlas.habits.drift_of_steps(quarry).is_some_and(|drift| drift.abs() > 0.8), 0.2),
        (atlas.habits.sways(quarry) > atlas.habits.sways(steered) / 2, 0.03),
        (quarry == steered, 0.0),
        (atlas.habits.calmness(quarry) > 500.0, 0.1),
        (matches!(quarry, Gauge::Element(_, index) if index > 1), 0.5),
    ];
    let factors = factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor);
    (Chase { steered, quarry, offset: 0, widest }, overlap * overlap * factors.product::<f64>())
}

/// How much two chases look like one, of a point by a point.
fn kinship(soak: &Soak, one: Chase, other: Chase) -> f64 {
    let is_point = |one: Gauge, other: Gauge| match (one.min(other), one.max(other)) {
        (Gauge::Variable(x), Gauge::Variable(y)) => soak.subject.outline.pairs.contains(&[x, y]),
        (Gauge::Element(_, one), Gauge::Element(_, other)) => one == other,
        _ => false,
    };
    let points = [is_point(one.steered, other.steered), is_point(one.quarry, other.quarry)];
    points.map(|is_point| if is_point { 4.0 } else { 0.5 }).iter().product()
}
