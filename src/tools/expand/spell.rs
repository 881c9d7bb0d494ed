//! One statement as a source has it: in small letters, with spaces, and with labels.

use rustc_hash::FxHashMap;

use crate::formats::notation;
use crate::syntax::{Datum, Form, Node};
use crate::token::{self, *};
use crate::tools::crunch::Key;
use crate::tools::crunch::algebra::spelling;
use crate::tools::crunch::flow::Step;

/// A run of more than this many control characters is written with a count.
const SHORT_RUN: usize = 2;

/// One spelling for each name, since the machine takes `sc` and `score` for the same.
pub struct Speller(FxHashMap<Key, Vec<u8>>);

impl Speller {
    pub fn of(steps: &[Step]) -> Self {
        let mut names = FxHashMap::default();
        for mention in steps.iter().flat_map(|step| step.statement.names()) {
            let (name, written) = (mention.spelling.name, &mention.spelling.text);
            let first = || if name.is_reserved() { spelling(name) } else { written.clone() };
            names.entry((mention.class, name)).or_insert_with(first);
        }
        Self(names)
    }

    pub fn statement(&self, step: &Step, label: impl Fn(u16) -> String) -> String {
        let statement = &step.statement;
        let word = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_lowercase();
        let mut words = FxHashMap::default();
        for expression in statement.expressions() {
            if let Node::Number(digits) = &expression.node {
                let start = expression.start_in(&step.text);
                words.insert(start, (start + digits.len(), number(digits)));
            }
        }
        for it in statement.names() {
            let span = it.spelling.span;
            words.insert(span.start, (span.end, word(&self.0[&(it.class, it.spelling.name)])));
        }
        words.extend(
            statement.lines().iter().map(|it| (it.span.start, (it.span.end, label(it.number)))),
        );

        let (mut row, mut at) = (Row::default(), 0);
        loop {
            if let Some((end, word)) = words.remove(&at) {
                row.operand(&word);
                at = end;
            } else if let [b'"', rest @ ..] = &step.text[at..] {
                let inside = rest.split(|&byte| byte == b'"').next().unwrap_or_default();
                row.operand(&format!("\"{}\"", string(inside)));
                at = (at + inside.len() + 2).min(step.text.len());
            } else if let Some(&byte) = step.text.get(at) {
                row.push(byte);
                at += 1;
            } else {
                return row.text.trim_end().into();
            }
        }
    }
}

#[derive(Default)]
struct Row {
    text: String,
    depth: usize,
    /// So a minus sign that follows subtracts.
    ends_in_operand: bool,
}

impl Row {
    fn operand(&mut self, text: &str) {
        self.text += text;
        self.ends_in_operand = true;
    }

    fn spaced(&mut self, word: &str) {
        let is_sign = |last: char| "<=>".contains(last) && "<=>".contains(word);
        let trimmed = self.text.trim_end();
        let gap = if trimmed.is_empty() || trimmed.ends_with('(') || trimmed.ends_with(is_sign) {
            ""
        } else {
            " "
        };
        self.text = format!("{trimmed}{gap}{word} ");
    }

    fn push(&mut self, byte: u8) {
        let word = token::keyword(byte).map_or_else(|| notation::write(byte), str::to_lowercase);
        match byte {
            PI => self.text += "{pi}",
            b',' | b';' if self.depth == 0 => self.text += &format!("{word} "),
            PLUS | MINUS if self.depth == 0 && self.ends_in_operand => self.spaced(&word),
            KEY if self.text == "get " => self.text = "getkey ".into(),
            PLUS..=POWER | SGN..=MID | RGR..=INSTR | TAB | SPC | ..token::END => self.text += &word,
            _ => self.spaced(&word),
        }
        self.depth = (self.depth + usize::from(matches!(byte, b'(' | TAB | SPC)))
            .saturating_sub((byte == b')').into());
        self.ends_in_operand = matches!(byte, b')' | PI);
    }
}

/// `.` is 0, and `1e` is 1.
fn number(digits: &[u8]) -> String {
    let character =
        |&byte: &u8| token::keyword(byte).map_or_else(|| notation::write(byte), String::from);
    let text: String = digits.iter().map(character).collect();
    match text.trim_end_matches(['e', '+', '-']) {
        "." => "0".into(),
        text if text.starts_with('.') => format!("0{text}"),
        text => text.into(),
    }
}

pub fn string(codes: &[u8]) -> String {
    let run = |run: &[u8]| match notation::write(run[0]) {
        name if name.starts_with('{') && run.len() > SHORT_RUN => {
            format!("{{{} {}", run.len(), &name[1..])
        }
        name => name.repeat(run.len()),
    };
    codes.chunk_by(|a, b| a == b).map(run).collect()
}

/// The items of a DATA statement, if it is one that READ sees.
pub fn items(step: &Step) -> Vec<String> {
    let item = |datum: &Datum| {
        if datum.is_quoted {
            return format!("\"{}\"", string(&datum.text));
        }
        // Here these would start a comment or a number, or be dropped.
        let last = datum.text.len().saturating_sub(1);
        let character = |(at, &code): (usize, &u8)| match code {
            b'\'' => "{39}".into(),
            b'$' | b'%' if at == 0 => format!("{{{code}}}"),
            b' ' if at == last => "{space}".into(),
            _ => notation::write(code),
        };
        datum.text.iter().enumerate().map(character).collect()
    };
    match &step.statement.form {
        Form::Data(data) if !step.is_branch => data.iter().map(item).collect(),
        _ => Vec::new(),
    }
}
