//! The inner loop: takes the next op, charges its fixed cost, and does it.
//!
//! It knows expressions, variables and control flow, which need nothing but RAM and the clock. It
//! compiles nothing and touches no device, and gives the interpreter any op that would.

mod counting;
mod flow;
mod operators;
mod variables;

use std::convert::Infallible;
use std::hint::cold_path;
use std::{mem, slice};

use super::progress::Call;
use super::registers::{Registers, calculate};
use super::{Observer, Site, numbers, strings};
use crate::basic::cache::{Code, Lookups, OpIndex, Resident, Start};
use crate::basic::compile::{Entry, Instruction, Op};
use crate::bus::Bus;
use crate::error::{Error, Result};
use crate::float::{Calculator, Float};
use crate::memory::{Ram, map};
use crate::syntax::Kind;
use crate::token;

/// Why the engine has stopped. It is one byte, or the loop would tie up registers for it.
#[derive(Clone, Copy)]
pub enum Handback {
    /// The op that was last taken has been charged for, and is the interpreter's to do.
    Op,
    /// There are no ops yet for the text that [`Position::wanted`] names.
    Uncompiled,
    Error(Error),
    Observer,
}

type Going<T = ()> = std::result::Result<T, Handback>;

impl From<Error> for Handback {
    #[inline(always)]
    fn from(error: Error) -> Self {
        cold_path();
        Self::Error(error)
    }
}

/// How far the engine has got, and may go.
pub struct Position {
    pub next: OpIndex,
    pub steps: u64,
    /// From this many steps on, every boundary is the interpreter's to pass.
    pub step_limit: u64,
    pub wanted: (Entry, u16),
}

/// Every method is inlined into one loop, and the engine is never lent out, so that the last three
/// fields can live in the host's registers.
struct Engine<'a, O: ?Sized> {
    bus: &'a mut Bus,
    registers: &'a mut Registers,
    lookups: &'a mut Lookups,
    calls: &'a mut Vec<Call>,
    code: &'a Code,
    observer: &'a mut O,
    position: &'a mut Position,
    /// From the next op to the end of all the code.
    ops: slice::Iter<'a, Instruction>,
    /// Stands in for the one in `registers`.
    accumulator: Float,
    /// Its count is handed to the clock once a statement.
    calculator: Calculator,
}

/// The parts come one by one, which tells the compiler that they do not overlap.
#[inline(never)]
pub fn run<O: Observer + ?Sized>(
    bus: &mut Bus,
    registers: &mut Registers,
    lookups: &mut Lookups,
    calls: &mut Vec<Call>,
    code: &Code,
    observer: &mut O,
    position: &mut Position,
) -> Handback {
    if are_pointers_watched(&bus.ram) {
        position.step_limit = 0;
    }
    let mut engine = Engine {
        ops: code.instructions[position.next..].iter(),
        accumulator: registers.accumulator,
        calculator: Calculator::default(),
        bus,
        registers,
        lookups,
        calls,
        code,
        observer,
        position,
    };
    let Err(handback) = engine.perform_ops();
    engine.pay();
    engine.registers.accumulator = engine.accumulator;
    engine.position.next = engine.next_op();
    handback
}

/// Whether anyone needs to know of the writes that every boundary makes.
#[inline(always)]
fn are_pointers_watched(ram: &Ram) -> bool {
    [map::CURRENT_LINE, map::TEXT_POINTER, map::RESTART_POINT]
        .into_iter()
        .any(|pointer| ram.is_watched::<2>(pointer))
}

