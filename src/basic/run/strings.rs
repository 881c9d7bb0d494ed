//! Operators and functions of strings. Each makes its result before it releases its operands, so
//! `b$="x"+"yz"` leaves two pieces of garbage on the heap.

use super::{Basic, Flow};
use crate::basic::parse::Relations;
use crate::basic::store::heap::Descriptor;
use crate::cost::{Cycles, statements, strings as cost, text};
use crate::error::{Error, Result, require};
use crate::float::Calculator;
use crate::token::*;

impl Basic {
    /// Ends the use of the string in the accumulator. Its text lasts until the next allocation.
    #[inline(always)]
    pub(super) fn release(&mut self) -> Descriptor {
        let descriptor = self.accumulator.address();
        self.heap().release(descriptor)
    }

    pub(super) fn release_text(&mut self) -> Vec<u8> {
        self.release().text(&self.bus.ram).to_vec()
    }

    /// `text` is at most 255 bytes long.
    pub(super) fn give_string(&mut self, text: &[u8]) -> Flow {
        let string = self.heap().allocate(text.len() as u8)?;
        self.bus.ram.write(string.address, text);
        self.give_temporary(string)
    }

    pub(super) fn copy_to_temporary(&mut self, text: u16, length: u8) -> Flow {
        let string = self.heap().allocate(length)?;
        self.bus.ram.copy(text, string.address, length.into());
        self.give_temporary(string)
    }

    #[inline(always)]
    fn give_temporary(&mut self, string: Descriptor) -> Flow {
        let descriptor = self.heap().push(string)?;
        self.accumulator = self.accumulator.with_address(descriptor).with_exponent(string.length);
        Ok(())
    }

    pub(super) fn join(&mut self) -> Flow {
        let parts = [self.operands.pop(), self.accumulator].map(|part| part.address());
        let [left, right] = parts.map(|part| self.bus.ram.get(part));
        let joined = self.heap().allocate(left.checked_add(right).ok_or(Error::StringTooLong)?)?;
        let [left, right] = parts.map(|part| Descriptor::at(&self.bus.ram, part));
        self.bus.ram.copy(left.address, joined.address, left.length.into());
        let middle = joined.address.wrapping_add(left.length.into());
        self.bus.ram.copy(right.address, middle, right.length.into());
        self.release_both(parts);
        self.scratch = left.length;
        self.give_temporary(joined)
    }

    pub(super) fn compare_strings(&mut self, relations: Relations) -> Flow {
        let parts = [self.operands.pop(), self.accumulator].map(|part| part.address());
        let [left, right] = self.release_both(parts).map(|part| part.text(&self.bus.ram));
        let holds = relations.include(left.cmp(right));
        self.bus.spend(cost::PAIR_COMPARED * pairs_compared(left, right));
        self.apply(|calculator, _| Ok(calculator.truth(holds)))
    }

    #[inline(always)]
    fn release_both(&mut self, [first, second]: [u16; 2]) -> [Descriptor; 2] {
        let second = self.heap().release(second);
        [self.heap().release(first), second]
    }

    pub(super) fn string_function(&mut self, token: u8) -> Flow {
        match token {
            LEFT | RIGHT | MID => self.substring(token),
            INSTR => self.instr(),
            STR => self.give_digits(),
            CHR => {
                let byte = self.take(Calculator::byte)?;
                self.give_string(&[byte])
            }
            HEX => {
                let word = self.take(Calculator::address)?;
                self.give_string(format!("{word:04X}").as_bytes())
            }
            ERR => {
                let number = self.take(Calculator::byte)?;
                let error = Error::numbered(number).ok_or(Error::IllegalQuantity)?;
                self.bus
                    .spend(statements::find_message(error) + cost::measure(error.message().len()));
                self.give_string(error.message().as_bytes())
            }
            _ => {
                let string = self.release();
                let text = string.text(&self.bus.ram);
                match token {
                    LEN => self.give_whole(string.length),
                    ASC => self.give_whole(text.first().copied().unwrap_or(0)),
                    VAL => self.value_of(string),
                    DEC => {
                        let word = hexadecimal(text)?;
                        self.bus.spend(cost::DEC_DIGIT * Cycles::from(string.length));
                        self.give_whole(word)
                    }
                    _ => self.free_bytes(),
                }
            }
        }
    }

