//! Looking at a program's variables from outside, which takes no time and creates nothing.

use super::name::Kind;
use super::parse::lexeme;
use super::store::arrays;
use super::store::heap::Descriptor;
use super::store::names::{NAME_SIZE, Table, entries};
use crate::float::Float;
use crate::formats::notation;
use crate::memory::Ram;

/// What a BASIC variable holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A float or an integer. Every one of them is exactly an `f64`.
    Number(f64),
    /// A string, in listing notation: unshifted letters are lower case.
    String(String),
}

pub fn value(ram: &Ram, name: &str) -> Option<Value> {
    let (kind, at) = locate(ram, name)?;
    Some(match kind {
        Kind::String => Value::String(notation::from_petscii(Descriptor::at(ram, at).text(ram))),
        Kind::Integer => Value::Number(i16::from_be_bytes(ram.array(at)).into()),
        _ => Value::Number(Float::from_stored(ram.array(at)).to_f64()),
    })
}

pub fn set_number(ram: &mut Ram, name: &str, number: f64) -> Option<()> {
    match locate(ram, name)? {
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
    let (rest, spelling) = lexeme::name(text.as_bytes()).ok()?;
    let (name, subscripts) = (spelling.name, &text[text.len() - rest.len()..]);
    let find = |table| entries(ram, table).find(|&entry| ram.array(entry) == name.stored());
    if subscripts.is_empty() {
        return Some((name.kind(), find(Table::Variables)?.wrapping_add(NAME_SIZE)));
    }
    let header = find(Table::Arrays)?;
    let mut subscripts = subscripts.strip_prefix('(')?.strip_suffix(')')?.split(',');
    let (mut offset, mut stride) = (0, 1usize);
    for count in arrays::counts(ram, header) {
        let subscript =
            subscripts.next()?.trim().parse().ok().filter(|&given: &u16| given < count)?;
        offset = stride.checked_mul(subscript.into())?.checked_add(offset)?;
        stride = stride.checked_mul(count.into())?;
    }
    let element = arrays::elements(ram, header).nth(offset)?;
    subscripts.next().is_none().then_some((name.kind(), element))
}
