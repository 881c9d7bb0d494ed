//! What went wrong and where, kept for whoever is running the machine.

use std::fmt;

use super::flow::DIRECT_LINE;
use super::{Basic, Exit, Pause};
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::basic::text::scan;
use crate::error::{Error, not_offered};
use crate::memory::map;

/// A BASIC error that no TRAP caught, or a use of something that plus4 does not offer.
///
/// It displays as the message that a person needs: `?SYNTAX ERROR IN 20`, say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) cause: Cause,
    line: Option<u16>,
    /// The line's tokenised text.
    pub(crate) text: Vec<u8>,
    /// How far into `text` the machine had got.
    pub(crate) offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Error(Error),
    /// The whole message, apart from the line.
    Unsupported(String),
}

impl Fault {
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

impl Basic {
    pub fn current_line(&self) -> Option<u16> {
        Some(self.bus.ram.word(map::CURRENT_LINE))
            .filter(|line| line >> 8 != u16::from(DIRECT_LINE))
    }

    /// Stops the machine for good. No TRAP can catch this.
    #[cold]
    pub(super) fn halt(&mut self, what: &str) -> Exit {
        self.halt_saying(not_offered(what))
    }

    #[cold]
    pub(super) fn halt_saying(&mut self, message: String) -> Exit {
        self.record_fault(Cause::Unsupported(message));
        Exit::Pause(Pause::Halted)
    }

    pub(super) fn record_fault(&mut self, cause: Cause) {
        let (line, ram) = (self.current_line(), &self.bus.ram);
        // Keys left over from a game are read at READY, and must not hide why it ended.
        let is_typing_mistake = line.is_none() && matches!(cause, Cause::Error(_));
        if is_typing_mistake && self.fault.as_ref().is_some_and(|fault| fault.line.is_some()) {
            return;
        }
        let start = line.map_or(map::INPUT_BUFFER, |number| {
            lines::first_from(ram, number).wrapping_add(HEADER_SIZE)
        });
        let text = scan::rest_of_line(ram, start).to_vec();
        // A function's body can be in another line; then the calling statement takes the blame.
        let places = [self.here(), ram.word(map::RESTART_POINT).wrapping_add(1)];
        let offsets = places.map(|place| usize::from(place.wrapping_sub(start)));
        let offset = offsets.into_iter().find(|&offset| offset <= text.len()).unwrap_or(0);
        self.fault = Some(Fault { cause, line, text, offset });
    }
}
