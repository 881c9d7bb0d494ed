//! The routines that the real machine keeps in RAM, so that they can read the RAM under its ROM.
//!
//! Here their bytes are zeros, and they are served until a program puts its own code there.

use super::rom::Call;
use super::{Processor, Stop};
use crate::bus::{Bank, Bus, SWITCH_TO_ROM};
use crate::cost::{Cycles, machine_code as cost, text};
use crate::kernal::entry;
use crate::memory::{Ram, map};

const POINTER_FROM_A: u16 = 0x049C;
const CHOSEN_POINTER: u16 = 0x07DF;

/// The zero-page pointer of the routine at `address`, if it always has the same one.
#[inline(always)]
fn fixed_pointer(address: u16) -> Option<u8> {
    Some(match address {
        entry::NEXT_CHARACTER | entry::THIS_CHARACTER | entry::FETCH_BY_3B => {
            map::TEXT_POINTER as u8
        }
        entry::FETCH_BY_22 => 0x22,
        entry::FETCH_BY_24 => 0x24,
        entry::FETCH_BY_6F => 0x6F,
        entry::FETCH_BY_5F => 0x5F,
        entry::FETCH_BY_64 => 0x64,
        _ => return None,
    })
}

#[inline(always)]
pub(super) fn is_routine(ram: &Ram, address: u16) -> bool {
    ram.get(address) == 0
        && (matches!(address, entry::FETCH_BY_A | entry::FETCH_KEEPING_FLAGS)
            || fixed_pointer(address).is_some())
}

impl Call<'_> {
    pub(super) fn fetch(&mut self) -> Result<Cycles, Stop> {
        let (cpu, bus) = (&mut *self.cpu, &mut *self.bus);
        cpu.bank = Bank::Rom;
        let (pointer, bank, cycles) = match cpu.program_counter {
            entry::NEXT_CHARACTER | entry::THIS_CHARACTER => {
                cpu.read_text(bus, cpu.program_counter == entry::NEXT_CHARACTER);
                return Ok(0);
            }
            entry::FETCH_KEEPING_FLAGS => {
                cpu.a = cpu.indirect(bus, bus.ram.get(CHOSEN_POINTER), Bank::Ram)?;
                return Ok(cost::FETCH_KEEPING_FLAGS);
            }
            // PEEK uses this one, so `poke 1177,62` acts on it.
            entry::FETCH_BY_A => {
                bus.ram.set(POINTER_FROM_A, cpu.a);
                let sees_rom = bus.ram.get(map::PEEK_BANK) == SWITCH_TO_ROM as u8;
                (cpu.a, if sees_rom { Bank::Rom } else { Bank::Ram }, cost::FETCH_BY_A)
            }
            address => (fixed_pointer(address).unwrap_or_default(), Bank::Ram, cost::FETCH),
        };
        cpu.load_a(cpu.indirect(bus, pointer, bank)?);
        cpu.enable_interrupts();
        Ok(cycles)
    }
}

impl Processor {
    /// Gives in A the program's next byte that is not a space. Carry is clear for a digit, and Z
    /// is set at the end of a statement.
    pub fn read_text(&mut self, bus: &mut Bus, advances: bool) {
        let from = bus.ram.word(map::TEXT_POINTER).wrapping_add(advances.into());
        let spaces = bus.ram.tail(from).iter().take_while(|&&byte| byte == b' ').count();
        let at = from.wrapping_add(spaces as u16);
        let byte = bus.ram.get(at);
        bus.spend(text::byte(b' ') * spaces as Cycles + text::byte(byte));
        bus.ram.set_word(map::TEXT_POINTER, at);
        (self.a, self.y) = (byte, 0);
        self.set_sign_and_zero(if byte >= b':' { byte - b':' } else { byte });
        self.set_carry(!byte.is_ascii_digit());
        self.enable_interrupts();
    }

    fn indirect(&self, bus: &Bus, pointer: u8, bank: Bank) -> Result<u8, Stop> {
        let base = [pointer, pointer.wrapping_add(1)].map(|at| bus.ram.get(at.into()));
        let address = u16::from_le_bytes(base).wrapping_add(self.y.into());
        bus.read(address, bank).ok_or_else(|| Stop::no_rom(format_args!("read ${address:04X}")))
    }
}
