//! All that BASIC remembers only for speed. RAM is the truth: whatever is here watches the bytes
//! that it was made from, and can be dropped at any boundary without changing a result or a cycle.

mod bookmark;
mod code;
mod memo;

pub use bookmark::Bookmark;
pub use code::{Code, OpIndex, Resident, Start};
pub use memo::{Found, Memo};

use std::sync::Arc;

use super::compile::Entry;
use super::store::names::Names;
use super::text::lines::Lines;
use crate::memory::{Changes, Ram, Watch};

/// The results of searches, with what each would cost the real machine.
#[derive(Clone, Default)]
pub struct Lookups {
    pub names: Names,
    pub lines: Lines,
}

#[derive(Clone, Default)]
pub struct Caches {
    /// Copies of a machine share this until one of them compiles something.
    pub code: Arc<Code>,
    pub lookups: Box<Lookups>,
    /// Then every statement is compiled afresh, which tests use to expose stale ones.
    pub are_off: bool,
}

impl Caches {
    /// The first op of the text at `at`, compiled now if it has to be.
    pub fn enter(&mut self, ram: &mut Ram, entry: Entry, at: u16) -> OpIndex {
        let at = ram.unmirrored(at);
        self.code
            .find(entry, at)
            .unwrap_or_else(|| Arc::make_mut(&mut self.code).add(ram, entry, at))
    }

    /// Drops what `changes` have made stale. Only safe while no compiled op is running.
    pub fn refresh(&mut self, ram: &Ram, changes: &Changes) {
        if self.are_off || self.code.is_outdated(ram) {
            Arc::make_mut(&mut self.code).clear(ram);
        }
        for &address in &changes.code {
            if self.code.depends_on(address) {
                Arc::make_mut(&mut self.code).drop_units_at(address);
            }
        }
        if self.are_off || changes.affect(Watch::Lines) {
            self.lookups.lines.forget();
        }
        if self.are_off || changes.affect(Watch::Names) {
            self.lookups.names.forget();
        }
    }
}
