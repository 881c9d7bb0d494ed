//! The name of a variable: two characters and a type.

use serde::{Deserialize, Serialize};

/// The top bits of a name's two stored bytes, the first byte's being bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Float,
    Function,
    String,
    Integer,
}

/// Packed small, so that it is quick to look up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(u16);

impl Name {
    pub const TI: Self = Self::new(*b"TI", Kind::Float);
    pub const TI_STRING: Self = Self::new(*b"TI", Kind::String);
    pub const ST: Self = Self::new(*b"ST", Kind::Float);
    pub const DS: Self = Self::new(*b"DS", Kind::Float);
    pub const DS_STRING: Self = Self::new(*b"DS", Kind::String);
    pub const ER: Self = Self::new(*b"ER", Kind::Float);
    pub const EL: Self = Self::new(*b"EL", Kind::Float);

    /// A capital, then a capital, a digit or 0. Their low six bits tell all those apart.
    pub const fn new([first, second]: [u8; 2], kind: Kind) -> Self {
        Self((first as u16 & 0x1F) << 8 | (second as u16 & 0x3F) << 2 | kind as u16)
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self(self.0 & !3 | kind as u16)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.0 & 3 {
            0 => Kind::Float,
            1 => Kind::Function,
            2 => Kind::String,
            _ => Kind::Integer,
        }
    }

    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0
    }

    /// The two bytes that start its entry in RAM.
    pub fn stored(self) -> [u8; 2] {
        let (first, second) = ((self.0 >> 8) as u8 | 0x40, (self.0 >> 2) as u8 & 0x3F);
        let second = if (1..=26).contains(&second) { second | 0x40 } else { second };
        [first | (self.0 as u8) << 7, second | (self.0 as u8 & 2) << 6]
    }

    /// Whether the machine supplies its value, so that it can never be created.
    pub fn is_reserved(self) -> bool {
        [Self::TI, Self::TI_STRING, Self::ST, Self::DS, Self::DS_STRING, Self::ER, Self::EL]
            .contains(&self)
    }
}

impl Kind {
    pub fn of_stored([first, second]: [u8; 2]) -> Self {
        Name(u16::from(first >> 7 | second >> 7 << 1)).kind()
    }

    /// The bytes that one element of an array takes.
    #[inline(always)]
    pub fn size(self) -> u16 {
        static SIZES: [u16; 4] = [5, 5, 3, 2];
        SIZES[self as usize]
    }
}
