//! Between two statements: the STOP key, the restart point, and finding the next one's ops.

use super::{Basic, Exit, Flow, Pause};
use crate::basic::cache;
use crate::basic::compile::{Entry, Op};
use crate::kernal::{boot, keyboard};
use crate::memory::{Watch, map};

impl Basic {
    /// Goes on from the colon or zero at `at`. Nearly always there is nothing to attend to.
    #[inline(always)]
    pub(super) fn pass_boundary(&mut self, at: u16) {
        let (first, ram) = (self.cache.find(Entry::Boundary, at), &mut self.bus.ram);
        ram.set_word(map::TEXT_POINTER, at);
        let is_routine = ram.flag(map::RUN_MODE)
            & ram.flag(map::STOP_KEY)
            & !ram.has_changes()
            & !self.bus.ted.clock.is_overdrawn()
            & (self.steps < self.step_limit)
            & self.uses_caches;
        if is_routine && let Op::Begin(line) = self.cache.instructions[first].op {
            ram.set_word(map::RESTART_POINT, at);
            if let Some(line) = line {
                ram.set_word(map::CURRENT_LINE, line);
            }
            (self.steps, self.next_op) = (self.steps + 1, first + 1);
        } else {
            self.next_op = cache::BOUNDARY;
        }
    }

    pub(super) fn pass_boundary_with_care(&mut self) -> Flow {
        self.await_alarm()?;
        self.refresh_caches();
        self.require_stock_statements()?;
        self.check_stop_key()?;
        let (at, is_running) = (self.bus.ram.word(map::TEXT_POINTER), self.is_running());
        if is_running {
            self.bus.ram.set_word(map::RESTART_POINT, at);
        } else if self.bus.ram.get(at) == 0 {
            self.next_op = cache::READY;
            return Ok(());
        }
        let first = self.cache.find_or_compile(&mut self.bus.ram, Entry::Boundary, at);
        let Op::Begin(line) = self.cache.instructions[first].op else {
            self.next_op = first;
            return Ok(());
        };
        if let Some(line) = line {
            self.bus.ram.set_word(map::CURRENT_LINE, line);
        }
        if is_running && self.steps >= self.step_limit {
            return Err(Exit::Pause(Pause::StepLimit));
        }
        (self.steps, self.next_op) = (self.steps + u64::from(is_running), first + 1);
        Ok(())
    }

    /// Goes on at `at` without passing a boundary.
    #[inline(always)]
    pub(super) fn enter(&mut self, entry: Entry, at: u16) {
        self.next_op = self.cache.find_or_compile(&mut self.bus.ram, entry, at);
    }

    /// Only for ops that belong to no text, since any other could be dropped while it runs.
    pub(super) fn refresh_caches(&mut self) {
        if self.uses_caches && !self.bus.ram.has_changes() {
            return;
        }
        let changes = self.bus.ram.take_changes();
        self.watch_statement_hooks();
        self.cache.refresh(&self.bus.ram, &changes.code);
        if !self.uses_caches {
            self.cache.clear();
        }
        if changes.affect(Watch::Lines) || !self.uses_caches {
            self.lines.forget();
        }
        if changes.affect(Watch::Names) || !self.uses_caches {
            self.names.forget();
        }
    }

    /// `poke 806,103` disables the key, by moving the vector of the routine that tests it.
    #[inline(always)]
    pub(super) fn check_stop_key(&self) -> Flow {
        let ram = &self.bus.ram;
        let stops = ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN
            && ram.word(map::STOP_VECTOR) == boot::original_vector(map::STOP_VECTOR);
        if stops { Err(Exit::StopKey) } else { Ok(()) }
    }
}
