//! The keyboard scan, which runs once a frame, and the ten-key buffer that it fills.

use super::function_keys;
use crate::bus::Bus;
use crate::cost::interrupt as cost;
use crate::memory::{Ram, map};
use crate::ted::{Key, registers};

pub const STOP_IS_UP: u8 = 0xFF;
pub const STOP_IS_DOWN: u8 = 0x7F;
pub const BUFFER_SIZE: u8 = 10;
/// The address of the ROM routine that turns a key into a character.
pub const DECODER: u16 = 0xDB7A;
const NO_KEY: u8 = 64;
/// In the order of their bits at `map::MODIFIERS`.
const MODIFIERS: [Key; 3] = [Key::SHIFT, Key::COMMODORE, Key::CTRL];
const CTRL_S: u8 = 19;
const REPEAT_ALL: u8 = 0x80;
const REPEAT_NONE: u8 = 0x40;
const FRAMES_BEFORE_REPEAT: u8 = 16;
const FRAMES_BETWEEN_REPEATS: u8 = 4;

pub fn reset(ram: &mut Ram) {
    ram.set_array(map::KEY_LIMIT, [BUFFER_SIZE, REPEAT_ALL, FRAMES_BETWEEN_REPEATS, 10]);
    ram.set_word(map::DECODE_VECTOR, DECODER);
    ram.set(map::KEY_HELD, NO_KEY);
    ram.set(map::KEY_ACCEPTED, NO_KEY);
    ram.set(map::KEY_COUNT, 0);
}

pub fn take_key(ram: &mut Ram) -> Option<u8> {
    if let [left @ 1..=255, offset] = ram.array(map::FUNCTION_TEXT_COUNT) {
        ram.set_array(map::FUNCTION_TEXT_COUNT, [left - 1, offset.wrapping_add(1)]);
        return Some(ram.get(map::FUNCTION_TEXTS + u16::from(offset)));
    }
    let count = ram.get(map::KEY_COUNT);
    let (key, left) = (ram.get(map::KEY_BUFFER), count.checked_sub(1)?);
    ram.copy(map::KEY_BUFFER + 1, map::KEY_BUFFER, count.into());
    ram.set(map::KEY_COUNT, left);
    Some(key)
}

/// False if the buffer already holds `limit` keys.
pub fn push_key(ram: &mut Ram, key: u8, limit: u8) -> bool {
    let count = ram.get(map::KEY_COUNT);
    if count < limit {
        ram.set(map::KEY_BUFFER + u16::from(count), key);
        ram.set(map::KEY_COUNT, count + 1);
    }
    count < limit
}

pub fn replace_buffer(ram: &mut Ram, keys: &[u8]) {
    ram.write(map::KEY_BUFFER, keys);
    ram.set(map::KEY_COUNT, keys.len() as u8);
}

#[inline]
pub fn scan(bus: &mut Bus) {
    let held = bus.ted.matrix.scan();
    bus.ted.matrix.row_select = if held == 0 { 0 } else { 0xFF };
    if held == 0 {
        bus.ram.set(map::MODIFIERS, 0);
        bus.ram.set(map::KEY_HELD, NO_KEY);
        accept(&mut bus.ram, NO_KEY, None);
    } else {
        bus.spend(cost::KEY_HELD);
        decode(bus, held);
    }
}

fn decode(bus: &mut Bus, held: u64) {
    let [shift, commodore, ctrl] = MODIFIERS.map(|key| held & key.bit() != 0);
    let others = MODIFIERS.iter().fold(held, |keys, modifier| keys & !modifier.bit());
    let key = others.checked_ilog2().map(|number| Key(number as u8));
    let number = key.map_or(NO_KEY, |key| key.0);
    bus.ram.set(map::MODIFIERS, u8::from(shift) | u8::from(commodore) << 1 | u8::from(ctrl) << 2);
    bus.ram.set(map::KEY_HELD, number);
    let modifier = match (shift, commodore, ctrl) {
        (_, _, true) => Some(Key::CTRL),
        (true, false, _) => Some(Key::SHIFT),
        (false, true, _) => Some(Key::COMMODORE),
        (false, false, _) => None,
        (true, true, _) => {
            switch_case(bus);
            None
        }
    };
    let (ram, code) = (&mut bus.ram, key.and_then(|key| key.code(modifier)));
    if ctrl && code == Some(CTRL_S) && ram.get(map::PAUSE_DISABLED) == 0 {
        ram.set(map::OUTPUT_PAUSED, 13);
    } else if number != ram.get(map::KEY_ACCEPTED) {
        ram.set(map::REPEAT_DELAY, FRAMES_BEFORE_REPEAT);
        accept(ram, number, code);
    } else if repeats(ram, code) {
        accept(ram, number, code);
    }
}

fn switch_case(bus: &mut Bus) {
    if !bus.ram.flag(map::CASE_LOCKED) && bus.ram.get(map::CASE_HOLD_OFF) == 0 {
        bus.ram.set(map::CASE_HOLD_OFF, 8);
        let other = !bus.ted.get(registers::FONT_BASE) & registers::LOWER_CASE;
        bus.ted.set_bits_in_interrupt(0, registers::FONT_BASE, registers::LOWER_CASE, other);
    }
}

/// Whether a key that is still held types again on this scan.
fn repeats(ram: &mut Ram, code: Option<u8>) -> bool {
    let mode = ram.get(map::REPEAT_MODE);
    if mode & REPEAT_ALL == 0 {
        match code.map(|code| code & 0x7F) {
            _ if mode & REPEAT_NONE != 0 => return false,
            None => return true,
            Some(17 | 20 | 29 | 32) => {}
            Some(_) => return false,
        }
    }
    ram.update(map::REPEAT_DELAY, |frames| frames.saturating_sub(1));
    if ram.get(map::REPEAT_DELAY) != 0 {
        return false;
    }
    ram.update(map::REPEAT_COUNTER, |frames| frames.wrapping_sub(1));
    if ram.get(map::REPEAT_COUNTER) != 0 {
        return false;
    }
    ram.set(map::REPEAT_COUNTER, FRAMES_BETWEEN_REPEATS);
    ram.get(map::KEY_COUNT) == 0
}

#[inline(always)]
fn accept(ram: &mut Ram, number: u8, code: Option<u8>) {
    ram.update(map::CASE_HOLD_OFF, |hold_off| hold_off / 2);
    ram.set(map::KEY_ACCEPTED, number);
    if let Some(code) = code {
        ram.set(map::OUTPUT_PAUSED, 0);
        if !function_keys::start(ram, code) {
            push_key(ram, code, ram.get(map::KEY_LIMIT));
        }
    }
}
