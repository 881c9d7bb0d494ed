//! Changing the program: entering and deleting lines, and mending the links afterwards.

use std::ops::Range;

use super::lines::{self, HEADER_SIZE};
use crate::bus::Bus;
use crate::cost::{Cycles, prompt as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

/// An empty body only deletes the old line.
pub fn enter_line(bus: &mut Bus, number: u16, body: &[u8]) -> Result<()> {
    bus.spend(cycles_to_enter(&bus.ram, number, !body.is_empty()));
    delete_lines(bus, number, number)?;
    if body.is_empty() {
        return Ok(());
    }
    // Any link will do that does not end the program.
    let line = [&[1, 1], &number.to_le_bytes(), body, &[0]].concat();
    let place = lines::first_from(&bus.ram, number);
    splice(bus, place..place, &line)?;
    relink(bus);
    Ok(())
}

fn cycles_to_enter(ram: &Ram, number: u16, stores: bool) -> Cycles {
    let numbers: Vec<_> = lines::all(ram).map(|line| lines::number(ram, line)).collect();
    let passed = numbers.iter().take_while(|&&other| other < number).count();
    let following = ram.word(map::VARIABLES_START).saturating_sub(lines::first_from(ram, number));
    let deletes = numbers.get(passed) == Some(&number);
    cost::enter_line(passed, numbers.len(), following.into(), deletes, stores)
}

pub fn delete_lines(bus: &mut Bus, first: u16, last: u16) -> Result<()> {
    let start = lines::first_from(&bus.ram, first);
    let doomed = lines::all(&bus.ram).take_while(|&line| lines::number(&bus.ram, line) <= last);
    if let Some(end) = doomed.last().map(|line| bus.ram.word(line)).filter(|&end| end > start) {
        splice(bus, start..end, &[])?;
    }
    relink(bus);
    Ok(())
}

/// Replaces some of the program's bytes, moving all that follow. The variables are lost.
pub fn splice(bus: &mut Bus, old: Range<u16>, new: &[u8]) -> Result<()> {
    let following = usize::from(bus.ram.word(map::VARIABLES_START).saturating_sub(old.end));
    let end = usize::from(old.start) + new.len() + following;
    require(end < bus.ram.word(map::HEAP_TOP).into(), Error::OutOfMemory)?;
    if old.len() != new.len() {
        bus.spend(cost::EDIT_BYTE * following as Cycles);
        bus.ram.copy(old.end, old.start + new.len() as u16, following);
        bus.ram.set_word(map::VARIABLES_START, end as u16);
    }
    bus.ram.write(old.start, new);
    Ok(())
}

/// Points each link at the byte after its line's zero.
pub fn relink(bus: &mut Bus) {
    bus.spend(cost::EDIT_LINE);
    let mut line = bus.ram.word(map::TEXT_START);
    while lines::is_line(&bus.ram, line) {
        let length = lines::body(&bus.ram, line).len() + usize::from(HEADER_SIZE) + 1;
        let Ok(next) = u16::try_from(usize::from(line) + length) else { return };
        bus.spend(cost::EDIT_BYTE * length as Cycles);
        bus.ram.set_word(line, next);
        line = next;
    }
}
