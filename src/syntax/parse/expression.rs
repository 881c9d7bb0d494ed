//! Expressions, by precedence climbing.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, map_opt, opt};
use nom::multi::{fold_many1, many0_count, separated_list1};
use nom::sequence::preceded;

use crate::error::Error;
use crate::float::number_length;
use crate::syntax::lexeme::{Parsed, Text, after_spaces, byte, byte_where, name, string};
use crate::syntax::{Arguments, Expression, Node, Operator, Relations, Span, Spelling, Variable};
use crate::token;

/// Keeps our own stack small. The machine's has run out long before this.
const MOST_NESTED: u8 = 64;
const LOOSEST: u8 = 0;

/// What the parsers need to know besides the text that is left.
#[derive(Clone, Copy)]
pub struct Grammar {
    line_length: usize,
    depth: u8,
}

impl Grammar {
    pub fn of(line: Text) -> Self {
        Self { line_length: line.len(), depth: 0 }
    }

    /// It cannot fail, so it gives what is left and the tree.
    pub fn expression(self, text: Text<'_>) -> (Text<'_>, Expression) {
        self.binding_tighter_than(LOOSEST, text)
    }

    pub fn variable(self, text: Text<'_>) -> Parsed<'_, Variable> {
        let (rest, (spelling, subscripts)) =
            (|text| self.spelling(text), opt(|text| self.arguments(text))).parse(text)?;
        Ok((rest, Variable { span: self.span(text, rest), spelling, subscripts }))
    }

    pub fn spelling(self, text: Text<'_>) -> Parsed<'_, Spelling> {
        let (rest, (written, name)) = consumed(name).parse(text)?;
        let characters = written.iter().copied().filter(|&byte| byte != b' ').collect();
        Ok((rest, Spelling { span: self.span(text, rest), name, text: characters }))
    }

    fn span(self, from: Text, rest: Text) -> Span {
        Span { start: self.line_length - from.len(), end: self.line_length - rest.len() }
    }

    fn binding_tighter_than(self, level: u8, from: Text<'_>) -> (Text<'_>, Expression) {
        let deeper = Self { depth: self.depth + 1, ..self };
        let ((mut rest, first), mut links) = (deeper.term(from), Vec::new());
        while let Ok((after, operator)) = operator(rest)
            && operator.precedence() > level
        {
            let (after, right) = deeper.binding_tighter_than(operator.precedence(), after);
            rest = after;
            links.push((operator, right));
        }
        if links.is_empty() {
            return (rest, first);
        }
        let node = Node::Chain(Box::new(first), links);
        (rest, Expression { span: self.span(from, rest), node })
    }

    fn term(self, from: Text<'_>) -> (Text<'_>, Expression) {
        let text = many0_count(byte(token::PLUS)).parse(from).map_or(from, |(rest, _)| rest);
        let mistake = |error: Error| (&text[text.len()..], Node::Mistake(error));
        let (rest, node) = match self.depth {
            ..MOST_NESTED => self.node(text).unwrap_or_else(|_| mistake(Error::Syntax)),
            _ => mistake(Error::FormulaTooComplex),
        };
        (rest, Expression { span: self.span(from, rest), node })
    }

    fn node(self, text: Text<'_>) -> Parsed<'_, Node> {
        let (after, first) = byte_where(|_| true).parse(text)?;
        let arguments = |text| self.arguments(text);
        // A sign takes all that binds tighter, whatever came before: `2^-1*4` is `(2^-1)*4`.
        let unary = |level: u8, node: fn(Box<Expression>) -> Node| {
            let (rest, operand) = self.binding_tighter_than(level, after);
            Ok((rest, node(Box::new(operand))))
        };
        match first {
            b'0'..=b'9' | b'.' => {
                let (digits, rest) = text.split_at(number_length(text));
                Ok((after_spaces(rest), Node::Number(digits.trim_ascii_end().into())))
            }
            token::PI => Ok((after, Node::Pi)),
            b'"' => string.map(|inside| Node::String(inside.into())).parse(text),
            b'(' => arguments.map(Node::Brackets).parse(text),
            token::MINUS => unary(Operator::NEGATE, Node::Negate),
            token::NOT => unary(Operator::NOT, Node::Not),
            token::FN => (|text| self.spelling(text), opt(arguments))
                .map(|(name, given)| Node::UserCall(name, given))
                .parse(after),
            token::SGN..=token::MID | token::RGR..=token::INSTR => {
                arguments.map(|given| Node::Call(first, given)).parse(after)
            }
            _ => (|text| self.variable(text)).map(Node::Variable).parse(text),
        }
    }

    fn arguments(self, text: Text<'_>) -> Parsed<'_, Arguments> {
        let items = separated_list1(byte(b','), |text| Ok(self.expression(text)));
        preceded(byte(b'('), (items, opt(byte(b')'))))
            .map(|(items, closing)| Arguments { items, closed: closing.is_some() })
            .parse(text)
    }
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
