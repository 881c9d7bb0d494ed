//! The errors that a statement raises whenever it is reached.

use std::collections::HashSet;

use super::accesses::{self, Access};
use super::finding::Finding;
use super::hints;
use super::subject::{Line, Subject, is_integer, is_supplied};
use super::values::{self, Evaluator, Failure, Outcome};
use crate::error::{Error, not_offered};
use crate::float::Float;
use crate::formats::diagnostic::Level;
use crate::memory::map;
use crate::syntax::{
    Argument, Class, Datum, Expression, Form, LineNumber, Mention, Name, Node, Part, PrintItem,
    Role, Statement, Takes, Type, Variable,
};
use crate::token::*;

/// TRAP takes any line from here up to mean none.
const NO_TRAP: u16 = 0xFF00;
const HIGHEST_NOTE: u16 = 1023;
/// Only the multicolour modes have more than two.
const COLOUR_SOURCE: Takes = Takes::Byte(0, 3);
/// The vectors through which machine code adds terms and statements of its own.
const GRAMMAR_VECTORS: std::ops::Range<u16> = map::VECTORS + 8..map::VECTORS + 18;

pub fn findings(subject: &Subject) -> Vec<Finding> {
    let numbers: HashSet<u16> = subject.lines.iter().map(|line| line.stored.number).collect();
    let extends = |access: &Access| access.token == POKE && access.touches(GRAMMAR_VECTORS);
    // Machine code can set a vector too, with `sta $0308`.
    let stores_in_vector = |(_, statement): (&Line, &Statement)| match &statement.form {
        Form::Data(items) => items.windows(3).any(is_store_in_vector),
        _ => false,
    };
    let is_extended =
        accesses::all(subject).iter().any(extends) || subject.statements().any(stores_in_vector);
    subject.failures(|line, statement| {
        let failure = failure(statement).err();
        let limit = failure.as_ref().map_or(usize::MAX, |failure| failure.at);
        let is_missing = |wanted: &LineNumber| {
            wanted.span.start <= limit
                && wanted.number < NO_TRAP
                && !numbers.contains(&wanted.number)
        };
        let wanted = statement.lines().into_iter().filter(is_missing);
        let other = match failure {
            Some(failure) => Some(reported(subject, line, failure, is_extended)),
            None => warning(subject, line, statement),
        };
        wanted.map(|wanted| missing(subject, line, wanted)).chain(other).collect()
    })
}

/// Whether three items of DATA, in decimal or hexadecimal, are STY, STA or STX of such a vector.
fn is_store_in_vector(items: &[Datum]) -> bool {
    [10, 16].into_iter().any(|radix| {
        let byte =
            |it: &Datum| u8::from_str_radix(str::from_utf8(&it.text).ok()?.trim(), radix).ok();
        matches!(
            items.iter().map(byte).collect::<Vec<_>>()[..],
            [Some(0x8C..=0x8E), Some(low), Some(high)]
                if GRAMMAR_VECTORS.contains(&u16::from_le_bytes([low, high]))
        )
    })
}

fn failure(statement: &Statement) -> Outcome<()> {
    if let Some(mistake) = statement.mistake() {
        return Err(Failure::new(mistake.error, mistake.at));
    }
    if let Some(junk) = statement.fatal_junk() {
        return Err(Failure::new(Error::Syntax, junk.start));
    }
    if matches!(statement.keyword, Some(DELETE | RENUMBER | AUTO)) {
        return Err(Failure::new(Error::DirectModeOnly, statement.span.start));
    }
    statement.names().iter().try_for_each(|mention| name_failure(statement, mention))?;
    let evaluator = Evaluator::default();
    // MID$ looks at where to start only if there is something to put there.
    let unused = match &statement.form {
        Form::Overwrite { start, value, .. } if !matches!(&value.node, Node::String(text) if !text.is_empty()) => {
            Some(start.span)
        }
        _ => None,
    };
    for part in statement.parts() {
        match part {
            Part::Value(value, _) if Some(value.span) == unused => {
                _ = evaluator.argument(value, Takes::BYTE, 0)?
            }
            Part::Value(value, takes) => _ = evaluator.argument(value, takes, 0)?,
            Part::Variable(variable, _) => {
                variable.subscripts.iter().try_for_each(|given| evaluator.subscripts(given, 0))?;
            }
            _ => {}
        }
    }
    late_failure(&statement.form)
}

