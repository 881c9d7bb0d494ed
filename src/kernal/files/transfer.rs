//! Whole transfers, which use no logical file: loading, saving, and the drive's commands.

use super::{Address, DIFFERS, FIRST_ON_BUS, Files, LAST_BYTE, NOTHING_THERE, TAPE, add_status};
use crate::bus::Bus;
use crate::cost::{Cycles, files as cost};
use crate::drive::{COMMAND_CHANNEL, LOAD_CHANNEL, SAVE_CHANNEL};
use crate::error::{Error, Result};
use crate::memory::map;

/// More than any disk holds. A channel that is no file, such as "#", would never end.
const LONGEST_TRANSFER: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Store,
    /// Compares instead, and sets a bit of ST if anything differs.
    Verify,
}

impl Files {
    /// Loads at `start` if the secondary address is 0, and else where the file was saved from.
    /// Returns the address after the last byte.
    pub fn load(
        &mut self,
        bus: &mut Bus,
        load: Load,
        address: Address,
        name: &[u8],
        start: u16,
    ) -> Result<u16> {
        self.begin_transfer(bus, address.device, name, false)?;
        self.tell(bus, b"SEARCHING FOR ", name);
        let file = self.fetch(bus, address.device, name)?;
        let Some((&own_start, bytes)) = file.split_first_chunk() else {
            return self.fail(bus, Error::FileNotFound);
        };
        self.tell(bus, if load == Load::Store { b"LOADING" } else { b"VERIFYING" }, b"");
        let mut at = if address.secondary == 0 { start } else { u16::from_le_bytes(own_start) };
        for &byte in bytes {
            match load {
                Load::Store => bus.ram.set(at, byte),
                Load::Verify if bus.ram.get(at) != byte => add_status(bus, DIFFERS),
                Load::Verify => {}
            }
            at = at.wrapping_add(1);
        }
        bus.ram.set_word(map::LOAD_END, at);
        Ok(at)
    }

    /// Saves from `start` up to, but not including, `end`. Only the drive's status tells of a
    /// refusal.
    pub fn save(
        &mut self,
        bus: &mut Bus,
        device: u8,
        name: &[u8],
        [start, end]: [u16; 2],
    ) -> Result<()> {
        self.begin_transfer(bus, device, name, true)?;
        self.reach(bus, device)?.open(SAVE_CHANNEL, name);
        self.tell(bus, b"SAVING ", name);
        for byte in start.to_le_bytes().into_iter().chain((start..end).map(|at| bus.ram.get(at))) {
            self.drive.write(SAVE_CHANNEL, byte);
        }
        self.drive.close(SAVE_CHANNEL);
        self.await_drive(bus);
        bus.spend(spent_on((start..end).len()));
        Ok(())
    }

    /// The whole of a program file, or of the directory. It is empty if the drive refuses.
    pub fn fetch(&mut self, bus: &mut Bus, device: u8, name: &[u8]) -> Result<Vec<u8>> {
        bus.ram.set(map::STATUS, 0);
        self.reach(bus, device)?.open(LOAD_CHANNEL, name);
        let bytes = self.read_to_end(bus, LOAD_CHANNEL);
        self.drive.close(LOAD_CHANNEL);
        Ok(bytes)
    }

    pub fn send_command(&mut self, bus: &mut Bus, device: u8, command: &[u8]) -> Result<()> {
        bus.ram.set(map::STATUS, 0);
        bus.spend(spent_on(command.len()));
        self.reach(bus, device)?.open(COMMAND_CHANNEL, command);
        self.await_drive(bus);
        Ok(())
    }

    /// The drive's status line, with its return.
    pub fn read_status(&mut self, bus: &mut Bus, device: u8) -> Result<Vec<u8>> {
        bus.ram.set(map::STATUS, 0);
        self.reach(bus, device)?;
        self.select_defaults(bus);
        Ok(self.read_to_end(bus, COMMAND_CHANNEL))
    }

    fn read_to_end(&mut self, bus: &mut Bus, channel: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some((byte, is_last)) = self.drive.read(channel) {
            bytes.push(byte);
            if is_last || bytes.len() == LONGEST_TRANSFER {
                break;
            }
        }
        add_status(bus, if bytes.is_empty() { NOTHING_THERE } else { LAST_BYTE });
        bus.spend(spent_on(bytes.len()));
        self.await_drive(bus);
        bytes
    }

    fn begin_transfer(
        &mut self,
        bus: &mut Bus,
        device: u8,
        name: &[u8],
        saves: bool,
    ) -> Result<()> {
        bus.ram.set(map::STATUS, 0);
        bus.ram.set(map::LAST_DEVICE, device);
        match device {
            TAPE => self.ask_for_tape(bus, saves),
            ..FIRST_ON_BUS => self.fail(bus, Error::IllegalDeviceNumber),
            _ if name.is_empty() => self.fail(bus, Error::MissingFileName),
            _ => Ok(()),
        }
    }

    /// Messages are on at the prompt, and off in a program.
    fn tell(&mut self, bus: &mut Bus, message: &[u8], name: &[u8]) {
        if bus.ram.flag(map::MESSAGES) {
            [b"\r", message, name].concat().into_iter().for_each(|byte| self.write(bus, byte));
        }
    }
}

/// No more than a memory's worth is charged, so that the sum cannot overflow.
fn spent_on(bytes: usize) -> Cycles {
    cost::OPEN + cost::BYTE * bytes.min(1 << 16) as Cycles
}
