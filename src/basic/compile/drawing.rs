//! Compiling the statements that draw on the bitmap, and the points that they take.

use super::expression::Type;
use super::{Compiler, Op};
use crate::cost::{Cycles, expressions, graphics as cost};
use crate::error::Result;
use crate::token::*;

const DEFAULT_CIRCLE_STEP: u8 = 2;

/// The ops of these statements. A point is two numbers on the stack of whole numbers.
#[derive(Clone, Copy)]
pub enum DrawingOp {
    RequireBitmap,
    Coordinate,
    /// Makes a point of two coordinates. Each may be relative to the pixel cursor.
    Cartesian([bool; 2]),
    /// Makes a point of a distance and an angle.
    Polar,
    Cursor,
    Locate,
    /// Moves the pixel cursor to the start of the arc.
    PlaceCircle {
        is_round: bool,
    },
    Save,

    // These begin a job, and `Work` does it.
    Plot,
    Line,
    Box,
    Circle,
    Paint,
    Stamp,
    Work,
}

impl Compiler<'_> {
    pub(super) fn drawing_statement(&mut self, token: u8) -> Result<()> {
        self.drawing(0, DrawingOp::RequireBitmap);
        match token {
            DRAW => self.draw(),
            BOX => self.draw_box(),
            CIRCLE => self.circle(),
            PAINT => self.paint(),
            SSHAPE => self.save_shape(),
            GSHAPE => self.stamp_shape(),
            _ => self.point().map(|()| self.drawing(cost::LOCATE, DrawingOp::Locate)),
        }
    }

    fn drawing(&mut self, cycles: Cycles, op: DrawingOp) {
        self.charge(cycles);
        self.emit(Op::Drawing(op));
    }

    fn job(&mut self, cycles: Cycles, op: DrawingOp) -> Result<()> {
        self.drawing(cycles, op);
        self.drawing(0, DrawingOp::Work);
        Ok(())
    }

    /// Each piece is drawn before the next is read.
    fn draw(&mut self) -> Result<()> {
        self.charge(cost::DRAW);
        self.source(self.peek() == TO)?;
        loop {
            let op = match self.peek() {
                b',' => DrawingOp::Plot,
                TO => DrawingOp::Line,
                _ => return Ok(()),
            };
            self.advance();
            self.point()?;
            self.job(0, op)?;
        }
    }

    fn draw_box(&mut self) -> Result<()> {
        self.source(false)?;
        self.expect(b',')?;
        self.point()?;
        self.point_or_cursor()?;
        self.word_or_zero()?;
        self.byte_or(0, 0, 1)?;
        self.job(cost::BOX, DrawingOp::Box)
    }

    fn circle(&mut self) -> Result<()> {
        self.source(false)?;
        self.point_or_cursor()?;
        self.word_or_zero()?;
        let is_round = !self.word_or_zero()?;
        for _start_end_and_rotation in 0..3 {
            self.word_or_zero()?;
        }
        self.drawing(cost::CIRCLE, DrawingOp::PlaceCircle { is_round });
        self.byte_or(DEFAULT_CIRCLE_STEP, 1, u8::MAX)?;
        self.job(0, DrawingOp::Circle)
    }

    fn paint(&mut self) -> Result<()> {
        self.source(false)?;
        self.point_or_cursor()?;
        self.drawing(0, DrawingOp::Locate);
        self.byte_or(0, 0, 1)?;
        self.job(cost::PAINT, DrawingOp::Paint)
    }

    fn save_shape(&mut self) -> Result<()> {
        let target = self.target()?;
        Type::of(target.name).must_be(Type::String)?;
        self.expect(b',')?;
        self.point()?;
        self.point_or_cursor()?;
        self.drawing(cost::SSHAPE, DrawingOp::Save);
        self.store(target);
        Ok(())
    }

    fn stamp_shape(&mut self) -> Result<()> {
        self.text()?;
        self.point_or_cursor()?;
        self.byte_or(0, 0, 4)?;
        self.job(cost::GSHAPE, DrawingOp::Stamp)
    }

    /// `x,y` or `distance;angle`.
    fn point(&mut self) -> Result<()> {
        let x_is_relative = self.coordinate()?;
        if self.accept(b';') {
            self.word()?;
            self.drawing(cost::POLAR, DrawingOp::Polar);
        } else {
            self.expect(b',')?;
            let y_is_relative = self.coordinate()?;
            self.drawing(0, DrawingOp::Cartesian([x_is_relative, y_is_relative]));
        }
        Ok(())
    }

    /// True if it is relative. Only the text decides that: `-5` is, but `(-5)` is not.
    fn coordinate(&mut self) -> Result<bool> {
        let is_relative = matches!(self.peek(), PLUS | MINUS);
        self.number()?;
        self.drawing(0, DrawingOp::Coordinate);
        Ok(is_relative)
    }

    /// An omitted point is one empty place, not two: `circle1,,20`.
    fn point_or_cursor(&mut self) -> Result<()> {
        if self.is_given()? {
            return self.point();
        }
        self.drawing(0, DrawingOp::Cursor);
        Ok(())
    }

    /// True if it was given.
    fn word_or_zero(&mut self) -> Result<bool> {
        let is_given = self.is_given()?;
        if is_given {
            self.charge(expressions::EXTRA_ARGUMENT);
            self.word()?;
        } else {
            self.emit(Op::Whole(0));
        }
        Ok(is_given)
    }
}
