//! The typed lines that have done something, for each prompt at which they did.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::chance::{draw, pick};

const MOST_PROMPTS: usize = 256;
const MOST_EFFECTS: usize = 256;
/// Enough for the points of the compass, which all take the same way through the code.
const MOST_LINES_OF_AN_EFFECT: usize = 6;
const MOST_WORDS: usize = 128;
const MOST_FAVOURITES: usize = 64;

pub struct Reply {
    pub prompt: i64,
    pub line: Vec<u8>,
}

#[derive(Default)]
struct Replies {
    /// The shortest lines for each effect, so that no effect is drawn more for its many spellings.
    effects: Vec<(i64, Vec<Vec<u8>>)>,
    /// The latest that led somewhere new.
    favourites: VecDeque<Vec<u8>>,
    /// What the program looks for as the first word, and as the second: verbs and nouns. Each
    /// has the times that it was heard, since the odd one is misheard.
    words: [Vec<(Vec<u8>, f64)>; 2],
}

#[derive(Default)]
pub struct Repertoire(FxHashMap<i64, Replies>);

impl Repertoire {
    fn at(&mut self, prompt: i64) -> Option<&mut Replies> {
        let has_room = self.0.len() < MOST_PROMPTS || self.0.contains_key(&prompt);
        has_room.then(|| self.0.entry(prompt).or_default())
    }

    pub fn note_effect(&mut self, Reply { prompt, line }: Reply, effect: i64) {
        let Some(Replies { effects, .. }) = self.at(prompt) else { return };
        if let Some((_, lines)) = effects.iter_mut().find(|(known, _)| *known == effect) {
            if !lines.contains(&line) {
                lines.insert(lines.partition_point(|it| it.len() <= line.len()), line);
                lines.truncate(MOST_LINES_OF_AN_EFFECT);
            }
        } else if effects.len() < MOST_EFFECTS {
            effects.push((effect, vec![line]));
        }
    }

    pub fn note_favourite(&mut self, Reply { prompt, line }: Reply) {
        let Some(Replies { favourites, .. }) = self.at(prompt) else { return };
        favourites.truncate(MOST_FAVOURITES - 1);
        favourites.push_front(line);
    }

    pub fn note_word(&mut self, Reply { prompt, line: word }: Reply, place: usize) {
        let Some(words) = self.at(prompt).and_then(|it| it.words.get_mut(place)) else { return };
        let is_word = word.iter().all(u8::is_ascii_alphabetic) && !word.is_empty();
        // A letter is more often a piece of a word than a word.
        let weight = if word.len() > 1 { 1.0 } else { 0.2 };
        if let Some((_, times)) = words.iter_mut().find(|(known, _)| *known == word) {
            *times += weight;
        } else if is_word && words.len() < MOST_WORDS {
            words.push((word, weight));
        }
    }

    /// A verb and a noun, or a line that has done something. The text has `sought` words too.
    pub fn draw(&self, rng: &mut Rng, prompt: i64, sought: &[Vec<u8>]) -> Option<Vec<u8>> {
        let Replies { effects, favourites, words } = self.0.get(&prompt)?;
        if !words[0].is_empty() && rng.u8(..5) < 2 {
            let word = |rng: &mut Rng, heard: &[(Vec<u8>, f64)]| {
                let weights: Vec<f64> =
                    heard.iter().map(|(_, times)| times * times.sqrt()).collect();
                match draw(rng, &weights, 0.0).filter(|_| sought.is_empty() || rng.u8(..6) != 0) {
                    Some(index) => heard[index].0.clone(),
                    None => sought
                        .get(rng.u32(..sought.len().max(1) as u32) as usize)
                        .cloned()
                        .unwrap_or_default(),
                }
            };
            let verb = word(rng, &words[0]);
            let has_noun = !words[1].is_empty() && verb.len() > 1 && rng.u8(..8) != 0;
            return Some(if has_noun { [verb, word(rng, &words[1])].join(&b' ') } else { verb });
        }
        if rng.u8(..5) < 2 {
            return favourites.get(rng.u32(..favourites.len().max(1) as u32) as usize).cloned();
        }
        let (_, lines) = effects.get(rng.u32(..effects.len().max(1) as u32) as usize)?;
        Some(pick(rng, lines))
    }
}
