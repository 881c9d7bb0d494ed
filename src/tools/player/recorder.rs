//! Keeps count of the statements that really begin, for a script's passes, a trace and a camera.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::lookout::Lookout;
use crate::bus::Bus;
use crate::machine::{Effect, Machine, Observer, Reached, Site, Until};
use crate::tools::script::Trigger;
use crate::tools::snapshot::Camera;
use crate::tools::trace::{Statement, Trace};

/// Something whose passes a script counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counted {
    Line(u16),
    Address(u16),
}

impl Counted {
    /// What a trigger counts, and the pass that it waits for.
    pub fn by(trigger: &Trigger) -> Option<(Self, u64)> {
        match *trigger {
            Trigger::Line { number, pass } => Some((Self::Line(number), pass)),
            Trigger::At { ref mark, pass } => Some((Self::Address(mark.address), pass)),
            _ => None,
        }
    }

    pub fn is(self, statement: Statement) -> bool {
        Self::all(statement).any(|counted| counted == self)
    }

    fn all(statement: Statement) -> impl Iterator<Item = Self> {
        let line = statement.starts_line.then_some(Self::Line(statement.line));
        line.into_iter().chain([Self::Address(statement.address)])
    }
}

/// Emulated time that stands still from a wait for a key until the next statement.
#[derive(Clone, Default)]
pub struct Stopwatch {
    waited: f64,
    stopped_at: Option<f64>,
}

impl Stopwatch {
    fn read(&self, seconds: f64) -> f64 {
        self.stopped_at.unwrap_or(seconds) - self.waited
    }

    fn start(&mut self, seconds: f64) -> f64 {
        self.waited += self.stopped_at.take().map_or(0.0, |stopped_at| seconds - stopped_at);
        self.read(seconds)
    }
}

pub struct Recorder<'a> {
    pub passes: &'a mut FxHashMap<Counted, u64>,
    /// `None` if nothing needs the time.
    pub stopwatch: Option<&'a mut Stopwatch>,
    pub trace: Option<&'a mut Trace>,
    pub camera: Option<&'a mut Camera>,
    pub begun: u64,
}

impl Recorder<'_> {
    /// It comes last of the three observers, since either of the others can stop a statement.
    pub fn run(
        &mut self,
        machine: &mut Machine,
        until: Until,
        lookout: &mut Lookout,
        observer: &mut dyn Observer,
    ) -> Reached {
        let mut is_waiting = false;
        loop {
            // To see the start of a wait the machine has to stop there, and again in every frame
            // of it, in case a key has ended it and another has begun.
            let next = match self.stopwatch {
                None => until,
                Some(_) if is_waiting => Until { frame: machine.frames() + 1, ..until },
                Some(_) => Until { idle: true, ..until },
            };
            let observers = &mut (&mut *lookout, &mut (&mut *observer, &mut *self));
            let reached = machine.run_observed(next, observers);
            is_waiting = reached == Reached::Idle;
            if let Some(stopwatch) = &mut self.stopwatch {
                if is_waiting {
                    stopwatch.stopped_at.get_or_insert(machine.seconds());
                }
                self.trace.iter_mut().for_each(|it| it.charge(stopwatch.read(machine.seconds())));
            }
            match reached {
                Reached::Idle if !until.idle => {}
                Reached::Frame if machine.frames() < until.frame => {}
                _ => return reached,
            }
        }
    }

    fn begin(&mut self, statement: Statement, bus: &Bus) -> ControlFlow<()> {
        self.begun += 1;
        for counted in Counted::all(statement) {
            self.passes.get_mut(&counted).into_iter().for_each(|passes| *passes += 1);
        }
        if let Some(stopwatch) = &mut self.stopwatch {
            let now = stopwatch.start(seconds(bus));
            self.trace.iter_mut().for_each(|trace| trace.begin(statement, now));
            self.camera.iter_mut().for_each(|camera| camera.time(statement.address, now));
        }
        ControlFlow::Continue(())
    }
}

impl Observer for Recorder<'_> {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.begin(Statement::at(site, bus), bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.begin(Statement::clause(at, bus), bus)
    }

    fn effect(&mut self, effect: Effect) {
        self.camera.iter_mut().for_each(|camera| camera.hear(effect));
    }
}

/// A long condition leaves the clock in debt at its THEN, and that time is the IF's.
fn seconds(bus: &Bus) -> f64 {
    bus.ted.clock.ticks_with_debt() as f64 / bus.ted.standard().ticks_per_second()
}
