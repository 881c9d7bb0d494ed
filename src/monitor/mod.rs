//! TEDMON, the machine code monitor. A command is one character and some numbers in hex.
//!
//! What it prints is also what it reads: a line of a dump starts with `>`, the command that stores
//! bytes, so one changes memory by typing over it. The same goes for `.` and `;`.
//!
//! This module knows the commands. `cpu::monitor` connects them to the processor and the KERNAL.

mod arguments;
mod assembly;
mod job;

use serde::{Deserialize, Serialize};

use crate::bus::{Bank, Bus};
use crate::cost::machine_code as cost;
use crate::kernal::files::{Load, TAPE};
use crate::kernal::{keyboard, screen};
use crate::memory::{Ram, map};
use crate::ted::Unsupported;
use arguments::Arguments;
use job::Job;

/// The program counter, high byte first, and then the status, A, X, Y and the stack pointer.
pub const REGISTERS: u16 = 0x0552;
/// With bit 7 set, the monitor reads the RAM under the ROM.
const READS_RAM: u16 = 0x07F8;
/// The real monitor lets a longer line overrun BASIC's input buffer.
const BUFFERED: usize = 88;
const LONGEST_NAME: usize = 16;
/// Goes back to the start of the line that was typed, in order to print over it.
const CURSOR_UP: u8 = 145;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Monitor {
    /// Where the last command got to, and so where M or D with no address goes on.
    address: u16,
    job: Option<Job>,
}

/// What a command leaves for the rest of the machine to do.
pub enum Request {
    /// Run from the saved registers.
    Go,
    Exit,
    Load(Load, File),
    Save(File, [u16; 2]),
}

pub struct File {
    pub name: Vec<u8>,
    pub device: u8,
}

/// Why a command was not carried out.
pub enum Failure {
    /// The monitor answers with a question mark.
    Mistake,
    /// It wants to show a byte of Commodore's ROM.
    NoRom(u16),
    /// It would copy such a byte, and a program would go on to rely on the copy.
    CannotCopy(u16),
    Unsupported(Unsupported),
}

type Outcome<T = ()> = Result<T, Failure>;

/// What a command works on, and what it has to say.
pub struct Context<'a> {
    pub bus: &'a mut Bus,
    pub output: Vec<u8>,
}

impl Monitor {
    /// Carries out a command, or only begins it if it works through a range of memory.
    pub fn obey(&mut self, line: &[u8], context: &mut Context) -> Outcome<Option<Request>> {
        context
            .bus
            .ram
            .write(map::INPUT_BUFFER, &[&line[..line.len().min(BUFFERED)], &[0]].concat());
        let mut arguments = Arguments::new(line);
        let outcome = self.command(&mut arguments, context);
        context.bus.spend(cost::MONITOR_COMMAND + arguments.cycles);
        outcome
    }

