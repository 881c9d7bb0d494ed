//! A 1551 disk drive, as the computer sees it: sixteen channels that open files by name, and pass
//! bytes. Channel 15 takes commands and reports the status.
//!
//! The disk is in memory. A host that keeps it somewhere takes the [`Change`]s and repeats them.

mod channel;
mod command;
mod name;
mod status;

use crate::formats::disk::{Disk, File};
use channel::Channel;
use serde::{Deserialize, Serialize};
use status::{Status, require};
use std::sync::Arc;

/// The drive's device number.
pub const UNIT: u8 = 8;
pub const LOAD_CHANNEL: u8 = 0;
pub const SAVE_CHANNEL: u8 = 1;
pub const COMMAND_CHANNEL: u8 = 15;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A new file, or new contents for the one with its name.
    Write {
        file: File,
        replaces: bool,
    },
    Remove {
        name: Vec<u8>,
    },
    Rename {
        old: Vec<u8>,
        file: File,
    },
    /// The disk is now this empty one.
    Format(Disk),
}

/// What the place where the disk is kept allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Anything, as the disk is kept nowhere.
    #[default]
    Scratchpad,
    Full,
    /// Anything but HEADER.
    Files,
    ReadOnly,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Drive {
    disk: Disk,
    access: Access,
    changes: Vec<Change>,
    channels: [Option<Channel>; COMMAND_CHANNEL as usize],
    /// What has been sent to the command channel so far.
    command: Vec<u8>,
    /// What is left to read of the status line.
    status: Vec<u8>,
    /// What `*` alone stands for.
    last_program: Option<Vec<u8>>,
    /// The frame in which the light goes out.
    lit_until: u64,
    #[serde(skip)]
    refusal: Option<String>,
    #[serde(skip)]
    shelf: Arc<[File]>,
}

impl Default for Drive {
    fn default() -> Self {
        Self::new(Disk::default(), Access::default())
    }
}

impl Drive {
    pub fn new(disk: Disk, access: Access) -> Self {
        Self {
            disk,
            access,
            changes: Vec::new(),
            channels: Default::default(),
            command: Vec::new(),
            status: Status::PowerOn.line(),
            last_program: None,
            lit_until: 0,
            refusal: None,
            shelf: Arc::default(),
        }
    }

    /// The drive after being switched off and on, with the same disk in it.
    pub fn restarted(&self) -> Self {
        let mut fresh = Self::default();
        fresh.take_disk_from(self);
        fresh
    }

    /// Takes the other's disk and shelf, and keeps its own channels. This is for going back to an
    /// earlier state, since the host's files do not go back.
    pub fn take_disk_from(&mut self, other: &Self) {
        (self.disk, self.access) = (other.disk.clone(), other.access);
        (self.changes, self.shelf) = (other.changes.clone(), other.shelf.clone());
    }

    /// Programs that LOAD finds if the disk has none of the name. They are in no saved state.
    pub fn set_shelf(&mut self, programs: Arc<[File]>) {
        self.shelf = programs;
    }

    pub fn disk(&self) -> Disk {
        self.disk.clone()
    }

    /// Whether the drive's light is on in a frame.
    pub fn is_lit(&self, frame: u64) -> bool {
        frame < self.lit_until
    }

    pub fn light(&mut self, frame: u64) {
        self.lit_until = frame + 10;
    }

    /// The last error since this was asked, such as `63, file exists`.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// Whether a state that was read from a file is one that the drive can be in.
    pub fn is_sound(&self) -> bool {
        !self.status.is_empty() && self.disk.files.iter().all(|file| file.blocks < 1 << 20)
    }

    /// What has happened to the disk since this was last asked.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// The host could not keep a change, and `disk` is what it does have.
    pub fn fail(&mut self, disk: Disk) {
        self.disk = disk;
        self.report(Err(Status::WriteError));
    }

    pub fn open(&mut self, channel: u8, name: &[u8]) {
        let outcome = match channel {
            COMMAND_CHANNEL => self.execute(name),
            _ => self.open_file(channel, name),
        };
        self.report(outcome);
    }

    /// Closing the command channel closes all the others.
    pub fn close(&mut self, channel: u8) {
        let channels = if channel == COMMAND_CHANNEL { 0..channel } else { channel..channel + 1 };
        for channel in channels {
            if let Err(status) = self.close_file(channel) {
                self.report(Err(status));
            }
        }
    }

    /// The next byte, and whether it is the last. `None` if the channel has nothing to give.
    pub fn read(&mut self, channel: u8) -> Option<(u8, bool)> {
        if channel != COMMAND_CHANNEL {
            return self.read_file(channel);
        }
        let (byte, is_last) = (self.status.remove(0), self.status.is_empty());
        if is_last {
            self.report(Ok(()));
        }
        Some((byte, is_last))
    }

    /// False if the channel does not take the byte.
    pub fn write(&mut self, channel: u8, byte: u8) -> bool {
        if channel != COMMAND_CHANNEL {
            return self.write_file(channel, byte);
        }
        if self.command.len() <= command::LONGEST + 1 {
            self.command.push(byte);
        }
        true
    }

    /// The computer has stopped sending, so any command is complete.
    pub fn unlisten(&mut self) {
        if !self.command.is_empty() {
            let command = std::mem::take(&mut self.command);
            self.open(COMMAND_CHANNEL, &command);
        }
    }

    fn report(&mut self, outcome: Result<(), Status>) {
        let status = outcome.err().unwrap_or(Status::Ok);
        self.status = status.line();
        if !matches!(status, Status::Ok | Status::Scratched(_) | Status::PowerOn) {
            let line = String::from_utf8_lossy(&self.status).to_lowercase();
            self.refusal = Some(line.trim_end_matches(",00,00\r").into());
        }
    }

    fn record(&mut self, change: Change) {
        if self.access == Access::Scratchpad {
            return;
        }
        // A program that saves over and over need not wear the host's disk out.
        match (self.changes.last_mut(), change) {
            (Some(Change::Write { file: old, .. }), Change::Write { file, .. })
                if old.name == file.name =>
            {
                *old = file;
            }
            (_, change) => self.changes.push(change),
        }
    }

    fn require_writable(&self) -> Result<(), Status> {
        require(self.access != Access::ReadOnly, Status::WriteProtected)
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.disk.files.iter().position(|file| file.name == name)
    }

    /// Checks that a name can be given to a file.
    fn require_unused(&self, name: &[u8]) -> Result<(), Status> {
        require(!name.is_empty(), Status::NoName)?;
        require(!name.iter().any(|byte| b"*?".contains(byte)), Status::WildcardInNewName)?;
        require(self.position(name).is_none(), Status::Exists)
    }

    /// Puts a file in the place of the one with its name, or after the last.
    fn store(&mut self, file: File) -> Result<(), Status> {
        let position = self.position(&file.name);
        let old = position.map(|position| &self.disk.files[position]);
        let room = self.disk.free_blocks() + old.map_or(0, |old| old.blocks);
        let has_entry = old.is_some() || self.disk.files.len() < self.disk.entries;
        require(has_entry && file.blocks <= room, Status::Full)?;
        if file.closed {
            let replaces = old.is_some_and(|old| old.closed);
            self.record(Change::Write { file: file.clone(), replaces });
        }
        match position {
            Some(position) => self.disk.files[position] = file,
            None => self.disk.files.push(file),
        }
        Ok(())
    }
}
