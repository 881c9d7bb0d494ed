//! Creating a simple variable. It goes after the others, so all the arrays have to move up.

use super::arrays;
use super::heap::{Descriptor, Heap};
use super::names::{ENTRY_SIZE, NAME_SIZE, Names, Table, entries};
use crate::bus::Bus;
use crate::cost::{Cycles, variables as cost};
use crate::error::{Error, Result, require};
use crate::memory::map;
use crate::syntax::{Kind, Name};

/// The address of the variable's value.
#[inline(always)]
pub fn find_or_create(bus: &mut Bus, names: &mut Names, name: Name) -> Result<u16> {
    match names.find(bus, Table::Variables, name) {
        map::MISSING_VARIABLE => {
            std::hint::cold_path();
            create(bus, names, name)
        }
        address => Ok(address),
    }
}

#[cold]
pub fn create(bus: &mut Bus, names: &mut Names, name: Name) -> Result<u16> {
    require(!name.is_reserved(), Error::Syntax)?;
    let (entry, old_end) = (bus.ram.word(map::ARRAYS_START), bus.ram.word(map::ARRAYS_END));
    Heap::of(bus).grow_tables(ENTRY_SIZE.into())?;
    let (arrays, size) = (entry.wrapping_add(ENTRY_SIZE), old_end.saturating_sub(entry));
    bus.spend(cost::CREATE - cost::MISSING + cost::MOVE_BYTE * Cycles::from(size));
    bus.ram.copy(entry, arrays, size.into());
    bus.ram.set_word(map::ARRAYS_START, arrays);
    let [first, second] = name.stored();
    bus.ram.set_array(entry, [first, second, 0, 0, 0, 0, 0]);
    names.forget();
    for header in entries(&bus.ram, Table::Arrays).collect::<Vec<u16>>() {
        bus.spend(cost::MOVE_ARRAY);
        if Kind::of_stored(bus.ram.array(header)) == Kind::String {
            follow_moved_descriptors(bus, header);
        }
    }
    Ok(entry.wrapping_add(NAME_SIZE))
}

fn follow_moved_descriptors(bus: &mut Bus, header: u16) {
    for element in arrays::elements(&bus.ram, header) {
        let string = Descriptor::at(&bus.ram, element);
        if string.length == 0 {
            bus.spend(cost::MOVE_EMPTY_STRING);
        } else {
            bus.spend(cost::MOVE_STRING);
            bus.ram.set_word(
                string.trailer(),
                bus.ram.word(string.trailer()).wrapping_add(ENTRY_SIZE),
            );
        }
    }
}
