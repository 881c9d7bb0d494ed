//! Arrays. After the header comes each dimension's element count, last dimension first and high
//! byte first; then the elements, with the first subscript varying fastest.

use super::heap::Heap;
use super::names::{ARRAY_HEADER_SIZE, Names, Table, array_size};
use crate::bus::Bus;
use crate::cost::{Cycles, variables as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};
use crate::syntax::{Kind, Name};

/// An array that is used without DIM has subscripts from 0 to 10.
const DEFAULT_COUNT: u16 = 11;

pub fn dimension(bus: &mut Bus, names: &mut Names, name: Name, bounds: &[u16]) -> Result<()> {
    let is_new = names.find(bus, Table::Arrays, name) == map::MISSING_VARIABLE;
    require(is_new, Error::RedimensionedArray)?;
    let counts: Vec<u16> = bounds.iter().map(|bound| bound.wrapping_add(1)).collect();
    create(bus, names, name, &counts).map(drop)
}

/// The array's header. Even reading an array creates it.
#[inline(always)]
pub fn find_or_create(bus: &mut Bus, names: &mut Names, name: Name, dimensions: u8) -> Result<u16> {
    match names.find(bus, Table::Arrays, name) {
        map::MISSING_VARIABLE => {
            std::hint::cold_path();
            create(bus, names, name, &vec![DEFAULT_COUNT; dimensions.into()])
        }
        header => Ok(header),
    }
}

/// How far into an array an element lies, worked out from its subscripts, last first.
pub struct Offset {
    /// The next dimension's count or, after the last, the first element.
    at: u16,
    elements: u16,
    last_count: u16,
}

impl Offset {
    #[inline(always)]
    pub fn new(ram: &Ram, header: u16, subscripts: u8) -> Result<Self> {
        require(dimensions(ram, header) == subscripts, Error::BadSubscript)?;
        Ok(Self { at: header.wrapping_add(ARRAY_HEADER_SIZE), elements: 0, last_count: 0 })
    }

    #[inline(always)]
    pub fn add(&mut self, bus: &mut Bus, subscript: u16) -> Result<()> {
        self.last_count = u16::from_be_bytes(bus.ram.array(self.at));
        require(subscript < self.last_count, Error::BadSubscript)?;
        bus.spend(cost::offset_step(self.elements));
        self.at = self.at.wrapping_add(2);
        self.elements = self.elements.wrapping_mul(self.last_count).wrapping_add(subscript);
        Ok(())
    }

    /// The element count of the dimension that was added last.
    #[inline(always)]
    pub fn last_count(&self) -> u16 {
        self.last_count
    }

    /// The element's address.
    #[inline(always)]
    pub fn element(&self, bus: &mut Bus, kind: Kind) -> u16 {
        bus.spend(cost::final_offset(self.elements));
        self.at.wrapping_add(self.elements.wrapping_mul(kind.size()))
    }
}

/// The address of every element.
pub fn elements(ram: &Ram, header: u16) -> impl Iterator<Item = u16> + use<> {
    let size = Kind::of_stored(ram.array(header)).size();
    let first = header.saturating_add(ARRAY_HEADER_SIZE + 2 * u16::from(dimensions(ram, header)));
    (first..header.saturating_add(array_size(ram, header))).step_by(size.into())
}

/// Each dimension's element count, in the order of the subscripts.
pub fn counts(ram: &Ram, header: u16) -> impl Iterator<Item = u16> + '_ {
    let first = header.wrapping_add(ARRAY_HEADER_SIZE);
    (0..u16::from(dimensions(ram, header)))
        .rev()
        .map(move |dimension| u16::from_be_bytes(ram.array(first.wrapping_add(2 * dimension))))
}

#[inline(always)]
fn dimensions(ram: &Ram, header: u16) -> u8 {
    ram.get(header.wrapping_add(ARRAY_HEADER_SIZE - 1))
}

#[cold]
fn create(bus: &mut Bus, names: &mut Names, name: Name, counts: &[u16]) -> Result<u16> {
    let bytes =
        counts.iter().rev().try_fold(name.kind().size(), |size, &count| size.checked_mul(count));
    let (bytes, header) = (bytes.ok_or(Error::OutOfMemory)?, bus.ram.word(map::ARRAYS_END));
    let size = usize::from(ARRAY_HEADER_SIZE) + 2 * counts.len() + usize::from(bytes);
    Heap::of(bus).grow_tables(size)?;
    bus.spend(
        cost::CREATE_DIMENSION * counts.len() as Cycles + cost::CLEAR_BYTE * Cycles::from(bytes),
    );
    let mut array = [name.stored(), (size as u16).to_le_bytes()].concat();
    array.push(counts.len() as u8);
    array.extend(counts.iter().rev().flat_map(|count| count.to_be_bytes()));
    array.resize(size, 0);
    bus.ram.write(header, &array);
    names.forget();
    Ok(header)
}
