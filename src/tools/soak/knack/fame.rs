//! Which knacks have paid, over all the climbs.

use super::Knack;
use super::guess::guesses;
use crate::tools::soak::Soak;

/// What is left of the fame of all after each turn that gained anything.
const FADING: f64 = 0.96;
/// Counted as turns in which random play won, so that one lucky turn makes no knack famous.
const TURNS_OF_DOUBT: f64 = 3.0;

struct Known {
    /// As it was played when it last gained anything.
    knack: Knack,
    /// Its shares of the gains of the latest turns, in all.
    won: f64,
    /// The most fame that it has had.
    peak: f64,
}

#[derive(Default)]
pub struct Fame {
    known: Vec<Known>,
    /// The turns that gained anything, faded like the rest.
    turns: f64,
}

impl Fame {
    /// From one turn of a climb, in which random play and the knacks had `total` gains.
    pub fn note<'a>(&mut self, winners: impl Iterator<Item = (&'a Knack, f64)>, total: f64) {
        self.known.iter_mut().for_each(|known| known.won *= FADING);
        self.turns = self.turns * FADING + 1.0;
        for (knack, gains) in winners {
            let known = self.known.extract_if(.., |it| it.knack.has_rule_of(knack)).next();
            let (won, peak) = known.map_or((0.0, 0.0), |it| (it.won, it.peak));
            let won = won + gains / total;
            self.known.push(Known { knack: knack.clone(), won, peak: peak.max(self.fame(won)) });
        }
    }

    /// From 0 to nearly 1.
    fn fame(&self, won: f64) -> f64 {
        won / (self.turns + TURNS_OF_DOUBT)
    }

    /// For a new search, each with its share of the effort against 1 for random play.
    pub fn knacks(&self, soak: &Soak) -> Vec<(Knack, f64)> {
        let of_random_play = 1.0 - self.fame(self.known.iter().map(|it| it.won).sum());
        let share = |known: &Known| {
            // What once paid may do so again, in another mode of the game.
            let fame = self.fame(known.won).max(known.peak / 4.0);
            (known.knack.clone(), fame / of_random_play)
        };
        let mut knacks: Vec<_> = self.known.iter().map(share).collect();
        for (guess, share) in guesses(soak) {
            match knacks.iter_mut().find(|(it, _)| it.has_rule_of(&guess)) {
                Some((_, known)) => *known += share,
                None => knacks.push((guess, share)),
            }
        }
        knacks
    }
}
