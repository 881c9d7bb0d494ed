//! The functions of numbers.

use super::registers::Registers;
use crate::basic::store::heap::Heap;
use crate::bus::Bus;
use crate::error::Result;
use crate::float::{Calculator, Float};
use crate::memory::map;
use crate::token::*;

/// `None` for a function that needs more of the machine than the accumulator and RAM.
#[inline(never)]
pub fn function(bus: &mut Bus, registers: &mut Registers, token: u8) -> Option<Result<()>> {
    let mut apply = |work: fn(&mut Calculator, Float) -> Result<Float>| registers.apply(bus, work);
    Some(match token {
        ABS => apply(|_, value| Ok(value.abs())),
        SGN => apply(|calculator, value| Ok(calculator.float_byte(value.signum()))),
        SQR => apply(Calculator::sqr),
        LOG => apply(Calculator::log),
        EXP => apply(Calculator::exp),
        SIN => apply(Calculator::sin),
        COS => apply(Calculator::cos),
        TAN => apply(Calculator::tan),
        ATN => apply(Calculator::atn),
        RND if !registers.accumulator.is_zero() => random(bus, registers),
        POS => {
            registers.give_whole(bus, bus.ram.get(map::CURSOR_COLUMN));
            Ok(())
        }
        _ => return None,
    })
}

pub fn free_bytes(bus: &mut Bus, registers: &mut Registers) {
    Heap::of(bus).collect();
    let free = Heap::of(bus).free();
    registers.give_whole(bus, free);
}

/// A negative argument starts a sequence, and a positive one goes on with it.
fn random(bus: &mut Bus, registers: &mut Registers) -> Result<()> {
    let seed = Float::from_stored(bus.ram.array(map::RND_SEED));
    registers.apply(bus, |calculator, argument| match argument.is_negative() {
        true => calculator.seeded_random(argument),
        false => calculator.next_random(seed),
    })?;
    bus.ram.set_array(map::RND_SEED, registers.accumulator.to_stored());
    Ok(())
}
