//! Starting and stopping: power-on, NEW, CLR, RUN, END and CONT.

use super::Basic;
use super::routines::{FROM_INTEGER, TO_INTEGER};
use crate::basic::cache;
use crate::basic::store::stack;
use crate::basic::text::edit;
use crate::cost::statements as cost;
use crate::error::{Error, Result, require};
use crate::kernal::boot;
use crate::kernal::screen::{CLEAR, Screen};
use crate::memory::map;
use crate::ted::Ted;

const RUNNING: u8 = 0x80;
pub const PEEK_RAM: u8 = 63;
/// A jump to the routine that raises ILLEGAL QUANTITY.
const NO_USR_ROUTINE: [u8; 3] = [0x4C, 0x1C, 0x99];
const MISSING_VARIABLE: [u8; 5] = [0, 0, 0, 0x78, 0x8D];
const BOOT_BYTES: [(u16, u8); 6] = [
    (map::PEEK_BANK, PEEK_RAM),
    (map::MULTICOLOUR_1, 0x36),
    (map::FOREGROUND, 0x10),
    (map::CHAR_FONT_PAGE, 0xD0),
    (map::SPLIT_FONT_SOURCE, 0x04),
    (map::BITMAP_SCREEN_BASE, 0x18),
];

impl Basic {
    pub(super) fn boot(&mut self) {
        boot::power_on(&mut self.bus);
        self.start_basic();
    }

    pub(super) fn start_basic(&mut self) {
        self.watch_statement_hooks();
        let ram = &mut self.bus.ram;
        for (address, byte) in BOOT_BYTES {
            ram.set(address, byte);
        }
        ram.set_array(map::USR_JUMP, NO_USR_ROUTINE);
        ram.set_word(map::CONVERSIONS, TO_INTEGER);
        ram.set_word(map::CONVERSIONS + 2, FROM_INTEGER);
        ram.set_array(map::MISSING_VARIABLE, MISSING_VARIABLE);
        ram.set_word(map::TEXT_START, map::PROGRAM);
        ram.set_word(map::HEAP_TOP, ram.word(map::MEMORY_TOP));
        self.erase_program();
        let free = self.room_for_text();
        self.print_text(format!("\r PLUS4 BASIC V3.5 {free} BYTES FREE\r").as_bytes());
    }

    /// Time counts from when the machine is ready, not from power-on.
    pub(super) fn restart_time(&mut self) {
        self.bus.ted = Ted::new();
    }

    pub fn room_for_text(&self) -> usize {
        self.bus.ram.word(map::HEAP_TOP).saturating_sub(self.bus.ram.word(map::TEXT_START)).into()
    }

    /// Clears the screen and RUNs `text`, which must be linked for the start of BASIC, and fit.
    pub fn start(&mut self, text: &[u8]) {
        Screen::of(&mut self.bus).print(CLEAR);
        self.restart_time();
        self.put_text(text);
        self.run_from_start();
    }

    /// Takes over the program of a machine that has been reset.
    pub fn inherit_text(&mut self, old: &Self) {
        let [start, end] = [map::TEXT_START, map::VARIABLES_START].map(|at| old.bus.ram.word(at));
        let text: Vec<u8> =
            (start..end).take(self.room_for_text()).map(|at| old.bus.ram.get(at)).collect();
        self.put_text(&text);
        edit::relink(&mut self.bus);
        self.clear();
        self.has_typed_lines = old.has_typed_lines;
    }

    fn put_text(&mut self, text: &[u8]) {
        self.bus.ram.write(map::PROGRAM, text);
        self.bus.ram.set_word(map::VARIABLES_START, map::PROGRAM + text.len() as u16);
    }

    pub(super) fn erase_program(&mut self) {
        self.has_typed_lines = false;
        let (start, ram) = (self.bus.ram.word(map::TEXT_START), &mut self.bus.ram);
        ram.set_word(start, 0);
        ram.set_word(map::VARIABLES_START, start.wrapping_add(2));
        ram.set(map::TRACE, 0);
        self.clear();
    }

    pub(super) fn clear(&mut self) {
        self.bus.spend(cost::CLR);
        self.files.forget_all(&mut self.bus);
        let ram = &mut self.bus.ram;
        ram.set(map::DISK_STATUS, 0);
        ram.set_word(map::ARRAYS_START, ram.word(map::VARIABLES_START));
        ram.set_word(map::ARRAYS_END, ram.word(map::VARIABLES_START));
        ram.set_word(map::HEAP_BOTTOM, ram.word(map::HEAP_TOP));
        ram.set_array(map::PUDEF, *b" ,.$");
        ram.set(map::PLAIN_NAMES, 0);
        stack::set_top(ram, map::STACK_TOP);
        self.heap().drop_temporaries();
        self.bus.ram.set_word(map::DATA_POINTER, self.first_boundary());
        self.disarm_trap();
        self.forget_error();
        self.forbid_continuing();
    }

    /// The zero before the program.
    pub(super) fn first_boundary(&self) -> u16 {
        self.bus.ram.word(map::TEXT_START).wrapping_sub(1)
    }

    pub(super) fn run_from_start(&mut self) {
        self.clear();
        self.enter_run_mode();
        self.pass_boundary(self.first_boundary());
    }

    pub(super) fn enter_run_mode(&mut self) {
        self.bus.ram.set(map::RUN_MODE, RUNNING);
        self.bus.ram.set(map::MESSAGES, 0);
        self.bus.ram.set_word(map::AUTO_STEP, 0);
    }

    pub(super) fn end(&mut self) {
        if let Some(line) = self.current_line() {
            self.bus.ram.set_word(map::RESTART_POINT, self.here());
            self.bus.ram.set_word(map::CONT_LINE, line);
        }
        self.next_op = cache::READY;
    }

    pub(super) fn forbid_continuing(&mut self) {
        self.bus.ram.set(map::RESTART_POINT + 1, 0);
    }

    pub(super) fn continue_program(&mut self) -> Result<()> {
        let at = self.bus.ram.word(map::RESTART_POINT);
        require(at > 0xFF, Error::CantContinue)?;
        self.bus.ram.set_word(map::CURRENT_LINE, self.bus.ram.word(map::CONT_LINE));
        self.enter_run_mode();
        self.pass_boundary(at);
        Ok(())
    }
}
