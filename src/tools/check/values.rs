//! What can be known of an expression without running it: its type, and its value if that is
//! constant, worked out with the machine's own arithmetic.

use std::collections::HashMap;

use crate::error::Error;
use crate::float::{Calculator, Float, hexadecimal};
use crate::formats::program::START;
use crate::memory::map;
use crate::syntax::{Arguments, Expression, Function, Name, Node, Operator, Takes, Type, nesting};
use crate::token::*;

#[derive(Clone, Copy)]
pub enum Value {
    Number(Option<Float>),
    String,
}

/// An error that evaluating always raises.
pub struct Failure {
    pub error: Error,
    pub at: usize,
    pub help: Option<String>,
}

pub type Outcome<T> = Result<T, Failure>;

/// Evaluates expressions that have no mistake in their form.
#[derive(Default)]
pub struct Evaluator {
    /// What some variables probably hold. With none at all, whatever is found is certain.
    pub guesses: Option<HashMap<Name, Float>>,
}

impl Failure {
    pub fn new(error: Error, at: usize) -> Self {
        Self { error, at, help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl Evaluator {
    pub fn number(&self, tree: &Expression) -> Option<Float> {
        tree.mistake().is_none().then(|| self.argument(tree, Takes::Number, 0).ok()?)?
    }

    pub fn word(&self, tree: &Expression) -> Option<u16> {
        Calculator::default().address(self.number(tree)?).ok()
    }

    /// Checks a value against what takes it, and gives it if it is a constant number.
    pub fn argument(&self, tree: &Expression, takes: Takes, depth: u8) -> Outcome<Option<Float>> {
        let (found, number) = match self.value(tree, depth)? {
            Value::Number(number) => (Type::Number, number),
            Value::String => (Type::String, None),
        };
        if takes.only_type().is_some_and(|wanted| wanted != found) {
            return Err(mismatch(found, tree.span.end));
        }
        number.map(|number| in_range(number, takes, tree.span.start).map(|()| number)).transpose()
    }

    pub fn subscripts(&self, subscripts: &Arguments, depth: u8) -> Outcome<()> {
        (0..).zip(&subscripts.items).try_for_each(|(index, subscript): (usize, _)| {
            let waiting = u8::try_from(index * usize::from(nesting::WAITING)).unwrap_or(u8::MAX);
            let depth = (depth + nesting::SUBSCRIPT).saturating_add(waiting);
            self.argument(subscript, Takes::Number, depth).map(drop)
        })
    }

    fn value(&self, tree: &Expression, depth: u8) -> Outcome<Value> {
        let fail = |error| Failure::new(error, tree.span.start);
        if depth > nesting::DEEPEST {
            return Err(fail(Error::FormulaTooComplex));
        }
        let operand = |tree| self.argument(tree, Takes::Number, depth + nesting::OPERAND);
        let mut calculator = Calculator::default();
        let number = match &tree.node {
            Node::Number(digits) => Some(calculator.parse(digits).map_err(fail)?.0),
            Node::Pi => Some(Float::PI),
            Node::String(text) if text.len() > u8::MAX.into() => {
                return Err(fail(Error::StringTooLong));
            }
            Node::Brackets(inside) => {
                return self.value(&inside.items[0], depth + nesting::BRACKETS);
            }
            Node::Chain(first, links) => return self.chain(first, links, depth),
            Node::Negate(tree) => operand(tree)?.map(Float::negated),
            Node::Not(tree) => operand(tree)?
                .and_then(|number| calculator.integer(number).ok())
                .map(|bits| calculator.float_word(!bits)),
            Node::Call(token, given) => self.call(*token, given, depth)?,
            Node::UserCall(_, Some(given)) => {
                self.argument(&given.items[0], Takes::Number, depth + nesting::FN_ARGUMENT)?;
                None
            }
            Node::Variable(variable) => match &variable.subscripts {
                Some(subscripts) => self.subscripts(subscripts, depth).map(|()| None)?,
                None => {
                    self.guesses.as_ref().and_then(|it| it.get(&variable.spelling.name).copied())
                }
            },
            Node::String(_) | Node::UserCall(_, None) | Node::Mistake(_) | Node::Missing => None,
        };
        Ok(if tree.gives() == Type::String { Value::String } else { Value::Number(number) })
    }

    fn chain(
        &self,
        first: &Expression,
        links: &[(Operator, Expression)],
        depth: u8,
    ) -> Outcome<Value> {
        let mut left = self.value(first, depth)?;
        for (index, (operator, right)) in links.iter().enumerate() {
            let at = right.span.start;
            let joins = matches!((left, operator), (Value::String, Operator::Add));
            let value = self.value(right, if joins { depth } else { depth + nesting::OPERAND })?;
            // The second sign is seen while there are still two strings: `"a"<"b"<0`.
            let is_chained = matches!(links.get(index + 1), Some((Operator::Compare(_), _)));
            left = match (left, operator, value) {
                (Value::String, Operator::Add, Value::String) => Value::String,
                (Value::String, Operator::Compare(_), Value::String) if !is_chained => {
                    Value::Number(None)
                }
                (Value::Number(left), _, Value::Number(right)) => Value::Number(
                    operate(left, *operator, right).map_err(|error| Failure::new(error, at))?,
                ),
                _ => return Err(Failure::new(Error::TypeMismatch, at)),
            };
        }
        Ok(left)
    }

    fn call(&self, token: u8, given: &Arguments, depth: u8) -> Outcome<Option<Float>> {
        let (function, mut last) = (Function::of(token), None);
        for ((argument, takes), deeper) in
            given.items.iter().zip(function.takes).zip(nesting::arguments(token))
        {
            last = self.argument(argument, *takes, depth + deeper)?;
        }
        if let (DEC, Node::String(digits)) = (token, &given.items[0].node) {
            let word =
                hexadecimal(digits).map_err(|it| Failure::new(it, given.items[0].span.start));
            return word.map(|word| Some(Float::from_int(word.into())));
        }
        let (Some(number), at) = (last, given.items[0].span.start) else { return Ok(None) };
        let mut calculator = Calculator::default();
        let result = match token {
            ABS => Ok(number.abs()),
            INT => Ok(calculator.int(number)),
            SGN => Ok(calculator.float_byte(number.signum())),
            SQR => calculator.sqr(number),
            LOG => calculator.log(number),
            EXP => calculator.exp(number),
            PEEK => return in_range(number, Takes::Word, at).map(|()| self.peek(number)),
            _ => return Ok(None),
        };
        result.map(Some).map_err(|error| Failure::new(error, at))
    }

    /// A program finds its own text with `peek(43)+256*peek(44)`.
    fn peek(&self, address: Float) -> Option<Float> {
        self.guesses.as_ref()?;
        let index = usize::try_from(address.floor() - i32::from(map::TEXT_START)).ok()?;
        START.to_le_bytes().get(index).map(|&byte| Float::from_int(byte.into()))
    }
}

fn operate(
    left: Option<Float>,
    operator: Operator,
    right: Option<Float>,
) -> Result<Option<Float>, Error> {
    if operator == Operator::Divide && right.is_some_and(Float::is_zero) {
        return Err(Error::DivisionByZero);
    }
    let (Some(left), Some(right)) = (left, right) else { return Ok(None) };
    let mut calculator = Calculator::default();
    let left = calculator.round(left)?;
    Ok(Some(match operator {
        Operator::Add => calculator.add(left, right)?,
        Operator::Subtract => calculator.subtract(left, right)?,
        Operator::Multiply => calculator.multiply(left, right)?,
        Operator::Divide => calculator.divide(left, right)?,
        Operator::Power => calculator.power(left, right)?,
        Operator::And | Operator::Or => {
            let (left, right) = (calculator.integer(left)?, calculator.integer(right)?);
            calculator.float_word(if operator == Operator::And {
                left & right
            } else {
                left | right
            })
        }
        Operator::Compare(relations) => {
            let order = calculator.compare(right, left).reverse();
            calculator.truth(relations.is_some_and(|relations| relations.include(order)))
        }
    }))
}

pub fn in_range(number: Float, takes: Takes, at: usize) -> Outcome<()> {
    let mut calculator = Calculator::default();
    let (fits, least, most): (bool, i32, i32) = match takes {
        Takes::Byte(least, most) => {
            let fits = calculator.byte(number).is_ok_and(|byte| (least..=most).contains(&byte));
            (fits, least.into(), most.into())
        }
        Takes::Word | Takes::Line => (calculator.address(number).is_ok(), 0, u16::MAX.into()),
        Takes::Integer => (calculator.rounded_integer(number).is_ok(), -32767, 32767),
        Takes::Anything | Takes::String | Takes::Number => return Ok(()),
    };
    if fits { Ok(()) } else { Err(out_of_range(least, most, at)) }
}

pub fn out_of_range(least: i32, most: i32, at: usize) -> Failure {
    Failure::new(Error::IllegalQuantity, at).help(format!("this must be from {least} to {most}"))
}

pub fn mismatch(found: Type, at: usize) -> Failure {
    Failure::new(Error::TypeMismatch, at).help(match found {
        Type::Number => "a string is needed, and this is a number",
        Type::String => "a number is needed, and this is a string",
    })
}
