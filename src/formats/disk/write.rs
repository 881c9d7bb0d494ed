//! Changes a disk image as a drive would, leaving every other sector as it was. A change that fails
//! changes nothing, and an image whose directory is damaged takes none.

use super::image::*;
use super::read::damaged;
use super::relative::BLOCKS_IN_A_SIDE_SECTOR;
use super::{BLOCK_SIZE, Disk, File, Kind, MAX_NAME};
use crate::formats::{Diagnostic, ReadError};
use rustc_hash::FxHashSet;

/// The sectors of a file's data, and of its index if it is relative.
#[derive(Default)]
struct Sectors {
    data: Vec<Block>,
    index: Vec<Block>,
}

impl Image {
    /// A newly formatted disk with the title and id of `label`.
    pub fn blank(format: Format, label: &Disk) -> Self {
        let (tracks, directory) = (format.tracks(), format.directory_track());
        let bytes = vec![0; format.sectors_before(tracks + 1) * SECTOR_SIZE];
        let mut image = Self { bytes: bytes.into(), format, tracks };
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
        image.remap(&FxHashSet::default());
        image
    }

    /// Whether a file that was properly closed has this name.
    pub fn contains(&self, name: &[u8]) -> Result<bool, ReadError> {
        Ok(self.entry_of(name)?.is_some_and(|entry| self.bytes[entry + TYPE] & CLOSED != 0))
    }

    /// Adds a file, or puts it in the place of the one with its name. The old one's sectors are
    /// used only if there are no others.
    pub fn write(&mut self, file: &File) -> Result<(), ReadError> {
        let mut image = self.clone();
        let Some(entry) = image.entry_of(&file.name)? else {
            let entry = image.free_entry().ok_or_else(full)?;
            return image.with(entry, file, Sectors::default()).map(|image| *self = image);
        };
        let old = self.sectors_of(entry);
        *self = image.with(entry, file, Sectors::default()).or_else(|_| {
            let mut image = self.clone();
            image.remove(&file.name)?;
            image.with(entry, file, Sectors::default())
        })?;
        self.release(old);
        Ok(())
    }

    /// The same for a file that has only grown or been changed, and so keeps its sectors.
    pub fn update(&mut self, file: &File) -> Result<(), ReadError> {
        let Some(entry) = self.entry_of(&file.name)? else { return self.write(file) };
        let (mut own, others) = (self.sectors_of(entry), self.used_sectors(Some(entry)));
        // What a damaged file shares with another is not its to write on.
        own.data.retain(|block| !others.contains(block));
        own.index.retain(|block| !others.contains(block) && !own.data.contains(block));
        let old = self.sectors_of(entry);
        *self = self.clone().with(entry, file, own)?;
        self.release(old);
        Ok(())
    }

    /// Deletes a file, if it is there.
    pub fn remove(&mut self, name: &[u8]) -> Result<(), ReadError> {
        if let Some(entry) = self.entry_of(name)? {
            let sectors = self.sectors_of(entry);
            self.put(entry + TYPE, &[0]);
            self.release(sectors);
        }
        Ok(())
    }

    pub fn rename(&mut self, old: &[u8], new: &[u8]) -> Result<(), ReadError> {
        if let Some(entry) = self.entry_of(old)? {
            self.put(entry + NAME, &padded(new));
        }
        Ok(())
    }

    /// Frees every sector that no file holds, and takes those that one does.
    pub fn collect(&mut self) -> Result<(), ReadError> {
        self.require_sound()?;
        self.remap(&self.used_sectors(None));
        Ok(())
    }

    /// The image with a file at an entry, in the sectors given and as many more as it needs.
    fn with(mut self, entry: usize, file: &File, own: Sectors) -> Result<Self, ReadError> {
        let mut first = [(0, 0); 2];
        if file.closed {
            first = self.lay(file, own).ok_or_else(full)?;
        }
        let [(track, sector), index] = first;
        let flags = if file.closed { CLOSED } else { 0 } | if file.locked { LOCKED } else { 0 };
        let has_groups = file.kind == Kind::Relative && self.lists_groups();
        let blocks = (file.blocks + usize::from(has_groups)) as u16;
        self.put(entry + TYPE, &[0; ENTRY_SIZE - TYPE]);
        self.put(entry + TYPE, &[flags | file.kind as u8, track, sector]);
        self.put(entry + NAME, &padded(&file.name));
        self.put(entry + SIDE_SECTOR, &[index.0, index.1, file.record_length]);
        self.put(entry + BLOCKS, &blocks.to_le_bytes());
        Ok(self)
    }

