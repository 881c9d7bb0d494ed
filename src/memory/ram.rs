//! 64 KiB of RAM, or 16 KiB seen four times, with watches on the bytes that caches depend on.

use std::hint::cold_path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::float::Float;

const SIZE: usize = 0x1_0000;
/// Spare bytes past the end let a number or a stack frame be read at any address with no test.
const PADDED: usize = SIZE + 64;
const SMALLEST_MASK: u16 = 0x3FFF;

/// Which computer of the family to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// 64 KiB, with 60,671 bytes free for BASIC.
    #[default]
    Plus4,
    /// 16 KiB, with 12,277 bytes free for BASIC.
    C16,
}

/// What a cache learned from a byte, and so must forget when it changes.
#[derive(Clone, Copy)]
pub enum Watch {
    /// The text of a compiled statement.
    Code = 1,
    /// A link or number that a search for a line went by.
    Lines = 2,
    /// A variable's name, an array's header, or a pointer to their tables.
    Names = 4,
    /// Not a cache, but a debugger: it wants every write, and for good.
    Observed = 8,
}

/// The watched bytes that have changed.
#[derive(Clone, Default)]
pub struct Changes {
    watches: u8,
    pub code: Vec<u16>,
}

impl Changes {
    pub fn affect(&self, watch: Watch) -> bool {
        self.watches & watch as u8 != 0
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Contents", try_from = "Contents")]
pub struct Ram {
    bytes: Box<[u8; PADDED]>,
    /// Copies of a machine share these until one of them sets or fires a watch.
    watches: Arc<[u8; PADDED]>,
    mask: u16,
    changes: Changes,
    observed_writes: Vec<u16>,
}

/// RAM in a saved state, which has no caches and so no watches.
#[derive(Serialize, Deserialize)]
struct Contents {
    model: Model,
    bytes: ByteBuf,
}

impl From<Ram> for Contents {
    fn from(ram: Ram) -> Self {
        Self { model: ram.model(), bytes: ByteBuf::from(*ram.bytes) }
    }
}

impl TryFrom<Contents> for Ram {
    type Error = &'static str;

    fn try_from(Contents { model, bytes }: Contents) -> Result<Self, Self::Error> {
        let mut ram = Self::new(model);
        ram.bytes.get_mut(..bytes.len()).ok_or("RAM is too large")?.copy_from_slice(&bytes);
        Ok(ram)
    }
}

impl Ram {
    pub fn new(model: Model) -> Self {
        Self {
            bytes: Box::new([0; PADDED]),
            watches: Arc::new([0; PADDED]),
            mask: if model == Model::C16 { SMALLEST_MASK } else { u16::MAX },
            changes: Changes::default(),
            observed_writes: Vec::new(),
        }
    }

    pub fn model(&self) -> Model {
        if self.mask == SMALLEST_MASK { Model::C16 } else { Model::Plus4 }
    }

    /// The `|` changes nothing, but shows the compiler that low addresses need no mask.
    #[inline(always)]
    fn index(&self, address: u16) -> usize {
        usize::from(address & (self.mask | SMALLEST_MASK))
    }

    #[inline(always)]
    pub fn get(&self, address: u16) -> u8 {
        self.bytes[self.index(address)]
    }

    /// Bit 7, where the system keeps most of its switches.
    #[inline(always)]
    pub fn flag(&self, address: u16) -> bool {
        self.get(address) & 0x80 != 0
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    #[inline(always)]
    pub fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        *self.block(address)
    }

    #[inline(always)]
    pub fn block<const N: usize>(&self, address: u16) -> &[u8; N] {
        self.bytes[self.index(address)..].first_chunk().expect("the padding is long enough")
    }

    #[inline(always)]
    pub fn float(&self, address: u16) -> Float {
        let [exponent, mantissa @ ..] = self.block::<5>(address);
        Float::unpack(*exponent, u32::from_be_bytes(*mantissa))
    }

    #[inline(always)]
    pub fn set_float(&mut self, address: u16, number: Float) {
        self.edit(address, |[exponent, mantissa @ ..]: &mut [u8; 5]| {
            (*exponent, *mantissa) = (number.exponent(), number.stored_mantissa());
        });
    }

    /// Everything from `address` to the end of RAM.
    #[inline]
    pub fn tail(&self, address: u16) -> &[u8] {
        &self.bytes[self.index(address)..=usize::from(self.mask)]
    }

    /// `length` bytes, or as many as lie before the end of RAM.
    #[inline]
    pub fn slice(&self, address: u16, length: usize) -> &[u8] {
        let tail = self.tail(address);
        &tail[..length.min(tail.len())]
    }

    #[inline(always)]
    pub fn set(&mut self, address: u16, byte: u8) {
        self.set_array(address, [byte]);
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.set_array(address, word.to_le_bytes());
    }

    #[inline(always)]
    pub fn set_array<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        let at = self.index(address);
        if self.is_watched::<N>(address) {
            self.note_changes(at, bytes);
        }
        self.bytes[at..at + N].copy_from_slice(&bytes);
    }

    /// For a caller that has seen that the words are not watched.
    #[inline(always)]
    pub fn set_unwatched_words<const N: usize>(&mut self, words: [(u16, u16); N]) {
        let places = words.map(|(address, word)| (self.index(address), word));
        let bytes = &mut *self.bytes;
        for (at, word) in places {
            bytes[at..at + 2].copy_from_slice(&word.to_le_bytes());
        }
    }

    /// Changes a block in place, with one look at its watches. A block is written in the pieces
    /// that it is read in, or else the host's processor would stall.
    #[inline(always)]
    pub fn edit<const N: usize>(&mut self, address: u16, change: impl FnOnce(&mut [u8; N])) {
        if self.is_watched::<N>(address) {
            cold_path();
            let mut block = self.array(address);
            change(&mut block);
            return self.set_array(address, block);
        }
        let at = self.index(address);
        change(self.bytes[at..].first_chunk_mut().expect("the padding is long enough"));
    }

    /// Replaces a byte with a function of itself.
    #[inline(always)]
    pub fn update(&mut self, address: u16, change: impl FnOnce(u8) -> u8) {
        self.set(address, change(self.get(address)));
    }

    /// Like the other block operations, this stops at the end of RAM.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let (at, length) = self.claim(address, bytes.len());
        self.bytes[at..at + length].copy_from_slice(&bytes[..length]);
    }

