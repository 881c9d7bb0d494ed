//! When a script's next event can come, and whether it has, as seen whenever the machine stops.

use super::lookout::ScreenSearch;
use super::{Failure, Player, Progress, is_up_to_program};
use crate::machine::{Machine, Reached, Status, Until};
use crate::memory::map;
use crate::token;
use crate::tools::script::{Action, Event, Trigger};

/// The frames within which the keyboard scan finds a key or stick that has just been moved.
pub const SCAN_FRAMES: u64 = 2;
/// A statement that has run for this many frames, as SYS or WAIT can, is not waited out.
const LONG_STATEMENT: u64 = 50;

impl Player {
    /// How far the machine can run before the next event could be due.
    pub(super) fn next_stop(&self, machine: &Machine, frame: u64) -> Until {
        let until = Until { frame: frame.min(self.limits.frame), ..self.limits };
        let by = |frame: u64, idle| Until { frame: until.frame.min(frame), idle, ..until };
        let Some(event) = self.events.get(self.taken) else { return until };
        let last_event = self.last_event.unwrap_or_default();
        let is_scanned = machine.frames() >= last_event + SCAN_FRAMES;
        match &event.trigger {
            _ if self.next == Progress::Triggered => by(machine.frames() + 1, true),
            Trigger::Step(step) => {
                Until { step: until.step.min(step.saturating_add(self.origin.1)), ..until }
            }
            Trigger::Frame(frame) => by(frame.saturating_add(self.origin.0), false),
            Trigger::After(frames) => by(last_event.saturating_add(*frames), false),
            Trigger::Idle => Until { idle: true, ..until },
            // The others can be due already, with no time since the event before.
            _ if self.next == Progress::Fresh => by(0, false),
            Trigger::When(condition) if condition.reads_clock() => by(machine.frames() + 1, false),
            _ => by(machine.frames() + 1, until.idle && is_scanned),
        }
    }

    /// Whether the machine waits for a key, and waiting cannot bring the script's next event.
    pub fn is_stuck(&self, machine: &Machine) -> bool {
        let is_timed = |event: &Event| match &event.trigger {
            Trigger::When(condition) => condition.reads_clock(),
            trigger => matches!(trigger, Trigger::Frame(_) | Trigger::After(_) | Trigger::Idle),
        };
        machine.status() == Status::Idle
            && machine.frames() >= self.last_event.unwrap_or_default() + SCAN_FRAMES
            && !self.events.get(self.taken).is_some_and(is_timed)
    }

    /// What comes between two statements is the lookout's to see.
    pub(super) fn is_due(&mut self, machine: &Machine, reached: Reached) -> bool {
        if reached == Reached::Frame && self.last_step.0 != machine.steps() {
            self.last_step = (machine.steps(), machine.frames());
        }
        let Some(event) = self.events.get(self.taken) else { return false };
        let is_at_rest = reached != Reached::Step && self.is_at_rest(machine);
        match &event.trigger {
            _ if self.next == Progress::Triggered => is_at_rest,
            Trigger::Step(step) => {
                reached == Reached::Step && machine.steps() >= step.saturating_add(self.origin.1)
            }
            Trigger::Frame(frame) => machine.frames() >= frame.saturating_add(self.origin.0),
            Trigger::After(frames) => {
                machine.frames().saturating_sub(self.last_event.unwrap_or_default()) >= *frames
            }
            Trigger::Idle => reached == Reached::Idle,
            Trigger::Text(text) => {
                reached != Reached::Step && ScreenSearch::new(text).finds(machine.bus())
            }
            Trigger::Shows(text) => is_at_rest && ScreenSearch::new(text).finds(machine.bus()),
            Trigger::When(condition) => is_at_rest && condition.holds(machine.bus()) == Ok(true),
            Trigger::Line { .. } | Trigger::At { .. } => false,
        }
    }

    /// Whether no statement is about to begin soon, so that there is none to wait for.
    fn is_at_rest(&self, machine: &Machine) -> bool {
        let (steps, since) = self.last_step;
        machine.status() != Status::Running
            || steps == machine.steps() && machine.frames() >= since + LONG_STATEMENT
    }

    /// Notes that the next event is not due yet, and gives up if it never can be.
    pub(super) fn go_on_waiting(&mut self, machine: &Machine) {
        let Some(event) = self.events.get(self.taken) else { return };
        if self.next == Progress::Fresh {
            self.next = if is_up_to_program(&event.trigger) {
                Progress::Awaited
            } else {
                Progress::Possible
            };
        }
        let (Progress::Awaited, Trigger::Line { number, .. }) = (self.next, &event.trigger) else {
            return;
        };
        let is_typed = |action: &Action| matches!(action, Action::Type(_) | Action::Key(..));
        let may_be_typed_in = !machine.is_in_program()
            || machine.bus().ram.get(map::KEY_COUNT) > 0
                && self.events_taken().iter().any(|event| is_typed(&event.action));
        if may_be_typed_in {
            return;
        }
        self.next = Progress::Possible;
        let program = machine.program();
        let has_hope =
            program.lines().any(|line| line.number == *number || may_change_program(line.body));
        if !has_hope {
            self.failure = Some(Failure::NoSuchLine(*number));
        }
    }
}

/// Whether a line loads another program, or fills the keyboard buffer, which can type lines in.
fn may_change_program(body: &[u8]) -> bool {
    let count = format!("{},", map::KEY_COUNT).into_bytes();
    let fills_buffer = |it: &[u8]| it.starts_with(&count) && it.last() != Some(&b'0');
    let mut code = body.split(|&byte| byte == b'"').step_by(2);
    code.any(|code| {
        code.contains(&token::LOAD)
            || code.contains(&token::DLOAD)
            || code.windows(count.len() + 1).any(fills_buffer)
    })
}
