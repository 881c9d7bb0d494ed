//! OPEN, CLOSE, LOAD, SAVE and VERIFY, and choosing the file that PRINT and INPUT use.

use super::disk::Request;
use super::{Basic, Flow};
use crate::basic::cache;
use crate::basic::compile::FileOp;
use crate::basic::text::edit;
use crate::cpu::vectors;
use crate::error::{Error, Result, require};
use crate::kernal::files::{self, Address, Load};
use crate::kernal::keyboard;
use crate::kernal::screen::{self, RETURN};
use crate::memory::map;
use crate::token;

impl Basic {
    #[inline(never)]
    pub(super) fn file_op(&mut self, op: FileOp) -> Flow {
        self.require_stock(vectors::FILES)?;
        match op {
            FileOp::NewRequest => self.request = Request::after(&self.request),
            FileOp::Name => self.request.names[0] = self.release_text(),
            FileOp::DiskName { side, may_replace } => self.take_disk_name(side, may_replace)?,
            FileOp::Drive { side } => self.request.drives[usize::from(side)] = self.pop_byte(),
            FileOp::Unit => self.request.unit = self.pop_byte(),
            FileOp::Id(id) => self.request.id = Some(id),
            FileOp::Do(token) => {
                let outcome = self.file_statement(token);
                // SCRATCH has just fetched the status, to show it.
                if !matches!(token, token::SCRATCH | token::HEADER) {
                    self.drop_status_if_on_bus();
                }
                outcome?;
            }
            FileOp::OpenByDefault => {
                let [device] = self.wholes.peek();
                let has_none = device >= screen::DEVICE.into();
                self.wholes.push(if has_none { files::NO_SECONDARY.into() } else { 0 });
                self.file_op(FileOp::Do(token::OPEN))?;
            }
            FileOp::AwaitTape => self.await_tape()?,
            FileOp::ShowDirectory => self.show_directory()?,
            FileOp::SelectInput | FileOp::SelectOutput => {
                let number = self.pop_byte();
                self.bus.ram.set(map::CHANNEL, number);
                match op {
                    FileOp::SelectInput => self.files.select_input(&mut self.bus, number)?,
                    _ => self.files.select_output(&mut self.bus, number)?,
                }
                self.drop_status_if_on_bus();
            }
            FileOp::Deselect => self.deselect(),
        }
        Ok(())
    }

    /// Goes back to the keyboard and the screen.
    pub(super) fn deselect(&mut self) {
        self.files.select_defaults(&mut self.bus);
        self.bus.ram.set(map::CHANNEL, 0);
    }

    /// Reads up to a return from a device other than the keyboard, or gives up after `most` bytes.
    pub(super) fn line_from_file(&mut self, most: usize) -> Flow<Vec<u8>> {
        // INPUT# of a file's empty last line goes round for ever, so let the clock be served.
        self.catch_up()?;
        let bytes = std::iter::repeat_with(|| self.files.read(&mut self.bus));
        Ok(bytes.take(most + 1).take_while(|&byte| byte != RETURN).collect())
    }

    fn file_statement(&mut self, token: u8) -> Flow {
        let outcome = match token {
            token::CLOSE => {
                let number = self.pop_byte();
                self.files.close(&mut self.bus, number);
                Ok(())
            }
            token::OPEN => {
                let (address, number) = (self.pop_address(), self.pop_byte());
                self.files.open(&mut self.bus, number, address, &self.request.names[0])
            }
            token::LOAD | token::SAVE | token::VERIFY => {
                let (address, name) = (self.pop_address(), self.request.names[0].clone());
                match token {
                    token::LOAD => self.load_program(address, &name),
                    token::SAVE => self.save_program(address.device, &name),
                    _ => self.verify_program(address, &name),
                }
            }
            _ => return self.disk_statement(token),
        };
        self.request.awaits_tape = outcome == Err(Error::Break);
        if self.request.awaits_tape { Ok(()) } else { Ok(outcome?) }
    }

    /// There is no recorder, so only STOP ends the wait.
    fn await_tape(&mut self) -> Flow {
        if !self.request.awaits_tape {
            return Ok(());
        }
        self.catch_up()?;
        let stops = self.bus.ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN;
        if stops { Err(Error::Break.into()) } else { self.sleep() }
    }

    /// In a program, LOAD keeps the variables and runs whatever is now in memory from its start.
    pub(super) fn load_program(&mut self, address: Address, name: &[u8]) -> Result<()> {
        let start = self.bus.ram.word(map::TEXT_START);
        let end = self.files.load(&mut self.bus, Load::Store, address, name, start)?;
        edit::relink(&mut self.bus);
        if self.is_running() {
            self.bus.ram.set_word(map::DATA_POINTER, self.first_boundary());
            self.pass_boundary(self.first_boundary());
        } else {
            self.bus.ram.set_word(map::VARIABLES_START, end);
            self.clear();
            self.next_op = cache::READY;
        }
        Ok(())
    }

    pub(super) fn save_program(&mut self, device: u8, name: &[u8]) -> Result<()> {
        let span = [map::TEXT_START, map::VARIABLES_START].map(|at| self.bus.ram.word(at));
        self.files.save(&mut self.bus, device, name, span)
    }

    fn verify_program(&mut self, address: Address, name: &[u8]) -> Result<()> {
        let start = self.bus.ram.word(map::TEXT_START);
        self.files.load(&mut self.bus, Load::Verify, address, name, start)?;
        require(self.bus.ram.get(map::STATUS) & files::DIFFERS == 0, Error::Verify)?;
        if !self.is_running() {
            self.print_text(b"\rOK\r");
        }
        Ok(())
    }

    fn pop_byte(&mut self) -> u8 {
        self.wholes.pop() as u8
    }

    fn pop_address(&mut self) -> Address {
        let (secondary, device) = (self.pop_byte(), self.pop_byte());
        Address { device, secondary }
    }
}
