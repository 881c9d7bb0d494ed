//! Finds what the player steers, by making two different moves on copies of one game. What comes
//! out differently is the player's, as a frog is. What does not is the weather, as the traffic is.

use fastrand::Rng;

use super::gauges::Gauge;
use super::monkey::{Manner, Monkey};
use super::report::Report;
use super::trail::Spot;
use super::walk::Walk;

/// What copying a machine and reading all its gauges costs, as effort.
const SETTING_OUT: u64 = 300;

/// The gauges that two random moves leave with different values.
pub fn swayed(walk: &mut Walk) -> Vec<Gauge> {
    // The gauges are read before the controls, and a key that is held takes a frame to be seen.
    let beats = if walk.is_waiting() { 1 } else { walk.monkey.rng.u8(2..=3) };
    let mut rng = walk.monkey.rng.fork();
    let mut try_move = |mut rng: Rng| {
        let (soak, mut report) = (walk.soak, Report::default());
        let mut manner = Manner::any(&mut rng).brisk(0);
        manner.heard = walk.monkey.manner.heard;
        let start = (Spot::origin(walk.game.frame()), walk.game.clone());
        let monkey = Monkey::new(rng, manner, soak);
        let mut copy = Walk::new(soak, &mut report, start, monkey, soak.sampler());
        copy.decide();
        let is_on = (0..beats).all(|_| copy.run_to_beat().is_some());
        walk.report.effort += SETTING_OUT + copy.effort() + copy.monkey.effort;
        is_on.then(|| copy.finish(0).1.meter)
    };
    match [(); 2].map(|()| try_move(rng.fork())) {
        [Some(one), Some(other)] => one.differences(&other).collect(),
        _ => Vec::new(),
    }
}
