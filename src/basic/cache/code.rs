//! The statements compiled so far, as one list of ops with tables of the ways into it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::basic::compile::{Command, Entry, Instruction, MachineCode, Modes, Op, compile};
use crate::memory::{Ram, Watch, map};

/// Dropped units leave their ops and text behind. Beyond this, everything is compiled afresh.
const MOST_OPS: usize = 1 << 17;
const MOST_TEXT: usize = 1 << 22;

/// A place in [`Code::instructions`]. It means nothing to any other `Code`.
pub type OpIndex = usize;

/// The ops that belong to no text. They come first, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resident {
    /// Passes the boundary at the text pointer.
    Boundary,
    Ready,
    Prompt,
    AwaitStopRelease,
    /// BASIC is waiting for the processor to come back to it.
    MachineCode,
}

impl Resident {
    const OPS: [(Self, Op); 5] = [
        (Self::Boundary, Op::Boundary),
        (Self::Ready, Op::Command(Command::Ready)),
        (Self::Prompt, Op::Command(Command::Prompt)),
        (Self::AwaitStopRelease, Op::Command(Command::AwaitStopRelease)),
        (Self::MachineCode, Op::Command(Command::MachineCode(MachineCode::Run))),
    ];

    #[inline(always)]
    pub const fn index(self) -> OpIndex {
        self as OpIndex
    }

    #[inline(always)]
    pub fn at(index: OpIndex) -> Option<Self> {
        Self::OPS.get(index).map(|&(resident, _)| resident)
    }
}

/// What passing a boundary needs to know of the statement after it.
#[derive(Clone, Copy, Default)]
pub struct Start {
    /// The op after `Begin`, or 0 if no statement has been compiled here.
    pub first: u32,
    pub line: Option<u16>,
}

/// What a run of ops was compiled from. The text is kept, since RAM can change while they run.
#[derive(Clone)]
pub(super) struct Unit {
    pub ops: Range<OpIndex>,
    pub entry: Entry,
    pub at: u16,
    pub text: Range<usize>,
}

#[derive(Clone)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// By the address of the boundary.
    pub starts: Vec<Start>,
    firsts: FxHashMap<(u16, Entry), OpIndex>,
    /// How many bytes each unit that is still good was made from.
    spans: BTreeMap<(u16, Entry), usize>,
    longest_span: usize,
    pub(super) units: Vec<Unit>,
    pub(super) texts: Vec<u8>,
    /// The flags at `Modes::ADDRESSES` with which all of it was compiled.
    pub(super) switches: [bool; 2],
    modes: Modes,
}

impl Default for Code {
    fn default() -> Self {
        Self {
            instructions: Resident::OPS.map(|(_, op)| Instruction { op, cycles: 0, at: 0 }).into(),
            starts: Vec::new(),
            firsts: FxHashMap::default(),
            spans: BTreeMap::new(),
            longest_span: 0,
            units: Vec::new(),
            texts: Vec::new(),
            switches: [false; 2],
            modes: Modes::default(),
        }
    }
}

impl Code {
    #[inline(always)]
    pub fn find(&self, entry: Entry, at: u16) -> Option<OpIndex> {
        self.firsts.get(&(at, entry)).copied()
    }

    /// The place in the text that an op came from.
    pub fn origin(&self, index: OpIndex, ram: &Ram) -> u16 {
        match Resident::at(index) {
            Some(_) => ram.word(map::TEXT_POINTER),
            None => self.instructions[index].at,
        }
    }

    #[cold]
    pub(super) fn add(&mut self, ram: &mut Ram, entry: Entry, at: u16) -> OpIndex {
        let Unit { ops, text, .. } = self.append(ram, entry, at, self.modes);
        let (first, span) = (ops.start, text.len());
        ram.watch(at, span, Watch::Code);
        Modes::ADDRESSES.into_iter().for_each(|switch| ram.watch(switch, 1, Watch::Code));
        if let Op::Begin(line) = self.instructions[first].op {
            self.starts.resize(self.starts.len().max(usize::from(at) + 1), Start::default());
            self.starts[usize::from(at)] = Start { first: first as u32 + 1, line };
        }
        self.firsts.insert((at, entry), first);
        self.spans.insert((at, entry), span);
        self.longest_span = self.longest_span.max(span);
        first
    }

    /// Compiles a unit to which no table leads yet.
    pub(super) fn append(&mut self, ram: &Ram, entry: Entry, at: u16, modes: Modes) -> Unit {
        let compiled = compile(ram, entry, at, modes);
        let (first, text_start) = (self.instructions.len(), self.texts.len());
        self.instructions.extend(compiled.instructions);
        self.texts.extend(ram.slice(at, compiled.span));
        let (ops, text) = (first..self.instructions.len(), text_start..self.texts.len());
        let unit = Unit { ops, entry, at, text };
        self.units.push(unit.clone());
        unit
    }

    pub(super) fn is_outdated(&self, ram: &Ram) -> bool {
        self.modes != Modes::of(ram)
            || self.instructions.len() > MOST_OPS
            || self.texts.len() > MOST_TEXT
    }

    pub(super) fn depends_on(&self, address: u16) -> bool {
        self.units_at(address).next().is_some()
    }

    pub(super) fn drop_units_at(&mut self, address: u16) {
        for key in self.units_at(address).collect::<Vec<(u16, Entry)>>() {
            self.drop_unit(key);
        }
    }

    pub(super) fn clear(&mut self, ram: &Ram) {
        std::mem::take(&mut self.spans).into_keys().for_each(|key| self.drop_unit(key));
        self.instructions.truncate(Resident::OPS.len());
        self.units.clear();
        self.texts.clear();
        self.longest_span = 0;
        self.switches = Modes::ADDRESSES.map(|address| ram.flag(address));
        self.modes = Modes::of(ram);
    }

    fn units_at(&self, address: u16) -> impl Iterator<Item = (u16, Entry)> + '_ {
        let earliest = address.saturating_sub(self.longest_span as u16);
        let near = self.spans.range((earliest, Entry::Boundary)..=(address, Entry::Argument));
        near.filter(move |&(&(at, _), &span)| usize::from(address - at) < span).map(|(&key, _)| key)
    }

    fn drop_unit(&mut self, key @ (at, entry): (u16, Entry)) {
        self.spans.remove(&key);
        self.firsts.remove(&key);
        if let (Entry::Boundary, Some(start)) = (entry, self.starts.get_mut(usize::from(at))) {
            *start = Start::default();
        }
    }
}
