//! Running BASIC. All that a program can see is in RAM; [`Basic`] is only the working-out.
//!
//! The `engine` does expressions, assignment and control flow. The `interpreter` drives it, and
//! hands every other op to a function in one of the other files, with the parts that it needs.
//! Those functions know nothing of ops' places: they answer with where to go [`Next`].

mod boundary;
mod command;
mod console;
mod disk;
mod drawing;
mod engine;
mod fault;
mod files;
mod graphics;
mod input;
mod interpreter;
mod list;
mod machine_code;
mod memory;
mod numbers;
mod observer;
mod print;
mod progress;
mod prompt;
mod registers;
mod ring;
mod routines;
mod senses;
mod sound;
mod start;
mod strings;
mod trap;
mod using;
mod vectors;

pub use fault::{Cause, Fault};
pub use graphics::reading;
pub use interpreter::Interpreter;
pub use observer::{Effect, Observer, Sense, Site};
pub use senses::{Sensed, joy_number};
pub use start::{program_text, room_for_text};

use serde::{Deserialize, Serialize};

use super::cache::{OpIndex, Resident};
use super::compile::Entry;
use super::draw::Job;
use crate::bus::Bus;
use crate::cpu::Stop;
use crate::error::{Error, not_offered};
use crate::memory::{Ram, map};
use progress::Progress;
use registers::Registers;

/// BASIC's state outside RAM. `P` names a place among the ops: an index while the machine runs,
/// and a bookmark in a saved state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Basic<P = OpIndex> {
    pub notes: Notes,
    pub progress: Progress<P>,
    registers: Registers,
    unfinished: Unfinished,
}

/// What is kept for whoever runs the machine. No program can see it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    /// Statements begun by a running program.
    pub steps: u64,
    /// The last error that was not trapped, or what halted the machine.
    pub fault: Option<Fault>,
    pub sensed: Sensed,
    /// Whether the program has lines that were typed at the prompt, and so may be in no file.
    pub has_typed_lines: bool,
}

/// How far each of the statements that take several ops, or many frames, has got.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Unfinished {
    reader: input::Reader,
    request: disk::Request,
    format: using::Format,
    job: Option<Job>,
}

impl<P> Basic<P> {
    /// The same state with its places named in another way.
    pub fn map_places<Q>(self, rename: impl FnMut(P) -> Q) -> Basic<Q> {
        let Self { notes, progress, registers, unfinished } = self;
        Basic { notes, progress: progress.map_places(rename), registers, unfinished }
    }

    /// Whether a state that came from a file is one that can be run.
    pub fn is_sound(&self) -> bool {
        self.progress.is_sound() && self.unfinished.job.as_ref().is_none_or(Job::is_sound)
    }
}

/// Why BASIC has handed control back. It goes on from the same op when it is next run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The clock's alarm has to be served first.
    Alarm,
    /// The next statement would be one step too many.
    StepLimit,
    /// The observer wants the run to stop.
    Observer,
    NeedsKey,
    /// The program needs something that plus4 does not offer. The fault says what.
    Halted,
    /// It is the processor's turn, or BASIC's again.
    HandOver,
    /// The program has been edited or replaced, and may now ask for other settings.
    NewText,
}

/// Why an op did not complete.
pub enum Exit {
    Error(Error),
    StopKey,
    /// The op will be tried again, so it must not have done anything that it cannot do twice.
    Pause(Pause),
    /// The machine stops for good, with this message. No TRAP can catch it.
    Halt(Box<str>),
}

pub type Flow<T = ()> = Result<T, Exit>;

impl Exit {
    #[cold]
    fn not_offered(what: &str) -> Self {
        Self::Halt(not_offered(what).into())
    }
}

impl From<Error> for Exit {
    #[inline(always)]
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Stop> for Exit {
    #[cold]
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::NeedsKey => Self::Pause(Pause::NeedsKey),
            Stop::Halt(message) => Self::Halt(message.into()),
        }
    }
}

/// Where an op says to go on.
#[derive(Clone, Copy)]
#[must_use]
enum Next {
    /// With the op after it.
    Op,
    /// With the op after this one, which has been waiting for a result.
    After(OpIndex),
    /// From the colon or zero at this address.
    Boundary(u16),
    /// From this address, passing no boundary.
    Enter(Entry, u16),
    /// The same from a resident op, where the text may just have changed.
    EnterAfresh(Entry, u16),
    Resident(Resident),
}

const READY: Next = Next::Resident(Resident::Ready);

/// An op that could notice or affect an interrupt starts with this. Others run the clock into debt.
#[inline(always)]
pub fn catch_up(bus: &mut Bus) -> Flow {
    // What the op does next may give the interrupt more to do.
    bus.ted.clock.end_credit();
    await_alarm(bus)
}

#[inline(always)]
fn await_alarm(bus: &Bus) -> Flow {
    if bus.ted.clock.is_due() { Err(Exit::Pause(Pause::Alarm)) } else { Ok(()) }
}

/// Gives up until an interrupt may have changed things.
fn sleep<T>(bus: &mut Bus) -> Flow<T> {
    bus.ted.clock.sleep();
    Err(Exit::Pause(Pause::Alarm))
}

#[inline(always)]
fn is_running(ram: &Ram) -> bool {
    ram.flag(map::RUN_MODE)
}
