//! A GIF's compression, eight pixels at a step.
//!
//! LZW names the longest string of pixels that it has seen before. General encoders find it a pixel
//! at a time, but a Plus/4's pictures repeat so much that the strings are long, and that search was
//! nearly all the time that a GIF took. Here a string is known by its *stem*, the code of as many
//! whole groups of eight as come before its last pixel, and its *tail* of one to eight pixels.

use std::hint::select_unpredictable;

/// A TED colour has seven bits.
const PIXEL_BITS: u8 = 7;
const CLEAR: u16 = 1 << PIXEL_BITS;
const END: u16 = CLEAR + 1;
const CODES: u16 = 4096;
const GROUP: usize = 8;
/// The stem of a string that is all tail.
const NO_STEM: u16 = CLEAR;
const SLOT_BITS: u32 = 15;

#[derive(Clone, Copy, Default)]
struct Known {
    tail: u64,
    stem: u16,
    code: u16,
}

pub struct Compressor {
    /// By code.
    strings: Box<[Known; CODES as usize]>,
    /// Codes, by a hash of their strings. One that is overwritten is forgotten, which is allowed.
    slots: Box<[u16; 1 << SLOT_BITS]>,
    next_code: u16,
}

impl Compressor {
    pub fn new() -> Self {
        let strings = Box::new([Known::default(); CODES as usize]);
        Self { strings, slots: Box::new([0; 1 << SLOT_BITS]), next_code: END + 1 }
    }

    /// The size of a pixel, and then the codes.
    pub fn compress(&mut self, mut pixels: &[u8]) -> Vec<u8> {
        let mut output = Bits { bytes: vec![PIXEL_BITS], pending: 0, count: 0 };
        self.next_code = END + 1;
        self.clear(&mut output);
        while !pixels.is_empty() {
            let (code, length, longer) = self.longest_known(pixels);
            output.push(code, self.code_bits());
            pixels = &pixels[length..];
            self.strings[usize::from(longer.code)] = longer;
            self.slots[slot(longer.stem, longer.tail)] = longer.code;
            self.next_code += 1;
            if self.next_code == CODES {
                self.clear(&mut output);
            }
        }
        output.push(END, self.code_bits());
        output.finish()
    }

    /// Its code and its length, and the string that is one pixel longer.
    #[inline]
    fn longest_known(&self, pixels: &[u8]) -> (u16, usize, Known) {
        let (mut stem, mut stem_length) = (NO_STEM, 0);
        let mut group = group_at(pixels);
        while let (code, true) = self.find(stem, group)
            && stem_length + GROUP < pixels.len()
        {
            (stem, stem_length) = (code, stem_length + GROUP);
            group = group_at(&pixels[stem_length..]);
        }
        let left = pixels.len() - stem_length;
        let (mut code, mut tail_length) = (stem, 0);
        for step in [4, 2, 1] {
            let tried = tail_length + step;
            let (found, is_known) = self.find(stem, first(group, tried));
            // A branch here would go either way at random, and stall the host.
            code = select_unpredictable(is_known & (tried <= left), found, code);
            tail_length = select_unpredictable(is_known & (tried <= left), tried, tail_length);
        }
        if code == NO_STEM {
            (code, tail_length) = (pixels[0].into(), 1);
        }
        let longer = Known { tail: first(group, tail_length + 1), stem, code: self.next_code };
        (code, stem_length + tail_length, longer)
    }

    /// The code in a string's slot, and whether it is that string's.
    #[inline(always)]
    fn find(&self, stem: u16, tail: u64) -> (u16, bool) {
        let code = self.slots[slot(stem, tail)] % CODES;
        let known = &self.strings[usize::from(code)];
        (code, (known.tail == tail) & (known.stem == stem))
    }

    fn clear(&mut self, output: &mut Bits) {
        output.push(CLEAR, self.code_bits());
        self.slots.fill(0);
        self.next_code = END + 1;
    }

    /// Enough for the highest code that there is so far.
    fn code_bits(&self) -> u32 {
        (self.next_code - 1).ilog2() + 1
    }
}

fn slot(stem: u16, tail: u64) -> usize {
    let mixed = (tail ^ tail >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> (u64::BITS - SLOT_BITS)) as usize ^ usize::from(stem % CODES)
}

/// Eight pixels, the first lowest. Each has its spare bit set, so that a tail shows its length.
fn group_at(pixels: &[u8]) -> u64 {
    let last_few = || std::array::from_fn(|at| pixels.get(at).copied().unwrap_or(0));
    u64::from_le_bytes(pixels.first_chunk().copied().unwrap_or_else(last_few))
        | u64::from_le_bytes([1 << PIXEL_BITS; GROUP])
}

fn first(group: u64, pixels: usize) -> u64 {
    group & u64::MAX >> (8 * (GROUP - pixels))
}

/// Packs codes, lowest bit first.
struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits {
    fn push(&mut self, code: u16, bits: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += bits;
        if self.count >= u32::BITS {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> u32::BITS, self.count - u32::BITS);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}
