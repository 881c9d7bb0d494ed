//! Errors and the STOP key: trapping them, reporting them and resuming after them.

use super::console::Console;
use super::input::Reader;
use super::progress::Progress;
use super::{
    Cause, Exit, Fault, Flow, Next, Notes, READY, fault, graphics, is_running, sleep, start,
};
use crate::basic::cache::Resident;
use crate::basic::store::heap::Heap;
use crate::basic::text::lines::{self, HEADER_SIZE, Lines};
use crate::basic::text::scan;
use crate::bus::Bus;
use crate::cost::statements as cost;
use crate::error::{Error, Result};
use crate::kernal::{boot, keyboard};
use crate::memory::{Ram, map};

/// As the high byte of the trap's line, or of the line of the last error.
const NONE: u8 = 0xFF;
const TRAP_HIGH: u16 = map::TRAP_LINE + 1;

/// Gives up all unfinished work, as emptying the processor's stack does.
pub fn unwind(bus: &mut Bus, progress: &mut Progress, reader: &mut Reader) {
    progress.calls.clear();
    progress.suspended.clear();
    reader.abandon_line(bus);
}

/// A trapped error tidies nothing, so each one can leak a string temporary. It fails if the trap's
/// line is missing.
pub(super) fn trap_or_report(
    console: &mut Console,
    lines: &mut Lines,
    notes: &mut Notes,
    error: Error,
    here: u16,
) -> Result<Next> {
    let ram = &mut console.bus.ram;
    let is_trapped = is_running(ram) && is_trapping(ram) && error != Error::UndefinedStatement;
    console.observer.error(error, &Fault::new(ram, Cause::Error(error), here), is_trapped);
    ram.set(map::ERROR_NUMBER, error.number());
    if is_running(ram) {
        ram.set_word(map::ERROR_LINE, ram.word(map::CURRENT_LINE));
        ram.set_word(map::ERROR_POINT, ram.word(map::RESTART_POINT));
    }
    if !is_trapped {
        fault::record(notes, ram, Cause::Error(error), here);
        return Ok(report(console, error));
    }
    let line = ram.word(map::TRAP_LINE);
    ram.set(map::SAVED_TRAP_HIGH, ram.get(TRAP_HIGH));
    disarm(ram);
    console.bus.spend(cost::TRAPPED);
    lines.find_from_start(console.bus, line).map(Next::Boundary)
}

fn report(console: &mut Console, error: Error) -> Next {
    graphics::show_text_screen(console.bus);
    console.deselect();
    Heap::of(console.bus).drop_temporaries();
    console.bus.ram.set(map::PLAIN_NAMES, 0);
    start::forbid_continuing(&mut console.bus.ram);
    console.bus.spend(cost::REPORT + cost::find_message(error));
    console.print_text(b"\r?");
    console.print_text(error.message().as_bytes());
    console.print_text(b" ERROR");
    finish_report(console)
}

fn finish_report(console: &mut Console) -> Next {
    if let Some(line) = lines::current(&console.bus.ram) {
        console.print_text(b" IN ");
        console.print_line_number(line);
    }
    READY
}

/// `poke 806,103` disables the key, by moving the vector of the routine that tests it.
#[inline(always)]
pub fn check_stop_key(ram: &Ram) -> Flow {
    let stops = ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN
        && ram.word(map::STOP_VECTOR) == boot::original_vector(map::STOP_VECTOR);
    if stops { Err(Exit::StopKey) } else { Ok(()) }
}

/// With a TRAP armed, STOP raises its error only once it has been let go.
pub fn obey_stop_key(console: &mut Console, here: u16) -> Next {
    console.bus.ram.set(map::KEY_COUNT, 0);
    console.files.select_defaults(console.bus);
    match is_trapping(&console.bus.ram) {
        true => Next::Resident(Resident::AwaitStopRelease),
        false => stop(console, here),
    }
}

pub fn await_stop_release(bus: &mut Bus) -> Flow {
    if bus.ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN {
        return sleep(bus);
    }
    Err(Error::Break.into())
}

pub fn stop(console: &mut Console, here: u16) -> Next {
    let _ready = start::end(&mut console.bus.ram, here);
    console.bus.spend(cost::REPORT);
    console.print_text(b"\r\nBREAK");
    finish_report(console)
}

fn is_trapping(ram: &Ram) -> bool {
    ram.get(TRAP_HIGH) != NONE
}

pub fn disarm(ram: &mut Ram) {
    ram.set(TRAP_HIGH, NONE);
}

pub fn has_error(ram: &Ram) -> bool {
    ram.get(map::ERROR_LINE + 1) != NONE
}

pub fn forget_error(ram: &mut Ram) {
    ram.set_array(map::ERROR_NUMBER, [NONE; 3]);
}

/// The error point is a boundary, so after THEN it is the whole IF that is tried again.
pub fn resume(bus: &mut Bus, skips_statement: bool) -> Next {
    let mut at = bus.ram.word(map::ERROR_POINT);
    bus.ram.set_word(map::CURRENT_LINE, bus.ram.word(map::ERROR_LINE));
    if skips_statement {
        if bus.ram.get(at) == 0 {
            // This mends the line's number, which a failed search for LOOP leaves wrong.
            let number = lines::number(&bus.ram, at.wrapping_add(1));
            bus.ram.set_word(map::CURRENT_LINE, number);
            at = at.wrapping_add(HEADER_SIZE);
        }
        at = scan::skip_statement(bus, at.wrapping_add(1));
    }
    resume_at(&mut bus.ram, at)
}

/// Only the trap's high byte is put back, so a TRAP in the handler half lasts.
pub fn resume_at(ram: &mut Ram, boundary: u16) -> Next {
    forget_error(ram);
    ram.set(TRAP_HIGH, ram.get(map::SAVED_TRAP_HIGH));
    Next::Boundary(boundary)
}
