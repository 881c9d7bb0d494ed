//! A person's time at the machine. A front end hands over inputs as they come, calls
//! [`Session::tick`] once for each frame of real time, and then shows and plays the result.

mod commands;
mod programs;
mod rewind;
#[cfg(test)]
mod tests;
mod view;

use super::bindings::Bindings;
use super::controls::{Arrows, Controls};
use super::draft::Draft;
use super::games::Game;
use super::history::{History, Moment};
use super::input::Input;
use super::lamp::Lamp;
use super::notices::Notices;
use super::overlay::Overlay;
use super::request::Request;
use super::run::{Run, Start};
use crate::formats::Program;
use crate::machine::{Machine, Status};
use crate::tools::player::Stopped;
use crate::tools::recording::Recording;
use crate::tools::report::FaultReport;
use rewind::Rewinding;

/// Emulated frames for each real one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub f64);

impl Speed {
    pub const MAX: Self = Self(f64::INFINITY);
}

impl Default for Speed {
    fn default() -> Self {
        Self(1.0)
    }
}

#[derive(Clone, Default)]
pub struct Settings {
    pub bindings: Bindings,
    pub arrows: Arrows,
    /// The mouse steers the stick.
    pub mouse: bool,
    pub speed: Speed,
    pub is_muted: bool,
    /// Keep the run as an input script.
    pub records: bool,
    /// Those that the menu offers.
    pub games: &'static [Game],
}

pub struct Session {
    settings: Settings,
    start: Start,
    run: Run,
    controls: Controls,
    /// What the user has done that the machine has not had yet.
    inputs: Vec<Input>,
    requests: Vec<Request>,
    history: History,
    recording: Option<Recording>,
    /// The recording, once it has ended.
    recorded: Option<String>,
    draft: Draft,
    /// What was in memory when this run first came to READY. Anything else is the user's doing.
    first_at_prompt: Option<Program>,
    notices: Notices,
    overlay: Overlay,
    lamp: Lamp,
    has_hinted: bool,
    has_told_fault: bool,
    rewinding: Option<Rewinding>,
    is_paused: bool,
    is_warping: bool,
    frames_owed: f64,
    /// How many frames the last tick ran, if time was passing.
    frames_run: Option<u64>,
}

impl Session {
    pub fn new(start: Start, settings: Settings) -> Self {
        let mut session = Self {
            run: Run::new(&start),
            controls: Controls::new(&settings),
            start,
            settings,
            inputs: Vec::new(),
            requests: Vec::new(),
            history: History::default(),
            recording: None,
            recorded: None,
            draft: Draft::default(),
            first_at_prompt: None,
            notices: Notices::default(),
            overlay: Overlay::default(),
            lamp: Lamp::default(),
            has_hinted: false,
            has_told_fault: false,
            rewinding: None,
            is_paused: false,
            is_warping: false,
            frames_owed: 0.0,
            frames_run: None,
        };
        session.begin_at_start();
        session
    }

    /// Lets one frame of real time pass, and says whether the machine's time passed with it. When
    /// that is several frames, it goes on to each further one only while `has_time`.
    pub fn tick(&mut self, has_time: impl FnMut() -> bool) -> bool {
        self.notices.tick();
        self.overlay.tick();
        self.frames_run = None;
        if self.rewinding.is_some() {
            self.rewind();
        } else if !self.is_paused && !self.overlay.is_open() && self.run.stopped.is_none() {
            self.history.note(self.frames_per_second(), || Moment {
                run: self.run.clone(),
                given: self.controls.given(),
                recorded: self.recording.as_ref().map_or(0, Recording::len),
            });
            self.run_frames(has_time);
            self.look_at_machine();
        }
        self.frames_run.is_some()
    }

    /// Frames that the host is too slow for are not owed later.
    fn run_frames(&mut self, mut has_time: impl FnMut() -> bool) {
        let (due, first) = (self.frames_owed + self.speed().0, self.run.machine.frames());
        self.frames_owed = if due.is_finite() { due.fract() } else { 0.0 };
        for _ in 0..due as u64 {
            let actions = self.controls.update(&self.run.machine, std::mem::take(&mut self.inputs));
            self.run.frame(actions, self.recording.as_mut());
            let is_idle = self.run.machine.status() == Status::Idle;
            if self.first_at_prompt.is_none() && is_idle && !self.run.machine.is_in_program() {
                self.first_at_prompt = Some(self.run.machine.program());
            }
            // At a prompt, a faster machine would repeat every key.
            if is_idle && self.controls.is_typing() || self.run.stopped.is_some() || !has_time() {
                break;
            }
        }
        self.frames_run = Some(self.run.machine.frames() - first);
    }

    fn look_at_machine(&mut self) {
        if let Some(refusal) = self.lamp.watch(&mut self.run.machine) {
            self.tell(&refusal);
        }
        self.requests.extend(self.draft.follow(&mut self.run.machine));
        self.hint_at_stick();
        self.tell_fault();
    }

    fn speed(&self) -> Speed {
        if self.is_warping { Speed::MAX } else { self.settings.speed }
    }

    /// How often to call [`Self::tick`]. It changes with the program.
    pub fn frames_per_second(&self) -> f64 {
        self.run.machine.frames_per_second()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// The name of the program that was last started.
    pub fn name(&self) -> Option<&str> {
        self.start.name.as_deref()
    }

    pub fn bindings(&self) -> &Bindings {
        &self.settings.bindings
    }

    pub fn machine(&self) -> &Machine {
        &self.run.machine
    }

    /// For keeping what its drive has saved. A recording knows nothing of other changes.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.run.machine
    }

    /// Whether the script or a limit has ended the run. After a halt or a failed assert the machine
    /// stays on show, unless the run was meant to end by itself.
    pub fn is_over(&self) -> bool {
        match self.run.stopped {
            None => false,
            Some(Stopped::Unsupported) => self.start.last_frame != u64::MAX,
            Some(Stopped::Failed) => {
                self.start.last_frame != u64::MAX || !self.start.script.is_empty()
            }
            Some(_) => true,
        }
    }

    /// What went wrong, if the machine runs no more. A BASIC error that leaves it at READY for a
    /// player to see is no failure.
    pub fn failure(&self) -> Option<String> {
        self.run.stopped?;
        self.run.failure().or_else(|| self.fault())
    }

    fn fault(&self) -> Option<String> {
        let map = self.start.map.clone().unwrap_or_default();
        self.run.machine.fault().map(|fault| FaultReport::new(fault, &map).to_string())
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The script that replays the run so far, if one is being kept.
    pub fn recording(&self) -> Option<String> {
        let script = self.recording.clone().map(|recording| recording.finish(&self.run.machine));
        script.or_else(|| self.recorded.clone())
    }
}
