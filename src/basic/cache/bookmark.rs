//! Naming an op in terms that outlast the caches, and the release: by the text that it came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Caches, Code, OpIndex, Resident};
use crate::basic::compile::{Entry, Modes, Op};
use crate::memory::Ram;

/// Where BASIC is waiting: for a key, for time to pass, or for a function or routine to return.
#[derive(Clone, Serialize, Deserialize)]
pub enum Bookmark {
    Resident(Resident),
    InText {
        /// The statement, as it was when it began. `input` in direct mode overwrites its own.
        entry: Entry,
        at: u16,
        #[serde(with = "serde_bytes")]
        text: Vec<u8>,
        switches: [bool; 2],
        /// The address of the part that is waiting, and what it is doing.
        part: u16,
        activity: Activity,
        /// How many waits of that kind the same part has before this one.
        earlier: usize,
    },
}

/// The kinds of work that can wait. Arithmetic never does, so its ops are free to change.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Branching,
    Calling,
    Sensing,
    Poking,
    Printing,
    Reading,
    Filing,
    Drawing,
    Commanding,
    /// No machine is ever found waiting at this.
    Calculating,
}

impl Activity {
    fn of(op: Op) -> Self {
        match op {
            Op::If { .. } => Self::Branching,
            Op::CallFunction { .. } => Self::Calling,
            Op::Reserved(_) | Op::Peek { .. } | Op::NumberFunction(_) => Self::Sensing,
            Op::Poke | Op::SetClock => Self::Poking,
            Op::Print(_) | Op::Using(_) => Self::Printing,
            Op::Input(_) => Self::Reading,
            Op::File(_) => Self::Filing,
            Op::Graphics(_) | Op::Drawing(_) => Self::Drawing,
            Op::Command(_) => Self::Commanding,
            _ => Self::Calculating,
        }
    }
}

impl Code {
    pub fn bookmark(&self, index: OpIndex) -> Bookmark {
        if let Some(resident) = Resident::at(index) {
            return Bookmark::Resident(resident);
        }
        let unit = &self.units[self.units.partition_point(|unit| unit.ops.end <= index)];
        let waiting = self.instructions[index];
        let (part, activity) = (waiting.at, Activity::of(waiting.op));
        Bookmark::InText {
            entry: unit.entry,
            at: unit.at,
            text: self.texts[unit.text.clone()].to_vec(),
            switches: self.switches,
            part,
            activity,
            earlier: (unit.ops.start..index).filter(|&op| self.does(op, part, activity)).count(),
        }
    }

    fn does(&self, index: OpIndex, part: u16, activity: Activity) -> bool {
        let instruction = self.instructions[index];
        instruction.at == part && Activity::of(instruction.op) == activity
    }
}

impl Caches {
    /// Compiles the bookmark's text again, beside whatever `ram` now holds there.
    pub fn open(&mut self, bookmark: Bookmark, ram: &Ram) -> Option<OpIndex> {
        match bookmark {
            Bookmark::Resident(resident) => Some(resident.index()),
            Bookmark::InText { activity: Activity::Calculating, .. } => None,
            Bookmark::InText { entry, at, text, switches, part, activity, earlier } => {
                let mut past = Ram::new(ram.model());
                for (address, is_on) in Modes::ADDRESSES.into_iter().zip(switches) {
                    past.set(address, u8::from(is_on) << 7);
                }
                let (modes, code) = (Modes::of(&past), Arc::make_mut(&mut self.code));
                if code.switches != switches && code.units.is_empty() {
                    code.clear(&past);
                }
                past.write(at, &text);
                let unit = code.append(&past, entry, at, modes);
                unit.ops.filter(|&op| code.does(op, part, activity)).nth(earlier)
            }
        }
    }
}
