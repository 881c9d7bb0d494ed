//! Random choices. Each draws a `u32` or a fraction, never a `usize`, so that a seed plays the same
//! games on every kind of host.

use fastrand::Rng;

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize].clone()
}

/// An index, by the weights, or with the weight of `nothing` none.
pub fn draw(rng: &mut Rng, weights: &[f64], nothing: f64) -> Option<usize> {
    let mut drawn = rng.f64() * (weights.iter().sum::<f64>() + nothing);
    weights.iter().position(|weight| {
        drawn -= weight;
        drawn < 0.0
    })
}

/// Small numbers are drawn more often: each doubling as often as the next.
pub fn up_to(rng: &mut Rng, most: u32) -> u32 {
    let bits = rng.u32(0..=most.max(1).ilog2() + 1);
    rng.u32((1 << bits >> 1)..1 << bits).min(most)
}

/// The index with the least `wear` among a few, of which half are drawn from the latest.
pub fn least_of_a_few(rng: &mut Rng, count: usize, wear: impl Fn(usize) -> u32) -> usize {
    let count = count as u32;
    let draw = |turn: u32| {
        let latest = if turn.is_multiple_of(2) { count } else { 1 << rng.u32(0..=count.ilog2()) };
        (count - 1 - rng.u32(..latest)) as usize
    };
    (0..count.min(4)).map(draw).min_by_key(|&index| wear(index)).unwrap_or(0)
}
