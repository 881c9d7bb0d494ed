//! Compiling the statements that only gather arguments for one op.

use super::{Command, Compiler, Op};
use crate::cost::{Cycles, expressions, prompt, statements as cost};
use crate::error::{Error, Result, require};
use crate::token;

const LOUDEST: u8 = 8;
const RENUMBER_DEFAULTS: [u16; 3] = [10, 10, 0];

impl Compiler<'_> {
    pub(super) fn simple(&mut self, cycles: Cycles, command: Command) -> Result<()> {
        self.emit_command(cycles, command);
        Ok(())
    }

    /// Most statements act before junk after them is seen. These do nothing if there is any.
    pub(super) fn alone(&mut self, cycles: Cycles, command: Command) -> Result<()> {
        if self.at_end() {
            self.emit_command(cycles, command);
        }
        Ok(())
    }

    pub(super) fn poke(&mut self) -> Result<()> {
        self.word()?;
        self.expect(b',')?;
        self.byte()?;
        self.charge(cost::POKE);
        self.emit(Op::Poke);
        Ok(())
    }

    pub(super) fn wait(&mut self) -> Result<()> {
        self.word()?;
        self.expect(b',')?;
        self.byte()?;
        if self.at_end() {
            self.emit(Op::Whole(0));
        } else {
            self.charge(expressions::EXTRA_ARGUMENT);
            self.expect(b',')?;
            self.byte()?;
        }
        self.simple(cost::WAIT, Command::Wait)
    }

    pub(super) fn sound(&mut self) -> Result<()> {
        self.byte_in(1, 3)?;
        self.expect(b',')?;
        self.word()?;
        self.emit_command(0, Command::CheckFrequency);
        self.expect(b',')?;
        self.word()?;
        self.simple(cost::SOUND, Command::Sound)
    }

    pub(super) fn volume(&mut self) -> Result<()> {
        self.byte_in(0, LOUDEST)?;
        self.simple(cost::VOL, Command::Volume)
    }

    pub(super) fn key(&mut self) -> Result<()> {
        if self.at_end() {
            return self.simple(cost::KEY, Command::ListKeys);
        }
        self.byte_in(1, 8)?;
        self.expect(b',')?;
        self.string()?;
        self.simple(cost::KEY, Command::DefineKey)
    }

    pub(super) fn trap(&mut self) -> Result<()> {
        self.emit_command(cost::TRAP, Command::RequireProgram);
        if self.at_end() {
            return self.simple(0, Command::Untrap);
        }
        self.word()?;
        self.simple(0, Command::Trap)
    }

    pub(super) fn resume(&mut self) -> Result<()> {
        self.emit_command(0, Command::RequireProgram);
        self.emit_command(0, Command::RequireError);
        if self.at_end() {
            return self.simple(cost::RESUME, Command::Resume);
        }
        if self.accept(token::NEXT) {
            return self.simple(cost::RESUME_NEXT, Command::ResumeNext);
        }
        require(self.peek().is_ascii_digit(), Error::Syntax)?;
        self.word()?;
        self.simple(cost::RESUME, Command::ResumeLine)
    }

    /// With anything after it, RUN is CLR and GOTO: `run"x"` means line 0.
    pub(super) fn run(&mut self) -> Result<()> {
        if self.at_end() {
            return self.simple(cost::RUN, Command::Run);
        }
        self.emit_command(0, Command::Clear);
        self.jump(token::GOTO)
    }

    pub(super) fn list(&mut self) -> Result<()> {
        self.line_range()?;
        self.emit_command(0, Command::BeginList);
        self.simple(0, Command::List)
    }

    pub(super) fn delete(&mut self) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        require(!self.at_end(), Error::Syntax)?;
        self.line_range()?;
        self.simple(prompt::DELETE, Command::Delete)
    }

    pub(super) fn renumber(&mut self) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        for (index, default) in RENUMBER_DEFAULTS.into_iter().enumerate() {
            if index > 0 && !self.at_end() {
                self.expect(b',')?;
            }
            let number = if self.peek().is_ascii_digit() { self.line_number()? } else { default };
            self.emit(Op::Whole(number));
        }
        self.simple(0, Command::Renumber)
    }

    pub(super) fn auto(&mut self) -> Result<()> {
        self.emit_command(0, Command::RequireDirectMode);
        let step = self.line_number()?;
        self.emit(Op::Whole(step));
        self.simple(0, Command::Auto)
    }

    /// `n`, `n-`, `-m`, `n-m`, `-` or nothing.
    fn line_range(&mut self) -> Result<()> {
        let is_empty = self.at_end();
        let first = self.line_number()?;
        let last = match self.accept(token::MINUS) {
            true if self.peek().is_ascii_digit() => self.line_number()?,
            false if !is_empty => first,
            _ => u16::MAX,
        };
        self.emit(Op::Whole(first));
        self.emit(Op::Whole(last));
        self.require_end()
    }
}
