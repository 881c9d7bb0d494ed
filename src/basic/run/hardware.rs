//! Where a program meets the machine: PEEK, POKE, WAIT, the clock, the joysticks and sound.

use super::start::PEEK_RAM;
use super::{Basic, Flow};
use crate::basic::name::Name;
use crate::basic::store::names::Table;
use crate::bus::{Bank, IO_START, SWITCH_TO_RAM};
use crate::cost::{arithmetic, statements as cost, variables};
use crate::error::{Error, Result, require};
use crate::float::{Calculator, Float};
use crate::kernal::interrupt;
use crate::memory::map;
use crate::ted::clock::TICKS_PER_LINE;
use crate::ted::{Port, registers as reg};

const HIGHEST_NOTE: u16 = 1023;
/// JOY's number for each set of closed switches: up 1, down 2, left 4 and right 8.
const DIRECTIONS: [u8; 16] = [0, 1, 5, 0, 7, 8, 6, 0, 3, 2, 4, 0, 0, 0, 0, 0];
const FIRE_WIRES: u8 = 0xC0;

/// What a program has looked at. The first three make its results depend on exact timing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sensed {
    pub clock: bool,
    pub timer_random: bool,
    /// The beam's position or a timer.
    pub raster: bool,
    /// The frame in which JOY or machine code last read each stick.
    pub sticks: [Option<u64>; 2],
}

impl Sensed {
    #[inline(always)]
    pub(super) fn note(&mut self, address: u16) {
        let register = u8::try_from(address.wrapping_sub(reg::BASE));
        self.clock |= (map::JIFFIES..map::JIFFIES + 3).contains(&address);
        self.raster |= matches!(
            register,
            Ok(..=reg::TIMER_3_HIGH | reg::ROW_CELL_HIGH..=reg::FLASH_AND_PIXEL_ROW)
        );
    }
}

impl Basic {
    #[inline(always)]
    pub(super) fn peek(&mut self, text_pointer: u16) -> Flow {
        let is_plain = is_plain_ram(self.accumulator.floor() as u16) && self.bank() == Bank::Ram;
        if !is_plain {
            self.catch_up()?;
            self.bus.ram.set_word(map::TEXT_POINTER, text_pointer);
        }
        let address = self.take(Calculator::address)?;
        let byte = if is_plain { self.bus.ram.get(address) } else { self.read(address)? };
        self.give_whole(byte)
    }

    /// `poke 1177,62` makes PEEK and WAIT see ROM.
    #[inline(always)]
    fn bank(&self) -> Bank {
        if self.bus.ram.get(map::PEEK_BANK) == PEEK_RAM - 1 { Bank::Rom } else { Bank::Ram }
    }

    fn read(&mut self, address: u16) -> Flow<u8> {
        self.sensed.note(address);
        self.bus.read(address, self.bank()).ok_or_else(|| {
            self.halt_saying(format!("cannot read ${address:04X}: plus4 has no Commodore ROM"))
        })
    }

    /// A POKE can move the text pointer itself, so this ends its statement.
    #[inline(always)]
    pub(super) fn poke(&mut self) -> Flow {
        if !is_plain_ram(self.wholes.peek::<2>()[0]) {
            self.catch_up()?;
        }
        let [address, byte] = self.wholes.pop_all();
        if address == SWITCH_TO_RAM {
            return Err(self.halt("switching BASIC's ROM out (POKE 65343), which crashes a Plus/4"));
        }
        self.bus.ram.set_word(map::TEXT_POINTER, self.here());
        self.bus.write(address, byte as u8).map_err(|refusal| self.halt(refusal.0))?;
        self.pass_boundary(self.bus.ram.word(map::TEXT_POINTER));
        Ok(())
    }

    /// Only an interrupt can change RAM meanwhile, but a register has to be watched.
    pub(super) fn wait(&mut self) -> Flow {
        let [address, mask, flip] = self.wholes.peek();
        loop {
            self.catch_up()?;
            if (u16::from(self.read(address)?) ^ flip) & mask != 0 {
                self.wholes.pop_all::<3>();
                return Ok(());
            }
            let clock = &mut self.bus.ted.clock;
            match address.checked_sub(reg::BASE) {
                None => clock.sleep(),
                Some(register) if register == u16::from(reg::BEAM_COLUMN) => {
                    clock.sleep_until(clock.tick() + 25)
                }
                Some(_) => clock.sleep_until((clock.line() + 1) * TICKS_PER_LINE),
            }
            self.bus.spend(cost::WAIT_POLL / 2);
        }
    }

