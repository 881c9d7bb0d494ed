//! Looking for something in a run, statement by statement.

use std::ops::ControlFlow;

use crate::basic::Fault;
use crate::bus::Bus;
use crate::error::Error;
use crate::machine::{Effect, Observer, Site};
use crate::tools::trace::Statement;

/// Looks for something along the timeline.
#[allow(unused_variables)]
pub trait Scout {
    /// True stops the run. It is called once on coming to each statement, and with `None` for one
    /// where a search ends between two. `begun` is how many have begun.
    fn look(&mut self, begun: u64, next: Option<Statement>, bus: &Bus) -> bool;

    fn assigned(&mut self, address: u16) {}

    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {}

    fn trapped(&mut self, fault: &Fault) {}
}

/// Stops before the statement that so many come before.
pub struct Before(pub u64);

/// Counts statements for a scout, and makes sure that it comes to each only once.
pub struct Tracker<'a> {
    pub scout: &'a mut dyn Scout,
    pub begun: u64,
    pub next: Option<Statement>,
    pub last: Option<Statement>,
    /// It stops before a statement once so many have begun.
    pub stops_at: Option<u64>,
    pub is_wanted: bool,
    pub fault: Option<Fault>,
}

impl Tracker<'_> {
    fn come_to(&mut self, statement: Statement, bus: &Bus) -> ControlFlow<()> {
        if self.fault.is_some() {
            return ControlFlow::Break(());
        }
        if self.next.take().is_none() {
            self.is_wanted = self.scout.look(self.begun, Some(statement), bus);
            if self.is_wanted || self.stops_at.is_some_and(|begun| self.begun >= begun) {
                self.next = Some(statement);
                return ControlFlow::Break(());
            }
        }
        (self.begun, self.last) = (self.begun + 1, Some(statement));
        ControlFlow::Continue(())
    }
}

impl Observer for Tracker<'_> {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.come_to(Statement::at(site, bus), bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.come_to(Statement::clause(at, bus), bus)
    }

    fn assigned(&mut self, address: u16) {
        self.scout.assigned(address);
    }

    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {
        self.scout.wrote(address, is_by_interrupt);
    }

    /// The TED's registers are not RAM, and so cannot be watched.
    fn effect(&mut self, effect: Effect) {
        if let Effect::Poke { address, .. } = effect {
            self.scout.wrote(address, false);
        }
    }

    fn error(&mut self, _: Error, fault: &Fault, is_trapped: bool) {
        match fault.line() {
            Some(_) if is_trapped => self.scout.trapped(fault),
            Some(_) => self.fault = Some(fault.clone()),
            None => {}
        }
    }
}

impl Scout for Before {
    fn look(&mut self, begun: u64, next: Option<Statement>, _: &Bus) -> bool {
        next.is_some() && begun >= self.0
    }
}

/// A scout that goes no further than a statement.
impl<S: Scout> Scout for (&mut S, Before) {
    fn look(&mut self, begun: u64, next: Option<Statement>, bus: &Bus) -> bool {
        self.0.look(begun, next, bus) | self.1.look(begun, next, bus)
    }

    fn assigned(&mut self, address: u16) {
        self.0.assigned(address);
    }

    fn wrote(&mut self, address: u16, is_by_interrupt: bool) {
        self.0.wrote(address, is_by_interrupt);
    }

    fn trapped(&mut self, fault: &Fault) {
        self.0.trapped(fault);
    }
}
