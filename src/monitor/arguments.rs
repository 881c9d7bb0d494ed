//! Reading a command's line. A colon ends it, so that the text beside a dump is never read.

use super::{Failure, Outcome};
use crate::cost::{Cycles, machine_code as cost};

pub struct Arguments<'a> {
    rest: &'a [u8],
    /// What making sense of the line has cost so far.
    pub cycles: Cycles,
}

impl Iterator for Arguments<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let (&byte, rest) = self.rest.split_first().filter(|&(&byte, _)| byte != b':')?;
        self.cycles += if byte.is_ascii_hexdigit() { cost::HEX_DIGIT } else { cost::SEPARATOR };
        self.rest = rest;
        Some(byte)
    }
}

impl<'a> Arguments<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line, cycles: 0 }
    }

    pub fn next_visible(&mut self) -> Option<u8> {
        self.find(|&byte| byte != b' ')
    }

    /// Steps over `byte` if that comes next.
    pub fn skip(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// A number ends at a space or a comma, and only its last four digits count. A comma with no
    /// digits before it is 0.
    pub fn number(&mut self) -> Outcome<Option<u16>> {
        let Some(first) = self.next_visible() else { return Ok(None) };
        let characters = [first].into_iter().chain(self);
        let mut digits = characters.take_while(|byte| !b" ,".contains(byte));
        digits.try_fold(Some(0), |number, digit| {
            let digit = char::from(digit).to_digit(16).ok_or(Failure::Mistake)?;
            Ok(number.map(|number: u16| number << 4 | digit as u16))
        })
    }

    pub fn required(&mut self) -> Outcome<u16> {
        self.number()?.ok_or(Failure::Mistake)
    }

    /// A file's name in quotes, which can hold a colon, and the one character after it.
    pub fn name(&mut self) -> Outcome<Vec<u8>> {
        match self.next_visible() {
            None => return Ok(Vec::new()),
            Some(quote) => super::require(quote == b'"')?,
        }
        let mut parts = self.rest.splitn(2, |&byte| byte == b'"');
        let name = parts.next().unwrap_or_default().to_vec();
        self.rest = parts.next().unwrap_or_default();
        self.next();
        Ok(name)
    }
}
