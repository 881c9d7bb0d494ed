//! Showing what is stored: LIST, HELP, and KEY's list of the function keys.

use super::{Basic, Flow};
use crate::basic::text::lines::{self, HEADER_SIZE};
use crate::cost::prompt as cost;
use crate::cpu::vectors;
use crate::kernal::screen::{ESCAPE, FLASH_ON, RETURN, SHIFTED_RETURN};
use crate::kernal::{boot, function_keys};
use crate::memory::map;
use crate::token;

/// Marks the token after it as one that an extension of BASIC has added.
const EXTENSION: u8 = 0xFE;

impl Basic {
    /// Turns the first line's number into its address, which then marks LIST's progress.
    pub(super) fn begin_list(&mut self) {
        self.bus.spend(cost::LIST);
        let [first, last] = self.wholes.pop_all();
        self.wholes.push(last);
        self.wholes.push(lines::first_from(&self.bus.ram, first));
    }

    pub(super) fn list(&mut self) -> Flow {
        while let [last, line] = self.wholes.peek()
            && lines::is_line(&self.bus.ram, line)
        {
            self.await_output()?;
            self.check_stop_key()?;
            self.require_stock([vectors::LIST, vectors::LIST_EXTENSION])?;
            self.print_return();
            if lines::number(&self.bus.ram, line) > last {
                break;
            }
            self.list_line(line, None);
            *self.wholes.top_mut() = self.bus.ram.word(line);
        }
        self.wholes.pop_all::<2>();
        self.print_return();
        Ok(())
    }

    pub(super) fn help(&mut self) {
        let ram = &self.bus.ram;
        let (number, point) = (ram.word(map::ERROR_LINE), ram.word(map::ERROR_POINT));
        let line = lines::first_from(ram, number);
        let exists = lines::is_line(ram, line) && lines::number(ram, line) == number;
        if !ram.flag(map::ERROR_NUMBER) && exists {
            self.print_return();
            self.list_line(line, Some(point));
        }
        self.print_return();
    }

    fn list_line(&mut self, line: u16, mut flash_after: Option<u16>) {
        self.bus.spend(cost::LIST_LINE);
        self.print_line_number(lines::number(&self.bus.ram, line));
        self.print(b' ');
        // `poke 774,187` hides everything but the numbers.
        if self.bus.ram.word(map::LIST_VECTOR) != boot::original_vector(map::LIST_VECTOR) {
            return;
        }
        let (mut quoted, mut previous) = (false, 0);
        for (offset, byte) in lines::body(&self.bus.ram, line).to_vec().into_iter().enumerate() {
            let at = line.wrapping_add(HEADER_SIZE).wrapping_add(offset as u16);
            if flash_after.take_if(|point| at > *point && at >> 8 == *point >> 8).is_some() {
                self.print(FLASH_ON);
            }
            self.bus.spend(cost::LIST_BYTE);
            match token::keyword(byte) {
                _ if quoted || previous == EXTENSION => self.print(byte),
                Some(keyword) => {
                    self.bus.spend(cost::spell(byte));
                    self.print_text(keyword.as_bytes());
                }
                None if byte == EXTENSION => {}
                None => self.print(byte),
            }
            (quoted, previous) = (quoted ^ (byte == b'"'), if quoted { 0 } else { byte });
        }
    }

    /// Each definition is printed as the statement that would make it.
    pub(super) fn list_keys(&mut self) {
        let is_spelled_out = |byte: &u8| matches!(*byte, RETURN | SHIFTED_RETURN | ESCAPE | b'"');
        for key in 0..8 {
            let text = function_keys::text(&self.bus.ram, key).to_vec();
            let pieces = text.chunk_by(|one, next| !is_spelled_out(one) && !is_spelled_out(next));
            let mut lead = format!("KEY {},", key + 1);
            for piece in pieces {
                self.print_text(std::mem::replace(&mut lead, "+".into()).as_bytes());
                if is_spelled_out(&piece[0]) {
                    self.print_text(b"CHR$(");
                    self.print_line_number(piece[0].into());
                    self.print(b')');
                } else {
                    self.print_text(&[b"\"", piece, b"\""].concat());
                }
            }
            if !text.is_empty() {
                self.print(SHIFTED_RETURN);
            }
        }
    }
}
