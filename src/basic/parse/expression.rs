//! Expressions, by precedence climbing. Any text at all parses, to a tree with a mistake in it.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt};
use nom::multi::{fold_many1, many0_count, separated_list1};
use nom::sequence::preceded;

use super::lexeme::{after_spaces, byte, byte_where, name, string};
use super::{Arguments, Expression, Node, Operator, Parsed, Relations, Text, Variable};
use crate::error::Error;
use crate::float::number_length;
use crate::token;

/// Keeps our own stack small. The machine's has run out long before this.
const MOST_NESTED: u8 = 64;
const LOOSEST: u8 = 0;
const NOT: u8 = 3;
const NEGATE: u8 = 7;

fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Or => 1,
        Operator::And => 2,
        Operator::Compare(_) => 4,
        Operator::Add | Operator::Subtract => 5,
        Operator::Multiply | Operator::Divide => 6,
        Operator::Power => 8,
    }
}

pub fn expression(text: Text<'_>) -> Expression<'_> {
    binding_tighter_than(LOOSEST, 0, text)
}

pub fn variable(text: Text<'_>) -> Parsed<'_, Variable<'_>> {
    nested_variable(0, text)
}

fn binding_tighter_than(level: u8, depth: u8, from: Text<'_>) -> Expression<'_> {
    let first = term(depth + 1, from);
    let (mut rest, mut links) = (first.rest, Vec::new());
    while let Ok((right, operator)) = operator(rest)
        && precedence(operator) > level
    {
        let right = binding_tighter_than(precedence(operator), depth + 1, right);
        rest = right.rest;
        links.push((operator, right));
    }
    if links.is_empty() {
        return first;
    }
    Expression { from, rest, node: Node::Chain(Box::new(first), links) }
}

fn operator(text: Text<'_>) -> Parsed<'_, Operator> {
    let comparison = fold_many1(
        byte_where(|byte| (token::GREATER..=token::LESS).contains(byte)),
        || Some(Relations(0)),
        |so_far: Option<Relations>, sign| {
            let bit = 1 << (sign - token::GREATER);
            so_far.filter(|so_far| so_far.0 & bit == 0).map(|so_far| Relations(so_far.0 | bit))
        },
    );
    let other = map_opt(byte_where(|_| true), |byte| match byte {
        token::OR => Some(Operator::Or),
        token::AND => Some(Operator::And),
        token::PLUS => Some(Operator::Add),
        token::MINUS => Some(Operator::Subtract),
        token::TIMES => Some(Operator::Multiply),
        token::DIVIDE => Some(Operator::Divide),
        token::POWER => Some(Operator::Power),
        _ => None,
    });
    alt((other, comparison.map(Operator::Compare))).parse(text)
}

fn term(depth: u8, text: Text<'_>) -> Expression<'_> {
    let from = many0_count(byte(token::PLUS)).parse(text).map_or(text, |(rest, _)| rest);
    // Nothing after a mistake is ever looked at, so it takes the rest of the line.
    let mistake = |error: Error| (&from[from.len()..], Node::Mistake(error));
    let (rest, node) = match depth {
        ..MOST_NESTED => node(depth, from).unwrap_or_else(|_| mistake(Error::Syntax)),
        _ => mistake(Error::FormulaTooComplex),
    };
    Expression { from, rest, node }
}

fn node(depth: u8, text: Text<'_>) -> Parsed<'_, Node<'_>> {
    let (after, first) = byte_where(|_| true).parse(text)?;
    let arguments = |text| arguments(depth, text);
    match first {
        b'0'..=b'9' | b'.' => Ok((after_spaces(&text[number_length(text)..]), Node::Number)),
        token::PI => Ok((after, Node::Pi)),
        b'"' => string.map(Node::String).parse(text),
        b'(' => arguments.map(Node::Brackets).parse(text),
        // These take all that binds tighter, whatever came before: `2^-1*4` is `(2^-1)*4`.
        token::MINUS => {
            let operand = binding_tighter_than(NEGATE, depth, after);
            Ok((operand.rest, Node::Negate(Box::new(operand))))
        }
        token::NOT => {
            let operand = binding_tighter_than(NOT, depth, after);
            Ok((operand.rest, Node::Not(Box::new(operand))))
        }
        token::FN => {
            (name, opt(arguments)).map(|(name, given)| Node::UserCall(name, given)).parse(after)
        }
        token::SGN..=token::MID | token::RGR..=token::INSTR => {
            arguments.map(|given| Node::Call(first, given)).parse(after)
        }
        _ => nested_variable(depth, text).map(|(rest, variable)| (rest, Node::Variable(variable))),
    }
}

fn nested_variable(depth: u8, text: Text<'_>) -> Parsed<'_, Variable<'_>> {
    (name, opt(|text| arguments(depth, text)))
        .map(|(spelling, subscripts)| Variable { spelling, subscripts })
        .parse(text)
}

fn arguments(depth: u8, text: Text<'_>) -> Parsed<'_, Arguments<'_>> {
    let item = |text| {
        let item = binding_tighter_than(LOOSEST, depth, text);
        Ok((item.rest, item))
    };
    preceded(byte(b'('), (separated_list1(byte(b','), item), opt(byte(b')'))))
        .map(|(items, closing)| Arguments { items, closed: closing.is_some() })
        .parse(text)
}
