//! What went wrong and where, kept for whoever is running the machine.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Notes;
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::basic::text::scan;
use crate::error::Error;
use crate::memory::{Ram, map};

/// A BASIC error that no TRAP caught, or a use of something that plus4 does not offer.
///
/// It displays as the message that a person needs: `?SYNTAX ERROR IN 20`, say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub(crate) cause: Cause,
    line: Option<u16>,
    /// The line's tokenised text.
    pub(crate) text: Vec<u8>,
    /// How far into `text` the machine had got.
    pub(crate) offset: usize,
    /// The same place in memory.
    pub(crate) address: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Error(Error),
    /// The whole message, apart from the line.
    Unsupported(String),
}

impl Fault {
    /// For the op at `here`.
    pub(super) fn new(ram: &Ram, cause: Cause, here: u16) -> Self {
        let line = lines::current(ram);
        // A function's body can be in another line; then the calling statement takes the blame.
        let places = [here, ram.word(map::RESTART_POINT).wrapping_add(1)];
        // The links and numbers may have been POKEd, so the place that is running comes first.
        let start = line.map_or(map::INPUT_BUFFER, |number| {
            let running = places.into_iter().find_map(|place| lines::around(ram, place, number));
            running.unwrap_or_else(|| lines::first_from(ram, number)).wrapping_add(HEADER_SIZE)
        });
        let text = scan::rest_of_line(ram, start).to_vec();
        let offsets = places.map(|place| usize::from(place.wrapping_sub(start)));
        let offset = offsets.into_iter().find(|&offset| offset <= text.len()).unwrap_or(0);
        Self { cause, line, text, offset, address: start.wrapping_add(offset as u16) }
    }

    /// The number of the BASIC line, or `None` for a command typed at the prompt.
    pub fn line(&self) -> Option<u16> {
        self.line
    }

    /// The error's number, as ER gives it, or `None` if it is not one of BASIC's errors.
    pub fn number(&self) -> Option<u8> {
        match self.cause {
            Cause::Error(error) => Some(error.number()),
            Cause::Unsupported(_) => None,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.cause, self.line) {
            (Cause::Error(error), None) => write!(out, "?{} ERROR", error.message()),
            (Cause::Error(error), Some(line)) => {
                write!(out, "?{} ERROR IN {line}", error.message())
            }
            (Cause::Unsupported(message), None) => write!(out, "{message}"),
            (Cause::Unsupported(message), Some(line)) => write!(out, "line {line}: {message}"),
        }
    }
}

impl std::error::Error for Fault {}

pub fn record(notes: &mut Notes, ram: &Ram, cause: Cause, here: u16) {
    // Keys left over from a game are read at READY, and must not hide why it ended.
    let is_typing_mistake = lines::current(ram).is_none() && matches!(cause, Cause::Error(_));
    if !is_typing_mistake || notes.fault.as_ref().is_none_or(|fault| fault.line.is_none()) {
        notes.fault = Some(Fault::new(ram, cause, here));
    }
}
