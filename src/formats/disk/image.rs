//! Reads `.d64` and `.d81` images, which hold a disk's sectors in order. A file is a chain of
//! sectors, each starting with the track and sector of the next; so is the directory.

use super::{Disk, File, Kind, MAX_FILES, MAX_NAME, stored_name};
use crate::formats::{Diagnostic, ReadError};

pub(super) const SECTOR_SIZE: usize = 256;
pub(super) const ENTRY_SIZE: usize = 32;
/// Fills a name up to 16 characters.
pub(super) const SHIFTED_SPACE: u8 = 160;

// Offsets in a directory entry.
pub(super) const TYPE: usize = 2;
pub(super) const FIRST_SECTOR: usize = 3;
pub(super) const NAME: usize = 5;
pub(super) const BLOCKS: usize = 30;
// Flags in its type.
pub(super) const CLOSED: u8 = 0x80;
pub(super) const LOCKED: u8 = 0x40;

/// A track, counted from 1, and a sector, counted from 0.
pub(super) type Block = (u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The 1541's and 1551's, whose outer tracks are longer.
    D64,
    /// The 1581's.
    D81,
}

impl Format {
    pub(super) fn sectors(self, track: u8) -> u8 {
        match (self, track) {
            (Self::D81, _) => 40,
            (_, ..=17) => 21,
            (_, ..=24) => 19,
            (_, ..=30) => 18,
            _ => 17,
        }
    }

    /// How many sectors come before a track.
    pub(super) fn sectors_before(self, track: u8) -> usize {
        (1..track).map(|track| usize::from(self.sectors(track))).sum()
    }

    /// The tracks that the drive's own map of free sectors covers.
    pub(super) fn tracks(self) -> u8 {
        if self == Self::D64 { 35 } else { 80 }
    }

    pub(super) fn directory_track(self) -> u8 {
        if self == Self::D64 { 18 } else { 40 }
    }

    /// The directory's first sector. The title and the map come before it.
    pub(super) fn directory(self) -> Block {
        (self.directory_track(), if self == Self::D64 { 1 } else { 3 })
    }
}

#[derive(Clone, Debug)]
pub struct Image {
    pub(super) bytes: Vec<u8>,
    pub(super) format: Format,
    pub(super) tracks: u8,
}

impl Image {
    /// The size tells the format. Some images end with a byte for each sector's read error.
    pub fn new(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let shapes = [(Format::D64, 35), (Format::D64, 40), (Format::D64, 42), (Format::D81, 80)];
        let fits = |&(format, tracks): &(Format, u8)| {
            let sectors = format.sectors_before(tracks + 1);
            [sectors * SECTOR_SIZE, sectors * (SECTOR_SIZE + 1)].contains(&bytes.len())
        };
        let Some((format, tracks)) = shapes.into_iter().find(fits) else {
            let size = bytes.len();
            let message =
                format!("{size} bytes is no disk image: a .d64 has 174848, a .d81 819200");
            let help = "the file is truncated, or is something else; get a whole copy";
            return Err(Diagnostic::error(message).help(help).into());
        };
        Ok(Self { bytes, format, tracks })
    }

