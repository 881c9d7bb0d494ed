//! Compiling GRAPHIC, COLOR, SCNCLR, CHAR and SCALE. Each argument is checked as soon as it is read.

use super::{Compiler, Op};
use crate::cost::{Cycles, graphics as cost};
use crate::error::Result;
use crate::syntax::Argument;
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
    pub(super) fn graphics_command(&mut self, token: u8, arguments: &[Argument]) -> Result<()> {
        match token {
            GRAPHIC => self.graphic(&arguments[0], &arguments[1]),
            COLOR => self.colour(arguments),
            CHAR => self.characters(arguments),
            SCALE => {
                self.arguments(arguments).map(|()| self.graphics(cost::SCALE, GraphicsOp::Scale))
            }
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

    fn graphic(&mut self, mode: &Argument, clears: &Argument) -> Result<()> {
        self.argument_or(mode, 0)?;
        self.graphics(cost::GRAPHIC, GraphicsOp::Mode { frees: matches!(mode, Argument::Clr(_)) });
        self.extra_or(clears, 0)?;
        self.graphics(0, GraphicsOp::Clear);
        self.graphics(0, GraphicsOp::Rejoin);
        Ok(())
    }

    /// The source, the colour and its luminance.
    fn colour(&mut self, arguments: &[Argument]) -> Result<()> {
        self.arguments(&arguments[..2])?;
        self.extra_or(&arguments[2], 7)?;
        self.graphics(cost::COLOR, GraphicsOp::Colour);
        Ok(())
    }

    /// The source, the column and row, the text and whether it is reversed.
    fn characters(&mut self, arguments: &[Argument]) -> Result<()> {
        self.source(&arguments[0])?;
        self.arguments(&arguments[1..3])?;
        self.text(&arguments[3])?;
        self.extra_or(&arguments[4], 0)?;
        self.graphics(0, GraphicsOp::Char);
        Ok(())
    }

    pub(super) fn text(&mut self, text: &Argument) -> Result<()> {
        self.argument(text).map(|_| self.graphics(0, GraphicsOp::Text))
    }

    pub(super) fn source(&mut self, source: &Argument) -> Result<()> {
        self.argument_or(source, 1).map(|_| self.graphics(0, GraphicsOp::Source))
    }
}
