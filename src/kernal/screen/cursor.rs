//! The cursor, the cell under it, and the *mark*, which remembers where input began.

use super::Screen;
use super::rows::row_offset;
use crate::cost::screen as cost;
use crate::memory::map;

/// A row and a column.
pub(super) type Position = (u8, u8);
/// A screen code and its attribute.
pub(super) type Cell = (u8, u8);

const MARK_LOST: u8 = 0x80;

impl Screen<'_> {
    #[inline(always)]
    pub fn row(&self) -> u8 {
        self.get(map::CURSOR_ROW)
    }

    #[inline(always)]
    pub fn column(&self) -> u8 {
        self.get(map::CURSOR_COLUMN)
    }

    pub(super) fn position(&self) -> Position {
        (self.row(), self.column())
    }

    /// Cells are reached through the row's address, so `poke205,r` acts only once this has run.
    #[inline(always)]
    pub(super) fn set_row(&mut self, row: u8) {
        self.set(map::CURSOR_ROW, row);
        self.bus.ram.set_word(map::ROW_ADDRESS, map::SCREEN + row_offset(row));
        self.bus.ram.set_word(map::ROW_ATTRIBUTE_ADDRESS, map::ATTRIBUTES + row_offset(row));
    }

    #[inline(always)]
    pub(super) fn is_on_its_row(&self) -> bool {
        self.bus.ram.word(map::ROW_ADDRESS) == map::SCREEN + row_offset(self.row())
    }

    #[inline]
    pub(super) fn go_to(&mut self, (row, column): Position) {
        self.set_row(row);
        self.set(map::CURSOR_COLUMN, column);
    }

    /// What CHAR and the PLOT routine do, which also resets the window.
    pub fn place_cursor(&mut self, row: u8, column: u8) {
        self.reset_window();
        self.go_to((row, column));
        self.set_mark();
    }

    pub(super) fn home(&mut self) {
        self.go_to((self.top(), self.left()));
        self.set_mark();
    }

    pub(super) fn set_mark(&mut self) {
        self.bus.ram.set_array(map::MARK_ROW, [self.row(), self.column()]);
    }

    pub(super) fn lose_mark(&mut self) {
        self.bus.ram.update(map::MARK_ROW, |row| row >> 1 | MARK_LOST);
    }

    pub(super) fn lose_mark_unless_linked(&mut self, row: u8) {
        if !self.is_linked(row) {
            self.lose_mark();
        }
    }

    /// The addresses of the cursor's screen code and attribute.
    #[inline(always)]
    pub(super) fn cell_addresses(&self) -> (u16, u16) {
        let row = self.bus.ram.word(map::ROW_ADDRESS);
        let attribute_row = map::ATTRIBUTES | row & 0x3FF;
        (row.wrapping_add(self.column().into()), attribute_row + u16::from(self.column()))
    }

    pub(super) fn cell(&self) -> Cell {
        let (code, attribute) = self.cell_addresses();
        (self.get(code), self.get(attribute))
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, (code, attribute): Cell) {
        let addresses = self.cell_addresses();
        self.set(addresses.0, code);
        self.set(addresses.1, attribute);
    }

    /// Writes a screen code in the current colour and flash.
    #[inline(always)]
    pub(super) fn write(&mut self, code: u8) {
        self.set_cell((code, self.attribute()));
    }

    #[inline(always)]
    pub(super) fn attribute(&self) -> u8 {
        self.get(map::TEXT_COLOUR) | self.get(map::FLASH)
    }

    pub(super) fn scrolls(&self) -> bool {
        !self.bus.ram.flag(map::SCROLL_MODE)
    }

    pub(super) fn next_row(&mut self) {
        if self.row() >= self.bottom() {
            if !self.scrolls() {
                return self.set_row(self.top());
            }
            self.scroll_up();
        }
        self.set_row(self.row().wrapping_add(1));
    }

    /// True if that started a row.
    #[inline]
    pub(super) fn forward(&mut self) -> bool {
        let wraps = self.column() >= self.right();
        if wraps {
            self.next_row();
        }
        self.set(map::CURSOR_COLUMN, if wraps { self.left() } else { self.column() + 1 });
        wraps
    }

    /// False in the window's first cell, where it stays.
    pub(super) fn back(&mut self) -> bool {
        if self.column() > self.left() {
            self.set(map::CURSOR_COLUMN, self.column() - 1);
        } else if self.row() > self.top() {
            self.go_to((self.row() - 1, self.right()));
        } else {
            return false;
        }
        true
    }

    /// Goes to the logical line's last character, or to its start if it has none.
    pub(super) fn go_to_end_of_text(&mut self) {
        let (first, mut row) = (self.first_row_of_line(self.row()), self.row());
        let mut cycles = cost::ROW_STEPPED_DOWN * i32::from(self.last_row_of_line(row) - row);
        row = self.last_row_of_line(row);
        let (left, right) = (self.left().min(self.right()), self.right());
        let column = loop {
            let cells = self.bus.ram.slice(map::SCREEN + row_offset(row), usize::from(right) + 1);
            let found = (left..=right).rev().find(|&column| cells[usize::from(column)] != b' ');
            cycles += cost::TRAILING_BLANK * i32::from(right - found.unwrap_or(left));
            match found {
                Some(column) => break column,
                None if row == first || row <= self.top() => {
                    cycles += cost::BLANK_LINE;
                    break left;
                }
                None => (row, cycles) = (row - 1, cycles + cost::ROW_STEPPED_BACK),
            }
        };
        self.bus.spend(cycles);
        self.go_to((row, column));
        self.set(map::END_OF_TEXT_COLUMN, column);
    }
}
