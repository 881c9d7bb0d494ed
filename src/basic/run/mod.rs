//! The interpreter's state. All that a program can see is in RAM; this is only the working-out.

mod assign;
mod boundary;
mod command;
mod disk;
mod dispatch;
mod drawing;
mod fault;
mod files;
mod flow;
mod graphics;
mod hardware;
mod input;
mod list;
mod machine_code;
mod numbers;
mod print;
mod prompt;
mod ring;
mod routines;
mod start;
mod strings;
mod trap;
mod using;
mod vectors;

pub use fault::{Cause, Fault};
pub use hardware::Sensed;

use super::cache::{self, Cache};
use super::draw::Job;
use super::store::heap::Heap;
use super::store::names::Names;
use super::text::lines::Lines;
use crate::bus::Bus;
use crate::cost::Cycles;
use crate::cpu::{Processor, Rom};
use crate::error::{Error, Result};
use crate::float::{Calculator, Float};
use crate::kernal::files::Files;
use crate::kernal::screen::LineInput;
use crate::memory::map;
use ring::Ring;

/// Why BASIC has handed control back. It goes on from the same op when it is next run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The clock's alarm has to be served first.
    Alarm,
    /// The next statement would be one step too many.
    StepLimit,
    NeedsKey,
    /// The program needs something that plus4 does not offer. `fault` says what.
    Halted,
}

/// Why an op did not complete.
#[derive(Clone, Copy)]
enum Exit {
    Error(Error),
    StopKey,
    /// The op will be tried again, so it must not have done anything that it cannot do twice.
    Pause(Pause),
}

type Flow<T = ()> = std::result::Result<T, Exit>;

impl From<Error> for Exit {
    #[inline(always)]
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

#[derive(Clone)]
pub struct Basic {
    pub bus: Bus,
    pub files: Files,
    /// Statements begun by a running program.
    pub steps: u64,
    /// The last error that was not trapped, or what halted the machine.
    pub fault: Option<Fault>,
    pub sensed: Sensed,
    /// Whether the program has lines that were typed at the prompt, and so may be in no file.
    pub has_typed_lines: bool,
    /// Without caches every statement is compiled afresh, which tests use to expose stale ones.
    pub uses_caches: bool,

    cache: Cache,
    names: Names,
    lines: Lines,
    next_op: usize,
    /// What the op that paused had been charged, so that it does not pay twice.
    prepaid: Cycles,
    step_limit: u64,

    accumulator: Float,
    operands: Ring<Float>,
    wholes: Ring<u16>,
    target: u16,
    calls: Vec<numbers::Call>,
    /// A byte that several routines use, and that MID$ takes for its limit.
    scratch: u8,
    /// One place serves every INSTR, so a nested one replaces the outer one's strings.
    instr_strings: [u16; 2],
    /// Where READ, INPUT or GET has got to.
    item_pointer: u16,
    line_input: Option<LineInput>,
    request: disk::Request,

    processor: Processor,
    rom: Rom,
    suspended: Vec<machine_code::Suspended>,
    format: using::Format,
    job: Option<Job>,
}

impl Basic {
    pub fn new(bus: Bus) -> Self {
        let mut basic = Self {
            bus,
            files: Files::default(),
            steps: 0,
            fault: None,
            sensed: Sensed::default(),
            has_typed_lines: false,
            uses_caches: true,
            cache: Cache::new(),
            names: Names::new(),
            lines: Lines::default(),
            next_op: cache::READY,
            prepaid: 0,
            step_limit: 0,
            accumulator: Float::ZERO,
            operands: Ring::new(),
            wholes: Ring::new(),
            target: 0,
            calls: Vec::new(),
            scratch: 0,
            instr_strings: [0; 2],
            item_pointer: 0,
            line_input: None,
            request: disk::Request::FIRST,
            processor: Processor::new(0, 0),
            rom: Rom::default(),
            suspended: Vec::new(),
            format: using::Format::default(),
            job: None,
        };
        basic.boot();
        basic.restart_time();
        basic
    }

    /// Runs until something needs the caller. No statement begins once `step_limit` have run.
    #[inline]
    pub fn run(&mut self, step_limit: u64) -> Pause {
        self.step_limit = step_limit;
        self.bus.spend(-std::mem::take(&mut self.prepaid));
        loop {
            let Err(exit) = self.execute();
            let instruction = &self.cache.instructions[self.next_op - 1];
            match exit {
                Exit::Error(error) => self.raise(error),
                Exit::StopKey => self.obey_stop_key(),
                Exit::Pause(pause) => {
                    (self.prepaid, self.next_op) = (instruction.cycles, self.next_op - 1);
                    return pause;
                }
            }
        }
    }

    pub fn has_reached(&self, line: u16) -> bool {
        self.cache.lines_reached.contains(&line)
    }

    /// The place in the text that the running op came from.
    #[inline(always)]
    fn here(&self) -> u16 {
        match self.next_op - 1 {
            op if op < cache::RESIDENT_OPS => self.bus.ram.word(map::TEXT_POINTER),
            op => self.cache.instructions[op].at,
        }
    }

    /// An op that could notice or affect an interrupt starts with this. Others let the clock run into debt.
    #[inline(always)]
    fn catch_up(&mut self) -> Flow {
        // What the op does next may give the interrupt more to do.
        self.bus.ted.clock.end_credit();
        self.await_alarm()
    }

    #[inline(always)]
    fn await_alarm(&self) -> Flow {
        if self.bus.ted.clock.is_due() { Err(Exit::Pause(Pause::Alarm)) } else { Ok(()) }
    }

    /// Gives up until an interrupt may have changed things.
    fn sleep<T>(&mut self) -> Flow<T> {
        self.bus.ted.clock.sleep();
        Err(Exit::Pause(Pause::Alarm))
    }

    #[inline(always)]
    fn calculate<T>(&mut self, work: impl FnOnce(&mut Calculator) -> Result<T>) -> Result<T> {
        let mut calculator = Calculator::default();
        let result = work(&mut calculator);
        self.bus.spend(calculator.cycles);
        result
    }

    /// Converts the accumulator, or works something out from it.
    #[inline(always)]
    fn take<T>(&mut self, work: impl FnOnce(&mut Calculator, Float) -> Result<T>) -> Result<T> {
        let value = self.accumulator;
        self.calculate(|calculator| work(calculator, value))
    }

    /// Replaces the accumulator with a function of itself.
    #[inline(always)]
    fn apply(&mut self, work: impl FnOnce(&mut Calculator, Float) -> Result<Float>) -> Flow {
        self.accumulator = self.take(work)?;
        Ok(())
    }

    #[inline(always)]
    fn give_whole(&mut self, whole: impl Into<i32>) -> Flow {
        self.apply(|calculator, _| Ok(calculator.float_word(whole)))
    }

    #[inline(always)]
    fn heap(&mut self) -> Heap<'_> {
        Heap::of(&mut self.bus)
    }

    #[inline(always)]
    fn is_running(&self) -> bool {
        self.bus.ram.flag(map::RUN_MODE)
    }
}
