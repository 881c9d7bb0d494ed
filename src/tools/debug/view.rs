//! What the debugger shows of a moment, in the author's terms.

use std::ops::Range;

use serde::Serialize;

use super::Debugger;
use super::timeline::State;
use crate::basic::inspect::{self, Datum, Open, Stored};
use crate::formats::diagnostic::{Excerpt, printable};
use crate::memory::map;
use crate::syntax::lexeme::statement_length;
use crate::token;
use crate::tools::condition::{Formula, Variable, long_name, told};
use crate::tools::player::Failure;
use crate::tools::report::{clipped, spell};
use crate::tools::trace::{Statement, unmoved};

/// Of an array, in the list of all variables.
const MOST_ELEMENTS: usize = 24;

#[derive(Clone, Debug, Serialize)]
pub struct Position {
    /// How many statements have begun, counting those after THEN and ELSE.
    pub moment: u64,
    pub frame: u64,
    pub seconds: f64,
    /// The statement that comes next, or is running, or the assert that failed.
    pub site: Option<Location>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Location {
    /// `line 8`, or `row 57 (move)`.
    pub place: String,
    pub line: u16,
    /// `None` in a program that was loaded or typed in since.
    pub row: Option<usize>,
    pub text: String,
    /// The statement, in bytes of `text`.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedValue {
    /// An array's is followed by the ranges of its subscripts.
    pub name: String,
    pub value: String,
}

/// A FOR, DO or GOSUB that is still open.
#[derive(Clone, Debug, Serialize)]
pub struct StackEntry {
    /// The keyword, in small letters.
    pub kind: String,
    pub site: Location,
    /// Such as `for i = 3 to 10 step 1`.
    pub text: String,
}

impl Debugger {
    pub fn position(&self) -> Position {
        self.position_of(&self.now)
    }

    /// The variables and then the arrays, in the order in which they were made.
    pub fn variables(&self) -> Vec<NamedValue> {
        let variable = |stored: Stored| {
            let bounds: Vec<_> =
                stored.counts.iter().map(|it| format!("0..{}", it.wrapping_sub(1))).collect();
            let bounds =
                if bounds.is_empty() { String::new() } else { format!("({})", bounds.join(",")) };
            let name = long_name(&self.map, stored.name, !bounds.is_empty()) + &bounds;
            NamedValue { name, value: self.values(&stored, MOST_ELEMENTS) }
        };
        inspect::stored(&self.machine().bus().ram).map(variable).collect()
    }

    /// Innermost first.
    pub fn stack(&self) -> Vec<StackEntry> {
        let bus = self.machine().bus();
        let frame = |Open { keyword, line, pointer, counter }: Open| {
            let kind = token::keyword(keyword).unwrap_or("?").to_lowercase();
            let counter = counter.and_then(|(address, limit, step)| {
                let stored =
                    inspect::stored(&bus.ram).find(|it| it.addresses.contains(&address))?;
                let value = Datum::at(&bus.ram, stored.name.kind(), Some(address));
                let [limit, step] = [limit, step].map(Datum::Number);
                let name = long_name(&self.map, stored.name, false);
                Some(format!(" {name} = {value} to {limit} step {step}"))
            });
            let address = self.statement_around(unmoved(pointer, bus).wrapping_sub(1));
            let statement = Statement { address, line, starts_line: false, is_clause: false };
            let text = kind.clone() + &counter.unwrap_or_default();
            StackEntry { kind, site: self.site(statement, &self.now), text }
        };
        inspect::control_stack(&bus.ram).map(frame).collect()
    }

    /// The value of an expression, or with `NAME()` all of an array's.
    pub fn evaluate(&self, text: &str) -> Result<String, String> {
        let bus = self.machine().bus();
        let Some(array) = text.trim().strip_suffix("()") else {
            return Ok(Formula::parse(text, &self.map)?.value(bus).map_err(told)?.to_string());
        };
        let name = Variable::parse(&format!("{array}(0)"), &self.map)?.name();
        let stored = inspect::stored(&bus.ram).find(|it| it.name == name && !it.counts.is_empty());
        Ok(self.values(&stored.ok_or("the program has not made that array yet")?, usize::MAX))
    }

