//! A debugger for BASIC that also goes backwards. It touches no host, and its results are plain
//! data; `console` reads and prints them in gdb's manner.
//!
//! A run is deterministic, so the past is not stored but found again: `timeline` keeps some clones
//! of the machine, and plays on from the nearest.

mod breakpoints;
mod command;
mod console;
mod motion;
mod scout;
mod seeker;
mod subject;
mod timeline;
mod view;
mod why;

pub use command::Command;
pub use motion::{Motion, Reason, Stop};
pub use subject::Subject;
pub use view::{Location, NamedValue, Position};
pub use why::Write;

use std::sync::Arc;

use super::player::Player;
use super::profile::Times;
use super::script::{Action, Event};
use super::source::SourceMap;
use super::trace::Trace;
use crate::machine::{Machine, Until};
use breakpoints::Probe;
use timeline::{State, Timeline};

/// Asked about once a frame while the debugger works. False interrupts it.
pub type Patience<'a> = &'a mut dyn FnMut() -> bool;

#[derive(Clone)]
pub struct Debugger {
    map: Arc<SourceMap>,
    timeline: Timeline,
    now: State,
    probes: Vec<Probe>,
    /// The expressions that the console shows at every stop, with their numbers.
    displays: Vec<(u32, String)>,
    /// The number that the last breakpoint or display got.
    last_id: u32,
    /// The most frames that one motion runs for.
    longest_run: u64,
    stops_when_idle: bool,
}

impl Debugger {
    /// Takes a machine that is about to run the map's program, and stays before its first frame.
    /// Each motion forwards goes at most as far as `limit` lets the first.
    pub fn new(machine: Machine, map: &SourceMap, events: Vec<Event>, limit: Until) -> Self {
        let longest_run = limit.frame.saturating_sub(machine.frames());
        let mut player = Player::new(events, Until::NEVER);
        player.check_asserts(map);
        player.trace = Some(Trace::new(map, 0));
        let now = State::new(machine, player);
        Self {
            map: map.clone().into(),
            timeline: Timeline::new(&now),
            now,
            probes: Vec::new(),
            displays: Vec::new(),
            last_id: 0,
            longest_run,
            stops_when_idle: limit.idle,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.now.machine
    }

    /// The last frame that is known to come, with the input so far.
    pub fn furthest_frame(&self) -> u64 {
        self.timeline.furthest_frame()
    }

    /// The profile of the run up to now.
    pub fn times(&self) -> Times {
        Times::of(self.now.player.trace.as_ref().unwrap_or(&Trace::default()), &self.map)
    }

    /// Does a script's action now, and at this moment of every replay. What was known of the time
    /// after it is forgotten. `set` in the middle of a statement first goes back to its start.
    pub fn perform(&mut self, action: Action) -> Result<(), String> {
        let is_in_statement = self.now.next.is_none() && self.now.machine.is_in_program();
        if self.now.player.failure().is_some() {
            return Err("the run has ended; step back first".into());
        }
        if matches!(action, Action::Set(..)) && is_in_statement {
            self.go(Motion::ToMoment(self.now.begun.saturating_sub(1)), &mut || true);
        }
        self.timeline.edit(&mut self.now, action)
    }
}
