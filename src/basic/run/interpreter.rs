//! Drives the engine, and deals out the ops that it hands back.

use std::convert::Infallible;

use super::console::Console;
use super::engine::{self, Handback, Position};
use super::machine_code::Border;
use super::{
    Basic, Cause, Exit, Flow, Next, Observer, Pause, drawing, fault, files, graphics, input,
    memory, numbers, print, senses, start, using,
};
use crate::basic::cache::{Caches, Resident};
use crate::basic::compile::{Entry, Instruction, Op};
use crate::bus::Bus;
use crate::cpu::{Processor, Rom};
use crate::kernal::files::Files;
use crate::memory::map;
use crate::token;

/// BASIC at work, with what it borrows from the machine for as long as that lasts.
pub struct Interpreter<'a> {
    pub basic: &'a mut Basic,
    pub caches: &'a mut Caches,
    pub bus: &'a mut Bus,
    pub files: &'a mut Files,
    pub processor: &'a mut Processor,
    pub rom: &'a mut Rom,
    pub observer: &'a mut dyn Observer,
    /// False if the observer is `()`, for which the engine has a faster form.
    pub is_observed: bool,
    /// No statement begins once this many have.
    pub step_limit: u64,
}

impl Interpreter<'_> {
    /// Runs until something needs the machine.
    #[inline]
    pub fn run(&mut self) -> Pause {
        self.bus.spend(-std::mem::take(&mut self.basic.progress.prepaid));
        loop {
            let Err(exit) = self.execute();
            let index = self.basic.progress.next.wrapping_sub(1);
            match exit {
                // The op is done, and has said where to go on.
                Exit::Pause(Pause::NewText) => return Pause::NewText,
                Exit::Pause(pause) => {
                    let progress = &mut self.basic.progress;
                    progress.prepaid = self.caches.code.instructions[index].cycles;
                    progress.next = index;
                    return pause;
                }
                _ => {
                    let here = self.caches.code.origin(index, &self.bus.ram);
                    self.basic.progress.next = index;
                    if let Some(pause) = self.leave(exit, here) {
                        return pause;
                    }
                }
            }
        }
    }

    /// Does the work of the ROM routine that the processor has come to.
    pub fn serve_routine(&mut self) -> Option<Pause> {
        match self.border().serve_routine() {
            Ok(next) => self.go(next),
            Err(exit) => return self.leave_machine_code(exit),
        }
        None
    }

    pub fn leave_machine_code(&mut self, exit: Exit) -> Option<Pause> {
        self.leave(exit, self.bus.ram.word(map::TEXT_POINTER))
    }

    /// Deals with whatever has stopped the op at `here`. `None` if BASIC can go on.
    fn leave(&mut self, exit: Exit, here: u16) -> Option<Pause> {
        let Basic { notes, progress, .. } = &mut *self.basic;
        let next = match exit {
            Exit::Pause(pause) => return Some(pause),
            Exit::Halt(message) => {
                fault::record(notes, &self.bus.ram, Cause::Unsupported(message.into()), here);
                // It may have failed in the middle of a statement, where it can never go on.
                if !progress.is_in_machine_code() {
                    progress.next = Resident::Boundary.index();
                }
                return Some(Pause::Halted);
            }
            Exit::StopKey => self.border().obey_stop_key(here),
            Exit::Error(error) => self.border().raise(error, here),
        };
        self.go(next);
        None
    }

    fn execute(&mut self) -> Flow<Infallible> {
        loop {
            let (handback, (entry, at)) = self.run_engine();
            let next = match handback {
                Handback::Op => {
                    self.perform(self.caches.code.instructions[self.basic.progress.next - 1])?
                }
                Handback::Uncompiled => Next::Enter(entry, at),
                Handback::Error(error) => return Err(error.into()),
                Handback::Observer => return Err(Exit::Pause(Pause::Observer)),
            };
            self.go(next);
        }
    }

    #[inline(always)]
    fn run_engine(&mut self) -> (Handback, (Entry, u16)) {
        let Basic { notes, progress, registers, .. } = &mut *self.basic;
        let Caches { code, lookups, are_off } = &mut *self.caches;
        let step_limit = if *are_off { 0 } else { self.step_limit };
        let position = &mut Position {
            next: progress.next,
            steps: notes.steps,
            step_limit,
            wanted: (Entry::Boundary, 0),
        };
        let (bus, calls) = (&mut *self.bus, &mut progress.calls);
        let handback = match self.is_observed {
            true => engine::run(bus, registers, lookups, calls, code, self.observer, position),
            false => engine::run(bus, registers, lookups, calls, code, &mut (), position),
        };
        (progress.next, notes.steps) = (position.next, position.steps);
        (handback, position.wanted)
    }

    #[inline(always)]
    fn perform(&mut self, Instruction { op, at, .. }: Instruction) -> Flow<Next> {
        let Basic { notes, registers, unfinished, .. } = &mut *self.basic;
        let (names, sensed) = (&mut self.caches.lookups.names, &mut notes.sensed);
        let console =
            &mut Console { bus: self.bus, files: self.files, registers, observer: self.observer };
        match op {
            Op::Finish => return Ok(start::end(&mut console.bus.ram, at)),
            Op::Trace => print::trace(console),
            Op::Fail(error) => return Err(error.into()),
            Op::Unsupported(what) => return Err(Exit::not_offered(what)),

            Op::Reserved(name) => {
                senses::reserved_variable(console, sensed, &unfinished.request, names, name)?;
            }
            Op::SetClock => senses::set_clock(console.bus, console.registers)?,
            Op::NumberFunction(token::JOY) => senses::joystick(console, sensed)?,
            Op::NumberFunction(token::RND) => senses::timer_random(console, sensed)?,
            Op::NumberFunction(token::FRE) => numbers::free_bytes(console.bus, console.registers),
            Op::NumberFunction(token) => graphics::function(console.bus, console.registers, token)?,
            Op::Peek { text_pointer } => memory::peek(console, sensed, text_pointer)?,
            Op::Poke => return memory::poke(console, at),

            Op::Print(item) => print::item(console, item)?,
            Op::Using(op) => using::perform(console, &mut unfinished.format, op)?,
            Op::Input(op) => return input::perform(console, &mut unfinished.reader, op),
            Op::Graphics(op) => return graphics::perform(console, names, op, at),
            Op::Drawing(op) => {
                let Console { bus, registers, observer, .. } = console;
                drawing::perform(bus, registers, *observer, &mut unfinished.job, op)?;
            }
            Op::File(op) => {
                let (request, reader) = (&mut unfinished.request, &mut unfinished.reader);
                let next = files::perform(console, request, reader, op)?;
                // Only loading a program makes a file statement go anywhere.
                if !matches!(next, Next::Op) {
                    return self.change_text(next, false);
                }
            }
            Op::Command(command) => return self.command(command, at),
            _ => self.pass_boundary_with_care()?,
        }
        Ok(Next::Op)
    }

    #[inline(always)]
    pub(super) fn go(&mut self, next: Next) {
        self.basic.progress.next = match next {
            Next::Op => return,
            Next::After(op) => op + 1,
            Next::Resident(resident) => resident.index(),
            Next::Boundary(at) => {
                self.bus.ram.set_word(map::TEXT_POINTER, at);
                Resident::Boundary.index()
            }
            Next::Enter(entry, at) => self.caches.enter(&mut self.bus.ram, entry, at),
            Next::EnterAfresh(entry, at) => {
                self.refresh_caches();
                self.caches.enter(&mut self.bus.ram, entry, at)
            }
        };
    }

    /// Ends an op that has edited or replaced the program.
    pub(super) fn change_text(&mut self, next: Next, is_typed: bool) -> Flow<Next> {
        self.basic.notes.has_typed_lines = is_typed;
        self.go(next);
        Err(Exit::Pause(Pause::NewText))
    }

    pub(super) fn console(&mut self) -> Console<'_> {
        let registers = &mut self.basic.registers;
        Console { bus: self.bus, files: self.files, registers, observer: self.observer }
    }

    pub(super) fn border(&mut self) -> Border<'_> {
        let Basic { notes, progress, registers, unfinished } = &mut *self.basic;
        Border {
            console: Console {
                bus: self.bus,
                files: self.files,
                registers,
                observer: self.observer,
            },
            processor: self.processor,
            rom: self.rom,
            notes,
            progress,
            reader: &mut unfinished.reader,
            lookups: &mut self.caches.lookups,
        }
    }
}
