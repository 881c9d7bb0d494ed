//! Screen modes, colours, CHAR, and the functions that read them back.

use super::console::Console;
use super::registers::Registers;
use super::{Exit, Flow, Next, catch_up, is_running, strings};
use crate::basic::compile::GraphicsOp;
use crate::basic::draw::Canvas;
use crate::basic::store::bitmap_area;
use crate::basic::store::names::Names;
use crate::bus::Bus;
use crate::cost::graphics as cost;
use crate::error::{Error, Result, require};
use crate::float::Calculator;
use crate::kernal::interrupt::{self, MULTICOLOUR, SPLIT};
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
enum ColourHome {
    Register(u8),
    Ram(u16),
}

const COLOUR_HOMES: [ColourHome; 5] = [
    ColourHome::Register(reg::BACKGROUND),
    ColourHome::Ram(map::FOREGROUND),
    ColourHome::Ram(map::MULTICOLOUR_1),
    ColourHome::Register(reg::COLOUR_1),
    ColourHome::Register(reg::BORDER),
];

#[inline(never)]
pub(super) fn perform(
    console: &mut Console,
    names: &mut Names,
    op: GraphicsOp,
    here: u16,
) -> Flow<Next> {
    catch_up(console.bus)?;
    match op {
        GraphicsOp::Mode { frees } => graphic(console, names, frees)?,
        GraphicsOp::Clear => clear_screen(console)?,
        GraphicsOp::Rejoin => {
            let distance = console.registers.arguments.pop();
            let distance = if is_running(&console.bus.ram) { distance } else { 0 };
            return Ok(Next::Boundary(here.wrapping_add(distance)));
        }
        GraphicsOp::Colour => set_colour(console),
        GraphicsOp::Scale => {
            let scale = console.registers.pop_byte();
            console.announce(token::SCALE, &[scale.into()], &[]);
            console.bus.ram.set(map::SCALE, scale);
        }
        GraphicsOp::Source => {
            let source = console.registers.pop_byte();
            require(source <= Canvas::of(console.bus).mask(), Error::IllegalQuantity)?;
            console.announce(token::COLOR, &[source.into()], &[]);
            console.bus.ram.set(map::COLOUR_SOURCE, source);
        }
        GraphicsOp::Text => {
            let string = strings::release(console.bus, console.registers);
            console.registers.arguments.push(string.address);
            console.registers.arguments.push(string.length.into());
        }
        GraphicsOp::Char => characters(console)?,
    }
    Ok(Next::Op)
}

fn graphic(console: &mut Console, names: &mut Names, frees: bool) -> Result<()> {
    let number = console.registers.arguments.pop();
    console.announce(token::GRAPHIC, &[number, frees.into()], &[]);
    let mode = *MODES.get(usize::from(number)).ok_or(Error::IllegalQuantity)?;
    let mut distance = if frees { bitmap_area::free(console.bus) } else { 0 };
    if mode != console.bus.ram.get(map::GRAPHIC_MODE) {
        console.bus.ram.set(map::GRAPHIC_MODE, mode);
        if mode == 0 {
            show_text_screen(console.bus);
        } else {
            distance = bitmap_area::allocate(console.bus)?;
            show_bitmap(console.bus, mode);
        }
        let columns = if mode & MULTICOLOUR == 0 { COLUMNS } else { COLUMNS / 2 };
        console.bus.ram.set_array(map::SCALE_FACTORS, [columns, ROWS]);
    }
    if distance != 0 {
        // The statement's last argument may name a variable.
        names.forget();
    }
    console.registers.arguments.push(distance);
    Ok(())
}

pub fn show_text_screen(Bus { ram, ted, .. }: &mut Bus) {
    ram.set(map::GRAPHIC_MODE, 0);
    ted.set_bits(reg::CONTROL_1, reg::BITMAP_MODE, 0);
    ted.set_bits(reg::CONTROL_2, reg::MULTICOLOUR, 0);
    ted.set_bits(reg::BITMAP_BASE, 0, reg::PATTERNS_FROM_ROM);
    ted.set(reg::SCREEN_BASE, interrupt::TEXT_SCREEN_BASE);
}

fn show_bitmap(Bus { ted, .. }: &mut Bus, mode: u8) {
    let multicolour = if mode & MULTICOLOUR == 0 { 0 } else { reg::MULTICOLOUR };
    ted.set_bits(reg::CONTROL_1, 0, reg::BITMAP_MODE);
    ted.set_bits(reg::CONTROL_2, reg::MULTICOLOUR, multicolour);
    ted.set_bits(reg::BITMAP_BASE, PATTERN_BITS, PATTERNS_FROM_BITMAP);
    ted.set(reg::SCREEN_BASE, map::LUMINANCES.to_be_bytes()[0]);
}

