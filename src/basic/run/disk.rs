//! The disk statements, which put a name or a command together for the drive, and DS$.

use serde::{Deserialize, Serialize};

use super::console::Console;
use super::input::Reader;
use super::{Flow, Next, files, is_running, trap};
use crate::basic::store::heap::{Descriptor, Heap};
use crate::drive::UNIT;
use crate::error::{Error, Result, require};
use crate::formats::disk::MAX_NAME;
use crate::kernal::files::{Address, FIRST_ON_BUS};
use crate::kernal::screen::RETURN;
use crate::memory::{Ram, map};
use crate::token::*;

/// The room that the copy of DS$ takes in the string heap, without its trailer.
const STATUS_SIZE: u8 = 40;
/// A status from this number up is an error.
const FIRST_ERROR: u8 = 20;

/// What a file statement has been given, and how far it has got.
#[derive(Clone, Serialize, Deserialize)]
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

impl Default for Request {
    fn default() -> Self {
        Self {
            names: [Vec::new(), Vec::new()],
            drives: [0; 2],
            unit: UNIT,
            id: None,
            awaits_tape: false,
            replaces: false,
            directory: Vec::new(),
            status_unit: UNIT,
        }
    }
}

impl Request {
    pub fn after(last: &Self) -> Self {
        Self { status_unit: last.status_unit, ..Self::default() }
    }

    /// What the statement sends to the drive.
    fn text(&self, token: u8) -> Vec<u8> {
        let [name, new_name] = &self.names;
        let [drive, new_drive] = self.drives.map(|drive| [b'0'.wrapping_add(drive)]);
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

pub fn take_name(
    console: &mut Console,
    request: &mut Request,
    side: u8,
    may_replace: bool,
) -> Result<()> {
    let text = console.release_text();
    let name = text.strip_prefix(b"@").unwrap_or(&text);
    request.replaces = name.len() < text.len();
    require(may_replace || !request.replaces, Error::Syntax)?;
    require(!name.is_empty(), Error::IllegalQuantity)?;
    require(name.len() <= MAX_NAME, Error::StringTooLong)?;
    request.names[usize::from(side)] = name.into();
    Ok(())
}

pub(super) fn statement(
    console: &mut Console,
    request: &mut Request,
    reader: &mut Reader,
    token: u8,
) -> Flow<Next> {
    let (device, text) = (request.unit, request.text(token));
    if matches!(token, HEADER | COLLECT) {
        console.files.forget_all(console.bus);
    }
    let asks = matches!(token, SCRATCH | HEADER | BACKUP) && !is_running(&console.bus.ram);
    if asks && !reader.typed_line(console, b"ARE YOU SURE?")?.starts_with(b"Y") {
        return Ok(Next::Op);
    }
    drop_status(&mut console.bus.ram);
    request.status_unit = device;
    match token {
        DLOAD => return Ok(files::load_program(console, Address { device, secondary: 0 }, &text)?),
        DSAVE => files::save_program(console, device, &text)?,
        DIRECTORY => {
            let program = console.files.fetch(console.bus, device, &text)?;
            request.directory = program.get(2..).unwrap_or_default().into();
        }
        // Of an absent drive they leave word only in ST, unless they go on to ask its status.
        _ => _ = console.files.send_command(console.bus, device, &text),
    }
    match token {
        SCRATCH | HEADER if !asks => require(device == UNIT, Error::DeviceNotPresent)?,
        SCRATCH => {
            let status = status(console, request)?;
            console.print_text(&[&[RETURN], &status[..], &[RETURN]].concat());
        }
        HEADER => require(status_number(console, request)? < FIRST_ERROR, Error::BadDisk)?,
        _ => {}
    }
    Ok(Next::Op)
}

/// The drive sends the directory in the shape of a program.
pub fn show_directory(console: &mut Console, request: &mut Request) -> Flow {
    while let [_, _, low, high, rest @ ..] = &request.directory.clone()[..] {
        console.await_output()?;
        trap::check_stop_key(&console.bus.ram)?;
        let text = rest.split(|&byte| byte == 0).next().unwrap_or_default();
        request.directory = rest.get(text.len() + 1..).unwrap_or_default().into();
        console.print_line_number(u16::from_le_bytes([*low, *high]));
        console.print_text(&[b" ", text, &[RETURN]].concat());
    }
    Ok(())
}

/// Reading the status resets it, so a copy is kept until the drive is next used.
pub fn status(console: &mut Console, request: &Request) -> Result<Vec<u8>> {
    if console.bus.ram.get(map::DISK_STATUS) == 0 {
        let mut line = console.files.read_status(console.bus, request.status_unit)?;
        line.pop();
        line.push(0);
        let copy = Heap::of(console.bus).allocate(STATUS_SIZE)?;
        let ram = &mut console.bus.ram;
        ram.write(copy.address, &line);
        ram.set_word(copy.trailer(), map::DISK_STATUS);
        ram.set(map::DISK_STATUS, copy.length);
        ram.set_word(map::DISK_STATUS + 1, copy.address);
    }
    let copy = Descriptor::at(&console.bus.ram, map::DISK_STATUS).text(&console.bus.ram);
    Ok(copy.iter().copied().take_while(|&byte| byte != 0).collect())
}

pub fn status_number(console: &mut Console, request: &Request) -> Result<u8> {
    let digits = status(console, request)?.into_iter().take(2);
    Ok(digits.fold(0, |number, digit| number * 10 + (digit & 15)))
}

pub fn drop_status_if_on_bus(ram: &mut Ram) {
    if ram.get(map::LAST_DEVICE) >= FIRST_ON_BUS {
        drop_status(ram);
    }
}

fn drop_status(ram: &mut Ram) {
    let copy = Descriptor::at(ram, map::DISK_STATUS);
    if copy.length > 0 {
        ram.set_array(copy.trailer(), [copy.length, u8::MAX]);
        ram.set(map::DISK_STATUS, 0);
    }
}
