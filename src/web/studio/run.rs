//! The studio's machine: the debugger, played on through the play layer's controls.

use serde::Deserialize;

use super::document::Built;
use crate::machine::Machine;
use crate::play::{Command, Controls, Given, Input, Settings};
use crate::ted::{FrameLog, Stick};
use crate::tools::debug::{Debugger, Motion, Reason, Stop};
use crate::tools::script::{self, Event};
use crate::web::console::Playable;

/// Going back is twice as fast as playing.
const REWIND_FRAMES: u64 = 2;
/// A step over a subroutine gives up after this many frames, which is a minute.
const LONGEST_STEP: usize = 3000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Step,
    Next,
    Back,
    Seek(u64),
}

pub struct Run {
    pub built: Built,
    pub debugger: Debugger,
    /// Why the machine stands still, if it does.
    pub stop: Option<Stop>,
    breakpoint_rows: Vec<usize>,
    controls: Controls,
    inputs: Vec<Input>,
    /// After a move in time, what was played before is played again, until the user joins in.
    is_replaying: bool,
    is_rewinding: bool,
}

impl Run {
    pub fn of(built: Built) -> Self {
        Self {
            debugger: debugger(&built, Vec::new()),
            built,
            stop: None,
            breakpoint_rows: Vec::new(),
            controls: Controls::new(&Settings::default()),
            inputs: Vec::new(),
            is_replaying: false,
            is_rewinding: false,
        }
    }

    pub fn break_at(&mut self, rows: Vec<usize>) {
        for old in self.debugger.breakpoints() {
            self.debugger.delete(old.id);
        }
        for &row in &rows {
            // Below the last statement there is nothing to stop at, until one is typed.
            let _ = self.debugger.break_at_row(row);
        }
        self.breakpoint_rows = rows;
    }

    pub fn go(&mut self, how: Move) {
        let motion = match how {
            Move::Step => Motion::Step,
            Move::Next => Motion::Next,
            Move::Back => Motion::StepBack,
            Move::Seek(frame) => Motion::ToFrame(frame),
        };
        let (mut frames, is_forwards) = (0..LONGEST_STEP, matches!(how, Move::Step | Move::Next));
        let stop = self.debugger.go(motion, &mut || !is_forwards || frames.next().is_some());
        (self.stop, self.is_replaying) = (Some(stop), true);
    }

    /// Plays a script from the start: at the machine's own pace, or at once up to what goes wrong.
    pub fn replay(&mut self, script: &str, to_failure: bool) -> Result<(), String> {
        let events = script::read(script, &self.built.map).map_err(|error| error.to_string())?;
        self.debugger = debugger(&self.built, events);
        self.stop = to_failure.then(|| match self.debugger.open_at_error(&mut || true) {
            stop @ Stop { reason: Reason::Error | Reason::Failed, .. } => stop,
            // A hang is where its script stops.
            _ => self.debugger.go(Motion::Continue, &mut || true),
        });
        self.begin();
        Ok(())
    }

    fn restart(&mut self) {
        self.debugger = debugger(&self.built, Vec::new());
        self.stop = None;
        self.begin();
    }

    fn begin(&mut self) {
        let rows = std::mem::take(&mut self.breakpoint_rows);
        self.break_at(rows);
        self.inputs.retain(|input| !is_a_deed(input));
        self.controls.take_over(self.debugger.machine(), Given::default());
        self.is_replaying = self.stop.is_some();
    }

    fn work_controls(&mut self) {
        let machine = self.debugger.machine();
        if self.is_replaying {
            let is_over = machine.frames() >= self.debugger.furthest_frame();
            if !is_over && !self.inputs.iter().any(is_a_deed) {
                return;
            }
            self.controls.take_over(machine, Given::found_in(machine));
            self.is_replaying = false;
        }
        for action in self.controls.update(machine, std::mem::take(&mut self.inputs)) {
            // After a failed assert nothing can be done, and the next frame says so again.
            let _ = self.debugger.perform(action);
        }
    }
}

impl Playable for Run {
    fn input(&mut self, input: Input) {
        match input {
            Input::Command(Command::Pause) => {
                let paused = Stop { reason: Reason::Arrived, message: String::new() };
                self.stop = self.stop.is_none().then_some(paused);
            }
            Input::Command(Command::Restart) => self.restart(),
            Input::Rewind(is_held) => self.is_rewinding = is_held,
            // Keys that are pressed while it stands still are not kept for later.
            Input::Press { .. } | Input::Paste(_) if self.stop.is_some() => {}
            input => self.inputs.push(input),
        }
    }

    fn advance(&mut self) -> Option<FrameLog> {
        if self.is_rewinding {
            let frame = self.machine().frames().saturating_sub(REWIND_FRAMES);
            let stop = self.debugger.go(Motion::ToFrame(frame), &mut || true);
            (self.stop, self.is_replaying) = (self.stop.as_ref().and(Some(stop)), true);
            return None;
        }
        if self.stop.is_some() {
            return None;
        }
        self.work_controls();
        let stop = self.debugger.go(Motion::Frame, &mut || true);
        self.stop = (stop.reason != Reason::Arrived).then_some(stop);
        Some(self.machine().bus().ted.last_frame().clone())
    }

    fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    fn is_paused(&self) -> bool {
        self.stop.is_some()
    }

    fn notice(&self) -> String {
        match &self.stop {
            _ if self.is_rewinding => "Rewinding".into(),
            Some(stop) if has_failed(stop) => stop.message.clone(),
            _ => String::new(),
        }
    }
}

pub fn has_failed(stop: &Stop) -> bool {
    matches!(stop.reason, Reason::Error | Reason::Failed)
}

fn debugger(built: &Built, events: Vec<Event>) -> Debugger {
    let limit = script::default_limit(&events, &built.machine);
    Debugger::new(built.machine.clone(), &built.map, events, limit)
}

/// Whether the user has done something, and not just let go.
fn is_a_deed(input: &Input) -> bool {
    match input {
        Input::Pad(_, stick) => *stick != Stick::NONE,
        _ => matches!(input, Input::Press { .. } | Input::Paste(_)),
    }
}