    fn command(
        &mut self,
        arguments: &mut Arguments,
        context: &mut Context,
    ) -> Outcome<Option<Request>> {
        let command = match arguments.next_visible() {
            None => return Ok(None),
            Some(command @ (b'L' | b'V' | b'S')) => return self.file(command, arguments).map(Some),
            Some(command) => command,
        };
        require(b"ACDFGHMRTX.>;".contains(&command))?;
        let first = arguments.number()?;
        match command {
            b'X' => return Ok(Some(Request::Exit)),
            b'G' => {
                first
                    .inspect(|address| context.bus.ram.set_array(REGISTERS, address.to_be_bytes()));
                return Ok(Some(Request::Go));
            }
            b'R' => context.show_registers(),
            b';' => set_registers(&mut context.bus.ram, first, arguments)?,
            _ => {
                self.address = first.unwrap_or(self.address);
                match command {
                    b'>' => self.store(first.is_some(), arguments, context)?,
                    b'A' | b'.' => self.assemble(first.is_some(), arguments, context)?,
                    _ => self.job = Some(Job::begin(command, first, arguments, context)?),
                }
            }
        }
        Ok(None)
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Does one more line, or one more byte, of the command that is under way.
    pub fn work(&mut self, context: &mut Context) -> Outcome {
        if let Some(job) = self.job.take() {
            self.job = job.step(&mut self.address, context)?;
        }
        Ok(())
    }

    /// There is no tape recorder, so its PLAY key is never pressed.
    pub fn await_tape(&mut self) {
        self.job = Some(Job::AWAIT_TAPE);
    }

    fn store(
        &mut self,
        has_address: bool,
        arguments: &mut Arguments,
        context: &mut Context,
    ) -> Outcome {
        for offset in 0..if has_address { job::DUMP_WIDTH } else { 0 } {
            let Some(byte) = arguments.number()? else { break };
            context.write(self.address.wrapping_add(offset), byte as u8)?;
        }
        context.output.push(CURSOR_UP);
        context.dump_line(self.address)
    }

    /// Shows the instruction in place of what was typed, and types the start of the next.
    fn assemble(
        &mut self,
        has_address: bool,
        source: &mut Arguments,
        context: &mut Context,
    ) -> Outcome {
        require(has_address)?;
        let Some(bytes) = assembly::assemble(self.address, source)? else { return Ok(()) };
        for (offset, byte) in (0..).zip(bytes) {
            context.write(self.address.wrapping_add(offset), byte)?;
        }
        context.output.push(CURSOR_UP);
        self.address = self.address.wrapping_add(context.instruction_line('A', self.address)?);
        keyboard::replace_buffer(
            &mut context.bus.ram,
            format!("A {:04X} ", self.address).as_bytes(),
        );
        Ok(())
    }

    /// `l"name",8`, `v"name",8` or `s"name",8,first,end`.
    fn file(&mut self, command: u8, arguments: &mut Arguments) -> Outcome<Request> {
        let name = arguments.name()?;
        require(name.len() <= LONGEST_NAME)?;
        let device = arguments.number()?.map_or(TAPE, |device| device as u8);
        require(!matches!(device, 0 | screen::DEVICE))?;
        let file = File { name, device };
        let Some(first) = arguments.number()? else {
            require(command != b'S')?;
            return Ok(Request::Load(
                if command == b'L' { Load::Store } else { Load::Verify },
                file,
            ));
        };
        self.address = first;
        let end = arguments.required()?;
        require(command == b'S')?;
        Ok(Request::Save(file, [first, end]))
    }
}

fn set_registers(ram: &mut Ram, address: Option<u16>, arguments: &mut Arguments) -> Outcome {
    let Some(address) = address else { return Ok(()) };
    ram.set_array(REGISTERS, address.to_be_bytes());
    for register in REGISTERS + 2..REGISTERS + 7 {
        let Some(byte) = arguments.number()? else { break };
        ram.set(register, byte as u8);
    }
    Ok(())
}

impl Context<'_> {
    pub fn say(&mut self, text: &str) {
        self.output.extend(text.bytes());
    }

    pub fn show_registers(&mut self) {
        let [high, low, others @ ..] = self.bus.ram.array::<7>(REGISTERS);
        self.bus.spend(cost::SHOW_REGISTERS);
        self.say(&format!("\r   PC  SR AC XR YR SP\r; {high:02X}{low:02X} {}", hex(&others)));
    }

    fn read(&self, address: u16) -> Outcome<u8> {
        let bank = if self.bus.ram.flag(READS_RAM) { Bank::Ram } else { Bank::Rom };
        self.bus.read(address, bank).ok_or(Failure::NoRom(address))
    }

    fn read_from(&self, address: u16, length: u16) -> Outcome<Vec<u8>> {
        (0..length).map(|offset| self.read(address.wrapping_add(offset))).collect()
    }

    fn write(&mut self, address: u16, byte: u8) -> Outcome {
        self.bus.write(address, byte).map_err(Failure::Unsupported)
    }
}

/// Each byte has a space after it.
fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X} ")).collect()
}

fn require(is_right: bool) -> Outcome {
    if is_right { Ok(()) } else { Err(Failure::Mistake) }
}
