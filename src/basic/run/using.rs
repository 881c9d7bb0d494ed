//! PRINT USING, an item at a time, and PUDEF.

use super::{Basic, Flow};
use crate::basic::compile::UsingOp;
use crate::basic::store::heap::Descriptor;
use crate::basic::using::{self, Field};
use crate::cost::using as cost;
use crate::error::{Error, Result, require};
use crate::memory::map;

/// The format in use. A garbage collection among the items moves its text, unnoticed.
#[derive(Clone, Default)]
pub struct Format {
    descriptor: u16,
    address: u16,
    length: usize,
    /// Where the last field ended.
    position: usize,
}

impl Basic {
    #[inline(never)]
    pub(super) fn using(&mut self, op: UsingOp) -> Flow {
        match op {
            UsingOp::Begin => {
                let descriptor = self.accumulator.address();
                let Descriptor { length, address } = Descriptor::at(&self.bus.ram, descriptor);
                self.format = Format { descriptor, address, length: length.into(), position: 0 };
                require(self.format_text().contains(&b'#'), Error::Syntax)?;
            }
            UsingOp::Item { is_number } => {
                self.await_output()?;
                if is_number {
                    self.give_digits()?;
                }
                self.print_in_field(is_number)?;
            }
            UsingOp::End => {
                self.print_formatted(using::closing_text(
                    &self.format_text()[self.format.position..],
                ));
                let descriptor = self.format.descriptor;
                self.heap().release(descriptor);
            }
            UsingOp::Define => {
                let symbols = self.release_text();
                require((1..=4).contains(&symbols.len()), Error::IllegalQuantity)?;
                self.bus.ram.write(map::PUDEF, &symbols);
            }
        }
        Ok(())
    }

    fn format_text(&self) -> Vec<u8> {
        self.bus.ram.slice(self.format.address, self.format.length).to_vec()
    }

    /// Prints the literal text before the next field, and then the string in the accumulator.
    fn print_in_field(&mut self, is_number: bool) -> Result<()> {
        let (item, format) = (self.release_text(), self.format_text());
        let mut rest = &format[self.format.position..];
        if using::next_field(rest).is_none() {
            self.print_formatted(rest);
            rest = &format;
        }
        let (literal, rest) = rest.split_at(using::next_field(rest).ok_or(Error::Syntax)?);
        self.print_formatted(literal);
        let field = Field::measure(rest)?;
        self.format.position = format.len() - rest.len() + field.pattern.len();
        let (cycles, text) = match is_number {
            true => (
                cost::number(&item, field.pattern.len()),
                field.number(&item, self.bus.ram.array(map::PUDEF))?,
            ),
            false => (cost::STRING, field.string(&item)),
        };
        self.bus.spend(cycles);
        self.print_formatted(&text);
        Ok(())
    }

    fn print_formatted(&mut self, text: &[u8]) {
        for &character in text {
            self.bus.spend(cost::BYTE);
            self.print(character);
        }
    }
}
