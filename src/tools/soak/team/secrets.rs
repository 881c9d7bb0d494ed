//! What follows from a secret: a way that wants several things at once, and was hard to open.
//!
//! A *sequel* plays on from there, since what it has changed may show only much later. An *encore*
//! opens it again in another mode, such as a game for two.

use std::collections::VecDeque;

use crate::tools::soak::climb::Climb;
use crate::tools::soak::outline::Mark;
use crate::tools::soak::plan::Start;
use crate::tools::soak::roles::Mode;

const MOST_SEQUELS: u64 = 3;
const TRIES_OF_AN_ENCORE: u8 = 6;

#[derive(Clone, Copy)]
pub struct Encore {
    pub way: Mark,
    pub mode: Mode,
    tries_left: u8,
}

#[derive(Default)]
pub struct Secrets {
    pub sequels: Vec<Start>,
    pub encores: VecDeque<Encore>,
    ways_with_encores: Vec<Mark>,
}

impl Secrets {
    /// From a climb that has ended, and may have been an `encore`. The game has these `modes`.
    pub fn note(&mut self, climb: &Climb, encore: Option<Encore>, modes: &[Mode]) {
        let (Some(way), Some(opening)) = (climb.aim.way, &climb.opening) else {
            let again = encore.map(|it| Encore { tries_left: it.tries_left - 1, ..it });
            self.encores.extend(again.filter(|it| it.tries_left > 0));
            return;
        };
        let sequels = opening.hardness.min(MOST_SEQUELS);
        self.sequels.extend((0..sequels).map(|_| opening.start.clone()));
        if sequels > 0 && !self.ways_with_encores.contains(&way) {
            self.ways_with_encores.push(way);
            let others = modes.iter().filter(|(gauge, _)| !climb.aim.has(*gauge));
            let encore = |&mode| Encore { way, mode, tries_left: TRIES_OF_AN_ENCORE };
            self.encores.extend(others.map(encore));
        }
        self.encores.retain(|it| it.way != way || !opening.modes.contains(&it.mode));
    }
}
