//! Reading a program without running it. Every statement, branch and function is compiled as if it
//! had been reached, so that a checker needs no grammar of its own.

use std::ops::Range;

use super::compile::{Command, Entry, Instruction, Modes, Op, compile};
use super::name::{Kind, Name};
use super::parse::lexeme;
use super::text::lines::HEADER_SIZE;
use crate::error::Error;
use crate::float::number_length;
use crate::formats::program::{Line, Program, START};
use crate::memory::{Model, Ram};
use crate::token;

/// TRAP takes any line from here up to mean none.
const NO_TRAP: u16 = 0xFF00;

/// What the machine tells variables apart by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity {
    name: Name,
    is_array: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fact {
    /// This error is raised whenever the place is reached.
    Fails(Error),
    Unsupported(&'static str),
    /// The line must exist.
    Needs(u16),
    Assigns(Identity),
    /// An assignment to TI, ST, DS, ER or EL.
    AssignsReserved,
    /// An ELSE, and how many of the line's IFs go on there when they are false.
    Else(usize),
}

/// A name in a line's text.
pub struct Mention {
    pub identity: Identity,
    pub span: Range<usize>,
}

/// For each line, what it will do and at which offset in its body.
pub fn facts(program: &Program) -> Vec<Vec<(usize, Fact)>> {
    let mut ram = Ram::new(Model::Plus4);
    ram.write(START, program.bytes());
    let survey = |line| Survey { ram: &ram, line, facts: Vec::new(), elses: Vec::new() }.run();
    program.lines().map(survey).collect()
}

struct Survey<'a> {
    ram: &'a Ram,
    line: Line<'a>,
    facts: Vec<(usize, Fact)>,
    /// Where each IF so far goes on when it is false.
    elses: Vec<usize>,
}

impl Survey<'_> {
    fn run(mut self) -> Vec<(usize, Fact)> {
        let (body, mut start) = (self.line.body, 0);
        loop {
            let first = body.len() - lexeme::after_spaces(&body[start..]).len();
            let end = if body.get(first) == Some(&token::ELSE) {
                let takers = self.elses.iter().filter(|&&place| place == first).count();
                self.facts.push((first, Fact::Else(takers)));
                if takers == 0 {
                    None
                } else {
                    self.unit(Entry::Branch, self.address(first), first)
                }
            } else if start == 0 {
                self.unit(Entry::Boundary, self.line.address - 1, first)
            } else {
                self.unit(Entry::Boundary, self.address(start - 1), first)
            };
            match end {
                Some(end) if end < body.len() => start = end + 1,
                _ => return self.facts,
            }
        }
    }

    /// Notes a unit's facts, and gives the offset of its end unless nothing can go on from there.
    fn unit(&mut self, entry: Entry, at: u16, first: usize) -> Option<usize> {
        let instructions = compile(self.ram, entry, at, Modes::default()).instructions;
        let body = self.line.body;
        let end = first + crate::syntax::lexeme::statement_length(&body[first..]);
        for (index, instruction) in instructions.iter().enumerate() {
            let place = self.offset(instruction.at);
            let assigns = |name, is_array| Fact::Assigns(Identity { name, is_array });
            let fact = match instruction.op {
                Op::End(at) if matches!(body.get(self.offset(at)), None | Some(b':')) => {
                    return Some(self.offset(at));
                }
                Op::End(_) => Fact::Fails(Error::Syntax),
                Op::Fail(error) => Fact::Fails(error),
                Op::Command(Command::RequireDirectMode) => Fact::Fails(Error::DirectModeOnly),
                Op::Unsupported(what) => {
                    self.facts.push((place.min(first), Fact::Unsupported(what)));
                    return None;
                }
                Op::Jump(jump) | Op::Case(jump) => Fact::Needs(jump.line),
                Op::Command(Command::Trap | Command::RestoreLine | Command::ResumeLine) => {
                    let literal = literal_line(&instructions[..index]);
                    self.facts
                        .extend(literal.map(|(at, line)| (self.offset(at), Fact::Needs(line))));
                    continue;
                }
                Op::Target(name) if name.is_reserved() => Fact::AssignsReserved,
                Op::Target(name) => assigns(name, false),
                Op::TargetElement { array, .. } => assigns(array, true),
                Op::If { otherwise, entry: Entry::Branch, .. } => {
                    self.elses.push(self.offset(otherwise));
                    continue;
                }
                Op::Define { body } => {
                    self.unit(Entry::Function, body, self.offset(body));
                    continue;
                }
                _ => continue,
            };
            self.facts.push((place, fact));
            if let Fact::Fails(_) = fact {
                break;
            }
        }
        Some(end)
    }

    fn address(&self, offset: usize) -> u16 {
        self.line.address + HEADER_SIZE + offset as u16
    }

    fn offset(&self, address: u16) -> usize {
        usize::from(address.saturating_sub(self.address(0))).min(self.line.body.len())
    }
}

/// The place and value of the argument that these ops end with, if it is a plain number.
fn literal_line(instructions: &[Instruction]) -> Option<(u16, u16)> {
    let [.., Instruction { op: Op::Number(number), at, .. }, Instruction { op: Op::Word, .. }] =
        instructions
    else {
        return None;
    };
    Some((*at, number.to_f64() as u16)).filter(|&(_, line)| line < NO_TRAP)
}

/// The offsets of the bytes that are code: those outside quotes, remarks and DATA.
pub fn code(body: &[u8]) -> Vec<usize> {
    let (mut offsets, mut at) = (Vec::new(), 0);
    while let Some(&byte) = body.get(at) {
        offsets.push(at);
        at += match byte {
            token::REM => break,
            token::DATA => crate::syntax::lexeme::statement_length(&body[at..]),
            b'"' => lexeme::string(&body[at..]).map_or(1, |(rest, _)| body.len() - at - rest.len()),
            _ => 1,
        };
    }
    offsets
}

/// Every name of a variable, array or function in a line.
pub fn mentions(body: &[u8]) -> Vec<Mention> {
    let (mut mentions, mut next, mut previous) = (Vec::new(), 0, 0);
    for at in code(body).into_iter().filter(|&at| body[at] != b' ') {
        let follows_fn = std::mem::replace(&mut previous, body[at]) == token::FN;
        if at < next {
            continue;
        }
        if let Ok((rest, spelling)) = lexeme::name(&body[at..]) {
            let name =
                if follows_fn { spelling.name.of_kind(Kind::Function) } else { spelling.name };
            let identity = Identity { name, is_array: rest.first() == Some(&b'(') };
            next = at + spelling.text.trim_ascii_end().len();
            mentions.push(Mention { identity, span: at..next });
        } else if matches!(body[at], b'0'..=b'9' | b'.') {
            // The E of `1e3` is no name.
            next = at + number_length(&body[at..]);
        }
    }
    mentions
}

impl Identity {
    /// Whether the machine gives it a value, so that the program need not.
    pub fn is_supplied(self) -> bool {
        self.name.is_reserved() && !self.is_array || self.name.kind() == Kind::Function
    }
}
