//! Moving through a run, forwards and backwards.

use serde::{Deserialize, Serialize};

use super::breakpoints::{Hit, Probing};
use super::scout::{Before, Scout};
use super::seeker::{Seeker, gosubs};
use super::timeline::{Pause, State};
use super::{Debugger, Patience};
use crate::basic::Fault;
use crate::tools::player::SCAN_FRAMES;
use crate::tools::report::FaultReport;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    /// By one statement. What follows THEN or ELSE is one of its own.
    Step,
    /// The same, but over a GOSUB.
    Next,
    /// Out of the subroutine.
    Finish,
    Continue,
    /// To the end of this frame, as play does.
    Frame,
    StepBack,
    NextBack,
    FinishBack,
    ContinueBack,
    /// These three pass over breakpoints. A moment is a number of statements begun.
    Start,
    ToFrame(u64),
    ToMoment(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The motion is complete.
    Arrived,
    Breakpoint,
    /// The statement that comes next fails.
    Error,
    /// An assert or an event of the script has.
    Failed,
    ScriptStopped,
    /// The program has ended, or waits for a key.
    Ended,
    Waiting,
    Limit,
    /// There is nothing further back.
    Start,
    Interrupted,
}

#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub reason: Reason,
    /// Empty if the motion is simply complete.
    pub message: String,
}

impl Debugger {
    /// After `Interrupted`, the same motion goes on from where this one got to.
    pub fn go(&mut self, motion: Motion, patience: Patience) -> Stop {
        let depth = gosubs(self.machine().bus());
        let deepest = match motion {
            Motion::Step | Motion::StepBack => Some(usize::MAX),
            Motion::Next | Motion::NextBack => Some(depth),
            Motion::Finish | Motion::FinishBack => depth.checked_sub(1),
            _ => None,
        };
        match motion {
            Motion::Step | Motion::Next | Motion::Finish | Motion::Continue => {
                self.forwards(deepest, None, true, patience).0
            }
            Motion::Frame => {
                self.forwards(None, Some(self.machine().frames() + 1), true, patience).0
            }
            Motion::Start => self.go(Motion::ToMoment(0), patience),
            Motion::ToFrame(frame) => {
                self.now = self
                    .nearer(self.timeline.checkpoint(|moment| moment.frame < frame), |it| {
                        it.machine.frames() < frame
                    });
                self.forwards(None, Some(frame), false, patience).0
            }
            Motion::ToMoment(begun) => {
                self.now = self
                    .nearer(self.timeline.checkpoint(|moment| moment.begun < begun), |it| {
                        it.begun < begun
                    });
                self.run_on(&mut Before(begun), None, patience)
            }
            _ => self.backwards(deepest, patience),
        }
    }

    /// Plays the script, and stays at the error or the failure that it leads to, or else at the
    /// last error that a TRAP took. With none of those, it goes back to the first statement.
    pub fn open_at_error(&mut self, patience: Patience) -> Stop {
        match self.forwards(None, None, false, patience) {
            (stop @ Stop { reason: Reason::Error | Reason::Failed, .. }, _) => stop,
            (_, Some((begun, fault))) => {
                self.now = self.timeline.before(begun);
                let error = FaultReport::new(&fault, &self.map);
                stop(Reason::Error, format!("{}, which a TRAP takes", error.message()))
            }
            (Stop { reason: ended, .. }, None) => {
                let start = self.go(Motion::Start, &mut || true);
                let message = "The script leads to no error; `continue` plays it from here.";
                if ended == Reason::Interrupted { start } else { stop(start.reason, message) }
            }
        }
    }

    /// The present, if a motion can go on from there and it is later than the checkpoint.
    fn nearer(&self, checkpoint: State, is_early: impl Fn(&State) -> bool) -> State {
        let is_nearer = is_early(&self.now) && self.now.moment() > checkpoint.moment();
        if is_nearer { self.now.clone() } else { checkpoint }
    }

