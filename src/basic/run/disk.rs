//! The disk statements, which put a name or a command together for the drive, and DS$.

use super::{Basic, Flow};
use crate::basic::store::heap::Descriptor;
use crate::drive::UNIT;
use crate::error::{Error, Result, require};
use crate::formats::disk::MAX_NAME;
use crate::kernal::files::{Address, FIRST_ON_BUS};
use crate::kernal::screen::RETURN;
use crate::memory::map;
use crate::token::*;

/// The room that the copy of DS$ takes in the string heap, without its trailer.
const STATUS_SIZE: u8 = 40;
/// A status from this number up is an error.
const FIRST_ERROR: u8 = 20;

/// What a file statement has been given, and how far it has got.
#[derive(Clone)]
pub struct Request {
    pub names: [Vec<u8>; 2],
    pub drives: [u8; 2],
    pub unit: u8,
    pub id: Option<[u8; 2]>,
    pub awaits_tape: bool,
    replaces: bool,
    /// The lines of the directory that are still to be shown.
    directory: Vec<u8>,
    /// The unit of the last disk statement, which is the one that DS$ asks.
    status_unit: u8,
}

impl Request {
    pub const FIRST: Self = Self {
        names: [Vec::new(), Vec::new()],
        drives: [0; 2],
        unit: UNIT,
        id: None,
        awaits_tape: false,
        replaces: false,
        directory: Vec::new(),
        status_unit: UNIT,
    };

    pub fn after(last: &Self) -> Self {
        Self { status_unit: last.status_unit, ..Self::FIRST }
    }

    /// What the statement sends to the drive.
    fn text(&self, token: u8) -> Vec<u8> {
        let [name, new_name] = &self.names;
        let [drive, new_drive] = self.drives.map(|drive| [b'0' + drive]);
        let parts: &[&[u8]] = match (token, &self.id) {
            (DIRECTORY, _) if name.is_empty() => &[b"$", &drive],
            (DIRECTORY, _) => &[b"$", &drive, b":", name],
            (SCRATCH, _) => &[b"S", &drive, b":", name],
            (RENAME, _) => &[b"R", &drive, b":", new_name, b"=", name],
            (COPY, _) => &[b"C", &new_drive, b":", new_name, b"=", &drive, b":", name],
            (HEADER, Some(id)) => &[b"N", &drive, b":", name, b",", id],
            (HEADER, None) => &[b"N", &drive, b":", name],
            (COLLECT, _) => &[b"V", &drive],
            (BACKUP, _) => &[b"D", &new_drive, b"=", &drive],
            _ if self.replaces => &[b"@", &drive, b":", name],
            _ => &[&drive, b":", name],
        };
        parts.concat()
    }
}

impl Basic {
    pub(super) fn take_disk_name(&mut self, side: u8, may_replace: bool) -> Result<()> {
        let text = self.release_text();
        let name = text.strip_prefix(b"@").unwrap_or(&text);
        self.request.replaces = name.len() < text.len();
        require(may_replace || !self.request.replaces, Error::Syntax)?;
        require(!name.is_empty(), Error::IllegalQuantity)?;
        require(name.len() <= MAX_NAME, Error::StringTooLong)?;
        self.request.names[usize::from(side)] = name.into();
        Ok(())
    }

    pub(super) fn disk_statement(&mut self, token: u8) -> Flow {
        let (device, text) = (self.request.unit, self.request.text(token));
        if matches!(token, HEADER | COLLECT) {
            self.files.forget_all(&mut self.bus);
        }
        let asks = matches!(token, SCRATCH | HEADER | BACKUP) && !self.is_running();
        if asks && !self.typed_line(b"ARE YOU SURE?")?.starts_with(b"Y") {
            return Ok(());
        }
        self.drop_status();
        self.request.status_unit = device;
        match token {
            DLOAD => self.load_program(Address { device, secondary: 0 }, &text)?,
            DSAVE => self.save_program(device, &text)?,
            DIRECTORY => {
                let program = self.files.fetch(&mut self.bus, device, &text)?;
                self.request.directory = program.get(2..).unwrap_or_default().into();
            }
            // Of an absent drive they leave word only in ST, unless they go on to ask its status.
            _ => _ = self.files.send_command(&mut self.bus, device, &text),
        }
        match token {
            SCRATCH | HEADER if !asks => require(device == UNIT, Error::DeviceNotPresent)?,
            SCRATCH => {
                let status = self.disk_status()?;
                self.print_text(&[&[RETURN], &status[..], &[RETURN]].concat());
            }
            HEADER => require(self.disk_status_number()? < FIRST_ERROR, Error::BadDisk)?,
            _ => {}
        }
        Ok(())
    }

    /// The drive sends the directory in the shape of a program.
    pub(super) fn show_directory(&mut self) -> Flow {
        while let [_, _, low, high, rest @ ..] = &self.request.directory.clone()[..] {
            self.await_output()?;
            self.check_stop_key()?;
            let text = rest.split(|&byte| byte == 0).next().unwrap_or_default();
            self.request.directory = rest.get(text.len() + 1..).unwrap_or_default().into();
            self.print_line_number(u16::from_le_bytes([*low, *high]));
            self.print_text(&[b" ", text, &[RETURN]].concat());
        }
        Ok(())
    }

    /// Reading the status resets it, so a copy is kept until the drive is next used.
    fn disk_status(&mut self) -> Result<Vec<u8>> {
        if self.bus.ram.get(map::DISK_STATUS) == 0 {
            let mut line = self.files.read_status(&mut self.bus, self.request.status_unit)?;
            line.pop();
            line.push(0);
            let copy = self.heap().allocate(STATUS_SIZE)?;
            let ram = &mut self.bus.ram;
            ram.write(copy.address, &line);
            ram.set_word(copy.trailer(), map::DISK_STATUS);
            ram.set(map::DISK_STATUS, copy.length);
            ram.set_word(map::DISK_STATUS + 1, copy.address);
        }
        let copy = Descriptor::at(&self.bus.ram, map::DISK_STATUS).text(&self.bus.ram);
        Ok(copy.iter().copied().take_while(|&byte| byte != 0).collect())
    }

    pub(super) fn give_disk_status(&mut self) -> Flow {
        let status = self.disk_status()?;
        self.give_string(&status)
    }

    pub(super) fn disk_status_number(&mut self) -> Result<u8> {
        let digits = self.disk_status()?.into_iter().take(2);
        Ok(digits.fold(0, |number, digit| number * 10 + (digit & 15)))
    }

    pub(super) fn drop_status_if_on_bus(&mut self) {
        if self.bus.ram.get(map::LAST_DEVICE) >= FIRST_ON_BUS {
            self.drop_status();
        }
    }

    fn drop_status(&mut self) {
        let copy = Descriptor::at(&self.bus.ram, map::DISK_STATUS);
        if copy.length > 0 {
            self.bus.ram.set_array(copy.trailer(), [copy.length, u8::MAX]);
            self.bus.ram.set(map::DISK_STATUS, 0);
        }
    }
}
