//! Screen modes, colours, CHAR, and the functions that read them back.

use super::{Basic, Flow};
use crate::basic::compile::GraphicsOp;
use crate::basic::draw::Canvas;
use crate::basic::store::bitmap_area;
use crate::cost::graphics as cost;
use crate::error::{Error, Result, require};
use crate::float::Calculator;
use crate::kernal::interrupt::{MULTICOLOUR, SPLIT};
use crate::kernal::screen::{CLEAR, COLUMNS, ROWS, Screen};
use crate::memory::map;
use crate::ted::registers as reg;
use crate::token;

const BITMAP: u8 = 0x20;
const MODES: [u8; 5] =
    [0, BITMAP, BITMAP | SPLIT, BITMAP | MULTICOLOUR, BITMAP | MULTICOLOUR | SPLIT];
const FIRST_SPLIT_ROW: u8 = 20;
/// The bits of `reg::BITMAP_BASE` that say where patterns come from, and their value for $2000.
const PATTERN_BITS: u8 = 0x3C;
const PATTERNS_FROM_BITMAP: u8 = (map::BITMAP >> 10) as u8;

/// Where the colour of a source is kept.
enum Pot {
    Register(u8),
    Ram(u16),
}

const POTS: [Pot; 5] = [
    Pot::Register(reg::BACKGROUND),
    Pot::Ram(map::FOREGROUND),
    Pot::Ram(map::MULTICOLOUR_1),
    Pot::Register(reg::COLOUR_1),
    Pot::Register(reg::BORDER),
];

impl Basic {
    #[inline(never)]
    pub(super) fn graphics(&mut self, op: GraphicsOp) -> Flow {
        self.catch_up()?;
        match op {
            GraphicsOp::Mode { frees } => self.graphic(frees)?,
            GraphicsOp::Clear => self.clear_screen()?,
            GraphicsOp::Rejoin => {
                let distance = self.wholes.pop();
                let distance = if self.is_running() { distance } else { 0 };
                self.pass_boundary(self.here().wrapping_add(distance));
            }
            GraphicsOp::Colour => self.set_colour(),
            GraphicsOp::Scale => self.bus.ram.set(map::SCALE, self.wholes.pop() as u8),
            GraphicsOp::Source => {
                let source = self.wholes.pop() as u8;
                require(source <= self.canvas().mask(), Error::IllegalQuantity)?;
                self.bus.ram.set(map::COLOUR_SOURCE, source);
            }
            GraphicsOp::Text => {
                let string = self.release();
                self.wholes.push(string.address);
                self.wholes.push(string.length.into());
            }
            GraphicsOp::Char => self.characters()?,
        }
        Ok(())
    }

