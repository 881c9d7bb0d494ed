//! Printing a character: deciding whether it is shown or obeyed, and showing it.

use super::control::{DELETE, INSERT};
use super::{ESCAPE, RETURN, SHIFTED_RETURN, Screen};
use crate::cost::screen as cost;
use crate::memory::map;
use crate::petscii::screen_code;

const REVERSED: u8 = 0x80;

impl Screen<'_> {
    #[inline]
    pub fn print(&mut self, character: u8) {
        let inserting = self.get(map::INSERT_COUNT) > 0;
        let quoted = self.get(map::QUOTE_MODE) != 0;
        self.set(map::PRINTING, character);
        match character {
            RETURN | SHIFTED_RETURN => self.carriage_return(),
            _ if self.get(map::PREVIOUS_CHARACTER) == ESCAPE => self.escape(character & 0x7F),
            32..=127 | 160.. => {
                if character == b'"' {
                    self.bus.ram.update(map::QUOTE_MODE, |mode| mode ^ 1);
                }
                self.put(screen_code(character));
            }
            ESCAPE => self.bus.spend(cost::ESCAPE),
            DELETE if !inserting => self.obey(character),
            INSERT if !quoted => self.obey(character),
            _ if inserting || quoted => self.put(screen_code(character)),
            _ => self.obey(character),
        }
        self.set(map::PREVIOUS_CHARACTER, character);
        if self.get(map::INSERT_COUNT) > 0 {
            self.set(map::QUOTE_MODE, 0);
        }
    }

    #[inline(always)]
    fn put(&mut self, code: u8) {
        self.bus.spend(cost::GLYPH);
        self.bus.ram.update(map::INSERT_COUNT, |count| count.saturating_sub(1));
        if self.bus.ram.flag(map::AUTO_INSERT) {
            self.bus.spend(cost::AUTO_INSERT);
            self.insert();
            self.set(map::INSERT_COUNT, 0);
        }
        self.write(if self.get(map::REVERSE) != 0 { code | REVERSED } else { code });
        self.advance();
    }

    /// Steps past a cell just written. At the row's end that extends the logical line, pushing
    /// the rest of the screen down. False if there is nowhere to go.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> bool {
        if self.column() < self.right() {
            self.go_to((self.row(), self.column() + 1));
            return true;
        }
        self.wrap()
    }

    fn wrap(&mut self) -> bool {
        if self.row() >= self.bottom() && !self.scrolls() {
            return false;
        }
        self.bus.spend(cost::WRAP);
        self.forward();
        if self.is_linked(self.row()) {
            self.bus.spend(cost::WRAP_LINKED);
        } else if self.makes_links() {
            self.open_row(self.row());
        }
        true
    }

    /// Leaves the whole logical line, so 40 characters and a return leave no blank row.
    fn carriage_return(&mut self) {
        self.bus.spend(cost::RETURN);
        self.go_to_end_of_text();
        self.set_linked(self.row().wrapping_add(1), false);
        self.set(map::CURSOR_COLUMN, self.left());
        self.next_row();
        self.end_modes();
    }

    pub(super) fn end_modes(&mut self) {
        for mode in [map::REVERSE, map::FLASH, map::QUOTE_MODE, map::INSERT_COUNT] {
            self.set(mode, 0);
        }
    }
}
