//! READY, and the lines typed after it: numbered ones are stored, and the others run.

use super::console::Console;
use super::input::Reader;
use super::registers::calculate;
use super::{Flow, Next, start};
use crate::basic::cache::Resident;
use crate::basic::compile::Entry;
use crate::basic::text::lines::DIRECT_LINE;
use crate::basic::text::{edit, scan};
use crate::cost::{prompt as cost, statements};
use crate::cpu::vectors::{self, require_stock};
use crate::error::{Error, Result};
use crate::float::Float;
use crate::kernal::screen::RIGHT;
use crate::kernal::{function_keys, keyboard};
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
}

pub(super) fn ready(console: &mut Console) -> Flow<Next> {
    require_stock(&console.bus.ram, [vectors::ERROR])?;
    console.await_output()?;
    console.bus.spend(statements::READY);
    b"\r\nREADY.\r\n".iter().for_each(|&character| console.print(character));
    console.bus.ram.set(map::RUN_MODE, 0);
    console.bus.ram.set(map::MESSAGES, SYSTEM_MESSAGES_ON);
    Ok(Next::Resident(Resident::Prompt))
}

pub fn take_line(console: &mut Console, reader: &mut Reader) -> Flow<Typed> {
    require_stock(&console.bus.ram, [vectors::PROMPT])?;
    console.bus.ram.set(map::CURRENT_LINE + 1, DIRECT_LINE);
    reader.read_line(console, b"")?;
    require_stock(&console.bus.ram, [vectors::TOKENISE, vectors::TOKENISE_EXTENSION])?;
    let typed = scan::rest_of_line(&console.bus.ram, map::INPUT_BUFFER).to_vec();
    let typed = after_spaces(&typed);
    console.bus.spend(cost::READ_COMMAND + cost::crunch(typed));
    Ok(match typed.first() {
        None => Typed::Nothing,
        Some(b'0'..=b'9') => {
            store_line(console, typed)?;
            Typed::Line
        }
        Some(_) => {
            console.bus.ram.write(map::INPUT_BUFFER, &[token::crunch(typed), vec![0]].concat());
            Typed::Command
        }
    })
}

fn store_line(Console { bus, files, .. }: &mut Console, typed: &[u8]) -> Result<()> {
    let (body, number) = line_number(typed).map_err(|_| Error::Syntax)?;
    let entered = edit::enter_line(bus, number, &token::crunch(body));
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
