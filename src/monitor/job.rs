//! The commands that work through a range of memory. They go a step at a time, so that interrupts
//! and the STOP key are served on the way, and a machine can be saved in the middle of one.

use serde::{Deserialize, Serialize};

use super::{Arguments, Context, Failure, Outcome, assembly, hex};
use crate::bus::FONT;
use crate::cost::machine_code as cost;
use crate::kernal::keyboard::STOP_IS_DOWN;
use crate::memory::map;

pub const DUMP_WIDTH: u16 = 8;
/// How far beyond their first address M and D go when they are given no last one.
const DUMP_REACH: u16 = 11 * DUMP_WIDTH;
const DISASSEMBLY_REACH: u16 = 20;
/// H keeps what it looks for in RAM, and so can find it there.
const PATTERN: u16 = 0x025D;
const LONGEST_PATTERN: usize = 32;
const REVERSE_ON: u8 = 18;

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    work: Work,
    /// How far the last address is ahead. A range that ends before its start wraps round.
    reach: u16,
}

#[derive(Clone, Serialize, Deserialize)]
enum Work {
    Dump,
    Disassemble,
    Fill(u8),
    /// It always goes upwards, so copying up into the same range repeats the first bytes.
    Transfer {
        to: u16,
        is_font: bool,
    },
    Compare {
        with: u16,
    },
    Hunt {
        length: u8,
    },
    AwaitTape,
}

impl Job {
    pub const AWAIT_TAPE: Self = Self { work: Work::AwaitTape, reach: 0 };

    pub fn begin(
        command: u8,
        first: Option<u16>,
        arguments: &mut Arguments,
        context: &mut Context,
    ) -> Outcome<Self> {
        let reach = first.zip(arguments.number()?).map(|(first, last)| last.wrapping_sub(first));
        let (work, reach) = match (command, reach) {
            (b'M', _) => (Work::Dump, reach.unwrap_or(DUMP_REACH)),
            (b'D', _) => (Work::Disassemble, reach.unwrap_or(DISASSEMBLY_REACH)),
            (_, None) => return Err(Failure::Mistake),
            (b'F', Some(reach)) => (Work::Fill(arguments.required()? as u8), reach),
            (b'C', Some(reach)) => (Work::Compare { with: arguments.required()? }, reach),
            (b'T', Some(reach)) => {
                let is_font = first.is_some_and(|first| FONT.contains(&first));
                (Work::Transfer { to: arguments.required()?, is_font }, reach)
            }
            (_, Some(reach)) => {
                let pattern = pattern(arguments)?;
                context.bus.ram.write(PATTERN, &pattern);
                (Work::Hunt { length: pattern.len() as u8 }, reach)
            }
        };
        if matches!(command, b'C' | b'T' | b'H') {
            context.say("\r");
        }
        Ok(Self { work, reach })
    }

    /// Works at `address`, and moves that on. Gives what is left to do.
    pub fn step(mut self, address: &mut u16, context: &mut Context) -> Outcome<Option<Self>> {
        let is_stopped = context.bus.ram.get(map::STOP_KEY) == STOP_IS_DOWN;
        let (at, mut length, mut is_found) = (*address, 1, false);
        match &mut self.work {
            Work::Dump | Work::Disassemble | Work::AwaitTape if is_stopped => {
                return Ok(context.stop());
            }
            Work::AwaitTape => {
                context.bus.ted.clock.sleep();
                length = 0;
            }
            Work::Dump => {
                context.dump_line(at)?;
                length = DUMP_WIDTH;
            }
            Work::Disassemble => length = context.instruction_line('.', at)?,
            Work::Fill(byte) => {
                context.bus.spend(cost::FILL_BYTE);
                context.write(at, *byte)?;
            }
            Work::Transfer { to, is_font } => {
                context.bus.spend(cost::TRANSFER_BYTE);
                match context.read(at) {
                    Ok(byte) => context.write(*to, byte)?,
                    // Listings often copy a little more than the font: `t d000 d800 3800`.
                    Err(_) if *is_font => {}
                    Err(_) => return Err(Failure::CannotCopy(at)),
                }
                *to = to.wrapping_add(1);
            }
            Work::Compare { with } => {
                context.bus.spend(cost::COMPARE_BYTE);
                is_found = context.read(at)? != context.read(*with)?;
                *with = with.wrapping_add(1);
            }
            Work::Hunt { length } => is_found = context.holds_pattern(at, *length)?,
        }
        if is_found && is_stopped {
            return Ok(context.stop());
        } else if is_found {
            context.bus.spend(cost::SHOW_ADDRESS);
            context.say(&format!("{at:04X} "));
        }
        *address = at.wrapping_add(length);
        Ok(self.reach.checked_sub(length).map(|reach| Self { reach, ..self }))
    }
}

/// Text after an apostrophe, or else bytes.
fn pattern(arguments: &mut Arguments) -> Outcome<Vec<u8>> {
    if arguments.skip(b'\'') {
        let first = arguments.next().unwrap_or(0);
        return Ok([first].into_iter().chain(arguments).take(LONGEST_PATTERN).collect());
    }
    let numbers = std::iter::from_fn(|| arguments.number().transpose());
    numbers.take(LONGEST_PATTERN).map(|number| Ok(number? as u8)).collect()
}

impl Context<'_> {
    /// `>3000 48 49 00 00 00 00 00 00 :HI......`
    pub(super) fn dump_line(&mut self, address: u16) -> Outcome {
        let bytes = self.read_from(address, DUMP_WIDTH)?;
        self.bus.spend(cost::DUMP_LINE);
        self.say(&format!("\r>{address:04X} {}:", hex(&bytes)));
        self.output.push(REVERSE_ON);
        self.output.extend(bytes.iter().map(|byte| match byte & 0x7F {
            ..b' ' => b'.',
            character => character,
        }));
        Ok(())
    }

    /// `. 3000  A9 01    LDA #$01`. Gives the instruction's length.
    pub(super) fn instruction_line(&mut self, command: char, address: u16) -> Outcome<u16> {
        let length = assembly::length(self.read(address)?);
        let bytes = self.read_from(address, length)?;
        let source = assembly::disassemble(address, &bytes);
        self.bus.spend(cost::DISASSEMBLE + cost::OPERAND_BYTE * i32::from(length - 1));
        self.say(&format!("\r{command} {address:04X}  {:9}{source}", hex(&bytes)));
        Ok(length)
    }

    fn holds_pattern(&mut self, address: u16, length: u8) -> Outcome<bool> {
        self.bus.spend(cost::HUNT_BYTE);
        for offset in 0..u16::from(length) {
            if self.read(address.wrapping_add(offset))? != self.bus.ram.get(PATTERN + offset) {
                return Ok(false);
            }
            self.bus.spend(cost::HUNT_MATCH);
        }
        Ok(true)
    }

    /// STOP also empties the key buffer.
    fn stop(&mut self) -> Option<Job> {
        self.bus.ram.set(map::KEY_COUNT, 0);
        None
    }
}
