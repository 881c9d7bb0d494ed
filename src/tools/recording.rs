//! Writes down what was done to a machine, as an input script that does the same again.

use super::script::{Action, Event, Trigger};
use crate::machine::{Machine, Status};

#[derive(Clone, Default)]
pub struct Recording {
    events: Vec<Event>,
    /// The frames that the machine had behind it at first. A script counts from there.
    origin: u64,
}

impl Recording {
    pub fn of(machine: &Machine) -> Self {
        Self { events: Vec::new(), origin: machine.frames() }
    }

    /// Something that happened between two frames, when `frame` were complete.
    pub fn add(&mut self, frame: u64, action: Action) {
        self.events.push(Event { trigger: Trigger::Frame(frame - self.origin), action });
    }

    /// An event that another script supplied, in the frame that ended as number `frame`.
    pub fn copy(&mut self, frame: u64, event: Event) {
        match event.trigger {
            // It would count from whatever the user did last.
            Trigger::After(1..) => self.add(frame, event.action),
            _ => self.events.push(event),
        }
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Forgets all but the first events, as when the machine has gone back in time.
    pub fn truncate(&mut self, len: usize) {
        self.events.truncate(len);
    }

    /// The script, which stops where the machine is now.
    pub fn finish(mut self, machine: &Machine) -> String {
        // A halt comes part of the way through a frame.
        let frames = machine.frames() + u64::from(machine.status() == Status::Halted);
        if self.events.last().is_none_or(|event| event.action != Action::Stop) {
            self.add(frames, Action::Stop);
        }
        let events: String = self.events.iter().map(|event| format!("{event}\n")).collect();
        format!(
            "# plus4 input script, version 1\n\
             # Replay it with: plus4 PROGRAM --input THIS-FILE --headless\n\
             # It needs the same --model, --cpu, --ntsc and --load-state,\n\
             # and a --disk with any files that it read.\n{events}"
        )
    }
}
