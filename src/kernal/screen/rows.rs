//! Whole rows: the window, the links, clearing, scrolling and opening.

use super::{COLUMNS, ROWS, Screen};
use crate::cost::{Cycles, screen as cost};
use crate::memory::map;
use crate::ted::Key;

/// A bit of `map::SCROLL_MODE`.
const NO_NEW_LINKS: u8 = 0x40;

/// A row past the screen, which only POKE can ask for, stays within the screen's kilobyte.
#[inline(always)]
pub(super) fn row_offset(row: u8) -> u16 {
    u16::from(row) * u16::from(COLUMNS) % 1024
}

impl Screen<'_> {
    #[inline(always)]
    pub(super) fn top(&self) -> u8 {
        self.get(map::WINDOW_TOP)
    }

    #[inline(always)]
    pub(super) fn bottom(&self) -> u8 {
        self.get(map::WINDOW_BOTTOM)
    }

    #[inline(always)]
    pub(super) fn left(&self) -> u8 {
        self.get(map::WINDOW_LEFT)
    }

    #[inline(always)]
    pub(super) fn right(&self) -> u8 {
        self.get(map::WINDOW_RIGHT)
    }

    fn width(&self) -> usize {
        usize::from(self.right().saturating_sub(self.left())) + 1
    }

    pub(super) fn height(&self) -> u8 {
        self.bottom().saturating_sub(self.top()).saturating_add(1)
    }

    pub fn reset_window(&mut self) {
        self.set_window((0, 0), (ROWS - 1, COLUMNS - 1));
    }

    /// Corners are a row and a column.
    pub(super) fn set_window(&mut self, (top, left): (u8, u8), (bottom, right): (u8, u8)) {
        self.bus.ram.set_array(map::WINDOW_BOTTOM, [bottom, top, left, right]);
        self.set_links(0);
    }

    /// Row 0 is the top bit.
    fn links(&self) -> u32 {
        u32::from_be_bytes(self.bus.ram.array(map::LINKS))
    }

    fn set_links(&mut self, links: u32) {
        self.bus.ram.set_array(map::LINKS, links.to_be_bytes());
    }

    pub(super) fn is_linked(&self, row: u8) -> bool {
        self.links() & link_bit(row) != 0
    }

    pub(super) fn set_linked(&mut self, row: u8, linked: bool) {
        let bit = if linked && self.makes_links() { link_bit(row) } else { 0 };
        self.set_links(self.links() & !link_bit(row) | bit);
    }

    pub(super) fn makes_links(&self) -> bool {
        self.get(map::SCROLL_MODE) & NO_NEW_LINKS == 0
    }

    pub(super) fn first_row_of_line(&self, row: u8) -> u8 {
        (1..=row).rev().find(|&row| !self.is_linked(row)).unwrap_or(0)
    }

    pub(super) fn last_row_of_line(&self, row: u8) -> u8 {
        (row..u8::MAX).find(|&row| !self.is_linked(row + 1)).unwrap_or(row)
    }

    pub fn clear(&mut self) {
        for row in self.top()..=self.bottom() {
            self.clear_row(row);
        }
        self.home();
    }

    pub fn clear_row(&mut self, row: u8) {
        self.bus.spend(cost::clear_row(self.width()));
        self.set_linked(row, false);
        self.fill_row_from(row, self.left());
    }

    pub(super) fn fill_row_from(&mut self, row: u8, column: u8) {
        let (start, colour) = (row_offset(row) + u16::from(column), self.get(map::TEXT_COLOUR));
        let cells = usize::from(self.right().saturating_sub(column)) + 1;
        self.bus.ram.fill(map::SCREEN + start, cells, b' ');
        self.bus.ram.fill(map::ATTRIBUTES + start, cells, colour);
    }

    /// The cursor and the mark go up with their text.
    pub fn scroll_up(&mut self) {
        loop {
            let (top, below_top) = (self.top(), self.top().wrapping_add(1));
            let below = below_top..=self.bottom();
            let linked = below.clone().take_while(|&row| self.is_linked(row)).count();
            if linked == below.len() {
                self.set_linked(below_top, false);
            }
            self.bus.spend(cost::SCROLL + cost::SCROLL_LINK * linked as Cycles);
            if self.height() < ROWS || self.width() < COLUMNS.into() {
                self.bus.spend(cost::SCROLL_WINDOW);
            }
            self.pull_up_rows(top);
            self.set_row(self.row().wrapping_sub(1));
            self.bus.ram.update(map::MARK_ROW, |row| row.wrapping_sub(1));
            let goes_on = self.is_linked(top) && self.bus.ram.flag(map::SCROLL_WHOLE_LINES);
            self.set_linked(top, false);
            if !goes_on {
                break;
            }
        }
    }

    /// Loses the row `top` and clears the window's last.
    pub(super) fn pull_up_rows(&mut self, top: u8) {
        self.move_rows(top.saturating_add(1), top, self.bottom().saturating_sub(top));
        self.clear_row(self.bottom());
        let last_key_row = self.bus.ted.matrix.scan() >> 56 << 56;
        if last_key_row == Key::COMMODORE.bit() {
            self.bus.spend(cost::SLOW_SCROLL);
        }
    }

    /// Makes `row` an empty continuation of the row above, losing the window's last.
    pub(super) fn open_row(&mut self, row: u8) {
        self.bus.spend(cost::OPEN_ROW);
        let mark = self.get(map::MARK_ROW);
        if (row..0x80).contains(&mark) {
            self.set(map::MARK_ROW, mark + 1);
        }
        self.move_rows(row, row.saturating_add(1), self.bottom().saturating_sub(row));
        self.clear_row(row);
        self.set_linked(row, true);
    }

    /// Moves `count` rows by one, with their links.
    fn move_rows(&mut self, from: u8, to: u8, count: u8) {
        let (left, width) = (u16::from(self.left()), self.width());
        self.bus.spend(cost::move_row(width) * i32::from(count));
        let links = if to < from { self.links() << 1 } else { self.links() >> 1 };
        let moved = (0..count).fold(0, |bits, row| bits | link_bit(to.wrapping_add(row)));
        let kept = if self.makes_links() { links & moved } else { 0 };
        self.bus.spend(cost::MOVE_LINK * kept.count_ones() as Cycles);
        self.set_links(self.links() & !moved | kept);
        let mut copy = |row: u8, cells: usize| {
            let [from, to] = [from, to].map(|first| row_offset(first.wrapping_add(row)) + left);
            for page in [map::SCREEN, map::ATTRIBUTES] {
                self.bus.ram.copy(page + from, page + to, cells);
            }
        };
        if width == usize::from(COLUMNS) && count < ROWS {
            copy(0, width * usize::from(count));
        } else if to < from {
            (0..count).for_each(|row| copy(row, width));
        } else {
            (0..count).rev().for_each(|row| copy(row, width));
        }
    }
}

fn link_bit(row: u8) -> u32 {
    (1u32 << 31).checked_shr(row.into()).unwrap_or(0)
}
