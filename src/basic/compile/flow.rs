//! Compiling branches, jumps and loops. The two ends of a loop are paired only while running.

use super::expression::Type;
use super::{Compiler, Entry, Jump, Op, Test};
use crate::basic::parse::{self, lexeme};
use crate::basic::text::scan;
use crate::cost::{Cycles, statements as cost, text};
use crate::error::{Error, Result, require};
use crate::float::Float;
use crate::token;

impl Compiler<'_> {
    /// An IF, up to the statement that follows it. Any type will do for a condition.
    pub(super) fn condition(&mut self) -> Result<()> {
        self.expression()?;
        if self.peek() != token::GOTO {
            self.expect(token::THEN)?;
            self.charge(cost::THEN);
        }
        let (distance, cycles) = scan::to_else(self.rest);
        let otherwise = &self.rest[distance..];
        self.look_as_far_as(otherwise);
        self.emit(Op::If {
            otherwise: self.address_of(otherwise),
            entry: if otherwise.is_empty() { Entry::Boundary } else { Entry::Branch },
            cycles: cost::IF_FALSE + cycles,
        });
        self.charge(cost::IF_TRUE);
        Ok(())
    }

    /// `token` is GOTO or GOSUB. Whatever follows the line number is never seen.
    pub(super) fn jump(&mut self, token: u8) -> Result<()> {
        let jump = self.destination(token)?;
        self.emit(Op::Jump(jump));
        self.blamed = None;
        self.move_to(self.rest.split_at(scan::statement_length(self.rest)).1);
        Ok(())
    }

    pub(super) fn on(&mut self) -> Result<()> {
        self.charge(cost::ON);
        self.byte()?;
        let token = self.peek();
        require(matches!(token, token::GOTO | token::GOSUB), Error::Syntax)?;
        loop {
            self.advance();
            let jump = self.destination(token)?;
            self.emit(Op::Case(jump));
            self.blamed = None;
            self.charge(cost::ON_ENTRY_PASSED);
            if self.peek() != b',' {
                return Ok(());
            }
        }
    }

    fn destination(&mut self, token: u8) -> Result<Jump> {
        self.blame(self.rest);
        let comeback = (token == token::GOSUB).then_some(self.here());
        let line = self.line_number()?;
        let (end, skip) = self.end_of_line();
        let cycles = cost::GOTO + skip + comeback.map_or(0, |_| cost::GOSUB);
        Ok(Jump { line, next_line: self.address_of(end).wrapping_add(1), comeback, cycles })
    }

    pub(super) fn line_number(&mut self) -> Result<u16> {
        let (digits, number) = self.read(nom::combinator::consumed(lexeme::line_number))?;
        let count = digits.iter().filter(|&&byte| byte != b' ').count();
        self.charge(text::LINE_NUMBER_DIGIT * count as Cycles);
        Ok(number)
    }

    pub(super) fn return_from_gosub(&mut self) -> Result<()> {
        self.charge(cost::RETURN);
        self.emit(Op::Return);
        Ok(())
    }

    pub(super) fn open_for(&mut self) -> Result<()> {
        self.charge(cost::FOR);
        let name = self.plain_name()?;
        let target = self.simple_target(name);
        self.assigned_value(target)?;
        let (end, skip) = self.end_of_statement();
        self.charge(skip);
        self.emit(Op::OpenFor { body: self.address_of(end) });
        self.expect(token::TO)?;
        Type::of(name).must_be(Type::Number)?;
        self.number()?;
        self.emit(Op::ForLimit);
        if self.accept(token::STEP) {
            self.charge(cost::STEP);
            self.number()?;
        } else {
            self.emit(Op::Number(Float::ONE));
        }
        self.emit(Op::ForStep);
        Ok(())
    }

    /// A further name is read only once the loop before it has ended.
    pub(super) fn next(&mut self) -> Result<()> {
        self.charge(cost::NEXT);
        if self.at_end() {
            self.emit(Op::Next(None));
            self.charge(cost::NEXT_ENDS);
            return Ok(());
        }
        loop {
            let variable = self.read(parse::variable)?;
            // No loop can have been opened with an element.
            require(variable.subscripts.is_none(), Error::NextWithoutFor)?;
            let name = self.look_up(&variable)?;
            self.charge(cost::NEXT_NAME);
            self.emit(Op::Next(Some(name)));
            self.charge(cost::NEXT_ENDS);
            if !self.accept(b',') {
                return Ok(());
            }
            self.charge(cost::NEXT + cost::NEXT_FURTHER_NAME);
        }
    }

    pub(super) fn open_do(&mut self) -> Result<()> {
        let start = self.here();
        let test = self.test(cost::DO, cost::DO_WITH_CONDITION)?;
        self.emit(Op::Do { test, start, end: self.here() });
        Ok(())
    }

    pub(super) fn do_again(&mut self) -> Result<()> {
        self.charge(cost::LOOP_REPEATS);
        self.open_do()
    }

    pub(super) fn close_do(&mut self) -> Result<()> {
        let test = self.test(cost::LOOP, cost::LOOP_WITH_CONDITION)?;
        self.emit(Op::Loop(test));
        Ok(())
    }

    pub(super) fn exit(&mut self) -> Result<()> {
        self.charge(cost::EXIT);
        self.emit(Op::PopDo);
        self.require_end()?;
        self.emit(Op::LeaveLoop(self.here()));
        Ok(())
    }

    fn test(&mut self, cost_without: Cycles, cost_with: Cycles) -> Result<Test> {
        if self.at_end() {
            self.charge(cost_without);
            return Ok(Test::Always);
        }
        self.charge(cost_with);
        let is_until = self.accept(token::UNTIL);
        if !is_until {
            self.expect(token::WHILE)?;
        }
        self.expression()?;
        Ok(if is_until { Test::Until } else { Test::While })
    }
}
