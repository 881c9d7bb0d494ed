//! Breakpoints and watches, and noticing when one of them is hit.

use serde::Serialize;

use super::Debugger;
use super::subject::{Bytes, Subject};
use crate::basic::Fault;
use crate::basic::inspect::Datum;
use crate::bus::Bus;
use crate::error::Error;
use crate::formats::diagnostic::printable;
use crate::tools::condition::{Condition, Formula, told};
use crate::tools::report::FaultReport;
use crate::tools::source::SourceMap;
use crate::tools::trace::Statement;

#[derive(Clone, Debug, Serialize)]
pub struct Breakpoint {
    pub id: u32,
    /// Such as `break at line 30 if x>1`.
    pub description: String,
    /// Of the file, if it is at a statement.
    pub row: Option<usize>,
}

#[derive(Clone)]
pub struct Probe {
    pub breakpoint: Breakpoint,
    kind: Kind,
    /// It goes when it has been hit.
    pub is_temporary: bool,
    pub is_enabled: bool,
}

#[derive(Clone)]
enum Kind {
    At {
        address: u16,
        line: u16,
        condition: Option<Condition>,
    },
    /// When the condition comes to hold, having not held.
    Becomes(Condition),
    Changes(Formula),
    Memory(String, Vec<Bytes>),
    Trapped,
}

/// What a probe saw at the statement before.
#[derive(PartialEq)]
enum Seen {
    Nothing,
    Holds(bool),
    Value(Result<Datum, Error>),
    Memory([u64; 2]),
}

pub struct Hit {
    pub id: u32,
    pub message: String,
    /// It is the doing of the statement that began last, rather than about the next.
    pub is_behind: bool,
    pub is_error: bool,
}

/// The probes at work in one stretch of a run.
pub struct Probing<'a> {
    probes: Vec<(&'a Probe, Seen)>,
    map: &'a SourceMap,
    pub trapped: Option<Fault>,
}

impl Debugger {
    /// Reads `PLACE`, `PLACE if CONDITION` or `if CONDITION`. With nothing, it is the next statement.
    pub fn add_breakpoint(&mut self, text: &str) -> Result<u32, String> {
        let word = |text: &'_ str| {
            let (word, rest) =
                text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
            (word.to_lowercase(), rest.to_owned())
        };
        let condition = |text: &str| Condition::parse(text, &self.map);
        let ((place, rest), is_if) = (word(text), |word: &str| ["if", "when"].contains(&word));
        if is_if(&place) || place.contains(['<', '=', '>']) || rest.starts_with(['<', '=', '>']) {
            let condition = condition(if is_if(&place) { &rest } else { text })?;
            return Ok(self.add(format!("break when {condition}"), None, Kind::Becomes(condition)));
        }
        let condition = match word(&rest) {
            (word, rest) if is_if(&word) => Some(condition(&rest)?),
            (word, _) if word.is_empty() => None,
            _ => {
                return Err(
                    "write `break PLACE`, `break PLACE if CONDITION` or `break if CONDITION`"
                        .into(),
                );
            }
        };
        let (address, line) = match self.now.next.or(self.now.last).filter(|_| place.is_empty()) {
            Some(here) => (here.address, here.line),
            None => self.map.find(&place).map(|target| (target.address, target.line))?,
        };
        Ok(self.add_at(address, line, condition))
    }

    /// At the first statement in or after a row of the file.
    pub fn break_at_row(&mut self, row: usize) -> Result<u32, String> {
        if self.map.is_source() {
            return self.add_breakpoint(&row.to_string());
        }
        let rows = self.map.program().lines().filter_map(|line| {
            Some((self.map.excerpt(line.address)?.line, line.number)).filter(|found| found.0 >= row)
        });
        let (_, line) =
            rows.min().ok_or_else(|| format!("there is no line in or after row {row}"))?;
        self.add_breakpoint(&line.to_string())
    }

    /// Stops when a [`Subject`], or any expression, changes.
    pub fn watch(&mut self, text: &str) -> Result<u32, String> {
        let subject = Subject::parse(text.trim(), self.machine(), &self.map)?;
        let kind = match (subject.bytes(self.machine())?, &subject) {
            (None, _) => Kind::Changes(Formula::parse(text, &self.map)?),
            (Some(shape), &Subject::Cell { row, column }) => {
                let colour = Subject::Colour { row, column }.bytes(self.machine())?;
                Kind::Memory(subject.name(), [shape].into_iter().chain(colour).collect())
            }
            (Some(bytes), _) => Kind::Memory(subject.name(), vec![bytes]),
        };
        Ok(self.add(format!("watch {}", subject.name()), None, kind))
    }

    /// Stops at each error that a TRAP takes.
    pub fn catch_errors(&mut self) -> u32 {
        self.add("catch errors that a TRAP takes".into(), None, Kind::Trapped)
    }

    /// False if there is none with this number.
    pub fn delete(&mut self, id: u32) -> bool {
        self.probes.extract_if(.., |probe| probe.breakpoint.id == id).count() > 0
    }

    pub fn breakpoints(&self) -> Vec<Breakpoint> {
        self.probes.iter().map(|probe| probe.breakpoint.clone()).collect()
    }

    fn add_at(&mut self, address: u16, line: u16, condition: Option<Condition>) -> u32 {
        let place = self.map.describe(address).unwrap_or_else(|| format!("line {line}"));
        let only = condition.as_ref().map(|it| format!(" if {it}")).unwrap_or_default();
        let row = self.map.excerpt(address).map(|excerpt| excerpt.line);
        self.add(format!("break at {place}{only}"), row, Kind::At { address, line, condition })
    }

    fn add(&mut self, description: String, row: Option<usize>, kind: Kind) -> u32 {
        self.last_id += 1;
        let breakpoint = Breakpoint { id: self.last_id, description: printable(&description), row };
        self.probes.push(Probe { breakpoint, kind, is_temporary: false, is_enabled: true });
        self.last_id
    }
}

