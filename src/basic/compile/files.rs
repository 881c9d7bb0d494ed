//! Compiling the statements that use files and the disk drive.

use super::{Command, Compiler, Op, Source};
use crate::cost::files as cost;
use crate::error::{Error, Result, require};
use crate::token::*;

/// The ops of these statements. Most gather a request, which one of the others then carries out.
#[derive(Clone, Copy)]
pub enum FileOp {
    NewRequest,
    /// Takes the name of LOAD, SAVE, VERIFY or OPEN.
    Name,
    /// Takes a disk statement's name: 0 before any TO, and 1 after it.
    DiskName {
        side: u8,
        may_replace: bool,
    },
    Drive {
        side: u8,
    },
    Unit,
    Id([u8; 2]),
    /// Carries out the statement with this token.
    Do(u8),
    /// Opens a file with the secondary address that its device has by default.
    OpenByDefault,
    AwaitTape,
    ShowDirectory,
    SelectInput,
    SelectOutput,
    Deselect,
}

/// What a disk statement can be given, as bits.
const NAME: u8 = 1;
const DRIVE: u8 = 2;
const SECOND_NAME: u8 = NAME << 2;
const SECOND_DRIVE: u8 = DRIVE << 2;
const UNIT: u8 = 16;
const ID: u8 = 32;

impl Compiler<'_> {
    pub(super) fn file_statement(&mut self, token: u8) -> Result<()> {
        self.charge(cost::STATEMENT);
        match token {
            PRINT_FILE | CMD => return self.print_to_file(token),
            INPUT_FILE => return self.read_from_file(Self::input_items),
            CLOSE => self.byte()?,
            OPEN => return self.open(),
            LOAD | SAVE | VERIFY => self.transfer_arguments()?,
            _ => self.disk_arguments(token)?,
        }
        self.file_op(FileOp::Do(token));
        match token {
            LOAD | SAVE | VERIFY => self.file_op(FileOp::AwaitTape),
            DIRECTORY => self.file_op(FileOp::ShowDirectory),
            _ => {}
        }
        Ok(())
    }

    /// What follows `get#`.
    pub(super) fn get_from_file(&mut self, waits: bool) -> Result<()> {
        self.read_from_file(|compiler| compiler.items(Source::Key { waits }))
    }

    fn file_op(&mut self, op: FileOp) {
        self.emit(Op::File(op));
    }

    /// CMD is a PRINT# that leaves its file selected.
    fn print_to_file(&mut self, token: u8) -> Result<()> {
        self.byte()?;
        self.has_more()?;
        self.file_op(FileOp::SelectOutput);
        self.print()?;
        if token == PRINT_FILE {
            self.file_op(FileOp::Deselect);
        }
        Ok(())
    }

    fn read_from_file(&mut self, items: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.emit_command(0, Command::RequireProgram);
        self.byte()?;
        self.expect(b',')?;
        self.file_op(FileOp::SelectInput);
        items(self)?;
        self.file_op(FileOp::Deselect);
        Ok(())
    }

    fn open(&mut self) -> Result<()> {
        self.file_op(FileOp::NewRequest);
        self.byte()?;
        self.optional_byte(1)?;
        let mut op = FileOp::OpenByDefault;
        if self.has_more()? {
            self.byte()?;
            op = FileOp::Do(OPEN);
        }
        if self.has_more()? {
            self.string()?;
            self.file_op(FileOp::Name);
        }
        self.file_op(op);
        self.file_op(FileOp::AwaitTape);
        Ok(())
    }

    /// The name, the device and the secondary address.
    fn transfer_arguments(&mut self) -> Result<()> {
        self.file_op(FileOp::NewRequest);
        if !self.at_end() {
            self.string()?;
            self.file_op(FileOp::Name);
        }
        self.optional_byte(1)?;
        self.optional_byte(0)
    }

    fn optional_byte(&mut self, default: u16) -> Result<()> {
        if self.has_more()? {
            return self.byte();
        }
        self.emit(Op::Whole(default));
        Ok(())
    }

    /// Passes the comma before another argument, if the statement has not ended.
    fn has_more(&mut self) -> Result<bool> {
        if self.at_end() { Ok(false) } else { self.expect(b',').map(|()| true) }
    }

    /// They come in any order: `directory d0,u(8),"c*"`.
    fn disk_arguments(&mut self, token: u8) -> Result<()> {
        let (needed, optional) = match token {
            DIRECTORY => (0, NAME | DRIVE),
            COLLECT => (0, DRIVE),
            HEADER => (NAME | DRIVE, ID),
            RENAME => (NAME | SECOND_NAME, DRIVE),
            COPY => (NAME | SECOND_NAME, DRIVE | SECOND_DRIVE),
            BACKUP => (DRIVE | SECOND_DRIVE, 0),
            _ => (NAME, DRIVE),
        };
        self.file_op(FileOp::NewRequest);
        let (mut given, mut side) = (0, 0);
        while !self.at_end() {
            let argument = self.disk_argument(side, token == DSAVE)?;
            require(argument & !given & (needed | optional | UNIT) != 0, Error::Syntax)?;
            given |= argument;
            if side == 0 && self.accept(TO) {
                side = 1;
            } else if self.peek() == ON || !self.has_more()? {
                continue;
            }
            require(!self.at_end(), Error::Syntax)?;
        }
        require(given & needed == needed, Error::Syntax)
    }

    /// Returns the bit for the argument that it finds.
    fn disk_argument(&mut self, side: u8, may_replace: bool) -> Result<u8> {
        let (op, argument) = if matches!(self.peek(), b'"' | b'(') {
            self.string()?;
            (FileOp::DiskName { side, may_replace }, NAME << (2 * side))
        } else if self.accept(b'D') {
            self.disk_number(0, 1)?;
            (FileOp::Drive { side }, DRIVE << (2 * side))
        } else if let [b'I', first, second, rest @ ..] = self.rest {
            self.read_to(crate::basic::parse::lexeme::after_spaces(rest));
            (FileOp::Id([*first, *second]), ID)
        } else {
            self.accept(ON);
            self.expect(b'U')?;
            self.disk_number(3, 31)?;
            (FileOp::Unit, UNIT)
        };
        self.file_op(op);
        Ok(argument)
    }

    fn disk_number(&mut self, least: u8, most: u8) -> Result<()> {
        require(matches!(self.peek(), b'0'..=b'9' | b'('), Error::Syntax)?;
        self.byte_in(least, most)
    }
}
