//! Runs a machine with an input script, taking the events in order, until it has a reason to stop.

use std::collections::VecDeque;

use super::script::{Action, Event, Trigger};
use super::snapshot::Camera;
use super::trace::Trace;
use crate::machine::{Machine, Reached, Until};

/// The frames within which the keyboard scan finds a key or stick that has just been moved.
const SCAN_FRAMES: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stopped {
    /// The script said `stop`.
    Script,
    /// The machine waits for a key, and waiting cannot bring the script's next event.
    Idle,
    Limit,
    /// The program needs something that plus4 does not offer.
    Unsupported,
}

#[derive(Clone)]
pub struct Player {
    events: VecDeque<Event>,
    limits: Until,
    /// The frame in which the last event was taken.
    last_event: u64,
    /// The next event has not been looked at yet.
    is_fresh: bool,
    pub trace: Option<Trace>,
    /// Without one, a script's snapshots and masks do nothing.
    pub camera: Option<Camera>,
}

impl Player {
    pub fn new(events: Vec<Event>, limits: Until) -> Self {
        let counts_passes =
            events.iter().any(|event| matches!(event.trigger, Trigger::Line { .. }));
        let trace = counts_passes.then(Trace::default);
        Self { events: events.into(), limits, last_event: 0, is_fresh: true, trace, camera: None }
    }

    pub fn play(&mut self, machine: &mut Machine) -> Stopped {
        self.play_until(machine, u64::MAX).unwrap_or(Stopped::Limit)
    }

    /// `None` if the run is still going on once `frame` frames are complete.
    pub fn play_until(&mut self, machine: &mut Machine, frame: u64) -> Option<Stopped> {
        loop {
            let until = self.next_stop(machine, frame);
            let reached = match &mut self.trace {
                Some(trace) => trace.advance(machine, until),
                None => machine.run_until(until),
            };
            self.is_fresh = self.is_due(machine, reached);
            if self.is_fresh
                && let Some(event) = self.events.pop_front()
            {
                self.last_event = machine.frames();
                match (event.action, &mut self.camera) {
                    (Action::Stop, _) => return Some(Stopped::Script),
                    (Action::Snapshot(name), Some(camera)) => camera.take(&name, machine),
                    (Action::Mask(region), Some(camera)) => camera.mask(region),
                    (action, _) => perform(&action, machine),
                }
                continue;
            }
            match reached {
                Reached::Frame if machine.frames() >= self.limits.frame => break,
                Reached::Step if machine.steps() >= self.limits.step => break,
                Reached::Frame if machine.frames() >= frame => return None,
                Reached::Frame | Reached::Step => {}
                Reached::Idle => return Some(Stopped::Idle),
                Reached::Halt => return Some(Stopped::Unsupported),
            }
        }
        Some(Stopped::Limit)
    }

    pub fn events_left(&self) -> usize {
        self.events.len()
    }

    /// The event that the script was waiting for in vain, if that matters: it names something that
    /// the program should have done, or there are snapshots still to take.
    pub fn missed(&self, stopped: Stopped) -> Option<&Event> {
        let is_snapshot = |event: &Event| matches!(event.action, Action::Snapshot(_));
        self.events.front().filter(|event| {
            stopped != Stopped::Script
                && matches!(event.trigger, Trigger::Text(_) | Trigger::Line { .. })
                || self.camera.is_some() && self.events.iter().any(is_snapshot)
        })
    }

    /// How far the machine can run before the next event could be due.
    fn next_stop(&self, machine: &Machine, frame: u64) -> Until {
        let until = Until { frame: frame.min(self.limits.frame), ..self.limits };
        let by = |frame: u64, idle| Until { frame: until.frame.min(frame), idle, ..until };
        let Some(event) = self.events.front() else { return until };
        let scanned = self.last_event + SCAN_FRAMES;
        match event.trigger {
            Trigger::Step(step) => Until { step: until.step.min(step), ..until },
            Trigger::Frame(frame) => by(frame, false),
            Trigger::After(frames) => by(self.last_event.saturating_add(frames), false),
            Trigger::Idle => Until { idle: true, ..until },
            // These can be due already, with no time since the event before.
            Trigger::Text(_) | Trigger::Line { .. } if self.is_fresh => by(0, false),
            Trigger::Text(_) | Trigger::Line { .. } => {
                by(machine.frames() + 1, until.idle && machine.frames() >= scanned)
            }
        }
    }

    fn is_due(&self, machine: &Machine, reached: Reached) -> bool {
        self.events.front().is_some_and(|event| match event.trigger {
            Trigger::Step(step) => reached == Reached::Step && machine.steps() >= step,
            Trigger::Frame(frame) => machine.frames() >= frame,
            Trigger::After(frames) => machine.frames() - self.last_event >= frames,
            Trigger::Idle => reached == Reached::Idle,
            // A trace stops at every step too, and must not change when the text is found.
            Trigger::Text(ref text) => {
                reached != Reached::Step && machine.screen_text().to_lowercase().contains(text)
            }
            Trigger::Line { number, pass } => {
                self.trace.as_ref().and_then(|trace| trace.upcoming_pass(number)) >= Some(pass)
            }
        })
    }
}

/// Does whatever an action does to the machine.
pub fn perform(action: &Action, machine: &mut Machine) {
    match *action {
        Action::Joystick(port, stick) => machine.set_joystick(port, stick),
        Action::Key(key, down) => machine.set_key(key, down),
        Action::Type(ref keys) => machine.type_petscii(keys),
        Action::Seed(seed) => machine.seed_random(seed),
        Action::Clock(jiffies) => machine.set_clock(jiffies),
        Action::Snapshot(_) | Action::Mask(_) | Action::Stop => {}
    }
}
