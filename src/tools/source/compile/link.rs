//! Joins a source's statements into the lines of its plain program, and numbers them.

use std::collections::BTreeMap;

use super::{Code, Compiler, Item, RowSpan};
use crate::formats::diagnostic::Excerpt;
use crate::formats::listing::MAX_LINE_NUMBER;
use crate::formats::program::END_LINK;
use crate::formats::{Diagnostic, Program};
use crate::token::{ELSE, IF, THEN};
use crate::tools::check::Category;
use crate::tools::crunch::{Key, Plain, text};
use crate::tools::source::HEADER_SIZE;

/// After this many bytes, the next statement that can starts a new line.
const FULL_LINE: usize = 200;
const MOST_ASSERTS: usize = 2000;

/// A source's plain program, and where everything in it was written.
pub struct Compiled {
    pub plain: Plain,
    pub rows: Vec<String>,
    /// By the statement's address in the plain program.
    pub places: BTreeMap<u16, RowSpan>,
    /// Each one's name, row and line.
    pub labels: Vec<(String, usize, u16)>,
    pub variables: Vec<(String, Key)>,
    pub constants: Vec<(String, Vec<u8>)>,
    /// For each of the plain program's marks: where its condition is written, and the guards and
    /// then the condition in tokens.
    pub asserts: Vec<(Excerpt, Vec<Vec<u8>>)>,
    pub category: Option<Category>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
struct Line {
    labels: Vec<usize>,
    /// With whether each is an assert, which is an empty statement.
    statements: Vec<(Code, bool)>,
    length: usize,
    has_if: bool,
}

impl Line {
    fn push(&mut self, code: Code, is_assert: bool) {
        self.length += code.tokens.len() + 1;
        self.has_if |= code.tokens.first() == Some(&IF);
        self.statements.push((code, is_assert));
    }

    /// Its tokens, and the offset of each statement.
    fn body(&self, numbers: &[u16]) -> (Vec<u8>, Vec<usize>) {
        let (mut body, mut offsets, mut needs_colon) = (Vec::new(), Vec::new(), false);
        for (code, _) in &self.statements {
            body.extend(needs_colon.then_some(b':'));
            offsets.push(body.len());
            let mut tokens = code.tokens.clone();
            for &(label, at) in code.jumps.iter().rev() {
                tokens.splice(at..=at, numbers[label].to_string().into_bytes());
            }
            needs_colon = !matches!(tokens.first(), Some(&(IF | ELSE)));
            body.extend(tokens);
        }
        (if body.is_empty() { b":".into() } else { body }, offsets)
    }
}

impl Compiler<'_> {
    pub(super) fn link(mut self) -> Result<Compiled, Vec<Diagnostic>> {
        let asserts = self.asserts();
        let lines = self.lines();
        let numbers = self.number(&lines);
        let mut targets = vec![0; self.labels.count()];
        for (line, &number) in lines.iter().zip(&numbers) {
            line.labels.iter().for_each(|&label| targets[label] = number);
        }
        let bodies: Vec<_> = lines.iter().map(|line| line.body(&targets)).collect();
        let numbered = numbers.iter().zip(&bodies).map(|(&number, body)| (number, &body.0[..]));
        let linked = Program::link(numbered.collect(), &END_LINK);
        let linked = linked.map_err(|too_big| self.messages.add_unplaced(*too_big.0));
        let (Ok(program), false) = (linked, self.messages.has_errors()) else {
            return Err(self.messages.in_order());
        };

        let (mut places, mut marks) = (BTreeMap::new(), Vec::new());
        for ((stored, line), (_, offsets)) in program.lines().zip(&lines).zip(&bodies) {
            for ((code, is_assert), &offset) in line.statements.iter().zip(offsets) {
                let address = stored.address + HEADER_SIZE + offset as u16;
                places.insert(address, code.place.clone());
                marks.extend(is_assert.then_some(address));
            }
        }
        let named = self.labels.named.iter().zip(targets);
        let variables: Vec<_> = self.names.all.iter().map(|it| (it.name.clone(), it.key)).collect();
        let initial =
            |name: &str| name.trim_start_matches("fn ").as_bytes()[0].to_ascii_uppercase();
        let plain = Plain {
            program,
            pinned: (0..self.labels.named.len()).filter_map(|it| self.labels.number(it)).collect(),
            marks,
            watched: asserts.iter().flat_map(|it| &it.1).flat_map(|it| names_in(it)).collect(),
            initials: variables.iter().map(|(name, key)| (*key, initial(name))).collect(),
        };
        Ok(Compiled {
            plain,
            rows: self.messages.rows.iter().map(|&row| row.into()).collect(),
            places,
            labels: named.map(|((name, place), line)| (name.clone(), place.row, line)).collect(),
            variables,
            constants: self.constants.spellings(),
            asserts,
            category: self.category,
            warnings: self.messages.in_order(),
        })
    }

