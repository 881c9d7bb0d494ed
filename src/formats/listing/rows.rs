//! Sorts the rows of a listing into program lines and everything else: titles, comments, and the
//! headers by which a dialect makes itself known.

use super::{Case, notes::Notes, options::Tool, split};
use crate::formats::diagnostic::{Diagnostic, Level};
use crate::formats::notation::{self, Key, MAX_KEYS, is_invisible};
pub use crate::token::MAX_LINE_NUMBER;
use std::ops::Range;

/// Starts the comments in which `plus4 list` says what the lines alone cannot.
pub const DIRECTIVE: &str = ";plus4:";

const COMMENTS: [&str; 6] = [";", "#", "!-", "//", "'", "```"];
/// Directives that add to the program, so that passing over them would change it.
const UNSUPPORTED: [&str; 6] =
    ["#include", "#bindata", "#bindataprint", "#chardata", "#spritedata", "#call"];
/// What a screen shows around a LIST.
const PROMPTS: [&str; 5] = ["ready.", "ready", "list", "run", "new"];

/// A numbered row, joined to any rows that continue it.
pub struct Row {
    pub source_line: usize,
    pub text: String,
    pub number: u16,
    pub number_span: Range<usize>,
    /// Where the body starts in `text`, after any spaces.
    pub body_start: usize,
    pub keys: Vec<Key>,
    /// What the last header above it said about letter case.
    pub case: Option<Case>,
}

#[derive(Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    pub tool: Option<Tool>,
    /// The lines go into memory as they stand, rather than as if typed.
    pub verbatim: bool,
    /// The closing link and the bytes after it, if the listing gives them.
    pub tail: Vec<u8>,
    pub notes: Notes,
    has_title: bool,
    case: Option<Case>,
    key_count: usize,
}

impl Rows {
    /// A row that cannot be read is left out, with an error in the notes.
    pub fn read(text: &str) -> Rows {
        let has_line_feeds = text.contains('\n');
        // Ctrl-Z ended a text file under CP/M and DOS.
        let end = text.trim_end_matches(|c| matches!(c, '\x1a' | '\0') || is_blank(c)).len();
        let text = text[..skip(text, end, |c| c == ' ')].replace("\r\n", "\n");
        let mut source = (1..).zip(split::rows(&text, has_line_feeds)).peekable();
        let mut rows = Rows::default();
        while let Some((line, written)) = source.next()
            && rows.key_count <= MAX_KEYS
            && !rows.notes.is_full()
        {
            let mut text = written.trim_end_matches(is_blank).to_owned();
            let outcome = if is_numbered(&text) {
                let spaces = skip(written, text.len(), |c| c == ' ') - text.len();
                while let Some((_, next)) = source.next_if(|(_, next)| rows.continues(&text, next))
                {
                    text.pop();
                    text.push_str(next.trim_matches(is_blank));
                }
                rows.trailing_spaces(line, &mut text, spaces);
                rows.numbered(line, text)
            } else {
                rows.unnumbered(line, &text)
            };
            rows.notes.extend(outcome.err());
        }
        rows
    }

    /// The machine's editor drops them, but a dump shows what was in memory.
    fn trailing_spaces(&mut self, line: usize, text: &mut String, count: usize) {
        if self.tool == Some(Tool::Petcat) {
            text.extend(std::iter::repeat_n(' ', count));
        } else if count > 0 && split::ends_in_a_string(text) {
            let message = "spaces at the end of a row are dropped, also from a string left open";
            let note = Diagnostic::new(Level::Note, message)
                .help("to keep them, close the string or write the last as {space}");
            self.notes.extend([note.at(line, text, text.len()..text.len())]);
        }
    }

    /// tok64 ends a broken line with `\`, and COMPUTE! with `~`. Elsewhere those are £ and π.
    fn continues(&self, text: &str, next: &str) -> bool {
        let next = next.trim_matches(is_blank);
        let stray = || !(is_numbered(next) || is_comment(next) || next.is_empty());
        text.ends_with('\\') && self.tool == Some(Tool::Tok64)
            || text.ends_with(['\\', '~']) && stray()
    }

    fn numbered(&mut self, source_line: usize, text: String) -> Result<(), Diagnostic> {
        let start = skip(&text, 0, is_blank);
        let number_span = start..skip(&text, start, |c| c.is_ascii_digit());
        let number = text[number_span.clone()].parse().ok();
        let Some(number) = number.filter(|&n| n <= MAX_LINE_NUMBER || self.verbatim) else {
            let error = Diagnostic::error(format!("line numbers end at {MAX_LINE_NUMBER}"))
                .help("renumber the line or, if it continues the line above, join the two");
            return Err(error.at(source_line, &text, number_span));
        };
        let body_start = skip(&text, number_span.end, is_blank);
        let keys = notation::keys(&text, body_start).ok();
        self.key_count += keys.as_ref().map_or(MAX_KEYS, Vec::len) + 1;
        let Some(keys) = keys.filter(|_| self.key_count <= MAX_KEYS) else {
            return Err(notation::too_long().at(source_line, &text, number_span));
        };
        let case = self.case;
        self.rows.push(Row { source_line, text, number, number_span, body_start, keys, case });
        Ok(())
    }

