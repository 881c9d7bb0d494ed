//! Between two statements, when there is more to attend to than the engine does: the clock's
//! alarm, stale caches, the STOP key, the end of a direct line, or text not compiled yet.

use super::{Exit, Flow, Interpreter, Pause, READY, Site, await_alarm, is_running, trap, vectors};
use crate::basic::compile::{Entry, Op};
use crate::memory::map;

impl Interpreter<'_> {
    pub(super) fn pass_boundary_with_care(&mut self) -> Flow {
        await_alarm(self.bus)?;
        self.refresh_caches();
        let ram = &mut self.bus.ram;
        vectors::require_stock_statements(ram)?;
        trap::check_stop_key(ram)?;
        let (at, is_running) = (ram.word(map::TEXT_POINTER), is_running(ram));
        if is_running {
            ram.set_word(map::RESTART_POINT, at);
        } else if ram.get(at) == 0 {
            self.go(READY);
            return Ok(());
        }
        let first = self.caches.enter(ram, Entry::Boundary, at);
        let Op::Begin(line) = self.caches.code.instructions[first].op else {
            self.basic.progress.next = first;
            return Ok(());
        };
        if let Some(line) = line {
            ram.set_word(map::CURRENT_LINE, line);
        }
        if is_running {
            self.begin_step(at)?;
        }
        self.basic.progress.next = first + 1;
        if vectors::has_statement_hook(&self.bus.ram) {
            let next = self.border().enter_statement_hook();
            self.go(next);
        }
        Ok(())
    }

    fn begin_step(&mut self, boundary: u16) -> Flow {
        let steps = &mut self.basic.notes.steps;
        for address in self.bus.ram.take_observed_writes() {
            self.observer.wrote(address, false);
        }
        if *steps >= self.step_limit {
            return Err(Exit::Pause(Pause::StepLimit));
        }
        if self.observer.statement(Site::new(boundary, *steps, &self.bus.ram), self.bus).is_break()
        {
            return Err(Exit::Pause(Pause::Observer));
        }
        *steps += 1;
        Ok(())
    }

    /// Only for ops that belong to no text, since any other could be dropped while it runs.
    pub(super) fn refresh_caches(&mut self) {
        if self.caches.are_off || self.bus.ram.has_changes() {
            let changes = self.bus.ram.take_changes();
            vectors::watch_statement_hooks(&mut self.bus.ram);
            self.caches.refresh(&self.bus.ram, &changes);
        }
    }
}
