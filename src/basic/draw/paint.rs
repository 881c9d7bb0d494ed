//! PAINT, which fills a region in vertical runs. The *seeds* of the runs that it has yet to make
//! are stacked in free memory, above the arrays.

use super::{Canvas, Point, Progress};
use crate::basic::store::heap::Heap;
use crate::cost::graphics as cost;
use crate::error::{Error, Result, require};
use crate::memory::map;
use serde::{Deserialize, Serialize};

const SEED_SIZE: u16 = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Flood {
    start: Point,
    /// Whether any colour is a wall, or only the one being painted.
    stops_at_any: bool,
    /// The address of the next seed, and how many there are below it.
    top: u16,
    seeds: u16,
    /// Whether the last row of this run had an opening to its left, and to its right. `None`
    /// while the top of the run is being sought.
    openings: Option<[bool; 2]>,
}

impl Flood {
    /// Starts from the pixel cursor, if there is anything to paint there.
    pub fn begin(canvas: &mut Canvas, stops_at_any: bool) -> Option<Self> {
        let (start, top) = (canvas.cursor(), canvas.bus.ram.word(map::ARRAYS_END));
        let flood = Self { start, stops_at_any, top, seeds: 0, openings: None };
        let would_never_end = stops_at_any && canvas.source() == 0;
        (flood.is_open(canvas, start) && !would_never_end).then(|| {
            Heap::of(canvas.bus).collect();
            flood
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        self.seeds <= self.top / SEED_SIZE
    }

    /// The pixel cursor does the travelling, so STOP or an error leaves it on the way.
    #[inline]
    pub(super) fn step(&mut self, canvas: &mut Canvas) -> Result<Progress> {
        let at = canvas.cursor();
        let Some(before) = self.openings else {
            self.climb(canvas, at - Point::DOWN);
            return Ok(Progress::Going);
        };
        canvas.spend(cost::PAINT_PIXEL);
        canvas.plot(at, canvas.source());
        let mut openings = [false; 2];
        for (side, neighbour) in [at - Point::RIGHT, at + Point::RIGHT].into_iter().enumerate() {
            openings[side] = self.is_open(canvas, neighbour);
            if openings[side] && !before[side] {
                self.push(canvas, neighbour)?;
            }
        }
        self.openings = self.is_open(canvas, at + Point::DOWN).then_some(openings);
        let (next, progress) = match self.openings {
            Some(_) => (at + Point::DOWN, Progress::Going),
            None if self.seeds > 0 => (self.pop(canvas), Progress::Stoppable),
            None => (self.start, Progress::Done),
        };
        canvas.move_cursor(next);
        Ok(progress)
    }

    fn climb(&mut self, canvas: &mut Canvas, above: Point) {
        if self.is_open(canvas, above) {
            canvas.bus.spend(cost::PAINT_CLIMB);
            canvas.move_cursor(above);
        } else {
            canvas.bus.spend(cost::PAINT_RUN);
            self.openings = Some([false; 2]);
        }
    }

    fn is_open(&self, canvas: &mut Canvas, point: Point) -> bool {
        let Some(pixel) = canvas.pixel(point) else {
            canvas.bus.spend(cost::PAINT_EDGE);
            return false;
        };
        if self.stops_at_any { pixel == 0 } else { pixel != canvas.source() }
    }

    fn push(&mut self, canvas: &mut Canvas, seed: Point) -> Result<()> {
        canvas.move_cursor(seed);
        let room = canvas.bus.ram.word(map::HEAP_BOTTOM).saturating_sub(self.top);
        require(room >= SEED_SIZE, Error::OutOfMemory)?;
        canvas.store(self.top, seed);
        (self.top, self.seeds) = (self.top + SEED_SIZE, self.seeds + 1);
        Ok(())
    }

    fn pop(&mut self, canvas: &Canvas) -> Point {
        (self.top, self.seeds) = (self.top - SEED_SIZE, self.seeds - 1);
        canvas.load(self.top)
    }
}
