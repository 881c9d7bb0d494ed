//! The routines for characters: printing them, reading them, the cursor and the keys.

use super::rom::Call;
use super::{Stop, vectors};
use crate::cost::{Cycles, machine_code as cost};
use crate::kernal::files::KEYBOARD;
use crate::kernal::screen::{self, LineInput, RETURN, Screen, Typing};
use crate::kernal::{entry, keyboard};
use crate::memory::map;
use crate::ted::registers::KEY_LATCH;

const LONGEST_IMMEDIATE: usize = 255;
/// A file that never sends a return still ends its line.
const LONGEST_LINE_FROM_FILE: usize = 255;

impl Call<'_> {
    /// True if the routine cannot return yet: Ctrl+S holds output up, or a line is being typed.
    pub(super) fn must_wait(&mut self) -> Result<bool, Stop> {
        let is_paused = self.bus.ram.get(map::OUTPUT_PAUSED) != 0;
        match self.cpu.program_counter {
            entry::STOCK_CHROUT if is_paused && self.writes_to_screen() => {
                self.bus.ted.clock.sleep()
            }
            entry::PRINT_ON_SCREEN if is_paused => self.bus.ted.clock.sleep(),
            entry::STOCK_CHRIN if self.reads_keyboard() && self.rom.line.is_empty() => {
                self.edit_line()?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A whole line from the input device, without its return. `None` while it is being typed.
    pub(super) fn take_line(&mut self) -> Result<Option<Vec<u8>>, Stop> {
        if !self.reads_keyboard() {
            let bytes = (0..LONGEST_LINE_FROM_FILE).map(|_| self.files.read(self.bus));
            return Ok(Some(bytes.take_while(|&byte| byte != RETURN).collect()));
        }
        if self.rom.line.is_empty() {
            self.edit_line()?;
        }
        Ok(self.rom.line.pop_back().map(|_return| self.rom.line.drain(..).collect()))
    }

    fn edit_line(&mut self) -> Result<(), Stop> {
        let input = self.rom.line_input.get_or_insert_with(|| LineInput::begin(self.bus));
        match input.take_key(self.bus) {
            Typing::Busy => {}
            Typing::NeedsKey => return Err(Stop::NeedsKey),
            Typing::Entered(line) => {
                self.rom.line_input = None;
                self.rom.line = line.into_iter().chain([RETURN]).collect();
            }
        }
        self.cpu.enable_interrupts();
        self.rom.is_busy = true;
        Ok(())
    }

    fn reads_keyboard(&self) -> bool {
        self.bus.ram.get(map::INPUT_DEVICE) == KEYBOARD
    }

    fn writes_to_screen(&self) -> bool {
        self.bus.ram.get(map::OUTPUT_DEVICE) == screen::DEVICE
    }

    pub(super) fn write_a(&mut self) -> Cycles {
        if self.writes_to_screen() {
            return self.print_a() + cost::CHOOSE_OUTPUT;
        }
        self.files.write(self.bus, self.cpu.a);
        self.give(self.cpu.a);
        cost::CHOOSE_OUTPUT
    }

    pub(super) fn print_a(&mut self) -> Cycles {
        Screen::of(self.bus).print(self.cpu.a);
        self.give(self.cpu.a);
        cost::PRINT_ON_SCREEN
    }

    /// Sends each byte to CHROUT, and keeps A.
    pub(super) fn write_all(&mut self, text: &[u8]) -> Result<(), Stop> {
        vectors::require_stock(&self.bus.ram, [vectors::CHROUT])?;
        let kept = self.cpu.a;
        for &byte in text {
            self.cpu.a = byte;
            let cycles = self.write_a();
            self.bus.spend(cycles + cost::THROUGH_VECTOR);
        }
        self.give(kept);
        Ok(())
    }

    /// The text follows the JSR, and the return skips it.
    pub(super) fn print_immediate(&mut self) -> Result<Cycles, Stop> {
        let start = self.cpu.pull_word(&self.bus.ram).wrapping_add(1);
        let bytes = self.bus.ram.slice(start, LONGEST_IMMEDIATE).iter().copied();
        let text: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
        self.cpu.push_word(&mut self.bus.ram, start.wrapping_add(text.len() as u16));
        self.write_all(&text)?;
        Ok(cost::PRINT_IMMEDIATE + cost::IMMEDIATE_BYTE * text.len() as Cycles)
    }

    pub(super) fn print_hex(&mut self) -> Result<Cycles, Stop> {
        self.write_all(format!("{:02X}", self.cpu.a).as_bytes())?;
        Ok(cost::PRINT_HEX)
    }

    pub(super) fn read_a(&mut self) -> Cycles {
        let typed = if self.reads_keyboard() { self.rom.line.pop_front() } else { None };
        let byte = typed.unwrap_or_else(|| self.files.read(self.bus));
        self.give(byte);
        cost::ROUTINE
    }

    pub(super) fn take_key(&mut self) -> Cycles {
        if !self.reads_keyboard() {
            return self.read_a();
        }
        let buffered = self.bus.ram.get(map::KEY_COUNT);
        let key = keyboard::take_key(&mut self.bus.ram);
        self.give(key.unwrap_or(0));
        let Some(key) = key else { return cost::NO_KEY };
        (self.cpu.x, self.cpu.y) = (buffered, key);
        self.cpu.enable_interrupts();
        cost::KEY + cost::BUFFERED_KEY * Cycles::from(buffered)
    }

    pub(super) fn test_stop(&mut self, key: u8) -> Cycles {
        self.cpu.a = key;
        if key == keyboard::STOP_IS_DOWN {
            self.select_defaults();
            self.bus.ram.set(map::KEY_COUNT, 0);
        }
        self.cpu.set_sign_and_zero(key.wrapping_sub(keyboard::STOP_IS_DOWN));
        self.cpu.set_carry(key >= keyboard::STOP_IS_DOWN);
        cost::TEST_STOP
    }

    pub(super) fn plot(&mut self) -> Cycles {
        let (cpu, mut screen) = (&mut *self.cpu, Screen::of(self.bus));
        if cpu.carry() {
            (cpu.x, cpu.y) = (screen.row(), screen.column());
        } else {
            screen.place_cursor(cpu.x, cpu.y);
            cpu.a = self.bus.ram.get(map::ROW_ATTRIBUTE_ADDRESS + 1);
        }
        cpu.set_sign_and_zero(cpu.y);
        if cpu.carry() { cost::READ_CURSOR } else { cost::PLACE_CURSOR }
    }

    pub(super) fn read_key_row(&mut self) -> Result<Cycles, Stop> {
        self.bus.ted.matrix.row_select = self.cpu.a;
        self.bus.ted.write(KEY_LATCH, self.cpu.a)?;
        self.cpu.load_a(self.bus.ted.read(KEY_LATCH));
        Ok(cost::ROUTINE)
    }

    pub(super) fn edit(&mut self, work: impl FnOnce(&mut Screen)) -> Cycles {
        work(&mut Screen::of(self.bus));
        cost::ROUTINE
    }

    /// A result in A, with carry clear for success.
    pub(super) fn give(&mut self, byte: u8) {
        self.cpu.load_a(byte);
        self.cpu.set_carry(false);
    }
}
