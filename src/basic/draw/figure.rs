//! BOX and CIRCLE, which are both made of straight lines.

use super::{Angle, Pen, Point};
use crate::cost::{Cycles, graphics as cost};

const FULL_TURN: u16 = 360;

/// A box that has been turned about its middle.
pub struct Rectangle {
    /// Anticlockwise, from whichever has come round to the top left.
    corners: [Point; 4],
    /// The distance from its first side to the one opposite.
    breadth: u16,
    angle: Angle,
}

impl Rectangle {
    pub fn new(first: Point, second: Point, angle: Angle) -> Self {
        let size @ [width, height] = first.distances(second);
        // Everything is doubled, so that the middle is a whole number.
        let middle = first + second + Point { x: 1, y: 1 };
        let (right, up) = (angle.turn_right(width as i16), angle.turn_up(height as i16));
        let (left, right) = (middle - right, middle + right);
        let mut corners = [left + up, left - up, right - up, right + up]
            .map(|Point { x, y }| Point { x: x >> 1, y: y >> 1 });
        corners.rotate_left(angle.quadrant);
        Self { corners, breadth: size[angle.quadrant % 2], angle }
    }

    pub fn outline(&self, mut pen: Pen) -> Pen {
        for side in 0..4 {
            pen.add(self.corners[side], self.corners[(side + 1) % 4], cost::LINE);
        }
        pen
    }

    /// Sweeps the first side across. Wide strokes leave no holes, however it slants.
    pub fn filled(&self) -> Pen {
        let (mut pen, mut previous, fractions) = (Pen::new(true), None, self.angle.fractions());
        for step in 0..=u32::from(self.breadth) {
            let offset = fractions.map(|fraction| ((step * u32::from(fraction)) >> 16) as u16);
            if previous.replace(offset) != Some(offset) {
                let offset = Point::from_words(offset);
                pen.add(self.corners[0] + offset, self.corners[1] + offset, cost::STROKE);
            }
        }
        pen
    }
}

pub struct Ellipse {
    centre: Point,
    /// From the centre to the points at 90 and at 0 degrees.
    right: Point,
    up: Point,
}

impl Ellipse {
    pub fn new(centre: Point, radii: Point, rotation: Angle) -> Self {
        let (right, up) = (rotation.turn_right(radii.x), rotation.turn_up(radii.y));
        Self { centre, right, up }
    }

    /// What it costs to find a point.
    pub fn cycles(&self, degrees: u16) -> Cycles {
        let Self { right, up, .. } = self;
        Angle::new(degrees).cycles(&[right.x, right.y], &[up.x, up.y.wrapping_neg()])
    }

    pub fn point(&self, degrees: u16) -> Point {
        let (angle, &Self { centre, right, up, .. }) = (Angle::new(degrees), self);
        let across = Point { x: angle.sin(right.x), y: angle.sin(right.y) };
        centre + across + Point { x: angle.cos(up.x), y: angle.cos(up.y) }
    }

    /// Adds a line for every `step` degrees, and gives the point where the last one ends.
    pub fn arc(&self, pen: &mut Pen, start: u16, end: u16, step: u16) -> Point {
        let end = if start >= end { end.wrapping_add(FULL_TURN) } else { end };
        let between = (start..end).step_by(step.into()).skip(1);
        between.chain([end]).fold(self.point(start), |from, degrees| {
            let to = self.point(degrees);
            pen.add(from, to, cost::SEGMENT + cost::LINE + self.cycles(degrees));
            to
        })
    }
}
