//! Opening, reading, writing and closing files. A file being written reaches the disk only when
//! it is closed, so the one that it replaces is safe until then.

use super::block::Buffer;
use super::name::{self, Mode, Request};
use super::relative::Records;
use super::status::{Status, require};
use super::{Drive, LOAD_CHANNEL, SAVE_CHANNEL};
use crate::cost::files as cost;
use crate::formats::disk::{BLOCK_SIZE, Block, File, Kind, MAX_NAME};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The drive has this many channels for data, and needs a spare one to look a name up.
const MOST_OPEN: usize = 4;
/// Where the directory says that it loads, which is where a PET's BASIC starts.
const DIRECTORY_ADDRESS: u16 = 0x0401;

#[derive(Clone, Serialize, Deserialize)]
pub enum Channel {
    Reading(Reader),
    Writing(Writer),
    Relative(Records),
    Direct(Buffer),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reader {
    name: Vec<u8>,
    bytes: Arc<[u8]>,
    next: usize,
    /// Where the last sector leads, if that is nowhere.
    broken_link: Option<Block>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Writer {
    name: Vec<u8>,
    kind: Kind,
    bytes: Vec<u8>,
    appends: bool,
}

impl Channel {
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Reading(_) => true,
            Self::Writing(writer) => writer.name.len() <= MAX_NAME,
            Self::Relative(records) => records.is_sound(),
            Self::Direct(buffer) => buffer.is_sound(),
        }
    }

    /// Whether it is reading the file, which SCRATCH then passes over.
    pub fn holds(&self, file: &File) -> bool {
        match self {
            Self::Reading(Reader { name, .. }) | Self::Relative(Records { name, .. }) => {
                *name == file.name
            }
            Self::Writing(_) | Self::Direct(_) => false,
        }
    }

    fn reading(bytes: Vec<u8>) -> Self {
        Self::Reading(Reader { bytes: bytes.into(), ..Reader::default() })
    }
}

