//! The whole computer, as its users see it.

mod accelerator;
mod probe;
mod schedule;

pub use accelerator::FASTEST;
pub use probe::Place;
pub use schedule::{Reached, Until};

use std::{collections::VecDeque, fmt};

use crate::basic::{Basic, Fault, Sensed, Value, inspect};
use crate::bus::{Bank, Bus, Font};
use crate::drive::Drive;
use crate::formats::{Diagnostic, Program, ReadError, notation};
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::memory::{Model, map};
use crate::petscii;
use crate::ted::clock::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use crate::ted::{Key, Picture, Port, Stick, font, registers, video};

/// A Commodore Plus/4. It is deterministic: the same program and input give the same state, and a
/// clone goes on exactly as the original does.
///
/// ```
/// use plus4::{Machine, Model, Program, Status, Value};
///
/// let mut machine = Machine::new(Model::Plus4);
/// machine.load(&Program::from_listing("10 input n:print n*n")?)?;
/// machine.type_keys("12{return}")?;
/// while machine.run_frame() == Status::Running {}
/// assert_eq!(machine.screen_text().lines().nth(1).map(str::trim), Some("144"));
/// assert_eq!(machine.variable("n"), Some(Value::Number(12.0)));
/// # Ok::<(), plus4::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Machine {
    basic: Basic,
    /// Keys that are waiting for room in the keyboard buffer.
    typed: VecDeque<u8>,
    status: Status,
    is_between_frames: bool,
}

impl fmt::Debug for Machine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("Machine");
        fields.field("status", &self.status).field("frames", &self.frames()).finish_non_exhaustive()
    }
}

/// What the machine was doing at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has more to do.
    Running,
    /// It is waiting for a key, at READY or in INPUT or GETKEY.
    Idle,
    /// The program needs something that plus4 does not offer. [`Machine::fault`] says what.
    Halted,
}

impl Machine {
    /// A machine that has just been switched on, and is about to say READY.
    pub fn new(model: Model) -> Self {
        Self::with_font(model, font::BUILT_IN)
    }

    pub(crate) fn with_font(model: Model, font: Font) -> Self {
        let basic = Basic::new(Bus::new(model, font));
        Self { basic, typed: VecDeque::new(), status: Status::Running, is_between_frames: false }
    }

    /// Switches the machine off and on, puts `program` in memory, clears the screen and gives the
    /// command RUN. A line `rem plus4 cpu N` makes BASIC run N times as fast. It fails if N is not
    /// from 1 to 10,000, or if the program does not fit this model's memory.
    pub fn load(&mut self, program: &Program) -> Result<(), ReadError> {
        let mut fresh = self.power_cycled();
        let (size, room) = (program.bytes().len(), fresh.basic.room_for_text());
        if size > room {
            let message = format!("the program needs {size} bytes, and this model has {room}");
            return Err(Diagnostic::error(message)
                .help("shorten it, or choose the Plus/4 as the model")
                .into());
        }
        fresh.basic.start(program.bytes());
        fresh.set_accelerator(accelerator::asked_for(program)?);
        *self = fresh;
        Ok(())
    }

    /// At READY with the program still in memory, as the reset button leaves it with STOP held.
    pub(crate) fn after_reset(&self) -> Self {
        let mut fresh = self.power_cycled();
        fresh.basic.inherit_text(&self.basic);
        fresh.set_accelerator(self.bus().ted.clock.accelerator());
        fresh
    }

    /// The same model, font and disk, just switched on.
    fn power_cycled(&self) -> Self {
        let mut fresh = Self::with_font(self.bus().ram.model(), *self.bus().font);
        *fresh.drive() = self.basic.files.drive.restarted();
        fresh
    }

