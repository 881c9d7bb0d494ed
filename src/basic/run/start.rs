//! Starting and stopping: power-on, NEW, CLR, RUN, END and CONT.

use super::console::Console;
use super::memory::PEEK_RAM;
use super::{Interpreter, Next, READY, trap, vectors};
use crate::basic::store::heap::Heap;
use crate::basic::store::stack;
use crate::basic::text::{edit, lines};
use crate::bus::Bus;
use crate::cost::statements as cost;
use crate::error::{Error, Result, require};
use crate::kernal::boot;
use crate::kernal::entry::{self, FROM_INTEGER, TO_INTEGER};
use crate::kernal::files::Files;
use crate::kernal::screen::{CLEAR, Screen};
use crate::memory::{Ram, map};
use crate::ted::Ted;

const RUNNING: u8 = 0x80;
/// JMP to the error.
const NO_USR_ROUTINE: [u8; 3] = {
    let [low, high] = entry::ILLEGAL_QUANTITY.to_le_bytes();
    [0x4C, low, high]
};
const MISSING_VARIABLE: [u8; 5] = [0, 0, 0, 0x78, 0x8D];
const BOOT_BYTES: [(u16, u8); 6] = [
    (map::PEEK_BANK, PEEK_RAM),
    (map::MULTICOLOUR_1, 0x36),
    (map::FOREGROUND, 0x10),
    (map::CHAR_FONT_PAGE, 0xD0),
    (map::SPLIT_FONT_SOURCE, 0x04),
    (map::BITMAP_SCREEN_BASE, 0x18),
];

/// What the machine asks of BASIC from outside.
impl Interpreter<'_> {
    /// Time counts from when the machine is ready, not from power-on.
    pub fn switch_on(&mut self) {
        power_on(&mut self.console());
        self.bus.ted = Ted::switched_on(self.bus.ted.standard());
        self.go(READY);
    }

    /// Clears the screen and RUNs `text`, which must be linked for the start of BASIC, and fit.
    pub fn start(&mut self, text: &[u8]) {
        Screen::of(self.bus).print(CLEAR);
        self.bus.ted = Ted::switched_on(self.bus.ted.standard());
        put_text(&mut self.bus.ram, text);
        let next = run(self.bus, self.files);
        self.go(next);
    }

    /// Replaces the program with `text`, which must fit, as typing it at READY would.
    pub fn replace_text(&mut self, text: &[u8]) {
        put_text(&mut self.bus.ram, text);
        edit::relink(self.bus);
        clear(self.bus, self.files);
    }

    /// Makes the next boundary look at everything, as it must when the caches are new.
    pub fn distrust_caches(&mut self) {
        vectors::watch_statement_hooks(&mut self.bus.ram);
        self.bus.ram.presume_changes();
    }
}

pub fn power_on(console: &mut Console) {
    boot::power_on(console.bus);
    cold_start(console);
}

pub fn cold_start(console: &mut Console) {
    let ram = &mut console.bus.ram;
    vectors::watch_statement_hooks(ram);
    for (address, byte) in BOOT_BYTES {
        ram.set(address, byte);
    }
    ram.set_array(map::USR_JUMP, NO_USR_ROUTINE);
    ram.set_word(map::CONVERSIONS, TO_INTEGER);
    ram.set_word(map::CONVERSIONS + 2, FROM_INTEGER);
    ram.set_array(map::MISSING_VARIABLE, MISSING_VARIABLE);
    ram.set_word(map::TEXT_START, map::PROGRAM);
    ram.set_word(map::HEAP_TOP, ram.word(map::MEMORY_TOP));
    erase_program(console.bus, console.files);
    let free = room_for_text(&console.bus.ram);
    console.print_text(format!("\r PLUS4 BASIC V3.5 {free} BYTES FREE\r").as_bytes());
}

pub fn room_for_text(ram: &Ram) -> usize {
    ram.word(map::HEAP_TOP).saturating_sub(ram.word(map::TEXT_START)).into()
}

/// What SAVE would write, wherever the program now lies.
pub fn program_text(ram: &Ram) -> &[u8] {
    let [start, end] = [map::TEXT_START, map::VARIABLES_START].map(|at| ram.word(at));
    ram.slice(start, end.saturating_sub(start).into())
}

fn put_text(ram: &mut Ram, text: &[u8]) {
    let start = ram.word(map::TEXT_START);
    ram.write(start, text);
    ram.set_word(map::VARIABLES_START, start.wrapping_add(text.len() as u16));
}

pub fn erase_program(bus: &mut Bus, files: &mut Files) {
    let start = bus.ram.word(map::TEXT_START);
    bus.ram.set_word(start, 0);
    bus.ram.set_word(map::VARIABLES_START, start.wrapping_add(2));
    bus.ram.set(map::TRACE, 0);
    clear(bus, files);
}

pub fn clear(bus: &mut Bus, files: &mut Files) {
    bus.spend(cost::CLR);
    files.forget_all(bus);
    Heap::of(bus).drop_temporaries();
    let ram = &mut bus.ram;
    ram.set(map::DISK_STATUS, 0);
    ram.set_word(map::ARRAYS_START, ram.word(map::VARIABLES_START));
    ram.set_word(map::ARRAYS_END, ram.word(map::VARIABLES_START));
    ram.set_word(map::HEAP_BOTTOM, ram.word(map::HEAP_TOP));
    ram.set_array(map::PUDEF, *b" ,.$");
    ram.set(map::PLAIN_NAMES, 0);
    stack::set_top(ram, map::STACK_TOP);
    restore_data(ram);
    trap::disarm(ram);
    trap::forget_error(ram);
    forbid_continuing(ram);
}

/// The zero before the program.
pub fn first_boundary(ram: &Ram) -> u16 {
    ram.word(map::TEXT_START).wrapping_sub(1)
}

pub fn restore_data(ram: &mut Ram) {
    ram.set_word(map::DATA_POINTER, first_boundary(ram));
}

pub(super) fn run(bus: &mut Bus, files: &mut Files) -> Next {
    clear(bus, files);
    enter_run_mode(&mut bus.ram);
    Next::Boundary(first_boundary(&bus.ram))
}

#[cold]
pub fn enter_run_mode(ram: &mut Ram) {
    ram.set(map::RUN_MODE, RUNNING);
    ram.set(map::MESSAGES, 0);
    ram.set_word(map::AUTO_STEP, 0);
}

pub(super) fn end(ram: &mut Ram, here: u16) -> Next {
    if let Some(line) = lines::current(ram) {
        ram.set_word(map::RESTART_POINT, here);
        ram.set_word(map::CONT_LINE, line);
    }
    READY
}

pub fn forbid_continuing(ram: &mut Ram) {
    ram.set(map::RESTART_POINT + 1, 0);
}

pub(super) fn continue_program(ram: &mut Ram) -> Result<Next> {
    let at = ram.word(map::RESTART_POINT);
    require(at > 0xFF, Error::CantContinue)?;
    ram.set_word(map::CURRENT_LINE, ram.word(map::CONT_LINE));
    enter_run_mode(ram);
    Ok(Next::Boundary(at))
}
