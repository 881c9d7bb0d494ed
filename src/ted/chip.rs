//! The TED as the processor sees it: registers, timers and interrupts.

use serde::{Deserialize, Serialize};

use super::Standard;
use super::clock::{Clock, TICKS_PER_LINE};
use super::log::{FrameLog, RegisterWrite};
use super::matrix::Matrix;
use super::registers::{self as reg, ones};
use super::timer::Timer;
use crate::cost::Cycles;

/// Frames in each half of the flash cycle.
const FLASH_FRAMES: u64 = 16;
/// A real machine has been counting since it was switched on. Recordings fix this to within 8.
const FLASH_AT_START: u64 = 24;
/// The flash counter steps on this line.
const FLASH_LINE: u16 = 205;

/// A use of the hardware that plus4 does not model, in words for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsupported(pub &'static str);

#[derive(Clone, Serialize, Deserialize)]
pub struct Ted {
    pub clock: Clock,
    pub matrix: Matrix,
    #[serde(with = "serde_bytes")]
    registers: [u8; reg::COUNT],
    timers: [Timer; 3],
    /// The last alarm's line: where the beam is as far as the interrupt handler is concerned.
    served_line: u16,
    /// The display switch is sampled at the top of each frame.
    blanked: bool,
    flash_offset: u64,
    /// This frame's and the last one's, taking turns.
    logs: [FrameLog; 2],
}

impl Ted {
    pub fn switched_on(standard: Standard) -> Self {
        let mut registers = [0; reg::COUNT];
        registers[usize::from(reg::CONTROL_1)..=usize::from(reg::BORDER)]
            .copy_from_slice(&reg::boot_values(standard));
        let log = FrameLog { standard, registers, ..FrameLog::default() };
        let mut ted = Self {
            clock: Clock::new(standard),
            matrix: Matrix::default(),
            registers,
            timers: [(0x39F1, true), (0x6A5D, false), (0xB3C7, false)]
                .map(|(count, reloads)| Timer::running(count, reloads)),
            served_line: 0,
            blanked: false,
            flash_offset: FLASH_AT_START,
            logs: [log.clone(), log],
        };
        ted.schedule_after(0);
        ted
    }

    /// Whether a chip that was read from a file is one that a run could have left.
    pub fn is_sound(&self) -> bool {
        self.clock.is_sound()
            && self.served_line <= self.clock.lines()
            && self.timers.iter().all(|timer| timer.is_sound(self.clock.ticks()))
            && self.logs.iter().all(|log| log.is_sound() && log.standard == self.standard())
    }

    #[inline(always)]
    pub fn standard(&self) -> Standard {
        self.clock.standard()
    }

    /// What was last written to a register.
    #[inline(always)]
    pub fn get(&self, register: u8) -> u8 {
        self.registers[usize::from(register) % reg::COUNT]
    }

    /// What the processor reads from a register now.
    pub fn read(&self, register: u8) -> u8 {
        let value = match register {
            reg::TIMER_1_LOW..=reg::TIMER_3_HIGH => {
                let (mut timer, now) =
                    (self.timers[usize::from(register / 2)].clone(), self.clock.ticks());
                timer.catch_up(now);
                timer.count(now).to_le_bytes()[usize::from(register % 2)]
            }
            reg::INTERRUPT_FLAGS => {
                let flags = self.get(register) | self.timer_flags(self.clock.ticks());
                flags | u8::from(flags & self.get(reg::INTERRUPT_ENABLES) != 0) << 7
            }
            reg::VOICE_2_HIGH => self.get(register) & reg::FREQUENCY_HIGH,
            reg::FONT_BASE => self.get(register) & !reg::ROM_IS_IN,
            reg::ROW_CELL_HIGH.. => self.read_beam(register),
            _ => self.get(register),
        };
        value | ones(register)
    }

    fn read_beam(&self, register: u8) -> u8 {
        let (tick, line) = (self.clock.tick(), self.clock.line());
        let scroll = u16::from(self.get(reg::CONTROL_1) & reg::VERTICAL_SCROLL);
        let pixel_row = line.saturating_sub(1 + scroll).min(200);
        match register {
            reg::ROW_CELL_HIGH => (pixel_row / 8 * 40).to_be_bytes()[0],
            reg::ROW_CELL_LOW => (pixel_row / 8 * 40) as u8,
            reg::LINE_HIGH => line.to_be_bytes()[0],
            reg::LINE_LOW => line as u8,
            // The line number steps when this count is at 196.
            reg::BEAM_COLUMN => ((tick % TICKS_PER_LINE * 4 + 196) % 228) as u8,
            _ => ((self.flash_count(line) % FLASH_FRAMES) << 3) as u8 | (pixel_row % 8) as u8,
        }
    }

