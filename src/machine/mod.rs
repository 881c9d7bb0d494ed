//! The whole computer. It owns the hardware, the KERNAL and BASIC, and lets them take turns.

mod audio;
mod probe;
mod program;
pub(crate) mod remarks;
mod schedule;
mod state;
mod turn;

pub use crate::basic::{Effect, Observer, Sense, Site};
pub use crate::ted::clock::FASTEST;
pub use audio::Audio;
pub use schedule::{Reached, Until};

use std::{collections::VecDeque, fmt};

use serde::{Deserialize, Serialize};

use crate::basic::{Basic, Caches, Fault, Sensed, Value, inspect};
use crate::bus::{Bank, Bus, Font};
use crate::cpu::{Processor, Rom};
use crate::drive::Drive;
use crate::formats::{ReadError, notation};
use crate::kernal::files::Files;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::memory::{Model, map};
use crate::petscii;
use crate::ted::{Key, Picture, Port, Standard, Stick, font, registers, video};
use program::Choices;
use schedule::Phase;

/// A Commodore Plus/4. It is deterministic: the same program and input give the same state, and a
/// clone, which is cheap, goes on exactly as the original does.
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
    /// RAM, the TED and the character ROM.
    bus: Bus,
    processor: Processor,
    /// What the KERNAL keeps outside RAM: for its routines, and for its files and the drive.
    rom: Rom,
    files: Files,
    basic: Basic,
    /// Only for speed. All the rest is the machine's state.
    caches: Caches,
    /// Keys that are waiting for room in the keyboard buffer.
    typed: VecDeque<u8>,
    choices: Choices,
    status: Status,
    phase: Phase,
    /// The instructions of machine code that have run.
    instructions: u64,
}

impl fmt::Debug for Machine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("Machine");
        fields.field("status", &self.status).field("frames", &self.frames()).finish_non_exhaustive()
    }
}

/// What the machine was doing when it last stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// A machine that has just been switched on, and is about to say READY. It is a PAL one,
    /// unless the program that it loads asks for NTSC.
    pub fn new(model: Model) -> Self {
        Self::with_font(model, font::BUILT_IN)
    }

    /// A machine that keeps to `standard`, whatever a program asks for.
    pub fn with_standard(model: Model, standard: Standard) -> Self {
        let mut machine = Self::new(model);
        machine.choose_standard(standard);
        machine
    }

    pub(crate) fn with_font(model: Model, font: Font) -> Self {
        Self::switched_on(model, Standard::default(), font)
    }

    fn switched_on(model: Model, standard: Standard, font: Font) -> Self {
        let mut machine = Self {
            bus: Bus::switched_on(model, standard, font),
            processor: Processor::new(0, 0),
            rom: Rom::default(),
            files: Files::default(),
            basic: Basic::default(),
            caches: Caches::default(),
            typed: VecDeque::new(),
            choices: Choices::default(),
            status: Status::Running,
            phase: Phase::InFrame,
            instructions: 0,
        };
        machine.interpreter(&mut ()).switch_on();
        machine
    }

    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.bus.ted.matrix.set_key(key, down);
    }

    /// Moves a joystick, which stays where it is put.
    pub fn set_joystick(&mut self, port: Port, stick: Stick) {
        self.bus.ted.matrix.set_stick(port, stick);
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

    pub(crate) fn disable_caches(&mut self) {
        self.caches.are_off = true;
    }

    /// The byte of RAM at `address`, or the register if it is one of the TED's or a port's.
    ///
    /// That is what PEEK normally gives. This never reads ROM, even after `poke 1177,62` has made
    /// the program's own PEEKs do so.
    pub fn peek(&self, address: u16) -> u8 {
        self.bus.read(address, Bank::Ram).unwrap_or_default()
    }

    /// The value of a variable, such as `sc` or `n$`, or of an element, such as `b%(3,4)`.
    pub fn variable(&self, name: &str) -> Option<Value> {
        inspect::value(&self.bus.ram, name)
    }

    /// Changes a numeric variable or element. False if there is none, or it cannot hold `number`.
    #[must_use]
    pub fn set_variable(&mut self, name: &str, number: f64) -> bool {
        inspect::set_number(&mut self.bus.ram, name, number).is_some()
    }

    /// The text screen as 25 lines of 40 Unicode characters, without colour or reverse video.
    pub fn screen_text(&self) -> String {
        let lower_case = self.bus.ted.get(registers::FONT_BASE) & registers::LOWER_CASE != 0;
        let codes = self.bus.ram.slice(map::SCREEN, usize::from(ROWS) * usize::from(COLUMNS));
        let row = |codes: &[u8]| -> String {
            codes.iter().map(|&code| petscii::unicode(code, lower_case)).chain(['\n']).collect()
        };
        codes.chunks(COLUMNS.into()).map(row).collect()
    }

    /// What the television shows.
    pub fn picture(&self) -> Picture {
        let render =
            |bus: &Bus| video::render(bus.ted.last_frame(), |at| bus.ram.get(at), &bus.font);
        match self.phase {
            Phase::BetweenFrames => render(&self.bus),
            _ => render(&self.settled_bus()),
        }
    }

    /// The last BASIC error that no TRAP caught, or the reason why the machine has halted.
    pub fn fault(&self) -> Option<&Fault> {
        self.basic.notes.fault.as_ref()
    }

    /// The frames completed since the start.
    pub fn frames(&self) -> u64 {
        self.bus.ted.clock.frames()
    }

    /// The statements that the program has begun.
    pub fn steps(&self) -> u64 {
        self.basic.notes.steps
    }

    /// PAL or NTSC.
    pub fn standard(&self) -> Standard {
        self.bus.ted.standard()
    }

    /// How often to call [`Machine::run_frame`] to keep the real machine's pace.
    pub fn frames_per_second(&self) -> f64 {
        self.standard().frames_per_second()
    }

    pub(crate) fn seconds(&self) -> f64 {
        let clock = &self.bus.ted.clock;
        let ticks = match self.phase {
            Phase::BetweenFrames => clock.ticks_before_frame(),
            _ => clock.ticks(),
        };
        ticks as f64 / self.standard().ticks_per_second()
    }

    /// A rough measure of the host's work so far, in statements, which is the same on every host.
    pub(crate) fn effort(&self) -> u64 {
        self.steps() + self.instructions / 2 + self.frames()
    }

    pub(crate) fn drive(&mut self) -> &mut Drive {
        &mut self.files.drive
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    pub(crate) fn sensed(&self) -> Sensed {
        self.basic.notes.sensed
    }

    pub(crate) fn bus(&self) -> &Bus {
        &self.bus
    }

    pub(crate) fn bus_mut(&mut self) -> &mut Bus {
        &mut self.bus
    }

    /// All 65,536 bytes of RAM, with the TED's registers in place of those beneath them.
    pub(crate) fn memory(&self) -> Vec<u8> {
        let registers = registers::BASE..registers::BASE + registers::COUNT as u16;
        let byte = |at| if registers.contains(&at) { self.peek(at) } else { self.bus.ram.get(at) };
        (0..=u16::MAX).map(byte).collect()
    }
}
