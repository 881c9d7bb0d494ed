//! Looking at a program's variables and its control stack from outside, and changing them. None of
//! it takes emulated time, and looking creates nothing.

use std::fmt;

use super::run::{joy_number, reading};
use super::store::heap::{Descriptor, Heap};
use super::store::names::{ARRAY_HEADER_SIZE, NAME_SIZE, Names, Table, entries};
use super::store::{arrays, stack, variables};
use super::text::scan;
use crate::bus::Bus;
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::formats::notation;
use crate::memory::{Ram, map};
use crate::syntax::{Kind, Name, lexeme};
use crate::ted::Port;
use crate::token;

/// The highest subscript of an array that is used without DIM.
const DEFAULT_BOUND: u16 = 10;

/// What a BASIC variable holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A float or an integer. Every one of them is exactly an `f64`.
    Number(f64),
    /// A string, in listing notation: unshifted letters are lower case.
    String(String),
}

/// A value in the machine's own form. It displays as it would be written in a listing.
#[derive(Clone, Debug)]
pub enum Datum {
    Number(Float),
    String(Vec<u8>),
}

impl Datum {
    /// With no address, what a variable that does not exist reads as.
    pub fn at(ram: &Ram, kind: Kind, address: Option<u16>) -> Self {
        match (kind, address) {
            (Kind::String, None) => Self::String(Vec::new()),
            (_, None) => Self::Number(Float::ZERO),
            (Kind::String, Some(at)) => Self::String(Descriptor::at(ram, at).text(ram).to_vec()),
            (Kind::Integer, Some(at)) => {
                Self::Number(Float::from_int(i16::from_be_bytes(ram.array(at)).into()))
            }
            (_, Some(at)) => Self::Number(Float::from_stored(ram.array(at))),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Number(number.to_f64()),
            Self::String(text) => Value::String(notation::from_petscii(text)),
        }
    }
}

/// Zero has many forms.
impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => left.to_f64() == right.to_f64(),
            (Self::String(left), Self::String(right)) => left == right,
            _ => false,
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => match Calculator::default().format(*number) {
                Ok(digits) => out.write_str(notation::from_petscii(&digits).trim()),
                Err(_) => write!(out, "{:e}", number.to_f64()),
            },
            Self::String(text) => write!(out, "\"{}\"", notation::from_petscii(text)),
        }
    }
}

/// `text` is a name, with any subscripts in digits.
pub fn value(ram: &Ram, text: &str) -> Option<Value> {
    let (kind, at) = locate(ram, text)?;
    Some(Datum::at(ram, kind, Some(at)).to_value())
}

pub fn set_number(ram: &mut Ram, text: &str, number: f64) -> Option<()> {
    match locate(ram, text)? {
        (Kind::Float, at) => ram.set_array(at, Float::from_f64(number)?.to_stored()),
        (Kind::Integer, at) if f64::from(number as i16) == number => {
            ram.set_array(at, (number as i16).to_be_bytes());
        }
        _ => return None,
    }
    Some(())
}

fn locate(ram: &Ram, text: &str) -> Option<(Kind, u16)> {
    let text = text.trim().to_ascii_uppercase();
    let (rest, name) = lexeme::name(text.as_bytes()).ok()?;
    let subscripts: Vec<u16> = match &text[text.len() - rest.len()..] {
        "" => Vec::new(),
        list => {
            let list = list.strip_prefix('(')?.strip_suffix(')')?.split(',');
            list.map(|subscript| subscript.trim().parse::<u16>().ok()).collect::<Option<_>>()?
        }
    };
    Some((name.kind(), address(ram, name, &subscripts).ok()??))
}

/// Where the value of a variable or an element is, or `None` if it has not been made yet.
pub fn address(ram: &Ram, name: Name, subscripts: &[u16]) -> Result<Option<u16>> {
    let stored = name.stored();
    let find = |table| entries(ram, table).find(|&entry| ram.array(entry) == stored);
    if subscripts.is_empty() {
        return Ok(find(Table::Variables).map(|entry| entry.wrapping_add(NAME_SIZE)));
    }
    let Some(header) = find(Table::Arrays) else {
        let fits = subscripts.iter().all(|&subscript| subscript <= DEFAULT_BOUND);
        return require(fits, Error::BadSubscript).map(|()| None);
    };
    require(arrays::counts(ram, header).count() == subscripts.len(), Error::BadSubscript)?;
    let (mut offset, mut stride) = (0u16, name.kind().size());
    for (count, &subscript) in arrays::counts(ram, header).zip(subscripts) {
        require(subscript < count, Error::BadSubscript)?;
        offset = offset.wrapping_add(stride.wrapping_mul(subscript));
        stride = stride.wrapping_mul(count);
    }
    let first = header.wrapping_add(ARRAY_HEADER_SIZE + 2 * subscripts.len() as u16);
    Ok(Some(first.wrapping_add(offset)))
}

/// The text from a function's body on, and the address of its parameter.
pub fn function(ram: &Ram, name: Name) -> Option<(&[u8], u16)> {
    let entry = address(ram, name, &[]).ok()??;
    let parameter = ram.word(entry.wrapping_add(2));
    (parameter > 0xFF).then(|| (scan::rest_of_line(ram, ram.word(entry)), parameter))
}