    pub fn write(&mut self, register: u8, value: u8) -> Result<(), Unsupported> {
        match register {
            reg::TIMER_1_LOW..=reg::TIMER_3_HIGH => {
                let now = self.catch_up_timers();
                self.timers[usize::from(register / 2)].write(register % 2 == 1, value, now);
                self.schedule_after(self.clock.line());
            }
            reg::CONTROL_2 if value & reg::FREEZE != 0 => {
                return Err(Unsupported("the TED's freeze mode (bit 5 of $FF07)"));
            }
            reg::CONTROL_2 if value & reg::NTSC != self.standard().control_bit() => {
                return Err(Unsupported(
                    "switching between PAL and NTSC (bit 6 of $FF07), which wrecks the picture",
                ));
            }
            reg::KEY_LATCH => {
                self.matrix.stick_select = value;
                self.store(register, self.matrix.latch(value));
            }
            reg::INTERRUPT_FLAGS => {
                self.catch_up_timers();
                self.store(register, self.get(register) & !value);
            }
            reg::INTERRUPT_ENABLES | reg::RASTER_COMPARE => {
                self.catch_up_timers();
                self.store(register, value);
                self.schedule_after(self.clock.line());
            }
            reg::ROW_CELL_HIGH..=reg::BEAM_COLUMN => {
                return Err(Unsupported("moving the TED's beam (writing to $FF1A-$FF1E)"));
            }
            reg::FLASH_AND_PIXEL_ROW => {
                let count = self.flash_count(self.clock.line()) % FLASH_FRAMES;
                let wanted = u64::from(value >> 3) % FLASH_FRAMES;
                self.flash_offset = self.flash_offset.wrapping_add(wanted).wrapping_sub(count);
            }
            _ => self.set(register, value),
        }
        Ok(())
    }

    /// Writes one of the registers that shape the picture and sound.
    pub fn set(&mut self, register: u8, value: u8) {
        let changed = self.get(register) ^ value;
        if changed != 0 {
            self.set_at(self.clock.tick(), register, value);
            if register == reg::FONT_BASE && changed & reg::SLOW_CLOCK != 0 {
                self.set_accelerator(self.clock.accelerator());
            }
        }
    }

    /// Replaces the bits under `mask`.
    pub fn set_bits(&mut self, register: u8, mask: u8, bits: u8) {
        self.set(register, self.get(register) & !mask | bits);
    }

    /// As `set_bits`, for an interrupt handler, which may be served late: it acts
    /// `lines_later` than the interrupt, whatever the clock has been charged since.
    pub fn set_bits_in_interrupt(&mut self, lines_later: u16, register: u8, mask: u8, bits: u8) {
        let value = self.get(register) & !mask | bits;
        if value != self.get(register) {
            let line = (self.served_line + lines_later).min(self.clock.lines() - 1);
            // The handler takes most of a line to get there, so the change shows from the next.
            self.set_at((line + 1) * TICKS_PER_LINE - 1, register, value);
        }
    }

    /// Ends a raster interrupt, and asks for the next one.
    #[inline]
    pub fn acknowledge_raster(&mut self, next_line: u8) {
        self.store(reg::INTERRUPT_FLAGS, self.get(reg::INTERRUPT_FLAGS) & !reg::RASTER_INTERRUPT);
        self.store(reg::RASTER_COMPARE, next_line);
        self.schedule_after(self.served_line);
    }

    #[inline(always)]
    pub fn wants_interrupt(&self) -> bool {
        self.get(reg::INTERRUPT_FLAGS) & self.get(reg::INTERRUPT_ENABLES) != 0
    }

    /// Does what the clock's alarm was set for. True if that was the end of a frame.
    #[inline]
    pub fn serve_alarm(&mut self) -> bool {
        let frame_ended = self.clock.alarm_line() == self.clock.lines();
        if frame_ended {
            self.start_frame();
        }
        self.served_line = self.clock.alarm_line();
        if self.served_line == self.compare_line() {
            self.registers[usize::from(reg::INTERRUPT_FLAGS)] |= reg::RASTER_INTERRUPT;
        }
        if self.timers_interrupt() {
            self.catch_up_timers();
        }
        self.schedule_after(self.served_line);
        frame_ended
    }

