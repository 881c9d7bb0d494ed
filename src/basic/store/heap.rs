//! The string heap, which grows down from the top of memory towards the arrays.
//!
//! A string is a *descriptor* (length and address) and its text. After the text comes a two-byte
//! *trailer*: the address of the descriptor that owns it, or the length and 255 for garbage.
//! Values that no variable owns are *temporaries*, whose descriptors are on a stack of three.

use crate::bus::Bus;
use crate::cost::strings as cost;
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

const GARBAGE: u8 = 0xFF;
const TRAILER_SIZE: u16 = 2;
const DESCRIPTOR_SIZE: u8 = 3;
const TEMPORARIES_END: u8 = map::TEMPORARIES as u8 + 3 * DESCRIPTOR_SIZE;

#[derive(Clone, Copy)]
pub struct Descriptor {
    pub length: u8,
    pub address: u16,
}

impl Descriptor {
    #[inline(always)]
    pub fn at(ram: &Ram, address: u16) -> Self {
        let [length, low, high] = ram.array(address);
        Self { length, address: u16::from_le_bytes([low, high]) }
    }

    #[inline(always)]
    pub fn text(self, ram: &Ram) -> &[u8] {
        ram.slice(self.address, self.length.into())
    }

    #[inline(always)]
    pub fn trailer(self) -> u16 {
        self.address.wrapping_add(self.length.into())
    }

    #[inline(always)]
    fn write(self, ram: &mut Ram, address: u16) {
        let [low, high] = self.address.to_le_bytes();
        ram.set_array(address, [self.length, low, high]);
    }
}

pub struct Heap<'a> {
    bus: &'a mut Bus,
}

impl<'a> Heap<'a> {
    #[inline(always)]
    pub fn of(bus: &'a mut Bus) -> Self {
        Self { bus }
    }

    /// This can collect garbage, and so move every other string.
    #[inline(always)]
    pub fn allocate(&mut self, length: u8) -> Result<Descriptor> {
        if length == 0 {
            return Ok(Descriptor { length, address: 0 });
        }
        let size = u16::from(length) + TRAILER_SIZE;
        self.require_room(size.into())?;
        let string = Descriptor { length, address: self.bottom() - size };
        self.bus.spend(cost::new(length));
        self.bus.ram.set_word(map::HEAP_BOTTOM, string.address);
        self.bus.ram.set_word(map::STRING_END, string.trailer());
        self.bus.ram.set_array(string.trailer(), [length, GARBAGE]);
        Ok(string)
    }

    /// Moves the end of the arrays up. Unlike a string, they may not touch the heap.
    pub fn grow_tables(&mut self, size: usize) -> Result<()> {
        self.require_room(size + 1)?;
        self.bus.ram.set_word(map::ARRAYS_END, self.bus.ram.word(map::ARRAYS_END) + size as u16);
        Ok(())
    }

    /// Makes `string` a temporary, and gives its descriptor's address.
    #[inline(always)]
    pub fn push(&mut self, string: Descriptor) -> Result<u16> {
        let slot = self.bus.ram.get(map::NEXT_TEMPORARY);
        require(slot != TEMPORARIES_END, Error::FormulaTooComplex)?;
        string.write(&mut self.bus.ram, slot.into());
        self.bus.ram.set(map::NEXT_TEMPORARY, slot.wrapping_add(DESCRIPTOR_SIZE));
        Ok(slot.into())
    }

    /// Ends a string's use. Its text stays readable until the next allocation.
    #[inline(always)]
    pub fn release(&mut self, descriptor: u16) -> Descriptor {
        let string = Descriptor::at(&self.bus.ram, descriptor);
        if self.pop(descriptor) && self.holds(string) {
            self.bus.spend(cost::RELEASE);
            self.bus.ram.set_array(string.trailer(), [string.length, GARBAGE]);
            if string.address == self.bottom() {
                self.bus
                    .ram
                    .set_word(map::HEAP_BOTTOM, string.trailer().wrapping_add(TRAILER_SIZE));
            }
        }
        string
    }

    /// No two variables share a text, so one that belongs to a variable is copied. The result is
    /// the copy's length, if there was one.
    #[inline(never)]
    pub fn assign(&mut self, target: u16, source: u16) -> Result<Option<u8>> {
        let mut string = Descriptor::at(&self.bus.ram, source);
        let copies = source >= self.bus.ram.word(map::VARIABLES_START) && self.holds(string);
        if copies {
            self.bus.spend(cost::STORE_COPY);
            string = self.allocate(string.length)?;
            let text = Descriptor::at(&self.bus.ram, source).address;
            self.bus.ram.copy(text, string.address, string.length.into());
        }
        self.pop(source);
        if self.holds(string) {
            self.bus.spend(cost::STORE_NEW_TEXT);
            self.bus.ram.set_word(string.trailer(), target);
        }
        let old = Descriptor::at(&self.bus.ram, target);
        if self.holds(old) {
            self.bus.spend(cost::STORE_OVER_TEXT);
            self.bus.ram.set_array(old.trailer(), [old.length, GARBAGE]);
        }
        string.write(&mut self.bus.ram, target);
        Ok(copies.then_some(string.length))
    }

