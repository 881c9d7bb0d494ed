//! Reading and replacing the program in a machine, and the state of its drive's status.

use crate::drive::Drive;
use crate::formats::{Program, ReadError};
use crate::machine::Machine;
use crate::memory::map;

pub trait Text {
    fn program(&self) -> Program;
    fn enter_program(&mut self, program: &Program) -> Result<(), ReadError>;
}

impl Text for Machine {
    fn program(&self) -> Program {
        let ram = &self.bus().ram;
        let text = (ram.word(0x2B)..ram.word(0x2D)).map(|at| ram.get(at));
        let prg: Vec<u8> = map::PROGRAM.to_le_bytes().into_iter().chain(text).collect();
        Program::from_prg(&prg).or_else(|_| Program::from_prg(&[1, 16, 0, 0])).expect("it is empty")
    }

    fn enter_program(&mut self, program: &Program) -> Result<(), ReadError> {
        self.load(program)?;
        *self = self.after_reset();
        Ok(())
    }
}

pub trait Unread {
    fn has_unread_error(&self) -> bool;
}

impl Unread for Drive {
    fn has_unread_error(&self) -> bool {
        self.clone().read(15).is_some_and(|(first, _)| first >= b'2')
    }
}
