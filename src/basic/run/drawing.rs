//! Points, and the statements that draw on the bitmap.

use super::registers::Registers;
use super::{Effect, Flow, Observer, catch_up, strings, trap};
use crate::basic::compile::DrawingOp;
use crate::basic::draw::{
    Angle, Canvas, Ellipse, Flood, Job, Pen, Point, Progress, Rectangle, Stamp, times,
};
use crate::basic::store::heap::{Descriptor, Heap};
use crate::bus::Bus;
use crate::cost::{Cycles, graphics as cost, strings::new as new_string_cost};
use crate::error::{Error, require};
use crate::float::Calculator;
use crate::memory::map;
use crate::token;

/// SCALE 1 makes the screen 1,024 wide and high. A factor is in eighths of that, in 65,536ths.
const SCALE_UNIT: u16 = 512;

/// The bitmap, the numbers that say where to draw on it, and the drawing that is under way.
struct Easel<'a> {
    bus: &'a mut Bus,
    registers: &'a mut Registers,
    job: &'a mut Option<Job>,
}

#[inline(never)]
pub fn perform(
    bus: &mut Bus,
    registers: &mut Registers,
    observer: &mut dyn Observer,
    job: &mut Option<Job>,
    op: DrawingOp,
) -> Flow {
    if let Some((keyword, count)) = statement_of(op) {
        let numbers = &registers.arguments.peek::<8>()[8 - count..];
        // A shape is known by its text, and not by where that lies.
        let (text, numbers) = match (op, numbers) {
            (DrawingOp::Stamp, &[address, length, ref place @ ..]) => {
                (bus.ram.slice(address, length.into()), place)
            }
            _ => (&[][..], numbers),
        };
        observer.effect(Effect::Statement { keyword, numbers, text });
    }
    Easel { bus, registers, job }.perform(op)
}

/// For an op that draws or moves the pixel cursor, its statement and how many arguments it takes.
fn statement_of(op: DrawingOp) -> Option<(u8, usize)> {
    Some(match op {
        DrawingOp::Locate => (token::LOCATE, 2),
        DrawingOp::Plot => (token::DRAW, 2),
        DrawingOp::Line => (token::TO, 2),
        DrawingOp::Box => (token::BOX, 6),
        DrawingOp::Circle => (token::CIRCLE, 8),
        DrawingOp::Paint => (token::PAINT, 1),
        DrawingOp::Stamp => (token::GSHAPE, 5),
        _ => return None,
    })
}