    pub fn drop_temporaries(&mut self) {
        self.bus.ram.set(map::NEXT_TEMPORARY, map::TEMPORARIES as u8);
    }

    pub fn free(&self) -> u16 {
        self.bottom().wrapping_sub(self.bus.ram.word(map::ARRAYS_END))
    }

    /// Walks the trailers down from the top, sliding each live string up over the garbage.
    #[inline(never)]
    pub fn collect(&mut self) {
        self.bus.spend(cost::COLLECT);
        self.mark_temporaries(|slot, _| [slot, 0]);
        let (bottom, mut end) = (self.bottom(), self.bus.ram.word(map::HEAP_TOP));
        let mut new_bottom = end;
        while end > bottom {
            let (owner, length) = self.string_before(end);
            let size = u16::from(length) + TRAILER_SIZE;
            end = end.saturating_sub(size);
            let Some(owner) = owner else {
                self.bus.spend(cost::COLLECT_DEAD);
                continue;
            };
            new_bottom = new_bottom.saturating_sub(size);
            if new_bottom == end {
                self.bus.spend(cost::COLLECT_STAYING);
            } else {
                self.bus.spend(cost::collect_moving(length));
                self.bus.ram.copy(end, new_bottom, size.into());
                Descriptor { length, address: new_bottom }.write(&mut self.bus.ram, owner);
            }
        }
        self.bus.ram.set_word(map::HEAP_BOTTOM, new_bottom);
        self.mark_temporaries(|_, length| [length, GARBAGE]);
    }

    /// Moves all the strings, just collected, so that they end at `top`.
    pub fn move_top(&mut self, top: u16) {
        let size = self.bus.ram.word(map::HEAP_TOP).saturating_sub(self.bottom()).min(top);
        let (bottom, mut end) = (top - size, top);
        self.bus.ram.copy(self.bottom(), bottom, size.into());
        self.bus.ram.set_word(map::HEAP_BOTTOM, bottom);
        self.bus.ram.set_word(map::HEAP_TOP, top);
        while end > bottom {
            let (owner, length) = self.string_before(end);
            end = end.saturating_sub(u16::from(length) + TRAILER_SIZE);
            if let Some(owner) = owner {
                self.bus.spend(cost::collect_moving(length));
                Descriptor { length, address: end }.write(&mut self.bus.ram, owner);
            }
        }
    }

    /// The owner, if there is one, and the length of the string whose trailer ends at `end`.
    #[inline(always)]
    fn string_before(&self, end: u16) -> (Option<u16>, u8) {
        let trailer @ [low, high] = self.bus.ram.array(end.wrapping_sub(TRAILER_SIZE));
        let owner = (high != GARBAGE).then_some(u16::from_le_bytes(trailer));
        (owner, owner.map_or(low, |owner| self.bus.ram.get(owner)))
    }

    /// Sets the trailer of each temporary, from its slot and its length.
    fn mark_temporaries(&mut self, trailer: impl Fn(u8, u8) -> [u8; 2]) {
        let slots = map::TEMPORARIES as u8..self.bus.ram.get(map::NEXT_TEMPORARY);
        for slot in slots.step_by(DESCRIPTOR_SIZE.into()) {
            let string = Descriptor::at(&self.bus.ram, slot.into());
            if self.holds(string) {
                self.bus.ram.set_array(string.trailer(), trailer(slot, string.length));
            }
        }
    }

    #[inline(always)]
    fn require_room(&mut self, size: usize) -> Result<()> {
        let fits = |heap: &Self| {
            usize::from(heap.bus.ram.word(map::ARRAYS_END)) + size <= usize::from(heap.bottom())
        };
        if fits(self) {
            return Ok(());
        }
        self.collect();
        require(fits(self), Error::OutOfMemory)
    }

    /// Takes `descriptor` off the stack of temporaries, if it is on top.
    #[inline(always)]
    fn pop(&mut self, descriptor: u16) -> bool {
        let top = self.bus.ram.get(map::NEXT_TEMPORARY).wrapping_sub(DESCRIPTOR_SIZE);
        if descriptor == u16::from(top) {
            self.bus.ram.set(map::NEXT_TEMPORARY, top);
        }
        descriptor == u16::from(top)
    }

    /// An empty string has no text, and a POKE can point a descriptor anywhere.
    #[inline(always)]
    fn holds(&self, string: Descriptor) -> bool {
        string.length > 0
            && (self.bottom()..self.bus.ram.word(map::HEAP_TOP)).contains(&string.address)
    }

    #[inline(always)]
    fn bottom(&self) -> u16 {
        self.bus.ram.word(map::HEAP_BOTTOM)
    }
}
