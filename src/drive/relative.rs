//! Relative files, in which a program goes straight to any record:
//! `open2,8,2,"a,l,"+chr$(40):print#15,"p"chr$(2)chr$(low)chr$(high)chr$(1):print#2,a$`.

use super::Drive;
use super::channel::Channel;
use super::mechanism::Mechanism;
use super::medium::Medium;
use super::name::Request;
use super::status::{Status, require};
use crate::cost::files as cost;
use crate::formats::disk::{BLOCK_SIZE, File, Kind};
use serde::{Deserialize, Serialize};

/// The first byte of a record that has never been written. The rest are zeros.
const UNUSED: u8 = 255;

/// A place in an open relative file. Both numbers count from 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Records {
    pub(super) name: Vec<u8>,
    length: u8,
    record: u16,
    offset: u8,
    /// What has been sent for this record so far, up to one byte more than fits.
    sent: Vec<u8>,
}

impl Records {
    pub fn is_sound(&self) -> bool {
        self.offset < self.length
    }

    /// A record ends with its last byte that is not zero, and the next read is of the next record.
    pub fn read(
        &mut self,
        medium: &Medium,
        mechanism: &mut Mechanism,
    ) -> Result<(u8, bool), Status> {
        let record = self.of(medium).ok_or(Status::NoRecord)?;
        let last = record.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        let (byte, is_last) = (record[usize::from(self.offset)], usize::from(self.offset) == last);
        self.offset += 1;
        if is_last || self.offset == self.length {
            self.go_to(self.record.saturating_add(1), mechanism);
        }
        Ok((byte, is_last))
    }

    pub fn write(&mut self, byte: u8) {
        if self.sent.len() <= usize::from(self.length) {
            self.sent.push(byte);
        }
    }

    fn start(&self) -> usize {
        usize::from(self.record) * usize::from(self.length)
    }

    fn of<'a>(&self, medium: &'a Medium) -> Option<&'a [u8]> {
        medium.named(&self.name)?.bytes.get(self.start()..self.start() + usize::from(self.length))
    }

    fn go_to(&mut self, record: u16, mechanism: &mut Mechanism) {
        let sector = self.start() / BLOCK_SIZE;
        (self.record, self.offset) = (record, 0);
        mechanism.work(cost::FIND_RECORD, usize::from(self.start() / BLOCK_SIZE != sector));
    }
}

impl Drive {
    pub(super) fn create_relative(&mut self, request: &Request) -> Result<File, Status> {
        require(open_records(&mut self.channels).is_none(), Status::NoChannel)?;
        self.require_unused(&request.name)?;
        let records = grown(&[], request.record_length, 1);
        // The directory is not told the size until a record has been written.
        let file =
            File { blocks: 0, ..File::relative(&request.name, request.record_length, &records) };
        self.mechanism.work(cost::CREATE_RELATIVE, 1);
        self.medium.store(file.clone(), false).map(|()| file)
    }

    /// `length` is zero if the name gave none. The drive has buffers for one such file at a time.
    pub(super) fn open_relative(&mut self, file: &File, length: u8) -> Result<Records, Status> {
        require(open_records(&mut self.channels).is_none(), Status::NoChannel)?;
        require(
            file.record_length > 0 && [0, file.record_length].contains(&length),
            Status::NoRecord,
        )?;
        let (name, length) = (file.name.clone(), file.record_length);
        Ok(Records { name, length, record: 0, offset: 0, sent: Vec::new() })
    }

    /// The `P` command. Its bytes are a channel, a record and a place in that, both from 1.
    pub(super) fn position(&mut self, arguments: &[u8]) -> Result<(), Status> {
        let [channel, low, high, offset] =
            std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
        let records = match self.channels.get_mut(usize::from(channel & 15)) {
            Some(Some(Channel::Relative(records))) => records,
            Some(Some(_)) => return Err(Status::TypeMismatch),
            _ => return Err(Status::NoChannel),
        };
        records.go_to(u16::from_le_bytes([low, high]).saturating_sub(1), &mut self.mechanism);
        require(offset <= records.length, Status::RecordOverflow)?;
        records.offset = offset.saturating_sub(1);
        records.of(&self.medium).map(drop).ok_or(Status::NoRecord)
    }

    /// Stores what one PRINT# has sent, with zeros after it, and goes on to the next record.
    pub(super) fn end_record(&mut self) -> Result<(), Status> {
        let records = open_records(&mut self.channels).filter(|records| !records.sent.is_empty());
        let Some(records) = records else { return Ok(()) };
        let (mut sent, place) = (std::mem::take(&mut records.sent), records.clone());
        records.go_to(place.record.saturating_add(1), &mut self.mechanism);
        let old = self.medium.named(&place.name).filter(|file| file.kind == Kind::Relative);
        let old = old.ok_or(Status::NotFound)?;
        self.require_unlocked(old)?;
        let (start, end) =
            (place.start() + usize::from(place.offset), place.start() + usize::from(place.length));
        require(end / BLOCK_SIZE <= self.medium.room_for(&place.name), Status::FileTooLarge)?;
        let (mut bytes, fits) = (grown(&old.bytes, place.length, end), sent.len() <= end - start);
        sent.resize(end - start, 0);
        bytes[start..end].copy_from_slice(&sent);
        let file = File { locked: old.locked, ..File::relative(&place.name, place.length, &bytes) };
        self.mechanism
            .work(cost::ADD_RECORDS, (bytes.len() - old.bytes.len()).div_ceil(BLOCK_SIZE));
        self.medium.store(file, true).map_err(|_| Status::FileTooLarge)?;
        require(fits, Status::RecordOverflow)
    }
}

fn open_records(channels: &mut [Option<Channel>]) -> Option<&mut Records> {
    channels.iter_mut().find_map(|channel| match channel {
        Some(Channel::Relative(records)) => Some(records),
        _ => None,
    })
}

/// The records, and unused ones to fill the sector that has the last of `size` bytes.
fn grown(records: &[u8], length: u8, size: usize) -> Vec<u8> {
    let (mut bytes, length) = (records.to_vec(), usize::from(length));
    if size > bytes.len() {
        let room = size.max(length).next_multiple_of(BLOCK_SIZE);
        let unused =
            (bytes.len()..room - room % length).map(|at| if at % length == 0 { UNUSED } else { 0 });
        bytes.extend(unused);
    }
    bytes
}