/// What is wrong with a name in the place where it stands.
fn name_failure(statement: &Statement, mention: &Mention) -> Outcome<()> {
    let (name, span) = (mention.spelling.name, mention.spelling.span);
    let is_read = mention.role == Role::Read;
    let needs_plain_number = mention.class == Class::Function
        || !is_read && matches!(statement.keyword, Some(FOR | DEF));
    let needs_string = !is_read && matches!(statement.keyword, Some(MID | SSHAPE));
    if !is_read && is_supplied(mention) && name != Name::TI_STRING {
        let help = "a name that starts with TI, ST, DS, ER or EL is the machine's own";
        Err(Failure::new(Error::Syntax, span.start).help(help))
    } else if needs_plain_number && is_integer(mention) {
        Err(Failure::new(Error::Syntax, span.end).help("FOR and FN take no name with %"))
    } else if needs_plain_number && Type::of(name) == Type::String
        || needs_string && Type::of(name) == Type::Number
    {
        Err(values::mismatch(Type::of(name), span.start))
    } else if !is_read && statement.keyword == Some(NEXT) && mention.class == Class::Array {
        Err(Failure::new(Error::NextWithoutFor, span.start).help("no loop counts in an array"))
    } else {
        Ok(())
    }
}

/// What a statement checks only after it has read an argument as a byte, a word or a string.
fn late_failure(form: &Form) -> Outcome<()> {
    match form {
        Form::Command(SOUND, arguments) => match constant(&arguments[1]) {
            Some((note, at)) if note.floor() > HIGHEST_NOTE.into() => {
                Err(values::out_of_range(0, HIGHEST_NOTE.into(), at))
            }
            _ => Ok(()),
        },
        Form::Command(CHAR | BOX | CIRCLE | PAINT, arguments) => colour_source(&arguments[0]),
        Form::Draw { source, .. } => colour_source(source),
        Form::Command(PUDEF, arguments) => arguments[0].value().map_or(Ok(()), |text| {
            literal(text, |text| (1..=4).contains(&text.len()), "PUDEF takes 1 to 4 characters")
        }),
        Form::Print { items, .. } => match items.last() {
            Some(PrintItem::Using { format, .. }) => literal(
                format,
                |text| text.contains(&b'#'),
                "the format needs a field, such as ###",
            )
            .map_err(|failure| Failure { error: Error::Syntax, ..failure }),
            _ => Ok(()),
        },
        Form::Let { target: Ok(target), value } if is_clock(target) => {
            let is_time = |text: &[u8]| text.len() == 6 && text.iter().all(u8::is_ascii_digit);
            literal(value, is_time, "TI$ takes six digits, as hhmmss")
        }
        _ => Ok(()),
    }
}

fn constant(argument: &Argument) -> Option<(Float, usize)> {
    let tree = argument.value()?;
    Some((Evaluator::default().number(tree)?, tree.span.start))
}

fn colour_source(source: &Argument) -> Outcome<()> {
    constant(source).map_or(Ok(()), |(source, at)| values::in_range(source, COLOUR_SOURCE, at))
}

fn literal(tree: &Expression, fits: fn(&[u8]) -> bool, help: &str) -> Outcome<()> {
    match &tree.node {
        Node::String(text) if !fits(text) => {
            Err(Failure::new(Error::IllegalQuantity, tree.span.start).help(help))
        }
        _ => Ok(()),
    }
}

fn is_clock(variable: &Variable) -> bool {
    variable.spelling.name == Name::TI_STRING && variable.subscripts.is_none()
}

fn reported(subject: &Subject, line: &Line, failure: Failure, is_extended: bool) -> Finding {
    let Failure { error, at, help } = failure;
    let finding = match error {
        Error::IllegalQuantity | Error::DivisionByZero | Error::Overflow => {
            subject.trappable_failure(error, line, at)
        }
        Error::Syntax if is_extended => {
            let help = "that is, unless the machine code that extends BASIC takes this";
            return subject.failure(error, line, at).level(Level::Warning).help(help);
        }
        _ => subject.failure(error, line, at),
    };
    let hint = || hints::for_syntax_error(line.stored.body, at).filter(|_| error == Error::Syntax);
    help.or_else(hint).into_iter().fold(finding, Finding::help)
}

fn warning(subject: &Subject, line: &Line, statement: &Statement) -> Option<Finding> {
    match &statement.form {
        Form::On { .. } => statement.junk.map(|junk| {
            let whereabouts = subject.describe(line, junk.start);
            let message = format!("syntax error in {whereabouts} if ON picks none of its lines");
            let help =
                "the text after the list is seen only then; remove it, or put :rem before it";
            Finding::warning("syntax", message).help(help).at(line, junk.start)
        }),
        Form::Overwrite { target: Ok(target), .. } if is_clock(target) => {
            let finding = Finding::warning("unsupported", not_offered("changing TI$ with MID$"));
            Some(finding.at(line, statement.span.start))
        }
        _ => None,
    }
}

fn missing(subject: &Subject, line: &Line, wanted: LineNumber) -> Finding {
    let (at, number) = (wanted.span.start, wanted.number);
    let message =
        format!("{} needs line {number}, which does not exist", subject.describe(line, at));
    let finding = Finding::error("missing-line", message).at(line, at);
    if !wanted.span.is_empty() {
        return finding;
    }
    // Crunched code leaves out the entries of an ON list that cannot be chosen.
    let level = if line.stored.body.get(at) == Some(&b',') { Level::Warning } else { Level::Error };
    finding.level(level).help("a missing number means line 0")
}
