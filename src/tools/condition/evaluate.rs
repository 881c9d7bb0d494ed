//! Works out a term, rounding where the machine does, on a machine that it only looks at.

use super::term::{self, Reference, Term};
use crate::basic::inspect::{self, Datum};
use crate::bus::{Bank, Bus};
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::kernal::interrupt;
use crate::memory::map;
use crate::syntax::{Name, Operator};
use crate::ted::registers::TIMER_1_LOW;
use crate::token::*;

/// The machine's stack has no room for more calls of FN within one another.
const MOST_CALLS: usize = 12;
const LONGEST_STRING: usize = 255;

pub struct Scope<'a> {
    bus: &'a Bus,
    calculator: Calculator,
    /// For each call of FN that has not returned, its parameter's address and value.
    parameters: Vec<(u16, Float)>,
}

impl<'a> Scope<'a> {
    pub fn new(bus: &'a Bus) -> Self {
        Self { bus, calculator: Calculator::default(), parameters: Vec::new() }
    }

    pub fn value(&mut self, term: &Term) -> Result<Datum> {
        // Nothing is charged, and a long sum of cycles could overflow.
        self.calculator = Calculator::default();
        Ok(match term {
            Term::Constant(datum) => datum.clone(),
            Term::Variable(reference) => self.variable(reference)?,
            Term::Reserved(name) => self.reserved(*name),
            Term::Negate(operand) => Datum::Number(self.number(operand)?.negated()),
            Term::Not(operand) => whole(!self.converted(operand, Calculator::integer)?),
            Term::Chain(first, links) => {
                let mut left = self.value(first)?;
                for (operator, right) in links {
                    let right = self.value(right)?;
                    left = self.operate(left, *operator, right)?;
                }
                left
            }
            Term::Call(function, arguments) => self.call(*function, arguments)?,
            Term::UserCall(name, argument) => self.user_call(*name, argument)?,
        })
    }

    pub fn number(&mut self, term: &Term) -> Result<Float> {
        match self.value(term)? {
            Datum::Number(number) => Ok(number),
            Datum::String(_) => Err(Error::TypeMismatch),
        }
    }

    pub fn subscripts(&mut self, reference: &Reference) -> Result<Vec<u16>> {
        let subscript = |term| self.converted(term, |calculator, it| Ok(calculator.fix(it) as u16));
        reference.subscripts.iter().map(subscript).collect()
    }

    /// `b(3) = 7`, if the term reads something from the machine.
    pub fn reading(&mut self, term: &Term) -> Option<String> {
        let name = match term {
            Term::Variable(reference) => self.element_name(reference).ok()?,
            Term::Reserved(name) => inspect::spelling(*name),
            Term::Call(function @ (PEEK | JOY), arguments) => {
                let argument = self.value(&arguments[0]).ok()?;
                format!("{}({argument})", keyword(*function)?.to_lowercase())
            }
            _ => return None,
        };
        Some(format!("{name} = {}", self.value(term).ok()?))
    }

    /// The variable's name, with its subscripts worked out.
    pub fn element_name(&mut self, reference: &Reference) -> Result<String> {
        let subscripts: Vec<_> = self.subscripts(reference)?.iter().map(u16::to_string).collect();
        Ok(match subscripts.is_empty() {
            true => reference.shown.clone(),
            false => format!("{}({})", reference.shown, subscripts.join(",")),
        })
    }

    fn string(&mut self, term: &Term) -> Result<Vec<u8>> {
        match self.value(term)? {
            Datum::String(text) => Ok(text),
            Datum::Number(_) => Err(Error::TypeMismatch),
        }
    }

    fn converted<T>(
        &mut self,
        term: &Term,
        convert: impl FnOnce(&mut Calculator, Float) -> Result<T>,
    ) -> Result<T> {
        let number = self.number(term)?;
        convert(&mut self.calculator, number)
    }

    fn variable(&mut self, reference: &Reference) -> Result<Datum> {
        let subscripts = self.subscripts(reference)?;
        let address = inspect::address(&self.bus.ram, reference.name, &subscripts)?;
        Ok(match self.parameters.iter().rfind(|parameter| Some(parameter.0) == address) {
            Some(&(_, value)) => Datum::Number(value),
            None => Datum::at(&self.bus.ram, reference.name.kind(), address),
        })
    }

    fn reserved(&self, name: Name) -> Datum {
        let (ram, jiffies) = (&self.bus.ram, interrupt::jiffies(&self.bus.ram));
        match name {
            Name::TI => whole(jiffies as i32),
            Name::TI_STRING => {
                let fields = [jiffies / 216_000, jiffies / 3600 % 60, jiffies / 60 % 60];
                Datum::String(fields.map(|field| format!("{field:02}")).concat().into())
            }
            Name::ST => whole(ram.get(map::STATUS) as i8),
            Name::ER => whole(ram.get(map::ERROR_NUMBER) as i8),
            _ => whole(ram.word(map::ERROR_LINE)),
        }
    }

    fn operate(&mut self, left: Datum, operator: Operator, right: Datum) -> Result<Datum> {
        let calculator = &mut self.calculator;
        let (left, right) = match (left, right) {
            (Datum::Number(left), Datum::Number(right)) => (calculator.round(left)?, right),
            (Datum::String(left), Datum::String(right)) => {
                if let Operator::Compare(Some(relations)) = operator {
                    return Ok(truth(relations.include(left.cmp(&right))));
                }
                require(left.len() + right.len() <= LONGEST_STRING, Error::StringTooLong)?;
                return Ok(Datum::String([left, right].concat()));
            }
            _ => return Err(Error::TypeMismatch),
        };
        let number = match operator {
            Operator::Or => {
                return Ok(whole(calculator.integer(right)? | calculator.integer(left)?));
            }
            Operator::And => {
                return Ok(whole(calculator.integer(right)? & calculator.integer(left)?));
            }
            Operator::Compare(relations) => {
                let order = calculator.compare(right, left).reverse();
                return Ok(truth(relations.ok_or(Error::Syntax)?.include(order)));
            }
            Operator::Add => calculator.add(left, right),
            Operator::Subtract => calculator.subtract(left, right),
            Operator::Multiply => calculator.multiply(left, right),
            Operator::Divide => calculator.divide(left, right),
            Operator::Power => calculator.power(left, right),
        };
        number.map(Datum::Number)
    }

