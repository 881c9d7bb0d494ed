//! RENUMBER: new numbers for the lines, and for the jumps that name them.

use std::collections::HashMap;

use super::{edit, lines};
use crate::basic::parse::lexeme::{after_spaces, line_number};
use crate::bus::Bus;
use crate::cost::{Cycles, prompt as cost};
use crate::error::{Error, Result, require};
use crate::memory::map;
use crate::token::{ELSE, GO, GOSUB, GOTO, RESTORE, RESUME, RUN, THEN, TO, TRAP};

/// What a jump to a line that does not exist becomes.
const MISSING: u16 = u16::MAX;

pub fn renumber(bus: &mut Bus, first_new: u16, step: u16, from: u16) -> Result<()> {
    let ram = &bus.ram;
    let old: Vec<u16> = lines::all(ram).map(|line| lines::number(ram, line)).collect();
    let kept = &old[..old.iter().take_while(|&&number| number < from).count()];
    require(step > 0 && kept.iter().all(|&number| number < first_new), Error::IllegalQuantity)?;
    let fresh = std::iter::successors(Some(first_new), |number| Some(number.wrapping_add(step)));
    let new: Vec<u16> = kept.iter().copied().chain(fresh).take(old.len()).collect();
    // Backwards, so that the first of two lines with one number wins.
    let numbers: HashMap<u16, u16> = old.iter().copied().zip(new.iter().copied()).rev().collect();
    let (start, mut text) = (ram.word(map::TEXT_START), Vec::new());
    let (mut end, mut cycles) = (start, 0);
    for (line, number) in lines::all(ram).zip(new) {
        text.extend([[1, 1], number.to_le_bytes()].concat());
        cycles += rewrite_references(lines::body(ram, line), &numbers, &mut text)?;
        text.push(0);
        require(text.len() <= u16::MAX.into(), Error::OutOfMemory)?;
        end = ram.word(line);
    }
    bus.spend(cycles + cost::RENUMBER_BYTE * text.len() as Cycles);
    edit::splice(bus, start..end, &text)?;
    edit::relink(bus);
    Ok(())
}

/// The result is what that cost.
fn rewrite_references(
    body: &[u8],
    numbers: &HashMap<u16, u16>,
    out: &mut Vec<u8>,
) -> Result<Cycles> {
    let (mut rest, mut quoted, mut previous) = (body, false, 0);
    let (mut follows_reference, mut cycles) = (false, 0);
    while let Some((&byte, after)) = rest.split_first() {
        out.push(byte);
        rest = after;
        quoted ^= byte == b'"';
        let introduces = match byte {
            GOTO | GOSUB | THEN | ELSE | RUN | RESTORE | RESUME | TRAP => !quoted,
            TO => previous == GO && !quoted,
            b',' => follows_reference,
            b' ' => continue,
            _ => false,
        };
        previous = byte;
        follows_reference =
            introduces && after_spaces(rest).first().is_some_and(u8::is_ascii_digit);
        if follows_reference {
            let (after, old) = line_number(after_spaces(rest)).map_err(|_| Error::Syntax)?;
            let new = numbers.get(&old).unwrap_or(&MISSING).to_string();
            // The new digits take the places of the old, so `goto 1 :` can become `goto 1 0:`.
            let mut digits = new.bytes();
            let places = rest[..rest.len() - after.len()].iter();
            out.extend(
                places.filter_map(|&old| if old == b' ' { Some(old) } else { digits.next() }),
            );
            out.extend(digits);
            cycles += cost::RENUMBER_REFERENCE
                + if new.len() < old.to_string().len() { cost::DELETE } else { 0 };
            rest = after;
        }
    }
    Ok(cycles)
}
