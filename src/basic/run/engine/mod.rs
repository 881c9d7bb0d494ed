//! The inner loop: takes the next op, charges its fixed cost, and does it.
//!
//! It knows expressions, variables and control flow, which need nothing but RAM and the clock. It
//! compiles nothing and touches no device, and gives the interpreter any op that would.

mod flow;
mod operators;
mod variables;

use super::progress::Call;
use super::registers::Registers;
use super::{Observer, Site, numbers, strings};
use crate::basic::cache::{Code, Lookups, OpIndex, Resident, Start};
use crate::basic::compile::{Entry, Instruction, Op};
use crate::bus::Bus;
use crate::error::Error;
use crate::float::Calculator;
use crate::memory::{Ram, map};
use crate::token;

/// Why the engine has stopped.
#[derive(Clone, Copy)]
pub enum Handback {
    /// The op that was last taken has been charged for, and is the interpreter's to do.
    Op,
    /// There are no ops for this text yet.
    Uncompiled(Entry, u16),
    Error(Error),
    Observer,
}

type Going<T = ()> = Result<T, Handback>;

impl From<Error> for Handback {
    #[inline(always)]
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// How far the engine has got, and may go.
pub struct Position {
    pub next: OpIndex,
    pub steps: u64,
    /// From this many steps on, every boundary is the interpreter's to pass.
    pub step_limit: u64,
}

struct Engine<'a, O: ?Sized> {
    bus: &'a mut Bus,
    registers: &'a mut Registers,
    lookups: &'a mut Lookups,
    calls: &'a mut Vec<Call>,
    code: &'a Code,
    observer: &'a mut O,
    next: OpIndex,
    steps: u64,
    step_limit: u64,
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
    let (next, steps) = (position.next, position.steps);
    let step_limit = if are_pointers_watched(&bus.ram) { 0 } else { position.step_limit };
    let mut engine =
        Engine { bus, registers, lookups, calls, code, observer, next, steps, step_limit };
    let handback = loop {
        let instruction = &code.instructions[engine.next];
        engine.next += 1;
        engine.bus.spend(instruction.cycles);
        if let Err(handback) = engine.perform(instruction) {
            break handback;
        }
    };
    (position.next, position.steps) = (engine.next, engine.steps);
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
    fn perform(&mut self, instruction: &Instruction) -> Going {
        let (bus, registers, at) = (&mut *self.bus, &mut *self.registers, instruction.at);
        match instruction.op {
            Op::End(boundary) => self.pass_boundary(boundary)?,
            Op::Boundary => self.pass_boundary(self.bus.ram.word(map::TEXT_POINTER))?,

            Op::Number(number) => registers.accumulator = number,
            Op::Float(name) => self.registers.accumulator = self.float_variable(name),
            Op::Integer(name) | Op::String(name) => self.load_variable(name),
            Op::Literal { text, length } => {
                strings::copy_to_temporary(bus, registers, text, length)?
            }
            Op::Element { array, subscripts } => {
                let address = self.element(array, subscripts)?;
                self.load(array.kind(), address);
            }

            Op::Push => {
                let left = registers.take(bus, Calculator::round)?;
                registers.operands.push(left);
            }
            Op::Add(right) => self.binary(right, Calculator::add)?,
            Op::Subtract(right) => self.binary(right, Calculator::subtract)?,
            Op::Multiply(right) => self.binary(right, Calculator::multiply)?,
            Op::Divide(right) => self.binary(right, Calculator::divide)?,
            Op::Power(right) => self.binary(right, Calculator::power)?,
            Op::Compare(right, relations) => self.compare(right, relations, at)?,
            Op::And(right) => self.bitwise(right, |left, right| left & right)?,
            Op::Or(right) => self.bitwise(right, |left, right| left | right)?,
            Op::Negate => registers.accumulator = registers.accumulator.negated(),
            Op::Not => {
                let bits = registers.take(bus, Calculator::integer)?;
                registers.give_whole(bus, !bits);
            }
            Op::Join => strings::join(bus, registers)?,
            Op::CompareStrings(relations) => self.compare_strings(relations, at),

            Op::Subscript => {
                let subscript = self.subscript();
                self.registers.arguments.push(subscript);
            }
            Op::Byte { least, most } => self.push_byte(least..=most)?,
            Op::Word => {
                let word = registers.take(bus, Calculator::address)?;
                registers.arguments.push(word);
            }
            Op::Whole(whole) => registers.arguments.push(whole),

            Op::Int => registers.accumulator = registers.take(bus, Calculator::int),
            Op::Peek { .. } => self.peek()?,
            Op::NumberFunction(token) => {
                numbers::function(bus, registers, token).ok_or(Handback::Op)??;
            }
            Op::StringFunction(token::INSTR) => {
                let [text, wanted] = strings::instr(bus, registers)?;
                self.observer.compared_strings(at, text.text(&bus.ram), wanted.text(&bus.ram));
            }
            Op::StringFunction(token) => strings::function(bus, registers, token)?,
            Op::InstrString(index) => {
                registers.instr_strings[usize::from(index)] = registers.accumulator.address();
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
            Op::StoreInteger => self.assign_integer()?,
            Op::StoreString => self.assign_string()?,
            Op::Overwrite(limit) => {
                strings::overwrite(bus, registers, limit)?;
                self.observer.assigned(registers.target);
            }
            Op::Dimension { array, subscripts } => self.dimension(array, subscripts)?,
            Op::Define { body } => self.define(body),

            Op::If { otherwise, entry, cycles } => self.branch(at, otherwise, entry, cycles)?,
            Op::Jump(jump) => self.jump(jump)?,
            Op::Case(jump) => self.case(jump, at)?,
            Op::Return => self.return_from_gosub()?,
            Op::OpenFor { body } => self.open_for(body)?,
            Op::ForLimit => self.set_for_limit(),
            Op::ForStep => self.set_for_step()?,
            Op::Next(name) => self.next(name, at)?,
            Op::Do { test, start, end } => self.open_do(test, start, end)?,
            Op::Loop(test) => self.close_do(test, at)?,
            Op::PopDo => _ = self.pop_do()?,
            Op::LeaveLoop(from) => self.leave_loop(from)?,
            Op::Poke => self.poke(at)?,

            _ => return Err(Handback::Op),
        }
        Ok(())
    }

    /// Goes on from the colon or zero at `at`. Nearly always there is nothing to attend to.
    #[inline(always)]
    fn pass_boundary(&mut self, at: u16) -> Going {
        let ram = &mut self.bus.ram;
        if let Some(&Start { first: first @ 1.., line }) = self.code.starts.get(usize::from(at))
            && self.steps < self.step_limit
            && ram.flag(map::RUN_MODE)
            && ram.flag(map::STOP_KEY)
            && !ram.has_changes()
            && !self.bus.ted.clock.is_overdrawn()
        {
            ram.set_unwatched_word(map::TEXT_POINTER, at);
            ram.set_unwatched_word(map::RESTART_POINT, at);
            if let Some(line) = line {
                ram.set_unwatched_word(map::CURRENT_LINE, line);
            }
            let site = Site::new(at, self.steps, ram);
            if self.observer.statement(site, self.bus).is_break() {
                self.next = Resident::Boundary.index() + 1;
                return Err(Handback::Observer);
            }
            (self.steps, self.next) = (self.steps + 1, first as OpIndex);
            return Ok(());
        }
        ram.set_word(map::TEXT_POINTER, at);
        self.next = Resident::Boundary.index() + 1;
        Err(Handback::Op)
    }

    /// Goes on at `at` without passing a boundary.
    #[inline(always)]
    fn enter(&mut self, entry: Entry, at: u16) -> Going {
        self.next = self.code.find(entry, at).ok_or(Handback::Uncompiled(entry, at))?;
        Ok(())
    }
}
