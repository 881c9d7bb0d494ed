//! A stack that goes round. BASIC never nests deeply enough to fill it, and what an error leaves
//! behind needs no clearing away.

#[derive(Clone)]
pub struct Ring<T> {
    slots: [T; 256],
    top: u8,
}

impl<T: Copy + Default> Ring<T> {
    pub fn new() -> Self {
        Self { slots: [T::default(); 256], top: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        self.top = self.top.wrapping_add(1);
        self.slots[usize::from(self.top)] = value;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> T {
        let [value] = self.pop_all();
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
