//! What a page holds of its game's machine: enough to switch the same one on.

use serde::{Deserialize, Serialize};

use super::packed::{pack, unpack};
use crate::drive::{Access, Medium};
use crate::formats::Program;
use crate::formats::disk::{Disk, Format, Image};
use crate::machine::Machine;
use crate::memory::Model;
use crate::ted::{Standard, font};

#[derive(Deserialize, Serialize)]
pub struct Setup {
    program: String,
    model: Model,
    standard: Standard,
    accelerator: u32,
    real_drive: bool,
    font: Option<String>,
    disk: Option<String>,
}

impl Setup {
    pub fn of(machine: &Machine, program: &Program, with_disk: bool) -> Self {
        let (bus, mut copy) = (machine.bus(), machine.clone());
        Self {
            program: pack(&program.to_prg()),
            model: bus.ram.model(),
            standard: bus.ted.standard(),
            accelerator: bus.ted.clock.accelerator(),
            real_drive: copy.drive().mechanism.takes_real_time,
            font: (*bus.font != font::BUILT_IN).then(|| pack(&*bus.font)),
            disk: with_disk.then(|| Self::disk_of(&mut copy)),
        }
    }

    pub fn machine(&self) -> Result<Machine, String> {
        let font = match &self.font {
            Some(font) => unpack(font)?.try_into().map_err(|_| "the character set is damaged")?,
            None => font::BUILT_IN,
        };
        let mut machine = Machine::with_font(self.model, font);
        machine.choose_standard(self.standard);
        let program = Program::from_prg(&unpack(&self.program)?);
        program.and_then(|program| machine.load(&program)).map_err(|error| error.to_string())?;
        // One that is only what the program asks for must go on following the program.
        if machine.bus().ted.clock.accelerator() != self.accelerator {
            machine.set_accelerator(self.accelerator);
        }
        machine.drive().mechanism.takes_real_time |= self.real_drive;
        if let Some(disk) = &self.disk {
            Self::insert_disk(&mut machine, disk)?;
        }
        Ok(machine)
    }

    /// What is in drive 8, as a packed image.
    pub fn disk_of(machine: &mut Machine) -> String {
        Self::packed_disk(machine.drive().medium.disk())
    }

    pub fn packed_disk(disk: &Disk) -> String {
        if let Some(image) = &disk.image {
            return pack(image.bytes());
        }
        let on = |format| {
            let mut image = Image::blank(format, disk);
            disk.files.iter().try_for_each(|file| image.write(file)).map(|()| image)
        };
        let image = on(Format::D64).or_else(|_| on(Format::D81));
        pack(image.unwrap_or_else(|_| Image::blank(Format::D64, disk)).bytes())
    }

    pub fn insert_disk(machine: &mut Machine, packed: &str) -> Result<(), String> {
        let disk = Image::new(unpack(packed)?).and_then(|image| image.disk());
        machine.drive().medium =
            Medium::new(disk.map_err(|error| error.to_string())?, Access::Full);
        Ok(())
    }
}
