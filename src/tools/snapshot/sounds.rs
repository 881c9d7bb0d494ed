//! The sounds that a program plays, as the statements that play them. No times are kept, so an
//! edit that only changes the pace leaves them as they were.

use std::ops::RangeInclusive;

use super::{Layer, SOUNDS};
use crate::machine::Effect;
use crate::ted::registers::{BASE, BITMAP_BASE, VOICE_1_LOW};

/// After so many in one snapshot, the rest are only counted and summed.
const MOST_LISTED: usize = 1000;
/// The last of them holds two bits of voice 1's frequency.
const REGISTERS: RangeInclusive<u16> = BASE + VOICE_1_LOW as u16..=BASE + BITMAP_BASE as u16;

#[derive(Clone, Default)]
pub struct Sounds {
    listed: Vec<String>,
    unlisted: u64,
    checksum: crc32fast::Hasher,
}

impl Sounds {
    pub fn hear(&mut self, effect: Effect) {
        let sound = match effect {
            Effect::Sound { voice, frequency, duration } => {
                format!("sound {voice},{frequency},{duration}")
            }
            Effect::Volume(volume) => format!("vol {volume}"),
            Effect::Poke { address, byte } if REGISTERS.contains(&address) => {
                format!("poke {address},{byte}")
            }
            _ => return,
        };
        if self.listed.len() < MOST_LISTED {
            self.listed.push(sound);
        } else {
            self.unlisted += 1;
            self.checksum.update(sound.as_bytes());
        }
    }

    pub(super) fn into_layer(self) -> Layer {
        let numbered = (1u32..).map(|number| number.to_string()).zip(self.listed);
        let rest =
            format!("{} more, with checksum {:08x}", self.unlisted, self.checksum.finalize());
        let rest = (self.unlisted > 0).then(|| ("and".into(), rest));
        Layer { name: SOUNDS.into(), rows: numbered.chain(rest).collect() }
    }
}
