//! Taking turns: BASIC runs until the clock's alarm, and then the TED and its interrupt do.

use super::{Machine, Status};
use crate::basic::{Basic, Pause};
use crate::bus::Bus;
use crate::kernal::{interrupt, keyboard, quiet};
use crate::memory::map;
use crate::ted::FrameLog;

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
    Step,
    Idle,
    Halt,
}

impl Machine {
    pub(crate) fn run_until(&mut self, until: Until) -> Reached {
        if self.status == Status::Halted {
            return Reached::Halt;
        }
        self.basic.bus.ted.clock.end_credit();
        while self.frames() < until.frame {
            if self.bus().ted.clock.is_due() {
                self.is_between_frames = serve_alarm(&mut self.basic);
                if self.is_between_frames && self.basic.has_stock_interrupt() {
                    let frames_left = until.frame - self.frames();
                    quiet::hurry(&mut self.basic.bus, frames_left);
                }
                continue;
            }
            // Typed keys go in between statements, so while there are any it is one at a time.
            let step =
                if self.typed.is_empty() { until.step } else { until.step.min(self.steps() + 1) };
            self.feed_keys();
            (self.status, self.is_between_frames) = (Status::Running, false);
            match self.basic.run(step) {
                Pause::StepLimit if self.steps() >= until.step => return Reached::Step,
                Pause::NeedsKey if self.typed.is_empty() => {
                    self.status = Status::Idle;
                    if until.idle {
                        return Reached::Idle;
                    }
                    self.basic.bus.ted.clock.sleep();
                }
                Pause::Halted => {
                    self.status = Status::Halted;
                    return Reached::Halt;
                }
                Pause::Alarm | Pause::StepLimit | Pause::NeedsKey => {}
            }
        }
        Reached::Frame
    }

    #[inline]
    pub(super) fn feed_keys(&mut self) {
        while let Some(&key) = self.typed.front()
            && keyboard::push_key(&mut self.basic.bus.ram, key, keyboard::BUFFER_SIZE)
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
        while self.bus().ram.array(map::SOUND_TIMERS) != [0; 4]
            && self.frames() < last_frame
            && self.run_frame() != Status::Halted
        {
            take(self.bus().ted.last_frame())?;
        }
        Ok(())
    }

    /// The machine as it would be after a whole frame more, if BASIC stood still meanwhile.
    pub(super) fn settled_bus(&self) -> Bus {
        let mut basic = self.basic.clone();
        while basic.bus.ted.clock.frames() < self.frames() + 3 {
            // Machine code does go on, since a hook may be what draws the picture.
            let goes_on = basic.is_in_machine_code() && self.status != Status::Halted;
            if !goes_on || basic.run(0) != Pause::Alarm {
                basic.bus.ted.clock.sleep();
            }
            if basic.bus.ted.clock.is_due() {
                serve_alarm(&mut basic);
            }
        }
        basic.bus
    }
}

/// True if the alarm was the end of a frame.
#[inline(always)]
fn serve_alarm(basic: &mut Basic) -> bool {
    let frame_ended = basic.bus.ted.serve_alarm();
    if basic.bus.ted.wants_interrupt() {
        if !basic.has_stock_interrupt() {
            basic.suspend_for_interrupt();
            return frame_ended;
        }
        let bus = &mut basic.bus;
        interrupt::serve(bus);
        // The handler never answers a timer, so that interrupt comes straight back, for ever.
        if bus.ted.wants_interrupt() {
            bus.ted.clock.sleep();
        }
    }
    frame_ended
}
