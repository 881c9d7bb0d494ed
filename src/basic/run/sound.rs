//! SOUND and VOL. The interrupt counts each note down, and ends it.

use super::ring::Ring;
use super::{Effect, Flow, Observer, catch_up, sleep, trap};
use crate::bus::Bus;
use crate::cost::statements as cost;
use crate::error::{Error, Result, require};
use crate::kernal::interrupt;
use crate::ted::registers as reg;

const HIGHEST_NOTE: u16 = 1023;

pub fn check_frequency(arguments: &Ring<u16>) -> Result<()> {
    require(arguments.peek::<1>()[0] <= HIGHEST_NOTE, Error::IllegalQuantity)
}

/// Waits for the voice's last note to end, unless the new one has no duration.
pub fn play(bus: &mut Bus, arguments: &mut Ring<u16>, observer: &mut dyn Observer) -> Flow {
    catch_up(bus)?;
    let [voice, frequency, duration] = arguments.peek();
    let timer = u16::from(voice > 1);
    if duration > 0 {
        trap::check_stop_key(&bus.ram)?;
        if interrupt::sound_timer(&bus.ram, timer) != 0 {
            return sleep(bus);
        }
        bus.spend(cost::SOUND_DURATION);
    }
    arguments.pop_all::<3>();
    observer.effect(Effect::Sound { voice: voice as u8, frequency, duration });
    interrupt::set_sound_timer(&mut bus.ram, timer, duration.max(1).wrapping_neg());
    let [low, high] = frequency.to_le_bytes();
    let (low_register, high_register, switch) = match voice {
        1 => (reg::VOICE_1_LOW, reg::BITMAP_BASE, reg::VOICE_1_ON),
        2 => (reg::VOICE_2_LOW, reg::VOICE_2_HIGH, reg::VOICE_1_ON << 1),
        _ => (reg::VOICE_2_LOW, reg::VOICE_2_HIGH, reg::VOICE_1_ON << 2),
    };
    bus.ted.set(low_register, low);
    bus.ted.set_bits(high_register, reg::FREQUENCY_HIGH, high);
    bus.ted.set_bits(reg::SOUND_CONTROL, 0, switch);
    Ok(())
}

pub fn set_volume(bus: &mut Bus, arguments: &mut Ring<u16>, observer: &mut dyn Observer) -> Flow {
    catch_up(bus)?;
    let volume = arguments.pop() as u8;
    observer.effect(Effect::Volume(volume));
    bus.ted.set_bits(reg::SOUND_CONTROL, reg::VOLUME, volume);
    Ok(())
}
