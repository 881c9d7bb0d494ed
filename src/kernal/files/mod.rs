//! Logical files: numbers that a program opens on a device, and then selects to read or write.
//!
//! The tables of open files are in RAM. A routine that fails selects the keyboard and the screen.
//! One that fails with BREAK has asked for a tape, and its caller should first wait for STOP.

mod transfer;

pub use transfer::Load;

use super::keyboard;
use super::screen::{self, RETURN, Screen};
use crate::bus::Bus;
use crate::cost::files as cost;
use crate::drive::{self, Drive};
use crate::error::{Error, Result};
use crate::memory::{Model, map};
use serde::{Deserialize, Serialize};

pub const KEYBOARD: u8 = 0;
pub const TAPE: u8 = 1;
const RS_232: u8 = 2;
pub const FIRST_ON_BUS: u8 = 4;
pub const NO_SECONDARY: u8 = 255;

// The bits of ST.
pub const NOTHING_THERE: u8 = 2;
pub const DIFFERS: u8 = 16;
pub const LAST_BYTE: u8 = 64;
pub const NOT_PRESENT: u8 = 128;

const MOST_FILES: u8 = 10;
const TABLES: [u16; 3] = [map::FILE_NUMBERS, map::FILE_DEVICES, map::FILE_SECONDARIES];
/// A secondary address is stored as the bus command that sends it.
const SECONDARY_COMMAND: u8 = 0x60;

/// A device, and one of its channels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Address {
    pub device: u8,
    pub secondary: u8,
}

