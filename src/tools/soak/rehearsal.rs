//! Tries an answer on a copy of the machine, to see what the program compares it with. That finds
//! a password, the result of a sum, or the verbs and nouns of an adventure.

use std::ops::Range;

use super::chance::pick;
use super::game::{Act, COPYING, Game};
use super::monkey::Monkey;
use super::vocabulary::{can_be_typed, is_plain, spell};
use crate::float::Float;
use crate::machine::{Observer, Until};

/// A program that has not asked again by then is not thinking about the answer any more.
const MOST_FRAMES: u64 = 500;
const STEPS_FOR_A_KEY: u64 = 30;
const STEPS_FOR_A_LINE: u64 = 2000;
const MOST_HINTS: usize = 400;

/// What to put in place of a part of the answer.
#[derive(Clone, PartialEq)]
struct Hint {
    part: Range<usize>,
    text: Vec<u8>,
    /// The program looked only at the start of the word.
    is_start: bool,
    /// It is a guess that a number was compared after something was added to it.
    is_guess: bool,
}

struct Listener<'a> {
    answer: &'a [u8],
    words: Vec<Range<usize>>,
    /// What the program may have made of the answer's parts, and whether that is a key's code.
    numbers: Vec<(Range<usize>, f64, bool)>,
    hints: Vec<Hint>,
    /// The parts that matched something.
    accepted: Vec<Range<usize>>,
}

/// `answer`, with one part changed to something that the program looked for there.
pub fn improve(game: &Game, mut answer: Vec<u8>, is_line: bool, monkey: &mut Monkey) -> Vec<u8> {
    let mut copy = game.clone();
    copy.perform(&Act::Type([&answer[..], if is_line { b"\r" } else { b"" }].concat().into()));
    let mut listener = Listener::new(&answer, is_line);
    let step = copy.machine.steps() + if is_line { STEPS_FOR_A_LINE } else { STEPS_FOR_A_KEY };
    let until = Until { frame: copy.frame() + MOST_FRAMES, step, idle: true };
    copy.machine.run_observed(until, &mut listener);
    monkey.effort += COPYING + 2 * (copy.machine.effort() - game.machine.effort());

    let Listener { mut hints, accepted, words, .. } = listener;
    hints.retain(|hint| match hint.text[..] {
        [code] if !is_line => can_be_typed(code),
        ref text => is_line && text.len() <= 60 && text.iter().all(|&code| is_plain(code)),
    });
    if is_line {
        note_words(&hints, &words, monkey);
    }
    // A verb that was understood is kept while there is a noun to mend.
    if hints.iter().any(|hint| !accepted.contains(&hint.part)) {
        hints.retain(|hint| !accepted.contains(&hint.part));
    }
    if hints.iter().any(|hint| !hint.is_guess) {
        hints.retain(|hint| !hint.is_guess);
    }
    if let Some(last) = hints.last() {
        // The checks of a number's range come first, and the one that matters last.
        let is_number = last.text.iter().all(u8::is_ascii_digit) && monkey.rng.u8(..4) != 0;
        let hint = if is_number { last.clone() } else { pick(&mut monkey.rng, &hints) };
        let Hint { part, mut text, is_start, .. } = hint;
        if is_start {
            text = monkey.vocabulary().completion(&mut monkey.rng, &text);
        }
        answer.splice(part, text);
    }
    answer
}

/// Tells the player which of the program's words it looked for, and in which place of the line.
fn note_words(hints: &[Hint], places: &[Range<usize>], monkey: &mut Monkey) {
    for hint in hints.iter().filter(|hint| !hint.is_guess) {
        let Some(place) = places.iter().position(|place| *place == hint.part) else { continue };
        let word = match hint.is_start && hint.text.len() > 1 {
            true => monkey.vocabulary().completion(&mut monkey.rng, &hint.text),
            false => hint.text.clone(),
        };
        if monkey.vocabulary().is_word(&word) || word.len() == 1 && places.len() == 1 {
            monkey.words_heard.push((place, word));
        }
    }
}

impl<'a> Listener<'a> {
    fn new(answer: &'a [u8], is_line: bool) -> Self {
        let (mut words, mut start) = (Vec::new(), 0);
        for word in answer.split(|code| is_line && b" ,".contains(code)) {
            words.push(start..start + word.len());
            start += word.len() + 1;
        }
        let value = |word: &Range<usize>| {
            let number = str::from_utf8(&answer[word.clone()]).ok()?.parse().ok()?;
            Some((word.clone(), number, false))
        };
        let mut numbers: Vec<_> = words.iter().filter_map(value).collect();
        numbers.extend(
            answer
                .first()
                .filter(|_| !is_line || numbers.is_empty())
                .map(|&code| (0..1, code.into(), true)),
        );
        Self { answer, words, numbers, hints: Vec::new(), accepted: Vec::new() }
    }

    fn hint(&mut self, part: Range<usize>, text: &[u8], is_start: bool) {
        self.add(Hint { part, text: text.to_vec(), is_start, is_guess: false });
    }

    fn add(&mut self, hint: Hint) {
        if self.hints.len() < MOST_HINTS && !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    fn match_text(&mut self, mine: &[u8], theirs: &[u8]) {
        // That is only the search for the end of a word.
        if mine.is_empty() || theirs.is_empty() || theirs == b" " && self.answer.len() > 1 {
            return;
        }
        let answer = self.answer;
        let word = self.words.iter().find(|&word| answer[word.clone()].starts_with(mine));
        let (part, is_start) = match (word, answer.windows(mine.len()).position(|it| it == mine)) {
            _ if mine == answer => (0..answer.len(), false),
            (Some(word), _) => (word.clone(), word.len() > mine.len()),
            (None, Some(at)) => (at..at + mine.len(), false),
            (None, None) => return,
        };
        if mine == theirs {
            return self.accepted.push(part);
        }
        self.hint(part.clone(), theirs, is_start);
        if mine.len() == 1 && is_start {
            self.hint(part.start..part.start + 1, theirs, false);
        }
        // INSTR looks for the answer in a list of words or keys.
        if theirs.len() >= 2 * mine.len() {
            theirs.chunks(mine.len()).for_each(|piece| self.hint(part.clone(), piece, is_start));
            let words = theirs.split(|code| !code.is_ascii_alphanumeric());
            words.filter(|it| !it.is_empty()).for_each(|it| self.hint(part.clone(), it, false));
        }
    }

    fn match_number(&mut self, mine: f64, theirs: f64, is_left: bool) {
        for index in 0..self.numbers.len() {
            let (part, value, is_code) = self.numbers[index].clone();
            let is_guess = (value - mine).abs() > 1e-9 * mine.abs();
            if is_guess && !is_left {
                continue;
            }
            let offsets = if is_guess || is_code { &[0.0][..] } else { &[1.0, -1.0, 0.0] };
            for wanted in offsets.iter().map(|offset| theirs + (value - mine) + offset) {
                let text = if is_code { vec![wanted as u8] } else { spell(wanted) };
                self.add(Hint { part: part.clone(), text, is_start: false, is_guess });
            }
        }
    }
}

impl Observer for Listener<'_> {
    fn compared(&mut self, _: u16, left: Float, right: Float) {
        let (left, right) = (left.to_f64(), right.to_f64());
        self.match_number(left, right, true);
        self.match_number(right, left, false);
    }

    fn compared_strings(&mut self, _: u16, left: &[u8], right: &[u8]) {
        self.match_text(left, right);
        self.match_text(right, left);
    }

    fn allows_late_frames(&self) -> bool {
        true
    }
}
