//! Straight lines, by Bresenham's method. They are never clipped, just walked to the end.

use std::collections::VecDeque;

use super::{Canvas, Point, Progress};
use crate::cost::{Cycles, graphics as cost};
use serde::{Deserialize, Serialize};

/// Far more than working any line out takes.
const MOST_LINE_CYCLES: Cycles = 100_000;

/// Draws a number of lines, one after another.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pen {
    /// Whether each pixel comes with the one to its right.
    is_wide: bool,
    lines: VecDeque<Line>,
}

impl Pen {
    pub fn new(is_wide: bool) -> Self {
        Self { is_wide, lines: VecDeque::new() }
    }

    /// `cycles` is the cost of working the line out, which is paid when its turn comes.
    pub fn add(&mut self, from: Point, to: Point, cycles: Cycles) {
        self.lines.push_back(Line::new(from, to, cycles));
    }

    pub(super) fn is_sound(&self) -> bool {
        self.lines.iter().all(|line| (0..=MOST_LINE_CYCLES).contains(&line.cycles))
    }

    #[inline]
    pub(super) fn step(&mut self, canvas: &mut Canvas) -> Progress {
        let Some(line) = self.lines.front_mut() else { return Progress::Done };
        canvas.bus.spend(std::mem::take(&mut line.cycles));
        let source = canvas.source();
        canvas.plot(line.at, source);
        canvas.spend_at(line.at, cost::PIXEL, cost::PIXEL_OFF_SCREEN);
        if self.is_wide {
            let beside = line.at + Point::RIGHT;
            canvas.plot(beside, source);
            canvas.spend_at(beside, cost::SECOND_PIXEL, cost::SECOND_PIXEL_OFF_SCREEN);
        }
        if !line.advance() {
            self.lines.pop_front();
        }
        Progress::Going
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Line {
    at: Point,
    steps_left: u16,
    /// One step along the longer axis, and one along the shorter.
    forward: Point,
    sideways: Point,
    /// Twice the distance along each of those axes.
    long: i16,
    short: i16,
    /// A step goes sideways too whenever this is not negative.
    error: i16,
    /// What has yet to be paid before the next pixel.
    cycles: Cycles,
}

impl Line {
    fn new(from: Point, to: Point, cycles: Cycles) -> Self {
        let (Point { x, y }, [width, height]) = (to - from, from.distances(to));
        let (across, down) = (Point { x: x.signum(), y: 0 }, Point { x: 0, y: y.signum() });
        let (forward, sideways) = if width >= height { (across, down) } else { (down, across) };
        let steps_left = width.max(height);
        let [long, short] = [steps_left, width.min(height)].map(|length| (length << 1) as i16);
        let error = short.wrapping_sub_unsigned(steps_left);
        Self { at: from, steps_left, forward, sideways, long, short, error, cycles }
    }

    /// False at the end of the line.
    #[inline]
    fn advance(&mut self) -> bool {
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
        if self.error >= 0 {
            self.at = self.at + self.sideways;
            self.error = self.error.wrapping_sub(self.long);
            self.cycles = cost::SIDEWAYS_STEP;
        }
        self.error = self.error.wrapping_add(self.short);
        (self.at, self.steps_left) = (self.at + self.forward, steps_left);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_is_the_nearest_and_halves_round_away_from_the_start() {
        for (long, short) in (1..40).flat_map(|long| (0..=long).map(move |short| (long, short))) {
            let mut line = Line::new(Point::default(), Point { x: short, y: -long }, 0);
            for step in 0..=long {
                assert_eq!(line.at, Point { x: (2 * short * step + long) / (2 * long), y: -step });
                assert_eq!(line.advance(), step < long);
            }
        }
    }
}
