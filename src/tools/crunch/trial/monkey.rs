//! Generated play. It answers each read as it comes, so a game goes the same at any pace.

use fastrand::Rng;

use crate::formats::Program;
use crate::machine::Sense;
use crate::memory::map;
use crate::ted::registers;

const KEY_LATCH: u16 = registers::BASE + registers::KEY_LATCH as u16;
const NO_KEY: u32 = 64;
const FIRE: u32 = 128;
/// Return, space, the cursor keys, and the usual answers.
const USUAL_KEYS: &[u8] = b"\r \x11\x1d\x91\x9dYN0123456789";

pub struct Monkey {
    random: Rng,
    /// The program's short strings, which are likely to be what it waits for.
    words: Vec<Vec<u8>>,
    /// What is held, as a number that each sense makes its own use of, and for how many reads more.
    held: (u32, u32),
    /// Whether the program has looked for a player at all.
    pub is_wanted: bool,
}

impl Monkey {
    pub fn new(program: &Program, seed: u64) -> Self {
        let strings = program
            .lines()
            .flat_map(|line| line.body.split(|&byte| byte == b'"').skip(1).step_by(2));
        let words = strings.filter(|text| (1..=10).contains(&text.len())).map(Vec::from).collect();
        Self { random: Rng::with_seed(seed), words, held: (0, 0), is_wanted: false }
    }

    pub fn sense(&mut self, sense: Sense, value: u32) -> u32 {
        let value = match sense {
            Sense::Joystick(_) => {
                let held = self.hold();
                let direction =
                    [0, 0, 1, 1, 3, 3, 3, 5, 5, 7, 7, 7, 2, 4, 6, 8][held as usize % 16];
                direction | if held & 0x30 == 0 { FIRE } else { 0 }
            }
            Sense::Key if value == 0 && self.random.u8(..3) == 0 => self.key().into(),
            Sense::Key => value,
            Sense::Memory(map::KEY_HELD | map::KEY_ACCEPTED) => (self.hold() % 80).min(NO_KEY),
            Sense::Memory(map::KEY_COUNT | map::MODIFIERS) => self.hold() % 2,
            Sense::Memory(KEY_LATCH) => !(1 << (self.hold() % 12)) & 0xFF,
            _ => return value,
        };
        self.is_wanted = true;
        value
    }

    /// A line for INPUT.
    pub fn reply(&mut self) -> Vec<u8> {
        self.is_wanted = true;
        let is_plain = |word: &&Vec<u8>| word.iter().all(|byte| matches!(byte, b' '..=b'Z'));
        let word =
            pick(&mut self.random, &self.words).filter(is_plain).filter(|_| self.random.bool());
        let most = if self.random.bool() { 10 } else { 1000 };
        [word.cloned().unwrap_or_else(|| self.random.u32(..most).to_string().into()), b"\r".into()]
            .concat()
    }

    fn hold(&mut self) -> u32 {
        if self.held.1 == 0 {
            self.held = (self.random.u32(..), self.random.u32(1..16));
        }
        self.held.1 -= 1;
        self.held.0
    }

    fn key(&mut self) -> u8 {
        let own = pick(&mut self.random, &self.words).and_then(|word| pick(&mut self.random, word));
        match (self.random.u8(..4), own) {
            (0 | 1, Some(&own)) => own,
            (2, _) => self.random.u8(b'A'..=b'Z'),
            _ => USUAL_KEYS[self.random.u8(..USUAL_KEYS.len() as u8) as usize],
        }
    }
}

/// By 32 bits, so that it is the same in a browser.
fn pick<'a, T>(random: &mut Rng, all: &'a [T]) -> Option<&'a T> {
    all.get(random.u32(..all.len().max(1) as u32) as usize)
}
