//! The shortest form of one statement, and joining and splitting those that take a list.

use crate::syntax::Operator;
use crate::syntax::{self, Argument, Expression, Form, LoopTest, Node, PrintItem, Span};
use crate::token::{CHAR, DIM, PRINT, READ, UNTIL, WHILE};
use crate::tools::crunch::algebra::{Simplifier, Term};
use crate::tools::crunch::flow::Graph;
use crate::tools::crunch::text;

pub fn shortest(text: &[u8], simplifier: Simplifier) -> Vec<u8> {
    let short = text::with_terms(text, |term, usage| simplifier.shortest(term, usage));
    let is_one = |it: &Expression| Term::of(it).is_ok_and(|term| term.whole() == Some(1));
    let without = |start, end| text::spliced(&short, vec![(Span { start, end }, Vec::new())]);
    let other = match text::parse(&short).form {
        Form::For { to, step: Some(step), .. } if is_one(&step) => {
            without(to.span.end, step.span.end)
        }
        Form::Command(CHAR, arguments) => match &arguments[0] {
            Argument::Value(source, _) if is_one(source) => {
                without(source.span.start, source.span.end)
            }
            _ => return short,
        },
        Form::Do(Some(test)) | Form::Loop(Some(test)) => match opposite(&test, simplifier) {
            Some(test) => [&short[..1], &test].concat(),
            None => return short,
        },
        _ => return short,
    };
    if text::keys(&other) < text::keys(&short) { other } else { short }
}

fn opposite(test: &LoopTest, simplifier: Simplifier) -> Option<Vec<u8>> {
    let condition =
        Term::of(&test.condition).ok().filter(|it| it.gives() == syntax::Type::Number)?;
    let word = if test.is_until { WHILE } else { UNTIL };
    Some([vec![word], simplifier.opposite(&condition).tokens()].concat())
}

/// Drops those of PRINT's semicolons without which its items are still read the same.
pub fn without_semicolons(text: &[u8]) -> Vec<u8> {
    let Some(items) = print_items(text) else { return text.into() };
    let (mut short, mut last_value) = (text[..1].to_vec(), None);
    for (index, item) in items.iter().enumerate() {
        let written = match item {
            PrintItem::Value(value) => value.span.of(text),
            PrintItem::Tab(it) | PrintItem::Spc(it) => {
                &text[it.value.span.start - 1..=it.value.span.end]
            }
            PrintItem::Comma(_) => b",",
            // After anything but a value, the line goes on without one.
            _ if index + 1 == items.len() && (last_value.is_some() || short.len() == 1) => b";",
            _ => continue,
        };
        if let Some(start) = last_value {
            let joined = [&short[start..], written].concat();
            if syntax::expression(&joined, 0).span.end != short.len() - start {
                short.push(b';');
            }
        }
        last_value = matches!(item, PrintItem::Value(_)).then_some(short.len());
        short.extend(written);
    }
    short
}

/// Those of a PRINT to the screen, without USING.
fn print_items(text: &[u8]) -> Option<Vec<PrintItem>> {
    let Form::Print { file: None, items } = text::parse(text).form else { return None };
    (!matches!(items.last(), Some(PrintItem::Using { .. }))).then_some(items)
}

/// Joins neighbours such as `dim a(20):dim b(20)`, up to a length that still packs well.
pub fn merge(graph: &mut Graph, longest: usize) {
    let sources = graph.sources();
    for index in (1..graph.nodes.len()).rev() {
        let [first, second] = &graph.nodes[index - 1..=index] else { continue };
        let joint: &[u8] = match first.keyword() {
            keyword if keyword != second.keyword() => continue,
            Some(DIM | READ) => b",",
            Some(PRINT)
                if first.text.ends_with(b";")
                    && second.text.len() > 1
                    && print_items(&first.text).is_some()
                    && print_items(&second.text).is_some() =>
            {
                b""
            }
            _ => continue,
        };
        let joined = [&first.text, joint, &second.text[1..]].concat();
        let has_marks = first.ways_on().any(|edge| !edge.marks.is_empty());
        if graph.only_follows(index, &sources) && !has_marks && joined.len() <= longest {
            (graph.nodes[index - 1].text, graph.nodes[index].text) = (joined, Vec::new());
        }
    }
    graph.tidy();
}

/// Cuts in two, again and again, each statement that is longer than any line and can be cut.
pub fn split(graph: &mut Graph, room: usize) {
    let mut heads = Vec::new();
    for (index, node) in graph.nodes.iter_mut().enumerate().filter(|it| 3 * it.1.text.len() > room)
    {
        let mut parts = parts(&node.text, room);
        node.text = parts.pop().unwrap_or_default();
        heads.extend(parts.into_iter().map(|part| (index, part)));
    }
    graph.insert(heads);
}

fn parts(text: &[u8], room: usize) -> Vec<Vec<u8>> {
    let short = without_semicolons(text);
    let fits = text::keys(&short) - usize::from(short.ends_with(b"\"")) <= room;
    match (!fits).then(|| halves(text)).flatten() {
        Some(halves) if halves.iter().all(|half| half.len() < text.len()) => {
            halves.iter().flat_map(|half| parts(half, room)).collect()
        }
        _ => vec![text.into()],
    }
}

fn halves(text: &[u8]) -> Option<[Vec<u8>; 2]> {
    let from_middle = |at: &usize| at.abs_diff(text.len() / 2);
    match text::parse(text).form {
        Form::Print { .. } => {
            let values = print_items(text)?.into_iter().filter_map(|item| match item {
                PrintItem::Value(value) => Some(value),
                _ => None,
            });
            let value =
                values.min_by_key(|it| from_middle(&it.span.start.midpoint(it.span.end)))?;
            let (at, quote): (_, &[u8]) = match value.node {
                Node::String(inside) if inside.len() > text.len() / 3 => {
                    (value.span.end - 1 - inside.len() / 2, b"\"")
                }
                _ if value.span.start > 2 => (value.span.start, b""),
                _ => (value.span.end, b""),
            };
            let rest = Some(&text[at..]).filter(|rest| !rest.is_empty())?;
            Some([[&text[..at], quote, b";"].concat(), [&[PRINT], quote, rest].concat()])
        }
        Form::Dim(targets) | Form::Read(targets) => {
            let at =
                targets.iter().flatten().skip(1).map(|it| it.span.start).min_by_key(from_middle)?;
            Some([text[..at - 1].into(), [&text[..1], &text[at..]].concat()])
        }
        Form::Let { target: Ok(target), value } if target.subscripts.is_none() => {
            let own = Term::Variable(target.spelling.name, Vec::new());
            let assigned = |term: Term| [&text[..value.span.start], &term.tokens()].concat();
            let cut = |inside: &[u8]| {
                let (head, tail) = inside.split_at(inside.len() / 2);
                [head, tail].map(|half| Term::Text(half.into()))
            };
            let [head, tail] = match Term::of(&value).ok()? {
                Term::Text(inside) if !target.spelling.name.is_reserved() => cut(&inside),
                Term::Binary(left, Operator::Add, right) if *left == own => {
                    let Term::Text(inside) = *right else { return None };
                    let [head, tail] = cut(&inside);
                    [own.clone().with(Operator::Add, head), tail]
                }
                _ => return None,
            };
            Some([assigned(head), assigned(own.with(Operator::Add, tail))])
        }
        _ => None,
    }
}
