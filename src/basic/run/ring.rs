//! A stack that goes round. BASIC never nests deeply enough to fill it, and what an error leaves
//! behind needs no clearing away.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<T>", into = "Vec<T>")]
pub struct Ring<T: Copy + Default> {
    slots: [T; 256],
    top: u8,
}

impl<T: Copy + Default> Default for Ring<T> {
    fn default() -> Self {
        Self { slots: [T::default(); 256], top: 0 }
    }
}

/// Oldest first.
impl<T: Copy + Default> From<Ring<T>> for Vec<T> {
    fn from(ring: Ring<T>) -> Self {
        ring.peek::<256>().into()
    }
}

impl<T: Copy + Default> From<Vec<T>> for Ring<T> {
    fn from(values: Vec<T>) -> Self {
        let mut ring = Self::default();
        values.into_iter().for_each(|value| ring.push(value));
        ring
    }
}

impl<T: Copy + Default> Ring<T> {
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        self.top = self.top.wrapping_add(1);
        self.slots[usize::from(self.top)] = value;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> T {
        let value = self.slots[usize::from(self.top)];
        self.top = self.top.wrapping_sub(1);
        value
    }

    /// The last `N` values, oldest first.
    #[inline(always)]
    pub fn pop_all<const N: usize>(&mut self) -> [T; N] {
        let values = self.peek();
        self.top = self.top.wrapping_sub(N as u8);
        values
    }

    #[inline(always)]
    pub fn peek<const N: usize>(&self) -> [T; N] {
        std::array::from_fn(|index| {
            self.slots[usize::from(self.top.wrapping_sub((N - 1 - index) as u8))]
        })
    }

    #[inline(always)]
    pub fn top_mut(&mut self) -> &mut T {
        &mut self.slots[usize::from(self.top)]
    }
}
