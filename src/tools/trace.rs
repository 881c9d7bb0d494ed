//! Follows a run statement by statement. It stops the machine at every step, so only the runs that
//! ask for it pay for it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::machine::{Machine, Place, Reached, Until};

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How often the line's first statement began.
    pub passes: u64,
    pub statements: u64,
    /// With the interrupts that fell in the line, but not its waits for a key.
    pub seconds: f64,
}

#[derive(Clone, Default)]
pub struct Trace {
    tallies: FxHashMap<u16, Tally>,
    /// The lines last begun or returned to, oldest first.
    pub recent: VecDeque<u16>,
    most_recent: usize,
    /// The statement that the machine has stopped before.
    upcoming: Option<Place>,
    running: Option<u16>,
    /// From a wait for a key until the next step, time is charged to no line.
    is_waiting: bool,
}

impl Trace {
    pub fn remembering(most_recent: usize) -> Self {
        Self { most_recent, ..Self::default() }
    }

    pub fn tally(&self, line: u16) -> Tally {
        self.tallies.get(&line).copied().unwrap_or_default()
    }

    /// Which pass of `line` is about to begin, if one is.
    pub fn upcoming_pass(&self, line: u16) -> Option<u64> {
        let place = self.upcoming.filter(|place| place.starts_line && place.line == line)?;
        Some(self.tally(place.line).passes + 1)
    }

    /// Runs as [`Machine::run_until`] does, but no further than the next step.
    pub fn advance(&mut self, machine: &mut Machine, until: Until) -> Reached {
        let step = until.step.min(machine.steps() + u64::from(self.upcoming.is_some()));
        let idle = until.idle || !self.is_waiting;
        match self.run(machine, Until { step, idle, ..until }) {
            Reached::Idle if !until.idle => self.run(machine, Until { step, ..until }),
            reached => reached,
        }
    }

    fn run(&mut self, machine: &mut Machine, until: Until) -> Reached {
        let (steps, seconds) = (machine.steps(), machine.seconds());
        let reached = machine.run_until(until);
        if let Some(place) = self.upcoming.take_if(|_| machine.steps() > steps) {
            self.begin(place);
        }
        if let Some(line) = self.running.filter(|_| !self.is_waiting) {
            self.tallies.entry(line).or_default().seconds += machine.seconds() - seconds;
        }
        match reached {
            Reached::Step => self.upcoming = Some(machine.upcoming()),
            Reached::Idle => self.is_waiting = true,
            Reached::Frame | Reached::Halt => {}
        }
        reached
    }

    fn begin(&mut self, Place { line, starts_line }: Place) {
        let tally = self.tallies.entry(line).or_default();
        tally.passes += u64::from(starts_line);
        tally.statements += 1;
        if starts_line || self.running != Some(line) {
            self.recent.push_back(line);
            if self.recent.len() > self.most_recent {
                self.recent.pop_front();
            }
        }
        (self.running, self.is_waiting) = (Some(line), false);
    }
}
