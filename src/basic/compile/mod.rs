//! Compiles one statement, when it is first reached, to ops and their fixed costs.
//!
//! The compiler reads the text once from left to right, as the machine does when it runs it. At a
//! mistake it stops, and the error becomes the last op, so it is raised no sooner than it would be.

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
mod statement;
mod using;

pub use drawing::DrawingOp;
pub use expression::DEEPEST;
pub use files::FileOp;
pub use graphics::GraphicsOp;
pub use machine_code::MachineCode;
pub use op::*;
pub use using::UsingOp;

use nom::Parser;

use super::parse::{Text, lexeme};
use super::text::lines::{self, HEADER_SIZE};
use super::text::scan;
use crate::cost::{Cycles, text as cost};
use crate::error::{Error, Result, require};
use crate::memory::{Ram, map};

/// Far more than the machine's editor accepts. It bounds the time that compiling can take.
const LONGEST_LINE: usize = 4096;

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
    let outcome = match entry {
        _ if length > LONGEST_LINE => compiler.unsupported("a line of more than 4,096 bytes"),
        Entry::Boundary => compiler.boundary(starts_line.then(|| lines::number(ram, line))),
        Entry::Branch => compiler.branch(),
        Entry::Do => compiler.do_again(),
        Entry::Function => compiler.function_body(),
        Entry::Argument => compiler.argument_for_machine_code(),
    };
    match outcome {
        Ok(()) => compiler.emit(Op::End(compiler.here())),
        Err(error) => compiler.fail(error),
    }
    let span = usize::from(origin.wrapping_sub(at)) + compiler.furthest + 1;
    Unit { instructions: compiler.instructions, span }
}

struct Compiler<'a> {
    line: Text<'a>,
    origin: u16,
    /// The line from the byte last read, which is never a space.
    rest: Text<'a>,
    /// The offset in `line` of the last byte that the ops depend on.
    furthest: usize,
    /// Where the ops now being emitted come from, if not from the start of `rest`.
    blamed: Option<u16>,
    cycles: Cycles,
    modes: Modes,
    /// In a function's body, the greatest depth that has been checked so far.
    checked_depth: Option<u8>,
    instructions: Vec<Instruction>,
}

impl<'a> Compiler<'a> {
    fn new(line: Text<'a>, origin: u16, modes: Modes) -> Self {
        Self {
            line,
            origin,
            rest: line,
            furthest: 0,
            blamed: None,
            cycles: 0,
            modes,
            checked_depth: None,
            instructions: Vec::new(),
        }
    }

    fn boundary(&mut self, line: Option<u16>) -> Result<()> {
        require(line.is_some() || self.peek() == b':', Error::Syntax)?;
        self.emit(Op::Begin(line));
        self.charge(if line.is_some() { cost::LINE } else { cost::COLON });
        self.advance();
        self.statement(false)
    }

    fn branch(&mut self) -> Result<()> {
        self.advance();
        self.statement(true)
    }

    fn charge(&mut self, cycles: Cycles) {
        self.cycles = self.cycles.saturating_add(cycles);
    }

    fn emit(&mut self, op: Op) {
        let (cycles, at) = (std::mem::take(&mut self.cycles), self.blamed.unwrap_or(self.here()));
        self.instructions.push(Instruction { op, cycles, at });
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

    /// The byte last read, or 0 at the end of the line.
    fn peek(&self) -> u8 {
        self.rest.first().copied().unwrap_or(0)
    }

    fn at_end(&self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    fn require_end(&self) -> Result<()> {
        require(self.at_end(), Error::Syntax)
    }

    fn here(&self) -> u16 {
        self.address_of(self.rest)
    }

    fn address_of(&self, rest: Text) -> u16 {
        self.origin.wrapping_add((self.line.len() - rest.len()) as u16)
    }

    /// Reads the next byte that is not a space.
    fn advance(&mut self) {
        let after = self.rest.get(1..).unwrap_or_default();
        let rest = lexeme::after_spaces(after);
        self.charge(after[..after.len() - rest.len()].iter().copied().map(cost::byte).sum());
        self.move_to(rest);
        self.charge(cost::byte(self.peek()));
    }

    fn read_to(&mut self, rest: Text<'a>) {
        self.charge(cost::read_on(self.rest, self.rest.len() - rest.len()));
        self.move_to(rest);
    }

    fn move_to(&mut self, rest: Text<'a>) {
        self.rest = rest;
        self.look_as_far_as(rest);
    }

    fn look_as_far_as(&mut self, rest: Text) {
        self.furthest = self.furthest.max(self.line.len() - rest.len());
    }

    fn read<T>(&mut self, mut parser: impl Parser<Text<'a>, Output = T, Error = ()>) -> Result<T> {
        let (rest, found) = parser.parse(self.rest).map_err(|_| Error::Syntax)?;
        self.read_to(rest);
        Ok(found)
    }

    fn accept(&mut self, byte: u8) -> bool {
        self.read(lexeme::byte(byte)).is_ok()
    }

    fn expect(&mut self, byte: u8) -> Result<()> {
        require(self.accept(byte), Error::Syntax)
    }

    /// The line from the end of this statement on, and the cost of skipping there.
    fn end_of_statement(&mut self) -> (Text<'a>, Cycles) {
        let (passed, end) = self.rest.split_at(scan::statement_length(self.rest));
        self.look_as_far_as(end);
        (end, cost::skip(passed))
    }

    fn end_of_line(&mut self) -> (Text<'a>, Cycles) {
        self.furthest = self.line.len();
        (&[], cost::skip(self.rest))
    }

    fn skip(&mut self, find_end: fn(&mut Self) -> (Text<'a>, Cycles)) {
        let (end, cycles) = find_end(self);
        self.charge(cycles);
        self.move_to(end);
    }
}
