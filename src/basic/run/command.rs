//! The ops that are too rare to earn a place in the inner loop.

use super::{Basic, Flow};
use crate::basic::cache;
use crate::basic::compile::Command;
use crate::basic::text::{edit, renumber};
use crate::cpu::vectors;
use crate::error::{Error, require};
use crate::kernal::function_keys;
use crate::memory::map;

impl Basic {
    #[inline(never)]
    pub(super) fn command(&mut self, command: Command) -> Flow {
        match command {
            Command::RequireProgram => require(self.is_running(), Error::IllegalDirect)?,
            Command::RequireDirectMode => require(!self.is_running(), Error::DirectModeOnly)?,
            Command::Restore => self.bus.ram.set_word(map::DATA_POINTER, self.first_boundary()),
            Command::RestoreLine => {
                let boundary = self.find_named_line()?;
                self.bus.ram.set_word(map::DATA_POINTER, boundary);
            }

            Command::Trap => self.bus.ram.set_word(map::TRAP_LINE, self.wholes.pop()),
            Command::Untrap => self.disarm_trap(),
            Command::RequireError => self.require_error()?,
            Command::Resume => self.resume(false),
            Command::ResumeNext => self.resume(true),
            Command::ResumeLine => {
                let boundary = self.find_named_line()?;
                self.resume_at(boundary);
            }
            Command::AwaitStopRelease => self.await_stop_release()?,

            Command::Stop => self.stop(),
            Command::End => self.end(),
            Command::Continue => self.continue_program()?,
            Command::Clear => {
                self.require_stock([vectors::CLALL])?;
                self.clear();
            }
            Command::New => {
                self.erase_program();
                self.pass_boundary(self.first_boundary());
            }
            Command::Run => self.run_from_start(),
            Command::SetTrace(on) => self.bus.ram.set(map::TRACE, if on { 0xFF } else { 0 }),
            Command::SetPlainNames(on) => self.bus.ram.set(map::PLAIN_NAMES, u8::from(on) << 7),

            Command::Wait => self.wait()?,
            Command::CheckFrequency => self.check_frequency()?,
            Command::Sound => self.sound()?,
            Command::Volume => self.set_volume()?,
            Command::DefineKey => {
                let (key, text) = (usize::from(self.wholes.pop() - 1), self.release_text());
                function_keys::define(&mut self.bus.ram, key, &text)?;
            }
            Command::ListKeys => self.list_keys(),

            Command::BeginList => self.begin_list(),
            Command::List => self.list()?,
            Command::Help => self.help(),
            Command::Delete => {
                let [first, last] = self.wholes.pop_all();
                edit::delete_lines(&mut self.bus, first, last)?;
                self.finish_editing();
            }
            Command::Renumber => {
                let [new, step, from] = self.wholes.pop_all();
                renumber::renumber(&mut self.bus, new, step, from)?;
                self.finish_editing();
            }
            Command::Auto => {
                self.bus.ram.set_word(map::AUTO_STEP, self.wholes.pop());
                self.next_op = cache::READY;
            }
            Command::Ready => self.ready()?,
            Command::Prompt => self.prompt()?,
            Command::MachineCode(op) => self.machine_code(op)?,
        }
        Ok(())
    }

    fn find_named_line(&mut self) -> Flow<u16> {
        let number = self.wholes.pop();
        Ok(self.find_line(number)?)
    }

    fn finish_editing(&mut self) {
        self.clear();
        self.next_op = cache::READY;
    }
}
