//! Remembering where a search led, and what it would cost the real machine each time.

use rustc_hash::FxHashMap;

use crate::cost::Cycles;

/// 2^32 over the golden ratio. It spreads keys that are close together, such as `a` and `b`.
const SPREADER: u32 = 0x9E37_79B1;
/// No search has this key.
const VACANT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub struct Found<T> {
    pub answer: T,
    pub cycles: Cycles,
}

#[derive(Clone)]
pub struct Memo<T, const SLOTS: usize> {
    /// The last answer given from each slot. It is small, since every copy of a machine has one.
    recent: [(u32, Found<T>); SLOTS],
    known: FxHashMap<u32, Found<T>>,
}

impl<T: Copy + Default, const SLOTS: usize> Default for Memo<T, SLOTS> {
    fn default() -> Self {
        Self { recent: [(VACANT, Found::default()); SLOTS], known: FxHashMap::default() }
    }
}

impl<T: Copy + Default, const SLOTS: usize> Memo<T, SLOTS> {
    /// The quick way. It can miss what [`Self::recall`] knows.
    #[inline(always)]
    pub fn recent(&self, key: u32) -> Option<&Found<T>> {
        let (held, found) = &self.recent[Self::slot(key)];
        (*held == key).then_some(found)
    }

    pub fn forget(&mut self) {
        for (key, _) in self.known.drain() {
            self.recent[Self::slot(key)].0 = VACANT;
        }
    }

    pub fn recall(&mut self, key: u32, search: impl FnOnce() -> Found<T>) -> Found<T> {
        let found = *self.known.entry(key).or_insert_with(search);
        self.recent[Self::slot(key)] = (key, found);
        found
    }

    #[inline(always)]
    fn slot(key: u32) -> usize {
        (key.wrapping_mul(SPREADER) >> (u32::BITS - SLOTS.ilog2())) as usize
    }
}
