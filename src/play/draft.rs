//! Follows the lines that were typed and are not on the disk, so that the front end can keep them
//! as they change. They then outlive plus4, however it ends.

use std::mem::{replace, take};

use super::request::Request;
use crate::formats::Program;
use crate::machine::Machine;

/// The ticks between looks at the disk while the lines stay the same.
const LOOK_EVERY: u32 = 10;

#[derive(Default)]
pub struct Draft {
    /// The typed program as it was last seen, and whether the front end is keeping it.
    seen: Option<Program>,
    is_kept: bool,
    ticks: u32,
    was_in_program: bool,
    /// How much of a program, or of machine code, had run at the last look.
    work: u64,
}

impl Draft {
    /// Looks at the machine after a tick. What a program does to its own text is not the user's
    /// typing, so during a run the draft stays as it was at the start.
    pub fn follow(&mut self, machine: &mut Machine) -> Vec<Request> {
        let was_in_program = replace(&mut self.was_in_program, machine.is_in_program());
        if was_in_program && self.was_in_program {
            return Vec::new();
        }
        let work = machine.effort() - machine.frames();
        let (has_run, is_typed) =
            (replace(&mut self.work, work) != work, machine.has_typed_lines());
        if !is_typed && self.seen.is_none() {
            return Vec::new();
        }
        let program = machine.program();
        let parting = match &self.seen {
            Some(seen) if *seen == program => None,
            // NEW says that the lines are not wanted.
            _ if !is_typed && !has_run && is_empty(&program) => {
                self.forget(Request::KeepDraft(None))
            }
            // A LOAD, a DELETE or a wild POKE may be a slip.
            Some(seen) if !is_typed || was_in_program || length(&program) + 1 < length(seen) => {
                self.forget(Request::SetDraftAside)
            }
            _ => None,
        };
        let news = (is_typed || self.seen.is_some()).then(|| self.note(program, machine));
        parting.into_iter().chain(news.flatten()).collect()
    }

    /// Another machine has taken the place of the one that was followed.
    pub fn hand_over(&mut self, machine: &Machine) -> Option<Request> {
        self.was_in_program = false;
        self.seen.as_ref().filter(|seen| **seen != machine.program())?;
        self.forget(Request::SetDraftAside)
    }

    fn note(&mut self, program: Program, machine: &mut Machine) -> Option<Request> {
        self.ticks = (self.ticks + 1) % LOOK_EVERY;
        let has_changed = self.seen.as_ref() != Some(&program);
        if !has_changed && self.ticks != 0 {
            return None;
        }
        let is_at_risk = !is_empty(&program) && !is_on_disk(&program, machine);
        let was_kept = replace(&mut self.is_kept, is_at_risk);
        let is_news = was_kept != is_at_risk || is_at_risk && has_changed;
        let request = is_news.then(|| Request::KeepDraft(is_at_risk.then(|| program.clone())));
        self.seen = Some(program);
        request
    }

    fn forget(&mut self, request: Request) -> Option<Request> {
        self.seen = None;
        take(&mut self.is_kept).then_some(request)
    }
}

pub fn is_empty(program: &Program) -> bool {
    program.lines().next().is_none()
}

fn length(program: &Program) -> usize {
    program.lines().count()
}

/// Looking is surer than watching for SAVE, which the drive or the host may have refused.
fn is_on_disk(program: &Program, machine: &mut Machine) -> bool {
    let disk = machine.drive().disk();
    let mut files = disk.files.iter().filter(|file| file.closed);
    files.any(|file| Program::from_prg(&file.bytes).is_ok_and(|saved| saved == *program))
}
