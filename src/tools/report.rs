//! How a run ended, for scripts and for people.

use std::collections::BTreeMap;

use serde::Serialize;

use super::player::{Player, Stopped};
use crate::basic::{Fault, Value};
use crate::formats::diagnostic::printable;
use crate::formats::notation;
use crate::machine::Machine;
use crate::token;

#[derive(Serialize)]
pub struct Report {
    stopped: Stopped,
    steps: u64,
    frames: u64,
    seconds: f64,
    error: Option<FaultReport>,
    /// Any of these makes the result depend on exact timing.
    read: Read,
    /// The script's event that never came, if that fails the run.
    missed: Option<String>,
    /// Those asked for, with `None` for one that does not exist.
    variables: BTreeMap<String, Option<Variable>>,
    last_lines: Vec<u16>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Variable {
    Number(f64),
    String(String),
}

#[derive(Serialize)]
struct Read {
    ti: bool,
    rnd0: bool,
    raster: bool,
}

#[derive(Serialize)]
pub struct FaultReport {
    message: String,
    number: Option<u8>,
    line: Option<u16>,
    /// The line as it lists.
    text: String,
    /// Spaces and a `^`, to go under `text`.
    caret: String,
}

impl Report {
    pub fn of(machine: &Machine, player: &Player, stopped: Stopped, variables: &[String]) -> Self {
        let sensed = machine.sensed();
        let value = |name: &String| match machine.variable(name)? {
            Value::Number(number) => Some(Variable::Number(number)),
            Value::String(text) => Some(Variable::String(text)),
        };
        Self {
            stopped,
            steps: machine.steps(),
            frames: machine.frames(),
            seconds: (machine.seconds() * 1e6).round() / 1e6,
            error: machine.fault().map(FaultReport::of),
            read: Read { ti: sensed.clock, rnd0: sensed.timer_random, raster: sensed.raster },
            missed: player.missed(stopped).map(ToString::to_string),
            variables: variables.iter().map(|name| (name.clone(), value(name))).collect(),
            last_lines: player.trace.iter().flat_map(|trace| &trace.recent).copied().collect(),
        }
    }

    /// Why the run has failed, if it has.
    pub fn failure(&self) -> Option<String> {
        let why = match self.stopped {
            Stopped::Script => "the script stopped",
            Stopped::Idle => "the machine was left waiting for a key",
            Stopped::Limit | Stopped::Unsupported => "the run reached its limit",
        };
        let missed = |event: &String| {
            format!("{why} after {:.2} s, before `{}`", self.seconds, printable(event))
        };
        self.error.as_ref().map(ToString::to_string).or(self.missed.as_ref().map(missed))
    }

    /// What the program read that makes its results depend on exact timing.
    pub fn clocks_read(&self) -> Vec<&'static str> {
        let Read { ti, rnd0, raster } = self.read;
        let clocks = [(ti, "TI"), (rnd0, "RND(0)"), (raster, "the raster")];
        clocks.into_iter().filter_map(|(is_read, name)| is_read.then_some(name)).collect()
    }

    /// The variables and last lines that were asked for, a line each.
    pub fn insides(&self) -> String {
        let variable = |(name, value): (&String, &Option<Variable>)| match value {
            // BASIC shows nine digits.
            Some(Variable::Number(number)) => {
                format!("{name} = {}\n", format!("{number:.8e}").parse().unwrap_or(*number))
            }
            Some(Variable::String(text)) => format!("{name} = \"{text}\"\n"),
            None => format!("{name} does not exist\n"),
        };
        let lines: String = self.last_lines.iter().map(|line| format!(" {line}")).collect();
        let lines = (!lines.is_empty()).then(|| format!("last lines:{lines}\n"));
        self.variables.iter().map(variable).chain(lines).collect()
    }
}

impl FaultReport {
    pub fn of(fault: &Fault) -> Self {
        let number = fault.line().map(|line| format!("{line} ")).unwrap_or_default();
        let before = number.clone() + &spell(&fault.text[..fault.offset]);
        Self {
            message: fault.to_string(),
            number: fault.number(),
            line: fault.line(),
            text: number + &spell(&fault.text),
            caret: " ".repeat(before.chars().count()) + "^",
        }
    }
}

impl std::fmt::Display for FaultReport {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}\n  {}\n  {}", self.message, self.text, self.caret)
    }
}

/// Tokenised text as it lists.
pub fn spell(tokens: &[u8]) -> String {
    let mut quoted = false;
    let word = |&byte: &u8| {
        quoted ^= byte == b'"';
        token::keyword(byte).filter(|_| !quoted).map_or(notation::write(byte), str::to_lowercase)
    };
    tokens.iter().map(word).collect()
}
