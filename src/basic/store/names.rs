//! Finding a variable or an array by name. The machine searches from the start of the table every
//! time; we search once, and remember both the answer and what it cost.

use crate::basic::cache::{Found, Memo};
use crate::bus::Bus;
use crate::cost::variables as cost;
use crate::memory::{Ram, Watch, map};
use crate::syntax::Name;

/// A variable's entry is its name and five bytes of value.
pub const ENTRY_SIZE: u16 = 7;
pub const NAME_SIZE: u16 = 2;
/// An array starts with its name, its whole size and its number of dimensions.
pub const ARRAY_HEADER_SIZE: u16 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Variables,
    Arrays,
}

#[derive(Clone, Default)]
pub struct Names(Memo<u16, 1024>);

impl Names {
    /// The address of a variable's value or an array's header, or else `map::MISSING_VARIABLE`.
    #[inline(always)]
    pub fn find(&mut self, bus: &mut Bus, table: Table, name: Name) -> u16 {
        let found = self.look_up(&mut bus.ram, table, name);
        bus.spend(found.cycles);
        found.answer
    }

    /// Leaves the paying to the caller.
    #[inline(always)]
    pub fn look_up(&mut self, ram: &mut Ram, table: Table, name: Name) -> Found<u16> {
        self.recent(table, name).copied().unwrap_or_else(|| self.recall(ram, table, name))
    }

    #[inline(always)]
    pub fn recent(&self, table: Table, name: Name) -> Option<&Found<u16>> {
        self.0.recent(key(table, name))
    }

    #[cold]
    #[inline(never)]
    fn recall(&mut self, ram: &mut Ram, table: Table, name: Name) -> Found<u16> {
        self.0.recall(key(table, name), || Self::search(ram, table, name))
    }

    pub fn forget(&mut self) {
        self.0.forget();
    }

    fn search(ram: &mut Ram, table: Table, name: Name) -> Found<u16> {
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
        let (answer, cycles) = match (table, found) {
            (Table::Variables, Some(entry)) => (entry.wrapping_add(NAME_SIZE), cycles),
            (Table::Variables, None) => (map::MISSING_VARIABLE, cycles + cost::MISSING),
            (Table::Arrays, entry) => (entry.unwrap_or(map::MISSING_VARIABLE), cycles),
        };
        Found { answer, cycles }
    }
}

#[inline(always)]
fn key(table: Table, name: Name) -> u32 {
    (table as u32) << u16::BITS | u32::from(name.bits())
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
