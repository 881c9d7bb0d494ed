//! PEEK, POKE and WAIT, where they reach the system's variables, the TED or the ROM.

use super::console::Console;
use super::{Effect, Exit, Flow, Next, Sense, Sensed, catch_up};
use crate::bus::{Bank, IO_START, SWITCH_TO_RAM};
use crate::cost::statements as cost;
use crate::cpu::Stop;
use crate::float::Calculator;
use crate::memory::{Ram, map};
use crate::ted::clock::TICKS_PER_LINE;
use crate::ted::registers as reg;

/// What `map::PEEK_BANK` holds unless `poke 1177,62` has made PEEK and WAIT see ROM.
pub const PEEK_RAM: u8 = 63;

/// Memory that no stock interrupt reads or writes, so that the engine can get at it at any time.
#[inline(always)]
pub fn is_plain_ram(address: u16) -> bool {
    // On a C16 the system's variables show through every 16 KiB.
    address < IO_START && address % 0x4000 >= map::ATTRIBUTES
}

#[inline(always)]
pub fn bank(ram: &Ram) -> Bank {
    if ram.get(map::PEEK_BANK) == PEEK_RAM - 1 { Bank::Rom } else { Bank::Ram }
}

pub fn peek(console: &mut Console, sensed: &mut Sensed, text_pointer: u16) -> Flow {
    catch_up(console.bus)?;
    console.bus.ram.set_word(map::TEXT_POINTER, text_pointer);
    let address = console.registers.take(console.bus, Calculator::address)?;
    let byte = read(console, sensed, address)?;
    console.registers.give_whole(console.bus, byte);
    Ok(())
}

/// A POKE can move the text pointer itself, so this ends its statement.
pub fn poke(console: &mut Console, end: u16) -> Flow<Next> {
    catch_up(console.bus)?;
    let [address, byte] = console.registers.arguments.pop_all();
    if address == SWITCH_TO_RAM {
        let what = "switching BASIC's ROM out (POKE 65343), which crashes a Plus/4";
        return Err(Exit::not_offered(what));
    }
    console.observer.effect(Effect::Poke { address, byte: byte as u8 });
    console.bus.ram.set_word(map::TEXT_POINTER, end);
    console.bus.write(address, byte as u8).map_err(Stop::from)?;
    Ok(Next::Boundary(console.bus.ram.word(map::TEXT_POINTER)))
}

/// Only an interrupt can change RAM meanwhile, but a register has to be watched.
pub fn wait(console: &mut Console, sensed: &mut Sensed) -> Flow {
    let [address, mask, flip] = console.registers.arguments.peek();
    loop {
        catch_up(console.bus)?;
        if (u16::from(read(console, sensed, address)?) ^ flip) & mask != 0 {
            console.registers.arguments.pop_all::<3>();
            return Ok(());
        }
        let clock = &mut console.bus.ted.clock;
        match address.checked_sub(reg::BASE) {
            None => clock.sleep(),
            Some(register) if register == u16::from(reg::BEAM_COLUMN) => {
                clock.sleep_until(clock.tick() + 25)
            }
            Some(_) => clock.sleep_until((clock.line() + 1) * TICKS_PER_LINE),
        }
        console.bus.spend(cost::WAIT_POLL / 2);
    }
}

fn read(console: &mut Console, sensed: &mut Sensed, address: u16) -> Flow<u8> {
    sensed.note(address);
    let byte = console.bus.read(address, bank(&console.bus.ram));
    let byte = byte.ok_or_else(|| Stop::no_rom(format_args!("read ${address:04X}")))?;
    Ok(console.observer.sense(Sense::Memory(address), byte.into()) as u8)
}
