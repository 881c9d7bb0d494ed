//! Compiles one statement, when it is first reached, to ops and their fixed costs.
//!
//! The compiler walks the statement's tree in the order in which the machine reads its text, and
//! keeps the machine's text pointer, since every byte that is read costs time. At a mistake it
//! stops, and the error becomes the last op, so it is raised no sooner than it would be.

mod assign;
mod command;
mod console;
mod drawing;
mod expression;
mod files;
mod flow;
mod function;
mod graphics;
mod machine_code;
mod op;
mod pointer;
mod statement;
mod using;

pub use drawing::DrawingOp;
pub use files::FileOp;
pub use graphics::GraphicsOp;
pub use machine_code::MachineCode;
pub use op::*;
pub use using::UsingOp;

use super::text::lines::{self, HEADER_SIZE};
use super::text::scan;
use crate::cost::{Cycles, text as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

/// Far more than the machine's editor accepts. It bounds the time that compiling can take.
pub const LONGEST_LINE: usize = 4096;

/// The ops for one entry into the text. The last of them never lets control fall through.
pub struct Unit {
    pub instructions: Vec<Instruction>,
    /// How many bytes, from the entry's address on, it was made from.
    pub span: usize,
}

/// Switches in RAM that change what text means. They are compiled in, so they cost nothing when off.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Modes {
    tracing: bool,
    /// A trapped `for i%=` leaves this on until a simple float or string variable is next named.
    plain_names: bool,
}

impl Modes {
    pub const ADDRESSES: [u16; 2] = [map::TRACE, map::PLAIN_NAMES];

    pub fn of(ram: &Ram) -> Self {
        let [tracing, plain_names] = Self::ADDRESSES.map(|address| ram.flag(address));
        Self { tracing, plain_names }
    }
}

pub fn compile(ram: &Ram, entry: Entry, at: u16, modes: Modes) -> Unit {
    let starts_line = entry == Entry::Boundary && ram.get(at) == 0;
    let line = at.wrapping_add(1);
    if starts_line && !lines::is_line(ram, line) {
        return Unit { instructions: vec![Instruction { op: Op::Finish, cycles: 0, at }], span: 3 };
    }
    // A line's header holds zeros, so its last byte stands in as the one before the statement.
    let origin = if starts_line { at.wrapping_add(HEADER_SIZE) } else { at };
    let length = match ram.get(origin) {
        0 if matches!(entry, Entry::Do | Entry::Function | Entry::Argument) => 0,
        _ => 1 + scan::rest_of_line(ram, origin.wrapping_add(1)).len(),
    };
    let mut compiler = Compiler::new(ram.slice(origin, length), origin, modes);
    let number = starts_line.then(|| lines::number(ram, line));
    let outcome = match entry {
        _ if length > LONGEST_LINE + 1 => compiler.line_too_long(number),
        Entry::Boundary => compiler.boundary(number),
        Entry::Branch => compiler.branch(),
        Entry::Do => compiler.do_again(),
        Entry::Function => compiler.function_body(),
        Entry::Argument => compiler.argument_for_machine_code(),
    };
    match outcome {
        Ok(()) => compiler.end(),
        Err(error) => compiler.fail(error),
    }
    let span = usize::from(origin.wrapping_sub(at)) + compiler.furthest + 1;
    Unit { instructions: compiler.instructions, span }
}

struct Compiler<'a> {
    /// The line from the entry's address on. The tree's spans are offsets in it.
    line: &'a [u8],
    origin: u16,
    /// The offset of the byte last read, which is never a space.
    pointer: usize,
    /// The offset of the last byte that the ops depend on.
    furthest: usize,
    /// Where the ops now being emitted come from, if not from the pointer.
    blamed: Option<usize>,
    cycles: Cycles,
    modes: Modes,
    /// In a function's body, the greatest depth that has been checked so far.
    checked_depth: Option<u8>,
    instructions: Vec<Instruction>,
}

impl<'a> Compiler<'a> {
    fn new(line: &'a [u8], origin: u16, modes: Modes) -> Self {
        Self {
            line,
            origin,
            pointer: 0,
            furthest: 0,
            blamed: None,
            cycles: 0,
            modes,
            checked_depth: None,
            instructions: Vec::new(),
        }
    }

    fn boundary(&mut self, line: Option<u16>) -> Result<()> {
        // This is where junk after the statement before is met.
        require(line.is_some() || self.line.starts_with(b":"), Error::Syntax)?;
        self.emit(Op::Begin(line));
        self.charge(if line.is_some() { cost::LINE } else { cost::COLON });
        self.advance();
        self.statements(false)
    }

    fn branch(&mut self) -> Result<()> {
        self.advance();
        self.statements(true)
    }

    /// The line is begun first, so that it takes the blame.
    fn line_too_long(&mut self, line: Option<u16>) -> Result<()> {
        if line.is_some() {
            self.emit(Op::Begin(line));
            self.blamed = Some(1);
        }
        self.unsupported("a line of more than 4,096 bytes")
    }

    fn charge(&mut self, cycles: Cycles) {
        self.cycles = self.cycles.saturating_add(cycles);
    }

    fn emit(&mut self, op: Op) {
        let at = self.address_of(self.blamed.unwrap_or(self.pointer));
        self.instructions.push(Instruction { op, cycles: std::mem::take(&mut self.cycles), at });
    }

    fn end(&mut self) {
        let boundary = self.here();
        match self.instructions.last_mut() {
            Some(Instruction { op: op @ Op::StoreFloat, .. }) if self.cycles == 0 => {
                *op = Op::StoreFloatAndEnd(boundary);
            }
            _ => self.emit(Op::End(boundary)),
        }
    }

    fn emit_command(&mut self, cycles: Cycles, command: Command) {
        self.charge(cycles);
        self.emit(Op::Command(command));
    }

    fn fail(&mut self, error: Error) {
        self.furthest = self.line.len();
        self.emit(Op::Fail(error));
    }

    fn unsupported(&mut self, what: &'static str) -> Result<()> {
        self.furthest = self.line.len();
        self.emit(Op::Unsupported(what));
        Ok(())
    }
}