    #[inline]
    pub fn fill(&mut self, address: u16, length: usize, byte: u8) {
        let (at, length) = self.claim(address, length);
        self.bytes[at..at + length].fill(byte);
    }

    /// Moves a block, which may overlap its destination.
    #[inline(always)]
    pub fn copy(&mut self, from: u16, to: u16, length: usize) {
        let (to, length) = self.claim(to, self.fitting(from, length));
        let from = self.index(from);
        self.bytes.copy_within(from..from + length, to);
    }

    pub fn watch(&mut self, address: u16, length: usize, watch: Watch) {
        let (at, length) = (self.index(address), self.slice(address, length).len());
        if self.watches[at..at + length].iter().any(|watches| watches & watch as u8 == 0) {
            for watches in &mut Arc::make_mut(&mut self.watches)[at..at + length] {
                *watches |= watch as u8;
            }
        }
    }

    #[inline(always)]
    pub fn is_watched<const N: usize>(&self, address: u16) -> bool {
        let at = self.index(address);
        match self.watches[at..].first_chunk() {
            Some(&[a, b, c, d, _]) if N == 3 => u32::from_le_bytes([a, b, c, d]) << 8 != 0,
            Some(&[a, b, c, d, e]) if N == 5 => u32::from_le_bytes([a, b, c, d]) != 0 || e != 0,
            _ => self.watches[at..at + N] != [0; N],
        }
    }

    #[inline(always)]
    pub fn has_changes(&self) -> bool {
        self.changes.watches != 0
    }

    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// Makes whoever checks for changes look at everything once.
    pub fn presume_changes(&mut self) {
        self.changes.watches |= Watch::Code as u8;
    }

    #[inline]
    pub fn take_observed_writes(&mut self) -> Vec<u16> {
        std::mem::take(&mut self.observed_writes)
    }

    /// The address at which a byte's watches report it: its lowest mirror.
    #[inline(always)]
    pub fn unmirrored(&self, address: u16) -> u16 {
        self.index(address) as u16
    }

    #[inline(always)]
    fn fitting(&self, address: u16, length: usize) -> usize {
        length.min(usize::from(!address & self.mask) + 1)
    }

    /// It looks a little too far, which only sends a block the careful way.
    #[inline(always)]
    fn may_be_watched(&self, at: usize, length: usize) -> bool {
        let (pieces, _) = self.watches[at..at + length.next_multiple_of(32)].as_chunks::<32>();
        pieces.iter().any(|piece| *piece != [0; 32])
    }

    /// Fires the watches in a block about to be overwritten, and returns its place.
    #[inline(always)]
    fn claim(&mut self, address: u16, length: usize) -> (usize, usize) {
        let (at, length) = (self.index(address), self.fitting(address, length));
        if self.may_be_watched(at, length) {
            self.fire_all(at, length);
        }
        (at, length)
    }

    #[cold]
    #[inline(never)]
    fn note_changes<const N: usize>(&mut self, start: usize, bytes: [u8; N]) {
        for (at, byte) in (start..).zip(bytes) {
            if self.bytes[at] != byte {
                self.fire(at);
            } else {
                self.note_observed_write(at);
            }
        }
    }

    #[cold]
    fn fire_all(&mut self, start: usize, length: usize) {
        (start..start + length).for_each(|at| self.fire(at));
    }

    /// A cache's watch fires once; the cache sets it again when it next reads the byte.
    fn fire(&mut self, at: usize) {
        self.note_observed_write(at);
        let watches = self.watches[at] & !(Watch::Observed as u8);
        if watches != 0 {
            Arc::make_mut(&mut self.watches)[at] ^= watches;
            self.changes.watches |= watches;
        }
        if watches & Watch::Code as u8 != 0 {
            self.changes.code.push(at as u16);
        }
    }

    fn note_observed_write(&mut self, at: usize) {
        if self.watches[at] & Watch::Observed as u8 != 0 {
            self.changes.watches |= Watch::Observed as u8;
            self.observed_writes.push(at as u16);
        }
    }
}
