//! Opening, reading, writing and closing files. A file being written reaches the disk only when
//! it is closed, so the one that it replaces is safe until then.

use super::name::{self, Mode, Request};
use super::status::{Status, require};
use super::{Drive, LOAD_CHANNEL, SAVE_CHANNEL};
use crate::formats::disk::{BLOCK_SIZE, File, Kind};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The drive has buffers for this many files.
const MOST_OPEN: usize = 3;
/// Where the directory says that it loads, which is where a PET's BASIC starts.
const DIRECTORY_ADDRESS: u16 = 0x0401;

#[derive(Clone, Serialize, Deserialize)]
pub enum Channel {
    Reading { bytes: Arc<[u8]>, next: usize },
    Writing { name: Vec<u8>, kind: Kind, bytes: Vec<u8> },
}

impl Drive {
    pub(super) fn open_file(&mut self, channel: u8, text: &[u8]) -> Result<(), Status> {
        self.channels[usize::from(channel)] = None;
        require(self.channels.iter().flatten().count() < MOST_OPEN, Status::NoChannel)?;
        let opened = match text {
            [b'$', pattern @ ..] if channel == LOAD_CHANNEL => {
                Channel::Reading { bytes: self.directory(pattern)?.into(), next: 0 }
            }
            // Raw sectors are not modelled.
            [b'#' | b'$', ..] => return Err(Status::NoChannel),
            _ => self.open_named(channel, Request::parse(text)?)?,
        };
        self.channels[usize::from(channel)] = Some(opened);
        Ok(())
    }

    fn open_named(&mut self, channel: u8, mut request: Request) -> Result<Channel, Status> {
        if channel <= SAVE_CHANNEL {
            request.kind = request.kind.or(Some(Kind::Program));
            request.mode = if channel == SAVE_CHANNEL { Mode::Write } else { Mode::Read };
        }
        require(request.kind != Some(Kind::Relative), Status::TypeMismatch)?;
        if request.mode == Mode::Write {
            return self.create(request);
        }
        let shelved = self.shelf.iter().find(|file| file.name == request.name);
        let file = match (self.find(&request.name, request.kind), shelved) {
            (Err(Status::NotFound), Some(file)) if channel == LOAD_CHANNEL => file.clone(),
            (found, _) => found?.clone(),
        };
        if request.mode == Mode::Append {
            self.require_writable()?;
            require(!file.locked, Status::WriteProtected)?;
            let bytes = file.bytes.to_vec();
            return Ok(Channel::Writing { name: file.name, kind: file.kind, bytes });
        }
        if channel == LOAD_CHANNEL {
            self.last_program = Some(file.name);
        }
        Ok(Channel::Reading { bytes: file.bytes, next: 0 })
    }

    fn create(&mut self, request: Request) -> Result<Channel, Status> {
        let Request { name, kind, replaces, .. } = request;
        let kind = kind.unwrap_or(Kind::Sequential);
        self.require_writable()?;
        match self.position(&name) {
            Some(old) if replaces => require(!self.disk.files[old].locked, Status::WriteProtected)?,
            _ => {
                self.require_unused(&name)?;
                self.store(File { closed: false, blocks: 0, ..File::new(&name, kind, &[]) })?;
            }
        }
        if kind == Kind::Program {
            self.last_program = Some(name.clone());
        }
        Ok(Channel::Writing { name, kind, bytes: Vec::new() })
    }

    /// The first file that matches, if it can be read. `*` alone looks for one of the right type.
    pub(super) fn find(&self, pattern: &[u8], kind: Option<Kind>) -> Result<&File, Status> {
        let is_wanted = |file: &File| kind.is_none_or(|kind| kind == file.kind);
        let mut files = self.disk.files.iter().filter(|file| file.kind != Kind::Deleted);
        let file = if pattern == b"*" {
            let last = self.last_program.as_ref().filter(|_| kind == Some(Kind::Program));
            let last = files.clone().find(|file| Some(&file.name) == last);
            last.or_else(|| files.find(|file| is_wanted(file)))
        } else {
            files.find(|file| file.matches(pattern))
        };
        let file = file.ok_or(Status::NotFound)?;
        let is_plain = matches!(file.kind, Kind::Sequential | Kind::Program | Kind::User);
        require(is_plain && is_wanted(file), Status::TypeMismatch)?;
        require(file.closed, Status::WriteFileOpen)?;
        require(file.damage.is_none(), Status::IllegalSector)?;
        Ok(file)
    }

    /// The directory in the shape of a BASIC program. `request` is like `0:a*,b*=p`.
    fn directory(&self, request: &[u8]) -> Result<Vec<u8>, Status> {
        let request = match request {
            [] | b"0" => b"*",
            b"1" => return Err(Status::NotReady),
            _ => name::without_drive(request)?,
        };
        let (patterns, letter) = name::split(request, b'=').unwrap_or((request, &[]));
        let kind = letter.first().copied().and_then(name::kind);
        let is_wanted = |file: &File| {
            patterns.split(|&byte| byte == b',').any(|pattern| file.matches(pattern))
                && kind.is_none_or(|kind| kind == file.kind)
        };
        let mut bytes = DIRECTORY_ADDRESS.to_le_bytes().to_vec();
        for (number, text) in self.disk.directory(is_wanted) {
            bytes.extend([&[1, 1], &number.to_le_bytes(), &text[..], &[0]].concat());
        }
        bytes.extend([0, 0]);
        Ok(bytes)
    }

    pub(super) fn read_file(&mut self, channel: u8) -> Option<(u8, bool)> {
        let Some(Channel::Reading { bytes, next }) = &mut self.channels[usize::from(channel)]
        else {
            return None;
        };
        let byte = *bytes.get(*next)?;
        *next += 1;
        Some((byte, *next == bytes.len()))
    }

    pub(super) fn write_file(&mut self, channel: u8, byte: u8) -> bool {
        let channel = &mut self.channels[usize::from(channel)];
        let Some(Channel::Writing { name, bytes, .. }) = channel else { return false };
        if bytes.len() % BLOCK_SIZE == 0 {
            let old = self.disk.files.iter().find(|file| file.name == *name);
            let room = self.disk.free_blocks() + old.map_or(0, |old| old.blocks);
            if bytes.len() / BLOCK_SIZE >= room {
                *channel = None;
                self.report(Err(Status::Full));
                return false;
            }
        }
        bytes.push(byte);
        true
    }

    pub(super) fn close_file(&mut self, channel: u8) -> Result<(), Status> {
        match self.channels[usize::from(channel)].take() {
            // The drive cannot store an empty file, and writes a return instead.
            Some(Channel::Writing { name, kind, bytes }) => {
                self.store(File::new(&name, kind, if bytes.is_empty() { b"\r" } else { &bytes }))
            }
            _ => Ok(()),
        }
    }
}
