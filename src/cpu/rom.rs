//! The system's entry points. When the processor reaches one, native code does the routine's work.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::serial::Serial;
use super::{Processor, Stop, fetch, interrupt, vectors};
use crate::bus::{Bank, Bus, IO_START, ROM_START, SWITCH_TO_RAM};
use crate::cost::{Cycles, machine_code as cost};
use crate::kernal::files::Files;
use crate::kernal::interrupt::{advance_clock, jiffies, set_jiffies};
use crate::kernal::screen::{COLUMNS, LineInput, ROWS};
use crate::kernal::{boot, function_keys, keyboard};
use crate::memory::{Ram, map};
use crate::ted::registers as reg;

/// The vectors from `vectors::FRAME` on are the KERNAL's.
const KERNAL_VECTORS_SIZE: usize = 32;
const TIMEOUT: u16 = 0x0535;
const KEY_TO_DEFINE: u16 = 0x76;
const KEY_TEXT_POINTER: u16 = 0x22;

/// What the routines remember from call to call, apart from what is in RAM.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound(
    serialize = "for<'a> LineInput: Serialize, for<'a> Serial: Serialize",
    deserialize = "LineInput: Deserialize<'de>, Serial: Deserialize<'de>"
))]
pub struct Rom {
    pub(super) line_input: Option<LineInput>,
    /// What CHRIN has yet to give of the last line typed.
    pub(super) line: VecDeque<u8>,
    pub(super) serial: Serial,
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
    match cpu.counter {
        ..ROM_START => fetch::is_routine(ram, cpu.counter),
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
        let address = self.cpu.counter;
        match address {
            interrupt::INTERRUPT_ENTRY => self.save_registers(),
            interrupt::CHOOSE_VECTOR => self.choose_vector(),
            interrupt::RASTER_HANDLER => self.handle_raster(),
            interrupt::FRAME_HANDLER => self.handle_frame(),
            interrupt::LEAVE => self.select_bank(),
            interrupt::RESTORE_REGISTERS => self.restore_registers(),
            interrupt::BREAK_HANDLER => return Err(self.enter_monitor()),

            0x8683 => self.follow(vectors::ERROR),
            0xFFC0 => self.follow(vectors::OPEN),
            0xFFC3 => self.follow(vectors::CLOSE),
            0xFFC6 => self.follow(vectors::CHKIN),
            0xFFC9 => self.follow(vectors::CHKOUT),
            0xFFCC => self.follow(vectors::CLRCHN),
            0xFFCF => self.follow(vectors::CHRIN),
            0xFFD2 => self.follow(vectors::CHROUT),
            0xFFD5 => self.begin_load(),
            0xFFD8 => self.begin_save(),
            0xFFE1 => self.follow(vectors::STOP),
            0xFFE4 => self.follow(vectors::GETIN),
            0xFFE7 => self.follow(vectors::CLALL),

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
        self.cpu.counter = self.bus.ram.word(vector);
    }

    /// The entry points that end in a return. Gives the routine's own cost.
    fn subroutine(&mut self) -> Result<Cycles, Stop> {
        use super::console::*;
        Ok(match self.cpu.counter {
            ..ROM_START => self.fetch()?,

            CHROUT => self.write_a(),
            PRINT_ON_SCREEN => self.print_a(),
            CHRIN => self.read_a(),
            GETIN => self.take_key(),
            0xFF4F => self.print_immediate()?,
            0xFB10 => self.print_hex()?,
            0xF265 => self.test_stop(self.bus.ram.get(map::STOP_KEY)),
            vectors::STOP_DISABLED => self.test_stop(self.cpu.a),
            0xFFF0 => self.plot(),
            0xDB70 => self.read_key_row()?,
            0xD888 => self.edit(|screen| {
                screen.reset_window();
                screen.clear();
            }),
            0xD88B => self.edit(|screen| screen.clear()),
            0xDA89 => self.edit(|screen| screen.scroll_up()),
            0xDAF7 => {
                let row = self.cpu.x;
                self.edit(|screen| screen.clear_row(row))
            }

            0xFFBA => self.set_file(),
            0xFFBD => self.set_name(),
            0xFFB7 => self.read_status(),
            0xFF90 => self.set_messages(),
            0xEF53 => self.open()?,
            0xEE5D => self.close(),
            0xED18 => self.select(Files::select_input)?,
            0xED60 => self.select(Files::select_output)?,
            0xEF0C => self.select_defaults(),
            0xEF08 => self.forget_files(),
            0xF04A => self.load()?,
            0xF1A4 => self.save()?,

            0xFFB1 | 0xFFB4 => self.call_device(),
            0xFF93 | 0xFF96 => self.send_secondary(),
            0xFFA8 => self.send_byte(),
            0xFFA5 => self.receive_byte(),
            0xFFAE | 0xFFAB => self.release_device(),

            _ => self.housekeeping()?,
        })
    }

    fn housekeeping(&mut self) -> Result<Cycles, Stop> {
        let (cpu, bus) = (&mut *self.cpu, &mut *self.bus);
        let mut cycles = cost::ROUTINE;
        match cpu.counter {
            // RDTIM, SETTIM and UDTIM.
            0xFFDE => {
                [cpu.a, cpu.x, cpu.y, _] = jiffies(&bus.ram).to_le_bytes();
                cpu.enable_interrupts();
                cycles = cost::READ_CLOCK;
            }
            0xFFDB => {
                set_jiffies(&mut bus.ram, u32::from_le_bytes([cpu.a, cpu.x, cpu.y, 0]));
                cpu.enable_interrupts();
                cycles = cost::SET_CLOCK;
            }
            0xFFEA => {
                advance_clock(bus);
                cycles = cost::ADVANCE_CLOCK;
            }
            // SCNKEY, SCREEN and IOBASE.
            0xFF9F => {
                keyboard::scan(bus);
                cycles = cost::SCAN_KEYS;
            }
            0xFFED => (cpu.x, cpu.y, cycles) = (COLUMNS, ROWS, cost::CONSTANTS),
            0xFFF3 => ([cpu.x, cpu.y], cycles) = (IO_START.to_le_bytes(), cost::CONSTANTS),
            // MEMTOP, MEMBOT, VECTOR and SETTMO.
            0xFF99 if cpu.carry() => cpu.set_xy(bus.ram.word(map::MEMORY_TOP)),
            0xFF99 => bus.ram.set_word(map::MEMORY_TOP, cpu.xy()),
            0xFF9C if cpu.carry() => cpu.set_xy(bus.ram.word(map::MEMORY_BOTTOM)),
            0xFF9C => bus.ram.set_word(map::MEMORY_BOTTOM, cpu.xy()),
            0xFF8D if cpu.carry() => bus.ram.copy(vectors::FRAME, cpu.xy(), KERNAL_VECTORS_SIZE),
            0xFF8D => bus.ram.copy(cpu.xy(), vectors::FRAME, KERNAL_VECTORS_SIZE),
            0xFFA2 => bus.ram.set(TIMEOUT, cpu.a),
            // RESTOR, CINT, IOINIT and RAMTAS.
            0xFF8A => boot::restore_vectors(&mut bus.ram, vectors::FRAME),
            0xFF81 => boot::reset_editor(bus),
            0xFF84 => reset_chips(bus)?,
            0xFF87 => {
                [0, 2, 3, 4, 7].into_iter().for_each(|page| bus.ram.fill(page << 8, 256, 0));
                boot::size_memory(&mut bus.ram);
                function_keys::reset(&mut bus.ram);
            }
            0xFF49 => {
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
