//! The texts of the eight function keys: eight lengths, then the texts packed end to end.

use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

/// The code of each key, in the order of KEY's numbers.
pub const CODES: [u8; 8] = [133, 137, 134, 138, 135, 139, 136, 140];
const DEFAULTS: [&str; 8] =
    ["GRAPHIC", "DLOAD\"", "DIRECTORY\r", "SCNCLR\r", "DSAVE\"", "RUN\r", "LIST\r", "HELP\r"];
const ROOM: usize = 128;

pub fn reset(ram: &mut Ram) {
    ram.set_array(map::FUNCTION_LENGTHS, DEFAULTS.map(|text| text.len() as u8));
    ram.write(map::FUNCTION_TEXTS, DEFAULTS.concat().as_bytes());
}

/// `key` counts from 0.
pub fn text(ram: &Ram, key: usize) -> &[u8] {
    ram.slice(map::FUNCTION_TEXTS + offset(ram, key), lengths(ram)[key].into())
}

pub fn define(ram: &mut Ram, key: usize, new: &[u8]) -> Result<()> {
    let texts: Vec<&[u8]> = (0..8).map(|at| if at == key { new } else { text(ram, at) }).collect();
    let packed = texts.concat();
    require(packed.len() <= ROOM, Error::OutOfMemory)?;
    ram.write(map::FUNCTION_TEXTS, &packed);
    ram.set(map::FUNCTION_LENGTHS + key as u16, new.len() as u8);
    Ok(())
}

/// Starts typing the text of the key that has this code, if it is a function key.
pub(super) fn start(ram: &mut Ram, code: u8) -> bool {
    let Some(key) = CODES.iter().position(|&known| known == code) else { return false };
    ram.set_array(map::FUNCTION_TEXT_COUNT, [lengths(ram)[key], offset(ram, key) as u8]);
    true
}

fn lengths(ram: &Ram) -> [u8; 8] {
    ram.array(map::FUNCTION_LENGTHS)
}

fn offset(ram: &Ram, key: usize) -> u16 {
    lengths(ram)[..key].iter().copied().map(u16::from).sum()
}
