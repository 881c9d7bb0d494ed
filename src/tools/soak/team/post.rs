//! The four places in the team. Each has the same share of the effort, so an aim that can be pushed
//! for ever crowds out no other.

use crate::tools::soak::aim::{Aim, Guesser};

/// After so much effort with no new statement, the wish to look for one is at its strongest.
const EFFORT_TO_FULL_HASTE: f64 = 30e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Post {
    /// Plays the game as it seems meant to be played.
    Leader,
    Records,
    Ways,
    Any,
}

impl Post {
    pub const ALL: [Self; 4] = [Self::Leader, Self::Records, Self::Ways, Self::Any];

    pub fn aim(self, guesser: &mut Guesser) -> Aim {
        let waited = (guesser.soak.spent - guesser.soak.spent_at_last_code) as f64;
        let haste = (0.01 + waited / EFFORT_TO_FULL_HASTE).min(1.0);
        let first_choice = match self {
            Self::Leader => guesser.main_line().or_else(|| guesser.way_to_new_code(4.0 / haste)),
            Self::Records => guesser.way_to_new_code(32.0 / haste),
            Self::Ways => guesser.way_to_new_code(4.0).or_else(|| guesser.any_way()),
            Self::Any => guesser.way_to_new_code(8.0 / haste),
        };
        first_choice.unwrap_or_else(|| match self {
            Self::Leader | Self::Any => guesser.any_aim(),
            Self::Records | Self::Ways => guesser.any_records(),
        })
    }

    /// The others often start from any place at all.
    pub fn keeps_to_leads(self) -> bool {
        matches!(self, Self::Leader | Self::Ways)
    }
}