    /// Puts the beam back on the last alarm's line, and gives the cycles that are then unpaid.
    pub fn set_debt_aside(&mut self) -> Cycles {
        let debt = self.clock.spent_since(self.served_line);
        self.clock.spend(-debt);
        debt
    }

    /// Machine code can run the interrupt's handler at any time. It then acts where the beam is.
    pub fn begin_late_handler(&mut self) {
        self.served_line = self.clock.line();
    }

    pub fn set_accelerator(&mut self, factor: u32) {
        self.clock.set_speed(self.is_slow(), self.blanked, factor);
    }

    /// Leaves the timers as if the machine had been on for `ticks` longer.
    pub fn wind_timers(&mut self, ticks: u64) {
        let now = self.catch_up_timers();
        self.timers.iter_mut().for_each(|timer| timer.wind(ticks, now));
        self.schedule_after(self.clock.line());
    }

    pub fn last_frame(&self) -> &FrameLog {
        &self.logs[(self.clock.frames() as usize + 1) % 2]
    }

    #[inline]
    fn start_frame(&mut self) {
        self.blanked = self.get(reg::CONTROL_1) & reg::DISPLAY_ON == 0;
        self.clock.start_frame(self.is_slow(), self.blanked);
        let flash_on = self.flash_count(0) / FLASH_FRAMES % 2 == 1;
        let log = &mut self.logs[self.clock.frames() as usize % 2];
        log.writes.clear();
        (log.registers, log.flash_on) = (self.registers, flash_on);
    }

    fn set_at(&mut self, tick: u16, register: u8, value: u8) {
        self.store(register, value);
        let writes = &mut self.logs[self.clock.frames() as usize % 2].writes;
        let tick = writes.last().map_or(tick, |last| last.tick.max(tick));
        writes.push(RegisterWrite { tick, register, value });
    }

    #[inline(always)]
    fn store(&mut self, register: u8, value: u8) {
        self.registers[usize::from(register) % reg::COUNT] = value;
    }

    #[inline]
    fn schedule_after(&mut self, line: u16) {
        let (compare, end) = (self.compare_line(), self.clock.lines());
        let mut next = if compare > line { compare.min(end) } else { end };
        if self.timers_interrupt() {
            next = next.min(self.next_timer_line().max(line + 1));
        }
        self.clock.set_alarm(next);
    }

    #[cold]
    fn next_timer_line(&self) -> u16 {
        let frame_start = self.clock.ticks_before_frame();
        let zero_at = self.timers.iter().filter_map(Timer::zero_at).min().unwrap_or(u64::MAX);
        let line = zero_at.saturating_sub(frame_start).div_ceil(TICKS_PER_LINE.into());
        line.min(self.clock.lines().into()) as u16
    }

    fn catch_up_timers(&mut self) -> u64 {
        let now = self.clock.ticks();
        self.registers[usize::from(reg::INTERRUPT_FLAGS)] |= self.timer_flags(now);
        for timer in &mut self.timers {
            timer.catch_up(now);
        }
        now
    }

    fn timer_flags(&self, now: u64) -> u8 {
        let timers = self.timers.iter().zip(reg::TIMER_INTERRUPTS);
        timers
            .filter(|(timer, _)| timer.zero_at().is_some_and(|at| at <= now))
            .map(|(_, flag)| flag)
            .sum()
    }

    #[inline(always)]
    fn timers_interrupt(&self) -> bool {
        self.get(reg::INTERRUPT_ENABLES) & reg::ANY_TIMER_INTERRUPT != 0
    }

    #[inline(always)]
    fn compare_line(&self) -> u16 {
        u16::from_le_bytes([self.get(reg::RASTER_COMPARE), self.get(reg::INTERRUPT_ENABLES) & 1])
    }

    fn is_slow(&self) -> bool {
        self.get(reg::FONT_BASE) & reg::SLOW_CLOCK != 0
    }

    fn flash_count(&self, line: u16) -> u64 {
        self.flash_offset.wrapping_add(self.clock.frames() + u64::from(line >= FLASH_LINE))
    }
}
