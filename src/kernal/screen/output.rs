//! Printing a character: deciding whether it is shown or obeyed, and showing it.

use super::control::{DELETE, INSERT};
use super::{ESCAPE, RETURN, SHIFTED_RETURN, Screen};
use crate::cost::{Cycles, screen as cost};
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

    /// A short cut for `print`: shows the text at `address` for as long as it only fills cells of
    /// this row, and tells how many that was.
    #[inline]
    pub fn print_glyphs(&mut self, address: u16, length: u8) -> u8 {
        let is_plain = self.get(map::INSERT_COUNT) == 0
            && self.get(map::PREVIOUS_CHARACTER) != ESCAPE
            && !self.bus.ram.flag(map::AUTO_INSERT)
            && self.is_on_its_row();
        let most =
            if is_plain { length.min(self.right().saturating_sub(self.column())) } else { 0 };
        let (cell, attribute_cell) = self.cell_addresses();
        let (reversed, attribute) = (self.reversed(), self.attribute());
        let (mut count, mut last) = (0, 0);
        while count < most
            && let character @ (32..=33 | 35..=127 | 160..) =
                self.get(address.wrapping_add(count.into()))
        {
            self.set(cell + u16::from(count), screen_code(character) | reversed);
            self.set(attribute_cell + u16::from(count), attribute);
            (count, last) = (count + 1, character);
        }
        if count > 0 {
            self.bus.spend(cost::GLYPH * Cycles::from(count));
            self.go_to((self.row(), self.column() + count));
            self.set(map::PRINTING, last);
            self.set(map::PREVIOUS_CHARACTER, last);
        }
        count
    }

    #[inline(always)]
    fn reversed(&self) -> u8 {
        if self.get(map::REVERSE) != 0 { REVERSED } else { 0 }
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
        self.write(code | self.reversed());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bus::Bus;
    use crate::memory::Model;
    use crate::ted::{Standard, font};

    #[test]
    fn the_short_cut_for_glyphs_agrees_with_printing_each() {
        const TEXT: u16 = 0x2000;
        let mut random = fastrand::Rng::with_seed(1);
        let mut long = Bus::switched_on(Model::Plus4, Standard::Pal, font::BUILT_IN);
        crate::kernal::screen::reset(&mut long);
        let mut short_cuts = 0;
        for _ in 0..3000 {
            let text: Vec<u8> = (0..random.u8(..50))
                .map(|_| if random.u8(..6) == 0 { random.u8(..) } else { random.u8(32..96) })
                .collect();
            long.ram.write(TEXT, &text);
            if random.u8(..20) == 0 {
                long.ram.set(map::CURSOR_ROW, random.u8(..25));
            }
            let mut short = long.clone();
            let count = Screen::of(&mut short).print_glyphs(TEXT, text.len() as u8);
            text[count.into()..].iter().for_each(|&it| Screen::of(&mut short).print(it));
            text.iter().for_each(|&it| Screen::of(&mut long).print(it));
            assert!(short.ram.tail(0) == long.ram.tail(0), "{text:?}");
            assert_eq!(short.ted.clock.spent_since(0), long.ted.clock.spent_since(0));
            short_cuts += usize::from(count > 1);
        }
        assert!(short_cuts > 500, "{short_cuts}");
    }
}
