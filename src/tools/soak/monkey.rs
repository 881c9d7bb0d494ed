//! The player. Its moves are random, but it plays in a manner that it inherits from the game that
//! it goes on from, so manners that get somewhere spread.

use fastrand::Rng;

use super::Soak;
use super::chance::pick;
use super::game::{Act, Game};
use super::gauges::digest;
use super::levers::Control;
use super::outline::Outline;
use super::rehearsal;
use super::vocabulary::Vocabulary;
use super::watcher::Heard;
use crate::syntax::Form;
use crate::ted::{Key, Port, Stick};
use crate::token;
use crate::tools::script::{HIGHEST_SEED, JIFFIES_PER_DAY};

const DRAWS_FOR_ALL: u32 = 10;
const STRAIGHT: [Stick; 4] = [Stick::UP, Stick::DOWN, Stick::LEFT, Stick::RIGHT];
pub const AT_REST: [Act; 3] =
    [Act::Stick(Port::One, Stick::NONE), Act::Stick(Port::Two, Stick::NONE), Act::Hold(None)];

/// Each share is in sixteenths.
#[derive(Clone, Copy)]
pub struct Manner {
    /// A move is held for up to two to the power of this many beats.
    patience: u8,
    /// The share of moves that leave the controls alone.
    resting: u8,
    /// The share that are made on the keyboard, if the program reads a stick too.
    typing: u8,
    /// The share of keys that are the last one again.
    repeating: u8,
    /// The share of keys and answers that are tried on a copy of the machine first.
    rehearsing: u8,
    /// Controls that this player avoids, by their digests. Some always keep off the key that quits.
    shunned: u64,
    /// It keeps to the keys that are known to play the game.
    is_brisk: bool,
    /// What the program was listening to.
    pub heard: Heard,
}

impl Manner {
    pub fn any(rng: &mut Rng) -> Self {
        let masks = [0, rng.u64(..) & rng.u64(..), rng.u64(..)];
        Self {
            patience: pick(rng, &[0, 1, 2, 2, 3, 3, 4, 5, 6]),
            resting: pick(rng, &[0, 0, 2, 2, 4, 8, 14, 16]),
            typing: pick(rng, &[0, 1, 4, 8, 15]),
            repeating: pick(rng, &[0, 0, 8, 13]),
            rehearsing: pick(rng, &[0, 0, 1, 4, 16]),
            shunned: pick(rng, &masks),
            is_brisk: false,
            heard: Heard::default(),
        }
    }

    /// One that tries every control, and holds each for up to two to the power of `patience` beats.
    pub fn brisk(self, patience: u8) -> Self {
        Self {
            patience,
            resting: 2,
            repeating: 0,
            shunned: 0,
            rehearsing: 0,
            is_brisk: true,
            ..self
        }
    }

    pub fn varied(mut self, rng: &mut Rng) -> Self {
        self.is_brisk &= rng.bool();
        let other = Self::any(rng);
        match rng.u8(..8) {
            0 | 1 => Self { heard: self.heard, ..other },
            2 => Self { patience: other.patience, ..self },
            3 => Self { resting: other.resting, repeating: other.repeating, ..self },
            4 => Self {
                shunned: other.shunned,
                typing: other.typing,
                rehearsing: other.rehearsing,
                ..self
            },
            _ => self,
        }
    }
}

pub struct Monkey<'a> {
    pub rng: Rng,
    pub manner: Manner,
    vocabulary: &'a Vocabulary,
    outline: &'a Outline,
    /// The branch that it is trying to open.
    pub aim: Option<usize>,
    last_key: Option<u8>,
    /// The line that its last move typed, if any.
    pub last_line: Option<Vec<u8>>,
    /// The words that its rehearsals have heard the program look for, each with its place in a line.
    pub words_heard: Vec<(usize, Vec<u8>)>,
    /// What its rehearsals have cost.
    pub effort: u64,
}

impl<'a> Monkey<'a> {
    pub fn new(rng: Rng, manner: Manner, soak: &'a Soak) -> Self {
        let (vocabulary, outline) = (&soak.vocabulary, &soak.subject.outline);
        Self {
            rng,
            manner,
            vocabulary,
            outline,
            aim: None,
            last_key: None,
            last_line: None,
            words_heard: Vec::new(),
            effort: 0,
        }
    }

    /// A real machine has been on for a while when RUN is typed, which `rnd(-ti)` relies on.
    pub fn switch_on(&mut self) -> [Act; 2] {
        [self.seed(), Act::Clock(self.rng.u32(0..JIFFIES_PER_DAY / 24))]
    }

    pub fn seed(&mut self) -> Act {
        Act::Seed(self.rng.u32(1..=HIGHEST_SEED))
    }

    /// How many moves it makes without getting anywhere.
    pub fn stamina(&mut self) -> u32 {
        (4 << self.rng.u8(0..4) >> self.manner.patience.saturating_sub(5)).max(1)
    }

