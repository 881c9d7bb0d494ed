//! The interrupt as machine code sees it: the stock handler in pieces, with a vector before each.

use mos6502::registers::Status;

use super::rom::Call;
use super::{Processor, Stop, vectors};
use crate::bus::{Bank, Bus};
use crate::cost::machine_code as cost;
use crate::kernal::{entry, interrupt};
use crate::ted::registers::RASTER_COMPARE;

pub const INTERRUPT_VECTOR: u16 = 0xFFFE;
/// How deep the status lies, under Y, X and A.
const STACKED_STATUS: u8 = 4;

impl Processor {
    pub fn take_interrupt(&mut self, bus: &mut Bus) -> Result<(), Stop> {
        bus.spend(cost::TAKE_INTERRUPT);
        self.push_word(&mut bus.ram, self.program_counter);
        self.push(&mut bus.ram, ((self.status | Status::PS_UNUSED) - Status::PS_BRK).bits());
        self.status.insert(Status::PS_DISABLE_INTERRUPTS);
        self.program_counter = match (self.bank, bus.ram.word(INTERRUPT_VECTOR)) {
            (Bank::Rom, _) => entry::INTERRUPT,
            (Bank::Ram, 0) => {
                let what = format_args!("an interrupt with RAM switched in and no vector at $FFFE");
                return Err(Stop::crash(what));
            }
            (Bank::Ram, handler) => handler,
        };
        Ok(())
    }
}

impl Call<'_> {
    pub(super) fn save_registers(&mut self) {
        for byte in [self.cpu.a, self.cpu.x, self.cpu.y] {
            self.cpu.push(&mut self.bus.ram, byte);
        }
        self.choose_vector();
    }

    pub(super) fn choose_vector(&mut self) {
        self.bus.spend(cost::SAVE_REGISTERS);
        let (cpu, ram) = (&mut *self.cpu, &self.bus.ram);
        cpu.x = cpu.stack;
        cpu.load_a(cpu.stacked(ram, STACKED_STATUS) & Status::PS_BRK.bits());
        cpu.program_counter =
            ram.word(if cpu.a == 0 { vectors::INTERRUPT } else { vectors::BREAK });
    }

    pub(super) fn handle_raster(&mut self) {
        self.bus.spend(cost::TEST_RASTER);
        self.cpu.program_counter = entry::LEAVE_INTERRUPT;
        if interrupt::serve_raster(self.bus) {
            self.cpu.a = self.bus.ted.get(RASTER_COMPARE);
            self.cpu.program_counter = self.bus.ram.word(vectors::FRAME);
        }
    }

    pub(super) fn handle_frame(&mut self) {
        interrupt::serve_frame(self.bus);
        self.cpu.program_counter = entry::LEAVE_INTERRUPT;
    }

    pub(super) fn select_bank(&mut self) {
        self.bus.spend(cost::SELECT_BANK);
        self.cpu.program_counter = entry::RESTORE_REGISTERS;
    }

    pub(super) fn restore_registers(&mut self) {
        self.bus.spend(cost::RESTORE_REGISTERS);
        let [y, x, a, status] = std::array::from_fn(|_| self.cpu.pull(&self.bus.ram));
        self.cpu.set_registers([a, x, y, status]);
        self.cpu.program_counter = self.cpu.pull_word(&self.bus.ram);
    }
}
