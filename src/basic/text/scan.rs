//! Passing over text without running it. BASIC has no blocks: ELSE, LOOP and DATA are found by
//! looking at bytes, and each search has its own idea of what a quote hides.

use super::lines::{self, HEADER_SIZE};
use crate::bus::Bus;
use crate::cost::{Cycles, statements as cost, text as text_cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};
use crate::syntax::lexeme::{after_spaces, statement_length};
use crate::token;

/// The bytes from `address` up to the next zero.
pub fn rest_of_line(ram: &Ram, address: u16) -> &[u8] {
    ram.tail(address).split(|&byte| byte == 0).next().unwrap_or_default()
}

/// The address of the byte that ends the statement which `from` is in.
#[inline(always)]
pub fn skip_statement(bus: &mut Bus, from: u16) -> u16 {
    // Nearly always it is the line number of a GOSUB, in which no quote can hide a colon.
    let start: [u8; 6] = bus.ram.array(from);
    let (length, cycles) = match start.into_iter().enumerate().find(|it| !it.1.is_ascii_digit()) {
        Some((digits, 0 | b':')) => (digits, digits as Cycles * text_cost::skip(b"0")),
        _ => skip_any_statement(bus.ram.tail(from)),
    };
    bus.spend(cycles);
    from.wrapping_add(length as u16)
}

#[cold]
fn skip_any_statement(text: &[u8]) -> (usize, Cycles) {
    let length = statement_length(text);
    (length, text_cost::skip(&text[..length]))
}

/// The address of the first byte from `from` on that is not a space, reading as the machine does.
pub fn read_from(bus: &mut Bus, from: u16) -> u16 {
    let text = bus.ram.tail(from);
    let spaces = text.len() - after_spaces(text).len();
    let found = from.wrapping_add(spaces as u16);
    bus.spend(spaces as Cycles * text_cost::byte(b' ') + text_cost::byte(bus.ram.get(found)));
    found
}

/// Where a false IF goes on, given the text after THEN: how far on its ELSE or else the end of the
/// line is, and the cycles spent getting there. Nested IFs are not counted.
pub fn to_else(text: &[u8]) -> (usize, Cycles) {
    let (mut rest, mut cycles) = (text, 0);
    loop {
        let (passed, after) = rest.split_at(statement_length(rest));
        cycles += cost::STATEMENT_PASSED + text_cost::skip(passed);
        let Some(next) = after.get(1..) else { return (text.len(), cycles) };
        rest = after_spaces(next);
        cycles += text_cost::read_on(after, after.len() - rest.len());
        if rest.first() == Some(&token::ELSE) {
            return (text.len() - rest.len(), cycles + cost::ELSE_FOUND);
        }
    }
}

/// The end of the LOOP statement that closes the loop which `from` is in. Here a colon ends a
/// quote too, and IF and REM hide nothing.
pub fn past_loop(bus: &mut Bus, from: u16) -> Result<u16> {
    let (mut at, mut open_loops, mut quoted) = (from, 1, false);
    // Memory has an end, but an address wraps round.
    for _ in 0..=u16::MAX {
        match bus.ram.get(at) {
            0 => {
                let line = at.wrapping_add(1);
                let goes_on = bus.ram.flag(map::RUN_MODE) && lines::is_line(&bus.ram, line);
                require(goes_on, Error::LoopNotFound)?;
                bus.spend(cost::LEAVE_LINE);
                bus.ram.set_word(map::CURRENT_LINE, lines::number(&bus.ram, line));
                (at, quoted) = (at.wrapping_add(HEADER_SIZE), false);
            }
            b':' => quoted = false,
            b'"' => quoted = !quoted,
            token::DO if !quoted => open_loops += 1,
            token::LOOP if !quoted => {
                (at, open_loops) = (skip_statement(bus, at), open_loops - 1);
                if open_loops == 0 {
                    bus.spend(cost::LEAVE);
                    return Ok(at);
                }
                continue;
            }
            _ => {}
        }
        at = at.wrapping_add(1);
        bus.spend(text_cost::byte(bus.ram.get(at)));
    }
    Err(Error::LoopNotFound)
}

/// The next DATA token that starts a statement, so `then data` is never found.
pub fn next_data(bus: &mut Bus, from: u16) -> Result<u16> {
    let mut at = from;
    loop {
        let mut next = skip_statement(bus, at).wrapping_add(1);
        if bus.ram.get(next.wrapping_sub(1)) == 0 {
            require(lines::is_line(&bus.ram, next), Error::OutOfData)?;
            bus.spend(cost::DATA_LINE_PASSED);
            bus.ram.set_word(map::DATA_LINE, lines::number(&bus.ram, next));
            next = next.wrapping_add(HEADER_SIZE);
        } else {
            bus.spend(cost::DATA_COLON_PASSED);
        }
        let text = bus.ram.tail(next);
        next = next.wrapping_add((text.len() - after_spaces(text).len()) as u16);
        require(next > at, Error::OutOfData)?;
        if bus.ram.get(next) == token::DATA {
            return Ok(next);
        }
        at = next;
    }
}
