//! Reads a program's state as a set of whole numbers, and says which of them have changed.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::float::Float;
use crate::kernal::screen;
use crate::memory::{Ram, map};
use crate::syntax::{Kind, Name};

pub const VARIABLE_SIZE: usize = 7;
/// An array's name, its size and its number of dimensions.
const ARRAY_HEADER_SIZE: usize = 5;
/// Up to this many elements are each as good as a variable.
const SMALL_ARRAY: usize = 32;
pub const COLUMNS: usize = screen::COLUMNS as usize;
pub const SCREEN: Range<u16> = map::SCREEN..map::SCREEN + 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gauge {
    /// A number, or a string's length.
    Variable(Name),
    Text(Name),
    Element(Name, u8),
    /// The last value that any of an array's elements took.
    Latest(Name),
    Sum(Name),
    /// How many elements are not zero.
    Filled(Name),
    /// All of an array at once.
    Contents(Name),
    /// All that the program reads of the screen.
    Picture,
    /// Settled gauges, such as flags, levels and things carried, all at once. Each stage takes in
    /// more of them than the one before.
    Stage(u8),
    /// How many of those are away from their usual values.
    Progress,
    /// The length of the game.
    Age,
    /// How far the branch that a climb aims at was from turning. No meter has it.
    Gap,
    /// Where on the screen a character is. No meter has it.
    Glyph(u8),
}

impl Gauge {
    pub const STAGES: usize = 3;

    /// Whether one value can be higher than another.
    pub fn is_ordered(self) -> bool {
        match self {
            Self::Element(name, _) | Self::Latest(name) => name.kind() != Kind::String,
            Self::Variable(_) | Self::Sum(_) | Self::Filled(_) | Self::Progress | Self::Age => true,
            _ => false,
        }
    }

    /// It is a part of the program's state, and is not worked out from other gauges.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Variable(_) | Self::Text(_) | Self::Element(..))
    }

    pub fn is_plain_number(self) -> bool {
        self.is_plain() && self.is_ordered()
    }

    /// It has too many values for the pool to keep.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Contents(_) | Self::Picture)
    }
}

/// The rows and columns of the screen that a program reads back, as bits. A count of moves that is
/// only shown would make every picture a new one.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    rows: u32,
    columns: u64,
}

impl Patch {
    pub fn at(address: u16) -> Self {
        let offset = usize::from(address - SCREEN.start);
        Self { rows: 1 << (offset / COLUMNS), columns: 1 << (offset % COLUMNS) }
    }

    pub fn add(&mut self, other: Self) {
        (self.rows, self.columns) = (self.rows | other.rows, self.columns | other.columns);
    }

    fn digest(self, screen: &[u8]) -> i64 {
        let columns = self.columns.trailing_zeros() as usize..=self.columns.ilog2() as usize;
        let mut digest = Digest::default();
        let rows = screen.chunks(COLUMNS).enumerate().filter(|(row, _)| self.rows >> row & 1 == 1);
        rows.for_each(|(_, row)| digest.write(&row[columns.clone()]));
        digest.finish() as i64
    }
}

/// The gauges that seldom change and have few values.
pub type Settled = FxHashMap<Gauge, Part>;

#[derive(Clone, Copy)]
pub struct Part {
    pub usual: i64,
    pub first_stage: usize,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub gauge: Gauge,
    pub value: i64,
    pub old: Option<i64>,
}

impl Change {
    /// None if the gauge is new.
    pub fn step(&self) -> Option<i64> {
        Some(self.value - self.old?)
    }
}

#[derive(Default)]
struct Array {
    bytes: Vec<u8>,
    sum: i64,
    filled: i64,
    contents: i64,
}

pub struct Meter<'a> {
    settled: &'a Settled,
    variables: Vec<u8>,
    arrays: Vec<Array>,
    screen: Vec<u8>,
    values: FxHashMap<Gauge, i64>,
    stages: [i64; Gauge::STAGES],
    has_new_stage: bool,
    progress: i64,
    /// Every gauge has been made anew since the changes were last forgotten.
    pub is_afresh: bool,
    pub changes: Vec<Change>,
    /// The bytes that have been looked through.
    pub bytes_read: u64,
}