impl Kind {
    fn see(&self, bus: &Bus) -> Seen {
        match self {
            Self::At { .. } | Self::Trapped => Seen::Nothing,
            Self::Becomes(condition) => Seen::Holds(condition.holds(bus) == Ok(true)),
            Self::Changes(formula) => Seen::Value(formula.value(bus)),
            Self::Memory(_, parts) => {
                Seen::Memory([0, 1].map(|n| parts.get(n).map_or(0, |it| it.read(bus))))
            }
        }
    }

    fn show(&self, seen: &Seen, bus: &Bus) -> String {
        match (self, seen) {
            (_, Seen::Value(value)) => {
                value.as_ref().map_or_else(|&it| told(it), ToString::to_string)
            }
            (Self::Memory(_, parts), Seen::Memory(values)) => {
                let shown = parts.iter().zip(values).map(|(part, &value)| part.show(value, bus));
                shown.collect::<Vec<_>>().join(" in colour ")
            }
            _ => String::new(),
        }
    }
}

impl<'a> Probing<'a> {
    pub fn new(probes: &'a [Probe], map: &'a SourceMap, bus: &Bus) -> Self {
        let enabled = probes.iter().filter(|probe| probe.is_enabled);
        let probes = enabled.map(|probe| (probe, probe.kind.see(bus))).collect();
        Self { probes, map, trapped: None }
    }

    /// Those that are hit on coming to `next`, or on stopping between two statements.
    pub fn hits(&mut self, next: Option<Statement>, bus: &Bus) -> Vec<Hit> {
        let (trapped, mut hits) = (self.trapped.take(), Vec::new());
        for (probe, seen) in &mut self.probes {
            let (id, before) = (probe.breakpoint.id, std::mem::replace(seen, probe.kind.see(bus)));
            let change = |name: &str| {
                let [old, new] = [&before, &*seen].map(|it| probe.kind.show(it, bus));
                format!("Watch {id}: {} was {old}, and is {new}", printable(name))
            };
            let message = match &probe.kind {
                Kind::At { address, line, condition }
                    if next.is_some_and(|next| (next.address, next.line) == (*address, *line))
                        && condition.as_ref().is_none_or(|it| it.holds(bus) == Ok(true)) =>
                {
                    format!("Breakpoint {id}")
                }
                Kind::Becomes(condition) if before != *seen && *seen == Seen::Holds(true) => {
                    format!("Breakpoint {id}: {}", printable(&condition.to_string()))
                }
                Kind::Changes(formula) if before != *seen => change(&formula.to_string()),
                Kind::Memory(name, _) if before != *seen => change(name),
                Kind::Trapped if let Some(fault) = &trapped => {
                    format!("Catch {id}: {}", FaultReport::new(fault, self.map).message())
                }
                _ => continue,
            };
            let is_behind = !matches!(probe.kind, Kind::At { .. } | Kind::Becomes(_));
            hits.push(Hit {
                id,
                message,
                is_behind,
                is_error: matches!(probe.kind, Kind::Trapped),
            });
        }
        hits
    }
}
