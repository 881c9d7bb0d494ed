//! The monitor's ways in and out, and its keyboard, screen and files.

use mos6502::registers::Status;

use super::Stop;
use super::rom::Call;
use super::vectors::{self, require_stock};
use crate::error::Error;
use crate::kernal::entry;
use crate::kernal::files::{Address, DIFFERS, Load};
use crate::kernal::screen::RETURN;
use crate::memory::map;
use crate::monitor::{Context, Failure, File, Monitor, REGISTERS, Request};

/// Both the messages of LOAD and SAVE, and the numbers of errors.
const ALL_MESSAGES: u8 = 0xC0;
/// A file is loaded where it was saved from.
const OWN_ADDRESS: u8 = 1;

impl Call<'_> {
    /// It keeps the registers that it had, apart from the status and the stack pointer.
    pub(super) fn call_monitor(&mut self) -> Result<(), Stop> {
        self.bus.ram.set(REGISTERS + 2, 0);
        self.open_monitor("\rMONITOR\r")
    }

    /// The interrupt handler has stacked the registers.
    pub(super) fn break_into_monitor(&mut self) -> Result<(), Stop> {
        let [y, x, a, status, low, high] = std::array::from_fn(|_| self.cpu.pull(&self.bus.ram));
        self.bus.ram.set_array(REGISTERS, [high, low, status, a, x, y]);
        self.open_monitor("\rBREAK")
    }

    fn open_monitor(&mut self, greeting: &str) -> Result<(), Stop> {
        self.bus.ram.set(REGISTERS + 6, self.cpu.stack);
        self.bus.ram.set(map::MESSAGES, ALL_MESSAGES);
        self.cpu.status.remove(Status::PS_DISABLE_INTERRUPTS | Status::PS_DECIMAL_MODE);
        self.cpu.program_counter = entry::IN_MONITOR;
        self.with_monitor(|_, context| {
            context.say(greeting);
            context.show_registers();
            Ok(None)
        })
    }

    /// Takes a key, or does a step of a command.
    pub(super) fn run_monitor(&mut self) -> Result<(), Stop> {
        self.rom.is_busy = true;
        if self.rom.monitor.is_working() {
            if self.bus.ram.get(map::OUTPUT_PAUSED) != 0 {
                self.bus.ted.clock.sleep();
                return Ok(());
            }
            return self.with_monitor(|monitor, context| monitor.work(context).map(|()| None));
        }
        require_stock(&self.bus.ram, [vectors::CHRIN])?;
        match self.take_line()? {
            Some(line) => self.with_monitor(|monitor, context| monitor.obey(&line, context)),
            None => Ok(()),
        }
    }

    /// Lets the monitor work, prints what it has to say, and does what it asks for.
    fn with_monitor(
        &mut self,
        work: impl FnOnce(&mut Monitor, &mut Context) -> Result<Option<Request>, Failure>,
    ) -> Result<(), Stop> {
        let mut context = Context { bus: self.bus, output: Vec::new() };
        let request = match work(&mut self.rom.monitor, &mut context) {
            Ok(request) => request,
            Err(failure) => {
                context.say(&complaint(failure)?);
                None
            }
        };
        let output = context.output;
        self.write_all(&output)?;
        match request {
            None => {}
            Some(Request::Go) => self.go(),
            Some(Request::Exit) => self.cpu.program_counter = entry::WARM_START,
            Some(Request::Load(load, file)) => self.load_for_monitor(load, file)?,
            Some(Request::Save(File { name, device }, span)) => {
                require_stock(&self.bus.ram, [vectors::SAVE])?;
                self.write_all(&[RETURN])?;
                let outcome = self.files.save(self.bus, device, &name, span);
                self.report_to_monitor(outcome)?;
            }
        }
        if self.cpu.program_counter == entry::IN_MONITOR && !self.rom.monitor.is_working() {
            self.write_all(&[RETURN])?;
        }
        Ok(())
    }

    fn go(&mut self) {
        let [high, low, status, a, x, y, stack] = self.bus.ram.array(REGISTERS);
        self.cpu.set_registers([a, x, y, status]);
        (self.cpu.program_counter, self.cpu.stack) = (u16::from_be_bytes([high, low]), stack);
    }

    fn load_for_monitor(&mut self, load: Load, File { name, device }: File) -> Result<(), Stop> {
        require_stock(&self.bus.ram, [vectors::LOAD])?;
        let address = Address { device, secondary: OWN_ADDRESS };
        let outcome = self.files.load(self.bus, load, address, &name, 0);
        if outcome.is_ok() && self.bus.ram.get(map::STATUS) & DIFFERS != 0 {
            self.write_all(b" ERROR")?;
        }
        self.report_to_monitor(outcome.map(drop))
    }

    fn report_to_monitor(&mut self, outcome: Result<(), Error>) -> Result<(), Stop> {
        match outcome {
            Ok(()) => {}
            Err(Error::Break) => self.rom.monitor.await_tape(),
            Err(error) => self.write_all(format!("\rI/O ERROR #{}", error.number()).as_bytes())?,
        }
        Ok(())
    }
}

/// The cursor is still on the last character that was typed, so a `?` replaces that.
fn complaint(failure: Failure) -> Result<String, Stop> {
    match failure {
        Failure::Mistake => Ok("?".into()),
        Failure::NoRom(address) => Ok(format!("\r?NO ROM AT {address:04X} IN PLUS4")),
        Failure::CannotCopy(address) => Err(Stop::no_rom(format_args!("copy ${address:04X}"))),
        Failure::Unsupported(what) => Err(what.into()),
    }
}
