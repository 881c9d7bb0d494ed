//! Works out a constant expression as the machine would, and finds the shortest literal for it.

use super::Term;
use crate::float::{Calculator, Float};
use crate::syntax::Operator;
use crate::token::{self, *};

/// Ten digits tell any two stored numbers apart.
const MOST_DIGITS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// As the accumulator has it, rounding byte and all.
    Number(Float),
    Text(Vec<u8>),
}

impl Term {
    /// `None` if it is not constant, or if working it out raises an error.
    pub fn value(&self) -> Option<Value> {
        let calculator = &mut Calculator::default();
        Some(Value::Number(match self {
            Self::Number(digits) if digits[..] == [PI] => Float::PI,
            Self::Number(digits) => calculator.parse(digits).ok()?.0,
            Self::Text(text) => return Some(Value::Text(text.clone())),
            Self::Negate(operand) => operand.number()?.negated(),
            Self::Not(operand) => {
                Float::from_int((!calculator.integer(operand.number()?).ok()?).into())
            }
            Self::Binary(left, operator, right) => {
                let right = right.value()?;
                return binary(left.value()?, *operator, right);
            }
            Self::Call(token, arguments) => return call(*token, arguments),
            Self::Variable(..) | Self::UserCall(..) => return None,
        }))
    }

    pub fn number(&self) -> Option<Float> {
        match self.value()? {
            Value::Number(number) => Some(number),
            Value::Text(_) => None,
        }
    }

    /// Its value, if that is exactly a whole number.
    pub fn whole(&self) -> Option<i32> {
        let number = self.number()?;
        let whole = number.floor();
        (number.is_zero() || number == Float::from_int(whole)).then_some(whole)
    }

    pub fn of_whole(whole: i32) -> Self {
        let digits = whole.unsigned_abs().to_string();
        let head = digits.trim_end_matches('0');
        let text = match digits.len() - head.len() {
            // A point alone is zero, and the machine reads it faster.
            _ if whole == 0 => ".".into(),
            zeros @ 3.. => format!("{head}E{zeros}"),
            _ => digits,
        };
        signed(Self::Number(text.into_bytes()), whole < 0)
    }
}

fn binary(left: Value, operator: Operator, right: Value) -> Option<Value> {
    let calculator = &mut Calculator::default();
    let (left, right) = match (left, operator, right) {
        (Value::Number(left), _, Value::Number(right)) => (left.rounded().ok()?, right),
        (Value::Text(left), Operator::Add, Value::Text(right)) => {
            return (left.len() + right.len() < 256).then(|| Value::Text([left, right].concat()));
        }
        (Value::Text(left), Operator::Compare(relations), Value::Text(right)) => {
            return Some(Value::Number(calculator.truth(relations?.include(left.cmp(&right)))));
        }
        _ => return None,
    };
    let result = match operator {
        Operator::Add => calculator.add(left, right),
        Operator::Subtract => calculator.subtract(left, right),
        Operator::Multiply => calculator.multiply(left, right),
        Operator::Divide => calculator.divide(left, right),
        Operator::Power => calculator.power(left, right),
        Operator::And | Operator::Or => {
            let (left, right) = (calculator.integer(left).ok()?, calculator.integer(right).ok()?);
            let bits = if operator == Operator::And { left & right } else { left | right };
            Ok(Float::from_int(bits.into()))
        }
        Operator::Compare(relations) => {
            let order = calculator.compare(right, left).reverse();
            Ok(calculator.truth(relations?.include(order)))
        }
    };
    result.ok().map(Value::Number)
}

fn call(token: u8, arguments: &[Term]) -> Option<Value> {
    let calculator = &mut Calculator::default();
    let number = match arguments.first()?.value()? {
        Value::Number(number) => number,
        Value::Text(text) => return call_on_text(token, &text, &arguments[1..]),
    };
    let result = match token {
        ABS => Ok(number.abs()),
        SGN => Ok(Float::from_int(number.signum().into())),
        INT => Ok(calculator.int(number)),
        SQR => calculator.sqr(number),
        LOG => calculator.log(number),
        EXP => calculator.exp(number),
        SIN => calculator.sin(number),
        COS => calculator.cos(number),
        TAN => calculator.tan(number),
        ATN => calculator.atn(number),
        CHR => return Some(Value::Text(vec![calculator.byte(number).ok()?])),
        STR => return Some(Value::Text(calculator.format(number).ok()?.to_vec())),
        HEX => {
            return Some(Value::Text(format!("{:04X}", calculator.address(number).ok()?).into()));
        }
        _ => return None,
    };
    result.ok().map(Value::Number)
}

fn call_on_text(token: u8, text: &[u8], others: &[Term]) -> Option<Value> {
    let byte = |term: &Term| Calculator::default().byte(term.number()?).ok().map(usize::from);
    let whole = |whole: usize| Value::Number(Float::from_int(whole as i32));
    let part = |from, count| Value::Text(text.iter().skip(from).take(count).copied().collect());
    Some(match (token, &others.iter().map(byte).collect::<Option<Vec<_>>>()?[..]) {
        (LEN, _) => whole(text.len()),
        (ASC, _) => whole(text.first().map_or(0, |&first| first.into())),
        (VAL, _) => Value::Number(Calculator::default().parse(text).ok()?.0),
        (DEC, _) if text.len() <= 4 && text.iter().all(|it| b"0123456789ABCDEF".contains(it)) => {
            whole(usize::from_str_radix(str::from_utf8(text).ok()?, 16).ok()?)
        }
        (LEFT, &[count]) => part(0, count),
        (RIGHT, &[count]) => part(text.len().saturating_sub(count), count),
        (MID, &[from]) => part(from.checked_sub(1)?, text.len()),
        (MID, &[from, count]) => part(from.checked_sub(1)?, count),
        _ => return None,
    })
}

/// The shortest literal for about `number`, with any sign, whose own value `will_do`.
pub fn literal(number: Float, will_do: impl Fn(Float) -> bool) -> Option<Term> {
    let size = number.rounded().ok()?.abs().to_f64();
    let written = (0..MOST_DIGITS).flat_map(|decimals| spellings(&format!("{size:.decimals$e}")));
    let terms = written.map(|text| Term::Number(token::crunch(text.as_bytes())));
    let terms = terms.map(|term| signed(term, number.is_negative() && !number.is_zero()));
    terms.filter(|term| term.number().is_some_and(&will_do)).min_by_key(|it| it.tokens().len())
}

/// `1.5e3` is 1500 or 15E2.
fn spellings(scientific: &str) -> Vec<String> {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let digits = mantissa.replace('.', "");
    let digits = digits.trim_end_matches('0');
    let point = exponent.parse::<isize>().unwrap_or_default() + 1;
    let power = point - digits.len() as isize;
    let in_full = match point {
        _ if digits.is_empty() => return vec![".".into()],
        _ if power >= 0 => format!("{digits}{}", "0".repeat(power.unsigned_abs())),
        ..=0 => format!(".{}{digits}", "0".repeat(point.unsigned_abs())),
        _ => format!("{}.{}", &digits[..point as usize], &digits[point as usize..]),
    };
    vec![in_full, format!("{digits}E{power}")]
}

fn signed(term: Term, is_negative: bool) -> Term {
    if is_negative { Term::Negate(term.into()) } else { term }
}
