//! Changing what the machine runs: a restart, another program, a saved state, a pasted listing.
//! None of them loses typed lines, which the draft has by then.

use super::Session;
use crate::formats::{Program, ReadError};
use crate::machine::{Machine, Status};
use crate::play::controls::Given;
use crate::play::history::History;
use crate::play::input::Input;
use crate::play::lamp::Lamp;
use crate::play::notices::Notices;
use crate::play::run::{Run, Start};
use crate::play::{draft, paste};
use crate::ted::{Key, Port, Stick};
use crate::tools::recording::Recording;

impl Session {
    /// Runs a new version of the program, with the disk that its machine has.
    pub fn replace(&mut self, start: Start) {
        self.start = start;
        self.begin_at_start();
    }

    /// Runs another program. A recording is of the first, so it ends here.
    pub fn switch_to(&mut self, start: Start) {
        self.stop_recording();
        self.settings.records = false;
        self.replace(start);
    }

    /// Runs a program on this machine, with this disk.
    pub fn load(
        &mut self,
        program: &Program,
        name: &str,
        hint: Option<&str>,
    ) -> Result<(), ReadError> {
        let mut machine = self.run.machine.clone();
        machine.load(program)?;
        self.switch_to(Start {
            name: Some(name.into()),
            hint: hint.map(Into::into),
            ..Start::of(machine)
        });
        Ok(())
    }

    /// The machine as it is to be saved: without the keys that are held just now, such as the
    /// hotkey's Ctrl, which nobody would be there to release.
    pub fn with_keys_released(&self) -> Machine {
        let mut machine = self.run.machine.clone();
        (0..64).for_each(|key| machine.set_key(Key(key), false));
        [Port::One, Port::Two].into_iter().for_each(|it| machine.set_joystick(it, Stick::NONE));
        machine
    }

    /// Goes on from a saved state. The disk stays as it is, since the host's files do.
    pub fn resume(&mut self, mut machine: Machine) {
        machine.drive().take_disk_from(self.run.machine.drive());
        self.go_on_with(machine);
    }

    /// Goes to READY with a program in memory, as if it had been typed.
    pub fn restore_lines(&mut self, program: &Program) -> Result<(), ReadError> {
        let mut machine = self.run.machine.after_reset();
        machine.run_frame();
        machine.enter_program(program)?;
        self.go_on_with(machine);
        self.notices.flash("The lines are back; LIST shows them");
        Ok(())
    }

    /// Like [`Input::Paste`], but at READY a listing's lines are entered at once, and exactly.
    /// A recording can only replay keys, so for one they are typed.
    pub fn paste(&mut self, text: &str) {
        let machine = &self.run.machine;
        let is_at_ready = machine.status() == Status::Idle && !machine.is_in_program();
        let text = text.trim_start_matches('\u{feff}');
        self.overlay.close();
        let listing = paste::split(text).filter(|_| is_at_ready && self.recording.is_none());
        let Some((listing, commands)) = listing else {
            return self.input(Input::Paste(text.into()));
        };
        match self.enter(listing) {
            Ok(lines) => {
                self.input(Input::Paste(commands.into()));
                let count = if lines == 1 { "1 line".into() } else { format!("{lines} lines") };
                self.notices.flash(&format!("Pasted {count}; LIST shows the program"));
            }
            Err(error) => self.tell(&format!("Nothing was pasted: {error}")),
        }
    }

    fn enter(&mut self, listing: &str) -> Result<usize, ReadError> {
        let pasted = Program::from_listing(listing)?;
        let lines = pasted.lines().count();
        let program = paste::merge(&self.run.machine.program(), pasted)?;
        self.run.machine.enter_program(&program).map(|()| lines)
    }

    /// A program that the user has typed or loaded is not wiped.
    pub(super) fn restart(&mut self) {
        let program = self.run.machine.program();
        let is_loaded = self.first_at_prompt.as_ref().is_some_and(|first| *first != program);
        if !draft::is_empty(&program) && (is_loaded || self.run.machine.has_typed_lines()) {
            return self.go_to_ready();
        }
        self.start.machine.drive().take_disk_from(self.run.machine.drive());
        self.begin_at_start();
    }

    pub(super) fn go_to_ready(&mut self) {
        self.go_on_with(self.run.machine.after_reset());
        self.notices.flash("Your program is still in memory");
    }

    pub(super) fn begin_at_start(&mut self) {
        self.begin(Run::new(&self.start));
        self.first_at_prompt = None;
        if self.settings.records {
            (self.recording, self.recorded) = (Some(Recording::of(&self.run.machine)), None);
        }
        self.has_hinted = self.start.hint.is_some();
        self.start.hint.iter().for_each(|hint| self.notices.flash(hint));
    }

    /// No script could repeat this, so the recording ends here.
    fn go_on_with(&mut self, machine: Machine) {
        let was_recording = self.stop_recording();
        self.first_at_prompt.get_or_insert_with(|| self.start.machine.program());
        self.begin(Run::new(&Start { last_frame: self.start.last_frame, ..Start::of(machine) }));
        if was_recording {
            self.tell("The recording ends here");
        }
    }

    fn stop_recording(&mut self) -> bool {
        self.recorded = self.recording();
        self.recording.take().is_some()
    }

    fn begin(&mut self, run: Run) {
        self.run = run;
        self.requests.extend(self.draft.hand_over(&self.run.machine));
        self.controls.take_over(&self.run.machine, Given::found_in(&self.run.machine));
        self.inputs.retain(|input| !matches!(input, Input::Press { .. } | Input::Paste(_)));
        self.overlay.close();
        (self.history, self.lamp) = (History::default(), Lamp::default());
        (self.notices, self.is_paused) = (Notices::default(), false);
        self.has_told_fault = false;
    }
}
