//! Finds the keys that do something here, by trying each on a copy of the machine. Most keys do
//! the same as each other, which is nothing, so the ones that stand out are the controls.

use std::collections::BTreeMap;

use super::Subject;
use super::game::{Act, Game};
use super::gauges::{VARIABLE_SIZE, area};
use super::outline::Mark;
use super::watcher::{Heard, Watcher};
use crate::memory::map;
use crate::ted::Key;

const BEATS: u32 = 3;
const MOST_FRAMES: u64 = 50;
/// What copying a machine costs, as effort.
const COPYING: u64 = 200;

/// Adds its cost to `effort`.
pub fn controls(subject: &Subject, game: &Game, heard: Heard, effort: &mut u64) -> Vec<Act> {
    let keys = (0..Key::STOP.0).map(Key);
    let acts: Vec<Act> = match heard.matrix {
        true => keys.map(|key| Act::Hold(Some(key))).collect(),
        false => keys.filter_map(|key| Some(Act::Type([key.code(None)?].into()))).collect(),
    };
    let mut run = |act: &Act, frames: Option<u64>| {
        let (copy, marks) = try_act(subject, game, act, frames);
        *effort += COPYING + copy.machine.effort() - game.machine.effort();
        (copy, marks)
    };
    let (untouched, _) = run(&Act::Hold(None), None);
    let mut by_effect = BTreeMap::<_, Vec<Act>>::new();
    for act in acts {
        let (copy, marks) = run(&act, Some(untouched.frame() - game.frame()));
        by_effect.entry((marks, differences(&copy, &untouched))).or_default().push(act);
    }
    let most = by_effect.values().map(Vec::len).max().unwrap_or_default();
    by_effect.into_values().filter(|acts| acts.len() < most / 2).flatten().collect()
}

/// Runs for so many frames, or else for a few beats.
fn try_act(subject: &Subject, game: &Game, act: &Act, frames: Option<u64>) -> (Game, Vec<Mark>) {
    let mut copy = game.clone();
    let mut watcher = Watcher::new(subject, &[], &copy.machine);
    copy.perform(act);
    let mut beats = 0;
    for _ in 0..frames.unwrap_or(MOST_FRAMES) {
        let Some(heard) = watcher.run_frame(&mut copy) else { break };
        beats += u32::from(heard.is_anything());
        if frames.is_none() && beats >= BEATS && copy.frame() >= game.frame() + MOST_FRAMES / 4 {
            break;
        }
    }
    (copy, watcher.passed_since(0))
}

/// Which variables differ, but not how, since the one that takes the key is different for each.
fn differences(one: &Game, other: &Game) -> Vec<bool> {
    let [one, other] = [one, other].map(|game| &game.machine.bus().ram);
    let variables = [one, other].map(|ram| area(ram, map::VARIABLES_START).chunks(VARIABLE_SIZE));
    let [ours, theirs] = variables;
    let arrays = area(one, map::ARRAYS_START) != area(other, map::ARRAYS_START);
    ours.zip(theirs).map(|(ours, theirs)| ours != theirs).chain([arrays]).collect()
}
