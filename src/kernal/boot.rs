//! What the system puts in RAM at power-on.

use super::{function_keys, keyboard, screen};
use crate::bus::{Bus, IO_START};
use crate::memory::{Model, Ram, map};

/// The addresses of ROM routines, from $0300 on. Machine code chains its hooks to them.
#[rustfmt::skip]
pub const VECTORS: [u16; 25] = [
    0x8686, 0x8712, 0x8956, 0x8B6E, 0x8BD6, 0x9417, 0x896A, 0x8B88, 0x8C8B, 0xCE42, 0xCE0E, 0xF44C,
    0xEF53, 0xEE5D, 0xED18, 0xED60, 0xEF0C, 0xEBE8, 0xEC4B, 0xF265, 0xEBD9, 0xEF08, 0xF44C, 0xF04A,
    0xF1A4,
];
/// The processor port's direction and data.
pub const PORT: [u8; 2] = [15, 200];
/// A C16 keeps its last ten bytes for a reset routine.
const C16_TOP: u16 = 0x3FF6;

pub fn power_on(bus: &mut Bus) {
    let ram = &mut bus.ram;
    ram.set_array(map::PORT_DIRECTION, PORT);
    ram.set(map::MEMORY_INITIALISED, 165);
    size_memory(ram);
    ram.set(map::FRAMES_TO_EXTRA_JIFFY, 4);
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