impl Easel<'_> {
    fn perform(&mut self, op: DrawingOp) -> Flow {
        let cursor = self.canvas().cursor();
        match op {
            DrawingOp::RequireBitmap => {
                require(self.bus.ram.get(map::BITMAP_ALLOCATED) != 0, Error::NoGraphicsArea)?;
            }
            DrawingOp::Coordinate => {
                let coordinate = self.registers.take(self.bus, Calculator::coordinate)?;
                self.registers.arguments.push(coordinate);
            }
            DrawingOp::Cartesian(is_relative) => {
                let given = self.pop_point();
                let [x, y] = is_relative.map(i16::from);
                let point = self.scaled(given) + Point { x: x * cursor.x, y: y * cursor.y };
                self.push_point(point);
            }
            DrawingOp::Polar => {
                let [distance, degrees] = self.registers.arguments.pop_all();
                let (angle, Point { x, y }) =
                    (Angle::new(degrees), self.scaled(Point::from_words([distance; 2])));
                self.bus.spend(angle.cycles(&[x], &[y]));
                self.push_point(cursor + Point { x: angle.turn_up(x).x, y: angle.turn_up(y).y });
            }
            DrawingOp::Cursor => self.push_point(cursor),
            DrawingOp::Locate => {
                let point = self.pop_point();
                self.canvas().move_cursor(point);
            }
            DrawingOp::Save => self.save_shape()?,

            DrawingOp::Plot => self.line(None, 0),
            DrawingOp::Line => self.line(Some(cursor), cost::LINE),
            DrawingOp::Box => self.draw_box(),
            DrawingOp::PlaceCircle { is_round } => self.place_circle(is_round),
            DrawingOp::Circle => self.circle(),
            DrawingOp::Paint => {
                let stops_at_any = self.registers.arguments.pop() != 0;
                *self.job = Flood::begin(&mut self.canvas(), stops_at_any).map(Job::Paint);
            }
            DrawingOp::Stamp => {
                let [address, length, x, y, mode] = self.registers.arguments.pop_all();
                let (shape, at) = (Descriptor { length: length as u8, address }, [x, y]);
                let stamp =
                    Stamp::begin(&mut self.canvas(), shape, Point::from_words(at), mode as u8);
                *self.job = stamp.map(Job::Shape);
            }
            DrawingOp::Work => self.work()?,
        }
        Ok(())
    }

    /// Pauses for each interrupt, and is then run again to go on with the job.
    fn work(&mut self) -> Flow {
        loop {
            catch_up(self.bus)?;
            let Some(job) = self.job else { return Ok(()) };
            match job.step(&mut Canvas::of(self.bus))? {
                Progress::Going => {}
                Progress::Stoppable => trap::check_stop_key(&self.bus.ram)?,
                Progress::Done => *self.job = None,
            }
        }
    }

    fn canvas(&mut self) -> Canvas<'_> {
        Canvas::of(self.bus)
    }

    fn push_point(&mut self, point: Point) {
        point.words().into_iter().for_each(|word| self.registers.arguments.push(word));
    }

    fn pop_point(&mut self) -> Point {
        Point::from_words(self.registers.arguments.pop_all())
    }

    fn is_scaling(&self) -> bool {
        self.bus.ram.get(map::SCALE) != 0
    }

    fn scaled(&mut self, point: Point) -> Point {
        if !self.is_scaling() {
            return point;
        }
        self.bus.spend(cost::SCALED_POINT);
        let factors = self.bus.ram.array(map::SCALE_FACTORS);
        let [across, down] = factors.map(|factor| SCALE_UNIT.wrapping_mul(factor.into()));
        Point { x: times(point.x, across), y: times(point.y, down) }
    }

    fn pen(&self) -> Pen {
        Pen::new(self.bus.ram.get(map::WIDE_LINES) != 0)
    }

    fn draw(&mut self, pen: Pen, new_cursor: Point) {
        *self.job = Some(Job::Lines(pen));
        self.canvas().move_cursor(new_cursor);
    }

    fn line(&mut self, from: Option<Point>, cycles: Cycles) {
        let (to, mut pen) = (self.pop_point(), self.pen());
        pen.add(from.unwrap_or(to), to, cycles);
        self.draw(pen, to);
    }

    fn draw_box(&mut self) {
        let [degrees, is_filled] = self.registers.arguments.pop_all();
        let (second, first) = (self.pop_point(), self.pop_point());
        let angle = Angle::new(degrees);
        let size = first.distances(second).map(|length| length as i16);
        self.bus.spend(angle.cycles(&size, &size));
        let rectangle = Rectangle::new(first, second, angle);
        let pen = if is_filled != 0 { rectangle.filled() } else { rectangle.outline(self.pen()) };
        self.draw(pen, second);
    }

    /// Scales the radii where they lie on the stack. The step has not been read yet.
    fn place_circle(&mut self, is_round: bool) {
        let [x, y, across, down, start, end, rotation] = self.registers.arguments.pop_all();
        let mut radii = self.scaled(Point::from_words([across, down]));
        if is_round {
            radii.y = radii.x << u8::from(self.bus.ram.flag(map::GRAPHIC_MODE));
        } else if !self.is_scaling() {
            // So `circle1,160,100,300,300` is an ellipse 44 high.
            radii.y &= 0xFF;
        }
        let ellipse = Ellipse::new(Point::from_words([x, y]), radii, Angle::new(rotation));
        let lengths = [radii.x, radii.y];
        self.bus.spend(Angle::new(rotation).cycles(&lengths, &lengths) + ellipse.cycles(start));
        self.canvas().move_cursor(ellipse.point(start));
        let [across, down] = radii.words();
        for word in [x, y, across, down, start, end, rotation] {
            self.registers.arguments.push(word);
        }
    }

    fn circle(&mut self) {
        let [start, end, rotation, step] = self.registers.arguments.pop_all();
        let (radii, centre, mut pen) = (self.pop_point(), self.pop_point(), self.pen());
        let last =
            Ellipse::new(centre, radii, Angle::new(rotation)).arc(&mut pen, start, end, step);
        self.draw(pen, last);
    }

    /// The shape is built in a string of the greatest length, which is left behind as garbage.
    fn save_shape(&mut self) -> Flow {
        let (second, first, mut shape) = (self.pop_point(), self.pop_point(), Vec::new());
        let buffer = Heap::of(self.bus).allocate(u8::MAX)?;
        // The price of a string is for copying its text, which this one is spared.
        self.bus.spend(-new_string_cost(u8::MAX));
        let outcome = self.canvas().save(first, second, &mut shape);
        self.bus.ram.write(buffer.address, &shape);
        outcome?;
        self.canvas().move_cursor(second);
        // The length is counted in a byte, so 256 is none.
        Ok(strings::give(self.bus, self.registers, &shape[..shape.len() % 256])?)
    }
}
