//! Runs a machine with an input script, taking the events in order, until it has a reason to stop.

use std::collections::VecDeque;

use super::script::{Action, Event, Trigger};
use crate::machine::{Machine, Reached, Until};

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
}

impl Player {
    pub fn new(events: Vec<Event>, limits: Until) -> Self {
        Self { events: events.into(), limits }
    }

    pub fn play(&mut self, machine: &mut Machine) -> Stopped {
        self.play_until(machine, u64::MAX).unwrap_or(Stopped::Limit)
    }

    /// `None` if the run is still going on once `frame` frames are complete.
    pub fn play_until(&mut self, machine: &mut Machine, frame: u64) -> Option<Stopped> {
        loop {
            let mut until = Until { frame: frame.min(self.limits.frame), ..self.limits };
            let trigger = self.events.front().map(|event| &event.trigger);
            match trigger {
                Some(&Trigger::Step(step)) => until.step = until.step.min(step),
                Some(&Trigger::Frame(frame)) => {
                    (until.frame, until.idle) = (until.frame.min(frame), false)
                }
                Some(Trigger::Idle) => until.idle = true,
                None => {}
            }
            let reached = machine.run_until(until);
            let is_due = trigger.is_some_and(|trigger| match *trigger {
                Trigger::Step(step) => reached == Reached::Step && machine.steps() >= step,
                Trigger::Frame(frame) => machine.frames() >= frame,
                Trigger::Idle => reached == Reached::Idle,
            });
            match self.events.pop_front_if(|_| is_due).map(|event| event.action) {
                Some(Action::Joystick(port, stick)) => machine.set_joystick(port, stick),
                Some(Action::Key(key, down)) => machine.set_key(key, down),
                Some(Action::Type(keys)) => machine.type_petscii(&keys),
                Some(Action::Stop) => return Some(Stopped::Script),
                None => {
                    return match reached {
                        Reached::Frame if machine.frames() < self.limits.frame => None,
                        Reached::Frame | Reached::Step => Some(Stopped::Limit),
                        Reached::Idle => Some(Stopped::Idle),
                        Reached::Halt => Some(Stopped::Unsupported),
                    };
                }
            }
        }
    }
}
