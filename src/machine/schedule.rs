//! Taking turns: a program runs until the clock's alarm, and then the TED and its interrupt do.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::turn::Terms;
use super::{Machine, Observer, Status};
use crate::basic::{Pause, Resident};
use crate::bus::Bus;
use crate::kernal::{interrupt, keyboard, quiet};
use crate::memory::{Watch, map};
use crate::ted::FrameLog;

/// About a minute. A statement that takes longer is probably waiting for something.
const FRAMES_FOR_A_STEP: u64 = 3000;

/// When to stop running: at whichever comes first.
#[derive(Clone, Copy)]
pub struct Until {
    /// Once this many frames are complete.
    pub frame: u64,
    /// Once this many steps have run, before the next begins.
    pub step: u64,
    /// When the machine waits for a key and has none.
    pub idle: bool,
}

impl Until {
    pub const NEVER: Self = Self { frame: u64::MAX, step: u64::MAX, idle: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    Frame,
    /// The step that was asked for, or a statement at which the observer stopped the run.
    Step,
    Idle,
    Halt,
}

/// Where the last run stopped.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    BetweenFrames,
    InFrame,
    /// After THEN or ELSE, where no alarm is served even if one is due.
    InStatement,
}

impl Machine {
    /// Runs to the end of the current frame.
    pub fn run_frame(&mut self) -> Status {
        self.run_until(Until { frame: self.frames() + 1, ..Until::NEVER });
        self.status
    }

    /// Runs `count` statements of the program, and stops before the next. It stops sooner if the
    /// machine waits for a key or halts, or if a minute of its time goes by with no new statement;
    /// [`Machine::steps`] tells how far it got.
    pub fn run_steps(&mut self, count: u64) -> Status {
        let step = self.steps().saturating_add(count);
        loop {
            let (before, frame) = (self.steps(), self.frames() + FRAMES_FOR_A_STEP);
            let reached = self.run_until(Until { frame, step, idle: true });
            if reached != Reached::Frame || self.steps() == before {
                return self.status;
            }
        }
    }

    pub(crate) fn run_until(&mut self, until: Until) -> Reached {
        self.run(until, None)
    }

    pub(crate) fn run_observed(&mut self, until: Until, observer: &mut dyn Observer) -> Reached {
        self.run(until, Some(observer))
    }

    /// From now on, observers hear of every write to these addresses.
    pub(crate) fn watch_writes(&mut self, ranges: impl IntoIterator<Item = RangeInclusive<u16>>) {
        for range in ranges {
            self.bus.ram.watch(*range.start(), range.len(), Watch::Observed);
        }
    }

    fn run(&mut self, until: Until, observer: Option<&mut dyn Observer>) -> Reached {
        if self.status == Status::Halted {
            return Reached::Halt;
        }
        let allows_late_frames = observer.as_ref().is_none_or(|it| it.allows_late_frames());
        let terms = &mut Terms { observer, step_limit: until.step };
        self.bus.ted.clock.end_credit();
        while self.frames() < until.frame {
            if self.bus.ted.clock.is_due() && self.phase != Phase::InStatement {
                self.serve_alarm();
                self.report_writes(terms, true);
                let is_new_frame = self.phase == Phase::BetweenFrames;
                if is_new_frame && allows_late_frames && self.has_stock_interrupt() {
                    let frames_left = until.frame - self.frames();
                    quiet::serve_in_bulk(&mut self.bus, frames_left);
                }
            } else if let Some(reached) = self.run_program(until, terms) {
                return reached;
            }
        }
        Reached::Frame
    }

    #[inline]
    fn run_program(&mut self, until: Until, terms: &mut Terms) -> Option<Reached> {
        // Typed keys go in between statements, so while there are any it is one at a time.
        terms.step_limit =
            if self.typed.is_empty() { until.step } else { until.step.min(self.steps() + 1) };
        self.feed_keys();
        (self.status, self.phase) = (Status::Running, Phase::InFrame);
        let pause = self.take_turn(terms);
        self.report_writes(terms, false);
        match pause {
            Pause::StepLimit if self.steps() >= until.step => return Some(Reached::Step),
            Pause::Observer => {
                if !self.basic.progress.is_at(Resident::Boundary) {
                    self.phase = Phase::InStatement;
                }
                return Some(Reached::Step);
            }
            Pause::NeedsKey if self.typed.is_empty() => {
                self.status = Status::Idle;
                if until.idle {
                    return Some(Reached::Idle);
                }
                self.bus.ted.clock.sleep();
            }
            Pause::Halted => {
                self.status = Status::Halted;
                return Some(Reached::Halt);
            }
            _ => {}
        }
        None
    }

    #[inline(always)]
    fn serve_alarm(&mut self) {
        let has_frame_ended = self.bus.ted.serve_alarm();
        self.phase = if has_frame_ended { Phase::BetweenFrames } else { Phase::InFrame };
        if !self.bus.ted.wants_interrupt() {
            return;
        }
        if !self.has_stock_interrupt() {
            let Self { basic, bus, processor, rom, .. } = self;
            return basic.progress.suspend_for_interrupt(bus, processor, rom);
        }
        interrupt::serve(&mut self.bus);
        // The handler never answers a timer, so that interrupt comes straight back, for ever.
        if self.bus.ted.wants_interrupt() {
            self.bus.ted.clock.sleep();
        }
    }

    #[inline(always)]
    fn report_writes(&mut self, terms: &mut Terms, is_by_interrupt: bool) {
        for address in self.bus.ram.take_observed_writes() {
            if let Some(observer) = &mut terms.observer {
                observer.wrote(address, is_by_interrupt);
            }
        }
    }

    #[inline]
    pub(super) fn feed_keys(&mut self) {
        while let Some(&key) = self.typed.front()
            && keyboard::push_key(&mut self.bus.ram, key, keyboard::BUFFER_SIZE)
        {
            self.typed.pop_front();
        }
    }

    /// Runs on, up to `last_frame`, while SOUND is still playing, and hands over each frame.
    pub(crate) fn finish_notes<E>(
        mut self,
        last_frame: u64,
        mut take: impl FnMut(&FrameLog) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.bus.ram.array(map::SOUND_TIMERS) != [0; 4]
            && self.frames() < last_frame
            && self.run_frame() != Status::Halted
        {
            take(self.bus.ted.last_frame())?;
        }
        Ok(())
    }

    /// The machine as it would be after a whole frame more, if BASIC stood still meanwhile.
    pub(super) fn settled_bus(&self) -> Bus {
        let (mut copy, terms) = (self.clone(), &mut Terms { observer: None, step_limit: 0 });
        while copy.frames() < self.frames() + 3 {
            // Machine code does go on, since a hook may be what draws the picture.
            let goes_on = copy.basic.progress.is_in_machine_code() && self.status != Status::Halted;
            if !goes_on || copy.take_turn(terms) != Pause::Alarm {
                copy.bus.ted.clock.sleep();
            }
            if copy.bus.ted.clock.is_due() {
                copy.serve_alarm();
            }
        }
        copy.bus
    }
}
