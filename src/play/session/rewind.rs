//! Going back in time while a key is held. The recording goes back too, so it still replays.

use super::Session;
use crate::play::history::TICKS_PER_STEP_BACK;
use crate::play::input::{Input, KeyId};
use crate::play::notices::Notices;

/// A key whose release is never reported counts as held until its first repeat would have come,
const TICKS_TO_FIRST_REPEAT: u64 = 30;
/// and then until the next.
const TICKS_BETWEEN_REPEATS: u64 = 6;

#[derive(Clone, Copy)]
pub struct Rewinding {
    held_by: Option<KeyId>,
    ticks: u64,
    last_tick: u64,
}

impl Rewinding {
    pub fn begun_by(input: &Input, so_far: Option<Self>) -> Self {
        let ticks = so_far.map_or(0, |so_far| so_far.ticks);
        let (held_by, last_tick) = match *input {
            Input::Press { id: id @ Some(_), .. } => (id, u64::MAX),
            Input::Rewind(_) => (None, u64::MAX),
            _ => (None, TICKS_TO_FIRST_REPEAT.max(ticks + TICKS_BETWEEN_REPEATS)),
        };
        Self { held_by, ticks, last_tick }
    }

    pub fn is_ended_by(&self, input: &Input) -> bool {
        match *input {
            Input::Release(id) => self.held_by == Some(id),
            Input::Rewind(is_down) => !is_down,
            Input::FocusLost => true,
            _ => false,
        }
    }
}

impl Session {
    pub(super) fn rewind(&mut self) {
        let Some(rewinding) = &mut self.rewinding else { return };
        let is_step = rewinding.ticks.is_multiple_of(TICKS_PER_STEP_BACK);
        rewinding.ticks += 1;
        self.rewinding.take_if(|rewinding| rewinding.ticks >= rewinding.last_tick);
        if is_step && let Err(why) = self.step_back() {
            self.notices.flash(why);
        }
    }

    /// What was saved meanwhile stays saved, since it is among the host's files by now.
    fn step_back(&mut self) -> Result<(), &'static str> {
        let latest = self.history.latest().ok_or("That is as far back as it goes")?;
        let drive = self.run.machine.drive();
        if self.recording.is_some() && latest.run.machine.drive().disk() != drive.disk() {
            return Err("A recording cannot go back past a save");
        }
        let Some(mut moment) = self.history.step_back() else { return Ok(()) };
        moment.run.machine.drive().take_disk_from(drive);
        if self.run.stopped.is_some() {
            self.notices = Notices::default();
        }
        self.run = moment.run;
        self.controls.take_over(&self.run.machine, moment.given);
        self.recording.iter_mut().for_each(|recording| recording.truncate(moment.recorded));
        self.requests.extend(self.draft.hand_over(&self.run.machine));
        Ok(())
    }
}