    /// Replaces the number in the accumulator with its printed form.
    pub(super) fn give_digits(&mut self) -> Flow {
        let digits = self.take(Calculator::format)?;
        self.bus.spend(cost::measure(digits.len()));
        self.give_string(&digits)
    }

    fn value_of(&mut self, string: Descriptor) -> Flow {
        if string.length == 0 {
            return self.apply(|_, value| Ok(value.zeroed()));
        }
        self.bus.spend(cost::VAL + text::byte(self.bus.ram.get(string.address)));
        if self.read_number(string.address, string.length.into()).is_err() {
            // The zero that was planted to end the text is never taken out again.
            self.bus.ram.set(string.trailer(), 0);
            return Err(Error::Overflow.into());
        }
        Ok(())
    }

    fn substring(&mut self, token: u8) -> Flow {
        let (source, count) = (self.operands.pop().address(), self.wholes.pop());
        let length = u16::from(self.bus.ram.get(source));
        let start = match token {
            LEFT => 0,
            RIGHT => length.saturating_sub(count),
            _ => self.wholes.pop().checked_sub(1).ok_or(Error::IllegalQuantity)?,
        };
        let part = self.heap().allocate(count.min(length.saturating_sub(start)) as u8)?;
        let text = self.heap().release(source).address.wrapping_add(start);
        self.bus.ram.copy(text, part.address, part.length.into());
        self.give_temporary(part)
    }

    fn instr(&mut self) -> Flow {
        let first = usize::from(self.wholes.pop().checked_sub(1).ok_or(Error::IllegalQuantity)?);
        let strings = self.release_both(self.instr_strings);
        let [text, wanted] = strings.map(|string| string.text(&self.bus.ram));
        let mut cycles = 0;
        let starts =
            if wanted.is_empty() { 0 } else { (text.len() + 1).saturating_sub(wanted.len()) };
        let found = (first..starts).find(|&start| {
            cycles += cost::INSTR_START + cost::INSTR_PAIR * pairs_compared(&text[start..], wanted);
            text[start..].starts_with(wanted)
        });
        self.bus.spend(cycles);
        self.give_whole(found.map_or(0, |start| start as u8 + 1))
    }

    /// MID$ as a statement. It never changes the target's length.
    pub(super) fn overwrite(&mut self, limit: Option<u8>) -> Flow {
        let [position, _unheeded_count] = self.wholes.pop_all();
        let [source, target] =
            [self.accumulator.address(), self.target].map(|at| Descriptor::at(&self.bus.ram, at));
        let count = u16::from(source.length.min(limit.unwrap_or(self.scratch)));
        let fits = position > 0 && position - 1 + count <= target.length.into();
        require(count == 0 || fits, Error::IllegalQuantity)?;
        self.bus.spend(cost::OVERWRITE_BYTE * Cycles::from(count));
        // A byte at a time, which shows when the source is the target.
        for offset in 0..count {
            let byte = self.bus.ram.get(source.address.wrapping_add(offset));
            self.bus.ram.set(target.address.wrapping_add(position - 1 + offset), byte);
        }
        self.release();
        Ok(())
    }
}

/// Up to and including the first pair of bytes that differ.
fn pairs_compared(left: &[u8], right: &[u8]) -> Cycles {
    let differing = left.iter().zip(right).position(|(left, right)| left != right);
    differing.map_or(left.len().min(right.len()), |index| index + 1) as Cycles
}

fn hexadecimal(text: &[u8]) -> Result<u16> {
    let mut digits = text.iter().filter(|&&byte| byte != b' ').enumerate();
    digits.try_fold(0, |word, (index, &byte)| {
        let digit = char::from(byte).to_digit(16).filter(|_| index < 4 && byte <= b'F');
        Ok(word << 4 | digit.ok_or(Error::IllegalQuantity)? as u16)
    })
}
