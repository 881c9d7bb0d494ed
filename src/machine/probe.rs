//! What the tools see of a machine, and do to it, that a player cannot.

use super::{Machine, Status};
use crate::basic::Resident;
use crate::float::{Calculator, Float};
use crate::kernal::interrupt;
use crate::memory::map;
use crate::ted::registers;

impl Machine {
    /// False once the program has ended, whether or not by an error.
    pub(crate) fn is_in_program(&self) -> bool {
        self.status != Status::Halted && self.bus().ram.flag(map::RUN_MODE)
    }

    pub(crate) fn has_typed_lines(&self) -> bool {
        self.basic.notes.has_typed_lines
    }

    pub(crate) fn awaits_stop_release(&self) -> bool {
        self.basic.progress.is_at(Resident::AwaitStopRelease)
    }

    /// The TED's registers at the top of a frame, once the interrupt has had its say in them.
    pub(crate) fn settled_registers(&self) -> [u8; registers::COUNT] {
        self.settled_bus().ted.last_frame().registers
    }

    /// Leaves RND as `rnd(-seed)` does.
    pub(crate) fn seed_random(&mut self, seed: u32) {
        let argument = Float::from_int(seed as i32).negated();
        if let Ok(first) = Calculator::default().seeded_random(argument) {
            self.bus.ram.set_array(map::RND_SEED, first.to_stored());
        }
    }

    /// Sets TI, and winds the timers that RND(0) reads on by as long.
    pub(crate) fn set_clock(&mut self, jiffies: u32) {
        interrupt::set_jiffies(&mut self.bus.ram, jiffies);
        let ticks_per_jiffy = self.standard().ticks_per_second() / 60.0;
        self.bus.ted.wind_timers((f64::from(jiffies) * ticks_per_jiffy) as u64);
    }
}