impl Address {
    /// `None` if there is no secondary address to send.
    fn channel(self) -> Option<u8> {
        (self.secondary < 128).then_some(self.secondary & 15)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Files {
    pub drive: Drive,
    /// The drive's channels that are selected for input and for output.
    talker: Option<u8>,
    listener: Option<u8>,
    screen_line_has_ended: bool,
}

impl Files {
    /// Whether a state that was read from a file is one that the KERNAL and the drive can be in.
    pub fn is_sound(&self) -> bool {
        let mut channels = self.talker.iter().chain(&self.listener);
        channels.all(|&channel| channel <= drive::COMMAND_CHANNEL) && self.drive.is_sound()
    }

    /// A failure on the bus leaves the file in the tables. The drive's own refusal is no failure.
    pub fn open(&mut self, bus: &mut Bus, number: u8, address: Address, name: &[u8]) -> Result<()> {
        bus.spend(cost::OPEN);
        bus.ram.set(map::STATUS, 0);
        bus.ram.set(map::LAST_DEVICE, address.device);
        let count = bus.ram.get(map::OPEN_FILE_COUNT);
        if slot(bus, number).is_some() {
            return self.fail(bus, Error::FileOpen);
        } else if count >= MOST_FILES {
            return self.fail(bus, Error::TooManyFiles);
        }
        let entry = [number, address.device, address.secondary | SECONDARY_COMMAND];
        for (table, byte) in TABLES.into_iter().zip(entry) {
            bus.ram.set(table + u16::from(count), byte);
        }
        bus.ram.set(map::OPEN_FILE_COUNT, count + 1);
        match (address.device, address.channel()) {
            (TAPE, channel) => self.ask_for_tape(bus, channel != Some(0)),
            (RS_232, _) if bus.ram.model() == Model::C16 => self.fail(bus, Error::DeviceNotPresent),
            (FIRST_ON_BUS.., Some(channel)) if !name.is_empty() => {
                self.reach(bus, address.device)?.open(channel, name);
                self.await_drive(bus);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The last entry in the tables moves into the gap.
    pub fn close(&mut self, bus: &mut Bus, number: u8) {
        bus.spend(cost::CLOSE);
        let Some(slot) = slot(bus, number) else { return };
        let address = recall(bus, slot);
        if let (drive::UNIT, Some(channel)) = (address.device, address.channel()) {
            self.drive.unlisten();
            self.drive.close(channel);
            self.await_drive(bus);
        }
        let last = bus.ram.get(map::OPEN_FILE_COUNT).min(MOST_FILES) - 1;
        bus.ram.set(map::OPEN_FILE_COUNT, last);
        for table in TABLES {
            bus.ram.set(table + slot, bus.ram.get(table + u16::from(last)));
        }
    }

    /// The drive is not told, so a file that is being written is left unfinished.
    pub fn forget_all(&mut self, bus: &mut Bus) {
        bus.ram.set(map::OPEN_FILE_COUNT, 0);
        self.select_defaults(bus);
    }

    pub fn select_input(&mut self, bus: &mut Bus, number: u8) -> Result<()> {
        let address = self.select(bus, number)?;
        self.talker = address.channel();
        bus.ram.set(map::INPUT_DEVICE, address.device);
        Ok(())
    }

    pub fn select_output(&mut self, bus: &mut Bus, number: u8) -> Result<()> {
        let address = self.select(bus, number)?;
        if address.device == KEYBOARD {
            return self.fail(bus, Error::NotOutputFile);
        }
        self.listener = address.channel();
        bus.ram.set(map::OUTPUT_DEVICE, address.device);
        Ok(())
    }

    /// Selects the keyboard and the screen.
    pub fn select_defaults(&mut self, bus: &mut Bus) {
        self.drive.unlisten();
        if bus.ram.array::<2>(map::INPUT_DEVICE).contains(&drive::UNIT) {
            self.await_drive(bus);
        }
        bus.ram.set_array(map::INPUT_DEVICE, [KEYBOARD, screen::DEVICE]);
    }

    /// The next byte of the selected input. The keyboard gives a buffered key, or 0.
    pub fn read(&mut self, bus: &mut Bus) -> u8 {
        let (byte, status) = match bus.ram.get(map::INPUT_DEVICE) {
            KEYBOARD => return keyboard::take_key(&mut bus.ram).unwrap_or(0),
            screen::DEVICE => return screen::read_cell(bus, &mut self.screen_line_has_ended),
            RS_232 => (0, NOTHING_THERE | LAST_BYTE),
            // This is what ends a last line that has no return.
            _ if bus.ram.get(map::STATUS) != 0 => (RETURN, 0),
            device => {
                let channel = self.talker.filter(|_| device == drive::UNIT);
                let read = channel.and_then(|channel| self.drive.read(channel));
                self.await_drive(bus);
                match read {
                    Some((byte, is_last)) => (byte, if is_last { LAST_BYTE } else { 0 }),
                    None => (RETURN, NOTHING_THERE),
                }
            }
        };
        bus.spend(cost::BYTE);
        add_status(bus, status);
        byte
    }

    /// Sends a byte to the selected output.
    #[inline]
    pub fn write(&mut self, bus: &mut Bus, byte: u8) {
        match bus.ram.get(map::OUTPUT_DEVICE) {
            screen::DEVICE => Screen::of(bus).print(byte),
            device => self.send(bus, device, byte),
        }
    }

    fn send(&mut self, bus: &mut Bus, device: u8, byte: u8) {
        bus.spend(cost::BYTE);
        let channel = self.listener.filter(|_| device == drive::UNIT);
        if device == RS_232 {
            add_status(bus, NOTHING_THERE | LAST_BYTE);
        } else if !channel.is_some_and(|channel| self.drive.write(channel, byte)) {
            add_status(bus, NOTHING_THERE);
        }
        if channel.is_some() {
            self.await_drive(bus);
        }
    }

    fn select(&mut self, bus: &mut Bus, number: u8) -> Result<Address> {
        bus.spend(cost::SELECT);
        bus.ram.set(map::STATUS, 0);
        let Some(slot) = slot(bus, number) else { return self.fail(bus, Error::FileNotOpen) };
        let address = recall(bus, slot);
        if address.device >= FIRST_ON_BUS {
            self.reach(bus, address.device)?;
        }
        Ok(address)
    }

    /// Calls a device on the bus. Only the drive answers.
    fn reach(&mut self, bus: &mut Bus, device: u8) -> Result<&mut Drive> {
        bus.ram.set(map::LAST_DEVICE, device);
        if device != drive::UNIT {
            add_status(bus, NOT_PRESENT);
            return self.fail(bus, Error::DeviceNotPresent);
        }
        self.drive.unlisten();
        self.drive.mechanism.answer_call();
        self.await_drive(bus);
        Ok(&mut self.drive)
    }

    /// Lets the time pass that the drive has taken, which no accelerator shortens.
    pub fn await_drive(&mut self, bus: &mut Bus) {
        let clock = &mut bus.ted.clock;
        let delay =
            self.drive.mechanism.take_delay(clock.frames(), clock.standard().frames_per_second());
        (0..clock.accelerator()).for_each(|_| clock.spend(cost::waiting(delay)));
    }

    fn ask_for_tape<T>(&mut self, bus: &mut Bus, records: bool) -> Result<T> {
        let keys: &[u8] = if records { b"PLAY & RECORD" } else { b"PLAY" };
        [b"\rPRESS ", keys, b" ON TAPE"]
            .concat()
            .into_iter()
            .for_each(|byte| self.write(bus, byte));
        self.fail(bus, Error::Break)
    }

    fn fail<T>(&mut self, bus: &mut Bus, error: Error) -> Result<T> {
        self.select_defaults(bus);
        Err(error)
    }
}

/// A file's place in the tables.
fn slot(bus: &Bus, number: u8) -> Option<u16> {
    let count = bus.ram.get(map::OPEN_FILE_COUNT).min(MOST_FILES);
    (0..count.into()).rfind(|slot| bus.ram.get(map::FILE_NUMBERS + slot) == number)
}

/// Looks a file's address up, which makes its device the last one used.
fn recall(bus: &mut Bus, slot: u16) -> Address {
    let [_, device, secondary] = TABLES.map(|table| bus.ram.get(table + slot));
    bus.ram.set(map::LAST_DEVICE, device);
    Address { device, secondary }
}

pub fn add_status(bus: &mut Bus, bits: u8) {
    bus.ram.update(map::STATUS, |status| status | bits);
}
