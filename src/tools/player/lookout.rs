//! Stops the machine before the statement at which a script's trigger comes, or an assert fails.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::recorder::Counted;
use crate::bus::Bus;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::machine::{Observer, Site};
use crate::memory::map;
use crate::petscii;
use crate::ted::registers;
use crate::tools::condition::{Asserts, Condition};
use crate::tools::script::Trigger;
use crate::tools::trace::Statement;

const WIDTH: usize = COLUMNS as usize;
const CELLS: usize = WIDTH * ROWS as usize;

/// What stopped a run before a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sighting {
    Nothing,
    Trigger,
    /// Any statement would do.
    Statement,
    /// The observer that the player's caller gave.
    ByObserver,
}

enum Awaited<'a> {
    Nothing,
    /// How many more passes must go by first.
    Pass(Counted, u64),
    Text(ScreenSearch<'a>),
    Condition(&'a Condition),
}

pub struct Lookout<'a> {
    awaited: Awaited<'a>,
    asserts: Option<&'a mut Asserts>,
    pub wants_statement: bool,
    pub is_triggered: bool,
    sighting: Sighting,
    /// The statements that it has let go by.
    passed: u64,
}

impl<'a> Lookout<'a> {
    pub fn new(
        trigger: Option<&'a Trigger>,
        passes: &FxHashMap<Counted, u64>,
        asserts: Option<&'a mut Asserts>,
    ) -> Self {
        let awaited = match (trigger, trigger.and_then(Counted::by)) {
            (_, Some((counted, pass))) => {
                Awaited::Pass(counted, pass.saturating_sub(passes[&counted] + 1))
            }
            (Some(Trigger::Shows(text)), _) => Awaited::Text(ScreenSearch::new(text)),
            (Some(Trigger::When(condition)), _) => Awaited::Condition(condition),
            _ => Awaited::Nothing,
        };
        let sighting = Sighting::Nothing;
        Self { awaited, asserts, wants_statement: false, is_triggered: false, sighting, passed: 0 }
    }

    pub fn has_work(&self) -> bool {
        !matches!(self.awaited, Awaited::Nothing)
            || self.asserts.is_some()
            || self.wants_statement
            || self.is_triggered
    }

    /// `begun` is how many statements really began.
    pub fn sighting(&self, begun: u64) -> Sighting {
        if begun < self.passed { Sighting::ByObserver } else { self.sighting }
    }

    fn look(&mut self, statement: Statement, bus: &Bus) -> ControlFlow<()> {
        let has_come = match &mut self.awaited {
            Awaited::Pass(counted, left) if counted.is(statement) => {
                std::mem::replace(left, left.saturating_sub(1)) == 0
            }
            Awaited::Text(search) => search.finds(bus),
            Awaited::Condition(condition) => condition.holds(bus) == Ok(true),
            Awaited::Nothing | Awaited::Pass(..) => false,
        };
        self.sighting = match has_come || self.is_triggered {
            _ if self.wants_statement => Sighting::Statement,
            true => Sighting::Trigger,
            false => return ControlFlow::Continue(()),
        };
        ControlFlow::Break(())
    }
}

impl Observer for Lookout<'_> {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.look(Statement::at(site, bus), bus)?;
        self.asserts.iter_mut().try_for_each(|asserts| asserts.statement(site, bus))?;
        self.passed += 1;
        ControlFlow::Continue(())
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.look(Statement::clause(at, bus), bus)?;
        self.asserts.iter_mut().try_for_each(|asserts| asserts.clause(at, bus))?;
        self.passed += 1;
        ControlFlow::Continue(())
    }
}

/// Looks for text, in small letters, in the rows of the screen that have changed since it last did.
pub struct ScreenSearch<'a> {
    wanted: &'a str,
    /// Whether the screen had small letters, and its codes.
    searched: Option<(bool, Vec<u8>)>,
}

impl<'a> ScreenSearch<'a> {
    pub fn new(wanted: &'a str) -> Self {
        Self { wanted, searched: None }
    }

    pub fn finds(&mut self, bus: &Bus) -> bool {
        let lower_case = bus.ted.get(registers::FONT_BASE) & registers::LOWER_CASE != 0;
        let codes = bus.ram.slice(map::SCREEN, CELLS);
        let old = self.searched.as_ref().filter(|old| old.0 == lower_case).map(|old| &old.1[..]);
        if old == Some(codes) {
            return false;
        }
        let is_found = codes.chunks(WIDTH).enumerate().any(|(number, row)| {
            let text = row.iter().flat_map(|&it| petscii::unicode(it, lower_case).to_lowercase());
            old.is_none_or(|old| old[number * WIDTH..][..WIDTH] != *row)
                && text.collect::<String>().contains(self.wanted)
        });
        self.searched = Some((lower_case, codes.to_vec()));
        is_found
    }
}
