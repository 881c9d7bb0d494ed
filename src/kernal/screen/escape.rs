//! The commands that follow ESC.

use super::{COLUMNS, ROWS, Screen};
use crate::cost::{Cycles, screen as cost};
use crate::memory::map;

impl Screen<'_> {
    pub(super) fn escape(&mut self, command: u8) {
        self.bus.spend(cost::escape_command(command));
        let cursor = self.position();
        match command {
            b'A' => self.set(map::AUTO_INSERT, 0xFF),
            b'C' => self.set(map::AUTO_INSERT, 0),
            b'T' => self.set_window(cursor, (self.bottom(), self.right())),
            b'B' => self.set_window((self.top(), self.left()), cursor),
            b'D' => self.delete_line(),
            b'I' => {
                self.insert_row(self.row());
                self.go_to((self.row(), self.left()));
            }
            b'J' => self.go_to_start_of_line(),
            b'K' => self.go_to_end_of_text(),
            b'L' => self.set(map::SCROLL_MODE, 0),
            b'M' => self.set(map::SCROLL_MODE, 0x80),
            b'N' | b'R' => {
                self.reset_window();
                self.clear();
                if command == b'R' {
                    self.set_window((1, 1), (ROWS - 2, COLUMNS - 2));
                    self.home();
                }
            }
            b'O' => self.end_modes(),
            b'P' => self.erase_to_start(),
            b'Q' => self.erase_to_end(),
            b'V' => {
                self.scroll_up();
                self.go_to(cursor);
            }
            b'W' => {
                self.insert_row(self.top());
                self.set_linked(self.top(), false);
            }
            _ => {}
        }
    }

    fn go_to_start_of_line(&mut self) {
        let first = self.first_row_of_line(self.row());
        self.bus.spend(cost::ROW_STEPPED_UP * Cycles::from(self.row() - first));
        self.go_to((first, self.left()));
    }

    fn delete_line(&mut self) {
        self.go_to_start_of_line();
        let (first, last) = (self.row(), self.last_row_of_line(self.row()));
        self.bus.spend(cost::DELETE_LINE_ROW * Cycles::from(last - first));
        for _ in first..=last {
            self.pull_up_rows(first);
        }
        self.set_linked(first, false);
        self.lose_mark();
    }

    /// The new row takes the link of the one that it displaces.
    fn insert_row(&mut self, row: u8) {
        let linked = self.is_linked(row);
        self.open_row(row);
        self.set_linked(row, linked);
        self.lose_mark_unless_linked(row);
    }

    fn erase_to_start(&mut self) {
        let (cursor, start) = (self.position(), (self.first_row_of_line(self.row()), self.left()));
        self.bus.spend(cost::BLANK_ROW * Cycles::from(cursor.0 - start.0));
        loop {
            self.bus.spend(cost::BLANK_CELL);
            self.write(b' ');
            if self.position() <= start || !self.back() {
                break self.go_to(cursor);
            }
        }
    }

    fn erase_to_end(&mut self) {
        let mut column = self.column();
        for row in self.row()..=self.last_row_of_line(self.row()) {
            self.bus.spend(cost::clear_row(usize::from(self.right().saturating_sub(column)) + 1));
            self.fill_row_from(row, column);
            column = self.left();
        }
    }
}