    /// Writes a file's sectors, and gives the first of its data and of its index.
    fn lay(&mut self, file: &File, own: Sectors) -> Option<[Block; 2]> {
        let (used, is_relative) = (self.used_sectors(None), file.kind == Kind::Relative);
        let (mut own_data, mut own_index) = (own.data.into_iter(), own.index.into_iter());
        let (mut data, mut index) = (Vec::new(), Vec::new());
        let has_groups = is_relative && self.lists_groups();
        let mut take = |own: Option<Block>, after| own.or_else(|| self.allocate(after, &used));
        let count = file.bytes.len().div_ceil(BLOCK_SIZE).max(1);
        for number in 0..count {
            data.push(take(own_data.next(), data.last().copied())?);
            if is_relative && number % BLOCKS_IN_A_SIDE_SECTOR == 0 {
                for _ in 0..1 + usize::from(has_groups && number == 0) {
                    index.push(take(own_index.next(), data.last().copied())?);
                }
            }
        }
        let mut parts = file.bytes.chunks(BLOCK_SIZE);
        for (number, &block) in data.iter().enumerate() {
            self.fill(block, data.get(number + 1).copied(), parts.next().unwrap_or_default());
        }
        let (groups, sides) = index.split_at(has_groups.into());
        let groups = groups.first().copied();
        Some([data[0], if is_relative { self.index(file, &data, sides, groups) } else { (0, 0) }])
    }

    /// Takes a sector into use. The last of a chain has the index of its last byte for a link.
    pub(super) fn fill(&mut self, block: Block, next: Option<Block>, bytes: &[u8]) {
        let (track, sector) = next.unwrap_or((0, bytes.len() as u8 + 1));
        let mut whole = [&[track, sector], bytes].concat();
        whole.resize(SECTOR_SIZE, 0);
        self.put(self.offset(block), &whole);
        self.mark(block, false);
    }

    /// Frees those of the sectors that no file holds.
    fn release(&mut self, sectors: Sectors) {
        let used = self.used_sectors(None);
        for block in [sectors.data, sectors.index].concat() {
            if !used.contains(&block) && block.0 != self.format.directory_track() {
                self.mark(block, true);
            }
        }
    }

    fn require_sound(&self) -> Result<(), ReadError> {
        self.directory().1.map_or(Ok(()), |damage| Err(damaged(&format!("its directory {damage}"))))
    }

    /// Of two files with one name, a locked one is the last to be touched.
    fn entry_of(&self, name: &[u8]) -> Result<Option<usize>, ReadError> {
        self.require_sound()?;
        let entries = self.used_entries().filter(|&entry| self.name(entry) == name);
        Ok(entries.min_by_key(|&entry| self.bytes[entry + TYPE] & LOCKED))
    }

    /// An unused entry, for which the directory may have to grow by a sector.
    fn free_entry(&mut self) -> Option<usize> {
        if let Some(entry) = self.entries().find(|&entry| self.bytes[entry + TYPE] == 0) {
            return Some(entry);
        }
        let last = *self.directory().0.last()?;
        let mut used = self.used_sectors(None);
        let (track, first) = self.format.directory();
        used.extend((0..first).map(|sector| (track, sector)));
        let block = self.free_beyond((track, last.1), &used)?;
        self.put(self.offset(last), &[block.0, block.1]);
        self.fill(block, None, &[0; BLOCK_SIZE]);
        Some(self.offset(block))
    }

    /// Those of the directory, and of every file but the one at `except`.
    fn used_sectors(&self, except: Option<usize>) -> FxHashSet<Block> {
        let entries = self.used_entries().filter(|&entry| Some(entry) != except);
        let files = entries.map(|entry| self.sectors_of(entry));
        files.flat_map(|file| [file.data, file.index]).flatten().chain(self.directory().0).collect()
    }

    fn sectors_of(&self, entry: usize) -> Sectors {
        let first = self.link(entry + FIRST_SECTOR);
        let chain = |first| self.chain(first).0;
        match self.kind(entry) {
            Kind::Relative => {
                Sectors { data: chain(first), index: chain(self.link(entry + SIDE_SECTOR)) }
            }
            // A 1581's partition is a run of sectors with no links.
            Kind::Partition => {
                let run = self.mapped_sectors().skip_while(|&block| block != first);
                Sectors { data: run.take(self.size(entry)).collect(), index: Vec::new() }
            }
            _ => Sectors { data: chain(first), index: Vec::new() },
        }
    }
}

fn padded(name: &[u8]) -> [u8; MAX_NAME] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(SHIFTED_SPACE))
}

fn full() -> ReadError {
    Diagnostic::error("the disk image is full").help("delete a file, or use another image").into()
}
