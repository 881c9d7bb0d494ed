//! The arguments of commands, of DRAW and of the disk statements.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::number::complete::u8 as any_byte;
use nom::sequence::delimited;

use super::reader::{Reader, missing};
use crate::syntax::signature::{GRAPHICS_MODE, Parameter, Presence, SOURCE, Shape};
use crate::syntax::{
    Argument, DiskArgument, Expression, Form, Mistake, Point, Required, Stroke, Takes, lexeme,
};
use crate::token::*;

/// What a disk statement can be given, as bits.
const NAME: u8 = 1;
const DRIVE: u8 = 2;
const SECOND_NAME: u8 = NAME << 2;
const SECOND_DRIVE: u8 = DRIVE << 2;
const UNIT: u8 = 16;
const ID: u8 = 32;

impl Reader<'_> {
    pub fn arguments(&mut self, parameters: &[Parameter]) -> Vec<Argument> {
        let places = parameters.iter().enumerate();
        places.map(|(index, &parameter)| self.argument(parameter, index > 0)).collect()
    }

    fn argument(&mut self, (presence, shape): Parameter, needs_comma: bool) -> Argument {
        if presence != Presence::Needed && self.at_end() {
            return Argument::Omitted(self.at());
        }
        if needs_comma && let Err(mistake) = self.expect(b',') {
            return missing_argument(mistake);
        }
        let start = self.at();
        match shape {
            _ if presence == Presence::Optional && self.peek() == b',' => Argument::Omitted(start),
            Shape::Value(takes) => Argument::Value(self.expression(), takes),
            Shape::Point => Argument::Point(self.point()),
            Shape::Target => Argument::Target(self.variable()),
            Shape::Mode if self.accept(CLR) => Argument::Clr(self.since(start)),
            Shape::Mode => Argument::Value(self.expression(), GRAPHICS_MODE),
        }
    }

    pub fn draw(&mut self) -> Form {
        let source = match self.peek() {
            TO => Argument::Omitted(self.at()),
            _ => self.argument(SOURCE, false),
        };
        let mut strokes = Vec::new();
        while let Some(mark) = self.optional(lexeme::byte_where(|byte| matches!(*byte, b',' | TO)))
        {
            strokes.push(Stroke { is_line: mark == TO, to: self.point() });
        }
        Form::Draw { source, strokes }
    }

    fn point(&mut self) -> Point {
        let first = self.expression();
        let is_polar = self.peek() == b';';
        let coordinates = [first, self.expression_after(if is_polar { b";" } else { b"," })];
        let is_signed =
            |value: &Expression| matches!(self.line.get(value.span.start), Some(&(PLUS | MINUS)));
        Point { are_signed: coordinates.each_ref().map(is_signed), coordinates, is_polar }
    }

    pub fn disk_arguments(&mut self, token: u8) -> Vec<Required<DiskArgument>> {
        let (needed, optional) = match token {
            DIRECTORY => (0, NAME | DRIVE),
            COLLECT => (0, DRIVE),
            HEADER => (NAME | DRIVE, ID),
            RENAME => (NAME | SECOND_NAME, DRIVE),
            COPY => (NAME | SECOND_NAME, DRIVE | SECOND_DRIVE),
            BACKUP => (DRIVE | SECOND_DRIVE, 0),
            _ => (NAME, DRIVE),
        };
        let (mut arguments, mut given, mut side) = (Vec::new(), 0, 0);
        let mut is_sound = true;
        while is_sound && !self.at_end() {
            let argument = self.disk_argument(side);
            let bit = argument.as_ref().map_or(0, bit);
            is_sound = bit & !given & (needed | optional | UNIT) != 0 && self.disk_mark(&mut side);
            given |= bit;
            arguments.push(argument);
        }
        if !is_sound || given & needed != needed {
            arguments.push(Err(self.mistake()));
        }
        arguments
    }

    /// Passes what follows an argument, and tells whether that is in order.
    fn disk_mark(&mut self, side: &mut u8) -> bool {
        if self.at_end() || self.peek() == ON {
            return true;
        }
        if *side == 0 && self.accept(TO) {
            *side = 1;
        } else if !self.accept(b',') {
            return false;
        }
        !self.at_end()
    }

    fn disk_argument(&mut self, side: u8) -> Required<DiskArgument> {
        let starts_number = |byte: &u8| matches!(byte, b'0'..=b'9' | b'(');
        let (start, id) = (self.at(), delimited(tag("I"), any_byte.and(any_byte), lexeme::spaces));
        Ok(if matches!(self.peek(), b'"' | b'(') {
            DiskArgument::Name { side, name: self.expression() }
        } else if self.accept(b'D') {
            DiskArgument::Drive { side, number: self.expression_starting(starts_number) }
        } else if let Some(id) = self.optional(id) {
            DiskArgument::Id(id.into(), self.since(start))
        } else {
            self.accept(ON);
            self.expect(b'U')?;
            DiskArgument::Unit(self.expression_starting(starts_number))
        })
    }
}

/// Whatever its shape would have been, an argument whose comma is missing is a missing value.
fn missing_argument(mistake: Mistake) -> Argument {
    Argument::Value(missing(mistake), Takes::Anything)
}

fn bit(argument: &DiskArgument) -> u8 {
    match argument {
        DiskArgument::Name { side, .. } => NAME << (2 * side),
        DiskArgument::Drive { side, .. } => DRIVE << (2 * side),
        DiskArgument::Unit(_) => UNIT,
        DiskArgument::Id(..) => ID,
    }
}
