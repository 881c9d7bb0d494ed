//! The control codes: cursor moves, colours, modes, delete and insert.

use super::{CLEAR, FLASH_ON, RIGHT, Screen};
use crate::cost::{Cycles, screen as cost};
use crate::memory::map;
use crate::ted::registers::{FONT_BASE, LOWER_CASE};

const LOCK_CASE: u8 = 8;
const UNLOCK_CASE: u8 = 9;
const USE_LOWER_CASE: u8 = 14;
const DOWN: u8 = 17;
const REVERSE_ON: u8 = 18;
const HOME: u8 = 19;
pub(super) const DELETE: u8 = 20;
const FLASH_OFF: u8 = 132;
const USE_UPPER_CASE: u8 = 142;
const UP: u8 = 145;
const REVERSE_OFF: u8 = 146;
pub(super) const INSERT: u8 = 148;
const LEFT: u8 = 157;

/// Each colour code, and the attribute that it selects until the table in RAM is changed.
#[rustfmt::skip]
pub(super) const COLOURS: [(u8, u8); 16] = [
    (144, 0x00), (5, 0x71), (28, 0x32), (159, 0x63), (156, 0x44), (30, 0x35), (31, 0x46),
    (158, 0x77), (129, 0x48), (149, 0x29), (150, 0x5A), (151, 0x6B), (152, 0x5C), (153, 0x6D),
    (154, 0x2E), (155, 0x5F),
];

impl Screen<'_> {
    pub(super) fn obey(&mut self, code: u8) {
        let cycles = match code {
            RIGHT => self.cursor_right(),
            LEFT => self.cursor_left(),
            DOWN => {
                self.next_row();
                self.lose_mark_unless_linked(self.row());
                cost::DOWN
            }
            UP if self.row() <= self.top() => cost::UP_AT_THE_TOP,
            UP => {
                self.lose_mark_unless_linked(self.row());
                self.set_row(self.row() - 1);
                cost::UP
            }
            HOME => {
                if self.get(map::PREVIOUS_CHARACTER) == HOME {
                    self.bus.spend(cost::RESET_WINDOW);
                    self.reset_window();
                }
                self.home();
                cost::HOME
            }
            CLEAR => {
                self.clear();
                cost::clear(self.height())
            }
            DELETE => self.delete(),
            INSERT => {
                self.insert();
                cost::INSERT
            }
            _ => self.change_mode(code),
        };
        self.bus.spend(cycles);
    }

    fn change_mode(&mut self, code: u8) -> Cycles {
        if let Some(entry) = COLOURS.iter().position(|&(known, _)| known == code) {
            let is_fixed = self.bus.ram.flag(map::FIXED_COLOURS);
            let chosen = self.get(map::COLOUR_TABLE + entry as u16);
            self.set(map::TEXT_COLOUR, if is_fixed { COLOURS[entry].1 } else { chosen });
            return cost::colour(entry);
        }
        match code {
            LOCK_CASE => self.bus.ram.update(map::CASE_LOCKED, |lock| lock | 0x80),
            UNLOCK_CASE => self.bus.ram.update(map::CASE_LOCKED, |lock| lock & 0x7F),
            USE_LOWER_CASE => self.bus.ted.set_bits(FONT_BASE, LOWER_CASE, LOWER_CASE),
            USE_UPPER_CASE => self.bus.ted.set_bits(FONT_BASE, LOWER_CASE, 0),
            REVERSE_ON => self.set(map::REVERSE, REVERSE_ON),
            REVERSE_OFF => self.set(map::REVERSE, 0),
            FLASH_ON => self.set(map::FLASH, 0x80),
            FLASH_OFF => self.set(map::FLASH, 0),
            _ => {}
        }
        match code {
            LOCK_CASE | UNLOCK_CASE | USE_LOWER_CASE | USE_UPPER_CASE => cost::CASE_CONTROL,
            _ => cost::OTHER_CONTROL,
        }
    }

    fn cursor_right(&mut self) -> Cycles {
        if !self.forward() {
            return cost::RIGHT;
        }
        self.lose_mark_unless_linked(self.row());
        cost::RIGHT + cost::RIGHT_WRAPS
    }

    fn cursor_left(&mut self) -> Cycles {
        let row = self.row();
        self.back();
        if self.row() == row {
            return cost::LEFT;
        }
        self.lose_mark_unless_linked(row);
        cost::LEFT + cost::LEFT_WRAPS
    }

    /// Pulls the rest of the logical line over the cell before the cursor.
    fn delete(&mut self) -> Cycles {
        let row = self.row();
        if !self.back() {
            return cost::DELETE_NOTHING;
        }
        if self.row() != row {
            self.bus.spend(cost::LEFT_WRAPS);
            self.lose_mark_unless_linked(row);
        }
        let start = self.position();
        let last_row = self.last_row_of_line(start.0).min(self.bottom());
        while self.column() < self.right() || self.row() < last_row {
            self.bus.spend(cost::DELETE_CELL);
            let gap = self.position();
            self.forward();
            self.copy_cell_to(gap);
        }
        self.write(b' ');
        self.go_to(start);
        cost::DELETE + cost::DELETE_ROW * Cycles::from(last_row.saturating_sub(start.0))
    }

    /// Opens a gap at the cursor, in which the next character is shown even if it is a control.
    pub(super) fn insert(&mut self) {
        let (row, column) = self.position();
        self.go_to_end_of_text();
        let mut start = (row, column);
        // A blank row that continues a line above the window counts as past the end of the text.
        let is_blank = self.cell().0 == b' ' && self.left() < self.right();
        let is_past_end = is_blank && self.first_row_of_line(self.row()) < self.row();
        if self.position() >= start && !is_past_end {
            let rows_down = self.row() - row;
            if !self.advance() {
                return self.go_to(start);
            }
            let mut gap = self.position();
            self.back();
            // The line may have scrolled.
            start = (self.row().saturating_sub(rows_down).max(self.top()), column);
            let rows = Cycles::from(gap.0.saturating_sub(start.0));
            self.bus.spend(cost::INSERT_PUSHES + cost::INSERT_ROW * rows);
            loop {
                self.bus.spend(cost::INSERT_CELL);
                self.copy_cell_to(gap);
                gap = self.position();
                if gap <= start || !self.back() {
                    break;
                }
            }
            self.write(b' ');
        }
        self.go_to(start);
        self.bus.ram.update(map::INSERT_COUNT, |count| count.saturating_add(1));
    }

    fn copy_cell_to(&mut self, position: (u8, u8)) {
        let (here, cell) = (self.position(), self.cell());
        self.go_to(position);
        self.set_cell(cell);
        self.go_to(here);
    }
}
