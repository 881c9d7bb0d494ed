//! The jump table's file calls. One that fails sets carry, and gives the error's number in A.

use super::rom::Call;
use super::{Stop, vectors};
use crate::bus::Bus;
use crate::cost::{Cycles, machine_code as cost};
use crate::drive::COMMAND_CHANNEL;
use crate::error::Error;
use crate::kernal::files::{Address, Files, Load, NO_SECONDARY};
use crate::kernal::screen;
use crate::memory::map;
use crate::ted::Unsupported;

const NAME_LENGTH: u16 = 0xAB;
const FILE_NUMBER: u16 = 0xAC;
const SECONDARY: u16 = 0xAD;
const NAME_POINTER: u16 = 0xAF;
const SAVE_START: u16 = 0xB2;
const LOAD_START: u16 = 0xB4;
/// A bit of `map::MESSAGES`.
const SHOWS_ERRORS: u8 = 0x40;

impl Call<'_> {
    pub(super) fn set_file(&mut self) -> Cycles {
        self.bus.ram.set(FILE_NUMBER, self.cpu.a);
        self.bus.ram.set(map::LAST_DEVICE, self.cpu.x);
        self.bus.ram.set(SECONDARY, self.cpu.y);
        cost::FILE_DETAILS
    }

    pub(super) fn set_name(&mut self) -> Cycles {
        self.bus.ram.set(NAME_LENGTH, self.cpu.a);
        self.bus.ram.set_word(NAME_POINTER, self.cpu.xy());
        cost::FILE_DETAILS
    }

    pub(super) fn read_status(&mut self) -> Cycles {
        self.cpu.load_a(self.bus.ram.get(map::STATUS));
        cost::FILE_DETAILS
    }

    pub(super) fn set_messages(&mut self) -> Cycles {
        self.bus.ram.set(map::MESSAGES, self.cpu.a);
        self.read_status()
    }

    pub(super) fn open(&mut self) -> Result<Cycles, Stop> {
        let (number, (address, name)) = (self.bus.ram.get(FILE_NUMBER), self.described_file());
        let outcome = self.files.open(self.bus, number, address, &name);
        self.report(outcome)
    }

    /// With carry set the drive is not told of its command channel, so its other files stay open.
    pub(super) fn close(&mut self) -> Cycles {
        let ram = &mut self.bus.ram;
        for slot in 0..map::FILE_DEVICES - map::FILE_NUMBERS {
            if self.cpu.carry()
                && ram.get(map::FILE_NUMBERS + slot) == self.cpu.a
                && ram.get(map::FILE_SECONDARIES + slot) & 15 == COMMAND_CHANNEL
            {
                ram.set(map::FILE_SECONDARIES + slot, NO_SECONDARY);
            }
        }
        self.files.close(self.bus, self.cpu.a);
        self.cpu.set_carry(false);
        0
    }

    pub(super) fn select(
        &mut self,
        select: fn(&mut Files, &mut Bus, u8) -> Result<(), Error>,
    ) -> Result<Cycles, Stop> {
        let outcome = select(self.files, self.bus, self.cpu.x);
        self.report(outcome)
    }

    pub(super) fn select_defaults(&mut self) -> Cycles {
        self.files.select_defaults(self.bus);
        self.cpu.x = screen::DEVICE;
        self.cpu.load_a(0);
        cost::DEFAULT_DEVICES
    }

    pub(super) fn forget_files(&mut self) -> Cycles {
        self.files.forget_all(self.bus);
        self.select_defaults();
        cost::FORGET_FILES
    }

    pub(super) fn begin_load(&mut self) {
        self.bus.ram.set_word(LOAD_START, self.cpu.xy());
        self.follow(vectors::LOAD);
    }

    pub(super) fn load(&mut self) -> Result<Cycles, Stop> {
        let load = if self.cpu.a == 0 { Load::Store } else { Load::Verify };
        let (start, (address, name)) = (self.bus.ram.word(LOAD_START), self.described_file());
        let end = self.files.load(self.bus, load, address, &name, start);
        let outcome = end.map(|end| self.cpu.set_xy(end));
        self.report(outcome)
    }

    pub(super) fn begin_save(&mut self) {
        self.bus.ram.set_word(map::LOAD_END, self.cpu.xy());
        self.bus.ram.set_word(SAVE_START, self.bus.ram.word(self.cpu.a.into()));
        self.follow(vectors::SAVE);
    }

    pub(super) fn save(&mut self) -> Result<Cycles, Stop> {
        let span = [SAVE_START, map::LOAD_END].map(|pointer| self.bus.ram.word(pointer));
        let (address, name) = self.described_file();
        let outcome = self.files.save(self.bus, address.device, &name, span);
        self.report(outcome)
    }

    /// What SETLFS and SETNAM have stored.
    fn described_file(&self) -> (Address, Vec<u8>) {
        let ram = &self.bus.ram;
        let name = ram.slice(ram.word(NAME_POINTER), ram.get(NAME_LENGTH).into());
        let [device, secondary] = [map::LAST_DEVICE, SECONDARY].map(|cell| ram.get(cell));
        (Address { device, secondary }, name.to_vec())
    }

    fn report(&mut self, outcome: Result<(), Error>) -> Result<Cycles, Stop> {
        match outcome {
            Ok(()) => {}
            Err(Error::Break) => return Err(Unsupported("a tape recorder").into()),
            Err(error) => {
                self.cpu.a = error.number();
                if self.bus.ram.get(map::MESSAGES) & SHOWS_ERRORS != 0 {
                    self.write_all(format!("\rI/O ERROR #{}", error.number()).as_bytes())?;
                }
            }
        }
        self.cpu.set_carry(outcome.is_err());
        Ok(cost::ROUTINE)
    }
}
