//! A machine with one of the bundled games in it, and a player's hands and eyes.

use plus4::{Key, Machine, Model, Port, Program, Status, Stick, Value};

pub const FRAMES_PER_SECOND: f64 = 49.861;
const SCREEN: u16 = 3072;
const ATTRIBUTES: u16 = 2048;
const CURRENT_LINE: u16 = 57;

pub fn listing(game: &str) -> String {
    std::fs::read_to_string(format!("{}/programs/{game}.bas", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The most keys that a line of the game takes to type, when each name in braces is one key.
pub fn longest_line(game: &str) -> usize {
    let keys = |piece: &str| match piece.split_once('}') {
        Some((name, rest)) => name.split(' ').next().unwrap().parse().unwrap_or(1) + rest.len(),
        None => piece.len(),
    };
    listing(game).lines().map(|line| line.split('{').map(keys).sum()).max().unwrap()
}

#[derive(Clone)]
pub struct Rig {
    pub machine: Machine,
}

impl Rig {
    pub fn load(game: &str, model: Model) -> Self {
        Self::from_listing(&listing(game), model)
    }

    pub fn from_listing(listing: &str, model: Model) -> Self {
        let program = Program::from_listing(listing).unwrap();
        let mut machine = Machine::new(model);
        machine.load(&program).unwrap();
        Self { machine }
    }

    /// Any BASIC error fails the test.
    pub fn frames(&mut self, count: u64) {
        for _ in 0..count {
            let status = self.machine.run_frame();
            assert!(self.machine.fault().is_none(), "{}", self.machine.fault().unwrap());
            assert_ne!(status, Status::Halted);
        }
    }

    pub fn seconds(&mut self, seconds: f64) {
        self.frames((seconds * FRAMES_PER_SECOND).round() as u64);
    }

    /// Looks after every frame, and fails if `done` has not come true within `seconds`.
    #[track_caller]
    pub fn until(&mut self, seconds: f64, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..(seconds * FRAMES_PER_SECOND) as u64 {
            if done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("still waiting after {seconds} s:\n{}", self.machine.screen_text());
    }

    /// The number of the BASIC line that is running.
    pub fn line(&self) -> u16 {
        u16::from_le_bytes([CURRENT_LINE, CURRENT_LINE + 1].map(|at| self.machine.peek(at)))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.machine.screen_text().contains(text)
    }

    /// As in BASIC, a variable that does not exist yet is 0.
    pub fn get(&self, name: &str) -> f64 {
        match self.machine.variable(name) {
            Some(Value::Number(number)) => number,
            Some(_) => panic!("{name} is no number"),
            None => 0.0,
        }
    }

    #[track_caller]
    pub fn set(&mut self, name: &str, number: f64) {
        assert!(self.machine.set_variable(name, number), "cannot set {name} to {number}");
    }

    pub fn key(&mut self, name: &str, down: bool) {
        self.machine.set_key(Key::named(name).unwrap(), down);
    }

    pub fn tap(&mut self, name: &str) {
        self.key(name, true);
        self.frames(8);
        self.key(name, false);
        self.frames(2);
    }

    pub fn stick(&mut self, stick: Stick) {
        self.machine.set_joystick(Port::One, stick);
    }

    /// A cell's screen code and attribute.
    pub fn cell(&self, column: u16, row: u16) -> (u8, u8) {
        let offset = row * 40 + column;
        (self.machine.peek(SCREEN + offset), self.machine.peek(ATTRIBUTES + offset))
    }

    /// The screen as text, and then screen and colour RAM in hex.
    pub fn snapshot(&self) -> String {
        let hex = |base: u16| -> String {
            let byte = |offset| format!("{:02x}", self.machine.peek(base + offset));
            (0..25)
                .map(|row| (row * 40..row * 40 + 40).map(byte).collect::<String>() + "\n")
                .collect()
        };
        let text: String =
            self.machine.screen_text().lines().map(|row| format!("|{row}|\n")).collect();
        format!("{text}\ncodes\n{}\ncolours\n{}", hex(SCREEN), hex(ATTRIBUTES))
    }
}
