//! What the system puts in RAM at power-on.

use super::{entry, function_keys, keyboard, screen};
use crate::bus::{Bus, IO_START};
use crate::memory::{Model, Ram, map};

/// The addresses of ROM routines, from $0300 on. Machine code chains its hooks to them.
#[rustfmt::skip]
pub const VECTORS: [u16; 25] = {
    use entry::*;
    [
        STOCK_ERROR, STOCK_PROMPT, STOCK_TOKENISE, STOCK_LIST, STOCK_STATEMENT, EVALUATE_OPERAND,
        STOCK_TOKENISE_EXTENSION, STOCK_LIST_EXTENSION, STOCK_RUN_EXTENSION,
        STOCK_FRAME, STOCK_INTERRUPT, STOCK_BREAK,
        STOCK_OPEN, STOCK_CLOSE, STOCK_CHKIN, STOCK_CHKOUT, STOCK_CLRCHN, STOCK_CHRIN, STOCK_CHROUT,
        STOCK_STOP, STOCK_GETIN, STOCK_CLALL, STOCK_BREAK, STOCK_LOAD, STOCK_SAVE,
    ]
};
/// The one of those that is not served.
const EVALUATE_OPERAND: u16 = 0x9417;
/// The processor port's direction and data.
pub const PORT: [u8; 2] = [15, 200];
/// A C16 keeps its last ten bytes for a reset routine.
const C16_TOP: u16 = 0x3FF6;

pub fn power_on(bus: &mut Bus) {
    let ram = &mut bus.ram;
    ram.set_array(map::PORT_DIRECTION, PORT);
    ram.set(map::MEMORY_INITIALISED, 165);
    size_memory(ram);
    if bus.ted.standard().adds_jiffies() {
        ram.set(map::FRAMES_TO_EXTRA_JIFFY, 4);
    }
    ram.set(map::STOP_KEY, keyboard::STOP_IS_UP);
    restore_vectors(ram, map::VECTORS);
    function_keys::reset(ram);
    reset_editor(bus);
}

pub fn size_memory(ram: &mut Ram) {
    ram.set_word(map::MEMORY_BOTTOM, map::PROGRAM - 1);
    ram.set_word(map::MEMORY_TOP, if ram.model() == Model::C16 { C16_TOP } else { IO_START });
}

/// Gives the vectors from `first` on their original values.
pub fn restore_vectors(ram: &mut Ram, first: u16) {
    for (address, routine) in (map::VECTORS..).step_by(2).zip(VECTORS) {
        if address >= first {
            ram.set_word(address, routine);
        }
    }
}

pub fn original_vector(address: u16) -> u16 {
    VECTORS[usize::from(address - map::VECTORS) / 2]
}

pub fn reset_editor(bus: &mut Bus) {
    bus.ram.set_array(map::INPUT_DEVICE, [0, screen::DEVICE]);
    bus.ram.set(map::GRAPHIC_MODE, 0);
    keyboard::reset(&mut bus.ram);
    screen::reset(bus);
}
