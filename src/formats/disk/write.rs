//! Changes a disk image as a drive would, leaving every other sector as it was.

use super::image::*;
use super::{BLOCK_SIZE, Disk, File, Kind, MAX_NAME};
use crate::formats::{Diagnostic, ReadError};
use rustc_hash::FxHashSet;

/// In a directory entry, the chain that indexes a relative file.
const SIDE_SECTOR: usize = 21;

impl Image {
    /// A newly formatted disk with the title and id of `label`.
    pub fn blank(format: Format, label: &Disk) -> Self {
        let (tracks, directory) = (format.tracks(), format.directory_track());
        let bytes = vec![0; format.sectors_before(tracks + 1) * SECTOR_SIZE];
        let mut image = Self { bytes, format, tracks };
        let (header, first, id) = (image.offset((directory, 0)), format.directory(), label.id);
        let (version, name) = if format == Format::D64 { (b'A', b"2A") } else { (b'D', b"3D") };
        image.put(header, &[directory, first.1, version]);
        let gap = [SHIFTED_SPACE; 2];
        let title = [&padded(&label.title)[..], &gap, &id[..2], &gap[1..], name, &gap].concat();
        image.put(image.title_offset(), &title);
        match format {
            Format::D64 => image.put(image.title_offset() + title.len(), &gap),
            // The 1581's map is a chain of two sectors, which repeat the version and the id.
            Format::D81 => {
                for (sector, next) in [(1, [directory, 2]), (2, [0, u8::MAX])] {
                    let start = [next[0], next[1], version, !version, id[0], id[1], 0xc0];
                    image.put(image.offset((directory, sector)), &start);
                }
            }
        }
        image.put(image.offset(first), &[0, u8::MAX]);
        for track in 1..=tracks {
            for sector in 0..format.sectors(track) {
                image.mark((track, sector), track != directory || sector > first.1);
            }
        }
        image
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether a file that was properly closed has this name.
    pub fn contains(&self, name: &[u8]) -> Result<bool, ReadError> {
        Ok(self.entry_of(name)?.is_some_and(|entry| self.bytes[entry + TYPE] & CLOSED != 0))
    }

    /// Adds a file, or puts it in the place of the one with its name.
    pub fn write(&mut self, file: &File) -> Result<(), ReadError> {
        let entry = match self.remove(&file.name)? {
            Some(entry) => entry,
            None => self.free_entry()?,
        };
        let mut blocks: Vec<_> = file.bytes.chunks(BLOCK_SIZE).collect();
        blocks.resize(file.blocks, &[]);
        let places: Vec<_> = self.free_sectors()?.into_iter().take(blocks.len()).collect();
        if places.len() < blocks.len() {
            return Err(full());
        }
        for (index, (&place, block)) in places.iter().zip(blocks).enumerate() {
            let (track, sector) =
                places.get(index + 1).copied().unwrap_or((0, block.len() as u8 + 1));
            self.fill(place, &[&[track, sector], block].concat());
        }
        self.bytes[entry + TYPE..entry + ENTRY_SIZE].fill(0);
        self.put(entry + TYPE, &[CLOSED | file.kind as u8, places[0].0, places[0].1]);
        self.put(entry + NAME, &padded(&file.name));
        self.put(entry + BLOCKS, &(places.len() as u16).to_le_bytes());
        Ok(())
    }

    /// Deletes a file, if it is there, and returns its entry.
    pub fn remove(&mut self, name: &[u8]) -> Result<Option<usize>, ReadError> {
        let Some(entry) = self.entry_of(name)? else { return Ok(None) };
        let sectors = self.sectors_of(entry);
        self.bytes[entry + TYPE] = 0;
        let used = self.used_sectors()?;
        let (tracks, directory) = (self.format.tracks(), self.format.directory_track());
        for place in sectors {
            if !used.contains(&place) && place.0 <= tracks && place.0 != directory {
                self.mark(place, true);
            }
        }
        Ok(Some(entry))
    }

    pub fn rename(&mut self, old: &[u8], new: &[u8]) -> Result<(), ReadError> {
        if let Some(entry) = self.entry_of(old)? {
            self.put(entry + NAME, &padded(new));
        }
        Ok(())
    }

    fn entry_of(&self, name: &[u8]) -> Result<Option<usize>, ReadError> {
        let is_it = |&entry: &usize| self.bytes[entry + TYPE] != 0 && self.name(entry) == name;
        Ok(self.entries()?.into_iter().find(is_it))
    }

    /// An unused entry, for which the directory may have to grow by a sector.
    fn free_entry(&mut self) -> Result<usize, ReadError> {
        let entries = self.entries()?;
        if let Some(&entry) = entries.iter().find(|&&entry| self.bytes[entry + TYPE] == 0) {
            return Ok(entry);
        }
        let (used, (track, first)) = (self.used_sectors()?, self.format.directory());
        let mut places = (first..self.format.sectors(track)).map(|sector| (track, sector));
        let place = places.find(|&place| self.is_free(place) && !used.contains(&place));
        let place = place.ok_or_else(full)?;
        self.put(entries[entries.len() - SECTOR_SIZE / ENTRY_SIZE], &[place.0, place.1]);
        self.fill(place, &[0, u8::MAX]);
        Ok(self.offset(place))
    }

    /// Nearest to the directory first, and spaced so that a real drive need not wait a whole turn
    /// for each. A map can be wrong, so a sector that a file holds is never taken.
    fn free_sectors(&self) -> Result<Vec<Block>, ReadError> {
        let (used, directory) = (self.used_sectors()?, self.format.directory_track());
        let tracks = (1..directory).rev().chain(directory + 1..=self.format.tracks());
        let step = if self.format == Format::D64 { 11 } else { 1 };
        let places = tracks.flat_map(|track| {
            let count = self.format.sectors(track);
            (0..count).map(move |index| (track, index * step % count))
        });
        Ok(places.filter(|&place| self.is_free(place) && !used.contains(&place)).collect())
    }

    fn used_sectors(&self) -> Result<FxHashSet<Block>, ReadError> {
        let entries = self.entries()?.into_iter().filter(|&entry| self.bytes[entry + TYPE] != 0);
        let files = entries.flat_map(|entry| self.sectors_of(entry));
        Ok(files.chain(self.chain(self.format.directory()).0).collect())
    }

    fn sectors_of(&self, entry: usize) -> Vec<Block> {
        let mut sectors = self.chain(self.link(entry + FIRST_SECTOR)).0;
        if self.bytes[entry + TYPE] & 7 == Kind::Relative as u8 {
            sectors.extend(self.chain(self.link(entry + SIDE_SECTOR)).0);
        }
        sectors
    }

    fn is_free(&self, (track, sector): Block) -> bool {
        self.bytes[self.map_offset(track) + 1 + usize::from(sector / 8)] & 1 << (sector % 8) != 0
    }

    fn mark(&mut self, (track, sector): Block, free: bool) {
        if self.is_free((track, sector)) != free {
            let count = self.map_offset(track);
            self.bytes[count + 1 + usize::from(sector / 8)] ^= 1 << (sector % 8);
            self.bytes[count] = self.bytes[count].saturating_add_signed(if free { 1 } else { -1 });
        }
    }

    /// Takes a sector into use.
    fn fill(&mut self, place: Block, bytes: &[u8]) {
        let at = self.offset(place);
        self.bytes[at..at + SECTOR_SIZE].fill(0);
        self.put(at, bytes);
        self.mark(place, false);
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..at + bytes.len()].copy_from_slice(bytes);
    }
}

fn padded(name: &[u8]) -> [u8; MAX_NAME] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(SHIFTED_SPACE))
}

fn full() -> ReadError {
    Diagnostic::error("the disk image is full").help("delete a file, or use another image").into()
}
