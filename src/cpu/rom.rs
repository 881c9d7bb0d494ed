//! Deals out the KERNAL's entry points, which `kernal::entry` lists, to the code that does their work.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::serial::Serial;
use super::{Processor, Stop, fetch, vectors};
use crate::bus::{Bank, Bus, IO_START, ROM_START, SWITCH_TO_RAM};
use crate::cost::{Cycles, machine_code as cost};
use crate::kernal::files::Files;
use crate::kernal::interrupt::{advance_clock, jiffies, set_jiffies};
use crate::kernal::screen::{COLUMNS, LineInput, ROWS};
use crate::kernal::{boot, entry, function_keys, keyboard};
use crate::memory::{Ram, map};
use crate::monitor::Monitor;
use crate::ted::registers as reg;

/// The vectors from `vectors::FRAME` on are the KERNAL's.
const KERNAL_VECTORS_SIZE: usize = 32;
const TIMEOUT: u16 = 0x0535;
const KEY_TO_DEFINE: u16 = 0x76;
const KEY_TEXT_POINTER: u16 = 0x22;

/// What the routines remember from call to call, apart from what is in RAM.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rom {
    pub(super) line_input: Option<LineInput>,
    /// What CHRIN has yet to give of the last line typed.
    pub(super) line: VecDeque<u8>,
    pub(super) serial: Serial,
    #[serde(default)]
    pub(super) monitor: Monitor,
    /// The last routine has been done and charged at once, but would really still be running.
    pub is_busy: bool,
}

/// All that a routine works on.
pub(super) struct Call<'a> {
    pub rom: &'a mut Rom,
    pub cpu: &'a mut Processor,
    pub bus: &'a mut Bus,
    pub files: &'a mut Files,
}

/// Whether the processor has come to code of Commodore's, and not of the program's.
#[inline(always)]
pub fn is_served(cpu: &Processor, ram: &Ram) -> bool {
    match cpu.program_counter {
        ..ROM_START => fetch::is_routine(ram, cpu.program_counter),
        IO_START..=SWITCH_TO_RAM => false,
        _ => cpu.bank == Bank::Rom,
    }
}

impl Rom {
    pub fn is_sound(&self) -> bool {
        self.serial.is_sound()
    }

    pub fn serve(
        &mut self,
        cpu: &mut Processor,
        bus: &mut Bus,
        files: &mut Files,
    ) -> Result<(), Stop> {
        bus.ted.begin_late_handler();
        Call { rom: self, cpu, bus, files }.enter()
    }
}

