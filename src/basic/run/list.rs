//! Showing what is stored: LIST, HELP, and KEY's list of the function keys.

use super::console::Console;
use super::ring::Ring;
use super::vectors::EXTENSION;
use super::{Flow, trap};
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::bus::Bus;
use crate::cost::prompt as cost;
use crate::cpu::vectors;
use crate::kernal::function_keys;
use crate::kernal::screen::{ESCAPE, FLASH_ON, RETURN, SHIFTED_RETURN};
use crate::memory::map;
use crate::token;

/// Turns the first line's number into its address, which then marks LIST's progress.
pub fn begin(bus: &mut Bus, arguments: &mut Ring<u16>) {
    bus.spend(cost::LIST);
    let [first, last] = arguments.pop_all();
    arguments.push(last);
    arguments.push(lines::first_from(&bus.ram, first));
}

pub fn lines(console: &mut Console) -> Flow {
    while let [last, line] = console.registers.arguments.peek()
        && lines::is_line(&console.bus.ram, line)
    {
        console.await_output()?;
        trap::check_stop_key(&console.bus.ram)?;
        console.print_return();
        if lines::number(&console.bus.ram, line) > last {
            break;
        }
        list_line(console, line, None);
        *console.registers.arguments.top_mut() = console.bus.ram.word(line);
    }
    console.registers.arguments.pop_all::<2>();
    console.print_return();
    Ok(())
}

pub fn help(console: &mut Console) {
    let ram = &console.bus.ram;
    let (number, point) = (ram.word(map::ERROR_LINE), ram.word(map::ERROR_POINT));
    let line = lines::first_from(ram, number);
    let exists = lines::is_line(ram, line) && lines::number(ram, line) == number;
    if !ram.flag(map::ERROR_NUMBER) && exists {
        console.print_return();
        list_line(console, line, Some(point));
    }
    console.print_return();
}

pub fn begin_line(console: &mut Console, line: u16) {
    console.bus.spend(cost::LIST_LINE);
    console.print_line_number(lines::number(&console.bus.ram, line));
    console.print(b' ');
}

pub fn show_byte(console: &mut Console, byte: u8, is_literal: bool) {
    match token::keyword(byte) {
        _ if is_literal => console.print(byte),
        Some(keyword) => {
            console.bus.spend(cost::spell(byte));
            console.print_text(keyword.as_bytes());
        }
        None if byte == EXTENSION => {}
        None => console.print(byte),
    }
}

fn list_line(console: &mut Console, line: u16, mut flash_after: Option<u16>) {
    begin_line(console, line);
    // `poke 774,187` hides everything but the numbers.
    if console.bus.ram.word(map::LIST_VECTOR) == vectors::LIST_DISABLED {
        return;
    }
    let (mut quoted, mut previous) = (false, 0);
    for (offset, byte) in lines::body(&console.bus.ram, line).to_vec().into_iter().enumerate() {
        let at = line.wrapping_add(HEADER_SIZE).wrapping_add(offset as u16);
        if flash_after.take_if(|point| at > *point && at >> 8 == *point >> 8).is_some() {
            console.print(FLASH_ON);
        }
        console.bus.spend(cost::LIST_BYTE);
        show_byte(console, byte, quoted || previous == EXTENSION);
        (quoted, previous) = (quoted ^ (byte == b'"'), if quoted { 0 } else { byte });
    }
}

/// Each definition is printed as the statement that would make it.
pub fn keys(console: &mut Console) {
    let is_spelled_out = |byte: &u8| matches!(*byte, RETURN | SHIFTED_RETURN | ESCAPE | b'"');
    for key in 0..8 {
        let text = function_keys::text(&console.bus.ram, key).to_vec();
        let pieces = text.chunk_by(|one, next| !is_spelled_out(one) && !is_spelled_out(next));
        let mut lead = format!("KEY {},", key + 1);
        for piece in pieces {
            console.print_text(std::mem::replace(&mut lead, "+".into()).as_bytes());
            if is_spelled_out(&piece[0]) {
                console.print_text(b"CHR$(");
                console.print_line_number(piece[0].into());
                console.print(b')');
            } else {
                console.print_text(&[b"\"", piece, b"\""].concat());
            }
        }
        if !text.is_empty() {
            console.print(SHIFTED_RETURN);
        }
    }
}
