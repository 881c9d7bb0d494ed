//! Reading a line. Keys only edit the screen; Return then reads the line back from it.

use super::{COLUMNS, RETURN, Screen};
use crate::bus::Bus;
use crate::cost::screen as cost;
use crate::kernal::keyboard;
use crate::memory::map;
use crate::ted::registers::{CURSOR_HIGH, CURSOR_LOW};
use crate::token;
use serde::{Deserialize, Serialize};

const SHIFTED_STOP: u8 = 131;
/// `dL"*`, return, `run`, return.
const LOAD_AND_RUN: &[u8] = b"D\xCC\"*\rRUN\r";

/// A line that is being typed.
#[derive(Clone, Serialize, Deserialize)]
pub struct LineInput {
    /// The cursor's cell shows the current colour while the editor waits. This is its own.
    hidden_attribute: Option<u8>,
}

pub enum Typing {
    /// It took a key, and may have more to take.
    Busy,
    NeedsKey,
    Entered(Vec<u8>),
}

impl LineInput {
    pub fn begin(bus: &mut Bus) -> Self {
        Screen::of(bus).set_mark();
        Self { hidden_attribute: None }
    }

    pub fn take_key(&mut self, bus: &mut Bus) -> Typing {
        let Some(key) = keyboard::take_key(&mut bus.ram) else {
            self.show_cursor(bus);
            return Typing::NeedsKey;
        };
        self.hide_cursor(bus);
        bus.spend(cost::TAKE_KEY);
        match key {
            RETURN => return Typing::Entered(Screen::of(bus).read_line()),
            SHIFTED_STOP => keyboard::replace_buffer(&mut bus.ram, LOAD_AND_RUN),
            _ => Screen::of(bus).print(key),
        }
        Typing::Busy
    }

    fn show_cursor(&mut self, bus: &mut Bus) {
        if self.hidden_attribute.is_none() {
            let mut screen = Screen::of(bus);
            let (code, attribute) = screen.cell();
            self.hidden_attribute = Some(attribute);
            screen.set_cell((code, screen.get(map::TEXT_COLOUR)));
            let cell = u16::from(screen.row()) * u16::from(COLUMNS) + u16::from(screen.column());
            set_hardware_cursor(bus, cell);
        }
    }

    pub fn hide_cursor(&mut self, bus: &mut Bus) {
        if let Some(attribute) = self.hidden_attribute.take() {
            let mut screen = Screen::of(bus);
            screen.set_cell((screen.cell().0, attribute));
            set_hardware_cursor(bus, u16::MAX);
        }
    }
}

fn set_hardware_cursor(bus: &mut Bus, cell: u16) {
    let [high, low] = cell.to_be_bytes();
    bus.ted.set(CURSOR_HIGH, high);
    bus.ted.set(CURSOR_LOW, low);
}

/// Reads the screen as a file: the cell at the cursor, or a return after a row's last.
pub fn read_cell(bus: &mut Bus, line_has_ended: &mut bool) -> u8 {
    let mut screen = Screen::of(bus);
    if std::mem::take(line_has_ended) {
        screen.print(RETURN);
        return RETURN;
    }
    let character = screen.read_character();
    *line_has_ended =
        screen.column() >= screen.right() && screen.row() >= screen.get(map::LAST_TYPED_ROW);
    if !*line_has_ended {
        screen.forward();
    }
    character
}

impl Screen<'_> {
    /// From the mark, or from the start of the logical line if the cursor has left the mark's.
    fn read_line(&mut self) -> Vec<u8> {
        self.bus.spend(cost::READ_LINE);
        self.set(map::QUOTE_MODE, 0);
        self.go_to_end_of_text();
        let (end, first_row) = (self.position(), self.first_row_of_line(self.row()));
        self.set(map::LAST_TYPED_ROW, end.0);
        let mark = (self.get(map::MARK_ROW), self.get(map::MARK_COLUMN));
        let is_lost = self.bus.ram.flag(map::MARK_ROW) || mark.0 < first_row;
        if !is_lost && mark > end {
            self.set_row(first_row);
            return Vec::new();
        }
        self.go_to(if is_lost { (first_row, self.left()) } else { mark });
        let mut line = vec![self.read_character()];
        while self.position() < end {
            let wraps = self.column() >= self.right();
            let (row, column) = self.position();
            self.go_to(if wraps { (row + 1, self.left()) } else { (row, column + 1) });
            line.push(self.read_character());
        }
        line
    }

    /// Reverse video is ignored, except that inside quotes it stands for a control code.
    fn read_character(&mut self) -> u8 {
        self.bus.spend(cost::READ_CELL);
        let code = self.cell().0;
        let is_control = code & 0x80 != 0 && self.get(map::QUOTE_MODE) != 0;
        let is_letter = code & 0x20 == 0 && !is_control;
        match code & 0x3F | (code & 0x40) << 1 | u8::from(is_letter) << 6 {
            222 => token::PI,
            b'"' => {
                self.bus.ram.update(map::QUOTE_MODE, |mode| mode ^ 1);
                b'"'
            }
            character => character,
        }
    }
}
