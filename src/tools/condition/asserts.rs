//! Checks a source's `assert`s as its program runs. They are no part of the program.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

use super::{Condition, Formula};
use crate::bus::Bus;
use crate::formats::diagnostic::printable;
use crate::machine::{Machine, Observer, Site};
use crate::memory::map;
use crate::token;
use crate::tools::source::{Assert, SourceMap};
use crate::tools::trace::Statement;

/// An observer that stops the run at the first `assert` that does not hold. Keep a clone of it
/// with each clone of a machine, since it remembers the statement that began last.
#[derive(Clone)]
pub struct Asserts {
    map: Arc<SourceMap>,
    /// One for each of the map's asserts.
    checks: Arc<[Result<Check, String>]>,
    /// The statement last asked about, by its step and address, and the address of the one before.
    latest: Option<(u64, u16)>,
    previous: Option<u16>,
    pub failure: Option<FailedAssert>,
}

struct Check {
    guards: Vec<Condition>,
    condition: Condition,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FailedAssert {
    pub row: usize,
    /// The whole row.
    pub text: String,
    /// Names the row, and gives the values that were read.
    pub message: String,
}

impl Asserts {
    pub fn of(map: &SourceMap) -> Self {
        let check = |assert: &Assert| {
            let text = assert.excerpt.text.get(assert.excerpt.span.clone()).unwrap_or_default();
            let read = |tokens: &Vec<u8>| Condition::of(Formula::of_tokens(text, tokens, map)?);
            let guards = assert.guards.iter().map(read).collect::<Result<_, _>>()?;
            Ok(Check { guards, condition: read(&assert.condition)? })
        };
        let checks = map.asserts().iter().map(check).collect();
        Self { map: map.clone().into(), checks, latest: None, previous: None, failure: None }
    }

    pub fn is_empty(&self) -> bool {
        self.checks.is_empty()
    }

    /// Call this whenever a run has stopped. If the program has run off its last line, it checks
    /// the asserts that follow its last statement.
    pub fn check_end(&mut self, machine: &Machine) {
        let Some((_, last)) = self.latest.take_if(|_| !machine.is_in_program()) else { return };
        let ram = &machine.bus().ram;
        let keyword =
            ram.get(last.wrapping_sub(map::PROGRAM).wrapping_add(ram.word(map::TEXT_START)));
        let ran_off_the_end = ![token::END, token::STOP, token::NEW].contains(&keyword)
            && machine.fault().is_none()
            && self.map.line_at(last).is_some();
        if ran_off_the_end {
            self.previous = Some(last);
            let _ = self.check(Assert::AT_END, machine.bus());
        }
    }

    fn begin(&mut self, step: u64, address: u16, bus: &Bus) -> ControlFlow<()> {
        // After a stop, the same statement is asked about again.
        if self.latest != Some((step, address)) {
            self.previous = self.latest.replace((step, address)).map(|latest| latest.1);
        }
        self.check(address, bus)
    }

    fn check(&mut self, address: u16, bus: &Bus) -> ControlFlow<()> {
        for index in self.map.asserts_due(address, self.previous) {
            let reason = match &self.checks[index] {
                Ok(check) => check.refutation(bus),
                Err(mistake) => Some(mistake.clone()),
            };
            if let Some(reason) = reason {
                let excerpt = &self.map.asserts()[index].excerpt;
                let (row, text) = (excerpt.line, printable(excerpt.text.trim()));
                let message = format!("the assert in row {row} failed: {reason}");
                self.failure = Some(FailedAssert { row, text, message });
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

impl Check {
    fn refutation(&self, bus: &Bus) -> Option<String> {
        for guard in &self.guards {
            match guard.holds(bus) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(_) => return guard.refutation(bus),
            }
        }
        self.condition.refutation(bus)
    }
}

impl Observer for Asserts {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.begin(site.step, Statement::at(site, bus).address, bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        let step = self.latest.map_or(0, |latest| latest.0);
        self.begin(step, Statement::clause(at, bus).address, bus)
    }

    fn allows_late_frames(&self) -> bool {
        self.is_empty()
    }
}

impl fmt::Display for FailedAssert {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n  {}", self.message, crate::tools::report::clipped(&self.text, 0).0)
    }
}
