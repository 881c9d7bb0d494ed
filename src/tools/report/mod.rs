//! How a run ended, for scripts and for people.

mod fault;

pub use fault::{FaultReport, clipped, spell};

use std::collections::BTreeMap;

use serde::Serialize;

use super::condition::Variable;
use super::player::{Failure, Player, Stopped};
use super::script::Trigger;
use super::source::SourceMap;
use crate::basic::Value;
use crate::formats::diagnostic::printable;
use crate::kernal::screen::COLUMNS;
use crate::machine::Machine;

#[derive(Serialize)]
pub struct Report {
    stopped: Stopped,
    standard: &'static str,
    steps: u64,
    frames: u64,
    seconds: f64,
    error: Option<FaultReport>,
    /// An `assert`, or an event of the script, that ended the run.
    failed: Option<Failed>,
    /// Any of these makes the result depend on exact timing.
    read: Read,
    /// The script's event that never came, if that fails the run.
    missed: Option<String>,
    /// What its condition read at the end, if it has one.
    #[serde(skip)]
    missed_readings: Option<String>,
    /// Those asked for, with `None` for one that does not exist.
    variables: BTreeMap<String, Option<Held>>,
    last_lines: Vec<u16>,
    /// Only a source has them.
    last_rows: Vec<usize>,
}

#[derive(Serialize)]
struct Failed {
    message: String,
    /// That of an `assert`.
    row: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Held {
    Number(f64),
    String(String),
}

#[derive(Serialize)]
struct Read {
    ti: bool,
    rnd0: bool,
    raster: bool,
}

impl Report {
    pub fn new(machine: &Machine, player: &Player, stopped: Stopped, map: &SourceMap) -> Self {
        let (sensed, traces) = (machine.sensed(), player.trace.iter());
        let failed = |failure: &Failure| Failed {
            message: failure.to_string(),
            row: if let Failure::Assert(assert) = failure { Some(assert.row) } else { None },
        };
        Self {
            stopped,
            standard: machine.standard().name(),
            steps: machine.steps(),
            frames: machine.frames(),
            seconds: (machine.seconds() * 1e6).round() / 1e6,
            error: machine.fault().map(|fault| FaultReport::new(fault, map)),
            failed: player.failure().map(failed),
            read: Read { ti: sensed.clock, rnd0: sensed.timer_random, raster: sensed.raster },
            missed: player.missed(stopped).map(ToString::to_string),
            missed_readings: player.missed(stopped).and_then(|event| match &event.trigger {
                Trigger::When(condition) => condition.refutation(machine.bus()),
                _ => None,
            }),
            variables: BTreeMap::new(),
            last_lines: traces.clone().flat_map(|trace| &trace.last_lines).copied().collect(),
            last_rows: traces.flat_map(|trace| &trace.last_rows).copied().collect(),
        }
    }

    /// Adds a variable's value. `name` is in the author's terms.
    pub fn add_variable(&mut self, name: &str, machine: &Machine, map: &SourceMap) {
        // A listing's name is not tokenised, so `score` finds `sc`.
        let value = match map.is_source() {
            true => Variable::parse(name, map)
                .ok()
                .and_then(|it| Some(it.value(machine.bus())?.to_value())),
            false => machine.variable(name),
        };
        let held = value.map(|value| match value {
            Value::Number(number) => Held::Number(number),
            Value::String(text) => Held::String(text),
        });
        self.variables.insert(name.into(), held);
    }

    /// Why the run has failed, if it has.
    pub fn failure(&self) -> Option<String> {
        let why = match self.stopped {
            Stopped::Script => "the script stopped",
            Stopped::Idle => "the machine was left waiting for a key",
            Stopped::Limit | Stopped::Unsupported | Stopped::Failed => "the run reached its limit",
        };
        let missed = |event: &String| {
            let readings = self.missed_readings.iter().map(|it| format!(": {it}"));
            let (event, readings) = (printable(event), readings.collect::<String>());
            format!("{why} after {:.2} s, before `{event}`{readings}", self.seconds)
        };
        let failed = self.failed.as_ref().map(|failed| failed.message.clone());
        self.error.as_ref().map(ToString::to_string).or(failed).or(self.missed.as_ref().map(missed))
    }

    /// Whether the failure is in the program, and if so at which of its file's rows, if that is
    /// known. Any other failure is at the script's next event.
    pub fn row_at_fault(&self) -> Option<Option<usize>> {
        let assert = self.failed.as_ref().and_then(|failed| failed.row).map(Some);
        self.error.as_ref().map(|error| error.row).or(assert)
    }

    /// What the program read that makes its results depend on exact timing.
    pub fn clocks_read(&self) -> Vec<&'static str> {
        let Read { ti, rnd0, raster } = self.read;
        let clocks = [(ti, "TI"), (rnd0, "RND(0)"), (raster, "the raster")];
        clocks.into_iter().filter_map(|(is_read, name)| is_read.then_some(name)).collect()
    }

    /// Those that were asked for, a line each.
    pub fn variables_and_last_lines(&self) -> String {
        let variable = |(name, value): (&String, &Option<Held>)| match value {
            // BASIC shows nine digits.
            Some(Held::Number(number)) => {
                format!("{name} = {}\n", format!("{number:.8e}").parse().unwrap_or(*number))
            }
            Some(Held::String(text)) => format!("{name} = \"{text}\"\n"),
            None => format!("{name} does not exist\n"),
        };
        let (noun, numbers): (_, String) = match self.last_rows.is_empty() {
            true => ("lines", self.last_lines.iter().map(|line| format!(" {line}")).collect()),
            false => ("rows", self.last_rows.iter().map(|row| format!(" {row}")).collect()),
        };
        let last = (!numbers.is_empty()).then(|| format!("last {noun}:{numbers}\n"));
        self.variables.iter().map(variable).chain(last).collect()
    }
}

/// The text screen in a box.
pub fn framed(screen: &str) -> String {
    let edge = "─".repeat(COLUMNS.into());
    let rows: String = screen.lines().map(|row| format!("│{row}│\n")).collect();
    format!("┌{edge}┐\n{rows}└{edge}┘\n")
}
