//! PRINT USING, an item at a time, and PUDEF.

use serde::{Deserialize, Serialize};

use super::console::Console;
use super::{Flow, strings};
use crate::basic::compile::UsingOp;
use crate::basic::store::heap::{Descriptor, Heap};
use crate::basic::using::{self, Field};
use crate::cost::{Cycles, using as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

/// The format in use. A garbage collection among the items moves its text, unnoticed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Format {
    descriptor: u16,
    address: u16,
    length: usize,
    /// Where the last field ended.
    position: usize,
}

#[inline(never)]
pub fn perform(console: &mut Console, format: &mut Format, op: UsingOp) -> Flow {
    match op {
        UsingOp::Begin => {
            let descriptor = console.registers.accumulator.address();
            let Descriptor { length, address } = Descriptor::at(&console.bus.ram, descriptor);
            *format = Format { descriptor, address, length: length.into(), position: 0 };
            require(format.text(&console.bus.ram).contains(&b'#'), Error::Syntax)?;
        }
        UsingOp::Item { is_number } => {
            console.await_output()?;
            if is_number {
                strings::give_digits(console.bus, console.registers)?;
            }
            print_in_field(console, format, is_number)?;
        }
        UsingOp::End => {
            print_formatted(
                console,
                using::closing_text(
                    format.text(&console.bus.ram).get(format.position..).unwrap_or_default(),
                ),
                cost::CLOSING_BYTE,
            );
            Heap::of(console.bus).release(format.descriptor);
        }
        UsingOp::Define => {
            let symbols = console.release_text();
            require((1..=4).contains(&symbols.len()), Error::IllegalQuantity)?;
            console.bus.ram.write(map::PUDEF, &symbols);
        }
    }
    Ok(())
}

impl Format {
    fn text(&self, ram: &Ram) -> Vec<u8> {
        ram.slice(self.address, self.length).to_vec()
    }
}

/// Prints the literal text before the next field, and then the string in the accumulator.
fn print_in_field(console: &mut Console, format: &mut Format, is_number: bool) -> Result<()> {
    let (item, pattern) = (console.release_text(), format.text(&console.bus.ram));
    let mut rest = pattern.get(format.position..).unwrap_or_default();
    if using::next_field(rest).is_none() {
        print_formatted(console, rest, cost::CLOSING_BYTE);
        rest = &pattern;
    }
    let (literal, rest) = rest.split_at(using::next_field(rest).ok_or(Error::Syntax)?);
    print_formatted(console, literal, cost::BYTE);
    let field = Field::measure(rest)?;
    format.position = pattern.len() - rest.len() + field.pattern.len();
    let (cycles, text) = match is_number {
        true => {
            let text = field.number(&item, console.bus.ram.array(map::PUDEF))?;
            (cost::number(&item, field.pattern, &text), text)
        }
        false => (cost::string(item.len(), field.pattern.len()), field.string(&item)),
    };
    console.bus.spend(cycles);
    print_formatted(console, &text, cost::BYTE);
    Ok(())
}

fn print_formatted(console: &mut Console, text: &[u8], cycles_each: Cycles) {
    for &character in text {
        console.bus.spend(cycles_each);
        console.print(character);
    }
}
