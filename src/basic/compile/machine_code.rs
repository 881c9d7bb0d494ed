//! Compiling SYS, USR and MONITOR, and the expressions that machine code asks BASIC to evaluate.

use super::{Command, Compiler, Op};
use crate::cost::machine_code as cost;
use crate::error::Result;
use crate::syntax::{self, Argument, Takes, Type};

#[derive(Clone, Copy)]
pub enum MachineCode {
    Sys,
    Monitor,
    Usr {
        is_string: bool,
        depth: u8,
        text_pointer: u16,
    },
    /// Runs the processor from where it is.
    Run,
    /// Ends an expression, and hands its value to the routine that asked for it.
    Evaluated {
        is_string: bool,
    },
}

impl Compiler<'_> {
    pub(super) fn sys(&mut self, arguments: &[Argument]) -> Result<()> {
        self.with(arguments, cost::SYS, Command::MachineCode(MachineCode::Sys))
    }

    /// It takes either type, and it is for the routine to make the result a number.
    pub(super) fn usr(&mut self, argument: Type, depth: u8, end: usize) -> (Op, Type) {
        self.charge(cost::USR);
        let (is_string, text_pointer) = (argument == Type::String, self.address_of(end));
        let call = MachineCode::Usr { is_string, depth, text_pointer };
        (Op::Command(Command::MachineCode(call)), Type::Number)
    }

    pub(super) fn argument_for_machine_code(&mut self) -> Result<()> {
        let argument = syntax::expression(self.line, 0);
        self.read_first(argument.span.start);
        let is_string = self.value(&argument, Takes::Anything)? == Type::String;
        self.simple(0, Command::MachineCode(MachineCode::Evaluated { is_string }))
    }
}
