//! Compiling the statements that use files and the disk drive.

use super::console::Targets;
use super::{Command, Compiler, Op};
use crate::cost::files as cost;
use crate::error::Result;
use crate::syntax::{Argument, DiskArgument, PrintItem, Punctuated, Required, Statement, Takes};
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

impl Compiler<'_> {
    /// OPEN, CLOSE, LOAD, SAVE or VERIFY.
    pub(super) fn file_command(&mut self, token: u8, arguments: &[Argument]) -> Result<()> {
        self.charge(cost::STATEMENT);
        if token == CLOSE {
            return self.arguments(arguments).map(|()| self.file_op(FileOp::Do(CLOSE)));
        }
        self.file_op(FileOp::NewRequest);
        let op =
            if token == OPEN { self.open(arguments)? } else { self.transfer(token, arguments)? };
        self.file_op(op);
        self.file_op(FileOp::AwaitTape);
        Ok(())
    }

    fn file_op(&mut self, op: FileOp) {
        self.emit(Op::File(op));
    }

    /// The file, the device, the secondary address and the name.
    fn open(&mut self, arguments: &[Argument]) -> Result<FileOp> {
        self.argument(&arguments[0])?;
        self.argument_or(&arguments[1], 1)?;
        let has_address = self.argument(&arguments[2])?;
        self.file_name(&arguments[3])?;
        Ok(if has_address { FileOp::Do(OPEN) } else { FileOp::OpenByDefault })
    }

    /// The name, the device and the secondary address.
    fn transfer(&mut self, token: u8, arguments: &[Argument]) -> Result<FileOp> {
        self.file_name(&arguments[0])?;
        self.argument_or(&arguments[1], 1)?;
        self.argument_or(&arguments[2], 0)?;
        Ok(FileOp::Do(token))
    }

    fn file_name(&mut self, name: &Argument) -> Result<()> {
        if self.argument(name)? {
            self.file_op(FileOp::Name);
        }
        Ok(())
    }

    /// CMD is a PRINT# that leaves its file selected.
    pub(super) fn print_to_file(
        &mut self,
        file: &Punctuated,
        items: &[PrintItem],
        statement: &Statement,
    ) -> Result<()> {
        self.charge(cost::STATEMENT);
        self.punctuated_byte(file)?;
        self.file_op(FileOp::SelectOutput);
        self.print(items, statement)?;
        if statement.keyword == Some(PRINT_FILE) {
            self.file_op(FileOp::Deselect);
        }
        Ok(())
    }

    pub(super) fn input_from_file(&mut self, file: &Punctuated, targets: &Targets) -> Result<()> {
        self.charge(cost::STATEMENT);
        self.read_from_file(file, |compiler| compiler.input_items(targets))
    }

    pub(super) fn read_from_file(
        &mut self,
        file: &Punctuated,
        items: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.read_up_to(&file.value)?;
        self.emit_command(0, Command::RequireProgram);
        self.punctuated_byte(file)?;
        self.file_op(FileOp::SelectInput);
        items(self)?;
        self.file_op(FileOp::Deselect);
        Ok(())
    }

    pub(super) fn disk_statement(
        &mut self,
        token: u8,
        arguments: &[Required<DiskArgument>],
    ) -> Result<()> {
        self.charge(cost::STATEMENT);
        self.file_op(FileOp::NewRequest);
        for argument in arguments {
            let argument = self.required(argument)?;
            let op = self.disk_argument(argument, token == DSAVE)?;
            self.file_op(op);
        }
        self.file_op(FileOp::Do(token));
        if token == DIRECTORY {
            self.file_op(FileOp::ShowDirectory);
        }
        Ok(())
    }

    /// Evaluates it, and gives the op that takes it.
    fn disk_argument(&mut self, argument: &DiskArgument, may_replace: bool) -> Result<FileOp> {
        let (tree, takes, op) = match *argument {
            DiskArgument::Name { side, ref name } => {
                (name, Takes::String, FileOp::DiskName { side, may_replace })
            }
            DiskArgument::Drive { side, ref number } => {
                (number, Takes::DRIVE, FileOp::Drive { side })
            }
            DiskArgument::Unit(ref number) => (number, Takes::UNIT, FileOp::Unit),
            DiskArgument::Id(id, span) => {
                self.read_to(span.end);
                return Ok(FileOp::Id(id));
            }
        };
        self.value(tree, takes).map(|_| op)
    }
}
