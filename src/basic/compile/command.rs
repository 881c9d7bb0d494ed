//! Compiling the statements that only gather arguments for one op.

use super::{Command, Compiler, MachineCode, Op};
use crate::cost::{Cycles, expressions, prompt, statements as cost};
use crate::error::{Error, Result, require};
use crate::syntax::{
    Argument, Expression, LineNumber, LineRange, Node, Required, Resume, Statement, Takes,
};
use crate::token::*;

const RENUMBER_DEFAULTS: [u16; 3] = [10, 10, 0];

impl Compiler<'_> {
    /// The tree has an entry for each argument that the command can take.
    pub(super) fn command(
        &mut self,
        token: u8,
        arguments: &[Argument],
        statement: &Statement,
    ) -> Result<()> {
        match token {
            // Most statements act before junk after them is seen. These do nothing if there is any.
            END | STOP | CONT | CLR | NEW if statement.junk.is_some() => Ok(()),
            END => self.simple(0, Command::End),
            STOP => self.simple(0, Command::Stop),
            CONT => self.simple(0, Command::Continue),
            CLR => self.simple(0, Command::Clear),
            NEW => self.simple(0, Command::New),
            TRON | TROFF => self.simple(0, Command::SetTrace(token == TRON)),
            HELP => self.simple(0, Command::Help),
            MONITOR => self.simple(0, Command::MachineCode(MachineCode::Monitor)),

            POKE => self.poke(arguments),
            SYS => self.sys(arguments),
            WAIT => self.wait(arguments),
            SOUND => self.sound(arguments),
            VOL => self.with(arguments, cost::VOL, Command::Volume),
            KEY if arguments.is_empty() => self.simple(cost::KEY, Command::ListKeys),
            KEY => self.with(arguments, cost::KEY, Command::DefineKey),
            PUDEF => self.define_symbols(arguments),

            OPEN | CLOSE | LOAD | SAVE | VERIFY => self.file_command(token, arguments),
            GRAPHIC | COLOR | SCNCLR | CHAR | SCALE => self.graphics_command(token, arguments),
            _ => self.drawing_command(token, arguments),
        }
    }

    /// Evaluates an argument, and tells whether it was given.
    pub(super) fn argument(&mut self, argument: &Argument) -> Result<bool> {
        match argument {
            Argument::Value(tree, takes) => _ = self.value(tree, *takes)?,
            Argument::Point(point) => self.point(point)?,
            Argument::Target(variable) => _ = self.target(variable)?,
            Argument::Clr(word) => self.read_to(word.end),
            Argument::Omitted(at) => self.read_to(*at),
        }
        Ok(!matches!(argument, Argument::Clr(_) | Argument::Omitted(_)))
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) -> Result<()> {
        arguments.iter().try_for_each(|argument| self.argument(argument).map(drop))
    }

    pub(super) fn argument_or(&mut self, argument: &Argument, default: u16) -> Result<bool> {
        let is_given = self.argument(argument)?;
        if !is_given {
            self.emit(Op::Whole(default));
        }
        Ok(is_given)
    }

    /// An argument of the graphics statements that takes longer if it is there.
    pub(super) fn extra_or(&mut self, argument: &Argument, default: u16) -> Result<bool> {
        if matches!(argument, Argument::Value(tree, _) if tree.node != Node::Missing) {
            self.charge(expressions::EXTRA_ARGUMENT);
        }
        self.argument_or(argument, default)
    }

    pub(super) fn simple(&mut self, cycles: Cycles, command: Command) -> Result<()> {
        self.emit_command(cycles, command);
        Ok(())
    }

    pub(super) fn with(
        &mut self,
        arguments: &[Argument],
        cycles: Cycles,
        command: Command,
    ) -> Result<()> {
        self.arguments(arguments)?;
        self.simple(cycles, command)
    }

    fn poke(&mut self, arguments: &[Argument]) -> Result<()> {
        self.arguments(arguments)?;
        self.charge(cost::POKE);
        self.emit(Op::Poke);
        Ok(())
    }

    fn wait(&mut self, arguments: &[Argument]) -> Result<()> {
        let (address_and_mask, flips) = (&arguments[..2], &arguments[2]);
        self.arguments(address_and_mask)?;
        if !matches!(flips, Argument::Omitted(_)) {
            self.charge(expressions::EXTRA_ARGUMENT);
        }
        self.argument_or(flips, 0)?;
        self.simple(cost::WAIT, Command::Wait)
    }

    fn sound(&mut self, arguments: &[Argument]) -> Result<()> {
        let (voice_and_frequency, duration) = arguments.split_at(2);
        self.with(voice_and_frequency, 0, Command::CheckFrequency)?;
        self.with(duration, cost::SOUND, Command::Sound)
    }

    pub(super) fn trap(&mut self, line: Option<&Expression>) -> Result<()> {
        self.emit_command(cost::TRAP, Command::RequireProgram);
        let Some(line) = line else { return self.simple(0, Command::Untrap) };
        self.value(line, Takes::Line)?;
        self.simple(0, Command::Trap)
    }

    pub(super) fn resume(&mut self, at: &Resume, statement: &Statement) -> Result<()> {
        self.emit_command(0, Command::RequireProgram);
        self.emit_command(0, Command::RequireError);
        match at {
            Resume::Same => self.simple(cost::RESUME, Command::Resume),
            Resume::Next => {
                self.read_to(statement.end_of_form());
                self.simple(cost::RESUME_NEXT, Command::ResumeNext)
            }
            Resume::Line(line) => {
                self.value(line, Takes::Line)?;
                self.simple(cost::RESUME, Command::ResumeLine)
            }
        }
    }

    /// With a line, RUN is CLR and GOTO.
    pub(super) fn run(
        &mut self,
        line: Option<&Required<LineNumber>>,
        statement: &Statement,
    ) -> Result<()> {
        let Some(line) = line else { return self.simple(cost::RUN, Command::Run) };
        self.emit_command(0, Command::Clear);
        self.jump(line, false, statement)
    }

    pub(super) fn list(&mut self, range: &LineRange, statement: &Statement) -> Result<()> {
        self.line_range(range, statement)?;
        self.emit_command(0, Command::BeginList);
        self.simple(0, Command::List)
    }

    pub(super) fn delete(&mut self, range: &LineRange, statement: &Statement) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        self.line_range(range, statement)?;
        self.simple(prompt::DELETE, Command::Delete)
    }

    pub(super) fn renumber(&mut self, numbers: &[Required<LineNumber>; 3]) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        for (number, default) in numbers.iter().zip(RENUMBER_DEFAULTS) {
            let number = self.line_number_or(number, default)?;
            self.emit(Op::Whole(number));
        }
        self.simple(0, Command::Renumber)
    }

    pub(super) fn auto(&mut self, step: &Required<LineNumber>) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        let step = self.line_number_or(step, 0)?;
        self.emit(Op::Whole(step));
        self.simple(0, Command::Auto)
    }

    fn line_range(&mut self, range: &LineRange, statement: &Statement) -> Result<()> {
        let first = self.line_number(&range.first)?;
        let last = match &range.last {
            Some(last) => self.line_number_or(last, u16::MAX)?,
            None if first.span.is_empty() && statement.junk.is_none() => u16::MAX,
            None => first.number,
        };
        self.emit(Op::Whole(first.number));
        self.emit(Op::Whole(last));
        require(statement.junk.is_none(), Error::Syntax)
    }

    fn line_number_or(&mut self, line: &Required<LineNumber>, default: u16) -> Result<u16> {
        self.line_number(line).map(|line| if line.span.is_empty() { default } else { line.number })
    }
}
