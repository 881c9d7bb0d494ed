//! What is worth typing: the keys, words and numbers in a program's text, the values of its
//! variables, and whatever has led to new code before.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;

use super::game::{Act, Game};
use super::outline::Outline;
use crate::basic::inspect::{self, Datum};
use crate::syntax::{Form, Kind, Node, Required, Variable};
use crate::ted::Key;
use crate::token;

/// Letters, digits, signs, Space, Return, Delete, Esc and the cursor keys.
const KEYS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-*/=@.,:; \r\x14\x1b\x11\x91\x1d\x9d";
/// What an INPUT is least likely to expect.
const ODD_ANSWERS: [&str; 8] = ["", "0", "-1", "0.5", "256", "99999", "Y", "N"];
/// No program knows these, so they get compared with every word that it does know.
const NONSENSE: [&str; 2] = ["QZJXV", "XKQWZ"];
/// A string this short may be the keys that the program looks for, as in `instr("wasd",k$)`.
const LONGEST_KEY_LIST: usize = 12;
const LONGEST_WORD: usize = 30;
const MOST_LEARNED: usize = 256;

pub enum Lesson {
    Control(Act),
    Answer(Vec<u8>),
    Favourite(Vec<u8>),
}

#[derive(Default)]
pub struct Vocabulary {
    keys: Vec<u8>,
    held_keys: Vec<Key>,
    words: Vec<Vec<u8>>,
    numbers: Vec<Vec<u8>>,
    /// The keys that have been seen to do something.
    controls: Vec<u8>,
    held_controls: Vec<Key>,
    /// Whole lines that have led to new code, and the latest that have led to a new stage.
    answers: Vec<Vec<u8>>,
    favourites: VecDeque<Vec<u8>>,
    /// Whether the program joins the keys that it GETs into a string.
    pub builds_words: bool,
}

/// An index is drawn as a `u32`, so that a seed plays the same game on every kind of host.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize].clone()
}

/// Whether a key types it without disturbing the screen editor.
pub fn is_plain(code: u8) -> bool {
    matches!(code, b' '..=b'_' | 0xC1..=0xDA)
}

pub fn spell(number: f64) -> Vec<u8> {
    let is_short = number.fract() == 0.0 && number.abs() < 1e9;
    if is_short { format!("{}", number + 0.0) } else { format!("{number:.8E}") }.into_bytes()
}

impl Vocabulary {
    pub fn of(outline: &Outline) -> Self {
        let mut keys = BTreeSet::from([b' ', b'\r']);
        let mut words = BTreeSet::from([b"Y".to_vec()]);
        let mut numbers = BTreeSet::from([b"1".to_vec()]);
        for entry in &outline.entries {
            let is_shown = entry.is_one_of(&[token::PRINT, token::CHAR]);
            let mut strings = Vec::new();
            for expression in entry.statement.expressions() {
                match &expression.node {
                    Node::String(text) => strings.push(text),
                    Node::Number(digits) if !entry.ways.is_empty() => {
                        numbers.insert(digits.iter().copied().filter(|&it| is_plain(it)).collect());
                    }
                    _ => {}
                }
            }
            if let Form::Data(items) = &entry.statement.form {
                strings.extend(items.iter().map(|item| &item.text));
            }
            for text in strings {
                let is_data = matches!(entry.statement.form, Form::Data(_));
                if !is_shown && text.len() <= if is_data { 1 } else { LONGEST_KEY_LIST } {
                    keys.extend(text.iter().filter(|&&code| can_be_typed(code)));
                }
                let parts = text.split(|code| !code.is_ascii_alphanumeric());
                let is_word = |word: &&[u8]| {
                    (1..=LONGEST_WORD).contains(&word.len()) && word.iter().all(|&it| is_plain(it))
                };
                let whole = Some(&text[..]).filter(|_| !is_shown);
                words.extend(parts.chain(whole).filter(is_word).map(<[u8]>::to_vec));
            }
        }
        let held_keys = keys.iter().filter_map(|&code| Some(Key::for_code(code)?.0));
        Self {
            held_keys: held_keys.filter(|&key| key != Key::STOP).collect(),
            keys: keys.into_iter().collect(),
            words: words.into_iter().collect(),
            numbers: numbers.into_iter().collect(),
            builds_words: builds_words(outline),
            ..Self::default()
        }
    }