impl Call<'_> {
    /// The entry points that end in a jump.
    fn enter(&mut self) -> Result<(), Stop> {
        let address = self.cpu.program_counter;
        match address {
            entry::INTERRUPT => self.save_registers(),
            entry::CHOOSE_INTERRUPT_VECTOR => self.choose_vector(),
            entry::STOCK_INTERRUPT => self.handle_raster(),
            entry::STOCK_FRAME => self.handle_frame(),
            entry::LEAVE_INTERRUPT => self.select_bank(),
            entry::RESTORE_REGISTERS => self.restore_registers(),

            entry::MONITOR | entry::STOCK_MONITOR => self.call_monitor()?,
            entry::STOCK_BREAK => self.break_into_monitor()?,
            entry::IN_MONITOR => self.run_monitor()?,

            entry::ERROR => self.follow(vectors::ERROR),
            entry::STATEMENT => self.follow(vectors::STATEMENT),
            entry::OPEN => self.follow(vectors::OPEN),
            entry::CLOSE => self.follow(vectors::CLOSE),
            entry::CHKIN => self.follow(vectors::CHKIN),
            entry::CHKOUT => self.follow(vectors::CHKOUT),
            entry::CLRCHN => self.follow(vectors::CLRCHN),
            entry::CHRIN => self.follow(vectors::CHRIN),
            entry::CHROUT => self.follow(vectors::CHROUT),
            entry::LOAD => self.begin_load(),
            entry::SAVE => self.begin_save(),
            entry::STOP => self.follow(vectors::STOP),
            entry::GETIN => self.follow(vectors::GETIN),
            entry::CLALL => self.follow(vectors::CLALL),

            _ if self.must_wait()? => {}
            _ => {
                let cycles = self.subroutine()?;
                self.bus.spend(cycles);
                self.cpu.leave_subroutine(&self.bus.ram);
                self.rom.is_busy = true;
            }
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, vector: u16) {
        self.bus.spend(cost::THROUGH_VECTOR);
        self.cpu.program_counter = self.bus.ram.word(vector);
    }

    /// The entry points that end in a return. Gives the routine's own cost.
    fn subroutine(&mut self) -> Result<Cycles, Stop> {
        Ok(match self.cpu.program_counter {
            ..ROM_START => self.fetch()?,

            entry::STOCK_CHROUT => self.write_a(),
            entry::PRINT_ON_SCREEN => self.print_a(),
            entry::STOCK_CHRIN => self.read_a(),
            entry::STOCK_GETIN => self.take_key(),
            entry::PRINT_IMMEDIATE => self.print_immediate()?,
            entry::PRINT_HEX => self.print_hex()?,
            entry::STOCK_STOP => self.test_stop(self.bus.ram.get(map::STOP_KEY)),
            entry::STOP_DISABLED => self.test_stop(self.cpu.a),
            entry::PLOT => self.plot(),
            entry::READ_KEY_ROW => self.read_key_row()?,
            entry::CLEAR_SCREEN => self.edit(|screen| {
                screen.reset_window();
                screen.clear();
            }),
            entry::CLEAR_WINDOW => self.edit(|screen| screen.clear()),
            entry::SCROLL_UP => self.edit(|screen| screen.scroll_up()),
            entry::CLEAR_ROW => {
                let row = self.cpu.x;
                self.edit(|screen| screen.clear_row(row))
            }

            entry::SETLFS => self.set_file(),
            entry::SETNAM => self.set_name(),
            entry::READST => self.read_status(),
            entry::SETMSG => self.set_messages(),
            entry::STOCK_OPEN => self.open()?,
            entry::STOCK_CLOSE => self.close(),
            entry::STOCK_CHKIN => self.select(Files::select_input)?,
            entry::STOCK_CHKOUT => self.select(Files::select_output)?,
            entry::STOCK_CLRCHN => self.select_defaults(),
            entry::STOCK_CLALL => self.forget_files(),
            entry::STOCK_LOAD => self.load()?,
            entry::STOCK_SAVE => self.save()?,

            entry::LISTEN | entry::TALK => self.call_device(),
            entry::SECOND | entry::TKSA => self.send_secondary(),
            entry::CIOUT => self.send_byte(),
            entry::ACPTR => self.receive_byte(),
            entry::UNLSN | entry::UNTLK => self.release_device(),

            _ => self.housekeeping()?,
        })
    }

    fn housekeeping(&mut self) -> Result<Cycles, Stop> {
        let (cpu, bus) = (&mut *self.cpu, &mut *self.bus);
        let mut cycles = cost::ROUTINE;
        match cpu.program_counter {
            entry::RDTIM => {
                [cpu.a, cpu.x, cpu.y, _] = jiffies(&bus.ram).to_le_bytes();
                cpu.enable_interrupts();
                cycles = cost::READ_CLOCK;
            }
            entry::SETTIM => {
                set_jiffies(&mut bus.ram, u32::from_le_bytes([cpu.a, cpu.x, cpu.y, 0]));
                cpu.enable_interrupts();
                cycles = cost::SET_CLOCK;
            }
            entry::UDTIM => {
                advance_clock(bus);
                cycles = cost::ADVANCE_CLOCK;
            }
            entry::SCNKEY => {
                keyboard::scan(bus);
                cycles = cost::SCAN_KEYS;
            }
            entry::SCREEN => (cpu.x, cpu.y, cycles) = (COLUMNS, ROWS, cost::CONSTANTS),
            entry::IOBASE => ([cpu.x, cpu.y], cycles) = (IO_START.to_le_bytes(), cost::CONSTANTS),
            entry::MEMTOP if cpu.carry() => cpu.set_xy(bus.ram.word(map::MEMORY_TOP)),
            entry::MEMTOP => bus.ram.set_word(map::MEMORY_TOP, cpu.xy()),
            entry::MEMBOT if cpu.carry() => cpu.set_xy(bus.ram.word(map::MEMORY_BOTTOM)),
            entry::MEMBOT => bus.ram.set_word(map::MEMORY_BOTTOM, cpu.xy()),
            entry::VECTOR if cpu.carry() => {
                bus.ram.copy(vectors::FRAME, cpu.xy(), KERNAL_VECTORS_SIZE)
            }
            entry::VECTOR => bus.ram.copy(cpu.xy(), vectors::FRAME, KERNAL_VECTORS_SIZE),
            entry::SETTMO => bus.ram.set(TIMEOUT, cpu.a),
            entry::RESTOR => boot::restore_vectors(&mut bus.ram, vectors::FRAME),
            entry::CINT => boot::reset_editor(bus),
            entry::IOINIT => reset_chips(bus)?,
            entry::RAMTAS => {
                [0, 2, 3, 4, 7].into_iter().for_each(|page| bus.ram.fill(page << 8, 256, 0));
                boot::size_memory(&mut bus.ram);
                function_keys::reset(&mut bus.ram);
            }
            entry::DEFINE_KEY => {
                let text = bus.ram.slice(bus.ram.word(KEY_TEXT_POINTER), cpu.a.into()).to_vec();
                let key = usize::from(bus.ram.get(KEY_TO_DEFINE) % 8);
                cpu.set_carry(function_keys::define(&mut bus.ram, key, &text).is_err());
            }
            address => return Err(Stop::no_routine(address)),
        }
        Ok(cycles)
    }
}

/// Gives the processor's port and the TED's registers their boot values.
pub fn reset_chips(bus: &mut Bus) -> Result<(), Stop> {
    bus.ram.set_array(map::PORT_DIRECTION, boot::PORT);
    for (register, value) in (reg::CONTROL_1..).zip(reg::boot_values(bus.ted.standard())) {
        bus.ted.write(register, value)?;
    }
    Ok(())
}
