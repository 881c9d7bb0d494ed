//! The disk's map of free sectors, and the order in which a drive takes them.

use super::image::{Block, Format, Image};
use rustc_hash::FxHashSet;

impl Format {
    /// How far apart a chain's sectors lie, so that the drive need not wait a whole turn for each.
    fn interleave(self, track: u8) -> u8 {
        match self {
            Self::D64 if track == self.directory_track() => 3,
            Self::D64 => 17,
            Self::D81 => 1,
        }
    }
}

impl Image {
    /// Whether the map covers a sector. It knows nothing of tracks beyond the usual ones.
    pub fn is_mapped(&self, block: Block) -> bool {
        self.has(block) && block.0 <= self.format.tracks()
    }

    pub fn is_free(&self, block @ (track, sector): Block) -> bool {
        self.is_mapped(block)
            && self.bytes[self.map_offset(track) + 1 + usize::from(sector / 8)] >> (sector % 8) & 1
                != 0
    }

    pub fn mark(&mut self, block @ (track, sector): Block, is_free: bool) {
        if self.is_mapped(block) && self.is_free(block) != is_free {
            let count = self.map_offset(track);
            let bits = count + 1 + usize::from(sector / 8);
            self.put(bits, &[self.bytes[bits] ^ 1 << (sector % 8)]);
            self.put(
                count,
                &[self.bytes[count].saturating_add_signed(if is_free { 1 } else { -1 })],
            );
        }
    }

    /// The first free sector with a higher number, on its own track or a later one.
    pub fn free_after(&self, block: Block) -> Option<Block> {
        self.mapped_sectors().find(|&other| other > block && self.is_free(other))
    }

    /// As the directory gives them, which leaves its own track out.
    pub(super) fn free_blocks(&self) -> usize {
        let tracks = (1..=self.format.tracks()).filter(|&t| t != self.format.directory_track());
        tracks.map(|track| usize::from(self.bytes[self.map_offset(track)])).sum()
    }

    /// Makes the map anew, with every sector free but these and the map's own.
    pub(super) fn remap(&mut self, used: &FxHashSet<Block>) {
        let (directory, first) = self.format.directory();
        let entry_size = self.map_offset(2) - self.map_offset(1);
        for track in 1..=self.format.tracks() {
            self.put(self.map_offset(track), &vec![0; entry_size]);
        }
        for block in self.mapped_sectors() {
            let is_own = block.0 == directory && block.1 <= first;
            self.mark(block, !is_own && !used.contains(&block));
        }
    }

    /// Takes the sector that follows `previous` in a file, or the first of a new one. A map can be
    /// wrong, so none of `used` is taken.
    pub(super) fn allocate(
        &mut self,
        previous: Option<Block>,
        used: &FxHashSet<Block>,
    ) -> Option<Block> {
        let (middle, last) = (self.format.directory_track(), self.format.tracks());
        let (below, above) = ((1..middle).rev(), middle + 1..=last);
        let block = match previous.filter(|&block| self.is_mapped(block) && block.0 != middle) {
            // A file starts as near to the directory as it can, and grows away from it.
            None => {
                let mut tracks: Vec<_> = below.chain(above).collect();
                tracks.sort_by_key(|track| track.abs_diff(middle));
                tracks.into_iter().find_map(|track| self.free_from((track, 0), used))
            }
            Some((track, sector)) => {
                let (own, other): (Vec<_>, Vec<_>) =
                    below.chain(above).partition(|&other| (other < middle) == (track < middle));
                let (passed, ahead) = own.split_at(usize::from(track.abs_diff(middle)) - 1);
                let ahead = ahead.iter().map(|&track| (track, sector));
                let afresh = other.iter().chain(passed).map(|&track| (track, 0));
                ahead.chain(afresh).find_map(|block| self.free_beyond(block, used))
            }
        }?;
        self.mark(block, false);
        Some(block)
    }

    /// The free sector of a track that is best to follow this one.
    pub(super) fn free_beyond(
        &self,
        (track, sector): Block,
        used: &FxHashSet<Block>,
    ) -> Option<Block> {
        let next = sector + self.format.interleave(track);
        // Going round, the drive falls one short.
        let wrapped =
            next.checked_sub(self.format.sectors(track)).map(|next| next.saturating_sub(1));
        self.free_from((track, wrapped.unwrap_or(next)), used)
    }

    fn free_from(&self, (track, first): Block, used: &FxHashSet<Block>) -> Option<Block> {
        let sectors = (first..self.format.sectors(track)).chain(0..first);
        sectors
            .map(|sector| (track, sector))
            .find(|block| self.is_free(*block) && !used.contains(block))
    }

    pub(super) fn mapped_sectors(&self) -> impl Iterator<Item = Block> + use<> {
        let format = self.format;
        let on = move |track| (0..format.sectors(track)).map(move |sector| (track, sector));
        (1..=format.tracks()).flat_map(on)
    }

    /// Where the map has a track's count of free sectors, and then a bit for each.
    fn map_offset(&self, track: u8) -> usize {
        let (directory, index) = (self.format.directory_track(), track - 1);
        match self.format {
            Format::D64 => self.offset((directory, 0)) + 4 + 4 * usize::from(index),
            Format::D81 => {
                self.offset((directory, 1 + index / 40)) + 16 + 6 * usize::from(index % 40)
            }
        }
    }
}
