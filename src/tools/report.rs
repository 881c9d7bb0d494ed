//! How a run ended, for scripts and for people.

use serde::Serialize;

use super::player::Stopped;
use crate::basic::Fault;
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
    pub fn of(machine: &Machine, stopped: Stopped) -> Self {
        let sensed = machine.sensed();
        Self {
            stopped,
            steps: machine.steps(),
            frames: machine.frames(),
            seconds: (machine.seconds() * 1e6).round() / 1e6,
            error: machine.fault().map(FaultReport::of),
            read: Read { ti: sensed.clock, rnd0: sensed.timer_random, raster: sensed.raster },
        }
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

fn spell(tokens: &[u8]) -> String {
    let mut quoted = false;
    let word = |&byte: &u8| {
        quoted ^= byte == b'"';
        token::keyword(byte).filter(|_| !quoted).map_or(notation::write(byte), str::to_lowercase)
    };
    tokens.iter().map(word).collect()
}
