//! Reading and changing one statement, which the cruncher keeps as its tokens.

use super::Key;
use super::algebra::{Term, Use, spelling};
use crate::syntax::{
    self, Argument, Expression, Form, Kind, Name, Part, Role, Span, Statement, Takes,
};
use crate::token::{self, MINUS, PLUS};

pub fn parse(text: &[u8]) -> Statement {
    syntax::statement(text, 0, false)
}

/// The keys that type it, with any space that the tokeniser needs.
pub fn keys(text: &[u8]) -> usize {
    token::typed_length(&token::shortest(text))
}

/// The spans must not overlap.
pub fn spliced(text: &[u8], mut edits: Vec<(Span, Vec<u8>)>) -> Vec<u8> {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut changed, mut at) = (Vec::new(), 0);
    for (span, new) in edits {
        changed.extend(&text[at..span.start]);
        changed.extend(new);
        at = span.end;
    }
    [&changed, &text[at..]].concat()
}

pub fn names(statement: &Statement) -> Vec<(Key, Role)> {
    statement.names().iter().map(|it| ((it.class, it.spelling.name), it.role)).collect()
}

pub fn renamed(text: &[u8], new_name: impl Fn(Key) -> Name) -> Vec<u8> {
    let statement = parse(text);
    let mentions = statement.names().into_iter();
    let edit =
        |it: syntax::Mention| (it.spelling.span, spelling(new_name((it.class, it.spelling.name))));
    spliced(text, mentions.map(edit).collect())
}

/// Puts in the numbers of the lines that it names. `goto` alone goes to line 0.
pub fn with_lines(text: &[u8], numbers: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let statement = parse(text);
    let needs_digit = !matches!(statement.form, Form::Goto(_) | Form::Gosub(_) | Form::On { .. });
    let is_bare = statement.keyword.is_none();
    let digits = |number: u16| match number {
        0 if !needs_digit && !is_bare => Vec::new(),
        _ => number.to_string().into_bytes(),
    };
    let edits =
        statement.lines().into_iter().zip(numbers).map(|(line, it)| (line.span, digits(it)));
    spliced(text, edits.collect())
}

/// The outermost expressions that may be rewritten, and how each is used.
fn expressions(statement: &Statement) -> Vec<(&Expression, Use)> {
    let usage = |takes| match &statement.form {
        Form::If(_) | Form::Do(_) | Form::Loop(_) => Use::Truth,
        Form::Let { target: Ok(it), .. } if it.spelling.name.kind() == Kind::Float => Use::Rounded,
        _ => Use::of(takes),
    };
    let is_fixed = |takes| match statement.form {
        // How much MID$ overwrites depends on the form of its value.
        Form::Overwrite { .. } => takes == Takes::String,
        Form::Disk(..) => true,
        _ => takes == Takes::Line,
    };
    let of_part = |part| match part {
        Part::Value(value, takes) if !is_fixed(takes) => vec![(value, usage(takes))],
        Part::Variable(variable, _) => {
            let subscripts = variable.subscripts.iter().flat_map(|inside| &inside.items);
            subscripts.map(|subscript| (subscript, Use::Floor)).collect()
        }
        _ => Vec::new(),
    };
    statement.parts().into_iter().flat_map(of_part).collect()
}

pub fn terms(statement: &Statement) -> Vec<Term> {
    expressions(statement).into_iter().filter_map(|(it, _)| Term::of(it).ok()).collect()
}

/// Changes every expression that is sound. PRINT's items must have their semicolons.
pub fn with_terms(text: &[u8], mut change: impl FnMut(&Term, Use) -> Term) -> Vec<u8> {
    let statement = parse(text);
    let coordinates = coordinates(&statement);
    let edit = |(expression, usage): (&Expression, Use)| {
        let new = change(&Term::of(expression).ok()?, usage).tokens();
        // A sign makes a coordinate relative.
        let new = match (text[expression.span.start], new[0]) {
            _ if !coordinates.contains(&expression.span) => new,
            (MINUS, MINUS) => new,
            (MINUS, _) | (PLUS, MINUS) => return None,
            (PLUS, _) => [&[PLUS], &new[..]].concat(),
            (_, MINUS) => [b"(", &new[..], b")"].concat(),
            _ => new,
        };
        Some((expression.span, new))
    };
    spliced(text, expressions(&statement).into_iter().filter_map(edit).collect())
}

fn coordinates(statement: &Statement) -> Vec<Span> {
    let points: Vec<_> = match &statement.form {
        Form::Draw { strokes, .. } => strokes.iter().map(|stroke| &stroke.to).collect(),
        Form::Command(_, arguments) => {
            let points = arguments.iter();
            points
                .filter_map(|it| if let Argument::Point(it) = it { Some(it) } else { None })
                .collect()
        }
        _ => Vec::new(),
    };
    points.iter().flat_map(|point| &point.coordinates).map(|it| it.span).collect()
}
