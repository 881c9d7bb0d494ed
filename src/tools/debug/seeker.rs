//! Finding where a motion ends.

use super::breakpoints::{Hit, Probing};
use super::scout::Scout;
use super::timeline::State;
use crate::basic::{Fault, inspect};
use crate::bus::Bus;
use crate::token;
use crate::tools::trace::Statement;

/// Looks for a breakpoint, or for the statement at which a motion is complete.
pub struct Seeker<'a> {
    probing: Probing<'a>,
    /// The most GOSUBs that may be open at that statement. `None` if no statement will do.
    deepest: Option<usize>,
    /// Where the motion starts: the statements begun, and whether it is at the next.
    origin: (u64, bool),
    is_backwards: bool,
    /// The last place found, if it is not where the search stopped, and what was hit there.
    pub found: Option<(Option<u64>, Vec<Hit>)>,
    pub last_trapped: Option<(u64, Fault)>,
    begun: u64,
}

impl<'a> Seeker<'a> {
    pub fn new(
        probing: Probing<'a>,
        origin: &State,
        deepest: Option<usize>,
        is_backwards: bool,
    ) -> Self {
        Self {
            probing,
            deepest,
            origin: (origin.begun, origin.next.is_some()),
            is_backwards,
            found: None,
            last_trapped: None,
            begun: origin.begun,
        }
    }
}

impl Scout for Seeker<'_> {
    /// Forwards, a watch stops after the statement that made the change; backwards, before it.
    fn look(&mut self, begun: u64, next: Option<Statement>, bus: &Bus) -> bool {
        let (mut hits, previous) = (self.probing.hits(next, bus), begun.saturating_sub(1));
        let is_complete = next.is_some()
            && self.deepest.is_some_and(|deepest| deepest == usize::MAX || gosubs(bus) <= deepest);
        self.begun = begun;
        if !self.is_backwards {
            hits.retain(|hit| !hit.is_error || self.origin != (previous, true));
            if is_complete || !hits.is_empty() {
                self.found = Some((hits.iter().any(|hit| hit.is_error).then_some(previous), hits));
            }
            return self.found.is_some();
        }
        let (behind, ahead): (Vec<_>, Vec<_>) = hits.into_iter().partition(|hit| hit.is_behind);
        if !behind.is_empty() {
            self.found = Some((Some(previous), behind));
        }
        if (is_complete || !ahead.is_empty()) && begun < self.origin.0 {
            self.found = Some((Some(begun), ahead));
        }
        false
    }

    fn trapped(&mut self, fault: &Fault) {
        self.probing.trapped = Some(fault.clone());
        self.last_trapped = Some((self.begun, fault.clone()));
    }
}

pub fn gosubs(bus: &Bus) -> usize {
    inspect::control_stack(&bus.ram).filter(|open| open.keyword == token::GOSUB).count()
}
