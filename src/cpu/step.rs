//! Running one instruction, by wiring the `mos6502` crate to the bus for as long as that takes.

use mos6502::cpu::CPU;
use mos6502::instruction::{Instruction, Nmos6502, OpInput};
use mos6502::memory::Bus as Memory;
use mos6502::registers::{StackPointer, Status};

use super::interrupt::INTERRUPT_VECTOR;
use super::{Processor, Stop};
use crate::bus::{Bank, Bus, IO_START, SWITCH_TO_RAM, SWITCH_TO_ROM};
use crate::cost::Cycles;
use crate::kernal::entry;
use crate::ted::Unsupported;

/// From $FFFC on, ROM holds the addresses for a reset and for an interrupt.
const ROM_VECTORS: [[u8; 2]; 2] = [entry::POWER_ON.to_le_bytes(), entry::INTERRUPT.to_le_bytes()];
const FIRST_ROM_VECTOR: u16 = 0xFFFC;
const OTHER_ROM_BANKS: std::ops::RangeInclusive<u16> = 0xFDD1..=0xFDDF;
/// LDY, LDX and LDA with an immediate operand.
const SHORT_LOADS: [u8; 3] = [0xA0, 0xA2, 0xA9];

struct Wiring<'a> {
    bus: &'a mut Bus,
    bank: Bank,
    /// The last one read or written.
    last_byte: u8,
    /// A byte of ROM that was asked for.
    missing: Option<u16>,
    refusal: Option<Unsupported>,
}

impl Memory for Wiring<'_> {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.last_byte = self.bus.read(address, self.bank).unwrap_or_else(|| {
            match address.checked_sub(FIRST_ROM_VECTOR) {
                Some(offset) => ROM_VECTORS.as_flattened()[usize::from(offset)],
                None => *self.missing.insert(address) as u8,
            }
        });
        self.last_byte
    }

    #[inline]
    fn set_byte(&mut self, address: u16, byte: u8) {
        self.last_byte = byte;
        match address {
            SWITCH_TO_ROM => self.bank = Bank::Rom,
            SWITCH_TO_RAM => self.bank = Bank::Ram,
            _ if OTHER_ROM_BANKS.contains(&address) => {
                self.refusal = Some(Unsupported("other ROM banks (writing to $FDD1-$FDDF)"));
            }
            _ => self.refusal = self.refusal.or(self.bus.write(address, byte).err()),
        }
    }
}

impl Processor {
    /// Gives the address of the instruction's operand, if it has one.
    #[inline]
    pub fn step(&mut self, bus: &mut Bus) -> Result<Option<u16>, Stop> {
        let at = self.program_counter;
        let wiring = Wiring { bus, bank: self.bank, last_byte: 0, missing: None, refusal: None };
        let mut chip = CPU::new(wiring, Nmos6502);
        let r = &mut chip.registers;
        (r.accumulator, r.index_x, r.index_y, r.status) = (self.a, self.x, self.y, self.status);
        (r.stack_pointer, r.program_counter) = (StackPointer(self.stack), at);

        let Some((instruction, mode, mut input)) = chip.fetch_next_and_decode() else {
            let opcode = chip.memory.get_byte(at);
            let what = format!("the unstable opcode ${opcode:02X}, at ${at:04X}");
            return Err(Stop::Halt(crate::error::not_offered(&what)));
        };
        let mut operand = None;
        if let OpInput::UseAddress { address, page_crossed } = &mut input {
            operand = Some(*address);
            if modifies_memory(instruction) {
                // The crate charges these for crossing a page, and omits their first write, of
                // the unchanged byte. That is how `asl $ff09` answers an interrupt.
                *page_crossed = false;
                if *address >= IO_START {
                    let unchanged = chip.memory.get_byte(*address);
                    chip.memory.set_byte(*address, unchanged);
                }
            }
        }
        let left = self.a;
        let correction = if self.is_decimal() { decimal_correction(instruction) } else { None };
        if correction.is_some() {
            chip.registers.status.remove(Status::PS_DECIMAL_MODE);
        }
        chip.execute_instruction((instruction, mode, input));

        let (r, Wiring { bus, bank, last_byte, missing, refusal }) = (chip.registers, chip.memory);
        (self.a, self.x, self.y, self.status) = (r.accumulator, r.index_x, r.index_y, r.status);
        (self.stack, self.program_counter, self.bank) =
            (r.stack_pointer.0, r.program_counter, bank);
        if let Some(correct) = correction {
            self.status.insert(Status::PS_DECIMAL_MODE);
            correct(self, left, last_byte);
        }
        bus.spend(chip.cycles as Cycles);
        match (instruction, missing, refusal) {
            (Instruction::JAM, ..) => Err(Stop::crash(format_args!("a JAM opcode at ${at:04X}"))),
            (Instruction::BRK, ..) if bank == Bank::Ram && bus.ram.word(INTERRUPT_VECTOR) == 0 => {
                Err(Stop::crash(format_args!("BRK at ${at:04X} with RAM switched in")))
            }
            // A BIT opcode is the usual way to skip a load, and nobody wants what it reads.
            (Instruction::BIT, Some(address), _) if SHORT_LOADS.contains(&(address as u8)) => {
                Ok(None)
            }
            (_, Some(address), _) => {
                Err(Stop::no_rom(format_args!("read ${address:04X} for the code at ${at:04X}")))
            }
            (.., Some(refusal)) => Err(refusal.into()),
            _ => Ok(operand),
        }
    }
}

fn decimal_correction(instruction: Instruction) -> Option<fn(&mut Processor, u8, u8)> {
    match instruction {
        Instruction::ADC | Instruction::RRA => Some(Processor::correct_sum),
        Instruction::SBC | Instruction::USBC | Instruction::ISC => {
            Some(Processor::correct_difference)
        }
        _ => None,
    }
}

#[inline(always)]
fn modifies_memory(instruction: Instruction) -> bool {
    use Instruction::*;
    matches!(instruction, ASL | LSR | ROL | ROR | INC | DEC | SLO | SRE | RLA | RRA | ISC | DCP)
}