    pub(super) fn position_of(&self, state: &State) -> Position {
        let running = state.last.filter(|_| state.machine.is_in_program());
        let site = match state.player.failure() {
            Some(Failure::Assert(failed)) => {
                let assert = self.map.asserts().iter().find(|it| it.excerpt.line == failed.row);
                assert.map(|assert| {
                    let (place, line) =
                        (format!("row {}", failed.row), self.map.line_at(assert.address));
                    Location::new(place, line.unwrap_or_default(), assert.excerpt.clone())
                })
            }
            _ => state.next.or(running).map(|statement| self.site(statement, state)),
        };
        let (frame, seconds) = (state.machine.frames(), state.machine.seconds());
        Position { moment: state.begun, frame, seconds, site }
    }

    pub(super) fn site(
        &self,
        Statement { address, line, .. }: Statement,
        state: &State,
    ) -> Location {
        let ram = &state.machine.bus().ram;
        let rest =
            ram.tail(address.wrapping_sub(map::PROGRAM).wrapping_add(ram.word(map::TEXT_START)));
        let tokens = &rest[..statement_length(rest)];
        let known = self.map.excerpt(address).zip(self.map.describe(address));
        let Some((mut excerpt, place)) = known.filter(|_| self.map.line_at(address) == Some(line))
        else {
            let (place, text) = (format!("line {line}"), spell(tokens));
            return Location { place, line, row: None, span: 0..text.len(), text };
        };
        if !self.map.is_source() {
            let last = address.wrapping_add(tokens.len().saturating_sub(1) as u16);
            let first =
                address.wrapping_add((tokens.len() - tokens.trim_ascii_start().len()) as u16);
            let spans =
                [first, last].map(|at| self.map.excerpt(at).filter(|it| it.line == excerpt.line));
            if let [Some(first), Some(last)] = spans {
                excerpt.span = first.span.start..last.span.end.max(first.span.start);
            }
        }
        Location::new(place, line, excerpt)
    }

    /// The start of the statement that holds a byte of the program.
    fn statement_around(&self, address: u16) -> u16 {
        let line = self.map.program().lines().take_while(|line| line.address <= address).last();
        let start = line.and_then(|line| Some((line.body, self.map.address_of_line(line.number)?)));
        let Some((body, start)) = start else { return address };
        let starts = crate::syntax::line(body).into_iter().map(|it| start + it.span.start as u16);
        starts.take_while(|&start| start <= address).last().unwrap_or(address)
    }

    /// With `0 (x30)` for a run of equal elements, and at most `most` items.
    fn values(&self, stored: &Stored, most: usize) -> String {
        let value = |&at: &u16| Datum::at(&self.machine().bus().ram, stored.name.kind(), Some(at));
        let values: Vec<Datum> = stored.addresses.iter().map(value).collect();
        let mut items = values.chunk_by(|a, b| a == b).flat_map(|run| match run.len() {
            count @ 4.. => vec![format!("{} (x{count})", run[0])],
            _ => run.iter().map(ToString::to_string).collect(),
        });
        let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
        if items.next().is_some() { shown + ", ..." } else { shown }
    }
}

impl Location {
    fn new(place: String, line: u16, Excerpt { line: row, text, span }: Excerpt) -> Self {
        Self { place, line, row: Some(row), text, span }
    }

    /// The row without its indent, and a caret under the statement.
    pub(super) fn quoted(&self) -> String {
        let before = self.text.get(..self.span.start).unwrap_or_default().trim_start();
        let text = printable(self.text.trim());
        let (text, column) = clipped(&text, before.chars().count());
        if column == 0 { format!("  {text}\n") } else { format!("  {text}\n  {:column$}^\n", "") }
    }
}
