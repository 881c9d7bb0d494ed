//! `.d64` and `.d81` images, which hold a disk's sectors in order.

use crate::formats::{Diagnostic, ReadError};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;

pub const SECTOR_SIZE: usize = 256;
pub(super) const ENTRY_SIZE: usize = 32;
/// Fills a name up to 16 characters.
pub(super) const SHIFTED_SPACE: u8 = 160;

// Offsets in a directory entry.
pub(super) const TYPE: usize = 2;
pub(super) const FIRST_SECTOR: usize = 3;
pub(super) const NAME: usize = 5;
pub(super) const SIDE_SECTOR: usize = 21;
pub(super) const RECORD_LENGTH: usize = 23;
pub(super) const BLOCKS: usize = 30;
// Flags in its type.
pub(super) const CLOSED: u8 = 0x80;
pub(super) const LOCKED: u8 = 0x40;

/// A track, counted from 1, and a sector, counted from 0.
pub type Block = (u8, u8);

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

/// A copy shares its sectors until one of the two is written to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Sparse", try_from = "Sparse")]
pub struct Image {
    pub(super) bytes: Arc<Vec<u8>>,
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
        Ok(Self { bytes: bytes.into(), format, tracks })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn has(&self, (track, sector): Block) -> bool {
        (1..=self.tracks).contains(&track) && sector < self.format.sectors(track)
    }

    /// `None` if the disk has no such sector.
    pub fn sector(&self, block: Block) -> Option<&[u8]> {
        self.has(block).then(|| &self.bytes[self.offset(block)..][..SECTOR_SIZE])
    }

    /// `None` if the disk has no such sector.
    pub fn sector_mut(&mut self, block: Block) -> Option<&mut [u8]> {
        let at = self.has(block).then(|| self.offset(block))?;
        Some(&mut Arc::make_mut(&mut self.bytes)[at..][..SECTOR_SIZE])
    }

    pub(super) fn put(&mut self, at: usize, bytes: &[u8]) {
        Arc::make_mut(&mut self.bytes)[at..][..bytes.len()].copy_from_slice(bytes);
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
}

/// An image in a saved state: its size, and the sectors that are not all zeros, by their index.
#[derive(Serialize, Deserialize)]
struct Sparse {
    size: usize,
    sectors: Vec<(usize, ByteBuf)>,
}

impl From<Image> for Sparse {
    fn from(image: Image) -> Self {
        let sectors = image.bytes.chunks(SECTOR_SIZE).enumerate();
        let used = sectors.filter(|(_, sector)| **sector != [0; SECTOR_SIZE]);
        let sectors = used.map(|(index, sector)| (index, ByteBuf::from(sector))).collect();
        Self { size: image.bytes.len(), sectors }
    }
}

impl TryFrom<Sparse> for Image {
    type Error = &'static str;

    fn try_from(sparse: Sparse) -> Result<Self, Self::Error> {
        const LARGER_THAN_ANY: usize = 1 << 20;
        let mut bytes = vec![0; sparse.size.min(LARGER_THAN_ANY)];
        for (index, sector) in sparse.sectors {
            let room = bytes.chunks_mut(SECTOR_SIZE).nth(index);
            room.filter(|room| room.len() == sector.len())
                .ok_or("a sector lies off the disk")?
                .copy_from_slice(&sector);
        }
        Self::new(bytes).map_err(|_| "no disk has this size")
    }
}
