//! Which statement last wrote something. Nothing is logged for this: the run is played again, a
//! stretch at a time from its end, until a write turns up.

use std::fmt;

use serde::Serialize;

use super::scout::Scout;
use super::subject::{Bytes, Subject};
use super::timeline::State;
use super::{Debugger, Patience, Position};
use crate::basic::inspect::Datum;
use crate::bus::Bus;
use crate::formats::diagnostic::printable;
use crate::tools::condition::Variable;
use crate::tools::script::Action;
use crate::tools::trace::Statement;

/// The value of a variable that has not been made, or has been cleared.
const ABSENT: &str = "nothing";

/// It displays as a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct Write {
    /// What was asked about, with any subscripts worked out.
    pub subject: String,
    /// Just before the statement.
    pub position: Position,
    /// What wrote it, if that was not the statement itself: the interrupt, or an action.
    pub writer: Option<String>,
    pub before: String,
    pub after: String,
}

enum Sought {
    Variable(Variable),
    Bytes(Bytes),
}

#[derive(Clone, PartialEq)]
enum Content {
    Variable(Option<Datum>),
    Bytes(u64),
}

struct Found {
    /// The statements begun before the one that wrote it.
    begun: u64,
    is_by_interrupt: bool,
    before: Content,
    after: Content,
}

struct Witness<'a> {
    sought: &'a Sought,
    content: Content,
    /// Since the last look: the variables assigned to, and the last write, if by the interrupt.
    assigned: Vec<u16>,
    written: Option<bool>,
    found: Option<Found>,
}

impl Debugger {
    /// The last write since the start, if there is one, and for a cell any later one to its colour.
    /// The debugger stays where it is.
    pub fn why(&self, subject: &Subject, patience: Patience) -> Result<Vec<Write>, String> {
        let write = self.last_write(subject, patience)?;
        let colour = match *subject {
            Subject::Cell { row, column } => {
                self.last_write(&Subject::Colour { row, column }, patience)?
            }
            _ => None,
        };
        let moment = write.as_ref().map(|write| write.position.moment);
        let colour = colour.filter(|colour| Some(colour.position.moment) > moment);
        Ok(write.into_iter().chain(colour).collect())
    }

    fn last_write(&self, subject: &Subject, patience: Patience) -> Result<Option<Write>, String> {
        let bus = self.machine().bus();
        let (name, sought) = match subject.bytes(self.machine())? {
            Some(bytes) => (subject.name(), Sought::Bytes(bytes)),
            None => {
                let variable =
                    Variable::parse(&subject.name(), &self.map)?.pinned(bus, &self.map)?;
                (variable.to_string(), Sought::Variable(variable))
            }
        };
        let witness = |state: &mut State| {
            if let Sought::Bytes(bytes) = sought {
                state.machine.watch_writes([bytes.first..=bytes.first + (bytes.count - 1)]);
            }
            let content = sought.content(state.machine.bus());
            Witness { sought: &sought, content, assigned: Vec::new(), written: None, found: None }
        };
        // An edit made just now is in no stretch.
        let edits = &self.timeline.edits()[..self.now.edits_made];
        let mut latest = edits.iter().rev().take_while(|edit| edit.0 == self.now.moment());
        if let Some((_, action)) = latest.find(|edit| sought.is_written_by(&edit.1, bus)) {
            let after = sought.show(&sought.content(bus), bus);
            let writer = Some(printable(&format!("your `{action}`")));
            let (subject, position) = (printable(&name), self.position());
            return Ok(Some(Write { subject, position, writer, before: String::new(), after }));
        }
        let found = self.timeline.search_back(self.now.moment(), patience, witness, |it| it.found);
        let Some(found) = found.map_err(|_| "interrupted")? else { return Ok(None) };
        let state = self.timeline.before(found.begun);
        let interrupt = found.is_by_interrupt.then(|| "the interrupt".into());
        Ok(Some(Write {
            subject: printable(&name),
            position: self.position_of(&state),
            writer: self.action_that_wrote(&sought, &state).or(interrupt),
            before: sought.show(&found.before, bus),
            after: sought.show(&found.after, bus),
        }))
    }

