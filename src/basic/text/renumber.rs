//! RENUMBER: new numbers for the lines, and for the jumps that name them.

use std::collections::HashMap;

use super::{edit, lines};
use crate::bus::Bus;
use crate::cost::prompt as cost;
use crate::error::{Error, Result, require};
use crate::memory::map;
use crate::syntax::lexeme::{after_spaces, line_number};
use crate::token::{ELSE, GO, GOSUB, GOTO, RESTORE, RESUME, RUN, THEN, TO, TRAP};

/// What a jump to a line that does not exist becomes.
const MISSING: u16 = u16::MAX;

pub fn renumber(bus: &mut Bus, first_new: u16, step: u16, from: u16) -> Result<()> {
    let ram = &bus.ram;
    let addresses: Vec<u16> = lines::all(ram).collect();
    let old: Vec<u16> = addresses.iter().map(|&line| lines::number(ram, line)).collect();
    let kept = &old[..old.iter().take_while(|&&number| number < from).count()];
    require(step > 0 && kept.iter().all(|&number| number < first_new), Error::IllegalQuantity)?;
    let fresh = std::iter::successors(Some(first_new), |number| Some(number.wrapping_add(step)));
    let new: Vec<u16> = kept.iter().copied().chain(fresh).take(old.len()).collect();
    // Backwards, so that the first of two lines with one number wins.
    let places: HashMap<u16, usize> = old.iter().copied().zip(0..old.len()).rev().collect();
    let (start, mut text) = (ram.word(map::TEXT_START), Vec::new());
    let (text_end, mut end, mut cycles) = (ram.word(map::VARIABLES_START), start, 0);
    for (&line, number) in addresses.iter().zip(&new) {
        end = ram.word(line);
        text.extend([[1, 1], number.to_le_bytes()].concat());
        let below = usize::from(text_end.saturating_sub(end));
        rewrite_references(lines::body(ram, line), &mut text, |old, old_length, rest| {
            let place = places.get(&old).copied().unwrap_or(new.len());
            let digits = new.get(place).unwrap_or(&MISSING).to_string();
            let searched = addresses.get(place).unwrap_or(&text_end).saturating_sub(start);
            cycles += cost::find_reference(place, searched.into())
                + cost::resize_reference(digits.len().abs_diff(old_length), rest + below);
            digits
        })?;
        text.push(0);
        require(text.len() <= u16::MAX.into(), Error::OutOfMemory)?;
    }
    bus.spend(cost::renumber(text.len(), cycles));
    edit::splice(bus, start..end, &text)?;
    edit::relink(bus);
    Ok(())
}

/// `new_digits` is given each line number that is named, how many digits it has, and how many
/// bytes of the line follow it.
fn rewrite_references(
    body: &[u8],
    out: &mut Vec<u8>,
    mut new_digits: impl FnMut(u16, usize, usize) -> String,
) -> Result<()> {
    let (mut rest, mut quoted, mut previous) = (body, false, 0);
    let mut follows_reference = false;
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
            let places = rest[..rest.len() - after.len()].iter();
            let new =
                new_digits(old, places.clone().filter(|&&old| old != b' ').count(), after.len());
            // The new digits take the places of the old, so `goto 1 :` can become `goto 1 0:`.
            let mut digits = new.bytes();
            out.extend(
                places.filter_map(|&old| if old == b' ' { Some(old) } else { digits.next() }),
            );
            out.extend(digits);
            rest = after;
        }
    }
    Ok(())
}
