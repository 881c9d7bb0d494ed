//! The drive's light, and what it has refused. BASIC says nothing when a DSAVE fails.

use crate::machine::Machine;

/// A program that minds errors has read DS within this many ticks.
const PATIENCE: u32 = 25;
const BLINKING_TICKS: u32 = 150;
const BLINK: u32 = 10;
const FILE_NOT_FOUND: &str = "62";
const FILE_EXISTS: &str = "63";

#[derive(Default)]
pub struct Lamp {
    is_busy: bool,
    blinking: u32,
    /// An error that the program may yet look at, and the ticks that it has left to.
    untold: Option<(String, u32)>,
}

impl Lamp {
    /// Looks at the drive after a tick, and gives a refusal that nothing has dealt with.
    pub fn watch(&mut self, machine: &mut Machine) -> Option<String> {
        let (frame, is_in_program) = (machine.frames(), machine.is_in_program());
        let drive = machine.drive();
        self.is_busy = drive.is_lit(frame);
        self.blinking = self.blinking.saturating_sub(1);
        // Games look for a file of scores that may not be there yet.
        let is_expected = |refusal: &String| is_in_program && refusal.starts_with(FILE_NOT_FOUND);
        if let Some(refusal) = drive.take_refusal().filter(|refusal| !is_expected(refusal)) {
            self.untold = Some((refusal, if is_in_program { PATIENCE } else { 0 }));
        }
        let (refusal, patience) = self.untold.take()?;
        if patience > 0 {
            self.untold = drive.has_unread_error().then_some((refusal, patience - 1));
            return None;
        }
        self.blinking = BLINKING_TICKS;
        let remedy =
            if refusal.starts_with(FILE_EXISTS) { "\ndsave\"@name\" replaces a file" } else { "" };
        Some(format!("The drive refused: {refusal}{remedy}"))
    }

    pub fn is_lit(&self) -> bool {
        self.is_busy || self.blinking / BLINK % 2 == 1
    }
}
