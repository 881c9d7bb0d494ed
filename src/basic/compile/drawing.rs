//! Compiling the statements that draw on the bitmap, and the points that they take.

use super::{Compiler, Op};
use crate::cost::{Cycles, graphics as cost};
use crate::error::{Error, Result};
use crate::syntax::{Argument, Expression, Point, Stroke, Takes, Type};
use crate::token::*;

const DEFAULT_CIRCLE_STEP: u16 = 2;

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
    pub(super) fn drawing_command(&mut self, token: u8, arguments: &[Argument]) -> Result<()> {
        self.drawing(0, DrawingOp::RequireBitmap);
        match token {
            BOX => self.draw_box(arguments),
            CIRCLE => self.circle(arguments),
            PAINT => self.paint(arguments),
            SSHAPE => self.save_shape(arguments),
            GSHAPE => self.stamp_shape(arguments),
            _ => self.arguments(arguments).map(|()| self.drawing(cost::LOCATE, DrawingOp::Locate)),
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
    pub(super) fn draw(&mut self, source: &Argument, strokes: &[Stroke]) -> Result<()> {
        self.drawing(0, DrawingOp::RequireBitmap);
        self.charge(cost::DRAW);
        self.source(source)?;
        strokes.iter().try_for_each(|stroke| {
            self.point(&stroke.to)?;
            self.job(0, if stroke.is_line { DrawingOp::Line } else { DrawingOp::Plot })
        })
    }

    /// The source, two corners, the rotation and whether it is filled.
    fn draw_box(&mut self, arguments: &[Argument]) -> Result<()> {
        self.source(&arguments[0])?;
        self.argument(&arguments[1])?;
        self.point_or_cursor(&arguments[2])?;
        self.extra_or(&arguments[3], 0)?;
        self.extra_or(&arguments[4], 0)?;
        self.job(cost::BOX, DrawingOp::Box)
    }

    /// The source, the centre, two radii, three angles and the step.
    fn circle(&mut self, arguments: &[Argument]) -> Result<()> {
        self.source(&arguments[0])?;
        self.point_or_cursor(&arguments[1])?;
        self.extra_or(&arguments[2], 0)?;
        let is_round = !self.extra_or(&arguments[3], 0)?;
        for start_end_or_rotation in &arguments[4..7] {
            self.extra_or(start_end_or_rotation, 0)?;
        }
        self.drawing(cost::CIRCLE, DrawingOp::PlaceCircle { is_round });
        self.extra_or(&arguments[7], DEFAULT_CIRCLE_STEP)?;
        self.job(0, DrawingOp::Circle)
    }

    /// The source, the point and the mode.
    fn paint(&mut self, arguments: &[Argument]) -> Result<()> {
        self.source(&arguments[0])?;
        self.point_or_cursor(&arguments[1])?;
        self.drawing(0, DrawingOp::Locate);
        self.extra_or(&arguments[2], 0)?;
        self.job(cost::PAINT, DrawingOp::Paint)
    }

    fn save_shape(&mut self, arguments: &[Argument]) -> Result<()> {
        let [Argument::Target(target), corner, opposite] = arguments else {
            return Err(Error::Syntax);
        };
        let target = self.target(target)?;
        Type::of(target.name).must_be(Type::String)?;
        self.argument(corner)?;
        self.point_or_cursor(opposite)?;
        self.drawing(cost::SSHAPE, DrawingOp::Save);
        self.store(target);
        Ok(())
    }

    /// The shape, its corner and the mode.
    fn stamp_shape(&mut self, arguments: &[Argument]) -> Result<()> {
        self.text(&arguments[0])?;
        self.point_or_cursor(&arguments[1])?;
        self.extra_or(&arguments[2], 0)?;
        self.job(cost::GSHAPE, DrawingOp::Stamp)
    }

    pub(super) fn point(&mut self, point: &Point) -> Result<()> {
        let [first, second] = &point.coordinates;
        self.coordinate(first)?;
        if point.is_polar {
            self.value(second, Takes::Word)?;
            self.drawing(cost::POLAR, DrawingOp::Polar);
        } else {
            self.coordinate(second)?;
            self.drawing(0, DrawingOp::Cartesian(point.are_signed));
        }
        Ok(())
    }

    fn coordinate(&mut self, value: &Expression) -> Result<()> {
        self.value(value, Takes::Number).map(|_| self.drawing(0, DrawingOp::Coordinate))
    }

    fn point_or_cursor(&mut self, point: &Argument) -> Result<()> {
        if !self.argument(point)? {
            self.drawing(0, DrawingOp::Cursor);
        }
        Ok(())
    }
}
