//! Making room for the bitmap at $1800-$3FFF, and giving it back.
//!
//! With memory to spare the program and its variables move above the bitmap. Function definitions
//! and the strings' trailers are not told, and go on pointing into the old copy. With 16 KiB the
//! program stays, and the strings move down to below the bitmap.

use super::heap::Heap;
use super::stack;
use crate::basic::text::{edit, lines};
use crate::bus::Bus;
use crate::cost::{Cycles, graphics as cost};
use crate::error::{Error, Result, require};
use crate::memory::map;

const LOW_START: u16 = map::PROGRAM - 1;
const HIGH_START: u16 = 0x4000;
const DISTANCE: u16 = HIGH_START - LOW_START;
/// With the top of memory below this, freeing takes it that the program never moved.
const LARGE_MEMORY: u16 = 0x8000;
const PAGE: usize = 256;

/// Gives the distance that the program moved.
pub fn allocate(bus: &mut Bus) -> Result<u16> {
    if bus.ram.get(map::BITMAP_ALLOCATED) != 0 {
        return Ok(0);
    }
    bus.spend(cost::ALLOCATE);
    Heap::of(bus).collect();
    let [end, bottom, top] =
        [map::ARRAYS_END, map::HEAP_BOTTOM, map::HEAP_TOP].map(|pointer| bus.ram.word(pointer));
    let distance = if top < HIGH_START {
        let needed = end.saturating_add(top.wrapping_sub(bottom));
        require(needed < map::LUMINANCES, Error::OutOfMemory)?;
        Heap::of(bus).move_top(map::LUMINANCES);
        0
    } else {
        require(end.saturating_add(DISTANCE) < bottom, Error::OutOfMemory)?;
        let size = end.saturating_sub(LOW_START);
        bus.spend(cost::ALLOCATE_BYTE * Cycles::from(size));
        bus.ram.copy(LOW_START, HIGH_START, size.into());
        follow_program(bus, DISTANCE)
    };
    bus.ram.set(map::BITMAP_ALLOCATED, 0xFF);
    Ok(distance)
}

/// Gives the distance that the program moved, which wraps round.
pub fn free(bus: &mut Bus) -> u16 {
    if bus.ram.get(map::BITMAP_ALLOCATED) == 0 {
        return 0;
    }
    bus.spend(cost::FREE);
    bus.ram.set(map::BITMAP_ALLOCATED, 0);
    if bus.ram.word(map::HEAP_TOP) < LARGE_MEMORY {
        let top = bus.ram.word(map::MEMORY_TOP);
        Heap::of(bus).collect();
        Heap::of(bus).move_top(top);
        return 0;
    }
    let pages = usize::from(bus.ram.word(map::ARRAYS_END).saturating_sub(HIGH_START)) / PAGE + 1;
    bus.spend(cost::FREE_PAGE * pages as Cycles);
    bus.ram.copy(HIGH_START, LOW_START, pages * PAGE);
    follow_program(bus, DISTANCE.wrapping_neg())
}

fn follow_program(bus: &mut Bus, distance: u16) -> u16 {
    let mut pointers = vec![map::TEXT_START, map::ARRAYS_START, map::ARRAYS_END, map::DATA_POINTER];
    if bus.ram.flag(map::RUN_MODE) {
        pointers.extend([map::RESTART_POINT, map::ERROR_POINT]);
        stack::move_pointers(&mut bus.ram, distance);
    }
    for pointer in pointers {
        bus.ram.set_word(pointer, bus.ram.word(pointer).wrapping_add(distance));
    }
    edit::relink(bus);
    let ram = &mut bus.ram;
    let last_link = lines::all(ram).last().unwrap_or(map::TEXT_START);
    ram.set_word(map::VARIABLES_START, ram.word(last_link).wrapping_add(2));
    distance
}