impl<'a> Meter<'a> {
    pub fn new(settled: &'a Settled) -> Self {
        Self {
            settled,
            variables: Vec::new(),
            arrays: Vec::new(),
            screen: Vec::new(),
            values: FxHashMap::default(),
            stages: [0; Gauge::STAGES],
            has_new_stage: true,
            progress: 0,
            is_afresh: true,
            changes: Vec::new(),
            bytes_read: 0,
        }
    }

    pub fn value(&self, gauge: Gauge) -> Option<i64> {
        self.values.get(&gauge).copied()
    }

    /// In no order.
    pub fn values(&self) -> impl Iterator<Item = (Gauge, i64)> {
        self.values.iter().map(|(gauge, value)| (*gauge, *value))
    }

    /// How far a gauge has moved since the changes were last forgotten.
    pub fn last_step(&self, gauge: Gauge) -> i64 {
        let changes = self.changes.iter().filter(|change| change.gauge == gauge);
        changes.filter_map(Change::step).sum()
    }

    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Gauge> {
        self.values.iter().filter(|(it, value)| other.value(**it) != Some(**value)).map(|it| *it.0)
    }

    /// Until then they add up, over any number of readings.
    pub fn forget_changes(&mut self) {
        self.is_afresh = self.values.is_empty();
        self.changes.clear();
    }

    pub fn read(&mut self, ram: &Ram, seen: Patch) {
        let (variables, arrays) = (area(ram, map::VARIABLES_START), area(ram, map::ARRAYS_START));
        // CLR and RUN take every variable away.
        if variables.len() < self.variables.len() {
            *self = Self { bytes_read: self.bytes_read, ..Self::new(self.settled) };
        }
        self.bytes_read += (8 * variables.len() + arrays.len()) as u64;
        self.read_variables(ram, variables);
        self.read_arrays(ram, arrays);
        if seen.rows != 0 {
            self.read_screen(ram.slice(SCREEN.start, SCREEN.len()), seen);
        }
        if std::mem::take(&mut self.has_new_stage) {
            for (number, digest) in (0..).zip(self.stages) {
                self.set(Gauge::Stage(number), digest);
            }
            self.set(Gauge::Progress, self.progress);
        }
    }

    fn set(&mut self, gauge: Gauge, value: i64) {
        let old = self.values.insert(gauge, value);
        if old == Some(value) {
            return;
        }
        self.changes.push(Change { gauge, value, old });
        if let Some(&Part { usual, first_stage }) = self.settled.get(&gauge) {
            self.has_new_stage = true;
            for (value, sign) in [(old.unwrap_or(usual), -1), (value, 1)] {
                let term = if value == usual { 0 } else { digest((gauge, value)) };
                self.stages[first_stage..].iter_mut().for_each(|stage| *stage ^= term);
                self.progress += sign * i64::from(value != usual);
            }
        }
    }

    fn read_variables(&mut self, ram: &Ram, table: &[u8]) {
        let mut old = std::mem::take(&mut self.variables);
        old.resize(table.len(), 0);
        let entries = table.as_chunks::<VARIABLE_SIZE>().0.iter();
        for (entry, old) in entries.zip(old.as_chunks_mut::<VARIABLE_SIZE>().0) {
            let (name, bytes) = (name_of([entry[0], entry[1]]), &entry[2..]);
            match name.kind() {
                // A string can change behind the same descriptor.
                Kind::String => {
                    self.set(Gauge::Variable(name), bytes[0].into());
                    self.set(Gauge::Text(name), text_digest(ram, bytes));
                }
                Kind::Function => {}
                kind if entry != old => self.set(Gauge::Variable(name), size(kind, bytes)),
                _ => {}
            }
            *old = *entry;
        }
        self.variables = old;
    }

    fn read_arrays(&mut self, ram: &Ram, mut table: &[u8]) {
        let mut known = std::mem::take(&mut self.arrays);
        let mut index = 0;
        while let [a, b, low, high, dimensions, ..] = *table
            && let Some((whole, rest)) =
                table.split_at_checked(u16::from_le_bytes([low, high]).into())
            && let Some(elements) = whole.get(ARRAY_HEADER_SIZE + 2 * usize::from(dimensions)..)
        {
            known.resize_with(known.len().max(index + 1), Array::default);
            if known[index].bytes != elements {
                self.read_array(ram, name_of([a, b]), elements, &mut known[index]);
            }
            (table, index) = (rest, index + 1);
        }
        self.arrays = known;
    }

