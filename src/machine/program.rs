//! Putting a program in the machine and taking it out, and suiting the machine to it.

use serde::{Deserialize, Serialize};

use super::{FASTEST, Machine, remarks};
use crate::basic::{program_text, room_for_text};
use crate::formats::{Diagnostic, Program, ReadError};
use crate::ted::Standard;

/// What the user has asked for, which outranks a program's remarks and outlasts a reset.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Choices {
    standard: Option<Standard>,
    accelerator: Option<u32>,
}

impl Choices {
    pub(super) fn is_sound(self) -> bool {
        self.accelerator.is_none_or(|factor| (1..=FASTEST).contains(&factor))
    }
}

impl Machine {
    /// Switches the machine off and on, puts `program` in memory, clears the screen and gives the
    /// command RUN. A line `rem plus4 cpu N` makes BASIC run N times as fast, and `rem plus4 ntsc`
    /// asks for the American model. It fails if N is not from 1 to 10,000, or if the program does
    /// not fit this model's memory.
    pub fn load(&mut self, program: &Program) -> Result<(), ReadError> {
        let standard = self.choices.standard.or_else(|| remarks::standard(program));
        let mut fresh = self.power_cycled(standard.unwrap_or_default());
        fresh.require_room(program)?;
        fresh.interpreter(&mut ()).start(program.bytes());
        // Even a factor of 1 moves the beam back to a whole tick, which RND(0) can tell.
        let asked_for = remarks::accelerator(program)?;
        fresh.bus.ted.set_accelerator(self.choices.accelerator.unwrap_or(asked_for));
        *self = fresh;
        Ok(())
    }

    /// Replaces the program, as typing it in would, and runs nothing. For a machine at READY.
    pub(crate) fn enter_program(&mut self, program: &Program) -> Result<(), ReadError> {
        self.require_room(program)?;
        self.accelerate(remarks::accelerator(program)?);
        self.interpreter(&mut ()).replace_text(program.bytes());
        self.basic.notes.has_typed_lines = true;
        Ok(())
    }

    /// The program in memory, as far as it is whole.
    pub(crate) fn program(&self) -> Program {
        Program::from_memory(program_text(&self.bus.ram))
    }

    /// At READY with the program still in memory, as the reset button leaves it with STOP held.
    pub(crate) fn after_reset(&self) -> Self {
        let mut fresh = self.power_cycled(self.standard());
        let (text, room) = (program_text(&self.bus.ram), room_for_text(&fresh.bus.ram));
        fresh.interpreter(&mut ()).replace_text(&text[..text.len().min(room)]);
        fresh.basic.notes.has_typed_lines = self.basic.notes.has_typed_lines;
        fresh.follow_program();
        fresh
    }

    /// Switches off, and on again as a machine that keeps to `standard`.
    pub(crate) fn choose_standard(&mut self, standard: Standard) {
        self.choices.standard = Some(standard);
        *self = self.power_cycled(standard);
        self.follow_program();
    }

    /// Makes BASIC run `factor` times as fast from now on, whatever programs ask for. Frames, TI
    /// and sound keep real time.
    pub(crate) fn set_accelerator(&mut self, factor: u32) {
        self.choices.accelerator = Some(factor);
        self.accelerate(factor);
    }

    /// Sets the accelerator for the program that is now in memory.
    pub(super) fn follow_program(&mut self) {
        self.accelerate(remarks::accelerator(&self.program()).unwrap_or(1));
    }

    fn accelerate(&mut self, asked_for: u32) {
        let factor = self.choices.accelerator.unwrap_or(asked_for);
        if factor != self.bus.ted.clock.accelerator() {
            self.bus.ted.clock.end_credit();
            self.bus.ted.set_accelerator(factor);
        }
    }

    fn require_room(&self, program: &Program) -> Result<(), ReadError> {
        let (size, room) = (program.bytes().len(), room_for_text(&self.bus.ram));
        if size > room {
            let message = format!("the program needs {size} bytes, and this model has {room}");
            let help = "shorten it, or choose the Plus/4 as the model";
            return Err(Diagnostic::error(message).help(help).into());
        }
        Ok(())
    }

    /// The same model, font, disk and choices, just switched on.
    fn power_cycled(&self, standard: Standard) -> Self {
        let mut fresh = Self::switched_on(self.bus.ram.model(), standard, *self.bus.font);
        (fresh.files.drive, fresh.choices) = (self.files.drive.restarted(), self.choices);
        fresh
    }
}