    pub(super) fn canvas(&mut self) -> Canvas<'_> {
        Canvas::of(&mut self.bus)
    }

    fn graphic(&mut self, frees: bool) -> Result<()> {
        let mode = MODES[usize::from(self.wholes.pop())];
        let mut distance = if frees { bitmap_area::free(&mut self.bus) } else { 0 };
        if mode != self.bus.ram.get(map::GRAPHIC_MODE) {
            self.bus.ram.set(map::GRAPHIC_MODE, mode);
            if mode == 0 {
                self.show_text_screen();
            } else {
                distance = bitmap_area::allocate(&mut self.bus)?;
                self.show_bitmap(mode);
            }
            let columns = if mode & MULTICOLOUR == 0 { COLUMNS } else { COLUMNS / 2 };
            self.bus.ram.set_array(map::SCALE_FACTORS, [columns, ROWS]);
        }
        if distance != 0 {
            // The statement's last argument may name a variable.
            self.names.forget();
        }
        self.wholes.push(distance);
        Ok(())
    }

    fn show_bitmap(&mut self, mode: u8) {
        let ted = &mut self.bus.ted;
        let multicolour = if mode & MULTICOLOUR == 0 { 0 } else { reg::MULTICOLOUR };
        ted.set_bits(reg::CONTROL_1, 0, reg::BITMAP_MODE);
        ted.set_bits(reg::CONTROL_2, reg::MULTICOLOUR, multicolour);
        ted.set_bits(reg::BITMAP_BASE, PATTERN_BITS, PATTERNS_FROM_BITMAP);
        ted.set(reg::SCREEN_BASE, map::LUMINANCES.to_be_bytes()[0]);
    }

    fn clear_screen(&mut self) -> Flow {
        let ([is_wanted], mode) = (self.wholes.peek(), self.bus.ram.get(map::GRAPHIC_MODE));
        if is_wanted != 0 && (mode == 0 || mode & SPLIT != 0) {
            self.await_output()?;
            self.bus.spend(cost::SCNCLR);
            self.print(CLEAR);
        }
        if self.wholes.pop() != 0 && mode != 0 {
            if mode & SPLIT != 0 {
                self.bus.spend(cost::CLEAR_SPLIT);
                Screen::of(&mut self.bus).place_cursor(FIRST_SPLIT_ROW, 0);
            }
            self.bus.spend(cost::CLEAR_BITMAP);
            self.canvas().clear();
        }
        Ok(())
    }

    fn set_colour(&mut self) {
        let [source, hue, luminance] = self.wholes.pop_all();
        let colour = (16 * luminance + hue - 1) as u8;
        match POTS[usize::from(source)] {
            Pot::Register(register) => self.bus.ted.set(register, colour),
            Pot::Ram(address) => self.bus.ram.set(address, colour),
        }
        if source == 1 {
            self.bus.ram.set(map::TEXT_COLOUR, colour);
        }
    }

    fn characters(&mut self) -> Flow {
        let is_text = self.bus.ram.get(map::GRAPHIC_MODE) == 0;
        if is_text {
            self.await_output()?;
        }
        let [column, row, address, length, reverse] = self.wholes.pop_all();
        let text = self.bus.ram.slice(address, length.into()).to_vec();
        if is_text {
            self.bus.spend(cost::CHAR_AS_TEXT);
            let mut screen = Screen::of(&mut self.bus);
            screen.place_cursor(row as u8, column as u8);
            text.into_iter().for_each(|character| screen.print(character));
            return Ok(());
        }
        self.bus.spend(cost::CHAR_ON_BITMAP);
        let outcome = self.canvas().write(column as u8, row as u8, &text, reverse & 1 != 0);
        outcome.map_err(|glyph| self.halt(&format!("a font in Commodore's ROM (${glyph:04X})")))
    }

    pub(super) fn graphics_function(&mut self, token: u8) -> Flow {
        if token == token::RGR {
            let mode = self.bus.ram.get(map::GRAPHIC_MODE);
            return self.give_whole((mode >> 6) + u8::from(mode & BITMAP != 0));
        }
        let which = self.take(Calculator::byte)?;
        let whole = match token {
            token::RDOT => self.dot(which)?,
            // So colour 16 reads back as 0.
            token::RCLR => (self.colour(which)?.wrapping_add(1) & 0x0F).into(),
            _ => (self.colour(which)? >> 4).into(),
        };
        self.give_whole(whole)
    }

    fn colour(&self, source: u8) -> Result<u8> {
        Ok(match *POTS.get(usize::from(source)).ok_or(Error::IllegalQuantity)? {
            Pot::Register(register) => self.bus.ted.read(register) & !reg::ones(register),
            Pot::Ram(address) => self.bus.ram.get(address),
        })
    }

    fn dot(&mut self, which: u8) -> Result<i16> {
        let cursor = self.canvas().cursor();
        match which {
            0 => Ok(cursor.x),
            1 => Ok(cursor.y),
            2 => {
                self.bus.spend(cost::RDOT_PIXEL);
                let has_had_bitmap = self.bus.ram.get(map::SCALE_FACTORS) != 0;
                Ok(self.canvas().pixel(cursor).filter(|_| has_had_bitmap).unwrap_or(0).into())
            }
            _ => Err(Error::IllegalQuantity),
        }
    }
}
