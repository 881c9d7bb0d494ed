//! Follows the lines that were typed and are not on the disk, so that the front end can keep them
//! as they change. They then outlive plus4, however it ends.

use super::request::Request;
use crate::formats::Program;
use crate::machine::Machine;
use crate::play::stopgap::*;

/// The ticks between looks at the disk while the lines stay the same.
const LOOK_EVERY: u32 = 10;

#[derive(Default)]
pub struct Draft {
    /// The typed program as it was last seen, and whether the front end is keeping it.
    seen: Option<Program>,
    is_kept: bool,
    ticks: u32,
}

impl Draft {
    /// Looks at the machine after a tick.
    pub fn follow(&mut self, machine: &mut Machine) -> Option<Request> {
        if !machine.has_typed_lines() && self.seen.is_none() {
            return None;
        }
        let program = machine.program();
        if !machine.has_typed_lines() && self.seen.as_ref() != Some(&program) {
            // NEW says that the lines are not wanted. A LOAD over them may be a slip.
            return if is_empty(&program) {
                self.forget(Request::KeepDraft(None))
            } else {
                self.set_aside()
            };
        }
        self.ticks += 1;
        let has_changed = self.seen.as_ref() != Some(&program);
        if !has_changed && !self.ticks.is_multiple_of(LOOK_EVERY) {
            return None;
        }
        let is_at_risk = !is_empty(&program) && !is_on_disk(&program, machine);
        let was_kept = std::mem::replace(&mut self.is_kept, is_at_risk);
        let is_news = was_kept != is_at_risk || is_at_risk && has_changed;
        let request = is_news.then(|| Request::KeepDraft(is_at_risk.then(|| program.clone())));
        self.seen = Some(program);
        request
    }

    /// Another machine has taken the place of the one that was followed.
    pub fn hand_over(&mut self, machine: &Machine) -> Option<Request> {
        let is_same = self.seen.as_ref().is_none_or(|seen| *seen == machine.program());
        if is_same { None } else { self.set_aside() }
    }

    fn set_aside(&mut self) -> Option<Request> {
        self.forget(Request::SetDraftAside)
    }

    fn forget(&mut self, request: Request) -> Option<Request> {
        std::mem::take(self).is_kept.then_some(request)
    }
}

pub fn is_empty(program: &Program) -> bool {
    program.lines().next().is_none()
}

/// Looking is surer than watching for SAVE, which the drive or the host may have refused.
fn is_on_disk(program: &Program, machine: &mut Machine) -> bool {
    let disk = machine.drive().disk();
    let mut files = disk.files.iter().filter(|file| file.closed);
    files.any(|file| Program::from_prg(&file.bytes).is_ok_and(|saved| saved == *program))
}
