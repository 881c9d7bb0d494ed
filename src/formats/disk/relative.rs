//! Relative files, whose records all have one length. Their *side sectors* list the sectors of the
//! data, so that the drive finds a record without following the chain.

use super::image::{Block, Format, Image};
use super::{File, Kind};

pub(super) const BLOCKS_IN_A_SIDE_SECTOR: usize = 120;
/// Each side sector lists those of its group. A 1551 knows only one group.
const GROUP: usize = 6;
/// Marks the sector in which a 1581 lists the groups.
const LIST_OF_GROUPS: u8 = 0xFE;

impl File {
    pub fn relative(name: &[u8], record_length: u8, records: &[u8]) -> Self {
        let file = Self::new(name, Kind::Relative, records);
        let blocks = file.blocks + file.blocks.div_ceil(BLOCKS_IN_A_SIDE_SECTOR);
        Self { blocks, record_length, ..file }
    }
}

impl Image {
    /// Fills the side sectors in, and gives the one at which they start. A 1581's list of groups
    /// is `groups`.
    pub(super) fn index(
        &mut self,
        file: &File,
        data: &[Block],
        sides: &[Block],
        groups: Option<Block>,
    ) -> Block {
        for (number, listed) in data.chunks(BLOCKS_IN_A_SIDE_SECTOR).enumerate() {
            let group = sides.chunks(GROUP).nth(number / GROUP).unwrap_or_default();
            let mut body =
                [&[(number % GROUP) as u8, file.record_length], &links(group)[..]].concat();
            body.resize(2 + 2 * GROUP, 0);
            body.extend(links(listed));
            self.fill(sides[number], sides.get(number + 1).copied(), &body);
        }
        let Some(groups) = groups else { return sides[0] };
        let firsts: Vec<_> = sides.iter().copied().step_by(GROUP).collect();
        self.fill(groups, Some(sides[0]), &[&[LIST_OF_GROUPS], &links(&firsts)[..]].concat());
        groups
    }

    pub(super) fn lists_groups(&self) -> bool {
        self.format == Format::D81
    }
}

fn links(blocks: &[Block]) -> Vec<u8> {
    blocks.iter().flat_map(|&block| <[u8; 2]>::from(block)).collect()
}
