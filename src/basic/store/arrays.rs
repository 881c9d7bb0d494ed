//! Arrays. After the header comes each dimension's element count, last dimension first and high
//! byte first; then the elements, with the first subscript varying fastest.

use super::heap::Heap;
use super::names::{ARRAY_HEADER_SIZE, Names, Table, array_size};
use crate::basic::name::{Kind, Name};
use crate::bus::Bus;
use crate::cost::{Cycles, variables as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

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
        map::MISSING_VARIABLE => create(bus, names, name, &vec![DEFAULT_COUNT; dimensions.into()]),
        header => Ok(header),
    }
}

/// The address of an element. `subscripts` gives them last first.
#[inline(always)]
pub fn element(
    bus: &mut Bus,
    header: u16,
    kind: Kind,
    subscripts: impl ExactSizeIterator<Item = u16>,
) -> Result<u16> {
    require(usize::from(dimensions(&bus.ram, header)) == subscripts.len(), Error::BadSubscript)?;
    let (mut at, mut offset) = (header.wrapping_add(ARRAY_HEADER_SIZE), 0u16);
    for subscript in subscripts {
        let count = u16::from_be_bytes(bus.ram.array(at));
        require(subscript < count, Error::BadSubscript)?;
        bus.spend(cost::offset_step(offset));
        (at, offset) = (at.wrapping_add(2), offset.wrapping_mul(count).wrapping_add(subscript));
    }
    bus.spend(cost::final_offset(offset));
    Ok(at.wrapping_add(offset.wrapping_mul(kind.size())))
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
