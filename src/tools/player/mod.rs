//! Runs a machine with an input script, taking the events in order, until it has a reason to stop.

mod actions;
mod due;
mod lookout;
mod recorder;

pub use actions::{attempt, perform};
pub use due::SCAN_FRAMES;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::condition::{Asserts, FailedAssert, Variable};
use super::script::{Action, Event, Trigger};
use super::snapshot::Camera;
use super::source::SourceMap;
use super::trace::Trace;
use crate::basic::inspect::Datum;
use crate::machine::{Machine, Observer, Reached, Until};
use lookout::{Lookout, Sighting};
use recorder::{Counted, Recorder, Stopwatch};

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
    /// [`Player::failure`] says why.
    Failed,
}

#[derive(Clone, Debug)]
pub enum Failure {
    Assert(FailedAssert),
    /// The next event's action: an `expect` that does not hold, say.
    Action(String),
    /// The next event waits for a line that the program does not have.
    NoSuchLine(u16),
}

/// A clone is cheap, and goes on with a clone of the machine just as the original does.
#[derive(Clone)]
pub struct Player {
    events: Arc<[Event]>,
    taken: usize,
    limits: Until,
    /// The frames and steps that the machine had behind it at first, as one from a saved state has.
    origin: (u64, u64),
    /// The frame in which the last event was taken, or else the run began.
    last_event: Option<u64>,
    next: Progress,
    /// The machine has stopped just before a statement.
    is_between_statements: bool,
    /// Variables that `set` can make only once the running statement has ended.
    deferred: Vec<(Variable, Datum)>,
    /// How often each line or statement that the script names has begun.
    passes: FxHashMap<Counted, u64>,
    /// The steps that had run at the end of a frame, and the first frame at which they had.
    last_step: (u64, u64),
    stopwatch: Stopwatch,
    asserts: Option<Asserts>,
    failure: Option<Failure>,
    pub trace: Option<Trace>,
    /// Without one, a script's snapshots, masks, sounds and paces do nothing.
    pub camera: Option<Camera>,
}

/// How far the next event has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// It has not been looked at yet, and may be due already.
    Fresh,
    Awaited,
    /// The line that it waits for is known to exist, or to be able to.
    Possible,
    /// Its trigger has come, and its action waits for the running statement to end.
    Triggered,
}

impl Player {
    pub fn new(events: Vec<Event>, limits: Until) -> Self {
        let counted = events.iter().filter_map(|event| Counted::by(&event.trigger));
        Self {
            passes: counted.map(|(counted, _)| (counted, 0)).collect(),
            events: events.into(),
            taken: 0,
            limits,
            origin: (0, 0),
            last_event: None,
            next: Progress::Fresh,
            is_between_statements: false,
            deferred: Vec::new(),
            last_step: (0, 0),
            stopwatch: Stopwatch::default(),
            asserts: None,
            failure: None,
            trace: None,
            camera: None,
        }
    }

    /// Makes the run fail at the first of a source's asserts that does not hold.
    pub fn check_asserts(&mut self, map: &SourceMap) {
        self.asserts = (!map.asserts().is_empty()).then(|| Asserts::of(map));
    }

    pub fn play(&mut self, machine: &mut Machine) -> Stopped {
        self.play_until(machine, u64::MAX).unwrap_or(Stopped::Limit)
    }

    /// `None` if the run is still going on once `frame` frames are complete.
    pub fn play_until(&mut self, machine: &mut Machine, frame: u64) -> Option<Stopped> {
        self.run(machine, frame, None)
    }

    /// `None` also if `observer` stops the run, which changes nothing that follows. It is asked
    /// about a statement once the script has done all that it does before that statement.
    pub fn play_observed(
        &mut self,
        machine: &mut Machine,
        frame: u64,
        observer: &mut dyn Observer,
    ) -> Option<Stopped> {
        self.run(machine, frame, Some(observer))
    }

    pub fn events_left(&self) -> usize {
        self.events.len() - self.taken
    }

