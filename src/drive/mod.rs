//! A 1551 disk drive, as the computer sees it: sixteen channels that open files by name, and pass
//! bytes. Channel 15 takes commands and reports the status.
//!
//! The disk is in memory. A host that keeps it somewhere takes the [`Change`]s and repeats them.

mod block;
mod channel;
mod command;
mod mechanism;
mod medium;
mod name;
mod relative;
mod status;

pub use medium::{Access, Change, Medium};

use crate::formats::disk::{Disk, File};
use block::Memory;
use channel::Channel;
use mechanism::Mechanism;
use serde::{Deserialize, Serialize};
use status::Status;

/// The drive's device number.
pub const UNIT: u8 = 8;
pub const LOAD_CHANNEL: u8 = 0;
pub const SAVE_CHANNEL: u8 = 1;
pub const COMMAND_CHANNEL: u8 = 15;

/// Gives the program that LOAD finds if the disk has none of the name.
pub type Shelf = fn(&[u8]) -> Option<File>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Drive {
    pub medium: Medium,
    pub mechanism: Mechanism,
    channels: [Option<Channel>; COMMAND_CHANNEL as usize],
    memory: Memory,
    /// What has been sent to the command channel so far.
    command: Vec<u8>,
    /// What is left to read of the status line, or of the answer to `M-R`.
    reply: Vec<u8>,
    has_unread_error: bool,
    /// What `*` alone stands for.
    last_program: Option<Vec<u8>>,
    #[serde(skip)]
    refusal: Option<String>,
    #[serde(skip)]
    shelf: Option<Shelf>,
}

impl Default for Drive {
    fn default() -> Self {
        Self::new(Disk::blank(), Access::Scratchpad)
    }
}

impl Drive {
    pub fn new(disk: Disk, access: Access) -> Self {
        Self {
            medium: Medium::new(disk, access),
            mechanism: Mechanism::default(),
            channels: Default::default(),
            memory: Memory::default(),
            command: Vec::new(),
            reply: Status::PowerOn.line(),
            has_unread_error: false,
            last_program: None,
            refusal: None,
            shelf: None,
        }
    }

    /// The drive after being switched off and on, with the same disk in it.
    pub fn restarted(&self) -> Self {
        let mut fresh = Self::default();
        fresh.take_disk_from(self);
        fresh.mechanism.takes_real_time = self.mechanism.takes_real_time;
        fresh
    }

    /// Takes the other's disk and shelf, and keeps its own channels. This is for going back to an
    /// earlier state, since the host's files do not go back.
    pub fn take_disk_from(&mut self, other: &Self) {
        (self.medium, self.shelf) = (other.medium.clone(), other.shelf);
    }

    /// The shelf is in no saved state.
    pub fn set_shelf(&mut self, shelf: Shelf) {
        self.shelf = Some(shelf);
    }

    pub fn disk(&self) -> Disk {
        self.medium.disk().clone()
    }

    /// Whether the drive's light is on in a frame.
    pub fn is_lit(&self, frame: u64) -> bool {
        self.mechanism.is_lit(frame)
    }

    /// The last error since this was asked, such as `63, file exists`.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// Whether the computer has yet to look at the last error.
    pub fn has_unread_error(&self) -> bool {
        self.has_unread_error
    }

    /// Whether a state that was read from a file is one that the drive can be in.
    pub fn is_sound(&self) -> bool {
        !self.reply.is_empty()
            && self.medium.is_sound()
            && self.channels.iter().flatten().all(Channel::is_sound)
    }

    /// The host could not keep a change.
    pub fn fail(&mut self) {
        self.report(Err(Status::WriteError));
    }

    pub fn open(&mut self, channel: u8, name: &[u8]) {
        self.mechanism.pass_bytes(name.len());
        match channel {
            COMMAND_CHANNEL => self.execute(name),
            _ => {
                let outcome = self.open_channel(channel, name);
                self.report(outcome);
            }
        }
    }

    /// Closing the command channel closes all the others. Any but LOAD's and SAVE's resets the
    /// status, so after `open2,8,2,"absent":close2` DS is 0.
    pub fn close(&mut self, channel: u8) {
        let channels = if channel == COMMAND_CHANNEL { 0..channel } else { channel..channel + 1 };
        let outcome = channels.map(|channel| self.close_channel(channel)).fold(Ok(()), Result::and);
        if outcome.is_err() || channel > SAVE_CHANNEL {
            self.report(outcome);
        }
    }

    /// The next byte, and whether it is the last. `None` if the channel has nothing to give.
    pub fn read(&mut self, channel: u8) -> Option<(u8, bool)> {
        self.mechanism.pass_bytes(1);
        if channel != COMMAND_CHANNEL {
            return self.read_channel(channel).map_err(|status| self.report(Err(status))).ok()?;
        }
        self.has_unread_error = false;
        let (byte, is_last) = (self.reply.remove(0), self.reply.is_empty());
        if is_last {
            self.report(Ok(()));
        }
        Some((byte, is_last))
    }

    /// False if the channel does not take the byte.
    pub fn write(&mut self, channel: u8, byte: u8) -> bool {
        if channel != COMMAND_CHANNEL {
            self.mechanism.pass_bytes(1);
            let outcome = self.write_channel(channel, byte);
            return outcome.map_err(|status| self.report(Err(status))).unwrap_or(false);
        }
        if self.command.len() <= command::LONGEST + 1 {
            self.command.push(byte);
        }
        true
    }

    /// The computer has stopped sending, so any command or record is complete.
    pub fn unlisten(&mut self) {
        if let Err(status) = self.end_record() {
            self.report(Err(status));
        }
        if !self.command.is_empty() {
            let command = std::mem::take(&mut self.command);
            self.open(COMMAND_CHANNEL, &command);
        }
    }

    fn report(&mut self, outcome: Result<(), Status>) {
        let status = outcome.err().unwrap_or(Status::Ok);
        self.reply = status.line();
        self.has_unread_error = status.is_refusal();
        if status.is_refusal() {
            let line = String::from_utf8_lossy(&self.reply).to_lowercase();
            self.refusal = Some(line.trim_end().trim_end_matches(",00,00").into());
        }
    }
}