fn clear_screen(console: &mut Console) -> Flow {
    let ([is_wanted], mode) =
        (console.registers.arguments.peek(), console.bus.ram.get(map::GRAPHIC_MODE));
    if is_wanted != 0 && (mode == 0 || mode & SPLIT != 0) {
        console.await_output()?;
        console.bus.spend(cost::SCNCLR);
        console.print(CLEAR);
    }
    if console.registers.arguments.pop() != 0 && mode != 0 {
        if mode & SPLIT != 0 {
            console.bus.spend(cost::CLEAR_SPLIT);
            Screen::of(console.bus).place_cursor(FIRST_SPLIT_ROW, 0);
        }
        console.announce(token::SCNCLR, &[], &[]);
        console.bus.spend(cost::CLEAR_BITMAP);
        Canvas::of(console.bus).clear();
    }
    Ok(())
}

fn set_colour(console: &mut Console) {
    let [source, hue, luminance] = console.registers.arguments.pop_all();
    console.announce(token::COLOR, &[source, hue, luminance], &[]);
    let colour = (16 * luminance + hue - 1) as u8;
    match COLOUR_HOMES[usize::from(source)] {
        ColourHome::Register(register) => console.bus.ted.set(register, colour),
        ColourHome::Ram(address) => console.bus.ram.set(address, colour),
    }
    if source == 1 {
        console.bus.ram.set(map::TEXT_COLOUR, colour);
    }
}

fn characters(console: &mut Console) -> Flow {
    let is_text = console.bus.ram.get(map::GRAPHIC_MODE) == 0;
    if is_text {
        console.await_output()?;
    }
    let [column, row, address, length, reverse] = console.registers.arguments.pop_all();
    let text = console.bus.ram.slice(address, length.into()).to_vec();
    console.announce(token::CHAR, &[column, row, reverse], &text);
    if is_text {
        console.bus.spend(cost::CHAR_AS_TEXT);
        let mut screen = Screen::of(console.bus);
        screen.place_cursor(row as u8, column as u8);
        text.into_iter().for_each(|character| screen.print(character));
        return Ok(());
    }
    console.bus.spend(cost::CHAR_ON_BITMAP);
    let outcome = Canvas::of(console.bus).write(column as u8, row as u8, &text, reverse & 1 != 0);
    outcome.map_err(|glyph| Exit::not_offered(&format!("a font in Commodore's ROM (${glyph:04X})")))
}

/// RGR, RCLR, RLUM and RDOT.
pub fn function(bus: &mut Bus, registers: &mut Registers, token: u8) -> Result<()> {
    let which = if token == token::RGR { 0 } else { registers.take(bus, Calculator::byte)? };
    let whole = reading(bus, token, which)?;
    registers.give_whole(bus, whole);
    Ok(())
}

/// What one of those gives for the argument `which`.
pub fn reading(bus: &mut Bus, token: u8, which: u8) -> Result<i16> {
    let mode = bus.ram.get(map::GRAPHIC_MODE);
    Ok(match token {
        token::RGR => ((mode >> 6) + u8::from(mode & BITMAP != 0)).into(),
        token::RDOT => dot(bus, which)?,
        // So colour 16 reads back as 0.
        token::RCLR => (colour(bus, which)?.wrapping_add(1) & 0x0F).into(),
        _ => (colour(bus, which)? >> 4).into(),
    })
}

fn colour(bus: &Bus, source: u8) -> Result<u8> {
    Ok(match *COLOUR_HOMES.get(usize::from(source)).ok_or(Error::IllegalQuantity)? {
        ColourHome::Register(register) => bus.ted.read(register) & !reg::ones(register),
        ColourHome::Ram(address) => bus.ram.get(address),
    })
}

fn dot(bus: &mut Bus, which: u8) -> Result<i16> {
    let cursor = Canvas::of(bus).cursor();
    match which {
        0 => Ok(cursor.x),
        1 => Ok(cursor.y),
        2 => {
            bus.spend(cost::RDOT_PIXEL);
            let has_had_bitmap = bus.ram.get(map::SCALE_FACTORS) != 0;
            Ok(Canvas::of(bus).pixel(cursor).filter(|_| has_had_bitmap).unwrap_or(0).into())
        }
        _ => Err(Error::IllegalQuantity),
    }
}
