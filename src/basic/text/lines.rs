//! Finding a line by its number. The machine follows the links every time; we do it once, and
//! remember both the answer and what it cost.

use crate::basic::cache::{Found, Memo};
use crate::bus::Bus;
use crate::cost::text as cost;
use crate::error::{Error, Result};
use crate::memory::{Ram, Watch, map};

/// A line's link and number.
pub const HEADER_SIZE: u16 = 4;
/// The high byte of the current line's number while a typed command runs.
pub const DIRECT_LINE: u8 = 0xFF;
/// More lines than fit in memory, so links that go on longer go round in a circle.
const MOST_LINES: usize = 1 << 14;

#[derive(Clone, Default)]
pub struct Lines(Memo<Option<u16>, 256>);

impl Lines {
    /// The address of the zero before line `number`, searching on from the line at `start`.
    #[inline(always)]
    pub fn find(&mut self, bus: &mut Bus, start: u16, number: u16) -> Result<u16> {
        let found = self.look_up(&mut bus.ram, start, number);
        bus.spend(found.cycles);
        found.answer.ok_or(Error::UndefinedStatement)
    }

    /// Leaves the paying to the caller.
    #[inline(always)]
    pub fn look_up(&mut self, ram: &mut Ram, start: u16, number: u16) -> Found<Option<u16>> {
        self.0
            .recent(key(start, number))
            .copied()
            .unwrap_or_else(|| self.recall(ram, start, number))
    }

    #[cold]
    #[inline(never)]
    fn recall(&mut self, ram: &mut Ram, start: u16, number: u16) -> Found<Option<u16>> {
        self.0.recall(key(start, number), || Self::search(ram, start, number))
    }

    pub fn find_from_start(&mut self, bus: &mut Bus, number: u16) -> Result<u16> {
        self.find(bus, bus.ram.word(map::TEXT_START), number)
    }

    pub fn forget(&mut self) {
        self.0.forget();
    }

    fn search(ram: &mut Ram, start: u16, wanted: u16) -> Found<Option<u16>> {
        let (mut line, mut cycles) = (start, 0);
        for _ in 0..MOST_LINES {
            ram.watch(line, HEADER_SIZE.into(), Watch::Lines);
            if !is_line(ram, line) || number(ram, line) >= wanted {
                break;
            }
            cycles += cost::line_passed(number(ram, line), wanted);
            line = ram.word(line);
        }
        let is_there = is_line(ram, line) && number(ram, line) == wanted;
        Found { answer: is_there.then_some(line.wrapping_sub(1)), cycles }
    }
}

#[inline(always)]
fn key(start: u16, number: u16) -> u32 {
    u32::from(start) << u16::BITS | u32::from(number)
}

/// The address of each line, by the links.
pub fn all(ram: &Ram) -> impl Iterator<Item = u16> + '_ {
    std::iter::successors(Some(ram.word(map::TEXT_START)), |&line| Some(ram.word(line)))
        .take_while(|&line| is_line(ram, line))
        .take(MOST_LINES)
}

/// The number of the line that is running, unless it is a typed command.
pub fn current(ram: &Ram) -> Option<u16> {
    (ram.get(map::CURRENT_LINE + 1) != DIRECT_LINE).then(|| ram.word(map::CURRENT_LINE))
}

/// The line numbered `wanted` that holds `place`. It goes by the zeros that end lines, as running
/// does, since a POKE can have broken the links.
pub fn around(ram: &Ram, place: u16, wanted: u16) -> Option<u16> {
    let end = |line: u16| line.checked_add(HEADER_SIZE)?.checked_add(body(ram, line).len() as u16);
    std::iter::successors(Some(ram.word(map::TEXT_START)), |&line| end(line)?.checked_add(1))
        .take_while(|&line| line <= place)
        .last()
        .filter(|&line| number(ram, line) == wanted)
}

/// The first line that is not below `wanted`, or else the link that ends the program.
pub fn first_from(ram: &Ram, wanted: u16) -> u16 {
    let last_below = all(ram).take_while(|&line| number(ram, line) < wanted).last();
    last_below.map_or(ram.word(map::TEXT_START), |line| ram.word(line))
}

/// A link whose high byte is zero ends the program.
#[inline(always)]
pub fn is_line(ram: &Ram, line: u16) -> bool {
    ram.get(line.wrapping_add(1)) != 0
}

#[inline(always)]
pub fn number(ram: &Ram, line: u16) -> u16 {
    ram.word(line.wrapping_add(2))
}

pub fn body(ram: &Ram, line: u16) -> &[u8] {
    super::scan::rest_of_line(ram, line.wrapping_add(HEADER_SIZE))
}