    /// The machine looks for a variable of the name first, and never finds one.
    pub(super) fn reserved_variable(&mut self, name: Name) -> Flow {
        self.catch_up()?;
        self.names.find(&mut self.bus, Table::Variables, name);
        let (jiffies, ram) = (interrupt::jiffies(&self.bus.ram), &self.bus.ram);
        self.sensed.clock |= matches!(name, Name::TI | Name::TI_STRING);
        let whole: i32 = match name {
            Name::TI => {
                self.bus.spend(variables::TI + arithmetic::normalise_integer(jiffies, 32));
                self.accumulator = Float::from_int(jiffies as i32);
                return Ok(());
            }
            Name::TI_STRING => {
                self.bus.spend(variables::TI_STRING);
                let (hours, minutes, seconds) =
                    (jiffies / 216_000, jiffies / 3600 % 60, jiffies / 60 % 60);
                return self.give_string(format!("{hours:02}{minutes:02}{seconds:02}").as_bytes());
            }
            Name::ST => (ram.get(map::STATUS) as i8).into(),
            Name::ER => (ram.get(map::ERROR_NUMBER) as i8).into(),
            Name::EL => ram.word(map::ERROR_LINE).into(),
            Name::DS => self.disk_status_number()?.into(),
            _ => return self.give_disk_status(),
        };
        self.bus.spend(variables::STATUS);
        self.give_whole(whole)
    }

    /// The fields are not checked: `ti$="009999"` reads back as `014039`.
    pub(super) fn set_clock(&mut self) -> Flow {
        self.catch_up()?;
        let digits = self.release_text();
        require(
            digits.len() == 6 && digits.iter().all(u8::is_ascii_digit),
            Error::IllegalQuantity,
        )?;
        let mut jiffies = 0;
        for field in digits.chunks(2) {
            let (number, _) = self.calculate(|calculator| calculator.parse(field))?;
            jiffies = (jiffies + number.floor() as u32) * 60;
            self.bus.spend(if jiffies == 0 { 0 } else { variables::TIMES_SIXTY });
        }
        interrupt::set_jiffies(&mut self.bus.ram, jiffies);
        Ok(())
    }

    pub(super) fn joystick(&mut self) -> Flow {
        self.catch_up()?;
        let index = usize::from(self.take(Calculator::byte)?).wrapping_sub(1);
        let port = [Port::One, Port::Two].get(index).ok_or(Error::IllegalQuantity)?;
        self.sensed.sticks[index] = Some(self.bus.ted.clock.frames());
        let closed = !self.bus.ted.matrix.latch(!(1 << port.row()));
        self.give_whole(
            DIRECTIONS[usize::from(closed & 15)] | u8::from(closed & FIRE_WIRES != 0) << 7,
        )
    }

    pub(super) fn check_frequency(&self) -> Result<()> {
        require(self.wholes.peek::<1>()[0] <= HIGHEST_NOTE, Error::IllegalQuantity)
    }

    /// Waits for the voice's last note to end, unless the new one has no duration.
    pub(super) fn sound(&mut self) -> Flow {
        self.catch_up()?;
        let [voice, frequency, duration] = self.wholes.peek();
        let timer = u16::from(voice > 1);
        if duration > 0 {
            self.check_stop_key()?;
            if interrupt::sound_timer(&self.bus.ram, timer) != 0 {
                return self.sleep();
            }
            self.bus.spend(cost::SOUND_DURATION);
        }
        self.wholes.pop_all::<3>();
        interrupt::set_sound_timer(&mut self.bus.ram, timer, duration.max(1).wrapping_neg());
        let ([low, high], ted) = (frequency.to_le_bytes(), &mut self.bus.ted);
        let (low_register, high_register) = match voice {
            1 => (reg::VOICE_1_LOW, reg::BITMAP_BASE),
            _ => (reg::VOICE_2_LOW, reg::VOICE_2_HIGH),
        };
        ted.set(low_register, low);
        ted.set_bits(high_register, reg::FREQUENCY_HIGH, high);
        ted.set_bits(reg::SOUND_CONTROL, 0, reg::VOICE_1_ON << (voice - 1));
        Ok(())
    }

    pub(super) fn set_volume(&mut self) -> Flow {
        self.catch_up()?;
        self.bus.ted.set_bits(reg::SOUND_CONTROL, reg::VOLUME, self.wholes.pop() as u8);
        Ok(())
    }
}

/// Memory that no stock interrupt reads or writes.
#[inline(always)]
fn is_plain_ram(address: u16) -> bool {
    // On a C16 the system's variables show through every 16 KiB.
    address < IO_START && address % 0x4000 >= map::ATTRIBUTES
}
