//! Direct access: a channel opened as `#` is a buffer in the drive's memory, and commands move
//! sectors between it and the disk. `print#15,"u1";2;0;18;0` reads the map into channel 2's.

use super::Drive;
use super::channel::Channel;
use super::name::split;
use super::status::{Status, require};
use crate::cost::files as cost;
use crate::formats::disk::{Block, SECTOR_SIZE};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const BUFFERS: u8 = 4;
const FIRST_BUFFER_PAGE: u8 = 3;
const MEMORY_SIZE: u16 = 0x0800;

/// The drive's 2 KB of RAM. It runs no code, so all but what was put there reads as zero.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory(BTreeMap<u8, Vec<u8>>);

impl Memory {
    /// The answer to `M-R`, whose arguments are an address and perhaps a count.
    pub fn answer(&self, arguments: &[u8]) -> Vec<u8> {
        let (start, rest) = address_in(arguments).unwrap_or_default();
        let count = match rest {
            [] | [b'\r'] => 1,
            [count, ..] => u16::from(count.wrapping_sub(1)) + 1,
        };
        (0..count).map(|at| self.get(start.wrapping_add(at))).chain([b'\r']).collect()
    }

    /// `M-W`, whose arguments are an address, a count and the bytes.
    pub fn accept(&mut self, arguments: &[u8]) -> Result<(), Status> {
        let Some((start, [count, bytes @ ..])) = address_in(arguments) else {
            return Err(Status::UnknownCommand);
        };
        (0..u16::from(*count))
            .zip(bytes)
            .for_each(|(at, &byte)| self.set(start.wrapping_add(at), byte));
        Ok(())
    }

    fn get(&self, address: u16) -> u8 {
        let [at, page] = address.to_le_bytes();
        self.0.get(&page).and_then(|page| page.get(usize::from(at))).copied().unwrap_or(0)
    }

    fn set(&mut self, address: u16, byte: u8) {
        if address < MEMORY_SIZE {
            let [at, page] = address.to_le_bytes();
            let page = self.0.entry(page).or_default();
            page.resize(SECTOR_SIZE, 0);
            page[usize::from(at)] = byte;
        }
    }
}

fn address_in(arguments: &[u8]) -> Option<(u16, &[u8])> {
    arguments.split_first_chunk().map(|(address, rest)| (u16::from_le_bytes(*address), rest))
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Buffer {
    number: u8,
    next: u8,
    last: u8,
    /// Until the buffer is used, reading it gives its number.
    is_fresh: bool,
}

impl Buffer {
    pub fn is_sound(&self) -> bool {
        self.number < BUFFERS
    }

    /// After the last byte it starts again, at the second.
    pub fn read(&mut self, memory: &Memory) -> (u8, bool) {
        if self.is_fresh {
            return (self.number, false);
        }
        let (byte, is_last) = (memory.get(self.address(self.next)), self.next == self.last);
        self.next = if is_last { 1 } else { self.next.wrapping_add(1) };
        (byte, is_last)
    }

    pub fn write(&mut self, memory: &mut Memory, byte: u8) {
        memory.set(self.address(self.next), byte);
        (self.next, self.is_fresh) = (self.next.wrapping_add(1), false);
    }

    fn address(&self, at: u8) -> u16 {
        u16::from_le_bytes([at, FIRST_BUFFER_PAGE + self.number])
    }
}

/// B-R and B-W keep the index of the last byte in a sector's first. U1 and U2 take it whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Counted,
    Whole,
}

impl Drive {
    /// The buffer whose number follows the `#`, or the highest that is free.
    pub(super) fn take_buffer(&self, wanted: &[u8]) -> Result<Buffer, Status> {
        let is_taken = |number| {
            let is_it = |channel: &Channel| matches!(channel, Channel::Direct(buffer) if buffer.number == number);
            self.channels.iter().flatten().any(is_it)
        };
        let is_wanted = |number| wanted.is_empty() || numbers(wanted)[0] == number;
        let number = (0..BUFFERS).rfind(|&number| is_wanted(number) && !is_taken(number));
        Ok(Buffer {
            number: number.ok_or(Status::NoChannel)?,
            next: 1,
            last: u8::MAX,
            is_fresh: true,
        })
    }