    fn read_array(&mut self, ram: &Ram, name: Name, elements: &[u8], array: &mut Array) {
        let (kind, is_first) = (name.kind(), array.bytes.len() != elements.len());
        if is_first {
            *array = Array { bytes: vec![0; elements.len()], ..Array::default() };
        }
        let width = usize::from(kind.size());
        let is_small = elements.len() <= SMALL_ARRAY * width;
        let (block, mut known) = (SMALL_ARRAY * width, std::mem::take(&mut array.bytes));
        let blocks = elements.chunks(block).zip(known.chunks_mut(block)).enumerate();
        for (number, (new, old)) in blocks.filter(|(_, (new, old))| is_first || new != old) {
            self.bytes_read += 8 * new.len() as u64;
            let pairs = new.chunks_exact(width).zip(old.chunks_exact(width)).enumerate();
            for (index, (new, old)) in pairs.filter(|(_, (new, old))| is_first || new != old) {
                let (now, before) = (size(kind, new), size(kind, old));
                array.sum += now - before;
                array.filled += i64::from(now != 0) - i64::from(before != 0);
                let place = (number * SMALL_ARRAY + index) as u32;
                array.contents ^= digest((place, now)) ^ digest((place, before));
                let value = if kind == Kind::String { text_digest(ram, new) } else { now };
                if is_small {
                    self.set(Gauge::Element(name, index as u8), value);
                } else if !is_first {
                    self.set(Gauge::Latest(name), value);
                }
            }
            old.copy_from_slice(new);
        }
        array.bytes = known;
        self.set(Gauge::Sum(name), array.sum);
        self.set(Gauge::Filled(name), array.filled);
        self.set(Gauge::Contents(name), array.contents);
    }

    fn read_screen(&mut self, screen: &[u8], seen: Patch) {
        if self.screen != screen {
            self.bytes_read += 2 * screen.len() as u64;
            self.set(Gauge::Picture, seen.digest(screen));
            screen.clone_into(&mut self.screen);
        }
    }
}

pub fn name_of(stored: [u8; 2]) -> Name {
    Name::new(stored.map(|byte| byte & 0x7F), Kind::of_stored(stored))
}

/// What lies between one of BASIC's pointers and the next.
pub fn area(ram: &Ram, pointer: u16) -> &[u8] {
    let start = ram.word(pointer);
    ram.slice(start, ram.word(pointer + 2).saturating_sub(start).into())
}

/// A stored number, or a string's length.
fn size(kind: Kind, bytes: &[u8]) -> i64 {
    let number = match (kind, bytes) {
        (Kind::String, &[length, ..]) => return length.into(),
        (Kind::Integer, &[high, low, ..]) => return 4 * i64::from(i16::from_be_bytes([high, low])),
        (_, &[exponent @ 1..=255, a, b, c, d]) => {
            Float::from_stored([exponent, a, b, c, d]).to_f64()
        }
        _ => return 0,
    };
    steps(number)
}

/// A number in steps that keep its order: quarters while it is small, then whole numbers, and then
/// a thousand to each doubling.
pub fn steps(number: f64) -> i64 {
    const LARGE: f64 = (1 << 20) as f64;
    let steps = match number.abs() {
        size @ ..4.0 => (size * 4.0) as i64,
        size @ ..LARGE => size as i64 * 4,
        size => LARGE as i64 * 4 + ((size.to_bits() - LARGE.to_bits()) >> 42) as i64,
    };
    if number < 0.0 { -steps } else { steps }
}

fn text_digest(ram: &Ram, descriptor: &[u8]) -> i64 {
    let start = u16::from_le_bytes([descriptor[1], descriptor[2]]);
    let mut digest = Digest::default();
    digest.write(ram.slice(start, descriptor[0].into()));
    digest.finish() as i64
}

pub fn digest(value: impl Hash) -> i64 {
    let mut digest = Digest::default();
    value.hash(&mut digest);
    digest.finish() as i64
}

/// A hash that does not depend on the width of the host's words, so that a seed plays the same
/// games in a browser.
#[derive(Default)]
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(26);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