    fn unnumbered(&mut self, line: usize, text: &str) -> Result<(), Diagnostic> {
        let start = skip(text, 0, is_blank);
        let row = text[start..].to_ascii_lowercase();
        let here = |message: Diagnostic| message.at(line, text, start..text.len());
        if let Some(directive) = row.strip_prefix(DIRECTIVE) {
            return self.directive(directive.trim()).ok_or_else(|| here(bad_directive()));
        }
        if UNSUPPORTED.contains(&row.split([' ', '\t', '"']).next().unwrap_or_default()) {
            return Err(here(Diagnostic::error("only its own tool can expand this directive"))
                .help("build the program with that tool, and open the .prg file"));
        }
        if self.header(&row) || row.is_empty() || is_comment(&row) {
            return Ok(());
        }
        if !self.rows.is_empty() {
            return Err(here(no_number(&row)));
        }
        if !std::mem::replace(&mut self.has_title, true) {
            let note = Diagnostic::new(Level::Note, "text above the first line is read as a title");
            self.notes
                .extend([here(note).help("if it is part of the program, give it a line number")]);
        }
        Ok(())
    }

    /// Takes in what a row says about the dialect. Returns whether it is a header or footer.
    fn header(&mut self, row: &str) -> bool {
        let (tool, case) = match row.split_whitespace().collect::<Vec<_>>()[..] {
            ["start", "tok64" | "tok128" | "bastext", ..] => (Tool::Tok64, Some(Case::Strings)),
            ["stop", "tok64" | "tok128" | "bastext", ..] => return true,
            ["#upper" | "#uppercase" | "#cset0"] => (Tool::Vs64, Some(Case::Ignored)),
            ["#lower" | "#lowercase" | "#cset1"] => (Tool::Vs64, Some(Case::Strings)),
            _ if row.starts_with('#') && row.contains("studio.metadata") => {
                (Tool::C64Studio, row.contains("uppercase").then_some(Case::Ignored))
            }
            _ if split::is_petcat_header(row) => (Tool::Petcat, Some(Case::Shifted)),
            _ if row.starts_with("!-") => (Tool::PrgStudio, None),
            _ => return false,
        };
        self.tool = self.tool.or(Some(tool));
        self.case = case.or(self.case);
        true
    }

    fn directive(&mut self, directive: &str) -> Option<()> {
        match directive.split_whitespace().collect::<Vec<_>>()[..] {
            ["case", "shifted"] => self.case = Some(Case::Shifted),
            ["case", "ignored"] => self.case = Some(Case::Ignored),
            ["case", "strings"] => self.case = Some(Case::Strings),
            ["verbatim"] => self.verbatim = true,
            ["end", ref bytes @ ..] => {
                for byte in bytes {
                    self.tail.push(u8::from_str_radix(byte, 16).ok()?);
                }
                matches!(self.tail[..], [_, 0, ..]).then_some(())?;
            }
            _ => return None,
        }
        Some(())
    }
}

impl Row {
    /// Points a message at some of the row's text.
    pub fn point(&self, message: Diagnostic, span: &Range<usize>) -> Diagnostic {
        message.at(self.source_line, &self.text, span.clone())
    }
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The offset of the first character, from `at` on, that is not of a kind.
fn skip(text: &str, at: usize, kind: fn(char) -> bool) -> usize {
    text.len() - text[at..].trim_start_matches(kind).len()
}

pub fn is_numbered(row: &str) -> bool {
    row.trim_start_matches(is_blank).starts_with(|c: char| c.is_ascii_digit())
}

fn is_comment(row: &str) -> bool {
    let is = |text: &str, word: &str| text.eq_ignore_ascii_case(word);
    COMMENTS.iter().any(|start| row.starts_with(start))
        || PROMPTS.iter().any(|prompt| is(row, prompt))
        || row.split_whitespace().next().is_some_and(|word| is(word, "rem"))
}

fn no_number(row: &str) -> Diagnostic {
    if let Some(stray) = row.matches(['\0', char::REPLACEMENT_CHARACTER]).next() {
        return notation::explain(stray);
    }
    let is_label = row.strip_suffix(':').is_some_and(|name| !name.contains([' ', '"', '=']));
    Diagnostic::error("this row has no line number").help(match is_label {
        true => "labels need their own tool: export the program with line numbers, or as a .prg",
        false => {
            "join it to the line above if it was wrapped, number it, or make it a comment with ;"
        }
    })
}

fn bad_directive() -> Diagnostic {
    Diagnostic::error("plus4 cannot follow this directive").help(
        "they are `case shifted` (or ignored, or strings), `verbatim`, and `end 00 00` with more bytes in hex",
    )
}
