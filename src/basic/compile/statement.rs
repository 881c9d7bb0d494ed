//! Which statement a token starts.

use super::{Command, Compiler, Op};
use crate::cost::statements as cost;
use crate::error::{Error, Result};
use crate::token::*;

impl Compiler<'_> {
    /// After THEN or ELSE, which is a `branch`, a line number alone is a statement too.
    pub(super) fn statement(&mut self, mut branch: bool) -> Result<()> {
        // IF is a prefix, so a line full of them needs no recursion.
        while !self.at_end() {
            let first = self.peek();
            if branch && first.is_ascii_digit() {
                self.charge(cost::THEN_LINE_NUMBER);
                return self.jump(GOTO);
            }
            if self.modes.tracing {
                self.emit(Op::Trace);
            }
            if first < END {
                return self.assignment();
            }
            self.blame(self.rest);
            self.advance();
            if first != IF {
                return self.keyword(first);
            }
            self.condition()?;
            branch = true;
        }
        Ok(())
    }

    fn keyword(&mut self, token: u8) -> Result<()> {
        let place = self.blamed.take();
        match token {
            LET => {
                self.charge(cost::LET);
                self.assignment()
            }
            MID => self.overwrite(),
            DIM => self.dimension(),
            DEF => self.define(),
            REM | ELSE | DATA => {
                self.charge(if token == DATA { cost::DATA } else { cost::REM });
                self.skip(if token == DATA { Self::end_of_statement } else { Self::end_of_line });
                Ok(())
            }

            GOTO | GOSUB => self.jump(token),
            GO => self.expect(TO).and_then(|()| self.jump(GOTO)),
            RETURN => self.return_from_gosub(),
            ON => self.on(),
            FOR => self.open_for(),
            NEXT => self.next(),
            DO => self.open_do(),
            LOOP => self.close_do(),
            EXIT => self.exit(),

            PRINT => self.print(),
            PUDEF => self.define_symbols(),
            READ => self.read_data(),
            INPUT => self.input(),
            GET => self.get(),
            RESTORE => self.restore(),

            OPEN | CLOSE | CMD | PRINT_FILE | INPUT_FILE => self.file_statement(token),
            LOAD | SAVE | VERIFY | DIRECTORY..=BACKUP => self.file_statement(token),

            POKE => self.poke(),
            SYS => self.sys(),
            WAIT => self.wait(),
            SOUND => self.sound(),
            VOL => self.volume(),
            KEY => self.key(),

            GRAPHIC | COLOR | SCNCLR | CHAR | SCALE => self.graphics_statement(token),
            DRAW | LOCATE | BOX | CIRCLE | PAINT | SSHAPE | GSHAPE => self.drawing_statement(token),

            TRAP => self.trap(),
            RESUME => self.resume(),
            TRON | TROFF => self.simple(0, Command::SetTrace(token == TRON)),
            RUN => self.run(),
            END => self.alone(0, Command::End),
            STOP => self.alone(0, Command::Stop),
            CONT => self.alone(0, Command::Continue),
            CLR => self.alone(0, Command::Clear),
            NEW => self.alone(0, Command::New),
            HELP => self.simple(0, Command::Help),
            LIST => self.list(),
            DELETE => self.delete(),
            RENUMBER => self.renumber(),
            AUTO => self.auto(),

            MONITOR => self.unsupported("MONITOR"),
            _ => {
                self.blamed = place;
                Err(Error::Syntax)
            }
        }
    }
}
