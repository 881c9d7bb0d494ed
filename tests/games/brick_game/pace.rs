//! Ticks are kept by deadline.

use super::*;
use crate::rig::{FRAMES_PER_SECOND, listing};

/// Keeps the ball out of harm's way meanwhile.
fn seconds_for_200_ticks(mut rig: Rig) -> f64 {
    rig.set("au", 1.0);
    tick(&mut rig);
    let start = rig.machine.frames();
    rig.until(20.0, |rig| rig.get("tk") >= 201.0);
    (rig.machine.frames() - start) as f64 / FRAMES_PER_SECOND
}

#[test]
fn ticks_take_70_50_or_35_ms() {
    for (level, expected) in [(NOVICE, 14.0), (ADVANCED, 10.0), (EXPERT, 7.0)] {
        let seconds = seconds_for_200_ticks(game(level));
        assert!((seconds - expected).abs() < 1.0 / FRAMES_PER_SECOND, "{seconds} s");
    }
}

#[test]
fn slow_drawing_does_not_stretch_the_ticks() {
    let slow = format!("{}2005 for z=1 to 5000:next\n", listing("brick-game"));
    let mut rig = Rig::from_listing(&slow, Model::Plus4);
    rig.seconds(2.0);
    rig.tap("right");
    let seconds = seconds_for_200_ticks(start(rig, 1));
    assert!((seconds - 10.0).abs() < 2.0 / FRAMES_PER_SECOND, "{seconds} s");
}

#[test]
fn only_a_stall_of_up_to_250_ms_is_made_up_for() {
    for (stall, ticks) in [(0.0, 10.0), (200.0, 14.0), (400.0, 10.0)] {
        let mut rig = game(ADVANCED);
        tick(&mut rig);
        rig.set("dl", rig.get("nw") + 50.0 - stall);
        rig.frames(25);
        assert_eq!(rig.get("tk") - 1.0, ticks, "after {stall} ms");
    }
}

#[test]
fn the_game_goes_on_when_the_clock_passes_midnight() {
    let late = format!("{}105 ti$=\"235956\"\n", listing("brick-game"));
    let mut rig = Rig::from_listing(&late, Model::Plus4);
    rig.seconds(2.0);
    let seconds = seconds_for_200_ticks(start(rig, 1));
    assert!((seconds - 14.0).abs() < 0.1, "{seconds} s");
}

#[test]
fn without_the_accelerator_it_plays_in_slow_motion() {
    let stock = listing("brick-game").replace("rem plus4 cpu", "rem");
    let mut rig = Rig::from_listing(&stock, Model::Plus4);
    rig.until(90.0, |rig| rig.shows("FIRE OR SPACE TO START"));
    rig.set("sd", 1.0);
    rig.tap("space");
    rig.until(90.0, |rig| rig.get("tk") == 12.0);
    assert_eq!(ball(&rig), [41, 8, 1, 1]);
}
