//! Finds what the player steers, by making two different moves on copies of one game. What comes
//! out differently is the player's, as a frog is. What does not is the weather, as the traffic is.

use std::ops::RangeInclusive;

use super::gauges::{Change, Gauge, Meter};
use super::levers::{Control, Trial};
use super::monkey::{Manner, Monkey};
use super::report::Report;
use super::scene::{Scene, Stride};
use super::trail::Spot;
use super::walk::Walk;

/// What copying a machine and reading all its gauges costs, as effort.
const SETTING_OUT: u64 = 300;

/// What came of a move, leaving out the beat that was under way when it was made.
struct Effect<'a> {
    control: Control,
    changes: Vec<Change>,
    strides: Vec<Stride>,
    meter: Meter<'a>,
    screen: Vec<u8>,
}

/// Notes what two random moves leave different, and what each did to that.
pub fn examine(walk: &mut Walk) {
    // The gauges are read before the controls, and a key that is held takes a frame to be seen.
    let beats = if walk.is_waiting() { 1..=1 } else { 0..=walk.monkey.rng.u8(1..=2) };
    let [Some(one), Some(other)] = [(); 2].map(|()| try_move(walk, beats.clone())) else { return };
    let mut swayed: Vec<Gauge> = one.meter.differences(&other.meter).collect();
    walk.report.habits.note_sway(&swayed);
    swayed.retain(|it| it.is_plain_number());
    swayed.sort_unstable();
    for (ours, theirs) in [(&one, &other), (&other, &one)] {
        let numbers = swayed.iter().map(|&gauge| {
            let last = ours.changes.iter().rfind(|change| change.gauge == gauge);
            (gauge, last.and_then(Change::step).unwrap_or_default())
        });
        let is_ours =
            |it: &&Stride| ours.screen[it.cell] == it.code && theirs.screen[it.cell] != it.code;
        let glyphs = ours.strides.iter().filter(is_ours).map(|it| (Gauge::Glyph(it.code), it.step));
        let trial = |(gauge, step)| Trial { control: ours.control.clone(), gauge, step };
        walk.report.trials.extend(numbers.chain(glyphs).map(trial));
    }
}

fn try_move<'a>(walk: &mut Walk<'a, '_>, mut beats: RangeInclusive<u8>) -> Option<Effect<'a>> {
    let (soak, mut rng, mut report) = (walk.soak, walk.monkey.rng.fork(), Report::default());
    let mut manner = Manner::any(&mut rng).brisk(0);
    manner.heard = walk.monkey.manner.heard;
    let (start, mut sampler) =
        ((Spot::origin(walk.game.frame()), walk.game.clone()), soak.sampler());
    sampler.scene = Some(Scene::of(None));
    let mut copy = Walk::new(soak, &mut report, start, Monkey::new(rng, manner, soak), sampler);
    copy.decide();
    let (mut changes, mut strides) = (Vec::new(), Vec::new());
    let is_on = beats.all(|beat| {
        let is_on = copy.run_to_beat().is_some();
        if beat > 0 {
            changes.extend(&copy.meter().changes);
            strides.extend(copy.sampler().scene.iter().flat_map(|scene| &scene.strides));
        }
        is_on
    });
    walk.report.effort += SETTING_OUT + copy.effort() + copy.monkey.effort;
    let (control, (_, sampler)) = (copy.control.clone(), copy.finish(0));
    let screen = sampler.scene.filter(|_| is_on)?.screen;
    Some(Effect { control, changes, strides, meter: sampler.meter, screen })
}
