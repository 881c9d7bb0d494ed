//! OPEN, CLOSE, LOAD, SAVE and VERIFY, and choosing the file that PRINT and INPUT use.

use super::console::Console;
use super::disk::{self, Request};
use super::input::Reader;
use super::registers::Registers;
use super::{Exit, Flow, Next, READY, catch_up, is_running, sleep, start};
use crate::basic::compile::FileOp;
use crate::basic::text::edit;
use crate::bus::Bus;
use crate::cpu::vectors;
use crate::error::{Error, Result, require};
use crate::kernal::files::{self, Address, Load};
use crate::kernal::{keyboard, screen};
use crate::memory::map;
use crate::token;

#[inline(never)]
pub(super) fn perform(
    console: &mut Console,
    request: &mut Request,
    reader: &mut Reader,
    op: FileOp,
) -> Flow<Next> {
    vectors::require_stock(&console.bus.ram, vectors::FILES)?;
    match op {
        FileOp::NewRequest => *request = Request::after(request),
        FileOp::Name => request.names[0] = console.release_text(),
        FileOp::DiskName { side, may_replace } => {
            disk::take_name(console, request, side, may_replace)?
        }
        FileOp::Drive { side } => request.drives[usize::from(side)] = console.registers.pop_byte(),
        FileOp::Unit => request.unit = console.registers.pop_byte(),
        FileOp::Id(id) => request.id = Some(id),
        FileOp::Do(token) => {
            let outcome = match token {
                token::OPEN | token::CLOSE | token::LOAD | token::SAVE | token::VERIFY => {
                    statement(console, request, token)
                }
                _ => disk::statement(console, request, reader, token),
            };
            if !matches!(outcome, Err(Exit::Pause(_))) {
                console.announce(token, &[], &request.names.concat());
            }
            // SCRATCH has just fetched the status, to show it.
            if !matches!(token, token::SCRATCH | token::HEADER) {
                disk::drop_status_if_on_bus(&mut console.bus.ram);
            }
            return outcome;
        }
        FileOp::OpenByDefault => {
            let arguments = &mut console.registers.arguments;
            let has_none = arguments.peek::<1>()[0] >= u16::from(screen::DEVICE);
            arguments.push(if has_none { files::NO_SECONDARY.into() } else { 0 });
            return perform(console, request, reader, FileOp::Do(token::OPEN));
        }
        FileOp::AwaitTape if request.awaits_tape => await_tape(console.bus)?,
        FileOp::AwaitTape => {}
        FileOp::ShowDirectory => disk::show_directory(console, request)?,
        FileOp::SelectInput | FileOp::SelectOutput => {
            let number = console.registers.pop_byte();
            console.announce(token::CMD, &[number.into()], &[]);
            console.bus.ram.set(map::CHANNEL, number);
            match op {
                FileOp::SelectInput => console.files.select_input(console.bus, number)?,
                _ => console.files.select_output(console.bus, number)?,
            }
            disk::drop_status_if_on_bus(&mut console.bus.ram);
        }
        FileOp::Deselect => console.deselect(),
    }
    Ok(Next::Op)
}

fn statement(console: &mut Console, request: &mut Request, token: u8) -> Flow<Next> {
    let (name, done) = (&request.names[0], |()| Next::Op);
    let outcome = if token == token::CLOSE {
        console.files.close(console.bus, console.registers.pop_byte());
        Ok(Next::Op)
    } else {
        let address = pop_address(console.registers);
        match token {
            token::OPEN => {
                let number = console.registers.pop_byte();
                console.files.open(console.bus, number, address, name).map(done)
            }
            token::LOAD => load_program(console, address, name),
            token::SAVE => save_program(console, address.device, name).map(done),
            _ => verify_program(console, address, name).map(done),
        }
    };
    request.awaits_tape = matches!(outcome, Err(Error::Break));
    if request.awaits_tape { Ok(Next::Op) } else { Ok(outcome?) }
}

/// There is no recorder, so only STOP ends the wait.
fn await_tape(bus: &mut Bus) -> Flow {
    catch_up(bus)?;
    let stops = bus.ram.get(map::STOP_KEY) == keyboard::STOP_IS_DOWN;
    if stops { Err(Error::Break.into()) } else { sleep(bus) }
}

/// In a program, LOAD keeps the variables and runs whatever is now in memory from its start.
pub(super) fn load_program(console: &mut Console, address: Address, name: &[u8]) -> Result<Next> {
    let Console { bus, files, .. } = console;
    let start = bus.ram.word(map::TEXT_START);
    let end = files.load(bus, Load::Store, address, name, start)?;
    edit::relink(bus);
    if is_running(&bus.ram) {
        start::restore_data(&mut bus.ram);
        return Ok(Next::Boundary(start::first_boundary(&bus.ram)));
    }
    bus.ram.set_word(map::VARIABLES_START, end);
    start::clear(bus, files);
    Ok(READY)
}

pub fn save_program(console: &mut Console, device: u8, name: &[u8]) -> Result<()> {
    let span = [map::TEXT_START, map::VARIABLES_START].map(|at| console.bus.ram.word(at));
    console.files.save(console.bus, device, name, span)
}

fn verify_program(console: &mut Console, address: Address, name: &[u8]) -> Result<()> {
    let start = console.bus.ram.word(map::TEXT_START);
    console.files.load(console.bus, Load::Verify, address, name, start)?;
    require(console.bus.ram.get(map::STATUS) & files::DIFFERS == 0, Error::Verify)?;
    if !is_running(&console.bus.ram) {
        console.print_text(b"\rOK\r");
    }
    Ok(())
}

fn pop_address(registers: &mut Registers) -> Address {
    let (secondary, device) = (registers.pop_byte(), registers.pop_byte());
    Address { device, secondary }
}
