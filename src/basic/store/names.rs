//! Finding a variable or an array by name. The machine searches from the start of the table every
//! time; we search once, and remember both the answer and what it cost.

use rustc_hash::FxHashMap;

use crate::bus::Bus;
use crate::cost::{Cycles, variables as cost};
use crate::memory::{Ram, Watch, map};
use crate::syntax::Name;

/// A variable's entry is its name and five bytes of value.
pub const ENTRY_SIZE: u16 = 7;
pub const NAME_SIZE: u16 = 2;
/// An array starts with its name, its whole size and its number of dimensions.
pub const ARRAY_HEADER_SIZE: u16 = 5;
const SLOTS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Variables,
    Arrays,
}

/// An answer, and the question that it answers.
#[derive(Clone, Copy, Default)]
struct Found {
    key: u16,
    address: u16,
    cycles: Cycles,
}

#[derive(Clone)]
pub struct Names {
    /// The last answer given for each slot. It is small, since every copy of a machine has one.
    recent: Box<[Found; SLOTS]>,
    known: FxHashMap<u16, Found>,
}

impl Default for Names {
    fn default() -> Self {
        Self { recent: Box::new([Found::default(); SLOTS]), known: FxHashMap::default() }
    }
}

/// Never 0, since a name starts with a letter.
#[inline(always)]
fn key(table: Table, name: Name) -> u16 {
    (table as usize * Name::COUNT + name.index()) as u16
}

/// Fibonacci hashing spreads the names that programs like, such as `a`, `b` and `a1`.
#[inline(always)]
fn slot(key: u16) -> usize {
    usize::from(key.wrapping_mul(40_503)) / ((1 << u16::BITS) / SLOTS)
}

impl Names {
    /// The address of a variable's value or an array's header, or else `map::MISSING_VARIABLE`.
    #[inline(always)]
    pub fn find(&mut self, bus: &mut Bus, table: Table, name: Name) -> u16 {
        let key = key(table, name);
        if self.recent[slot(key)].key != key {
            self.recall(&mut bus.ram, table, name);
        }
        let found = self.recent[slot(key)];
        bus.spend(found.cycles);
        found.address
    }

    pub fn forget(&mut self) {
        for (key, _) in self.known.drain() {
            self.recent[slot(key)] = Found::default();
        }
    }

    #[cold]
    fn recall(&mut self, ram: &mut Ram, table: Table, name: Name) {
        let key = key(table, name);
        let found = self.known.entry(key).or_insert_with(|| Self::search(ram, table, name));
        self.recent[slot(key)] = *found;
    }

    fn search(ram: &mut Ram, table: Table, name: Name) -> Found {
        ram.watch(map::VARIABLES_START, 6, Watch::Names);
        let (entries, mut cycles) = (entries(ram, table).collect::<Vec<u16>>(), 0);
        let (wanted, last_page) = (name.stored(), ram.word(map::ARRAYS_START) >> 8);
        let mut found = None;
        for entry in entries {
            ram.watch(entry, if table == Table::Variables { 2 } else { 4 }, Watch::Names);
            if table == Table::Variables && entry >> 8 == last_page {
                cycles += cost::ENTRY_IN_LAST_PAGE;
            }
            let stored = ram.array(entry);
            if stored == wanted {
                found = Some(entry);
                break;
            }
            cycles += match table {
                Table::Variables => cost::variable_passed(stored[0] == wanted[0]),
                Table::Arrays => cost::array_passed(stored[0] == wanted[0]),
            };
        }
        let (address, cycles) = match (table, found) {
            (Table::Variables, Some(entry)) => (entry.wrapping_add(NAME_SIZE), cycles),
            (Table::Variables, None) => (map::MISSING_VARIABLE, cycles + cost::MISSING),
            (Table::Arrays, entry) => (entry.unwrap_or(map::MISSING_VARIABLE), cycles),
        };
        Found { key: key(table, name), address, cycles }
    }
}

/// The address of each entry, in order of creation.
pub fn entries(ram: &Ram, table: Table) -> impl Iterator<Item = u16> + '_ {
    let pointer = if table == Table::Variables { map::VARIABLES_START } else { map::ARRAYS_START };
    let (start, end) = (ram.word(pointer), ram.word(pointer + 2));
    std::iter::successors(Some(start), move |&entry| match table {
        Table::Variables => entry.checked_add(ENTRY_SIZE),
        // Only a POKE can make an array smaller than its header.
        Table::Arrays => entry.checked_add(array_size(ram, entry).max(ARRAY_HEADER_SIZE)),
    })
    .take_while(move |&entry| entry < end)
}

pub fn array_size(ram: &Ram, header: u16) -> u16 {
    ram.word(header.wrapping_add(NAME_SIZE))
}
