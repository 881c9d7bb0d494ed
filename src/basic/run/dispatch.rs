//! The inner loop: takes the next op, charges its fixed cost, and does it.

use std::convert::Infallible;

use super::{Basic, Flow};
use crate::basic::compile::{Entry, Op};
use crate::basic::store::names::Table;
use crate::basic::store::stack;
use crate::error::Error;
use crate::float::Calculator;
use crate::token;

impl Basic {
    pub(super) fn execute(&mut self) -> Flow<Infallible> {
        loop {
            let instruction = &self.cache.instructions[self.next_op];
            self.next_op += 1;
            self.bus.ted.clock.spend(instruction.cycles);
            match instruction.op {
                Op::End(at) => self.pass_boundary(at),
                Op::Boundary | Op::Begin(_) => self.pass_boundary_with_care()?,
                Op::Finish => self.end(),
                Op::Trace => self.trace(),
                Op::Fail(error) => return Err(error.into()),
                Op::Unsupported(what) => return Err(self.halt(what)),

                Op::Number(number) => self.accumulator = number,
                Op::Float(name) => self.accumulator = self.float_variable(name),
                Op::Integer(name) | Op::String(name) => {
                    let address = self.names.find(&mut self.bus, Table::Variables, name);
                    self.load(name.kind(), address)?;
                }
                Op::Reserved(name) => self.reserved_variable(name)?,
                Op::Literal { text, length } => self.copy_to_temporary(text, length)?,
                Op::Element { array, subscripts } => {
                    let address = self.element(array, subscripts)?;
                    self.load(array.kind(), address)?;
                }

                Op::Push => {
                    let left = self.take(Calculator::round)?;
                    self.operands.push(left);
                }
                Op::Add(right) => self.binary(right, Calculator::add)?,
                Op::Subtract(right) => self.binary(right, Calculator::subtract)?,
                Op::Multiply(right) => self.binary(right, Calculator::multiply)?,
                Op::Divide(right) => self.binary(right, Calculator::divide)?,
                Op::Power(right) => self.binary(right, Calculator::power)?,
                Op::Compare(right, relations) => self.compare(right, relations)?,
                Op::And(right) => self.bitwise(right, |left, right| left & right)?,
                Op::Or(right) => self.bitwise(right, |left, right| left | right)?,
                Op::Negate => self.accumulator = self.accumulator.negated(),
                Op::Not => {
                    let bits = self.take(Calculator::integer)?;
                    self.give_whole(!bits)?;
                }
                Op::Join => self.join()?,
                Op::CompareStrings(relations) => self.compare_strings(relations)?,

                Op::Subscript => self.push_subscript()?,
                Op::Byte { least, most } => self.push_byte(least..=most)?,
                Op::Word => {
                    let word = self.take(Calculator::address)?;
                    self.wholes.push(word);
                }
                Op::Whole(whole) => self.wholes.push(whole),

                Op::Int => self.apply(|calculator, value| Ok(calculator.int(value)))?,
                Op::Peek { text_pointer } => self.peek(text_pointer)?,
                Op::NumberFunction(token) => self.number_function(token)?,
                Op::StringFunction(token) => self.string_function(token)?,
                Op::InstrString(index) => {
                    self.instr_strings[usize::from(index)] = self.accumulator.address();
                }
                Op::FindFunction(name) => {
                    let entry = self.variable(name)?;
                    self.wholes.push(entry);
                }
                Op::CallFunction { depth } => self.call_function(depth)?,
                Op::CheckDepth(depth) => drop(self.deepen(depth)?),
                Op::LeaveFunction => self.leave_function(),

                Op::Target(name) => self.target = self.variable(name)?,
                Op::TargetElement { array, subscripts } => {
                    self.target = self.element(array, subscripts)?;
                }
                Op::StoreFloat => self.store_float(self.target)?,
                Op::StoreInteger => self.store_integer()?,
                Op::StoreString => self.store_string()?,
                Op::SetClock => self.set_clock()?,
                Op::Overwrite(limit) => self.overwrite(limit)?,
                Op::Dimension { array, subscripts } => self.dimension(array, subscripts)?,
                Op::Define { body } => self.define(body),

                Op::If { .. } if !self.accumulator.is_zero() => {}
                Op::If { otherwise, entry, cycles } => {
                    self.bus.spend(cycles);
                    match entry {
                        Entry::Boundary => self.pass_boundary(otherwise),
                        _ => self.enter(entry, otherwise),
                    }
                }
                Op::Jump(jump) => self.jump(jump)?,
                Op::Case(jump) => self.case(jump)?,
                Op::Return => self.return_from_gosub()?,
                Op::OpenFor { body } => self.open_for(body)?,
                Op::ForLimit => self.set_for_limit(),
                Op::ForStep => self.set_for_step()?,
                Op::Next(name) => self.next(name)?,
                Op::Do { test, start, end } => self.open_do(test, start, end)?,
                Op::Loop(test) => self.close_do(test)?,
                Op::PopDo => {
                    stack::pop_call(&mut self.bus, token::DO).ok_or(Error::LoopWithoutDo)?;
                }
                Op::LeaveLoop(from) => self.leave_loop(from)?,

                Op::Poke => self.poke()?,
                Op::Print(item) => self.print_item(item)?,
                Op::Using(op) => self.using(op)?,
                Op::Input(step) => self.input(step)?,
                Op::File(op) => self.file_op(op)?,
                Op::Drawing(op) => self.drawing(op)?,
                Op::Graphics(op) => self.graphics(op)?,
                Op::Command(command) => self.command(command)?,
            }
        }
    }
}
