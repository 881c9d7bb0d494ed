//! Deals out the statements that are too rare to have ops of their own.

use super::console::Console;
use super::prompt::Typed;
use super::{
    Basic, Exit, Flow, Interpreter, Next, Pause, READY, is_running, list, memory, prompt, sound,
    start, trap,
};
use crate::basic::compile::{Command, MachineCode};
use crate::basic::text::{edit, renumber};
use crate::cpu::vectors;
use crate::error::{Error, require};
use crate::memory::map;

impl Interpreter<'_> {
    #[inline(never)]
    pub(super) fn command(&mut self, command: Command, here: u16) -> Flow<Next> {
        let Basic { notes, registers, unfinished, .. } = &mut *self.basic;
        let lines = &mut self.caches.lookups.lines;
        let mut console =
            Console { bus: self.bus, files: self.files, registers, observer: self.observer };
        let (ram, arguments) = (&mut console.bus.ram, &mut console.registers.arguments);
        match command {
            Command::RequireProgram => require(is_running(ram), Error::IllegalDirect)?,
            Command::RequireDirectMode => require(!is_running(ram), Error::DirectModeOnly)?,
            Command::Restore => start::restore_data(ram),
            Command::RestoreLine => {
                let boundary = lines.find_from_start(console.bus, arguments.pop())?;
                console.bus.ram.set_word(map::DATA_POINTER, boundary);
            }

            Command::Trap => ram.set_word(map::TRAP_LINE, arguments.pop()),
            Command::Untrap => trap::disarm(ram),
            Command::RequireError => require(trap::has_error(ram), Error::CantResume)?,
            Command::Resume => return Ok(trap::resume(console.bus, false)),
            Command::ResumeNext => return Ok(trap::resume(console.bus, true)),
            Command::ResumeLine => {
                let boundary = lines.find_from_start(console.bus, arguments.pop())?;
                return Ok(trap::resume_at(&mut console.bus.ram, boundary));
            }
            Command::AwaitStopRelease => trap::await_stop_release(console.bus)?,

            Command::Stop => return Ok(self.border().stop(here)),
            Command::End => return Ok(start::end(ram, here)),
            Command::Continue => return Ok(start::continue_program(ram)?),
            Command::Clear => {
                vectors::require_stock(ram, [vectors::CLALL])?;
                start::clear(console.bus, console.files);
            }
            Command::New => {
                start::erase_program(console.bus, console.files);
                let next = Next::Boundary(start::first_boundary(&console.bus.ram));
                return self.change_text(next, false);
            }
            Command::Run => return Ok(start::run(console.bus, console.files)),
            Command::SetTrace(on) => ram.set(map::TRACE, if on { 0xFF } else { 0 }),
            Command::SetPlainNames(on) => ram.set(map::PLAIN_NAMES, u8::from(on) << 7),

            Command::Wait => memory::wait(&mut console, &mut notes.sensed)?,
            Command::CheckFrequency => sound::check_frequency(arguments)?,
            Command::Sound => sound::play(console.bus, arguments, console.observer)?,
            Command::Volume => sound::set_volume(console.bus, arguments, console.observer)?,
            Command::DefineKey => prompt::define_key(&mut console)?,
            Command::ListKeys => list::keys(&mut console),

            Command::BeginList => list::begin(console.bus, arguments),
            Command::List
                if vectors::is_any_hooked(ram, [vectors::LIST, vectors::LIST_EXTENSION]) =>
            {
                return Ok(self.border().begin_hooked_list(here));
            }
            Command::List => list::lines(&mut console)?,
            Command::Help => list::help(&mut console),
            Command::Delete => {
                let [first, last] = arguments.pop_all();
                edit::delete_lines(console.bus, first, last)?;
                return self.finish_editing();
            }
            Command::Renumber => {
                let [new, step, from] = arguments.pop_all();
                renumber::renumber(console.bus, new, step, from)?;
                return self.finish_editing();
            }
            Command::Auto => {
                ram.set_word(map::AUTO_STEP, arguments.pop());
                return Ok(READY);
            }
            Command::Ready => return self.border().ready(),
            Command::Prompt => {
                return match prompt::take_line(&mut console, &mut unfinished.reader)? {
                    Typed::Nothing => Ok(self.border().prompt()),
                    Typed::Line => {
                        let next = self.border().prompt();
                        self.change_text(next, true)
                    }
                    Typed::Command => Ok(prompt::DIRECT_LINE_START),
                    Typed::ForHook { comeback } => Ok(self.border().call_tokeniser(comeback)),
                };
            }
            Command::MachineCode(MachineCode::Run) => return Err(Exit::Pause(Pause::HandOver)),
            Command::MachineCode(op) => return self.border().perform(op, here),
        }
        Ok(Next::Op)
    }

    fn finish_editing(&mut self) -> Flow<Next> {
        start::clear(self.bus, self.files);
        self.change_text(READY, true)
    }
}
