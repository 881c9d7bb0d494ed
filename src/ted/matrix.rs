//! The keyboard's 8 x 8 matrix, and the two joysticks that share its wires.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

#[rustfmt::skip]
const NAMES: [&str; 64] = [
    "delete", "return", "pound", "help", "f1", "f2", "f3", "@",
    "3", "w", "a", "4", "z", "s", "e", "shift",
    "5", "r", "d", "6", "c", "f", "t", "x",
    "7", "y", "g", "8", "b", "h", "u", "v",
    "9", "i", "j", "0", "m", "k", "o", "n",
    "down", "p", "l", "up", ".", ":", "-", ",",
    "left", "*", ";", "right", "esc", "=", "+", "/",
    "1", "home", "ctrl", "2", "space", "commodore", "q", "stop",
];

/// What each key types: plain, with Shift, with Commodore and with Ctrl. Zero is nothing.
#[rustfmt::skip]
const CODES: [[u8; 4]; 64] = [
    [20, 148, 148, 0], [13, 141, 141, 0], [92, 169, 168, 28], [140, 136, 136, 0],
    [133, 138, 138, 0], [137, 135, 135, 0], [134, 139, 139, 0], [64, 186, 164, 0],
    [51, 35, 150, 28], [87, 215, 179, 23], [65, 193, 176, 1], [52, 36, 151, 159],
    [90, 218, 173, 26], [83, 211, 174, 19], [69, 197, 177, 5], [0; 4],
    [53, 37, 152, 156], [82, 210, 178, 18], [68, 196, 172, 4], [54, 38, 153, 30],
    [67, 195, 188, 3], [70, 198, 187, 6], [84, 212, 163, 20], [88, 216, 189, 24],
    [55, 39, 154, 31], [89, 217, 183, 25], [71, 199, 165, 7], [56, 40, 155, 158],
    [66, 194, 191, 2], [72, 200, 180, 8], [85, 213, 184, 21], [86, 214, 190, 22],
    [57, 41, 41, 18], [73, 201, 162, 9], [74, 202, 181, 10], [48, 94, 48, 146],
    [77, 205, 167, 13], [75, 203, 161, 11], [79, 207, 185, 15], [78, 206, 170, 14],
    [17, 17, 17, 0], [80, 208, 175, 16], [76, 204, 182, 12], [145, 145, 145, 0],
    [46, 62, 62, 132], [58, 91, 91, 27], [45, 221, 220, 0], [44, 60, 60, 130],
    [157, 157, 157, 0], [42, 192, 223, 0], [59, 93, 93, 29], [29, 29, 29, 0],
    [27, 27, 27, 27], [61, 95, 222, 6], [43, 219, 166, 0], [47, 63, 63, 0],
    [49, 33, 129, 144], [19, 147, 147, 0], [0; 4], [50, 34, 149, 5],
    [32, 160, 160, 0], [0; 4], [81, 209, 171, 17], [3, 131, 131, 0],
];

const MODIFIERS: [Option<Key>; 4] = [None, Some(Key::SHIFT), Some(Key::COMMODORE), Some(Key::CTRL)];

/// One of the 64 keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) u8);

impl Key {
    pub(crate) const SHIFT: Self = Self(15);
    pub(crate) const CTRL: Self = Self(58);
    pub(crate) const COMMODORE: Self = Self(61);
    pub(crate) const STOP: Self = Self(63);

    /// The key with this letter, digit or sign on it, or one of `delete return pound help f1 f2
    /// f3 shift down up left right esc home ctrl space commodore stop`.
    pub fn named(name: &str) -> Option<Self> {
        let number = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self(number as u8))
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// The key, and the modifier if any, that types a PETSCII code.
    pub(crate) fn for_code(code: u8) -> Option<(Self, Option<Self>)> {
        MODIFIERS.into_iter().find_map(|modifier| {
            let key = (0..64).map(Self).find(|key| key.code(modifier) == Some(code))?;
            Some((key, modifier))
        })
    }

    pub(crate) fn code(self, modifier: Option<Self>) -> Option<u8> {
        let column = MODIFIERS.iter().position(|&known| known == modifier)?;
        Some(CODES[usize::from(self.0)][column]).filter(|&code| code != 0)
    }

    /// Its bit in a set of keys.
    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// A joystick socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Port {
    /// The stick that `JOY(1)` reads.
    One,
    /// The stick that `JOY(2)` reads.
    Two,
}

/// A joystick's position: `Stick::UP | Stick::FIRE`, say. The default is centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stick(pub(crate) u8);

impl Stick {
    /// Centred, with the button up.
    pub const NONE: Self = Self(0);
    /// Pushed up.
    pub const UP: Self = Self(1);
    /// Pulled down.
    pub const DOWN: Self = Self(2);
    /// Pushed left.
    pub const LEFT: Self = Self(4);
    /// Pushed right.
    pub const RIGHT: Self = Self(8);
    /// The button.
    pub const FIRE: Self = Self(16);

    pub(crate) fn contains(self, part: Self) -> bool {
        self.0 & part.0 == part.0
    }
}

impl BitOr for Stick {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Port {
    /// The bit that is written as 0 to select this stick, which is also its row of keys.
    pub(crate) fn row(self) -> u8 {
        match self {
            Self::One => 2,
            Self::Two => 1,
        }
    }

    fn fire_wire(self) -> u8 {
        match self {
            Self::One => 0x40,
            Self::Two => 0x80,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Matrix {
    keys: u64,
    /// The sticks' wires, laid out as the keys that they share them with.
    sticks: u64,
    /// The latch at $FD30: a zero bit selects a row of keys.
    pub row_select: u8,
    /// What was last written to $FF08: a zero bit selects a stick.
    pub stick_select: u8,
}

impl Matrix {
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.keys = self.keys & !key.bit() | if down { key.bit() } else { 0 };
    }

    pub fn set_stick(&mut self, port: Port, stick: Stick) {
        let fire = if stick.contains(Stick::FIRE) { port.fire_wire() } else { 0 };
        let shift = 8 * port.row();
        self.sticks = self.sticks & !(0xFF << shift) | u64::from(stick.0 & 15 | fire) << shift;
    }

    /// What the keyboard scan finds. It selects sticks and rows alike, so sticks type keys.
    #[inline]
    pub fn scan(&self) -> u64 {
        self.keys | self.sticks
    }

    /// What the TED latches when `stick_select` is written to it: a zero for each closed switch.
    pub fn latch(&self, stick_select: u8) -> u8 {
        let selected = |switches: u64, select: u8| {
            let rows = switches.to_le_bytes().into_iter().enumerate();
            rows.filter(|(row, _)| select >> row & 1 == 0).fold(0, |all, (_, row)| all | row)
        };
        !(selected(self.keys, self.row_select) | selected(self.sticks, stick_select))
    }
}
