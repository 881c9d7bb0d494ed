//! Decimal mode as an NMOS processor has it. The crate takes N, V and Z from the decimal result,
//! but the chip takes them from earlier stages: 99 + 1 gives 00 with Z clear and N set.
//!
//! So the crate does each sum in binary, and these correct it. A holds the binary result.

use mos6502::registers::Status;

use super::Processor;

impl Processor {
    /// Z stays as the binary sum left it.
    pub(super) fn correct_sum(&mut self, left: u8, right: u8) {
        let carry = self.a.wrapping_sub(left).wrapping_sub(right);
        let units = (left & 0x0F) + (right & 0x0F) + carry;
        let units = if units > 9 { (units + 6) & 0x0F | 0x10 } else { units };
        let sum = u16::from(left & 0xF0) + u16::from(right & 0xF0) + u16::from(units);
        self.status.set(Status::PS_NEGATIVE, sum & 0x80 != 0);
        self.status.set(Status::PS_OVERFLOW, !(left ^ right) & (left ^ sum as u8) & 0x80 != 0);
        self.set_carry(sum >= 0xA0);
        self.a = (if self.carry() { sum + 0x60 } else { sum }) as u8;
    }

    /// All the flags stay as the binary difference left them.
    pub(super) fn correct_difference(&mut self, left: u8, right: u8) {
        let borrow = left.wrapping_sub(right).wrapping_sub(self.a);
        if left & 0x0F < (right & 0x0F) + borrow {
            self.a = self.a & 0xF0 | self.a.wrapping_sub(6) & 0x0F;
        }
        if !self.carry() {
            self.a = self.a.wrapping_sub(0x60);
        }
    }
}
