//! Compiling PRINT USING and PUDEF.

use super::{Compiler, Op};
use crate::cost::using as cost;
use crate::error::Result;
use crate::syntax::{Argument, Expression, Takes, Type};

#[derive(Clone, Copy)]
pub enum UsingOp {
    Begin,
    Item { is_number: bool },
    End,
    Define,
}

impl Compiler<'_> {
    pub(super) fn print_using(&mut self, format: &Expression, values: &[Expression]) -> Result<()> {
        self.value(format, Takes::String)?;
        self.emit(Op::Using(UsingOp::Begin));
        for value in values {
            let is_number = self.value(value, Takes::Anything)? == Type::Number;
            self.emit(Op::Using(UsingOp::Item { is_number }));
        }
        self.charge(cost::USING);
        self.emit(Op::Using(UsingOp::End));
        Ok(())
    }

    pub(super) fn define_symbols(&mut self, arguments: &[Argument]) -> Result<()> {
        self.arguments(arguments)?;
        self.charge(cost::PUDEF);
        self.emit(Op::Using(UsingOp::Define));
        Ok(())
    }
}
