//! READY, and the lines typed after it: numbered ones are stored, and the others run.

use super::console::Console;
use super::input::Reader;
use super::registers::calculate;
use super::{Flow, Next, start};
use crate::basic::compile::Entry;
use crate::basic::text::lines::DIRECT_LINE;
use crate::basic::text::{edit, scan};
use crate::cost::{prompt as cost, statements};
use crate::cpu::vectors;
use crate::error::{Error, Result};
use crate::float::Float;
use crate::kernal::screen::RIGHT;
use crate::kernal::{entry, function_keys, keyboard};
use crate::memory::map;
use crate::syntax::lexeme::{after_spaces, line_number};
use crate::token;

const SYSTEM_MESSAGES_ON: u8 = 0x80;
pub(super) const DIRECT_LINE_START: Next = Next::EnterAfresh(Entry::Branch, map::INPUT_BUFFER - 1);

pub enum Typed {
    Nothing,
    /// It had a number, and is now part of the program.
    Line,
    /// It lies tokenised in the input buffer.
    Command,
    /// It lies at the text pointer, for a program's own tokeniser, which returns to `comeback`.
    ForHook {
        comeback: u16,
    },
}

pub fn say_ready(console: &mut Console) -> Flow {
    console.await_output()?;
    console.bus.spend(statements::READY);
    b"\r\nREADY.\r\n".iter().for_each(|&character| console.print(character));
    console.bus.ram.set(map::RUN_MODE, 0);
    console.bus.ram.set(map::MESSAGES, SYSTEM_MESSAGES_ON);
    Ok(())
}

pub fn take_line(console: &mut Console, reader: &mut Reader) -> Flow<Typed> {
    console.bus.ram.set(map::CURRENT_LINE + 1, DIRECT_LINE);
    reader.read_line(console, b"")?;
    let line = scan::rest_of_line(&console.bus.ram, map::INPUT_BUFFER).to_vec();
    let typed = after_spaces(&line);
    console.bus.spend(cost::READ_COMMAND);
    let (body, number) = match typed.first() {
        None => return Ok(Typed::Nothing),
        Some(b'0'..=b'9') => {
            line_number(typed).map(|(body, number)| (body, Some(number))).or(Err(Error::Syntax))?
        }
        Some(_) => (typed, None),
    };
    let ram = &mut console.bus.ram;
    if vectors::is_any_hooked(ram, [vectors::TOKENISE, vectors::TOKENISE_EXTENSION]) {
        let offset = line.len() - after_spaces(body).len();
        ram.set_word(map::TEXT_POINTER, map::INPUT_BUFFER + offset as u16);
        number.inspect(|&number| ram.set_word(map::ADDRESS_ARGUMENT, number));
        let comeback = number.map_or(entry::COMMAND_TOKENISED, |_| entry::LINE_TOKENISED);
        return Ok(Typed::ForHook { comeback });
    }
    console.bus.spend(cost::crunch(typed));
    let tokens = token::crunch(body);
    let Some(number) = number else {
        console.bus.ram.write(map::INPUT_BUFFER, &[tokens, vec![0]].concat());
        return Ok(Typed::Command);
    };
    store_line(console, number, &tokens)?;
    Ok(Typed::Line)
}

pub fn store_line(
    Console { bus, files, .. }: &mut Console,
    number: u16,
    body: &[u8],
) -> Result<()> {
    let entered = edit::enter_line(bus, number, body);
    start::clear(bus, files);
    entered?;
    let step = bus.ram.word(map::AUTO_STEP);
    if step != 0 && !body.is_empty() {
        let next = Float::from_int(number.wrapping_add(step).into());
        let digits = calculate(bus, |calculator| calculator.format(next))?;
        keyboard::replace_buffer(&mut bus.ram, &[&digits[1..], &[RIGHT]].concat());
    }
    Ok(())
}

pub fn define_key(console: &mut Console) -> Result<()> {
    let (key, text) = (console.registers.arguments.pop(), console.release_text());
    console.announce(token::KEY, &[key], &text);
    function_keys::define(&mut console.bus.ram, usize::from(key.wrapping_sub(1) % 8), &text)
}
