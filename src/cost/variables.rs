//! Finding and creating variables and arrays.

use super::Cycles;

pub const FLOAT: Cycles = 915;
pub const INTEGER: Cycles = 756;
pub const STRING: Cycles = 679;
/// An assignment's cost includes storing five bytes, and an integer has two.
pub const STORE_INTEGER: Cycles = -26;
/// For each letter of a name after the first.
pub const LETTER: Cycles = 27;

/// An entry in the same page as the table's end needs both bytes of its address compared.
pub const ENTRY_IN_LAST_PAGE: Cycles = 4;
/// An operand's cost includes matching its entry, and this one has none.
pub const MISSING: Cycles = -68;
pub const CREATE: Cycles = 199;
pub const MOVE_BYTE: Cycles = 49;
pub const MOVE_ARRAY: Cycles = 190;
pub const MOVE_EMPTY_STRING: Cycles = 60;
pub const MOVE_STRING: Cycles = 235;

pub const ELEMENT: Cycles = 804;
pub const SUBSCRIPT: Cycles = 171;
pub const CREATE_DIMENSION: Cycles = 625;
pub const CLEAR_BYTE: Cycles = 11;

pub const TI: Cycles = 778;
pub const TI_STRING: Cycles = 3360;
pub const SET_TI_STRING: Cycles = 660;
pub const TIMES_SIXTY: Cycles = 660;
pub const STATUS: Cycles = 700;

pub fn variable_passed(same_initial: bool) -> Cycles {
    if same_initial { 105 } else { 60 }
}

pub fn array_passed(same_initial: bool) -> Cycles {
    if same_initial { 160 } else { 131 }
}

/// Multiplying the offset so far by the next dimension.
#[inline(always)]
pub fn offset_step(offset: u16) -> Cycles {
    if offset == 0 { 0 } else { 661 + final_offset(offset) }
}

#[inline(always)]
pub fn final_offset(offset: u16) -> Cycles {
    static BYTES: [Cycles; 256] = super::table!(|byte| 16 * byte.count_ones() as Cycles);
    offset.to_le_bytes().iter().map(|&byte| BYTES[usize::from(byte)]).sum()
}
