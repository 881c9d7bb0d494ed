//! The two television standards. Every figure in which a PAL and an NTSC machine differ is here.

use serde::{Deserialize, Serialize};

use super::palette;

/// The television that a machine was built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Standard {
    /// As sold in Europe: 312 raster lines, and 49.86 frames a second.
    #[default]
    Pal,
    /// As sold in America: 262 raster lines, and 59.92 frames a second.
    Ntsc,
}

/// A raster line takes as many of the TED's ticks in either standard.
pub const TICKS_PER_LINE: u16 = 57;

impl Standard {
    /// How many frames the machine shows in a second.
    pub const fn frames_per_second(self) -> f64 {
        self.ticks_per_second() / self.ticks_per_frame() as f64
    }

    /// The red, green and blue of a TED colour. Bit 7 is ignored, as it is by the chip.
    pub fn rgb(self, colour: u8) -> [u8; 3] {
        let palette = match self {
            Self::Pal => &palette::PAL,
            Self::Ntsc => &palette::NTSC,
        };
        let [_, red, green, blue] = palette[usize::from(colour & 0x7f)].to_be_bytes();
        [red, green, blue]
    }

    /// `PAL` or `NTSC`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pal => "PAL",
            Self::Ntsc => "NTSC",
        }
    }

    /// The crystal runs at four times the colour carrier, and the TED divides it.
    pub(crate) const fn ticks_per_second(self) -> f64 {
        match self {
            Self::Pal => 17_734_475.0 / 20.0,
            Self::Ntsc => 14_318_180.0 / 16.0,
        }
    }

    pub(crate) const fn lines(self) -> u16 {
        match self {
            Self::Pal => 312,
            Self::Ntsc => 262,
        }
    }

    pub(crate) const fn ticks_per_frame(self) -> u16 {
        TICKS_PER_LINE * self.lines()
    }

    /// TI counts sixtieths, so a machine that shows fifty frames a second adds one to every five.
    #[inline(always)]
    pub(crate) const fn adds_jiffies(self) -> bool {
        matches!(self, Self::Pal)
    }

    /// The bit of $FF07 that the KERNAL sets to suit the crystal.
    pub(crate) const fn control_bit(self) -> u8 {
        match self {
            Self::Pal => 0,
            Self::Ntsc => super::registers::NTSC,
        }
    }

    /// The byte at $FF80, by whose bit 7 programs tell the two apart.
    pub(crate) const fn kernal_version(self) -> u8 {
        match self {
            Self::Pal => 0x85,
            Self::Ntsc => 0x05,
        }
    }
}