    pub fn learn(&mut self, lesson: &Lesson) {
        fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
            if list.len() < MOST_LEARNED && !list.contains(&item) {
                list.push(item);
            }
        }
        match lesson {
            Lesson::Control(Act::Hold(Some(key))) => add(&mut self.held_controls, *key),
            Lesson::Control(Act::Type(keys)) => add(&mut self.controls, keys[0]),
            Lesson::Control(_) => {}
            Lesson::Answer(line) => add(&mut self.answers, line.clone()),
            Lesson::Favourite(line) => {
                self.favourites.truncate(MOST_LEARNED - 1);
                self.favourites.push_front(line.clone());
            }
        }
    }

    pub fn key(&self, rng: &mut Rng) -> u8 {
        let keys = match rng.u8(..16) {
            0 => KEYS,
            3.. if !self.controls.is_empty() => &self.controls,
            _ => &self.keys,
        };
        pick(rng, keys)
    }

    /// Any key but STOP, which is the last.
    pub fn matrix_key(&self, rng: &mut Rng) -> Key {
        match rng.u8(..16) {
            2.. if !self.held_controls.is_empty() => pick(rng, &self.held_controls),
            0 | 8.. => Key(rng.u8(..Key::STOP.0)),
            _ => pick(rng, &self.held_keys),
        }
    }

    /// A line for an INPUT of these variables.
    pub fn answer(&self, rng: &mut Rng, targets: &[Required<Variable>], game: &Game) -> Vec<u8> {
        match rng.u8(..8) {
            0 if !self.answers.is_empty() => return pick(rng, &self.answers),
            1..4 if !self.favourites.is_empty() => {
                return self.favourites[rng.u32(..self.favourites.len() as u32) as usize].clone();
            }
            _ => {}
        }
        let item = |target: &Required<Variable>| match target {
            _ if rng.u8(..16) == 0 => pick(rng, &ODD_ANSWERS).into(),
            Ok(variable) if variable.spelling.name.kind() == Kind::String => self.phrase(rng, game),
            _ => self.number(rng, game),
        };
        targets.iter().map(item).collect::<Vec<_>>().join(&b',')
    }

    pub fn phrase(&self, rng: &mut Rng, game: &Game) -> Vec<u8> {
        let word = |rng: &mut Rng| pick(rng, &self.words);
        match rng.u8(..16) {
            0..3 if !self.answers.is_empty() => pick(rng, &self.answers),
            3 | 4 if !self.answers.is_empty() => {
                let answer = pick(rng, &self.answers);
                let verb = answer.split(|&code| code == b' ').next().unwrap_or_default();
                [verb, NONSENSE[1].as_bytes()].join(&b' ')
            }
            5 => NONSENSE[0].into(),
            6 | 7 => NONSENSE.join(" ").into(),
            8 | 9 => [word(rng), word(rng)].join(&b' '),
            10 => self.number(rng, game),
            11 => (0..rng.u8(1..8)).map(|_| self.key(rng)).filter(|&it| is_plain(it)).collect(),
            12 => match any_value(rng, game) {
                Some(Datum::String(text)) => {
                    text.into_iter().filter(|&it| is_plain(it)).take(LONGEST_WORD).collect()
                }
                _ => vec![rng.u8(b'A'..=b'Z')],
            },
            _ => word(rng),
        }
    }

    fn number(&self, rng: &mut Rng, game: &Game) -> Vec<u8> {
        let number = match rng.u8(..8) {
            0 => return pick(rng, &self.numbers),
            1 | 2 => match any_value(rng, game) {
                Some(Datum::Number(it)) => it.to_f64() + pick(rng, &[0.0, 0.0, 1.0, -1.0]),
                _ => 0.0,
            },
            3 | 4 => {
                let most = 1 << rng.u8(4..13);
                rng.u32(..most).into()
            }
            _ => rng.u8(..10).into(),
        };
        spell(number)
    }

    /// A word of the program's that starts so, for one that looks only at the first letters.
    pub fn completion(&self, rng: &mut Rng, start: &[u8]) -> Vec<u8> {
        let rest = &self.words[self.words.partition_point(|word| word[..] < *start)..];
        match rest.partition_point(|word| word.starts_with(start)) {
            0 => start.to_vec(),
            count => pick(rng, &rest[..count]),
        }
    }
}

/// STOP would end the game, and a function key types a whole text.
pub fn can_be_typed(code: u8) -> bool {
    Key::for_code(code).is_some_and(|(key, _)| key != Key::STOP)
}

fn any_value(rng: &mut Rng, game: &Game) -> Option<Datum> {
    let ram = &game.machine.bus().ram;
    let stored: Vec<_> = inspect::stored(ram).filter(|it| !it.addresses.is_empty()).collect();
    let chosen = stored.get(rng.u32(..stored.len().max(1) as u32) as usize)?;
    Some(Datum::at(ram, chosen.name.kind(), Some(pick(rng, &chosen.addresses))))
}

/// Looks for the likes of `w$=w$+k$`, where `k$` is a GET's.
fn builds_words(outline: &Outline) -> bool {
    let statements = || outline.entries.iter().map(|entry| &entry.statement);
    let gets = statements().filter(|it| matches!(it.form, Form::Get { file: None, .. }));
    let keys: BTreeSet<_> = gets.flat_map(|it| it.names()).map(|it| it.spelling.name).collect();
    statements().any(|statement| {
        let names: Vec<_> = statement.names().iter().map(|it| it.spelling.name).collect();
        matches!(statement.form, Form::Let { .. })
            && matches!(&names[..], [target, rest @ ..] if target.kind() == Kind::String
                && rest.contains(target)
                && rest.iter().any(|name| name != target && keys.contains(name)))
    })
}
