//! Operators and functions of strings. Each makes its result before it releases its operands, so
//! `b$="x"+"yz"` leaves two pieces of garbage on the heap.

use super::numbers;
use super::registers::{Registers, calculate};
use crate::basic::store::heap::{Descriptor, Heap};
use crate::bus::Bus;
use crate::cost::{Cycles, statements, strings as cost, text};
use crate::error::{Error, Result, require};
use crate::float::{Calculator, hexadecimal};
use crate::syntax::Relations;
use crate::token::*;

/// Ends the use of the string in the accumulator. Its text lasts until the next allocation.
#[inline(always)]
pub fn release(bus: &mut Bus, registers: &Registers) -> Descriptor {
    Heap::of(bus).release(registers.accumulator.address())
}

/// Makes `text`, which is at most 255 bytes long, the string in the accumulator.
pub fn give(bus: &mut Bus, registers: &mut Registers, text: &[u8]) -> Result<()> {
    let string = Heap::of(bus).allocate(text.len() as u8)?;
    bus.ram.write(string.address, text);
    give_temporary(bus, registers, string)
}

#[inline(never)]
pub fn copy_to_temporary(
    bus: &mut Bus,
    registers: &mut Registers,
    text: u16,
    length: u8,
) -> Result<()> {
    let string = Heap::of(bus).allocate(length)?;
    bus.ram.copy(text, string.address, length.into());
    give_temporary(bus, registers, string)
}

#[inline(always)]
fn give_temporary(bus: &mut Bus, registers: &mut Registers, string: Descriptor) -> Result<()> {
    let descriptor = Heap::of(bus).push(string)?;
    registers.accumulator =
        registers.accumulator.with_address(descriptor).with_exponent(string.length);
    Ok(())
}

#[inline(never)]
pub fn join(bus: &mut Bus, registers: &mut Registers) -> Result<()> {
    let parts = operands(registers);
    let [left, right] = parts.map(|part| bus.ram.get(part));
    let joined = Heap::of(bus).allocate(left.checked_add(right).ok_or(Error::StringTooLong)?)?;
    let [left, right] = parts.map(|part| Descriptor::at(&bus.ram, part));
    bus.ram.copy(left.address, joined.address, left.length.into());
    let middle = joined.address.wrapping_add(left.length.into());
    bus.ram.copy(right.address, middle, right.length.into());
    release_both(bus, parts);
    registers.scratch = left.length;
    give_temporary(bus, registers, joined)
}

/// Gives the two strings, which have been released.
#[inline(never)]
pub fn compare(bus: &mut Bus, registers: &mut Registers, relations: Relations) -> [Descriptor; 2] {
    let strings = release_both(bus, operands(registers));
    let [left, right] = strings.map(|string| string.text(&bus.ram));
    let holds = relations.include(left.cmp(right));
    bus.spend(cost::PAIR_COMPARED * pairs_compared(left, right));
    registers.accumulator = calculate(bus, |calculator| calculator.truth(holds));
    strings
}

#[inline(always)]
fn operands(registers: &mut Registers) -> [u16; 2] {
    [registers.operands.pop().address(), registers.accumulator.address()]
}

#[inline(always)]
fn release_both(bus: &mut Bus, [first, second]: [u16; 2]) -> [Descriptor; 2] {
    let second = Heap::of(bus).release(second);
    [Heap::of(bus).release(first), second]
}

#[inline(never)]
pub fn function(bus: &mut Bus, registers: &mut Registers, token: u8) -> Result<()> {
    match token {
        LEFT | RIGHT | MID => substring(bus, registers, token),
        STR => give_digits(bus, registers),
        CHR => {
            let byte = registers.take(bus, Calculator::byte)?;
            give(bus, registers, &[byte])
        }
        HEX => {
            let word = registers.take(bus, Calculator::address)?;
            give(bus, registers, format!("{word:04X}").as_bytes())
        }
        ERR => {
            let number = registers.take(bus, Calculator::byte)?;
            let error = Error::numbered(number).ok_or(Error::IllegalQuantity)?;
            bus.spend(statements::find_message(error) + cost::measure(error.message().len()));
            give(bus, registers, error.message().as_bytes())
        }
        _ => number_from_string(bus, registers, token),
    }
}

#[inline(always)]
fn number_from_string(bus: &mut Bus, registers: &mut Registers, token: u8) -> Result<()> {
    let string = release(bus, registers);
    let text = string.text(&bus.ram);
    match token {
        LEN => registers.give_whole(bus, string.length),
        ASC => registers.give_whole(bus, text.first().copied().unwrap_or(0)),
        VAL => value_of(bus, registers, string)?,
        DEC => {
            let word = hexadecimal(text)?;
            bus.spend(cost::DEC_DIGIT * Cycles::from(string.length));
            registers.give_whole(bus, word);
        }
        _ => numbers::free_bytes(bus, registers),
    }
    Ok(())
}

