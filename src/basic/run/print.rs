//! PRINT's items, and what TRON prints.

use super::console::Console;
use super::{Effect, Flow, is_running, strings};
use crate::basic::compile::Print;
use crate::basic::store::heap::Descriptor;
use crate::cost::{Cycles, statements as cost};
use crate::kernal::screen::{self, RIGHT, Screen};
use crate::memory::map;

const ZONE_WIDTH: u16 = 10;

#[inline(never)]
pub fn item(console: &mut Console, item: Print) -> Flow {
    console.await_output()?;
    let column = u16::from(console.bus.ram.get(map::CURSOR_COLUMN));
    let gaps = match item {
        Print::String => {
            string(console);
            0
        }
        Print::Number => {
            strings::give_digits(console.bus, console.registers)?;
            string(console);
            1
        }
        Print::Return => {
            console.print_return();
            0
        }
        Print::Comma => ZONE_WIDTH - column % ZONE_WIDTH,
        Print::Tab => console.registers.arguments.pop().saturating_sub(column),
        Print::Spc => console.registers.arguments.pop(),
    };
    (0..gaps).for_each(|_| gap(console));
    Ok(())
}

/// Prints and releases the string in the accumulator.
fn string(console: &mut Console) {
    let mut rest = strings::release(console.bus, console.registers);
    while rest.length > 0 {
        let printed = match glyphs(console, rest) {
            0 => {
                console.print_text(&[console.bus.ram.get(rest.address)]);
                1
            }
            count => count,
        };
        rest.address = rest.address.wrapping_add(printed.into());
        rest.length -= printed;
    }
}

/// Prints what it can of the text's start at one go, and tells how much that was.
fn glyphs(console: &mut Console, text: Descriptor) -> u8 {
    if console.bus.ram.get(map::OUTPUT_DEVICE) != screen::DEVICE {
        return 0;
    }
    let length = Screen::of(console.bus).print_glyphs(text.address, text.length);
    console.bus.spend(cost::PRINT_BYTE * Cycles::from(length));
    for &character in (Descriptor { length, ..text }).text(&console.bus.ram) {
        console.observer.effect(Effect::Print(character));
    }
    length
}

/// On the screen a gap is a move to the right, so it erases nothing.
fn gap(console: &mut Console) {
    console.bus.spend(cost::PRINT_GAP);
    console.print(if console.has_channel() { b' ' } else { RIGHT });
}

pub fn trace(console: &mut Console) {
    if is_running(&console.bus.ram) {
        console.print(b'[');
        console.print_line_number(console.bus.ram.word(map::CURRENT_LINE));
        console.print(b']');
    }
}
