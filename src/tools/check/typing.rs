//! Lines that plus4 runs but that a real machine would not take, from the keyboard or at all.

use super::finding::Finding;
use super::subject::{Line, Subject};
use super::{Category, Length};
use crate::formats::diagnostic::Level;
use crate::formats::listing::MAX_LINE_NUMBER;
use crate::formats::{notation, program};
use crate::syntax::LONGEST_LINE;
use crate::token::{self, Context, Keywords};

/// An 89th character is STRING TOO LONG.
const LONGEST_TYPED: usize = 88;
const DELETE: u8 = 20;

pub fn findings(subject: &Subject, lengths: &[Length], category: Option<Category>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut previous = None;
    for line in &subject.lines {
        findings.extend(unlinkable(line));
        findings.extend(hiding(line).or_else(|| untypable_character(subject, line)));
        findings.extend(untypable_number(line, previous.replace(line.stored.number)));
    }
    let long = subject.lines.iter().zip(lengths).filter(|(line, length)| {
        length.shortest > LONGEST_TYPED && line.stored.body.len() <= program::LONGEST_BODY
    });
    let long = long.map(|(line, length)| too_long(line, length));
    match category {
        // Whoever enters these has chosen long lines, and one that is too long gets an error.
        Some(category) if category.longest_line() > LONGEST_TYPED => {
            findings.extend(long.take(1).map(|finding| finding.level(Level::Note)));
        }
        Some(_) => {}
        None => findings.extend(long),
    }
    findings
}

fn unlinkable(line: &Line) -> Option<Finding> {
    let mut diagnostic = program::overlong(&line.stored)?;
    if line.stored.body.len() > LONGEST_LINE {
        diagnostic.message += "; plus4 itself runs none of more than 4,096";
    }
    let finding = Finding::new("line-hangs", diagnostic).level(Level::Error).barring_entry();
    Some(finding.at(line, program::LONGEST_BODY))
}

fn too_long(line: &Line, &Length { number, shortest, .. }: &Length) -> Finding {
    let message = format!(
        "line {number} cannot be typed in: it is too long, with {shortest} characters at its \
         shortest, and the machine's editor takes {LONGEST_TYPED}"
    );
    let help = "it runs when it is loaded from a file, but cannot be edited on the machine";
    Finding::warning("untypable", message).help(help).at(line, 0)
}

fn untypable_number(line: &Line, previous: Option<u16>) -> Option<Finding> {
    let number = line.stored.number;
    let reason = match previous {
        _ if number > MAX_LINE_NUMBER => format!("line numbers end at {MAX_LINE_NUMBER}"),
        Some(previous) if number <= previous => format!("it comes after line {previous}"),
        _ if line.stored.body.is_empty() => "it is empty".into(),
        _ => return None,
    };
    let message = format!("line {number} cannot be typed in: {reason}");
    Some(Finding::warning("untypable", message).at(line, 0))
}

/// LIST obeys a control character outside quotes, and DELETE even inside them. In a remark, that
/// can have no other purpose than to change what LIST shows.
fn hiding(line: &Line) -> Option<Finding> {
    let body = line.stored.body;
    let mut is_remark = false;
    let at = body.iter().zip(token::contexts(body)).position(|(&byte, context)| {
        is_remark |= context == Context::Remark;
        is_remark && (byte == DELETE || byte < b' ' && context != Context::Quoted)
    })?;
    let message =
        format!("LIST obeys the {} in this remark, which can hide code", notation::write(body[at]));
    let help = "the contest wants all of the code to show in the listing";
    Some(Finding::warning("hidden-code", message).help(help).barring_entry().at(line, at))
}

fn untypable_character(subject: &Subject, line: &Line) -> Option<Finding> {
    let body = line.stored.body;
    let bytes =
        body.iter().zip(token::contexts(body)).zip(token::spell(body, Keywords::Abbreviated));
    let (at, reason) = bytes.enumerate().find_map(|(at, ((&byte, context), keys))| {
        let character = || notation::write(byte);
        let is_control = matches!(byte, 0..32 | 128..160);
        let reason = match (context, byte) {
            (Context::Code, _) if keys.is_none() => {
                "the tokeniser would store something else".into()
            }
            (Context::Code, token::END..) => return None,
            (_, 13 | 20 | 27 | 131 | 141) => format!("the editor acts on {}", character()),
            (Context::Quoted, 133..=140) => {
                format!("{} types its function key's text", character())
            }
            (Context::Quoted, 128 | 143) | (_, 96..128 | 222 | 224..=254) => {
                format!("no key gives code {byte}")
            }
            (Context::Quoted, b' ') if at + 1 == body.len() => {
                "the editor drops spaces at its end".into()
            }
            (Context::Quoted, _) => return None,
            _ if is_control => format!("outside quotes, the editor acts on {}", character()),
            _ => return None,
        };
        Some((at, reason))
    })?;
    let message = format!("{} cannot be typed in: {reason}", subject.describe(line, at));
    let help = format!(
        "it runs when it is loaded from a file; in a string, chr$({}) can be typed",
        body[at]
    );
    Some(Finding::warning("untypable", message).help(help).at(line, at))
}
