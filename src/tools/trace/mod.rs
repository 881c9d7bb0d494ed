//! Follows a run statement by statement: what ran, how often, for how long, and what ran last.

mod pace;

pub use pace::Pace;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::source::SourceMap;
use crate::bus::Bus;
use crate::machine::Site;
use crate::memory::map;

/// From the zero before a line to its first statement.
const LINE_START: u16 = 5;

/// A statement that is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    /// As a [`SourceMap`] has it, even when GRAPHIC has moved the program.
    pub address: u16,
    pub line: u16,
    pub starts_line: bool,
    /// It follows THEN or ELSE, and so is no step of its own.
    pub is_clause: bool,
}

impl Statement {
    pub fn at(site: Site, bus: &Bus) -> Self {
        let first = site.boundary.wrapping_add(if site.starts_line { LINE_START } else { 1 });
        let Site { line, starts_line, .. } = site;
        Self { address: unmoved(first, bus), line, starts_line, is_clause: false }
    }

    pub fn clause(at: u16, bus: &Bus) -> Self {
        let line = bus.ram.word(map::CURRENT_LINE);
        Self { address: unmoved(at, bus), line, starts_line: false, is_clause: true }
    }
}

/// Where a byte of the program would be if the program were where it was loaded.
pub fn unmoved(address: u16, bus: &Bus) -> u16 {
    address.wrapping_sub(bus.ram.word(map::TEXT_START)).wrapping_add(map::PROGRAM)
}

#[derive(Clone, Default)]
pub struct Tally {
    /// How often the line's first statement, or this statement, began.
    pub passes: u64,
    pub statements: u64,
    /// With the interrupts that fell in it, but not its waits for a key.
    pub seconds: f64,
    pub pace: Pace,
}

#[derive(Clone, Default)]
pub struct Trace {
    lines: FxHashMap<u16, Tally>,
    /// Only a source has this, since its rows are not its lines.
    source: Option<Arc<SourceMap>>,
    /// A source's statements by their addresses, each with its row.
    statements: FxHashMap<u16, (Option<usize>, Tally)>,
    /// The lines, and a source's rows, that were last begun or returned to, oldest first.
    pub last_lines: VecDeque<u16>,
    pub last_rows: VecDeque<usize>,
    remembered: usize,
    running: Option<Statement>,
    charged_until: f64,
}

impl Trace {
    pub fn new(map: &SourceMap, remembered: usize) -> Self {
        let source = map.is_source().then(|| map.clone().into());
        Self { source, remembered, ..Self::default() }
    }

    pub fn of_line(&self, line: u16) -> Tally {
        self.lines.get(&line).cloned().unwrap_or_default()
    }

    /// Each of a source's statements that has run: its address, its row and its tally.
    pub fn statements(&self) -> impl Iterator<Item = (u16, usize, &Tally)> {
        self.statements.iter().filter_map(|(&at, (row, tally))| Some((at, (*row)?, tally)))
    }

    /// `now` is in seconds, on a clock that stands still while the machine waits for a key.
    pub(super) fn begin(&mut self, statement: Statement, now: f64) {
        self.charge(now);
        let before = self.running.replace(statement);
        let line = self.lines.entry(statement.line).or_default();
        line.statements += u64::from(!statement.is_clause);
        if statement.starts_line {
            line.pass(now);
        }
        if statement.starts_line || before.is_none_or(|before| before.line != statement.line) {
            remember(&mut self.last_lines, statement.line, self.remembered);
        }
        let Some(map) = &self.source else { return };
        let (row, tally) = self.statements.entry(statement.address).or_insert_with(|| {
            (map.excerpt(statement.address).map(|excerpt| excerpt.line), Tally::default())
        });
        tally.statements += 1;
        tally.pass(now);
        let goes_back = before.is_some_and(|before| before.address >= statement.address);
        if let Some(row) = row.filter(|row| goes_back || self.last_rows.back() != Some(row)) {
            remember(&mut self.last_rows, row, self.remembered);
        }
    }

    /// Charges the running statement for the time up to `now`.
    pub(super) fn charge(&mut self, now: f64) {
        let seconds = now - std::mem::replace(&mut self.charged_until, now);
        let Some(Statement { address, line, .. }) = self.running else { return };
        self.lines.entry(line).or_default().seconds += seconds;
        if let Some((_, tally)) = self.statements.get_mut(&address) {
            tally.seconds += seconds;
        }
    }
}

impl Tally {
    fn pass(&mut self, now: f64) {
        self.passes += 1;
        self.pace.pass(now);
    }
}

fn remember<T>(recent: &mut VecDeque<T>, latest: T, most: usize) {
    recent.push_back(latest);
    if recent.len() > most {
        recent.pop_front();
    }
}