impl<O: Observer + ?Sized> Engine<'_, O> {
    #[inline(always)]
    fn perform_ops(&mut self) -> Going<Infallible> {
        loop {
            let instruction = self.ops.next().expect("no unit lets control fall through");
            self.calculator.cycles += instruction.cycles;
            match instruction.op {
                Op::End(boundary) => self.pass_boundary(boundary)?,
                Op::Boundary => self.pass_boundary(self.bus.ram.word(map::TEXT_POINTER))?,

                Op::Number(number) => self.accumulator = number,
                Op::Float(name) => self.accumulator = self.float_variable(name),
                Op::Integer(name) => self.load_variable(Kind::Integer, name),
                Op::String(name) => self.load_variable(Kind::String, name),
                Op::Literal { text, length } => {
                    self.call(|bus, registers| {
                        strings::copy_to_temporary(bus, registers, text, length)
                    })?;
                }
                Op::Element { array, subscripts } => {
                    let address = self.element(array, subscripts)?;
                    self.load(array.kind(), address);
                }

                Op::Push => {
                    let left = self.rounded()?;
                    self.registers.operands.push(left);
                }
                Op::Add(ref right) => {
                    let (left, right) = self.operands(right)?;
                    self.accumulator = self.calculator.add(left, right)?;
                }
                Op::Subtract(ref right) => {
                    let (left, right) = self.operands(right)?;
                    self.accumulator = self.calculator.subtract(left, right)?;
                }
                Op::Multiply(ref right) => {
                    let (left, right) = self.operands(right)?;
                    self.accumulator = self.calculator.multiply(left, right)?;
                }
                Op::Divide(ref right) => {
                    let (left, right) = self.operands(right)?;
                    self.accumulator = self.calculator.divide(left, right)?;
                }
                Op::Power(ref right) => {
                    let (left, right) = self.operands(right)?;
                    self.accumulator =
                        self.call(|bus, _| calculate(bus, |it| it.power(left, right)))?;
                }
                Op::Compare(relations, ref right) => {
                    self.compare(right, relations, instruction.at)?
                }
                Op::And(ref right) => self.bitwise(right, |left, right| left & right)?,
                Op::Or(ref right) => self.bitwise(right, |left, right| left | right)?,
                Op::Negate => self.accumulator = self.accumulator.negated(),
                Op::Not => {
                    let bits = self.calculator.integer(self.accumulator)?;
                    self.accumulator = self.calculator.float_word(!bits);
                }
                Op::Join => self.call(strings::join)?,
                Op::CompareStrings(relations) => self.compare_strings(relations, instruction.at),

                Op::Subscript => {
                    let subscript = self.subscript();
                    self.registers.arguments.push(subscript);
                }
                Op::Byte { least, most } => self.push_byte(least..=most)?,
                Op::Word => {
                    let word = self.calculator.address(self.accumulator)?;
                    self.registers.arguments.push(word);
                }
                Op::Whole(whole) => self.registers.arguments.push(whole),

                Op::Int => self.accumulator = self.calculator.int(self.accumulator),
                Op::Peek { .. } => self.peek()?,
                Op::NumberFunction(token) => {
                    let outcome =
                        self.call(|bus, registers| numbers::function(bus, registers, token));
                    outcome.ok_or(Handback::Op)??;
                }
                Op::StringFunction(token::INSTR) => {
                    let [text, wanted] =
                        self.call(strings::instr)?.map(|it| it.text(&self.bus.ram));
                    self.observer.compared_strings(instruction.at, text, wanted);
                }
                Op::StringFunction(token) => {
                    self.call(|bus, registers| strings::function(bus, registers, token))?;
                }
                Op::InstrString(index) => {
                    self.registers.instr_strings[usize::from(index)] = self.accumulator.address();
                }
                Op::FindFunction(name) => {
                    let entry = self.variable(name)?;
                    self.registers.arguments.push(entry);
                }
                Op::CallFunction { depth } => self.call_function(depth)?,
                Op::CheckDepth(depth) => _ = self.deepen(depth)?,
                Op::LeaveFunction => self.leave_function(),

                Op::Target(name) => self.registers.target = self.variable(name)?,
                Op::TargetElement { array, subscripts } => {
                    self.registers.target = self.element(array, subscripts)?;
                }
                Op::StoreFloat => self.assign_float()?,
                Op::StoreFloatAndEnd(boundary) => {
                    self.assign_float()?;
                    self.pass_boundary(boundary)?;
                }
                Op::StoreInteger => self.assign_integer()?,
                Op::StoreString => self.assign_string()?,
                Op::Overwrite(limit) => {
                    self.call(|bus, registers| strings::overwrite(bus, registers, limit))?;
                    self.observer.assigned(self.registers.target);
                }
                Op::Dimension { array, subscripts } => self.dimension(array, subscripts)?,
                Op::Define { body } => self.define(body),

                Op::If { otherwise, entry, cycles } => {
                    self.branch(instruction.at, otherwise, entry, cycles)?
                }
                Op::Jump(ref jump) => self.jump(jump)?,
                Op::Case(ref jump) => self.case(jump, instruction.at)?,
                Op::Return => self.return_from_gosub()?,
                Op::OpenFor { body } => self.open_for(body)?,
                Op::ForLimit => self.set_for_limit(),
                Op::ForStep => self.set_for_step()?,
                Op::Next(name) => self.next(name, instruction.at)?,
                Op::Do { test, start, end } => self.open_do(test, start, end)?,
                Op::Loop(test) => self.close_do(test, instruction.at)?,
                Op::PopDo => _ = self.pop_do()?,
                Op::LeaveLoop(from) => self.leave_loop(from)?,
                Op::Poke => self.poke(instruction.at)?,

                Op::Begin(_)
                | Op::Finish
                | Op::Trace
                | Op::Fail(_)
                | Op::Unsupported(_)
                | Op::Reserved(_)
                | Op::SetClock
                | Op::Print(_)
                | Op::Using(_)
                | Op::Input(_)
                | Op::File(_)
                | Op::Graphics(_)
                | Op::Drawing(_)
                | Op::Command(_) => {
                    cold_path();
                    // With nothing to do here, the compiler would ready the result before every op.
                    self.pay();
                    return Err(Handback::Op);
                }
            }
        }
    }

    /// Goes on from the colon or zero at `at`. Nearly always there is nothing to attend to.
    #[inline(always)]
    fn pass_boundary(&mut self, at: u16) -> Going {
        self.pay();
        let (step, ram) = (self.position.steps, &mut self.bus.ram);
        if !self.bus.ted.clock.is_overdrawn()
            && let Some(&Start { first: first @ 1.., line }) = self.code.starts.get(usize::from(at))
            && step < self.position.step_limit
            && ram.get(map::RUN_MODE) & ram.get(map::STOP_KEY) >= 0x80
            && !ram.has_changes()
        {
            ram.set_unwatched_words([(map::TEXT_POINTER, at), (map::RESTART_POINT, at)]);
            if let Some(line) = line {
                ram.set_unwatched_words([(map::CURRENT_LINE, line)]);
            }
            if self.observer.statement(Site::new(at, step, ram), self.bus).is_break() {
                self.go_to(Resident::Boundary.index() + 1);
                return Err(Handback::Observer);
            }
            self.position.steps = step + 1;
            self.go_to(first as OpIndex);
            return Ok(());
        }
        cold_path();
        ram.set_word(map::TEXT_POINTER, at);
        self.go_to(Resident::Boundary.index() + 1);
        Err(Handback::Op)
    }

    /// Goes on at `at` without passing a boundary.
    #[inline(always)]
    fn enter(&mut self, entry: Entry, at: u16) -> Going {
        cold_path();
        self.pay();
        self.position.wanted = (entry, at);
        self.go_to(self.code.find(entry, at).ok_or(Handback::Uncompiled)?);
        Ok(())
    }

    #[inline(always)]
    fn go_to(&mut self, op: OpIndex) {
        self.ops = self.code.instructions[op..].iter();
    }

    #[inline(always)]
    fn next_op(&self) -> OpIndex {
        self.code.instructions.len() - self.ops.len()
    }

    #[inline(always)]
    fn pay(&mut self) {
        self.bus.spend(mem::take(&mut self.calculator.cycles));
    }

    #[inline(always)]
    fn rounded(&mut self) -> Result<Float> {
        self.calculator.round(self.accumulator)
    }

    /// For the routines that are too long to be part of the loop. Calling them "cold" keeps the
    /// host's registers for the ops that call nothing.
    #[inline(always)]
    fn call<T>(&mut self, routine: impl FnOnce(&mut Bus, &mut Registers) -> T) -> T {
        cold_path();
        self.registers.accumulator = self.accumulator;
        let outcome = routine(self.bus, self.registers);
        self.accumulator = self.registers.accumulator;
        outcome
    }
}
