//! Shortens a failing script, by leaving out ever smaller parts while it still fails the same way.

use super::{is_playing, kind_of_fault};
use crate::basic::Fault;
use crate::machine::{Machine, Until};
use crate::tools::player::Player;
use crate::tools::script::{Action, Event, Trigger};

/// The steps and frames to spend on one script. Counting them, not time, keeps it repeatable.
const BUDGET: u64 = 30_000_000;

/// `failed` is the machine that `events` led to. The script ends as soon as the fault is raised.
pub fn shrink(
    start: &Machine,
    mut events: Vec<Event>,
    failed: &Machine,
) -> Option<(Vec<Event>, Fault)> {
    let last_frame = failed.frames() + 1;
    let mut end = replay(start, &events, last_frame);
    let (mut size, mut spent) = (events.len(), 0);
    while size > 0 {
        let (mut first, count) = (0, events.len());
        while first < events.len() && spent < BUDGET {
            let fewer = [&events[..first], &events[events.len().min(first + size)..]].concat();
            let machine = replay(start, &fewer, last_frame);
            spent += machine.steps() + machine.frames() + fewer.len() as u64;
            if kind_of_fault(&machine) == kind_of_fault(failed) {
                (events, end) = (fewer, machine);
            } else {
                first += size;
            }
        }
        // Leaving out one event can make an earlier one needless.
        size = if size == 1 && events.len() < count { 1 } else { size / 2 };
    }
    let stop = end.frames() + 1;
    events.retain(|event| matches!(event.trigger, Trigger::Frame(frame) if frame < stop));
    events.push(Event { trigger: Trigger::Frame(stop), action: Action::Stop });
    Some((events, end.fault()?.clone()))
}

fn replay(start: &Machine, events: &[Event], last_frame: u64) -> Machine {
    let (mut machine, mut player) = (start.clone(), Player::new(events.into(), Until::NEVER));
    while machine.frames() < last_frame && is_playing(&machine) {
        let frame = machine.frames() + 1;
        player.play_until(&mut machine, frame);
    }
    machine
}
