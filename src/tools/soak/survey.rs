//! Finds the keys that do something here, by trying each on a copy of the machine. Most keys do
//! the same as each other, which is nothing, so the ones that stand out are the controls.

use std::collections::BTreeMap;

use super::game::{Act, Game};
use super::gauges::{Gauge, VARIABLE_SIZE, area, name_of};
use super::outline::Mark;
use super::vocabulary::Lesson;
use super::watcher::{Heard, Watcher};
use super::{Soak, Subject};
use crate::memory::map;
use crate::ted::Key;
use crate::token;

const BEATS: u32 = 3;
const MOST_FRAMES: u64 = 50;
/// What copying a machine and comparing it costs, as effort.
const SETTING_OUT: u64 = 200;

/// Adds its cost to `effort`.
pub fn controls(soak: &Soak, game: &Game, heard: Heard, effort: &mut u64) -> Vec<Lesson> {
    let keys = (0..Key::STOP.0).map(Key);
    let acts: Vec<Act> = match heard.matrix {
        true => keys.map(|key| Act::Hold(Some(key))).collect(),
        false => keys.filter_map(|key| Some(Act::Type([key.code(None)?].into()))).collect(),
    };
    let mut run = |act: &Act, frames: Option<u64>| {
        let trial = try_act(&soak.subject, game, act, frames);
        *effort += SETTING_OUT + trial.game.machine.effort() - game.machine.effort();
        trial
    };
    let untouched = run(&Act::Hold(None), None);
    let mut by_effect = BTreeMap::<_, Vec<Lesson>>::new();
    for act in acts {
        let trial = run(&act, Some(untouched.game.frame() - game.frame()));
        let listens_as_before =
            |mark: &Mark| soak.atlas.reading.listens_in(*mark) && untouched.marks.contains(mark);
        let stays = trial.last_marks.iter().any(listens_as_before) || trial.waits_as_before;
        let effect = (trial.marks, differences(soak, &trial.game, &untouched.game));
        by_effect.entry(effect).or_default().push(Lesson::Control { act, stays });
    }
    let most = by_effect.values().map(Vec::len).max().unwrap_or_default();
    by_effect.into_values().filter(|acts| acts.len() < most / 2).flatten().collect()
}

struct Trial {
    game: Game,
    marks: Vec<Mark>,
    /// Those of its last third.
    last_marks: Vec<Mark>,
    /// The program was waiting for a key, and has not come to wait somewhere else or started anew.
    waits_as_before: bool,
}

/// Runs for so many frames, or else for a few beats.
fn try_act(subject: &Subject, game: &Game, act: &Act, frames: Option<u64>) -> Trial {
    let mut copy = game.clone();
    let mut watcher = Watcher::new(subject, &[], &copy.machine);
    copy.perform(act);
    let (mut beats, mut last_third, statement) = (0, u64::MAX, watcher.current);
    for frame in 0..frames.unwrap_or(MOST_FRAMES) {
        if Some(frame) == frames.map(|it| it * 2 / 3) {
            last_third = watcher.now;
        }
        let Some(heard) = watcher.run_frame(&mut copy) else { break };
        beats += u32::from(heard.is_anything());
        if frames.is_none() && beats >= BEATS && copy.frame() >= game.frame() + MOST_FRAMES / 2 {
            break;
        }
    }
    let is_run = |mark: &Mark| {
        subject.outline.entries.get(*mark).is_some_and(|it| it.is_one_of(&[token::RUN]))
    };
    let waits_as_before = game.is_waiting()
        && copy.is_on()
        && (!copy.is_waiting() || watcher.current == statement)
        && !watcher.passed.iter().any(is_run);
    let (marks, last_marks) = (watcher.passed_since(0), watcher.passed_since(last_third));
    Trial { game: copy, marks, last_marks, waits_as_before }
}

/// Which variables differ, but not how. Scratch is left out, such as the one that takes the key.
fn differences(soak: &Soak, one: &Game, other: &Game) -> Vec<bool> {
    let [one, other] = [one, other].map(|game| &game.machine.bus().ram);
    let variables = [one, other].map(|ram| area(ram, map::VARIABLES_START).chunks(VARIABLE_SIZE));
    let [ours, theirs] = variables;
    let arrays = area(one, map::ARRAYS_START) != area(other, map::ARRAYS_START);
    let counts = |entry: &[u8]| {
        let gauge = entry.first_chunk().map(|name| Gauge::Variable(name_of(*name)));
        gauge.is_some_and(|it| !soak.atlas.reading.is_scratch(it, &soak.subject.outline))
    };
    ours.zip(theirs).map(|(ours, theirs)| ours != theirs && counts(ours)).chain([arrays]).collect()
}
