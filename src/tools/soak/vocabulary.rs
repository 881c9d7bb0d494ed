//! What is worth typing: the keys, words and numbers in a program's text, the values of its
//! variables, and whatever has led to new code before.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::chance::pick;
use super::game::{Act, Game};
use super::outline::Outline;
use super::repertoire::{Repertoire, Reply};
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
const MOST_APPROACHES: usize = 8;
const MOST_LEARNED: usize = 256;

pub enum Lesson {
    /// It `stays` if the game goes on, as it does not after the key that quits or pauses.
    Control {
        act: Act,
        stays: bool,
    },
    Answer(Vec<u8>),
    /// A line that made a closer call at a statement.
    Approach(usize, Vec<u8>),
    /// With a digest of what it did.
    Effect(Reply, i64),
    Favourite(Reply),
    /// With its place in a line.
    Word(Reply, usize),
}

/// The keys that have been seen to do something, and those of them that play the game.
struct Controls<T> {
    all: Vec<T>,
    playing: Vec<T>,
}

impl<T> Default for Controls<T> {
    fn default() -> Self {
        Self { all: Vec::new(), playing: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Controls<T> {
    fn add(&mut self, key: T, is_playing: bool) {
        add(&mut self.all, key);
        if is_playing {
            add(&mut self.playing, key);
        }
    }
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_LEARNED && !list.contains(&item) {
        list.push(item);
    }
}

#[derive(Default)]
pub struct Vocabulary {
    keys: Vec<u8>,
    held_keys: Vec<Key>,
    words: Vec<Vec<u8>>,
    /// The words that stand in conditions.
    pub sought: Vec<Vec<u8>>,
    numbers: Vec<Vec<u8>>,
    controls: Controls<u8>,
    held_controls: Controls<Key>,
    /// Whole lines that have led to new code.
    answers: Vec<Vec<u8>>,
    /// The latest lines that made a closer call at each statement.
    approaches: BTreeMap<usize, Vec<Vec<u8>>>,
    pub repertoire: Repertoire,
    /// Whether the program joins the keys that it GETs into a string.
    pub builds_words: bool,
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
        let mut sought = BTreeSet::new();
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
                let is_sought = |it: &&[u8]| is_word(it) && it.len() > 1 && !entry.ways.is_empty();
                sought.extend(whole.filter(is_sought).map(<[u8]>::to_vec));
                words.extend(parts.chain(whole).filter(is_word).map(<[u8]>::to_vec));
            }
        }
        let held_keys = keys.iter().filter_map(|&code| Some(Key::for_code(code)?.0));
        Self {
            held_keys: held_keys.filter(|&key| key != Key::STOP).collect(),
            keys: keys.into_iter().collect(),
            words: words.into_iter().collect(),
            sought: sought.into_iter().collect(),
            numbers: numbers.into_iter().collect(),
            builds_words: builds_words(outline),
            ..Self::default()
        }
    }

    pub fn learn(&mut self, lesson: Lesson) {
        match lesson {
            Lesson::Control { act, stays } => {
                // Shift and the function keys stand out in any program.
                let is_common = |key: Key| key.code(None).is_some_and(|code| KEYS.contains(&code));
                let stays = stays && !matches!(act, Act::Hold(Some(key)) if !is_common(key));
                match act {
                    Act::Hold(Some(key)) => self.held_controls.add(key, stays),
                    Act::Type(keys) => self.controls.add(keys[0], stays),
                    _ => {}
                }
            }
            Lesson::Answer(line) => add(&mut self.answers, line),
            Lesson::Approach(statement, line) => {
                let lines = self.approaches.entry(statement).or_default();
                lines.retain(|it| *it != line);
                lines.truncate(MOST_APPROACHES - 1);
                lines.insert(0, line.clone());
                add(&mut self.answers, line);
            }
            Lesson::Effect(reply, effect) => self.repertoire.note_effect(reply, effect),
            Lesson::Word(word, place) => self.repertoire.note_word(word, place),
            Lesson::Favourite(reply) => self.repertoire.note_favourite(reply),
        }
    }

    pub fn key(&self, rng: &mut Rng, is_brisk: bool) -> u8 {
        let keys = match rng.u8(..16) {
            _ if is_brisk && !self.controls.playing.is_empty() => &self.controls.playing,
            0 => KEYS,
            3.. if !self.controls.all.is_empty() => &self.controls.all,
            _ => &self.keys,
        };
        pick(rng, keys)
    }

    /// The keys that are known to do something, to type or else to hold.
    pub fn known_controls(&self, are_held: bool) -> Vec<Act> {
        match are_held {
            true => self.held_controls.all.iter().map(|key| Act::Hold(Some(*key))).collect(),
            false => self.controls.all.iter().map(|key| Act::Type([*key].into())).collect(),
        }
    }

    /// Any key but STOP, which is the last.
    pub fn matrix_key(&self, rng: &mut Rng, is_brisk: bool) -> Key {
        match rng.u8(..16) {
            _ if is_brisk && !self.held_controls.playing.is_empty() => {
                pick(rng, &self.held_controls.playing)
            }
            2.. if !self.held_controls.all.is_empty() => pick(rng, &self.held_controls.all),
            0 | 8.. => Key(rng.u8(..Key::STOP.0)),
            _ => pick(rng, &self.held_keys),
        }
    }

    /// A line that has come near to opening a statement's branch.
    pub fn approach(&self, rng: &mut Rng, statement: usize) -> Option<Vec<u8>> {
        Some(pick(rng, self.approaches.get(&statement)?))
    }

    /// A line for an INPUT of these variables.
    pub fn answer(&self, rng: &mut Rng, targets: &[Required<Variable>], game: &Game) -> Vec<u8> {
        if rng.u8(..4) == 0 && !self.answers.is_empty() {
            return pick(rng, &self.answers);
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
            11 => {
                (0..rng.u8(1..8)).map(|_| self.key(rng, false)).filter(|&it| is_plain(it)).collect()
            }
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

    pub fn is_word(&self, text: &[u8]) -> bool {
        self.words.binary_search_by(|word| word[..].cmp(text)).is_ok()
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
