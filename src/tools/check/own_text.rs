//! What a program does to itself through POKE, PEEK and SYS. The contest's rules 4 and 10 forbid
//! changing its text or hiding its listing, and such a program minds where its bytes lie.

use std::collections::HashMap;
use std::ops::Range;

use super::finding::Finding;
use super::subject::{Line, Subject};
use super::values::Evaluator;
use crate::formats::program::{END_LINK, START};
use crate::formats::{Listing, Program};
use crate::memory::map;
use crate::syntax::{Argument, Expression, Form, Node, Role, Statement};
use crate::token::{self, GRAPHIC, PEEK, POKE, SYS};
use crate::tools::source::SourceMap;

/// What the vector that lists a byte holds at first.
const LIST_ROUTINE: [u8; 2] = [110, 139];
/// GRAPHIC moves the text up here, and puts the bitmap's colours at the other address.
const ABOVE_BITMAP: u16 = 0x4001;
const BITMAP_COLOURS: u16 = 0x1800;

/// A POKE, PEEK or SYS whose address can be worked out.
struct Access<'a> {
    token: u8,
    line: &'a Line<'a>,
    at: usize,
    address: u16,
    /// If not, it rests on what the text above last gave a variable.
    is_certain: bool,
    value: Option<u16>,
}

pub fn findings(subject: &Subject) -> Vec<Finding> {
    let text = text_addresses(subject);
    let finding = |poke: Access| {
        let restores = |byte: &u8| poke.value == Some((*byte).into());
        let list_byte = LIST_ROUTINE.get(usize::from(poke.address.wrapping_sub(map::LIST_VECTOR)));
        let finding = if text.iter().any(|range| range.contains(&poke.address)) {
            let writes = if poke.is_certain { "writes" } else { "seems to write" };
            let message =
                format!("this POKE {writes} to {}, in the program's own text", poke.address);
            let help = "the contest forbids a program to change itself; if it is a slip, it will corrupt a line";
            Finding::warning("self-modifying", message).help(help)
        } else if list_byte.is_some_and(|byte| !restores(byte)) {
            Finding::warning(
                "unlistable",
                format!("a POKE to {} keeps LIST from showing the program", poke.address),
            )
            .help("the contest wants a program that can be listed")
        } else {
            return None;
        };
        Some(Finding { bars_entry: poke.is_certain, ..finding.at(poke.line, poke.at) })
    };
    accesses(subject)
        .into_iter()
        .filter(|access| access.token == POKE)
        .filter_map(finding)
        .collect()
}

/// Where a program fills the key buffer, so that the prompt will read what it has printed.
pub fn typing_ahead(subject: &Subject) -> Vec<Finding> {
    let fills = |it: &Access| {
        it.token == POKE && it.address == map::KEY_COUNT && it.value.is_some_and(|count| count > 0)
    };
    let finding = |poke: Access| {
        Finding::warning("key-buffer", "this types through the key buffer")
            .help("entering lines in that way may count as self-modification; ask the organiser")
            .at(poke.line, poke.at)
    };
    accesses(subject).into_iter().filter(fills).map(finding).collect()
}

/// The program without the spaces that can go, or `None` if its bytes must stay where they are.
pub fn without_spaces(listing: &Listing) -> Option<Program> {
    tightened(&Subject::new(listing, &SourceMap::of_program(&listing.program)))
}

pub(super) fn tightened(subject: &Subject) -> Option<Program> {
    let text = text_addresses(subject);
    let is_inside = |access: &Access| text.iter().any(|range| range.contains(&access.address));
    if subject.program.tail().iter().any(|&byte| byte != 0)
        || accesses(subject).iter().any(is_inside)
    {
        return None;
    }
    let bodies: Vec<_> =
        subject.program.lines().map(|line| (line.number, token::shortest(line.body))).collect();
    Program::link(
        bodies.iter().map(|(number, body)| (*number, &body[..])).collect(),
        subject.program.tail(),
    )
    .ok()
}

fn text_addresses(subject: &Subject) -> Vec<Range<u16>> {
    let size =
        (subject.program.bytes().len() - subject.program.tail().len() + END_LINK.len()) as u16;
    let has_bitmap = subject.has(|form| match form {
        Form::Command(GRAPHIC, arguments) => {
            matches!(&arguments[0], Argument::Value(mode, _) if Evaluator::default().word(mode) != Some(0))
        }
        _ => false,
    });
    let moved = has_bitmap.then_some(ABOVE_BITMAP..ABOVE_BITMAP.saturating_add(size));
    let end = if has_bitmap { BITMAP_COLOURS.min(START + size) } else { START + size };
    std::iter::once(START..end).chain(moved).collect()
}

fn accesses<'a>(subject: &'a Subject) -> Vec<Access<'a>> {
    let (certain, mut likely) = (Evaluator::default(), Evaluator { guesses: Some(HashMap::new()) });
    let mut accesses = Vec::new();
    for (line, statement) in subject.statements() {
        let mut add = |token, address: &Expression, value: Option<&Expression>| {
            accesses.extend(likely.word(address).map(|found| Access {
                token,
                line,
                at: address.span.start,
                address: found,
                is_certain: certain.word(address).is_some(),
                value: value.and_then(|value| certain.word(value)),
            }));
        };
        if let Form::Command(token @ (POKE | SYS), arguments) = &statement.form {
            match &arguments[..] {
                [Argument::Value(address, _), Argument::Value(value, _)] => {
                    add(*token, address, Some(value))
                }
                [Argument::Value(address, _)] => add(*token, address, None),
                _ => {}
            }
        }
        for tree in statement.expressions() {
            if let Node::Call(PEEK, given) = &tree.node {
                add(PEEK, &given.items[0], None);
            }
        }
        follow(&mut likely, statement);
    }
    accesses
}

/// Notes what a statement leaves in its variables. A loop's counter has its first value.
fn follow(evaluator: &mut Evaluator, statement: &Statement) {
    let guess = match &statement.form {
        Form::Let { target: Ok(target), value }
        | Form::For { counter: Ok(target), from: value, .. }
            if target.subscripts.is_none() =>
        {
            evaluator.number(value).map(|number| (target.spelling.name, number))
        }
        _ => None,
    };
    let guesses = evaluator.guesses.get_or_insert_default();
    for mention in statement.names().iter().filter(|mention| mention.role == Role::Assigned) {
        guesses.remove(&mention.spelling.name);
    }
    guesses.extend(guess);
}
