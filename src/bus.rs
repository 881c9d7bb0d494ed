//! What answers at each address: RAM, the character ROM, or input and output.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cost::Cycles;
use crate::memory::{Model, Ram};
use crate::ted::{Standard, Ted, Unsupported, registers};

pub const ROM_START: u16 = 0x8000;
pub const IO_START: u16 = 0xFD00;
const FONT_START: u16 = 0xD000;
const FONT_END: u16 = 0xD7FF;
pub const FONT: std::ops::RangeInclusive<u16> = FONT_START..=FONT_END;
const ROW_SELECT_FIRST: u16 = 0xFD30;
const ROW_SELECT_LAST: u16 = 0xFD3F;
const TED_LAST: u16 = 0xFF1F;
const FONT_BASE: u16 = registers::BASE + registers::FONT_BASE as u16;
pub const SWITCH_TO_ROM: u16 = 0xFF3E;
pub const SWITCH_TO_RAM: u16 = 0xFF3F;
/// The one other byte of ROM that programs read.
const KERNAL_VERSION: u16 = 0xFF80;

pub type Font = [u8; 2048];

/// What reads from $8000 up see. Writes always go to RAM.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bank {
    Ram,
    Rom,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "for<'a> Ram: Serialize", deserialize = "Ram: Deserialize<'de>"))]
pub struct Bus {
    pub ram: Ram,
    pub ted: Ted,
    #[serde(serialize_with = "write_font", deserialize_with = "read_font")]
    pub font: Arc<Font>,
}

impl Bus {
    pub fn switched_on(model: Model, standard: Standard, font: Font) -> Self {
        Self { ram: Ram::new(model), ted: Ted::switched_on(standard), font: Arc::new(font) }
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: Cycles) {
        self.ted.clock.spend(cycles);
    }

    /// `None` is a byte of Commodore's ROM, which plus4 does not have.
    #[inline]
    pub fn read(&self, address: u16, bank: Bank) -> Option<u8> {
        if address < ROM_START {
            return Some(self.ram.get(address));
        }
        Some(match address {
            ROW_SELECT_FIRST..=ROW_SELECT_LAST => self.ted.matrix.row_select,
            IO_START..registers::BASE | SWITCH_TO_ROM | SWITCH_TO_RAM => 0xFF,
            FONT_BASE if bank == Bank::Rom => {
                self.ted.read(registers::FONT_BASE) | registers::ROM_IS_IN
            }
            registers::BASE..=TED_LAST => self.ted.read(address as u8),
            _ if bank == Bank::Ram || (TED_LAST..SWITCH_TO_ROM).contains(&address) => {
                self.ram.get(address)
            }
            FONT_START..=FONT_END => self.font[usize::from(address - FONT_START)],
            KERNAL_VERSION => self.ted.standard().kernal_version(),
            _ => return None,
        })
    }

    /// Switching banks is left to the caller, who keeps the `Bank`.
    #[inline]
    pub fn write(&mut self, address: u16, byte: u8) -> Result<(), Unsupported> {
        match address {
            ..IO_START => self.ram.set(address, byte),
            ROW_SELECT_FIRST..=ROW_SELECT_LAST => self.ted.matrix.row_select = byte,
            IO_START..registers::BASE | SWITCH_TO_ROM | SWITCH_TO_RAM => {}
            registers::BASE..=TED_LAST => return self.ted.write(address as u8, byte),
            _ => self.ram.set(address, byte),
        }
        Ok(())
    }
}

fn write_font<S: Serializer>(font: &Arc<Font>, serializer: S) -> Result<S::Ok, S::Error> {
    serde_bytes::serialize(&**font, serializer)
}

fn read_font<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Font>, D::Error> {
    serde_bytes::deserialize::<Font, D>(deserializer).map(Arc::new)
}
