//! The random player. It never touches STOP or the modifier keys, which would halt or pause a game.

use fastrand::Rng;

use crate::formats::Program;
use crate::machine::{Machine, Status};
use crate::ted::{Key, Port, Stick};
use crate::tools::script::{Action, HIGHEST_SEED, JIFFIES_PER_DAY};

/// Letters, digits, signs, Space, Return, Delete and the cursor keys.
const KEYS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-*/=@.,:; \r\x14\x11\x91\x1d\x9d";
/// What an INPUT is least likely to expect.
const ODD_ANSWERS: [&str; 8] = ["", "0", "-1", "0.5", "256", "99999", "Y", "N"];
/// A string this short may be the keys that the program looks for, as in `instr("wasd",k$)`.
const LONGEST_HINT: usize = 6;

pub struct Monkey<'a> {
    rng: Rng,
    hints: &'a [u8],
    /// Some players fidget and others hold still: the most frames between two moves.
    patience: u64,
    /// The share of moves that are made on the keyboard.
    typing: f32,
    held: Option<Key>,
}

/// The keys that are worth pressing most often.
pub fn hints(program: &Program) -> Vec<u8> {
    let strings =
        program.lines().flat_map(|line| line.body.split(|&byte| byte == b'"').skip(1).step_by(2));
    let keys = strings.filter(|string| string.len() <= LONGEST_HINT).flatten().chain(b" \r");
    let mut keys: Vec<u8> = keys.copied().filter(|key| KEYS.contains(key)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

impl<'a> Monkey<'a> {
    pub fn new(seed: u64, hints: &'a [u8]) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (patience, typing) = (8 << rng.u8(0..5), [0.05, 0.3, 0.8][usize::from(rng.u8(0..3))]);
        Self { rng, hints, patience, typing, held: None }
    }

    /// A real machine has been on for a while when RUN is typed, which `rnd(-ti)` relies on.
    pub fn switch_on(&mut self) -> Vec<Action> {
        let jiffies = self.rng.u32(0..JIFFIES_PER_DAY / 24);
        vec![Action::Seed(self.rng.u32(1..=HIGHEST_SEED)), Action::Clock(jiffies)]
    }

    /// How many frames pass before the next move.
    pub fn pause(&mut self) -> u64 {
        self.rng.u64(2..=self.patience)
    }

    pub fn act(&mut self, machine: &Machine) -> Vec<Action> {
        let release = self.held.take().map(|key| Action::Key(key, false));
        let read = machine.sensed().sticks.map(|frame| frame.is_some());
        // A stick types keys too, which only muddles the script of a game that never asks JOY.
        let typing = if read.contains(&true) { self.typing } else { self.typing.max(0.8) };
        let action = if machine.status() == Status::Idle && self.rng.bool() {
            Some(Action::Type(self.answer()))
        } else if machine.status() == Status::Idle || self.rng.f32() < typing {
            let code = self.key();
            self.held = Key::for_code(code).map(|(key, _)| key).filter(|_| release.is_none());
            self.held.map(|key| Action::Key(key, true))
        } else {
            let is_second = if read[0] == read[1] { self.rng.bool() } else { read[1] };
            Some(Action::Joystick(if is_second { Port::Two } else { Port::One }, self.stick()))
        };
        release.into_iter().chain(action).collect()
    }

    /// An index is drawn as a `u32`, so that a seed plays the same game on every kind of host.
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    fn key(&mut self) -> u8 {
        let keys = if self.rng.bool() { self.hints } else { KEYS };
        self.pick(keys)
    }

    fn stick(&mut self) -> Stick {
        let parts =
            [[Stick::UP, Stick::DOWN], [Stick::LEFT, Stick::RIGHT], [Stick::FIRE, Stick::NONE]];
        let mut part =
            |[one, other]: [Stick; 2]| self.pick(&[one, other, Stick::NONE, Stick::NONE]);
        part(parts[0]) | part(parts[1]) | part(parts[2])
    }

    /// A line for INPUT.
    fn answer(&mut self) -> Vec<u8> {
        let mut answer = match self.rng.u8(0..4) {
            0 => self.pick(&ODD_ANSWERS).into(),
            1 => self.rng.u8(0..10).to_string().into(),
            2 => self.rng.u8(0..=100).to_string().into(),
            _ => (0..self.rng.u8(1..8)).map(|_| self.key()).collect::<Vec<u8>>(),
        };
        answer.push(b'\r');
        answer
    }
}