    /// A `set` or a `poke` from about the time of the statement that `state` stands before.
    fn action_that_wrote(&self, sought: &Sought, state: &State) -> Option<String> {
        let later =
            (state.begun + 1 < self.now.begun).then(|| self.timeline.before(state.begun + 1));
        let (later, is_first) = (later.as_ref().unwrap_or(&self.now), state.begun == 0);
        let writes = |action: &&Action| sought.is_written_by(action, later.machine.bus());
        let edits = self.timeline.edits()[..later.edits_made].iter();
        let edits = edits.filter(|edit| edit.0 >= state.moment()).map(|edit| &edit.1);
        let taken = if is_first { 0 } else { state.player.events_taken().len() };
        let events = later.player.events_taken()[taken..].iter().map(|event| &event.action);
        let yours = edits.rev().find(writes).map(|action| format!("your `{action}`"));
        let scripts = events.rev().find(writes).map(|action| format!("the script's `{action}`"));
        yours.or(scripts).map(|writer| printable(&writer))
    }
}

impl fmt::Display for Write {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, position, writer, before, after } = self;
        match before.as_str() {
            "" | ABSENT => write!(out, "{subject} became {after}")?,
            _ if before == after => write!(out, "{subject} was set to {after} again")?,
            _ => write!(out, "{subject} went from {before} to {after}")?,
        }
        match (writer, &position.site) {
            (Some(writer), _) => write!(out, " by {writer}")?,
            (None, Some(site)) => write!(out, " in {}", site.place)?,
            (None, None) => {}
        }
        write!(out, ", at {:.2} s", position.seconds)
    }
}

impl Sought {
    fn content(&self, bus: &Bus) -> Content {
        match self {
            Self::Variable(variable) => Content::Variable(variable.value(bus)),
            Self::Bytes(bytes) => Content::Bytes(bytes.read(bus)),
        }
    }

    fn show(&self, content: &Content, bus: &Bus) -> String {
        match (self, content) {
            (Self::Bytes(bytes), Content::Bytes(value)) => bytes.show(*value, bus),
            (_, Content::Variable(Some(value))) => value.to_string(),
            _ => ABSENT.into(),
        }
    }

    fn is_written_by(&self, action: &Action, bus: &Bus) -> bool {
        match (self, action) {
            (Self::Variable(sought), Action::Set(set, _)) => {
                matches!(sought.address(bus), Ok(Some(at)) if set.address(bus) == Ok(Some(at)))
            }
            (Self::Bytes(bytes), Action::Poke(address, _)) => {
                address.address(bus).is_ok_and(|address| bytes.contains(address))
            }
            _ => false,
        }
    }
}

impl Scout for Witness<'_> {
    fn look(&mut self, begun: u64, _: Option<Statement>, bus: &Bus) -> bool {
        let (after, written) = (self.sought.content(bus), self.written.take());
        let is_assigned = match self.sought {
            Sought::Variable(variable) if !self.assigned.is_empty() => {
                matches!(variable.address(bus), Ok(Some(at)) if self.assigned.contains(&at))
            }
            _ => false,
        };
        self.assigned.clear();
        if is_assigned || written.is_some() || after != self.content {
            let before = std::mem::replace(&mut self.content, after.clone());
            let (begun, is_by_interrupt) = (begun.saturating_sub(1), written == Some(true));
            self.found = Some(Found { begun, is_by_interrupt, before, after });
        }
        false
    }

    fn assigned(&mut self, address: u16) {
        self.assigned.push(address);
    }

    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {
        if matches!(self.sought, Sought::Bytes(bytes) if bytes.contains(address)) {
            self.written = Some(is_by_interrupt);
        }
    }
}