/// Replaces the number in the accumulator with its printed form.
pub fn give_digits(bus: &mut Bus, registers: &mut Registers) -> Result<()> {
    let digits = registers.take(bus, Calculator::format)?;
    bus.spend(cost::measure(digits.len()));
    give(bus, registers, &digits)
}

/// Loads the number that is written in at most `room` bytes at `address`, and gives its length.
pub fn read_number(
    bus: &mut Bus,
    registers: &mut Registers,
    address: u16,
    room: usize,
) -> Result<usize> {
    let (digits, mut calculator) = (bus.ram.slice(address, room), Calculator::default());
    let parsed = calculator.parse(digits);
    let reading = parsed.map_or(0, |(_, length)| text::read_on(digits, length));
    bus.spend(calculator.cycles + reading);
    let (number, length) = parsed?;
    registers.accumulator = number;
    Ok(length)
}

fn value_of(bus: &mut Bus, registers: &mut Registers, string: Descriptor) -> Result<()> {
    if string.length == 0 {
        registers.accumulator = registers.accumulator.zeroed();
        return Ok(());
    }
    bus.spend(cost::VAL + text::byte(bus.ram.get(string.address)));
    if read_number(bus, registers, string.address, string.length.into()).is_err() {
        // The zero that was planted to end the text is never taken out again.
        bus.ram.set(string.trailer(), 0);
        return Err(Error::Overflow);
    }
    Ok(())
}

#[inline(always)]
fn substring(bus: &mut Bus, registers: &mut Registers, token: u8) -> Result<()> {
    let (source, count) = (registers.operands.pop().address(), registers.arguments.pop());
    let length = u16::from(bus.ram.get(source));
    let start = match token {
        LEFT => 0,
        RIGHT => length.saturating_sub(count),
        _ => registers.arguments.pop().checked_sub(1).ok_or(Error::IllegalQuantity)?,
    };
    let part = Heap::of(bus).allocate(count.min(length.saturating_sub(start)) as u8)?;
    let text = Heap::of(bus).release(source).address.wrapping_add(start);
    bus.ram.copy(text, part.address, part.length.into());
    give_temporary(bus, registers, part)
}

/// Gives the two strings, which have been released.
#[inline(never)]
pub fn instr(bus: &mut Bus, registers: &mut Registers) -> Result<[Descriptor; 2]> {
    let first = registers.arguments.pop().checked_sub(1).ok_or(Error::IllegalQuantity)?;
    let strings = release_both(bus, registers.instr_strings);
    let [text, wanted] = strings.map(|string| string.text(&bus.ram));
    let mut cycles = 0;
    let starts = if wanted.is_empty() { 0 } else { (text.len() + 1).saturating_sub(wanted.len()) };
    let found = (usize::from(first)..starts).find(|&start| {
        cycles += cost::INSTR_START + cost::INSTR_PAIR * pairs_compared(&text[start..], wanted);
        text[start..].starts_with(wanted)
    });
    bus.spend(cycles);
    registers.give_whole(bus, found.map_or(0, |start| start as u8 + 1));
    Ok(strings)
}

/// MID$ as a statement. It never changes the target's length.
#[inline(never)]
pub fn overwrite(bus: &mut Bus, registers: &mut Registers, limit: Option<u8>) -> Result<()> {
    let [position, _unheeded_count] = registers.arguments.pop_all();
    let [source, target] =
        [registers.accumulator.address(), registers.target].map(|at| Descriptor::at(&bus.ram, at));
    let count = u16::from(source.length.min(limit.unwrap_or(registers.scratch)));
    let fits = position > 0 && (position - 1).saturating_add(count) <= u16::from(target.length);
    require(count == 0 || fits, Error::IllegalQuantity)?;
    bus.spend(cost::OVERWRITE_BYTE * Cycles::from(count));
    // A byte at a time, which shows when the source is the target.
    for offset in 0..count {
        let byte = bus.ram.get(source.address.wrapping_add(offset));
        bus.ram.set(target.address.wrapping_add(position - 1 + offset), byte);
    }
    release(bus, registers);
    Ok(())
}

/// Up to and including the first pair of bytes that differ.
fn pairs_compared(left: &[u8], right: &[u8]) -> Cycles {
    let differing = left.iter().zip(right).position(|(left, right)| left != right);
    differing.map_or(left.len().min(right.len()), |index| index + 1) as Cycles
}
