//! PRINT's items, and what TRON prints.

use super::console::Console;
use super::{Flow, is_running, strings};
use crate::basic::compile::Print;
use crate::cost::statements as cost;
use crate::kernal::screen::RIGHT;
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
    let string = strings::release(console.bus, console.registers);
    for offset in 0..string.length.into() {
        console.print_text(&[console.bus.ram.get(string.address.wrapping_add(offset))]);
    }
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
