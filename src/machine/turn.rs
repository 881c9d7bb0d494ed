//! A turn between two alarms, which belongs to BASIC or, after SYS, USR or a hook, to the processor.

use super::{Machine, Observer};
use crate::basic::{Interpreter, Pause, catch_up};
use crate::cpu::{self, vectors};

/// Who is looking on during a turn, and how far it may go.
pub(super) struct Terms<'a> {
    /// `None` lets the engine take its faster form.
    pub observer: Option<&'a mut dyn Observer>,
    /// No statement begins once this many have.
    pub step_limit: u64,
}

impl Machine {
    #[inline]
    pub(super) fn take_turn(&mut self, terms: &mut Terms) -> Pause {
        let (is_observed, step_limit) = (terms.observer.is_some(), terms.step_limit);
        let mut nobody = ();
        let observer: &mut dyn Observer = match &mut terms.observer {
            Some(observer) => *observer,
            None => &mut nobody,
        };
        loop {
            let pause = match self.basic.progress.is_in_machine_code() {
                true => self.run_processor(observer).unwrap_or(Pause::HandOver),
                false => {
                    Interpreter { is_observed, step_limit, ..self.interpreter(observer) }.run()
                }
            };
            match pause {
                Pause::HandOver => {}
                Pause::NewText => self.follow_program(),
                _ => return pause,
            }
        }
    }

    /// Lends BASIC the rest of the machine.
    #[inline]
    pub(super) fn interpreter<'a>(&'a mut self, observer: &'a mut dyn Observer) -> Interpreter<'a> {
        let Self { bus, processor, rom, files, basic, caches, .. } = self;
        let (is_observed, step_limit) = (false, u64::MAX);
        Interpreter { basic, caches, bus, files, processor, rom, observer, is_observed, step_limit }
    }

    /// Runs instructions until they lead into ROM, and then does the work of the routine there.
    fn run_processor(&mut self, observer: &mut dyn Observer) -> Option<Pause> {
        let exit = loop {
            if let Err(exit) = catch_up(&mut self.bus) {
                break exit;
            }
            self.rom.is_busy = false;
            self.instructions += 1;
            let outcome = if self.bus.ted.wants_interrupt() && self.processor.allows_interrupts() {
                self.processor.take_interrupt(&mut self.bus).map(|()| None)
            } else if cpu::is_served(&self.processor, &self.bus.ram) {
                return self.interpreter(observer).serve_routine();
            } else {
                self.processor.step(&mut self.bus)
            };
            match outcome {
                Ok(Some(operand)) => self.basic.notes.sensed.note_operand(operand, &self.bus.ted),
                Ok(None) => {}
                Err(stop) => break stop.into(),
            }
        };
        self.interpreter(observer).leave_machine_code(exit)
    }

    /// Whether the native handler can serve an interrupt, with no processor involved.
    #[inline(always)]
    pub(super) fn has_stock_interrupt(&self) -> bool {
        vectors::is_stock(&self.bus.ram, vectors::FRAME)
            & vectors::is_stock(&self.bus.ram, vectors::INTERRUPT)
            & !self.basic.progress.is_in_machine_code()
    }
}
