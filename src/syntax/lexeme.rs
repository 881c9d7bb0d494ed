//! The smallest pieces of the grammar. Spaces mean nothing outside quotes, even in the middle of
//! a name or a number, so each piece takes the spaces that follow it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::combinator::{opt, success, value, verify};
use nom::multi::fold_many0;
use nom::number::complete::u8 as any_byte;
use nom::sequence::{delimited, terminated};

use super::{Kind, Name};
use crate::token::MAX_LINE_NUMBER;

/// What is left of a line, without the closing zero.
pub type Text<'a> = &'a [u8];
pub type Parsed<'a, T> = nom::IResult<Text<'a>, T, ()>;

pub fn spaces(text: Text<'_>) -> Parsed<'_, Text<'_>> {
    take_while(|byte| byte == b' ').parse(text)
}

pub fn after_spaces(text: Text<'_>) -> Text<'_> {
    spaces(text).map_or(text, |(rest, _)| rest)
}

pub fn byte_where<'a>(
    test: impl Fn(&u8) -> bool,
) -> impl Parser<Text<'a>, Output = u8, Error = ()> {
    terminated(verify(any_byte, test), spaces)
}

pub fn byte<'a>(wanted: u8) -> impl Parser<Text<'a>, Output = u8, Error = ()> {
    byte_where(move |&byte| byte == wanted)
}

/// Only the first two characters of a name count.
pub fn name(text: Text<'_>) -> Parsed<'_, Name> {
    let others = take_while(|byte: u8| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b' '));
    let kind = alt((
        value(Kind::String, byte(b'$')),
        value(Kind::Integer, byte(b'%')),
        success(Kind::Float),
    ));
    (byte_where(u8::is_ascii_uppercase), others, kind)
        .map(|(first, others, kind): (u8, Text, Kind)| {
            Name::new([first, others.first().copied().unwrap_or(0)], kind)
        })
        .parse(text)
}

/// The closing quote can be left off at the end of a line.
pub fn string(text: Text<'_>) -> Parsed<'_, Text<'_>> {
    let opening = verify(any_byte, |&byte| byte == b'"');
    delimited(opening, take_till(|byte| byte == b'"'), opt(byte(b'"'))).parse(text)
}

/// No digits at all are line 0. It fails only on a number too large.
pub fn line_number(text: Text<'_>) -> Parsed<'_, u16> {
    let digits = fold_many0(
        byte_where(u8::is_ascii_digit),
        || 0u16,
        |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()),
    );
    verify(digits, |&number| number <= MAX_LINE_NUMBER).parse(text)
}

/// How many bytes come before a zero, or a colon that is not in quotes.
#[inline]
pub fn statement_length(text: Text<'_>) -> usize {
    let mut quoted = false;
    let ends = |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == 0 || byte == b':' && !quoted
    };
    text.iter().position(ends).unwrap_or(text.len())
}
