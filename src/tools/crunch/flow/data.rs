//! The items of DATA. Only their order matters, so they can fill the gaps at the ends of lines.

use super::Step;
use crate::syntax::{Datum, Form, Kind};

#[derive(Clone)]
pub struct Item {
    /// The address of its statement in the plain program.
    pub origin: u16,
    pub text: Vec<u8>,
    /// RESTORE leads here, so it has to be the first item of its line.
    pub is_target: bool,
}

/// Whether READ is ever given a string, for which `0` and `00` differ.
pub fn reads_strings(steps: &[Step]) -> bool {
    steps.iter().any(|step| match &step.statement.form {
        Form::Read(targets) => {
            targets.iter().flatten().any(|it| it.spelling.name.kind() == Kind::String)
        }
        _ => false,
    })
}

pub fn shortest(datum: &Datum, reads_strings: bool) -> Vec<u8> {
    let text = &datum.text[..];
    // As a number, such an item is a type mismatch with or without its quotes.
    let is_word = text.first().is_some_and(|first| first.is_ascii_uppercase() && *first != b'E');
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'_') && !b",:".contains(byte);
    // The editor drops the spaces at the end of a line.
    let needs_quotes = text.ends_with(b" ") || datum.is_quoted && !text.iter().all(is_plain);
    match text {
        _ if is_word && !needs_quotes => text.into(),
        _ if is_word || datum.is_quoted => [b"\"", text, b"\""].concat(),
        _ if reads_strings => text.into(),
        _ => {
            let digits: Vec<_> = text.iter().copied().filter(|&byte| byte != b' ').collect();
            let is_number = digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
            digits.into_iter().skip_while(|&byte| is_number && byte == b'0').collect()
        }
    }
}
