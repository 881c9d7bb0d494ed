//! Something in the machine that can be watched or asked about.

use serde::Deserialize;

use crate::bus::{Bank, Bus};
use crate::kernal::interrupt::SPLIT;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::machine::Machine;
use crate::memory::map;
use crate::petscii;
use crate::ted::registers as reg;
use crate::tools::condition::{Formula, told};
use crate::tools::snapshot::colour_name;
use crate::tools::source::SourceMap;

/// The rows from here on are text when the screen is split.
const FIRST_SPLIT_ROW: u8 = 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A variable or an element, in the author's terms.
    Variable(String),
    Address(u16),
    /// What a cell of the screen shows: its character, or in a bitmap its dots.
    Cell {
        row: u8,
        column: u8,
    },
    Colour {
        row: u8,
        column: u8,
    },
}

/// Some bytes of memory, and what they stand for.
#[derive(Clone, Copy)]
pub struct Bytes {
    pub first: u16,
    pub count: u16,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    Number,
    Character,
    Colour,
    Dots,
}

impl Subject {
    /// Reads `cell COLUMN,ROW`, `row R column C`, an address, `*ADDRESS`, or else a variable.
    pub fn parse(text: &str, machine: &Machine, map: &SourceMap) -> Result<Self, String> {
        let number = |text: &str| number(text, machine, map);
        let cell = |column: &str, row: &str| {
            let [column, row] = [number(column)?, number(row)?].map(|it| it.min(255) as u8);
            Ok(Self::Cell { row, column })
        };
        let lower = text.to_lowercase();
        let words: Vec<&str> = lower.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect();
        match words[..] {
            ["cell", column, row] | ["row", row, "column", column] => cell(column, row),
            ["cell", _] | ["cell", _, _, _, ..] => {
                Err("write `cell COLUMN,ROW`, as for CHAR".into())
            }
            _ if text.starts_with('*') => number(&text[1..]).map(Self::Address),
            [only]
                if only.starts_with('$')
                    || only.starts_with("0x")
                    || only.bytes().all(|it| it.is_ascii_digit()) =>
            {
                number(only).map(Self::Address)
            }
            _ => Ok(Self::Variable(text.into())),
        }
    }

    /// Where it is in memory now, unless it is a variable.
    pub(super) fn bytes(&self, machine: &Machine) -> Result<Option<Bytes>, String> {
        let (row, column) = match *self {
            Self::Variable(_) => return Ok(None),
            Self::Address(first) => {
                return Ok(Some(Bytes { first, count: 1, meaning: Meaning::Number }));
            }
            Self::Cell { row, column } | Self::Colour { row, column } => (row, column),
        };
        if row >= ROWS || column >= COLUMNS {
            return Err("the screen has columns 0 to 39, and rows 0 to 24".into());
        }
        let (cell, registers) =
            (u16::from(row) * u16::from(COLUMNS) + u16::from(column), machine.settled_registers());
        let page = |register: u8, bits: u8| u16::from(registers[usize::from(register)] & bits) << 8;
        let is_below_split = machine.peek(map::GRAPHIC_MODE) & SPLIT != 0 && row >= FIRST_SPLIT_ROW;
        let is_bitmap = page(reg::CONTROL_1, reg::BITMAP_MODE) != 0 && !is_below_split;
        let attributes =
            if is_below_split { map::ATTRIBUTES } else { page(reg::SCREEN_BASE, 0xF8) };
        let code = attributes + (map::SCREEN - map::ATTRIBUTES) + cell;
        let (first, count, meaning) = match (self, is_bitmap) {
            (Self::Cell { .. }, false) => (code, 1, Meaning::Character),
            (Self::Cell { .. }, true) => {
                ((page(reg::BITMAP_BASE, 0x38) << 2) + 8 * cell, 8, Meaning::Dots)
            }
            (_, false) => (attributes + cell, 1, Meaning::Colour),
            (_, true) => (code, 1, Meaning::Number),
        };
        Ok(Some(Bytes { first, count, meaning }))
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Variable(name) => name.clone(),
            Self::Address(address) => format!("address {address}"),
            Self::Cell { row, column } => format!("cell {column},{row}"),
            Self::Colour { row, column } => format!("the colour of cell {column},{row}"),
        }
    }
}

/// Reads an expression, or hexadecimal after `$` or `0x`, as an address.
pub fn number(text: &str, machine: &Machine, map: &SourceMap) -> Result<u16, String> {
    let digits = ["$", "0x"].iter().find_map(|prefix| text.trim().strip_prefix(prefix));
    match digits.map(|digits| u16::from_str_radix(digits, 16)) {
        Some(Ok(number)) => Ok(number),
        _ => Formula::parse(text, map)?.address(machine.bus()).map_err(told),
    }
}

impl Bytes {
    pub fn contains(self, address: u16) -> bool {
        address.wrapping_sub(self.first) < self.count
    }

    /// All of them as one number.
    pub fn read(self, bus: &Bus) -> u64 {
        let byte =
            |offset| bus.read(self.first.wrapping_add(offset), Bank::Ram).unwrap_or_default();
        (0..self.count).fold(0, |all, offset| all << 8 | u64::from(byte(offset)))
    }

    pub fn show(self, value: u64, bus: &Bus) -> String {
        let lower_case = bus.ted.get(reg::FONT_BASE) & reg::LOWER_CASE != 0;
        match self.meaning {
            Meaning::Number => value.to_string(),
            Meaning::Character => {
                format!("{value} \"{}\"", petscii::unicode(value as u8, lower_case))
            }
            Meaning::Colour => format!("{value} ({})", colour_name(value as u8)),
            Meaning::Dots => format!("${value:016x}"),
        }
    }
}
