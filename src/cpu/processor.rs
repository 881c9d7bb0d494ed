//! The 7501's registers and its stack, which is page 1 of RAM and grows downwards.

use mos6502::registers::Status;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bus::Bank;
use crate::memory::Ram;

const STACK_PAGE: u16 = 0x0100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Processor {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub stack: u8,
    pub program_counter: u16,
    #[serde(serialize_with = "write_status", deserialize_with = "read_status")]
    pub status: Status,
    pub bank: Bank,
}

impl Processor {
    /// As BASIC leaves it: ROM in, and interrupts enabled.
    pub fn new(program_counter: u16, stack: u8) -> Self {
        Self {
            a: 0,
            x: 0,
            y: 0,
            stack,
            program_counter,
            status: Status::PS_UNUSED,
            bank: Bank::Rom,
        }
    }

    pub fn push(&mut self, ram: &mut Ram, byte: u8) {
        ram.set(STACK_PAGE + u16::from(self.stack), byte);
        self.stack = self.stack.wrapping_sub(1);
    }

    pub fn pull(&mut self, ram: &Ram) -> u8 {
        self.stack = self.stack.wrapping_add(1);
        self.stacked(ram, 0)
    }

    /// The byte that the `depth`th pull from now would give.
    pub fn stacked(&self, ram: &Ram, depth: u8) -> u8 {
        ram.get(STACK_PAGE + u16::from(self.stack.wrapping_add(depth)))
    }

    pub fn push_word(&mut self, ram: &mut Ram, word: u16) {
        word.to_be_bytes().into_iter().for_each(|byte| self.push(ram, byte));
    }

    pub fn pull_word(&mut self, ram: &Ram) -> u16 {
        u16::from_le_bytes([self.pull(ram), self.pull(ram)])
    }

    /// Makes the next RTS go to `address`.
    pub fn push_return(&mut self, ram: &mut Ram, address: u16) {
        self.push_word(ram, address.wrapping_sub(1));
    }

    /// What RTS does.
    pub fn leave_subroutine(&mut self, ram: &Ram) {
        self.program_counter = self.pull_word(ram).wrapping_add(1);
    }

    /// Most routines take and give an address in X, the low byte, and Y.
    pub fn xy(&self) -> u16 {
        u16::from_le_bytes([self.x, self.y])
    }

    pub fn set_xy(&mut self, word: u16) {
        [self.x, self.y] = word.to_le_bytes();
    }

    pub fn load_a(&mut self, byte: u8) {
        self.a = byte;
        self.set_sign_and_zero(byte);
    }

    pub fn set_sign_and_zero(&mut self, byte: u8) {
        self.status.set(Status::PS_NEGATIVE, byte >= 0x80);
        self.status.set(Status::PS_ZERO, byte == 0);
    }

    pub fn carry(&self) -> bool {
        self.status.contains(Status::PS_CARRY)
    }

    pub fn set_carry(&mut self, carry: bool) {
        self.status.set(Status::PS_CARRY, carry);
    }

    pub fn is_decimal(&self) -> bool {
        self.status.contains(Status::PS_DECIMAL_MODE)
    }

    #[inline(always)]
    pub fn allows_interrupts(&self) -> bool {
        !self.status.contains(Status::PS_DISABLE_INTERRUPTS)
    }

    pub fn enable_interrupts(&mut self) {
        self.status.remove(Status::PS_DISABLE_INTERRUPTS);
    }

    /// A, X, Y and the status as PHP gives it, with bits 4 and 5 set.
    pub fn registers(&self) -> [u8; 4] {
        [self.a, self.x, self.y, (self.status | Status::PS_BRK | Status::PS_UNUSED).bits()]
    }

    pub fn set_registers(&mut self, [a, x, y, status]: [u8; 4]) {
        (self.a, self.x, self.y, self.status) = (a, x, y, Status::from_bits_retain(status));
    }
}

fn write_status<S: Serializer>(status: &Status, serializer: S) -> Result<S::Ok, S::Error> {
    status.bits().serialize(serializer)
}

fn read_status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Status, D::Error> {
    u8::deserialize(deserializer).map(Status::from_bits_retain)
}
