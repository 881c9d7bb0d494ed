//! The statements compiled so far. RAM is the truth: each unit watches the bytes that it was made
//! from, and is dropped when one of them changes.

use std::collections::{BTreeMap, BTreeSet};

use super::compile::{Command, Entry, Instruction, MachineCode, Modes, Op, compile};
use crate::memory::{Ram, Watch, map};

// Ops that belong to no text. A statement that has not been compiled is "found" at the first.
pub const BOUNDARY: usize = 0;
pub const READY: usize = 1;
pub const PROMPT: usize = 2;
pub const AWAIT_STOP_RELEASE: usize = 3;
pub const MACHINE_CODE: usize = 4;
pub const RESIDENT_OPS: usize = 5;
const RESIDENT: [Op; RESIDENT_OPS] = [
    Op::Boundary,
    Op::Command(Command::Ready),
    Op::Command(Command::Prompt),
    Op::Command(Command::AwaitStopRelease),
    Op::Command(Command::MachineCode(MachineCode::Run)),
];

/// Dropped units leave their ops behind. Beyond this many, everything is compiled afresh.
const MOST_OPS: usize = 1 << 17;
const ENTRIES: usize = 5;

#[derive(Clone)]
pub struct Cache {
    pub instructions: Vec<Instruction>,
    /// Each unit's first instruction, by its key.
    firsts: Vec<u32>,
    /// How many bytes each unit was made from, by its key.
    spans: BTreeMap<usize, usize>,
    longest_span: usize,
    modes: Modes,
    /// The lines in which a statement has been compiled, which are those that have been reached.
    pub lines_reached: BTreeSet<u16>,
}

#[inline(always)]
fn key(entry: Entry, at: u16) -> usize {
    usize::from(at) * ENTRIES + entry as usize
}

impl Cache {
    pub fn new() -> Self {
        Self {
            instructions: RESIDENT.map(|op| Instruction { op, cycles: 0, at: 0 }).into(),
            firsts: Vec::new(),
            spans: BTreeMap::new(),
            longest_span: 0,
            modes: Modes::default(),
            lines_reached: BTreeSet::new(),
        }
    }

    #[inline(always)]
    pub fn find(&self, entry: Entry, at: u16) -> usize {
        self.firsts.get(key(entry, at)).map_or(BOUNDARY, |&first| first as usize)
    }

    #[inline(always)]
    pub fn find_or_compile(&mut self, ram: &mut Ram, entry: Entry, at: u16) -> usize {
        let at = ram.unmirrored(at);
        match self.find(entry, at) {
            BOUNDARY => self.add(ram, entry, at),
            first => first,
        }
    }

    /// Drops the units that changed bytes have made stale. Only safe between statements.
    pub fn refresh(&mut self, ram: &Ram, changed: &[u16]) {
        if self.modes != Modes::of(ram) || self.instructions.len() > MOST_OPS {
            self.clear();
            self.modes = Modes::of(ram);
        }
        for address in changed.iter().copied().map(usize::from) {
            let keys = address.saturating_sub(self.longest_span) * ENTRIES..(address + 1) * ENTRIES;
            let stale = self.spans.extract_if(keys, |key, span| key / ENTRIES + *span > address);
            stale.for_each(|(key, _)| self.firsts[key] = BOUNDARY as u32);
        }
    }

    pub fn clear(&mut self) {
        self.instructions.truncate(RESIDENT_OPS);
        for key in std::mem::take(&mut self.spans).into_keys() {
            self.firsts[key] = BOUNDARY as u32;
        }
        self.longest_span = 0;
    }

    #[cold]
    fn add(&mut self, ram: &mut Ram, entry: Entry, at: u16) -> usize {
        let (unit, key) = (compile(ram, entry, at, self.modes), key(entry, at));
        ram.watch(at, unit.span, Watch::Code);
        Modes::ADDRESSES.into_iter().for_each(|switch| ram.watch(switch, 1, Watch::Code));
        if let Op::Begin(line) = unit.instructions[0].op {
            self.lines_reached.insert(line.unwrap_or(ram.word(map::CURRENT_LINE)));
        }
        let first = self.instructions.len();
        self.instructions.extend(unit.instructions);
        self.firsts.resize(self.firsts.len().max(key + 1), BOUNDARY as u32);
        self.firsts[key] = first as u32;
        self.spans.insert(key, unit.span);
        self.longest_span = self.longest_span.max(unit.span);
        first
    }
}