    fn asserts(&mut self) -> Vec<(Excerpt, Vec<Vec<u8>>)> {
        let mut asserts = Vec::new();
        for item in &self.items {
            let Item::Assert(assertion) = item else { continue };
            let Code { tokens, place, .. } = &assertion.condition;
            if asserts.len() == MOST_ASSERTS {
                let message = format!("a source can have {MOST_ASSERTS} asserts");
                self.messages.error(message, "join some of them with AND", place);
                break;
            }
            let text = self.messages.rows[place.row - 1].into();
            let conditions = assertion.guards.iter().chain([tokens]).cloned().collect();
            asserts.push((Excerpt { line: place.row, text, span: place.span.clone() }, conditions));
        }
        asserts
    }

    fn lines(&mut self) -> Vec<Line> {
        let (mut lines, mut line, mut remarks) = (Vec::new(), Line::default(), Vec::new());
        for item in std::mem::take(&mut self.items) {
            let is_full = line.length > FULL_LINE && !line.has_if && !self.labels.has_numbers();
            let is_numbered = |&label: &usize| self.labels.number(label).is_some();
            let starts_line = match &item {
                Item::Label(label) if is_numbered(label) && line.labels.iter().any(is_numbered) => {
                    true
                }
                Item::Label(_) | Item::EndOfLine => !line.statements.is_empty(),
                _ => is_full,
            };
            lines.extend(starts_line.then(|| std::mem::take(&mut line)));
            match item {
                Item::Label(label) => line.labels.push(label),
                Item::Code(code) => line.push(code, false),
                Item::Assert(it) => line.push(Code { tokens: Vec::new(), ..it.condition }, true),
                Item::Remark(code) => remarks.push(code),
                Item::EndOfLine => {}
            }
        }
        lines.extend((!line.labels.is_empty() || !line.statements.is_empty()).then_some(line));
        let alone = |code| Line { statements: vec![(code, false)], ..Line::default() };
        lines.into_iter().chain(remarks.into_iter().map(alone)).collect()
    }

    fn number(&mut self, lines: &[Line]) -> Vec<u16> {
        let (mut numbers, mut next) = (Vec::new(), 0);
        for line in lines {
            let fixed = line.labels.iter().find_map(|&it| Some((it, self.labels.number(it)?)));
            if let Some((label, number)) = fixed {
                if number < next {
                    let message = format!(
                        "line {number} cannot come here: the rows above reach line {}",
                        next - 1
                    );
                    let help = "number the labels in order, with room for the lines between them";
                    self.messages.error(message, help, &self.labels.named[label].1);
                }
                next = number;
            }
            if next > MAX_LINE_NUMBER {
                let error =
                    Diagnostic::error(format!("the program runs past line {MAX_LINE_NUMBER}"));
                self.messages
                    .add_unplaced(error.help("shorten it, or give its labels lower numbers"));
                break;
            }
            numbers.push(next);
            next += 1;
        }
        numbers
    }
}

fn names_in(condition: &[u8]) -> Vec<Key> {
    let test = text::parse(&[&[IF], condition, &[THEN]].concat());
    text::names(&test).into_iter().map(|(key, _)| key).collect()
}
