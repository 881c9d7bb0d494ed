//! What a program can learn of the world: the clock, the timers, the joysticks and the statuses.

use serde::{Deserialize, Serialize};

use super::console::Console;
use super::registers::{Registers, calculate};
use super::{Flow, Sense, catch_up, disk, strings};
use crate::basic::store::names::{Names, Table};
use crate::bus::Bus;
use crate::cost::{arithmetic, variables as cost};
use crate::error::{Error, require};
use crate::float::{Calculator, Float};
use crate::kernal::interrupt;
use crate::memory::map;
use crate::syntax::Name;
use crate::ted::{Port, Ted, registers as reg};

/// JOY's number for each set of closed switches: up 1, down 2, left 4 and right 8.
const DIRECTIONS: [u8; 16] = [0, 1, 5, 0, 7, 8, 6, 0, 3, 2, 4, 0, 0, 0, 0, 0];
const FIRE_WIRES: u8 = 0xC0;
const KEY_LATCH: u16 = reg::BASE + reg::KEY_LATCH as u16;

/// What a program has looked at. The first three make its results depend on exact timing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

    /// Notes what an instruction of machine code has used. A scan of the keyboard writes the same
    /// byte to both latches, and a look at a stick does not.
    #[inline(always)]
    pub fn note_operand(&mut self, address: u16, ted: &Ted) {
        self.note(address);
        if address == KEY_LATCH && ted.matrix.stick_select != ted.matrix.row_select {
            for (polled, port) in self.sticks.iter_mut().zip([Port::One, Port::Two]) {
                if ted.matrix.stick_select >> port.row() & 1 == 0 {
                    *polled = Some(ted.clock.frames());
                }
            }
        }
    }
}

/// The machine looks for a variable of the name first, and never finds one.
pub fn reserved_variable(
    console: &mut Console,
    sensed: &mut Sensed,
    request: &disk::Request,
    names: &mut Names,
    name: Name,
) -> Flow {
    catch_up(console.bus)?;
    names.find(console.bus, Table::Variables, name);
    let ram = &console.bus.ram;
    let whole: i32 = match name {
        Name::TI | Name::TI_STRING => return read_clock(console, sensed, name),
        Name::ST => (ram.get(map::STATUS) as i8).into(),
        Name::ER => (ram.get(map::ERROR_NUMBER) as i8).into(),
        Name::EL => ram.word(map::ERROR_LINE).into(),
        Name::DS => disk::status_number(console, request)?.into(),
        _ => {
            let status = disk::status(console, request)?;
            return Ok(strings::give(console.bus, console.registers, &status)?);
        }
    };
    console.bus.spend(cost::STATUS);
    console.registers.give_whole(console.bus, whole);
    Ok(())
}

fn read_clock(console: &mut Console, sensed: &mut Sensed, name: Name) -> Flow {
    let Console { bus, registers, observer, .. } = console;
    let jiffies = observer.sense(Sense::Clock, interrupt::jiffies(&bus.ram));
    sensed.clock = true;
    if name == Name::TI {
        bus.spend(cost::TI + arithmetic::normalise_integer(jiffies, 32));
        registers.accumulator = Float::from_int(jiffies as i32);
        return Ok(());
    }
    bus.spend(cost::TI_STRING);
    let (hours, minutes, seconds) = (jiffies / 216_000, jiffies / 3600 % 60, jiffies / 60 % 60);
    Ok(strings::give(bus, registers, format!("{hours:02}{minutes:02}{seconds:02}").as_bytes())?)
}

/// The fields are not checked: `ti$="009999"` reads back as `014039`.
pub fn set_clock(bus: &mut Bus, registers: &mut Registers) -> Flow {
    catch_up(bus)?;
    let digits = strings::release(bus, registers).text(&bus.ram).to_vec();
    require(digits.len() == 6 && digits.iter().all(u8::is_ascii_digit), Error::IllegalQuantity)?;
    let mut jiffies = 0;
    for field in digits.chunks(2) {
        let (number, _) = calculate(bus, |calculator| calculator.parse(field))?;
        jiffies = (jiffies + number.floor() as u32) * 60;
        bus.spend(if jiffies == 0 { 0 } else { cost::TIMES_SIXTY });
    }
    interrupt::set_jiffies(&mut bus.ram, jiffies);
    Ok(())
}

/// RND(0).
pub fn timer_random(console: &mut Console, sensed: &mut Sensed) -> Flow {
    let Console { bus, registers, observer, .. } = console;
    catch_up(bus)?;
    sensed.timer_random = true;
    let timers = [0, 1, 2, 3].map(|byte| bus.ted.read(reg::TIMER_1_LOW + byte));
    let timers = observer.sense(Sense::Timers, u32::from_le_bytes(timers)).to_le_bytes();
    registers.apply(bus, |calculator, _| calculator.timer_random(timers))?;
    bus.ram.set_array(map::RND_SEED, registers.accumulator.to_stored());
    Ok(())
}

pub fn joystick(console: &mut Console, sensed: &mut Sensed) -> Flow {
    let Console { bus, registers, observer, .. } = console;
    catch_up(bus)?;
    let index = usize::from(registers.take(bus, Calculator::byte)?).wrapping_sub(1);
    let port = *[Port::One, Port::Two].get(index).ok_or(Error::IllegalQuantity)?;
    sensed.sticks[index] = Some(bus.ted.clock.frames());
    let number = joy_number(!bus.ted.matrix.latch(!(1 << port.row())));
    registers.give_whole(bus, observer.sense(Sense::Joystick(port), number.into()) as u8);
    Ok(())
}

/// What JOY makes of the wires that a stick has closed.
pub fn joy_number(closed: u8) -> u8 {
    DIRECTIONS[usize::from(closed & 15)] | u8::from(closed & FIRE_WIRES != 0) << 7
}
