//! Compiling GRAPHIC, COLOR, SCNCLR, CHAR and SCALE. Each argument is checked as soon as it is read.

use super::{Compiler, Op};
use crate::cost::{Cycles, expressions, graphics as cost};
use crate::error::Result;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::token::*;

/// The ops of these statements. Their arguments are on the stack of whole numbers.
#[derive(Clone, Copy)]
pub enum GraphicsOp {
    /// Selects a mode, and leaves the distance by which that moved the program.
    Mode {
        frees: bool,
    },
    /// Clears the screen, if its argument is 1.
    Clear,
    /// Ends a statement whose text may have moved.
    Rejoin,
    Colour,
    Scale,
    Source,
    /// Releases a string, and leaves its address and length.
    Text,
    Char,
}

impl Compiler<'_> {
    pub(super) fn graphics_statement(&mut self, token: u8) -> Result<()> {
        match token {
            GRAPHIC => self.graphic(),
            COLOR => self.colour(),
            CHAR => self.characters(),
            SCALE => self.byte_in(0, 1).map(|()| self.graphics(cost::SCALE, GraphicsOp::Scale)),
            _ => {
                self.emit(Op::Whole(1));
                self.graphics(0, GraphicsOp::Clear);
                Ok(())
            }
        }
    }

    fn graphics(&mut self, cycles: Cycles, op: GraphicsOp) {
        self.charge(cycles);
        self.emit(Op::Graphics(op));
    }

    fn graphic(&mut self) -> Result<()> {
        let frees = self.accept(CLR);
        if frees {
            self.emit(Op::Whole(0));
        } else {
            self.byte_in(0, 4)?;
        }
        self.graphics(cost::GRAPHIC, GraphicsOp::Mode { frees });
        self.byte_or(0, 0, 1)?;
        self.graphics(0, GraphicsOp::Clear);
        self.graphics(0, GraphicsOp::Rejoin);
        Ok(())
    }

    fn colour(&mut self) -> Result<()> {
        self.byte_in(0, 4)?;
        self.expect(b',')?;
        self.byte_in(1, 16)?;
        self.byte_or(7, 0, 7)?;
        self.graphics(cost::COLOR, GraphicsOp::Colour);
        Ok(())
    }

    fn characters(&mut self) -> Result<()> {
        self.source(false)?;
        for count in [COLUMNS, ROWS] {
            self.expect(b',')?;
            self.byte_in(0, count - 1)?;
        }
        self.expect(b',')?;
        self.text()?;
        self.byte_or(0, 0, u8::MAX)?;
        self.graphics(0, GraphicsOp::Char);
        Ok(())
    }

    pub(super) fn text(&mut self) -> Result<()> {
        self.string().map(|()| self.graphics(0, GraphicsOp::Text))
    }

    pub(super) fn source(&mut self, is_omitted: bool) -> Result<()> {
        if is_omitted || self.at_end() || self.peek() == b',' {
            self.emit(Op::Whole(1));
        } else {
            self.byte()?;
        }
        self.graphics(0, GraphicsOp::Source);
        Ok(())
    }

    /// Passes the comma before an optional argument, and tells whether the argument is there.
    pub(super) fn is_given(&mut self) -> Result<bool> {
        if self.at_end() {
            return Ok(false);
        }
        self.expect(b',')?;
        Ok(self.peek() != b',')
    }

    pub(super) fn byte_or(&mut self, default: u8, least: u8, most: u8) -> Result<()> {
        if self.is_given()? {
            self.charge(expressions::EXTRA_ARGUMENT);
            return self.byte_in(least, most);
        }
        self.emit(Op::Whole(default.into()));
        Ok(())
    }
}