    /// A command's numbers follow a colon, or else its first three characters.
    pub(super) fn block_command(&mut self, command: &[u8]) -> Result<(), Status> {
        let after_name = command.get(3..).unwrap_or_default();
        let [first, second, third, fourth] =
            numbers(split(command, b':').map_or(after_name, |(_, rest)| rest));
        match (command, split(command, b'-')) {
            ([b'U', b'1' | b'A', ..], _) => self.read_block(first, (third, fourth), Extent::Whole),
            ([b'U', b'2' | b'B', ..], _) => self.write_block(first, (third, fourth), Extent::Whole),
            ([b'B', ..], Some((_, [letter, ..]))) => match letter {
                b'R' => self.read_block(first, (third, fourth), Extent::Counted),
                b'W' => self.write_block(first, (third, fourth), Extent::Counted),
                b'P' => buffer_of(&mut self.channels, first).map(|buffer| buffer.next = second),
                b'A' => self.mark_block((second, third), false),
                b'F' => self.mark_block((second, third), true),
                _ => Err(Status::UnknownCommand),
            },
            _ => Err(Status::UnknownCommand),
        }
    }

    fn read_block(&mut self, channel: u8, block: Block, extent: Extent) -> Result<(), Status> {
        let buffer = buffer_of(&mut self.channels, channel)?;
        let sector = self.medium.sectors().sector(block).ok_or(Status::IllegalSector(block))?;
        (0..=u8::MAX).zip(sector).for_each(|(at, &byte)| self.memory.set(buffer.address(at), byte));
        (buffer.next, buffer.last) =
            if extent == Extent::Whole { (0, u8::MAX) } else { (1, sector[0]) };
        self.mechanism.seek(block.0);
        self.mechanism.work(cost::DIRECT_SECTOR, 1);
        Ok(())
    }

    fn write_block(&mut self, channel: u8, block: Block, extent: Extent) -> Result<(), Status> {
        let buffer = buffer_of(&mut self.channels, channel)?;
        self.medium.require_sector(block)?;
        if extent == Extent::Counted {
            self.memory.set(buffer.address(0), buffer.next.wrapping_sub(1).max(1));
            buffer.next = 1;
        }
        self.mechanism.seek(block.0);
        self.mechanism.work(cost::DIRECT_SECTOR, 2);
        self.medium.edit_sectors(|image| {
            let sector = (0..=u8::MAX).zip(image.sector_mut(block).unwrap_or_default());
            sector.for_each(|(at, byte)| *byte = self.memory.get(buffer.address(at)));
        })
    }

    fn mark_block(&mut self, block: Block, is_free: bool) -> Result<(), Status> {
        let image = self.medium.sectors();
        require(image.is_mapped(block), Status::IllegalSector(block))?;
        self.mechanism.work(cost::MARK_SECTOR, 1);
        let next = image.free_after(block).unwrap_or_default();
        require(is_free || image.is_free(block), Status::NoBlock(next))?;
        self.medium.edit_sectors(|image| image.mark(block, is_free))
    }
}

fn buffer_of(channels: &mut [Option<Channel>], channel: u8) -> Result<&mut Buffer, Status> {
    let Some(Some(Channel::Direct(buffer))) = channels.get_mut(usize::from(channel)) else {
        return Err(Status::NoChannel);
    };
    buffer.is_fresh = false;
    Ok(buffer)
}

/// The first four numbers in a text, whatever parts them. A missing one is 0.
fn numbers(text: &[u8]) -> [u8; 4] {
    let add = |number: u8, digit: &u8| number.wrapping_mul(10).wrapping_add(digit - b'0');
    let mut runs = text.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    std::array::from_fn(|_| runs.next().unwrap_or_default().iter().fold(0, add))
}
