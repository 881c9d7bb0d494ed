//! Reads an image's directory and files. A file is a chain of sectors, each starting with the track
//! and sector of the next; so is the directory.

use super::image::*;
use super::{Disk, File, Kind, MAX_FILES, MAX_NAME, stored_name};
use crate::formats::{Diagnostic, ReadError};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::fmt;

pub(super) const ENTRIES_IN_A_SECTOR: usize = SECTOR_SIZE / ENTRY_SIZE;

/// Where a chain of sectors goes wrong, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damage {
    pub block: Block,
    kind: DamageKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum DamageKind {
    OffTheDisk,
    IntoTheMap,
    IntoTheDirectory,
    Loop,
    Endless,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let how = match self.kind {
            DamageKind::OffTheDisk => "leads off the disk, to",
            DamageKind::IntoTheMap => "runs into the disk's own map, at",
            DamageKind::IntoTheDirectory => "runs into the directory, at",
            DamageKind::Loop => "loops back to",
            DamageKind::Endless => &format!("goes on past {MAX_FILES} entries, to"),
        };
        write!(formatter, "{how} track {}, sector {}", self.block.0, self.block.1)
    }
}

impl Image {
    /// The directory and every file, each as far as it can be followed. Damage is marked.
    pub fn disk(&self) -> Result<Disk, ReadError> {
        let (directory, damage) = self.directory();
        let (mut files, mut total) = (Vec::new(), 0);
        for entry in self.used_entries() {
            let file = self.file(entry, &directory);
            total += file.bytes.len();
            files.push(file);
            // Files may share sectors, so a small image could stand for gigabytes.
            if total > 16 * self.bytes.len() {
                return Err(damaged("its files hold the same sectors over and over"));
            }
        }
        let title = &self.bytes[self.title_offset()..];
        let plain = |byte| if matches!(byte, 0 | SHIFTED_SPACE) { b' ' } else { byte };
        let id = std::array::from_fn(|at| plain(title[MAX_NAME + 2 + at]));
        let title = title[..MAX_NAME].iter().copied().map(plain).collect::<Vec<_>>();
        let (track, first) = self.format.directory();
        Ok(Disk {
            title: title.trim_ascii_end().into(),
            id,
            blocks: self.free_blocks() + files.iter().map(|file| file.blocks).sum::<usize>(),
            files,
            entries: usize::from(self.format.sectors(track) - first) * ENTRIES_IN_A_SECTOR,
            damage: damage.map(|damage| format!("its directory {damage}")),
            image: Some(self.clone()),
        })
    }

    /// The header and the directory read as if they were a file, which is what `$` is on a data
    /// channel.
    pub fn raw_directory(&self) -> Vec<u8> {
        let header = (self.format.directory_track(), 0);
        self.contents(&[&[header], &self.directory().0[..]].concat())
    }

    pub(super) fn directory(&self) -> (Vec<Block>, Option<Damage>) {
        let (mut chain, mut damage) = self.chain(self.format.directory());
        if let Some(&block) = chain.get(MAX_FILES / ENTRIES_IN_A_SECTOR) {
            chain.truncate(MAX_FILES / ENTRIES_IN_A_SECTOR);
            damage = Some(Damage { block, kind: DamageKind::Endless });
        }
        (chain, damage)
    }

    /// The offset of each of the directory's entries, used or not.
    pub(super) fn entries(&self) -> impl Iterator<Item = usize> {
        let sectors = self.directory().0.into_iter().map(|block| self.offset(block));
        sectors.flat_map(|at| (at..at + SECTOR_SIZE).step_by(ENTRY_SIZE))
    }

    pub(super) fn used_entries(&self) -> impl Iterator<Item = usize> {
        self.entries().filter(|&entry| self.bytes[entry + TYPE] != 0)
    }

    pub(super) fn name(&self, entry: usize) -> Vec<u8> {
        stored_name(&self.bytes[entry + NAME..])
    }

    pub(super) fn kind(&self, entry: usize) -> Kind {
        let number = usize::from(self.bytes[entry + TYPE] & 7);
        Kind::ALL.get(number).copied().unwrap_or(Kind::Deleted)
    }

    pub(super) fn size(&self, entry: usize) -> usize {
        u16::from_le_bytes(self.link(entry + BLOCKS).into()).into()
    }

    fn file(&self, entry: usize, directory: &[Block]) -> File {
        let (flags, kind) = (self.bytes[entry + TYPE], self.kind(entry));
        let (chain, damage) = match kind {
            // A separator in the directory, or sectors with no links.
            Kind::Deleted | Kind::Partition => (Vec::new(), None),
            _ => self.chain(self.link(entry + FIRST_SECTOR)),
        };
        let shared = chain.iter().find(|block| directory.contains(block));
        let overlap = shared.map(|&block| Damage { block, kind: DamageKind::IntoTheDirectory });
        File {
            name: self.name(entry),
            kind,
            bytes: self.contents(&chain).into(),
            blocks: self.size(entry),
            closed: flags & CLOSED != 0,
            locked: flags & LOCKED != 0,
            record_length: if kind == Kind::Relative {
                self.bytes[entry + RECORD_LENGTH]
            } else {
                0
            },
            damage: damage.or(overlap),
        }
    }

    fn contents(&self, chain: &[Block]) -> Vec<u8> {
        let part = |&block: &Block| {
            let at = self.offset(block);
            // In the last sector, the link gives the index of the last byte.
            let last = if let (0, last) = self.link(at) { last.max(1) } else { u8::MAX };
            &self.bytes[at + 2..at + usize::from(last) + 1]
        };
        chain.iter().map(part).collect::<Vec<_>>().concat()
    }

    /// Follows a chain as far as it goes, and says what is wrong if that is not its end.
    pub(super) fn chain(&self, mut block: Block) -> (Vec<Block>, Option<Damage>) {
        let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
        while block.0 != 0 {
            let kind = if !self.has(block) {
                DamageKind::OffTheDisk
            } else if block.0 == self.format.directory_track() && block < self.format.directory() {
                DamageKind::IntoTheMap
            } else if !seen.insert(block) {
                DamageKind::Loop
            } else {
                chain.push(block);
                block = self.link(self.offset(block));
                continue;
            };
            return (chain, Some(Damage { block, kind }));
        }
        (chain, None)
    }
}

pub(super) fn damaged(how: &str) -> ReadError {
    Diagnostic::error(format!("the disk image is damaged: {how}")).help("get another copy").into()
}