    /// The directory and every file. A file whose chain is broken is marked, not refused.
    pub fn disk(&self) -> Result<Disk, ReadError> {
        let (mut files, mut total) = (Vec::new(), 0);
        for entry in self.entries()?.into_iter().filter(|&entry| self.bytes[entry + TYPE] != 0) {
            let file = self.file(entry);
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
        let tracks = (1..=self.format.tracks()).filter(|&t| t != self.format.directory_track());
        let free: usize = tracks.map(|track| usize::from(self.bytes[self.map_offset(track)])).sum();
        let blocks = free + files.iter().map(|file| file.blocks).sum::<usize>();
        let (track, first) = self.format.directory();
        let entries = usize::from(self.format.sectors(track) - first) * (SECTOR_SIZE / ENTRY_SIZE);
        Ok(Disk { title: title.trim_ascii_end().into(), id, files, blocks, entries })
    }

    /// The offset of each of the directory's entries, used or not.
    pub(super) fn entries(&self) -> Result<Vec<usize>, ReadError> {
        let (chain, damage) = self.chain(self.format.directory());
        if let Some(damage) = damage {
            return Err(damaged(&format!("its directory {damage}")));
        }
        if chain.len() * (SECTOR_SIZE / ENTRY_SIZE) > MAX_FILES {
            return Err(damaged(&format!("its directory has more than {MAX_FILES} entries")));
        }
        let sectors = chain.into_iter().map(|place| self.offset(place));
        Ok(sectors.flat_map(|at| (at..at + SECTOR_SIZE).step_by(ENTRY_SIZE)).collect())
    }

    pub(super) fn file(&self, entry: usize) -> File {
        let flags = self.bytes[entry + TYPE];
        let kind = Kind::ALL.get(usize::from(flags & 7)).copied().unwrap_or(Kind::Deleted);
        let (chain, damage) = match kind {
            // A separator in the directory, or sectors with no links.
            Kind::Deleted | Kind::Partition => (Vec::new(), None),
            _ => self.chain(self.link(entry + FIRST_SECTOR)),
        };
        let directory = self.chain(self.format.directory()).0;
        let overlaps = chain.iter().any(|place| directory.contains(place));
        let damage = damage.or(overlaps.then(|| "runs into the directory".into()));
        let bytes = chain.into_iter().flat_map(|place| {
            let at = self.offset(place);
            // In the last sector, the link gives the index of the last byte.
            let last = if let (0, last) = self.link(at) { last.max(1) } else { u8::MAX };
            &self.bytes[at + 2..at + usize::from(last) + 1]
        });
        File {
            name: self.name(entry),
            kind,
            bytes: bytes.copied().collect(),
            blocks: u16::from_le_bytes(self.link(entry + BLOCKS).into()).into(),
            closed: flags & CLOSED != 0,
            locked: flags & LOCKED != 0,
            damage,
        }
    }

    pub(super) fn name(&self, entry: usize) -> Vec<u8> {
        stored_name(&self.bytes[entry + NAME..])
    }

    /// Follows a chain as far as it goes, and says what is wrong if that is not its end.
    pub(super) fn chain(&self, mut place: Block) -> (Vec<Block>, Option<String>) {
        let mut chain = Vec::new();
        let mut seen = vec![false; self.bytes.len() / SECTOR_SIZE];
        while let (track @ 1.., sector) = place {
            let fault = |what| Some(format!("{what} track {track}, sector {sector}"));
            if track > self.tracks || sector >= self.format.sectors(track) {
                return (chain, fault("leads off the disk, to"));
            }
            if track == self.format.directory_track() && place < self.format.directory() {
                return (chain, fault("runs into the disk's own map, at"));
            }
            let at = self.offset(place);
            if std::mem::replace(&mut seen[at / SECTOR_SIZE], true) {
                return (chain, fault("loops back to"));
            }
            chain.push(place);
            place = self.link(at);
        }
        (chain, None)
    }

    pub(super) fn link(&self, at: usize) -> Block {
        (self.bytes[at], self.bytes[at + 1])
    }

    pub(super) fn offset(&self, (track, sector): Block) -> usize {
        (self.format.sectors_before(track) + usize::from(sector)) * SECTOR_SIZE
    }

    /// The title is followed by two shifted spaces and the id.
    pub(super) fn title_offset(&self) -> usize {
        let header = self.offset((self.format.directory_track(), 0));
        header + if self.format == Format::D64 { 144 } else { 4 }
    }

    /// Where the map has a track's count of free sectors, and then a bit for each.
    pub(super) fn map_offset(&self, track: u8) -> usize {
        let (directory, index) = (self.format.directory_track(), track - 1);
        match self.format {
            Format::D64 => self.offset((directory, 0)) + 4 + 4 * usize::from(index),
            Format::D81 => {
                self.offset((directory, 1 + index / 40)) + 16 + 6 * usize::from(index % 40)
            }
        }
    }
}

fn damaged(how: &str) -> ReadError {
    Diagnostic::error(format!("the disk image is damaged: {how}")).help("get another copy").into()
}