    pub fn events_taken(&self) -> &[Event] {
        &self.events[..self.taken]
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The event that the script was waiting for in vain, if that matters: it names something that
    /// the program should have done, or there are checks still to make.
    pub fn missed(&self, stopped: Stopped) -> Option<&Event> {
        let is_check = |event: &Event| match event.action {
            Action::Snapshot(_) => self.camera.is_some(),
            ref action => matches!(action, Action::Expect(_)),
        };
        let left = &self.events[self.taken..];
        left.first().filter(|event| match self.failure {
            Some(Failure::Assert(_) | Failure::Action(_)) => false,
            _ => {
                stopped != Stopped::Script && is_up_to_program(&event.trigger)
                    || left.iter().any(is_check)
            }
        })
    }

    fn run(
        &mut self,
        machine: &mut Machine,
        frame: u64,
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) -> Option<Stopped> {
        if self.last_event.is_none() {
            self.origin = (machine.frames(), machine.steps());
            self.last_event = Some(machine.frames());
        }
        while self.failure.is_none() {
            let until = self.next_stop(machine, frame);
            let (reached, sighting) = self.advance(machine, until, observer.as_deref_mut());
            match sighting {
                Sighting::ByObserver => return None,
                Sighting::Statement => {
                    self.failure = self.make_deferred(machine).err();
                    continue;
                }
                Sighting::Nothing | Sighting::Trigger => {}
            }
            if self.failure.is_some() {
                break;
            }
            if sighting == Sighting::Trigger || self.is_due(machine, reached) {
                match self.take_event(machine) {
                    Ok(None) => {}
                    Ok(stopped) => return stopped,
                    Err(failure) => self.failure = Some(failure),
                }
                continue;
            }
            self.go_on_waiting(machine);
            match reached {
                _ if self.failure.is_some() => {}
                Reached::Frame if machine.frames() >= self.limits.frame => {
                    return Some(Stopped::Limit);
                }
                Reached::Step if machine.steps() >= self.limits.step => {
                    return Some(Stopped::Limit);
                }
                Reached::Frame if machine.frames() >= frame => return None,
                Reached::Frame | Reached::Step => {}
                Reached::Idle => return Some(Stopped::Idle),
                Reached::Halt => return Some(Stopped::Unsupported),
            }
        }
        Some(Stopped::Failed)
    }

    /// Runs the machine, observed only if something needs that, since it is slower.
    fn advance(
        &mut self,
        machine: &mut Machine,
        until: Until,
        observer: Option<&mut (dyn Observer + '_)>,
    ) -> (Reached, Sighting) {
        let is_timed = self.trace.is_some() || self.camera.as_ref().is_some_and(Camera::is_timing);
        let trigger = self.events.get(self.taken).map(|event| &event.trigger);
        let mut lookout = Lookout::new(trigger, &self.passes, self.asserts.as_mut());
        lookout.wants_statement = !self.deferred.is_empty();
        lookout.is_triggered = self.next == Progress::Triggered;
        let is_observed = lookout.has_work()
            || observer.is_some()
            || is_timed
            || !self.passes.is_empty() && trigger.is_some()
            || self.camera.as_ref().is_some_and(Camera::is_listening);
        let mut recorder = Recorder {
            passes: &mut self.passes,
            stopwatch: is_timed.then_some(&mut self.stopwatch),
            trace: self.trace.as_mut(),
            camera: self.camera.as_mut(),
            begun: 0,
        };
        let has_run = machine.frames() < until.frame;
        let reached = match is_observed {
            true => recorder.run(machine, until, &mut lookout, observer.unwrap_or(&mut ())),
            false => machine.run_until(until),
        };
        let sighting = lookout.sighting(recorder.begun);
        if has_run {
            self.is_between_statements = reached == Reached::Step;
        }
        if let Some(asserts) = &mut self.asserts {
            asserts.check_end(machine);
            self.failure = asserts.failure.clone().map(Failure::Assert);
        }
        (reached, sighting)
    }
}

/// Whether it is the program, and not just time, that brings a trigger.
fn is_up_to_program(trigger: &Trigger) -> bool {
    !matches!(trigger, Trigger::Step(_) | Trigger::Frame(_) | Trigger::After(_) | Trigger::Idle)
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Assert(assert) => assert.fmt(out),
            Self::Action(message) => out.write_str(message),
            Self::NoSuchLine(line) => {
                write!(out, "the script waits for line {line}, but the program has no line {line}")
            }
        }
    }
}