/// What FRE, POS, JOY, RGR, RCLR, RLUM or RDOT would give.
pub fn sense(bus: &Bus, function: u8, argument: u8) -> Result<i32> {
    // Those that collect garbage or take time get a copy to do it to.
    Ok(match function {
        token::POS => bus.ram.get(map::CURSOR_COLUMN).into(),
        token::JOY => {
            let port = [Port::One, Port::Two].get(usize::from(argument).wrapping_sub(1));
            let row = port.ok_or(Error::IllegalQuantity)?.row();
            joy_number(!bus.ted.matrix.clone().latch(!(1 << row))).into()
        }
        token::FRE => {
            let copy = &mut bus.clone();
            Heap::of(copy).collect();
            Heap::of(copy).free().into()
        }
        _ => reading(&mut bus.clone(), function, argument)?.into(),
    })
}

/// A name as it is written in a listing, such as `n$`.
pub fn spelling(name: Name) -> String {
    let letters = name.stored().map(|byte| byte & 0x7F).into_iter().filter(|&byte| byte != 0);
    let sign = ["", "", "$", "%"][name.kind() as usize];
    notation::from_petscii(&letters.collect::<Vec<u8>>()) + sign
}

/// A variable or an array that the program has made.
pub struct Stored {
    pub name: Name,
    /// Each dimension's number of elements. A simple variable has none.
    pub counts: Vec<u16>,
    /// Where each value is. The first subscript varies fastest.
    pub addresses: Vec<u16>,
}

/// The variables and then the arrays, each in the order in which they were made.
pub fn stored(ram: &Ram) -> impl Iterator<Item = Stored> + '_ {
    let name = |entry: u16| {
        let bytes: [u8; 2] = ram.array(entry);
        Name::new(bytes.map(|byte| byte & 0x7F), Kind::of_stored(bytes))
    };
    let variables = entries(ram, Table::Variables).map(move |entry| Stored {
        name: name(entry),
        counts: Vec::new(),
        addresses: vec![entry.wrapping_add(NAME_SIZE)],
    });
    let arrays = entries(ram, Table::Arrays).map(move |header| Stored {
        name: name(header),
        counts: arrays::counts(ram, header).collect(),
        addresses: arrays::elements(ram, header).collect(),
    });
    variables.chain(arrays).filter(|stored| stored.name.kind() != Kind::Function)
}

/// A FOR, DO or GOSUB that is still open.
pub struct Open {
    pub keyword: u8,
    pub line: u16,
    /// An address in the statement, or at its end.
    pub pointer: u16,
    /// A FOR's variable, by the address of its value, then its limit and its step.
    pub counter: Option<(u16, Float, Float)>,
}

/// The control stack, innermost first.
pub fn control_stack(ram: &Ram) -> impl Iterator<Item = Open> + '_ {
    let size = |frame: u16| match ram.get(frame) {
        token::FOR => stack::FOR_SIZE,
        _ => stack::CALL_SIZE,
    };
    let frames = std::iter::successors(Some(stack::top(ram)), move |&at| Some(at + size(at)));
    frames.take_while(|&frame| frame < map::STACK_TOP).map(|frame| {
        let keyword = ram.get(frame);
        if keyword != token::FOR {
            let [line, pointer] = [1, 3].map(|field| ram.word(frame + field));
            return Open { keyword, line, pointer, counter: None };
        }
        let number = |field: u16| Float::from_stored(ram.array(frame + field));
        let step = match number(stack::FOR_STEP).abs() {
            size if ram.flag(frame + stack::FOR_STEP_SIGN) => size.negated(),
            size => size,
        };
        Open {
            keyword,
            line: ram.word(frame + stack::FOR_LINE),
            pointer: u16::from_be_bytes(ram.array(frame + stack::FOR_POINTER)),
            counter: Some((ram.word(frame + stack::FOR_VARIABLE), number(stack::FOR_LIMIT), step)),
        }
    })
}

/// Does what LET would, but in no time.
pub fn assign(bus: &mut Bus, name: Name, subscripts: &[u16], value: &Datum) -> Result<()> {
    let clock = bus.ted.clock.clone();
    let assigned = store(bus, name, subscripts, value);
    bus.ted.clock = clock;
    assigned
}

fn store(bus: &mut Bus, name: Name, subscripts: &[u16], value: &Datum) -> Result<()> {
    if address(&bus.ram, name, subscripts)?.is_none() {
        match subscripts.len() as u8 {
            0 => variables::find_or_create(bus, &mut Names::default(), name)?,
            dimensions => arrays::find_or_create(bus, &mut Names::default(), name, dimensions)?,
        };
    }
    let target = address(&bus.ram, name, subscripts)?.ok_or(Error::OutOfMemory)?;
    match (name.kind(), value) {
        (Kind::Float, Datum::Number(number)) => {
            bus.ram.set_array(target, number.rounded()?.to_stored());
        }
        (Kind::Integer, Datum::Number(number)) => {
            let integer = Calculator::default().rounded_integer(*number)?;
            bus.ram.set_array(target, integer.to_be_bytes());
        }
        (Kind::String, Datum::String(text)) => {
            let length = u8::try_from(text.len()).map_err(|_| Error::StringTooLong)?;
            let string = Heap::of(bus).allocate(length)?;
            bus.ram.write(string.address, text);
            let temporary = Heap::of(bus).push(string)?;
            Heap::of(bus).assign(target, temporary)?;
        }
        _ => return Err(Error::TypeMismatch),
    }
    Ok(())
}
