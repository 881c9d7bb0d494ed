//! The control stack: 196 bytes that FOR, GOSUB and DO share. Each frame starts with its token.

use std::hint::cold_path;

use crate::bus::Bus;
use crate::cost::statements as cost;
use crate::error::{Error, Result, require};
use crate::float::Float;
use crate::memory::{Ram, map};
use crate::token;

pub const CALL_SIZE: u16 = 5;
pub const FOR_SIZE: u16 = 18;

// Where things lie in a FOR frame.
pub const FOR_VARIABLE: u16 = 1;
pub const FOR_STEP: u16 = 3;
pub const FOR_STEP_SIGN: u16 = 8;
pub const FOR_LIMIT: u16 = 9;
pub const FOR_LINE: u16 = 14;
/// High byte first, unlike every other pointer.
pub const FOR_POINTER: u16 = 16;

/// What a FOR frame holds.
pub struct OpenLoop {
    pub frame: u16,
    pub variable: u16,
    pub step_size: Float,
    pub step_sign: i8,
    pub limit: Float,
    /// Where it goes round to.
    pub body: Origin,
}

impl OpenLoop {
    #[inline(always)]
    pub fn at(ram: &Ram, frame: u16) -> Self {
        Self {
            frame,
            variable: ram.word(frame + FOR_VARIABLE),
            step_size: ram.float(frame + FOR_STEP).abs(),
            step_sign: ram.get(frame + FOR_STEP_SIGN) as i8,
            limit: ram.float(frame + FOR_LIMIT),
            body: Origin {
                line: ram.word(frame + FOR_LINE),
                pointer: u16::from_be_bytes(ram.array(frame + FOR_POINTER)),
            },
        }
    }

    /// The newest frame, if FOR made it.
    #[inline(always)]
    pub fn innermost(ram: &Ram) -> Option<Self> {
        let frame = ram.word(map::STACK_POINTER);
        (frame < map::STACK_TOP && ram.get(frame) == token::FOR).then(|| Self::at(ram, frame))
    }
}

/// Where a FOR, a GOSUB or a DO was.
pub struct Origin {
    pub line: u16,
    pub pointer: u16,
}

/// A POKE can put the pointer anywhere; this keeps sums with it in range.
#[inline(always)]
pub fn top(ram: &Ram) -> u16 {
    ram.word(map::STACK_POINTER).min(map::STACK_TOP)
}

#[inline(always)]
pub fn set_top(ram: &mut Ram, frame: u16) {
    ram.set_word(map::STACK_POINTER, frame);
}

/// The new frame's address. When there is no room the pointer is lowered all the same.
#[inline(always)]
pub fn push(ram: &mut Ram, size: u16) -> Result<u16> {
    let frame = top(ram).saturating_sub(size);
    set_top(ram, frame);
    require(frame >= map::STACK_LIMIT, Error::OutOfMemory)?;
    Ok(frame)
}

/// `token` is GOSUB or DO.
#[inline(always)]
pub fn push_call(ram: &mut Ram, token: u8, pointer: u16) -> Result<()> {
    let (frame, line) = (push(ram, CALL_SIZE)?, ram.word(map::CURRENT_LINE));
    ram.edit(frame, |frame: &mut [u8; CALL_SIZE as usize]| {
        frame[0] = token;
        frame[1..3].copy_from_slice(&line.to_le_bytes());
        frame[3..].copy_from_slice(&pointer.to_le_bytes());
    });
    Ok(())
}

/// Drops the newest frame that `token` made, and any of other kinds above it.
#[inline(always)]
pub fn pop_call(bus: &mut Bus, token: u8) -> Option<Origin> {
    let mut frame = top(&bus.ram);
    while frame < map::STACK_TOP {
        match bus.ram.get(frame) {
            found if found == token => {
                set_top(&mut bus.ram, frame + CALL_SIZE);
                let (line, pointer) = (bus.ram.word(frame + 1), bus.ram.word(frame + 3));
                return Some(Origin { line, pointer });
            }
            token::FOR => frame += FOR_SIZE,
            _ => frame += CALL_SIZE,
        }
        cold_path();
        bus.spend(cost::FRAME_PASSED);
    }
    None
}

/// The newest FOR frame, or that of `variable`. A GOSUB or a DO hides all the loops below it.
#[inline(always)]
pub fn find_for(bus: &mut Bus, variable: Option<u16>) -> Option<u16> {
    let mut frame = bus.ram.word(map::STACK_POINTER);
    while frame < map::STACK_TOP && bus.ram.get(frame) == token::FOR {
        if variable.is_none() || variable == Some(bus.ram.word(frame + FOR_VARIABLE)) {
            return Some(frame);
        }
        cold_path();
        bus.spend(cost::FRAME_PASSED);
        frame += FOR_SIZE;
    }
    None
}

/// Makes every frame follow a program that has moved, with its variables.
pub fn move_pointers(ram: &mut Ram, distance: u16) {
    let mut frame = top(ram);
    while frame < map::STACK_TOP {
        let is_for = ram.get(frame) == token::FOR;
        if is_for {
            let body = u16::from_be_bytes(ram.array(frame + FOR_POINTER));
            ram.set_array(frame + FOR_POINTER, body.wrapping_add(distance).to_be_bytes());
        }
        let pointer = frame + if is_for { FOR_VARIABLE } else { 3 };
        ram.set_word(pointer, ram.word(pointer).wrapping_add(distance));
        frame += if is_for { FOR_SIZE } else { CALL_SIZE };
    }
}
