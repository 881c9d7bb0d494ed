//! The raw calls of the serial bus, which talk to a device without a logical file.

use super::rom::Call;
use crate::cost::{Cycles, files as cost};
use crate::drive;
use crate::kernal::files::{LAST_BYTE, NOT_PRESENT, NOTHING_THERE, add_status};
use crate::kernal::screen::RETURN;
use serde::{Deserialize, Serialize};

// The high half of a secondary address. Its low half is the channel.
const CLOSE: u8 = 0xE0;
const OPEN: u8 = 0xF0;
const LONGEST_NAME: usize = 255;

/// The exchange in progress.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Serial {
    drive_answered: bool,
    channel: u8,
    /// The name so far of a file that is being opened.
    name: Option<Vec<u8>>,
}

impl Serial {
    /// Whether an exchange that was read from a file can be carried on.
    pub fn is_sound(&self) -> bool {
        self.channel <= drive::COMMAND_CHANNEL
    }
}

impl Call<'_> {
    /// LISTEN and TALK.
    pub(super) fn call_device(&mut self) -> Cycles {
        self.release_device();
        self.rom.serial.drive_answered = self.cpu.a == drive::UNIT;
        if !self.rom.serial.drive_answered {
            add_status(self.bus, NOT_PRESENT);
        }
        cost::SELECT
    }

    /// SECOND and TKSA.
    pub(super) fn send_secondary(&mut self) -> Cycles {
        let serial = &mut self.rom.serial;
        serial.channel = self.cpu.a & 0x0F;
        match self.cpu.a & 0xF0 {
            OPEN if serial.drive_answered => serial.name = Some(Vec::new()),
            CLOSE if serial.drive_answered => self.files.drive.close(serial.channel),
            _ => {}
        }
        cost::BYTE
    }

    /// CIOUT.
    pub(super) fn send_byte(&mut self) -> Cycles {
        let (serial, byte) = (&mut self.rom.serial, self.cpu.a);
        if let Some(name) = &mut serial.name {
            name.push(byte);
            name.truncate(LONGEST_NAME);
        } else if !(serial.drive_answered && self.files.drive.write(serial.channel, byte)) {
            add_status(self.bus, NOTHING_THERE);
        }
        self.cpu.set_carry(false);
        self.await_drive()
    }

    /// ACPTR.
    pub(super) fn receive_byte(&mut self) -> Cycles {
        let channel = Some(self.rom.serial.channel).filter(|_| self.rom.serial.drive_answered);
        let (byte, status) = match channel.and_then(|channel| self.files.drive.read(channel)) {
            Some((byte, is_last)) => (byte, if is_last { LAST_BYTE } else { 0 }),
            None => (RETURN, NOTHING_THERE),
        };
        add_status(self.bus, status);
        self.give(byte);
        self.await_drive()
    }

    /// UNLSN and UNTLK.
    pub(super) fn release_device(&mut self) -> Cycles {
        match self.rom.serial.name.take() {
            Some(name) => self.files.drive.open(self.rom.serial.channel, &name),
            None => self.files.drive.unlisten(),
        }
        let cycles = self.await_drive();
        self.rom.serial = Serial::default();
        cycles
    }

    fn await_drive(&mut self) -> Cycles {
        if self.rom.serial.drive_answered {
            self.files.await_drive(self.bus);
        }
        cost::BYTE
    }
}