    /// Runs to the end of the current frame. There are 49.86 of them in a second.
    pub fn run_frame(&mut self) -> Status {
        self.run_until(Until { frame: self.frames() + 1, ..Until::NEVER });
        self.status
    }

    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.basic.bus.ted.matrix.set_key(key, down);
    }

    /// Moves a joystick, which stays where it is put.
    pub fn set_joystick(&mut self, port: Port, stick: Stick) {
        self.basic.bus.ted.matrix.set_stick(port, stick);
    }

    /// Feeds text in listing notation, such as `run{return}`, to the keyboard buffer as room allows.
    pub fn type_keys(&mut self, text: &str) -> Result<(), ReadError> {
        self.type_petscii(&notation::to_petscii(text)?);
        Ok(())
    }

    pub(crate) fn type_petscii(&mut self, keys: &[u8]) {
        self.typed.extend(keys);
        self.feed_keys();
    }

    /// Makes BASIC run `factor` times as fast, while frames, TI and sound keep real time.
    pub(crate) fn set_accelerator(&mut self, factor: u32) {
        self.basic.bus.ted.set_accelerator(factor);
    }

    pub(crate) fn disable_caches(&mut self) {
        self.basic.uses_caches = false;
    }

    /// What PEEK would give.
    pub fn peek(&self, address: u16) -> u8 {
        self.bus().read(address, Bank::Ram).unwrap_or_default()
    }

    /// The value of a variable, such as `sc` or `n$`, or of an element, such as `b%(3,4)`.
    pub fn variable(&self, name: &str) -> Option<Value> {
        inspect::value(&self.bus().ram, name)
    }

    /// Changes a numeric variable or element. False if there is none, or it cannot hold `number`.
    #[must_use]
    pub fn set_variable(&mut self, name: &str, number: f64) -> bool {
        inspect::set_number(&mut self.basic.bus.ram, name, number).is_some()
    }

    /// The text screen as 25 lines of 40 Unicode characters, without colour or reverse video.
    pub fn screen_text(&self) -> String {
        let lower_case = self.bus().ted.get(registers::FONT_BASE) & registers::LOWER_CASE != 0;
        let codes = self.bus().ram.slice(map::SCREEN, usize::from(ROWS) * usize::from(COLUMNS));
        let row = |codes: &[u8]| -> String {
            codes.iter().map(|&code| petscii::unicode(code, lower_case)).chain(['\n']).collect()
        };
        codes.chunks(COLUMNS.into()).map(row).collect()
    }

    /// What the television shows.
    pub fn picture(&self) -> Picture {
        let render =
            |bus: &Bus| video::render(bus.ted.last_frame(), |at| bus.ram.get(at), &bus.font);
        if self.is_between_frames { render(self.bus()) } else { render(&self.settled_bus()) }
    }

    /// The last BASIC error that no TRAP caught, or the reason why the machine has halted.
    pub fn fault(&self) -> Option<&Fault> {
        self.basic.fault.as_ref()
    }

    /// The frames completed since the start.
    pub fn frames(&self) -> u64 {
        self.bus().ted.clock.frames()
    }

    /// The statements that the program has begun.
    pub fn steps(&self) -> u64 {
        self.basic.steps
    }

    pub(crate) fn seconds(&self) -> f64 {
        let whole_frames = self.frames() * u64::from(TICKS_PER_FRAME);
        let ticks =
            if self.is_between_frames { whole_frames } else { self.bus().ted.clock.ticks() };
        ticks as f64 / TICKS_PER_SECOND
    }

    pub(crate) fn drive(&mut self) -> &mut Drive {
        &mut self.basic.files.drive
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    pub(crate) fn sensed(&self) -> Sensed {
        self.basic.sensed
    }

    pub(crate) fn bus(&self) -> &Bus {
        &self.basic.bus
    }

    /// All 65,536 bytes of RAM, with the TED's registers in place of those beneath them.
    pub(crate) fn memory(&self) -> Vec<u8> {
        let registers = registers::BASE..registers::BASE + registers::COUNT as u16;
        let byte =
            |at| if registers.contains(&at) { self.peek(at) } else { self.bus().ram.get(at) };
        (0..=u16::MAX).map(byte).collect()
    }
}
