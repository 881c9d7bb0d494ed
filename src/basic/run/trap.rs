//! Errors and the STOP key: trapping them, reporting them and resuming after them.

use super::{Basic, Cause, Flow};
use crate::basic::cache;
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::basic::text::scan;
use crate::cost::statements as cost;
use crate::cpu::vectors;
use crate::error::{Error, Result, require};
use crate::kernal::{interrupt, keyboard};
use crate::memory::map;
use crate::ted::registers as reg;

/// As the high byte of the trap's line, or of the line of the last error.
const NONE: u8 = 0xFF;
const TRAP_HIGH: u16 = map::TRAP_LINE + 1;

impl Basic {
    /// A trapped error tidies nothing, so each one can leak a string temporary.
    pub(super) fn raise(&mut self, error: Error) {
        self.unwind();
        if !vectors::is_stock(&self.bus.ram, vectors::ERROR) {
            // READY takes the same vector, and will say so.
            self.next_op = cache::READY;
            return;
        }
        let (is_running, ram) = (self.is_running(), &mut self.bus.ram);
        ram.set(map::ERROR_NUMBER, error.number());
        if is_running {
            ram.set_word(map::ERROR_LINE, ram.word(map::CURRENT_LINE));
            ram.set_word(map::ERROR_POINT, ram.word(map::RESTART_POINT));
        }
        if !is_running || !self.is_trapping() || error == Error::UndefinedStatement {
            return self.report(error);
        }
        let line = self.bus.ram.word(map::TRAP_LINE);
        self.bus.ram.set(map::SAVED_TRAP_HIGH, self.bus.ram.get(TRAP_HIGH));
        self.bus.spend(cost::TRAPPED);
        self.disarm_trap();
        match self.find_line(line) {
            Ok(handler) => self.pass_boundary(handler),
            Err(missing) => self.raise(missing),
        }
    }

    fn report(&mut self, error: Error) {
        self.record_fault(Cause::Error(error));
        self.show_text_screen();
        self.deselect();
        self.heap().drop_temporaries();
        self.bus.ram.set(map::PLAIN_NAMES, 0);
        self.forbid_continuing();
        self.bus.spend(cost::REPORT + cost::find_message(error));
        self.print_text(b"\r?");
        self.print_text(error.message().as_bytes());
        self.print_text(b" ERROR");
        self.finish_report();
    }

    fn finish_report(&mut self) {
        if let Some(line) = self.current_line() {
            self.print_text(b" IN ");
            self.print_line_number(line);
        }
        self.next_op = cache::READY;
    }

    pub(super) fn show_text_screen(&mut self) {
        self.bus.ram.set(map::GRAPHIC_MODE, 0);
        let ted = &mut self.bus.ted;
        ted.set_bits(reg::CONTROL_1, reg::BITMAP_MODE, 0);
        ted.set_bits(reg::CONTROL_2, reg::MULTICOLOUR, 0);
        ted.set_bits(reg::BITMAP_BASE, 0, reg::PATTERNS_FROM_ROM);
        ted.set(reg::SCREEN_BASE, interrupt::TEXT_SCREEN_BASE);
    }

    pub(super) fn obey_stop_key(&mut self) {
        self.bus.ram.set(map::KEY_COUNT, 0);
        self.files.select_defaults(&mut self.bus);
        if self.is_trapping() {
            self.next_op = cache::AWAIT_STOP_RELEASE;
        } else {
            self.stop();
        }
    }

    /// With a TRAP armed, STOP raises its error only once it has been let go.
    pub fn awaits_stop_release(&self) -> bool {
        self.next_op == cache::AWAIT_STOP_RELEASE
    }

    pub(super) fn await_stop_release(&mut self) -> Flow {
        if self.bus.ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN {
            return self.sleep();
        }
        Err(Error::Break.into())
    }

    pub(super) fn stop(&mut self) {
        self.end();
        self.bus.spend(cost::REPORT);
        self.print_text(b"\r\nBREAK");
        self.finish_report();
    }

    fn is_trapping(&self) -> bool {
        self.bus.ram.get(TRAP_HIGH) != NONE
    }

    pub(super) fn disarm_trap(&mut self) {
        self.bus.ram.set(TRAP_HIGH, NONE);
    }

    pub(super) fn has_error(&self) -> bool {
        self.bus.ram.get(map::ERROR_LINE + 1) != NONE
    }

    pub(super) fn forget_error(&mut self) {
        self.bus.ram.set_array(map::ERROR_NUMBER, [NONE; 3]);
    }

    pub(super) fn require_error(&self) -> Result<()> {
        require(self.has_error(), Error::CantResume)
    }

    /// The error point is a boundary, so after THEN it is the whole IF that is tried again.
    pub(super) fn resume(&mut self, skips_statement: bool) {
        let mut at = self.bus.ram.word(map::ERROR_POINT);
        self.bus.ram.set_word(map::CURRENT_LINE, self.bus.ram.word(map::ERROR_LINE));
        if skips_statement {
            if self.bus.ram.get(at) == 0 {
                // This mends the line's number, which a failed search for LOOP leaves wrong.
                let number = lines::number(&self.bus.ram, at.wrapping_add(1));
                self.bus.ram.set_word(map::CURRENT_LINE, number);
                at = at.wrapping_add(HEADER_SIZE);
            }
            at = scan::skip_statement(&mut self.bus, at.wrapping_add(1));
        }
        self.resume_at(at);
    }

    /// Only the trap's high byte is put back, so a TRAP in the handler half lasts.
    pub(super) fn resume_at(&mut self, boundary: u16) {
        self.forget_error();
        self.bus.ram.set(TRAP_HIGH, self.bus.ram.get(map::SAVED_TRAP_HIGH));
        self.pass_boundary(boundary);
    }
}
