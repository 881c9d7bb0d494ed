//! Soak testing: many runs with random input, to find the errors that only some games come to.

mod monkey;
mod shrink;

use std::collections::{BTreeMap, BTreeSet};

use super::player;
use super::script::{Event, Trigger};
use crate::basic::{Fault, survey};
use crate::formats::Program;
use crate::machine::{Machine, Until};
use crate::token;
use monkey::Monkey;

pub struct Soak {
    /// A machine that is about to run the program.
    start: Machine,
    last_frame: u64,
    /// The lines that can run, which those of only DATA or a remark need not.
    lines: Vec<u16>,
    hints: Vec<u8>,
}

/// What some runs have found. The order in which they are merged makes no difference.
#[derive(Default)]
pub struct Findings {
    pub failures: BTreeMap<Kind, Failure>,
    reached: BTreeSet<u16>,
    pub frames: u64,
}

/// What makes two faults the same: their line, and their error's number.
type Kind = (u16, Option<u8>);

pub struct Failure {
    pub runs: u64,
    /// The frames and the seed of the run that came to it soonest.
    soonest: (u64, u64),
}

impl Soak {
    pub fn new(start: Machine, program: &Program, last_frame: u64) -> Self {
        let lines = program.lines().filter(|line| has_code(line.body)).map(|line| line.number);
        Self { start, last_frame, lines: lines.collect(), hints: monkey::hints(program) }
    }

    pub fn run(&self, seed: u64) -> Findings {
        let (machine, _) = self.play(seed);
        let failure = Failure { runs: 1, soonest: (machine.frames(), seed) };
        Findings {
            failures: kind_of_fault(&machine).map(|kind| (kind, failure)).into_iter().collect(),
            reached: self.lines.iter().copied().filter(|&line| machine.has_reached(line)).collect(),
            frames: machine.frames(),
        }
    }

    pub fn unreached(&self, findings: &Findings) -> Vec<u16> {
        self.lines.iter().copied().filter(|line| !findings.reached.contains(line)).collect()
    }

    /// A short script that brings the failure about, and the fault as that script raises it.
    pub fn reproduce(&self, failure: &Failure) -> Option<(Vec<Event>, Fault)> {
        let (machine, events) = self.play(failure.soonest.1);
        shrink::shrink(&self.start, events, &machine)
    }

    /// Plays until the time is up or the program ends, and gives the script of what was done.
    fn play(&self, seed: u64) -> (Machine, Vec<Event>) {
        let (mut machine, mut events) = (self.start.clone(), Vec::new());
        let mut monkey = Monkey::new(seed, &self.hints);
        let mut actions = monkey.switch_on();
        while machine.frames() < self.last_frame && is_playing(&machine) {
            for action in actions {
                player::perform(&action, &mut machine);
                events.push(Event { trigger: Trigger::Frame(machine.frames()), action });
            }
            let frame = self.last_frame.min(machine.frames() + monkey.pause());
            machine.run_until(Until { frame, ..Until::NEVER });
            actions = monkey.act(&machine);
        }
        (machine, events)
    }
}

impl Findings {
    pub fn merge(mut self, mut other: Self) -> Self {
        for (kind, Failure { runs, soonest }) in other.failures {
            let known = self.failures.entry(kind).or_insert(Failure { runs: 0, soonest });
            *known = Failure { runs: known.runs + runs, soonest: known.soonest.min(soonest) };
        }
        self.reached.append(&mut other.reached);
        Self { frames: self.frames + other.frames, ..self }
    }
}

/// A mistake that stray keys make at READY, once the program has ended, does not count.
fn kind_of_fault(machine: &Machine) -> Option<Kind> {
    machine.fault().and_then(|fault| Some((fault.line()?, fault.number())))
}

fn is_playing(machine: &Machine) -> bool {
    machine.is_in_program() && machine.fault().is_none()
}

fn has_code(body: &[u8]) -> bool {
    let code = survey::code(body);
    code.into_iter().any(|at| ![token::DATA, token::REM, b':', b' '].contains(&body[at]))
}
