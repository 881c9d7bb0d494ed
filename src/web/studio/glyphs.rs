//! Finds the characters of a redrawn font among a program's DATA, and rewrites them in place.

use std::ops::Range;

use serde::Serialize;

use super::colours::{self, Kind};
use super::document::Document;
use super::text::{EditorSpan, Text};
use crate::formats::Listing;
use crate::formats::listing::{MAX_LINE_NUMBER, Options};

const ROWS: usize = 8;

#[derive(Serialize)]
pub struct Glyph {
    #[serde(flatten)]
    place: EditorSpan,
    rows: Vec<u8>,
}

#[derive(Serialize)]
pub struct Edit {
    from: usize,
    to: usize,
    insert: String,
}

struct Item<'a> {
    place: EditorSpan,
    written: &'a str,
    /// `None` unless it is a number from 0 to 255.
    byte: Option<u8>,
    /// It is two digits of an item such as `3c7edbffc37e2466`.
    is_digit_pair: bool,
}

/// The characters from `cursor` on or, without one, wherever they seem to be.
pub fn find(document: &Document, cursor: Option<usize>) -> Vec<Glyph> {
    let items = items(document);
    let eights = |items: &[&Item]| -> Vec<Glyph> { items.chunks_exact(ROWS).map(glyph).collect() };
    if let Some(cursor) = cursor {
        return eights(&bytes_from(&items, cursor));
    }
    // A program that keeps its font in hexadecimal has other uses for its numbers.
    let pairs: Vec<_> = items.iter().filter(|item| item.is_digit_pair).collect();
    if !pairs.is_empty() {
        return eights(&pairs);
    }
    let (mut glyphs, mut loose) = (Vec::new(), Vec::new());
    for row in items.chunk_by(|a, b| a.place.row == b.place.row) {
        for run in row.split(|item| item.byte.is_none()) {
            let run: Vec<_> = run.iter().collect();
            let is_whole = run.len() == row.len();
            match run.len() {
                // A character can be drawn a row or two at a time.
                ..ROWS if is_whole => loose.extend(run),
                length => {
                    glyphs.extend(eights(&std::mem::take(&mut loose)));
                    // Each may have its screen code first.
                    let has_codes = length % ROWS != 0 && length % (ROWS + 1) == 0;
                    let each = run.chunks_exact(ROWS + usize::from(has_codes));
                    glyphs.extend(each.map(|items| glyph(&items[usize::from(has_codes)..])));
                }
            }
        }
    }
    glyphs.into_iter().chain(eights(&loose)).collect()
}

/// What to change so that the character at `from`, or else a new one, has these rows.
pub fn redraw(
    document: &Document,
    from: Option<usize>,
    rows: [u8; ROWS],
) -> Result<Vec<Edit>, String> {
    let Some(from) = from else { return append(document, rows).map(|edit| vec![edit]) };
    let items = items(document);
    let old = bytes_from(&items, from);
    if old.len() < ROWS || old[0].place.from != from {
        return Err("that character is no longer in the program".into());
    }
    let changed = old.into_iter().zip(rows).filter(|&(item, byte)| item.byte != Some(byte));
    let edit = |(item, byte): (&Item, u8)| {
        let insert = match item.written.chars().next() {
            _ if item.is_digit_pair && !document.text.contains(char::is_lowercase) => {
                format!("{byte:02X}")
            }
            _ if item.is_digit_pair => format!("{byte:02x}"),
            Some('$') => format!("${byte:02x}"),
            Some('%') => format!("%{byte:08b}"),
            _ => byte.to_string(),
        };
        Edit { from: item.place.from, to: item.place.to, insert }
    };
    Ok(changed.map(edit).collect())
}

fn append(document: &Document, rows: [u8; ROWS]) -> Result<Edit, String> {
    let Document { text, .. } = document;
    let numbers = rows.map(|byte| byte.to_string());
    let row = if document.is_source() {
        format!("data {}", numbers.join(", "))
    } else {
        let listing = Listing::read(text, Options::default()).map_err(|error| error.to_string())?;
        let last = listing.lines.last().map_or(0, |line| line.number);
        let number = last.checked_add(1).filter(|&number| number <= MAX_LINE_NUMBER);
        // One small letter would change how a listing in capitals is read.
        let data = if text.contains(char::is_lowercase) { "data" } else { "DATA" };
        format!("{} {data} {}", number.ok_or("no line number is left")?, numbers.join(","))
    };
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let end = text.encode_utf16().count();
    Ok(Edit { from: end, to: end, insert: format!("{gap}{row}\n") })
}

fn glyph(items: &[&Item]) -> Glyph {
    let place = EditorSpan { to: items[ROWS - 1].place.to, ..items[0].place };
    Glyph { place, rows: items.iter().filter_map(|item| item.byte).collect() }
}

/// The item that holds or follows a position, and the rest up to one that is no byte.
fn bytes_from<'a>(items: &'a [Item], at: usize) -> Vec<&'a Item<'a>> {
    let rest = items.iter().skip_while(|item| item.place.to < at + usize::from(item.is_digit_pair));
    rest.take_while(|item| item.byte.is_some()).collect()
}

fn items(document: &Document) -> Vec<Item<'_>> {
    let (text, rows) = (Text::new(&document.text), document.text.split('\n').collect::<Vec<_>>());
    let items = colours::stretches(document).into_iter().filter(|it| it.kind == Kind::Data);
    let item = |stretch: colours::Stretch| {
        let row = rows[stretch.row - 1];
        let written = &row[stretch.span.clone()];
        let item = |span: Range<usize>, byte, is_digit_pair| Item {
            written: &row[span.clone()],
            place: text.place(stretch.row, span),
            byte,
            is_digit_pair,
        };
        let is_hexadecimal = written.bytes().all(|it| it.is_ascii_hexdigit());
        if written.is_empty() || !written.len().is_multiple_of(2 * ROWS) || !is_hexadecimal {
            return vec![item(stretch.span, byte(written, document), false)];
        }
        let pair =
            |at: usize| item(at..at + 2, u8::from_str_radix(&row[at..at + 2], 16).ok(), true);
        stretch.span.step_by(2).map(pair).collect()
    };
    items.flat_map(item).collect()
}

fn byte(written: &str, document: &Document) -> Option<u8> {
    match written.split_at_checked(1) {
        // READ takes an empty item, or a point, for 0.
        None | Some((".", "")) => Some(0),
        Some(("$", digits)) if document.is_source() => u8::from_str_radix(digits, 16).ok(),
        Some(("%", digits)) if document.is_source() => u8::from_str_radix(digits, 2).ok(),
        _ => written.parse().ok(),
    }
}