    /// What to do now, and for how many beats. The program is in the outline's `statement`.
    pub fn decide(
        &mut self,
        game: &Game,
        heard: Heard,
        statement: usize,
        prompt: i64,
    ) -> (Control, u32) {
        let hold = self.rng.u32(1..=1 << self.manner.patience);
        self.last_line = None;
        let reads_stick = heard.sticks.contains(&true);
        let is_at_keyboard =
            (heard.typing || heard.matrix) && (!reads_stick || self.chance(self.manner.typing));
        if game.is_waiting() {
            (Some(self.answer(game, statement, prompt)), 1)
        } else if !heard.is_anything() || heard.waiting {
            // A key that is typed ahead would get into the next answer.
            (None, 1)
        } else if self.chance(self.manner.resting) {
            (None, hold)
        } else if !is_at_keyboard {
            let port = if heard.sticks == [true; 2] { self.rng.bool() } else { heard.sticks[1] };
            let port = if port { Port::Two } else { Port::One };
            (Some(Act::Stick(port, self.choose(Self::stick).unwrap_or_default())), hold)
        } else if heard.matrix && (!heard.typing || self.manner.is_brisk || self.rng.u8(..4) != 0) {
            (self.choose(Self::matrix_key).map(|key| Act::Hold(Some(key))), hold + 1)
        } else if !game.has_keys_waiting() {
            (self.typing(game), hold)
        } else {
            (None, hold)
        }
    }

    /// Each that is known to do something, and now and then one more at random. For an INPUT, it
    /// is a few random lines.
    pub fn every_control(&mut self, game: &Game, statement: usize, prompt: i64) -> Vec<Control> {
        let heard = self.manner.heard;
        let is_input =
            self.outline.entries.get(statement).is_some_and(|it| it.is_one_of(&[token::INPUT]));
        let mut acts: Vec<Act> = match heard.sticks {
            _ if is_input => Vec::new(),
            [one, two] if (one || two) && !game.is_waiting() => {
                let port = if one { Port::One } else { Port::Two };
                STRAIGHT.into_iter().chain([Stick::FIRE]).map(|it| Act::Stick(port, it)).collect()
            }
            _ => self.vocabulary.known_controls(heard.matrix && !game.is_waiting()),
        };
        self.manner.is_brisk = false;
        for _ in 0..if acts.is_empty() { DRAWS_FOR_ALL } else { u32::from(self.rng.u8(..4) == 0) } {
            let drawn = self.decide(game, heard, statement, prompt).0;
            acts.extend(drawn.filter(|it| !acts.contains(it)));
        }
        acts.into_iter().map(Some).collect()
    }

    pub fn chance(&mut self, sixteenths: u8) -> bool {
        self.rng.u8(..16) < sixteenths
    }

    /// Draws until it comes to a control that it does not shun.
    fn choose<T: std::hash::Hash>(&mut self, draw: impl Fn(&mut Self) -> T) -> Option<T> {
        let shunned = self.manner.shunned;
        (0..4).map(|_| draw(self)).find(|control| shunned >> (digest(control) & 63) & 1 == 0)
    }

    fn stick(&mut self) -> Stick {
        let rng = &mut self.rng;
        let direction = match rng.u8(..8) {
            0 => return Stick::FIRE,
            1 => pick(rng, &STRAIGHT[..2]) | pick(rng, &STRAIGHT[2..]),
            _ => pick(rng, &STRAIGHT),
        };
        if rng.u8(..5) == 0 { direction | Stick::FIRE } else { direction }
    }

    fn matrix_key(&mut self) -> Key {
        self.vocabulary.matrix_key(&mut self.rng, self.manner.is_brisk)
    }

    /// Something for a program that waits for it.
    fn answer(&mut self, game: &Game, statement: usize, prompt: i64) -> Act {
        match self.outline.entries.get(statement).map(|entry| &entry.statement.form) {
            Some(Form::Input { targets, .. }) => {
                if let Some(aim) = self.aim.filter(|_| self.rng.u8(..8) == 0)
                    && let Some(line) = self.vocabulary.approach(&mut self.rng, aim)
                {
                    return self.line(game, line);
                }
                if self.chance(14)
                    && let Some(known) = self.vocabulary.repertoire.draw(
                        &mut self.rng,
                        prompt,
                        &self.vocabulary.sought,
                    )
                {
                    return self.enter(known);
                }
                let answer = self.vocabulary.answer(&mut self.rng, targets, game);
                self.line(game, answer)
            }
            // It may be an INPUT of a program that was loaded later.
            None if self.rng.bool() => self.words(game),
            _ => self.typing(game).unwrap_or_else(|| Act::Type([self.key()].into())),
        }
    }

    fn typing(&mut self, game: &Game) -> Option<Act> {
        if self.vocabulary.builds_words && self.chance(self.manner.typing) {
            return Some(self.words(game));
        }
        let repeats = self.chance(self.manner.repeating);
        let mut key = match self.last_key {
            Some(key) if repeats => key,
            _ => self.choose(Self::key)?,
        };
        if self.chance(self.manner.rehearsing) {
            let keys = rehearsal::improve(game, vec![key], false, self);
            key = keys.first().copied().unwrap_or(key);
        }
        self.last_key = Some(key);
        Some(Act::Type([key].into()))
    }

    fn key(&mut self) -> u8 {
        self.vocabulary.key(&mut self.rng, self.manner.is_brisk)
    }

    fn words(&mut self, game: &Game) -> Act {
        let words = self.vocabulary.phrase(&mut self.rng, game);
        self.line(game, words)
    }

    fn line(&mut self, game: &Game, mut text: Vec<u8>) -> Act {
        let is_rehearsed = self.chance(self.manner.rehearsing + 3);
        for _ in 0..if is_rehearsed { pick(&mut self.rng, &[1, 2, 2, 3]) } else { 0 } {
            text = rehearsal::improve(game, text, true, self);
        }
        self.enter(text)
    }

    fn enter(&mut self, mut text: Vec<u8>) -> Act {
        // The screen editor works hard for each key.
        self.effort += 10 * (2 + text.len() as u64);
        self.last_line = Some(text.clone());
        text.push(b'\r');
        Act::Type(text.into())
    }

    pub fn vocabulary(&self) -> &'a Vocabulary {
        self.vocabulary
    }
}
