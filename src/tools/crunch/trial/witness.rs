//! Watches one program of a trial: notes all that it does, and decides what it senses.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::monkey::Monkey;
use crate::basic::Fault;
use crate::bus::{Bus, IO_START};
use crate::error::Error;
use crate::formats::notation;
use crate::machine::{Effect, Observer, Sense, Site};
use crate::memory::map;
use crate::ted::Port;
use crate::token;
use crate::tools::crunch::flow::watched_address;
use crate::tools::trace::Statement;

/// What the KERNAL's interrupt goes through.
const INTERRUPT_VECTORS: u16 = 0x0312;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Print(u8),
    Poke(u16, u8),
    /// Of memory that does not change by itself.
    Peek(u16, u8),
    /// Any other statement, and a digest of its arguments.
    Statement(u8, u64),
    Error(Error, bool),
}

/// What a program has sensed, in order, for each of the two sticks, GET, TI, RND(0), PEEK and the
/// editor.
pub type Inputs = [Vec<u32>; 7];
pub const KEYS: usize = 2;
pub const TYPED: usize = 6;

pub enum World<'a> {
    /// The machine's own, which a script may work.
    Real,
    Generated(&'a mut Monkey),
    /// The same as another program sensed.
    Replayed(&'a Inputs),
}

#[derive(Default)]
pub struct Record {
    /// Each with the address of its statement.
    pub deeds: Vec<(Deed, u16)>,
    pub inputs: Inputs,
    /// The digits of the line numbers in the machine's own messages, which are not among the deeds.
    pub reported_lines: Vec<u8>,
    pub statements: u64,
    /// How many statements had begun, and the clock, at the last deed that counts.
    pub last_deed: (u64, u64),
    /// The first statement that touched the program's own text or variables, and what it touched.
    pub introspection: Option<(u16, &'static str)>,
    /// If that statement works on the screen, and has only run off it.
    pub deeds_before_straying: Option<usize>,
}

pub struct Witness<'a> {
    pub record: Record,
    pub world: World<'a>,
    /// It stops the run once there are this many deeds, and so many statements more have begun.
    pub enough: (usize, u64),
    /// The last thing that happened was that GET or GETKEY found no key.
    pub has_found_no_key: bool,
    /// By address, whether each statement has begun.
    reached: &'a mut [bool],
    statement: u16,
    ticks: u64,
    /// The program's text and variables, and its strings.
    own_memory: [Range<u16>; 2],
    /// The statements that have touched the screen's memory.
    screen_users: FxHashSet<u16>,
    /// As they were at the start.
    interrupt_vectors: Option<[u8; 4]>,
    /// The program's own interrupt can change any byte at any time.
    has_own_interrupt: bool,
    is_reporting: bool,
    is_at_line_number: bool,
}

impl<'a> Witness<'a> {
    pub fn new(world: World<'a>, enough: (usize, u64), reached: &'a mut [bool]) -> Self {
        Self {
            record: Record::default(),
            world,
            enough,
            has_found_no_key: false,
            reached,
            statement: map::PROGRAM,
            ticks: 0,
            own_memory: [0..0, 0..0],
            screen_users: FxHashSet::default(),
            interrupt_vectors: None,
            has_own_interrupt: false,
            is_reporting: false,
            is_at_line_number: false,
        }
    }

    pub fn has_seen_enough(&self) -> bool {
        let Record { deeds, statements, last_deed, .. } = &self.record;
        deeds.len() > self.enough.0
            || deeds.len() == self.enough.0 && statements - last_deed.0 >= self.enough.1
    }

    fn begin(&mut self, statement: Statement, bus: &Bus) -> ControlFlow<()> {
        if self.has_seen_enough() {
            return ControlFlow::Break(());
        }
        let word = |address| bus.ram.word(address);
        self.own_memory = [
            word(map::TEXT_START)..word(map::ARRAYS_END),
            word(map::HEAP_BOTTOM)..word(map::HEAP_TOP),
        ];
        let vectors = bus.ram.array(INTERRUPT_VECTORS);
        self.has_own_interrupt |= *self.interrupt_vectors.get_or_insert(vectors) != vectors;
        self.reached[usize::from(statement.address)] = true;
        self.record.statements += 1;
        (self.statement, self.ticks) = (statement.address, bus.ted.clock.ticks());
        (self.has_found_no_key, self.is_reporting) = (false, false);
        ControlFlow::Continue(())
    }

    fn note(&mut self, deed: Deed) {
        let record = &mut self.record;
        if record.deeds.len() < self.enough.0 {
            record.last_deed = (record.statements, self.ticks);
        }
        record.deeds.push((deed, self.statement));
        self.has_found_no_key = false;
    }

    fn print(&mut self, character: u8) {
        if self.is_at_line_number && character.is_ascii_digit() {
            return self.record.reported_lines.push(character);
        }
        self.note(Deed::Print(character));
        let ends_with = |text: &[u8]| {
            let last = self.record.deeds.iter().rev().map(|deed| deed.0).take(text.len());
            last.eq(text.iter().rev().map(|&byte| Deed::Print(byte)))
        };
        self.is_at_line_number = character == b' '
            && (self.is_reporting && ends_with(b" ERROR IN ") || ends_with(b"\r\nBREAK IN "));
    }

    fn note_access(&mut self, address: u16, is_write: bool) {
        if (map::ATTRIBUTES..map::PROGRAM).contains(&address) {
            self.screen_users.insert(self.statement);
        }
        let is_own = self.own_memory.iter().any(|range| range.contains(&address));
        let what =
            watched_address(address, is_write).or(is_own.then_some("its own text or variables"));
        if let (Some(what), None) = (what, self.record.introspection) {
            self.record.introspection = Some((self.statement, what));
            let has_strayed = self.screen_users.contains(&self.statement);
            self.record.deeds_before_straying = has_strayed.then_some(self.record.deeds.len());
        }
    }

    /// Whether time or the player can change a byte.
    fn is_volatile(&self, address: u16) -> bool {
        let bytes = |first: u16, count: u16| (first..first + count).contains(&address);
        self.has_own_interrupt
            || address >= IO_START
            || matches!(
                address,
                1 | map::STOP_KEY
                    | map::KEY_HELD
                    | map::KEY_COUNT
                    | map::OUTPUT_PAUSED
                    | map::KEY_ACCEPTED
                    | map::FRAMES_TO_EXTRA_JIFFY
            )
            || bytes(map::JIFFIES, 3)
            || bytes(map::KEY_BUFFER, 10)
            || bytes(map::REPEAT_COUNTER, 4)
            || bytes(map::SOUND_TIMERS, 4)
    }
}

impl Observer for Witness<'_> {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.begin(Statement::at(site, bus), bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.begin(Statement::clause(at, bus), bus)
    }

    fn error(&mut self, error: Error, _: &Fault, is_trapped: bool) {
        self.note(Deed::Error(error, is_trapped));
        self.is_reporting = !is_trapped;
    }

    fn effect(&mut self, effect: Effect) {
        let keyword = match effect {
            Effect::Print(character) => return self.print(character),
            Effect::Poke { address, byte } => {
                self.note_access(address, true);
                return self.note(Deed::Poke(address, byte));
            }
            Effect::Sound { .. } => token::SOUND,
            Effect::Volume(_) => token::VOL,
            Effect::Statement { keyword, numbers, .. } => {
                if let (token::SYS, &[address]) = (keyword, numbers) {
                    self.note_access(address, false);
                }
                keyword
            }
        };
        self.note(Deed::Statement(keyword, FxBuildHasher.hash_one(effect)));
    }

    fn sense(&mut self, sense: Sense, value: u32) -> u32 {
        let channel = match sense {
            Sense::Joystick(port) => usize::from(port == Port::Two),
            Sense::Key => KEYS,
            Sense::Clock => 3,
            Sense::Timers => 4,
            Sense::Memory(address) => {
                self.note_access(address, false);
                if !self.is_volatile(address) {
                    // WAIT reads again and again, for as long as the run lasts.
                    let deed = Deed::Peek(address, value as u8);
                    if self.record.deeds.last().is_none_or(|last| last.0 != deed) {
                        self.note(deed);
                    }
                    return value;
                }
                5
            }
            Sense::Typed => TYPED,
        };
        let sensed = &mut self.record.inputs[channel];
        let value = match &mut self.world {
            World::Generated(monkey) => monkey.sense(sense, value),
            World::Replayed(inputs) if channel != TYPED => {
                inputs[channel].get(sensed.len()).copied().unwrap_or(value)
            }
            _ => value,
        };
        sensed.push(value);
        self.has_found_no_key = channel == KEYS && value == 0;
        value
    }
}

impl std::fmt::Display for Deed {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Print(character) => write!(out, "prints \"{}\"", notation::write(character)),
            Self::Poke(address, byte) => write!(out, "pokes {byte} into {address}"),
            Self::Peek(address, byte) => write!(out, "reads {byte} from {address}"),
            Self::Statement(keyword, _) => {
                write!(out, "does a {}", token::keyword(keyword).unwrap_or_default())
            }
            Self::Error(error, _) => write!(out, "raises {}", error.message()),
        }
    }
}
