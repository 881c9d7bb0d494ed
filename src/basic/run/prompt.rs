//! READY, and the lines typed after it: numbered ones are stored, and the others run.

use super::flow::DIRECT_LINE;
use super::{Basic, Flow};
use crate::basic::cache;
use crate::basic::compile::Entry;
use crate::basic::parse::lexeme::{after_spaces, line_number};
use crate::basic::text::{edit, scan};
use crate::cost::{prompt as cost, statements};
use crate::cpu::vectors;
use crate::error::Error;
use crate::float::Float;
use crate::kernal::keyboard;
use crate::kernal::screen::RIGHT;
use crate::memory::map;
use crate::token;

const SYSTEM_MESSAGES_ON: u8 = 0x80;

impl Basic {
    pub(super) fn ready(&mut self) -> Flow {
        self.require_stock([vectors::ERROR])?;
        self.await_output()?;
        self.bus.spend(statements::READY);
        b"\r\nREADY.\r\n".iter().for_each(|&character| self.print(character));
        self.bus.ram.set(map::RUN_MODE, 0);
        self.bus.ram.set(map::MESSAGES, SYSTEM_MESSAGES_ON);
        self.next_op = cache::PROMPT;
        Ok(())
    }

    pub(super) fn prompt(&mut self) -> Flow {
        self.require_stock([vectors::PROMPT])?;
        self.bus.ram.set(map::CURRENT_LINE + 1, DIRECT_LINE);
        self.read_line(b"")?;
        self.require_stock([vectors::TOKENISE, vectors::TOKENISE_EXTENSION])?;
        let typed = scan::rest_of_line(&self.bus.ram, map::INPUT_BUFFER).to_vec();
        let typed = after_spaces(&typed);
        self.bus.spend(cost::READ_COMMAND + cost::crunch(typed));
        match typed.first() {
            None => self.next_op = cache::PROMPT,
            Some(b'0'..=b'9') => {
                self.store_line(typed)?;
                self.next_op = cache::PROMPT;
            }
            Some(_) => {
                self.bus.ram.write(map::INPUT_BUFFER, &[token::crunch(typed), vec![0]].concat());
                self.refresh_caches();
                self.enter(Entry::Branch, map::INPUT_BUFFER - 1);
            }
        }
        Ok(())
    }

    fn store_line(&mut self, typed: &[u8]) -> Flow {
        let (body, number) = line_number(typed).map_err(|_| Error::Syntax)?;
        let entered = edit::enter_line(&mut self.bus, number, &token::crunch(body));
        self.clear();
        entered?;
        self.has_typed_lines = true;
        let step = self.bus.ram.word(map::AUTO_STEP);
        if step != 0 && !body.is_empty() {
            let next = Float::from_int(number.wrapping_add(step).into());
            let digits = self.calculate(|calculator| calculator.format(next))?;
            keyboard::replace_buffer(&mut self.bus.ram, &[&digits[1..], &[RIGHT]].concat());
        }
        Ok(())
    }
}
