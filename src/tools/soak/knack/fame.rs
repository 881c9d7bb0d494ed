//! Which knacks have paid, over all the climbs.

use super::Knack;
use super::guess::guesses;
use crate::tools::soak::Soak;

/// That of a knack that has made all the gains, against 1 for random play.
const GREATEST_SHARE: f64 = 8.0;
/// What is left of the fame of all after each turn that gained anything.
const FADING: f64 = 0.96;

struct Known {
    /// As it was played when it last gained anything.
    knack: Knack,
    /// Its share of the latest gains, and the most that that has been.
    fame: f64,
    peak: f64,
}

#[derive(Default)]
pub struct Fame(Vec<Known>);

impl Fame {
    /// From one turn of a climb, in which random play and the knacks had `total` gains.
    pub fn note<'a>(&mut self, winners: impl Iterator<Item = (&'a Knack, f64)>, total: f64) {
        self.0.iter_mut().for_each(|known| known.fame *= FADING);
        for (knack, gains) in winners {
            let known = self.0.extract_if(.., |it| it.knack.has_rule_of(knack)).next();
            let (fame, peak) = known.map_or((0.0, 0.0), |it| (it.fame, it.peak));
            let fame = fame + (1.0 - FADING) * gains / total;
            self.0.push(Known { knack: knack.clone(), fame, peak: peak.max(fame) });
        }
    }

    /// For a new climb, each with its share of the effort.
    pub fn knacks(&self, soak: &Soak) -> Vec<(Knack, f64)> {
        let share = |known: &Known| {
            // What once paid may do so again, in another mode of the game.
            let fame = known.fame.max(known.peak / 3.0);
            (known.knack.clone(), GREATEST_SHARE * fame * fame.sqrt())
        };
        let mut knacks: Vec<_> = self.0.iter().map(share).collect();
        for (guess, share) in guesses(soak) {
            match knacks.iter_mut().find(|(it, _)| it.has_rule_of(&guess)) {
                Some((_, known)) => *known += share,
                None => knacks.push((guess, share)),
            }
        }
        knacks
    }
}
