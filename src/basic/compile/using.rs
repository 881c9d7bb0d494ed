//! Compiling PRINT USING and PUDEF.

use super::expression::Type;
use super::{Compiler, Op, Print};
use crate::cost::using as cost;
use crate::error::Result;

#[derive(Clone, Copy)]
pub enum UsingOp {
    Begin,
    Item { is_number: bool },
    End,
    Define,
}

impl Compiler<'_> {
    /// What follows the word USING. It is the last thing in its PRINT.
    pub(super) fn print_using(&mut self) -> Result<()> {
        self.string()?;
        self.emit(Op::Using(UsingOp::Begin));
        self.expect(b';')?;
        loop {
            let found = self.expression()?;
            self.emit(Op::Using(UsingOp::Item { is_number: found == Type::Number }));
            if !self.accept(b',') {
                break;
            }
        }
        self.charge(cost::USING);
        self.emit(Op::Using(UsingOp::End));
        if !self.accept(b';') {
            self.emit(Op::Print(Print::Return));
        }
        Ok(())
    }

    pub(super) fn define_symbols(&mut self) -> Result<()> {
        self.string()?;
        self.charge(cost::PUDEF);
        self.emit(Op::Using(UsingOp::Define));
        Ok(())
    }
}