    /// Also gives the last error on the way that a TRAP took, with its statement.
    fn forwards(
        &mut self,
        deepest: Option<usize>,
        frame: Option<u64>,
        has_breakpoints: bool,
        patience: Patience,
    ) -> (Stop, Option<(u64, Fault)>) {
        let probes = if has_breakpoints { self.probes.clone() } else { Vec::new() };
        let map = self.map.clone();
        let mut seeker = Seeker::new(
            Probing::new(&probes, &map, self.machine().bus()),
            &self.now,
            deepest,
            false,
        );
        let stop = self.run_on(&mut seeker, frame, patience);
        if seeker.found.is_none() && stop.reason != Reason::Error {
            seeker.look(self.now.begun, None, self.machine().bus());
        }
        (seeker.found.map_or(stop, |found| self.arrive(found)), seeker.last_trapped)
    }

    fn run_on(&mut self, scout: &mut dyn Scout, frame: Option<u64>, patience: Patience) -> Stop {
        let first_frame = self.machine().frames();
        while frame.is_none_or(|frame| self.machine().frames() < frame) {
            match self.timeline.run(&mut self.now, scout) {
                Pause::Frame => self.timeline.visit(&self.now),
                Pause::Scout => break,
                Pause::ScriptStopped if frame.is_some() => continue,
                Pause::ScriptStopped => {
                    return stop(Reason::ScriptStopped, "The script has stopped.");
                }
                Pause::Failed => {
                    let failure = self.now.player.failure().map(ToString::to_string);
                    return stop(
                        Reason::Failed,
                        failure.unwrap_or_default().lines().next().unwrap_or_default(),
                    );
                }
                // The machine has tidied up since, so the statement's start has more to show.
                Pause::Fault(fault) => {
                    self.now = self.timeline.before(self.now.begun.saturating_sub(1));
                    return stop(Reason::Error, FaultReport::new(&fault, &self.map).message());
                }
            }
            let frames = self.machine().frames() - first_frame;
            let last_edit = self.timeline.edits().last().map_or(0, |edit| edit.0.frame);
            let is_stuck = self.machine().frames() > first_frame.max(last_edit) + SCAN_FRAMES
                && self.now.player.is_stuck(self.machine());
            match self.machine().is_in_program() {
                _ if frame == Some(self.machine().frames()) => {}
                true if is_stuck && self.stops_when_idle && frame.is_none() => {
                    return stop(
                        Reason::Waiting,
                        "The program waits for a key; `type` gives it one.",
                    );
                }
                false if is_stuck && frame.is_none() => {
                    return stop(Reason::Ended, "The program has ended.");
                }
                _ if frames >= self.longest_run => {
                    let seconds = frames as f64 / self.machine().frames_per_second();
                    return stop(Reason::Limit, format!("Still running after {seconds:.0} s."));
                }
                _ if !patience() => return stop(Reason::Interrupted, "Interrupted."),
                _ => {}
            }
        }
        stop(Reason::Arrived, "")
    }

    fn backwards(&mut self, deepest: Option<usize>, patience: Patience) -> Stop {
        let (probes, map, origin) = (&self.probes, &*self.map, &self.now);
        let seeker = |state: &mut State| {
            Seeker::new(Probing::new(probes, map, state.machine.bus()), origin, deepest, true)
        };
        match self.timeline.search_back(origin.moment(), patience, seeker, |it| it.found) {
            Ok(Some(found)) => self.arrive(found),
            Ok(None) => {
                self.go(Motion::Start, &mut || true);
                stop(Reason::Start, "This is the start of the run.")
            }
            Err(searched) => {
                self.now = self.timeline.checkpoint(|moment| moment <= searched);
                stop(Reason::Interrupted, "Interrupted.")
            }
        }
    }

    fn arrive(&mut self, (begun, hits): (Option<u64>, Vec<Hit>)) -> Stop {
        if let Some(begun) = begun {
            self.now = self.timeline.before(begun);
        }
        let is_hit = |id: u32| hits.iter().any(|hit| hit.id == id);
        self.probes.retain(|probe| !(probe.is_temporary && is_hit(probe.breakpoint.id)));
        let writer = self.now.last.filter(|_| begun.is_none()).map(|it| self.site(it, &self.now));
        let told = |hit: &Hit| match &writer {
            Some(writer) if hit.is_behind => format!("{}, after {}", hit.message, writer.place),
            _ => hit.message.clone(),
        };
        let reason = if hits.is_empty() { Reason::Arrived } else { Reason::Breakpoint };
        stop(reason, hits.iter().map(told).collect::<Vec<_>>().join("\n"))
    }
}

fn stop(reason: Reason, message: impl Into<String>) -> Stop {
    Stop { reason, message: message.into() }
}