    fn call(&mut self, function: u8, arguments: &[Term]) -> Result<Datum> {
        let (first, bus) = (&arguments[0], self.bus);
        let work: fn(&mut Calculator, Float) -> Result<Float> = match function {
            ABS => |_, number| Ok(number.abs()),
            SGN => |calculator, number| Ok(calculator.float_byte(number.signum())),
            INT => |calculator, number| Ok(calculator.int(number)),
            SQR => Calculator::sqr,
            LOG => Calculator::log,
            EXP => Calculator::exp,
            SIN => Calculator::sin,
            COS => Calculator::cos,
            TAN => Calculator::tan,
            ATN => Calculator::atn,
            RND => return self.random(first).map(Datum::Number),
            PEEK => {
                let address = self.converted(first, Calculator::address)?;
                return Ok(whole(bus.read(address, Bank::Ram).unwrap_or_default()));
            }
            FRE | POS | RGR => return inspect::sense(bus, function, 0).map(whole),
            JOY | RCLR | RLUM | RDOT => {
                let argument = self.converted(first, Calculator::byte)?;
                return inspect::sense(bus, function, argument).map(whole);
            }
            STR | CHR | HEX | ERR => return self.spelled(function, first).map(Datum::String),
            _ => return self.string_function(function, arguments),
        };
        self.converted(first, work).map(Datum::Number)
    }

    fn random(&mut self, argument: &Term) -> Result<Float> {
        let (argument, bus) = (self.number(argument)?, self.bus);
        match argument.signum() {
            1 => self.calculator.next_random(Float::from_stored(bus.ram.array(map::RND_SEED))),
            -1 => self.calculator.seeded_random(argument),
            _ => self.calculator.timer_random([0, 1, 2, 3].map(|n| bus.ted.read(TIMER_1_LOW + n))),
        }
    }

    /// The functions that make a string of a number.
    fn spelled(&mut self, function: u8, number: &Term) -> Result<Vec<u8>> {
        Ok(match function {
            STR => self.converted(number, Calculator::format)?.to_vec(),
            CHR => vec![self.converted(number, Calculator::byte)?],
            HEX => format!("{:04X}", self.converted(number, Calculator::address)?).into(),
            _ => {
                let error = Error::numbered(self.converted(number, Calculator::byte)?);
                error.ok_or(Error::IllegalQuantity)?.message().into()
            }
        })
    }

    /// The functions whose first argument is a string.
    fn string_function(&mut self, function: u8, arguments: &[Term]) -> Result<Datum> {
        let text = self.string(&arguments[0])?;
        let wanted = if function == INSTR { self.string(&arguments[1])? } else { Vec::new() };
        let mut byte = |index: usize, default: u8| {
            let given = arguments.get(index).map(|term| self.converted(term, Calculator::byte));
            given.unwrap_or(Ok(default)).map(usize::from)
        };
        let offset = |position: usize| position.checked_sub(1).ok_or(Error::IllegalQuantity);
        let part =
            |start, count| Datum::String(text.iter().skip(start).take(count).copied().collect());
        Ok(match function {
            LEN => whole(text.len() as i32),
            ASC => whole(text.first().copied().unwrap_or(0)),
            VAL => Datum::Number(Calculator::default().parse(&text)?.0),
            DEC => whole(hexadecimal(&text).ok_or(Error::IllegalQuantity)?),
            LEFT => part(0, byte(1, 0)?),
            RIGHT => part(text.len().saturating_sub(byte(1, 0)?), LONGEST_STRING),
            MID => part(offset(byte(1, 0)?)?, byte(2, u8::MAX)?),
            _ => {
                let mut starts = offset(byte(2, 1)?)?..text.len();
                let found =
                    starts.find(|&at| !wanted.is_empty() && text[at..].starts_with(&wanted));
                whole(found.map_or(0, |at| at as i32 + 1))
            }
        })
    }

    /// The machine lends the parameter its value for the call; here that is only noted.
    fn user_call(&mut self, name: Name, argument: &Term) -> Result<Datum> {
        let argument = self.converted(argument, Calculator::round)?;
        let (body, parameter) =
            inspect::function(&self.bus.ram, name).ok_or(Error::UndefinedFunction)?;
        require(self.parameters.len() < MOST_CALLS, Error::FormulaTooComplex)?;
        self.parameters.push((parameter, argument));
        let value = self.value(&term::read_body(body)?);
        self.parameters.pop();
        value
    }
}

fn whole(number: impl Into<i32>) -> Datum {
    Datum::Number(Float::from_int(number.into()))
}

fn truth(holds: bool) -> Datum {
    whole(-i32::from(holds))
}

fn hexadecimal(text: &[u8]) -> Option<u16> {
    let digits: Vec<u8> = text.iter().copied().filter(|&byte| byte != b' ').collect();
    let value = |word: u16, &byte: &u8| {
        Some(word << 4 | char::from(byte).to_digit(16).filter(|_| byte <= b'F')? as u16)
    };
    digits.iter().try_fold(0, value).filter(|_| digits.len() <= 4)
}
