//! Compiling calls of the built-in functions and of FN, and DEF.

use super::{Command, Compiler, Op};
use crate::cost::{expressions as cost, graphics, statements, strings};
use crate::error::{Error, Result, require};
use crate::syntax::{
    self, Arguments, Expression, Kind, Name, Required, Spelling, Takes, Type, Variable, nesting,
};
use crate::token::*;

const FN_BODY_DEPTH: u8 = 16;

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        tree: &Expression,
        token: u8,
        given: &Arguments,
        depth: u8,
    ) -> Result<Type> {
        let (op, result) = match token {
            LEFT | RIGHT | MID => self.substring(token, given, depth)?,
            INSTR => self.instr(given, depth)?,
            _ => {
                let argument = self.inner(&given.items[0], depth + nesting::ARGUMENT)?;
                self.close(given, 1)?;
                self.blame(tree);
                match token {
                    USR => self.usr(argument, depth, tree.span.end),
                    _ => self.one_argument(token, argument, tree.span.end)?,
                }
            }
        };
        self.blame(tree);
        self.emit(op);
        Ok(result)
    }

    fn one_argument(&mut self, token: u8, argument: Type, end: usize) -> Result<(Op, Type)> {
        let (cycles, takes, gives) = match token {
            LEN => (strings::LEN, Type::String, Type::Number),
            ASC => (strings::ASC, Type::String, Type::Number),
            DEC => (strings::DEC, Type::String, Type::Number),
            VAL => (strings::VAL_OF_NOTHING, Type::String, Type::Number),
            FRE if argument == Type::String => (cost::FRE, Type::String, Type::Number),
            STR => (strings::STR, Type::Number, Type::String),
            CHR | HEX => (strings::CHR_OR_HEX, Type::Number, Type::String),
            ERR => (strings::ERR, Type::Number, Type::String),
            _ => return self.number_function(token, argument, end),
        };
        argument.must_be(takes)?;
        self.charge(cycles);
        Ok((Op::StringFunction(token), gives))
    }

    fn number_function(&mut self, token: u8, argument: Type, end: usize) -> Result<(Op, Type)> {
        let (op, cycles) = match token {
            INT => (Op::Int, cost::INT),
            PEEK => (Op::Peek { text_pointer: self.address_of(end) }, cost::PEEK),
            SGN => (Op::NumberFunction(token), cost::SGN),
            JOY => (Op::NumberFunction(token), cost::JOY),
            POS => (Op::NumberFunction(token), cost::POS),
            RGR => (Op::NumberFunction(token), graphics::RGR),
            RCLR | RLUM => (Op::NumberFunction(token), graphics::RCLR_OR_RLUM),
            RDOT => (Op::NumberFunction(token), graphics::RDOT),
            FRE => (Op::NumberFunction(token), cost::FRE),
            _ => (Op::NumberFunction(token), cost::CALL),
        };
        self.charge(cycles);
        // These run on whatever a string leaves in the accumulator, and most complain afterwards.
        if argument == Type::String && !matches!(token, PEEK | POS | RGR) {
            self.emit(op);
            return Err(Error::TypeMismatch);
        }
        Ok((op, Type::Number))
    }

    fn substring(&mut self, token: u8, given: &Arguments, depth: u8) -> Result<(Op, Type)> {
        let [source_depth, second_depth, third_depth] = nesting::SUBSTRING.map(|own| depth + own);
        let source = self.inner(&given.items[0], source_depth)?;
        let second = given.items.get(1).ok_or(Error::Syntax)?;
        source.must_be(Type::String)?;
        self.emit(Op::Push);
        self.byte_argument(second, second_depth)?;
        if token == MID {
            self.charge(strings::MID);
            self.last_argument(given, third_depth, u8::MAX)?;
        } else {
            self.charge(strings::LEFT_OR_RIGHT);
            self.close(given, 2)?;
        }
        Ok((Op::StringFunction(token), Type::String))
    }

    fn instr(&mut self, given: &Arguments, depth: u8) -> Result<(Op, Type)> {
        for (index, deeper) in nesting::INSTR_ARGUMENTS[..2].iter().enumerate() {
            let string = given.items.get(index).ok_or(Error::Syntax)?;
            self.inner(string, depth + deeper)?.must_be(Type::String)?;
            self.emit(Op::InstrString(index as u8));
        }
        self.charge(strings::INSTR);
        self.last_argument(given, depth + nesting::INSTR_ARGUMENTS[2], 1)?;
        Ok((Op::StringFunction(INSTR), Type::Number))
    }

    /// An optional third argument, and the closing bracket.
    fn last_argument(&mut self, given: &Arguments, depth: u8, default: u8) -> Result<()> {
        match given.items.get(2) {
            Some(third) => {
                self.charge(cost::EXTRA_ARGUMENT);
                self.byte_argument(third, depth)?;
            }
            None => self.emit(Op::Whole(default.into())),
        }
        self.close(given, given.items.len().min(3))
    }

    fn byte_argument(&mut self, tree: &Expression, depth: u8) -> Result<()> {
        self.inner(tree, depth)?.must_be(Type::Number)?;
        self.reread(tree.span.end);
        self.emit(Op::Byte { least: 0, most: u8::MAX });
        Ok(())
    }

    pub(super) fn user_call(
        &mut self,
        name: &Spelling,
        given: Option<&Arguments>,
        depth: u8,
    ) -> Result<Type> {
        let call = self.blamed;
        self.find_function(name)?;
        let given = given.ok_or(Error::Syntax)?;
        let argument = self.inner(&given.items[0], depth + nesting::FN_ARGUMENT)?;
        self.close(given, 1)?;
        argument.must_be(Type::Number)?;
        self.charge(cost::FN);
        self.blamed = call;
        self.emit(Op::CallFunction { depth: depth + FN_BODY_DEPTH });
        Ok(Type::Number)
    }

    pub(super) fn function_body(&mut self) -> Result<()> {
        self.checked_depth = Some(0);
        let body = syntax::expression(self.line, 0);
        self.read_first(body.span.start);
        self.value(&body, Takes::Number)?;
        require(matches!(self.rest(), [] | [b':', ..]), Error::Syntax)?;
        self.emit(Op::LeaveFunction);
        Ok(())
    }

    /// The body is not looked at until it is called.
    pub(super) fn define(
        &mut self,
        name: &Required<Spelling>,
        parameter: &Required<Variable>,
        body: &Expression,
    ) -> Result<()> {
        let name = self.required(name)?;
        self.read_to(name.span.end);
        self.find_function(name)?;
        self.emit_command(statements::DEF, Command::RequireProgram);
        let parameter = self.plain_name(parameter)?;
        self.emit(Op::Target(parameter));
        Type::of(parameter).must_be(Type::Number)?;
        self.read_up_to(body)?;
        self.emit(Op::Define { body: self.here() });
        self.skip(Self::end_of_statement);
        Ok(())
    }

    /// FOR and DEF take no integer.
    pub(super) fn plain_name(&mut self, variable: &Required<Variable>) -> Result<Name> {
        let spelling = &self.read_variable(variable)?.spelling;
        self.require_plain(spelling.name)?;
        Ok(self.spell(spelling))
    }

    fn find_function(&mut self, spelling: &Spelling) -> Result<()> {
        let name = self.spell(spelling);
        self.require_plain(name)?;
        // FN sets the top bit of the first byte and `$` that of the second, as `%` would.
        let kind = if name.kind() == Kind::String { Kind::Integer } else { Kind::Function };
        self.emit(Op::FindFunction(name.of_kind(kind)));
        Type::of(name).must_be(Type::Number)
    }
}
