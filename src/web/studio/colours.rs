//! What each stretch of the editor's text is, as the readers of listings and sources see it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::document::Document;
use super::text::Text;
use crate::formats::listing::{ListedLine, Options};
use crate::formats::{Listing, notation};
use crate::token::{self, Context};
use crate::tools::source::{Lexeme, Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Keyword,
    Function,
    Number,
    String,
    /// A character's name in braces, which lies inside another stretch.
    Macro,
    Comment,
    /// One item of DATA. It may be empty.
    Data,
    Label,
    Constant,
    Name,
}

pub struct Stretch {
    pub row: usize,
    /// In bytes of the row.
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Serialize)]
pub struct Colour {
    from: usize,
    to: usize,
    kind: Kind,
}

type Spans = Vec<(Range<usize>, Kind)>;

pub fn colours(document: &Document) -> Vec<Colour> {
    let text = Text::new(&document.text);
    let colour = |Stretch { row, span, kind }| {
        let place = text.place(row, span);
        Colour { from: place.from, to: place.to, kind }
    };
    stretches(document).into_iter().map(colour).collect()
}

/// In the order of the rows.
pub fn stretches(document: &Document) -> Vec<Stretch> {
    let rows: Vec<&str> = document.text.split('\n').collect();
    let spans = if document.is_source() { of_source(&rows) } else { of_listing(document, &rows) };
    let of_row = |(index, mut spans): (usize, Spans)| {
        spans.retain(|(span, _)| rows[index].get(span.clone()).is_some());
        let strings = spans.iter().filter(|(_, kind)| matches!(kind, Kind::String | Kind::Data));
        let macros: Spans = strings.flat_map(|(span, _)| macros(rows[index], span)).collect();
        let all = spans.into_iter().chain(macros);
        all.map(move |(span, kind)| Stretch { row: index + 1, span, kind })
    };
    spans.into_iter().enumerate().flat_map(of_row).collect()
}

fn macros(row: &str, string: &Range<usize>) -> Spans {
    let keys = notation::keys(&row[..string.end], string.start).unwrap_or_default();
    let braced = keys.into_iter().filter(|key| row[key.span.clone()].starts_with('{'));
    let mut spans: Spans = braced.map(|key| (key.span, Kind::Macro)).collect();
    spans.dedup();
    spans
}

fn of_token(byte: u8) -> Option<Kind> {
    let is_word = token::keyword(byte)?.len() > 1;
    let is_function = matches!(byte, token::SGN..=token::MID | token::RGR..=token::INSTR);
    is_word.then_some(if is_function { Kind::Function } else { Kind::Keyword })
}

fn of_source(rows: &[&str]) -> Vec<Spans> {
    // A row with a mistake is coloured up to there.
    let read = |row: &str| match words(row) {
        Ok(lexemes) => (lexemes, true),
        Err((_, at)) => (words(row.get(..at.start).unwrap_or("")).unwrap_or_default(), false),
    };
    let lexed: Vec<_> = rows.iter().map(|row| read(row)).collect();
    let declared: BTreeMap<_, _> = lexed.iter().filter_map(|row| declaration(&row.0)).collect();
    let of_row = |(row, (lexemes, is_whole)): (&&str, &(Vec<Lexeme>, bool))| {
        let is_category = matches!(lexemes.first(), Some(first) if is_name(first, "category"));
        let kind = |at: usize, lexeme: &Lexeme| match &lexeme.word {
            _ if at == 0 && ["category", "const"].iter().any(|it| is_name(lexeme, it)) => {
                Some(Kind::Keyword)
            }
            _ if is_category => Some(Kind::Number),
            _ if is_name(lexeme, "assert") => Some(Kind::Keyword),
            Word::Name(name) => Some(declared.get(name.as_str()).copied().unwrap_or(Kind::Name)),
            Word::Number(_) => Some(Kind::Number),
            Word::String(_) => Some(Kind::String),
            Word::Item(_) => Some(Kind::Data),
            Word::Remark(_) => Some(Kind::Comment),
            Word::Byte(byte) => of_token(*byte),
        };
        let spans = lexemes.iter().enumerate();
        let spans = spans.filter_map(|(at, lexeme)| Some((lexeme.span.clone(), kind(at, lexeme)?)));
        let rest = row[lexemes.last().map_or(0, |last| last.span.end)..].trim_start();
        let comment = (*is_whole && !rest.is_empty()).then(|| row.len() - rest.len()..row.len());
        spans.chain(comment.map(|span| (span, Kind::Comment))).collect()
    };
    rows.iter().zip(&lexed).map(of_row).collect()
}

fn is_name(lexeme: &Lexeme, wanted: &str) -> bool {
    matches!(&lexeme.word, Word::Name(name) if name == wanted)
}

/// The label or the constant that a row starts with.
fn declaration(row: &[Lexeme]) -> Option<(&str, Kind)> {
    match (&row.first()?.word, &row.get(1)?.word) {
        (Word::Name(label), Word::Byte(b':')) => Some((label, Kind::Label)),
        (_, Word::Name(constant)) if is_name(&row[0], "const") => Some((constant, Kind::Constant)),
        _ => None,
    }
}

fn of_listing(document: &Document, rows: &[&str]) -> Vec<Spans> {
    let comment = |row: &&str| match row.trim_start().starts_with(';') {
        true => vec![(0..row.len(), Kind::Comment)],
        false => Vec::new(),
    };
    let mut spans: Vec<Spans> = rows.iter().map(comment).collect();
    for line in Listing::salvage(&document.text, Options::default()).lines {
        if let Some(row) = spans.get_mut(line.source_line - 1) {
            *row = of_line(&line);
        }
    }
    spans
}

fn of_line(line: &ListedLine) -> Spans {
    let is_digit = |c: char| c.is_ascii_digit();
    let number = line.text.find(is_digit).unwrap_or_default();
    let body = line.text.len() - line.text[number..].trim_start_matches(is_digit).len();
    let mut spans = vec![(number..body, Kind::Label)];
    let mut is_in_data = false;
    for (at, (&byte, context)) in line.body.iter().zip(token::contexts(&line.body)).enumerate() {
        let span = line.span(at);
        let follows_name =
            matches!(spans.last(), Some((last, Kind::Name)) if last.end == span.start);
        is_in_data &= (context, byte) != (Context::Data, b':');
        let kind = match (context, byte) {
            (Context::Code, token::DATA) | (Context::Data, b',') => {
                spans.extend(of_token(byte).map(|kind| (span.clone(), kind)));
                spans.push((span.end..span.end, Kind::Data));
                is_in_data = true;
                continue;
            }
            (Context::Data, b' ') => None,
            _ if is_in_data => Some(Kind::Data),
            (Context::Remark, _) => Some(Kind::Comment),
            (Context::Quoted, _) | (_, b'"') => Some(Kind::String),
            (_, b'A'..=b'Z' | b'$' | b'%') => Some(Kind::Name),
            (_, b'0'..=b'9') if follows_name => Some(Kind::Name),
            (_, b'0'..=b'9' | b'.') => Some(Kind::Number),
            _ => of_token(byte),
        };
        match (kind, spans.last_mut()) {
            (Some(Kind::Data), Some((item, _))) => {
                *item = if item.start == item.end { span } else { item.start..span.end };
            }
            (Some(kind), Some((last, same)))
                if kind == *same && last.end >= span.start && of_token(byte) != Some(kind) =>
            {
                last.end = span.end;
            }
            (kind, _) => spans.extend(kind.map(|kind| (span, kind))),
        }
    }
    spans
}