impl Drive {
    pub(super) fn open_channel(&mut self, channel: u8, text: &[u8]) -> Result<(), Status> {
        self.channels[usize::from(channel)] = None;
        let spare = usize::from(!text.starts_with(b"#"));
        require(self.channels.iter().flatten().count() + spare < MOST_OPEN, Status::NoChannel)?;
        self.mechanism.work(cost::LOOK_UP, spare);
        let opened = match text {
            [b'#', number @ ..] => Channel::Direct(self.take_buffer(number)?),
            [b'$', pattern @ ..] if channel == LOAD_CHANNEL => {
                Channel::reading(self.directory(pattern)?)
            }
            [b'$', ..] => Channel::reading(self.medium.sectors().raw_directory()),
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
        if request.mode == Mode::Write && request.kind != Some(Kind::Relative) {
            return self.create(request);
        }
        let file = match self.find(&request.name, request.kind) {
            Err(Status::NotFound) if channel == LOAD_CHANNEL => {
                self.shelf.and_then(|shelf| shelf(&request.name)).ok_or(Status::NotFound)?
            }
            Err(Status::NotFound) if request.record_length > 0 => self.create_relative(&request)?,
            found => found?.clone(),
        };
        require(file.closed || request.mode == Mode::Recover, Status::WriteFileOpen)?;
        if channel == LOAD_CHANNEL || request.mode == Mode::Append || file.kind == Kind::Relative {
            require_whole(&file)?;
        }
        if file.kind == Kind::Relative {
            return self.open_relative(&file, request.record_length).map(Channel::Relative);
        }
        if request.mode == Mode::Append {
            self.require_unlocked(&file)?;
            self.mechanism.work(cost::READ_SECTOR, file.blocks);
            let File { name, kind, bytes, .. } = file;
            return Ok(Channel::Writing(Writer {
                name,
                kind,
                bytes: bytes.to_vec(),
                appends: true,
            }));
        }
        if channel == LOAD_CHANNEL {
            self.last_program = Some(file.name.clone());
        }
        let broken_link = file.damage.map(|damage| damage.block);
        Ok(Channel::Reading(Reader { name: file.name, bytes: file.bytes, next: 0, broken_link }))
    }

    /// A file that was never closed does not keep its name from being used again.
    fn create(&mut self, request: Request) -> Result<Channel, Status> {
        let Request { name, kind, replaces, .. } = request;
        let kind = kind.unwrap_or(Kind::Sequential);
        self.medium.require_writable()?;
        match self.medium.named(&name) {
            Some(old) if !old.closed => {}
            Some(old) if replaces => {
                self.require_unlocked(old)?;
                require(old.kind == kind, Status::TypeMismatch)?;
            }
            _ => {
                self.require_unused(&name)?;
                self.medium.store(
                    File { closed: false, blocks: 0, ..File::new(&name, kind, &[]) },
                    false,
                )?;
            }
        }
        if kind == Kind::Program {
            self.last_program = Some(name.clone());
        }
        Ok(Channel::Writing(Writer { name, kind, bytes: Vec::new(), appends: false }))
    }

    /// On a real disk a lock keeps only SCRATCH off. In a folder it guards the user's other files.
    pub(super) fn require_unlocked(&self, file: &File) -> Result<(), Status> {
        self.medium.require_writable()?;
        require(!file.locked || self.medium.has_sectors(), Status::WriteProtected)
    }

    /// Checks that a name can be given to a file.
    pub(super) fn require_unused(&self, name: &[u8]) -> Result<(), Status> {
        require(!name.is_empty(), Status::NoName)?;
        require(!name::is_pattern(name), Status::WildcardInNewName)?;
        require(self.medium.named(name).is_none(), Status::Exists)
    }

    /// The first file that matches. `*` alone looks for one of the right type.
    pub(super) fn find(&self, pattern: &[u8], kind: Option<Kind>) -> Result<&File, Status> {
        let is_wanted = |file: &File| kind.is_none_or(|kind| kind == file.kind);
        let mut files = self.medium.disk().files.iter().filter(|file| file.kind != Kind::Deleted);
        let file = if pattern == b"*" {
            let last = self.last_program.as_ref().filter(|_| kind == Some(Kind::Program));
            let last = files.clone().find(|file| Some(&file.name) == last);
            last.or_else(|| files.find(|file| is_wanted(file)))
        } else {
            files.find(|file| file.matches(pattern))
        };
        let file = file.ok_or(Status::NotFound)?;
        require(file.kind != Kind::Partition && is_wanted(file), Status::TypeMismatch)?;
        Ok(file)
    }

    /// The directory in the shape of a BASIC program. `request` is like `0:a*,b*=p`.
    fn directory(&self, request: &[u8]) -> Result<Vec<u8>, Status> {
        let request = match request {
            [] | b"0" => b"*",
            b"1" => return Err(name::NO_DRIVE_1),
            _ => name::without_drive(request)?,
        };
        let (patterns, letter) = name::split(request, b'=').unwrap_or((request, &[]));
        let kind = letter.first().copied().and_then(name::listed_kind);
        let is_wanted = |file: &File| {
            patterns.split(|&byte| byte == b',').any(|pattern| file.matches(pattern))
                && kind.is_none_or(|kind| kind == file.kind)
        };
        let mut bytes = DIRECTORY_ADDRESS.to_le_bytes().to_vec();
        for (number, text) in self.medium.disk().directory(is_wanted) {
            bytes.extend([&[1, 1], &number.to_le_bytes(), &text[..], &[0]].concat());
        }
        bytes.extend([0, 0]);
        Ok(bytes)
    }

    pub(super) fn read_channel(&mut self, channel: u8) -> Result<Option<(u8, bool)>, Status> {
        let reader = match &mut self.channels[usize::from(channel)] {
            Some(Channel::Reading(reader)) => reader,
            Some(Channel::Relative(records)) => {
                return records.read(&self.medium, &mut self.mechanism).map(Some);
            }
            Some(Channel::Direct(buffer)) => return Ok(Some(buffer.read(&self.memory))),
            Some(Channel::Writing(_)) | None => return Ok(None),
        };
        // The drive reads ahead, so it fails before it has sent a broken file's last two bytes.
        let left = reader.bytes.len().saturating_sub(reader.next);
        if let Some(block) = reader.broken_link.filter(|_| left <= 2) {
            return Err(Status::IllegalSector(block));
        }
        let Some(&byte) = reader.bytes.get(reader.next) else { return Ok(None) };
        self.mechanism.work(cost::READ_SECTOR, usize::from(reader.next % BLOCK_SIZE == 0));
        reader.next += 1;
        Ok(Some((byte, left == 1)))
    }

    /// False if the channel is not one for writing.
    pub(super) fn write_channel(&mut self, channel: u8, byte: u8) -> Result<bool, Status> {
        let channel = &mut self.channels[usize::from(channel)];
        match channel {
            Some(Channel::Writing(Writer { name, bytes, .. })) => {
                if bytes.len() % BLOCK_SIZE == 0 {
                    if bytes.len() / BLOCK_SIZE >= self.medium.room_for(name) {
                        *channel = None;
                        return Err(Status::Full);
                    }
                    self.mechanism.work(cost::WRITE_SECTOR, usize::from(!bytes.is_empty()));
                }
                bytes.push(byte);
            }
            Some(Channel::Relative(records)) => records.write(byte),
            Some(Channel::Direct(buffer)) => buffer.write(&mut self.memory, byte),
            Some(Channel::Reading(_)) | None => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn close_channel(&mut self, channel: u8) -> Result<(), Status> {
        let Some(Channel::Writing(writer)) = self.channels[usize::from(channel)].take() else {
            return Ok(());
        };
        // The drive cannot store an empty file, and writes a return instead.
        let bytes = if writer.bytes.is_empty() { b"\r" } else { &writer.bytes[..] };
        let mut file = File::new(&writer.name, writer.kind, bytes);
        let old = self.medium.named(&file.name);
        if let Some(old) = old.filter(|_| writer.appends && self.medium.has_sectors()) {
            // It counts the last old sector a second time.
            let kept = old.bytes.len().div_ceil(BLOCK_SIZE);
            file.blocks = (old.blocks + file.blocks + 1).saturating_sub(kept);
        }
        self.mechanism.work(cost::FINISH, 1);
        self.medium.store(file, writer.appends)
    }
}

pub fn require_whole(file: &File) -> Result<(), Status> {
    file.damage.map_or(Ok(()), |damage| Err(Status::IllegalSector(damage.block)))
}
