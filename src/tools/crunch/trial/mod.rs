//! Runs a plain program and its crunched form side by side, and compares what they do, in order.
//!
//! Their pace differs, so one leads and the other is given the same value for its nth read of a
//! stick, a key, the clock or a timer.

mod game;
mod monkey;
mod witness;

use serde::Serialize;

use super::flow::{steps, watched_address};
use crate::formats::disk::Disk;
use crate::formats::program::START;
use crate::formats::{Program, ReadError};
use crate::memory::map;
use crate::token::RND;
use crate::tools::check;
use crate::tools::script::Event;
use game::{Contestant, Game};
use monkey::Monkey;
use witness::{Deed, Record};

const MOST_GAMES: u64 = 12;
/// No further game is begun after this much of [`crate::Machine::effort`].
const EFFORT: u64 = 400_000;

pub struct Setting<'a> {
    pub plain: &'a Program,
    pub crunched: &'a Program,
    pub disk: Option<&'a Disk>,
    /// And whether it was written for the crunched program.
    pub script: Option<(&'a [Event], bool)>,
}

#[derive(Default, Serialize)]
pub struct Trial {
    pub has_script: bool,
    /// Of generated play.
    pub games: u64,
    /// Of the plain program.
    pub statements: u64,
    pub effects: usize,
    /// The crunched program's speed on a real machine, where the plain one's is 1.
    pub pace: Option<f64>,
    /// By address, whether each statement of the plain program ran.
    #[serde(skip)]
    pub reached: Vec<bool>,
    #[serde(skip)]
    pub difference: Option<Difference>,
    /// An error or STOP named a different line.
    #[serde(skip)]
    pub reports_other_line: bool,
    /// A statement of the plain program that touched its own text, and what it touched.
    #[serde(skip)]
    pub introspection: Option<(u16, &'static str)>,
    /// One that ran off the screen into the program, in some game, which was compared no further.
    #[serde(skip)]
    pub stray: Option<u16>,
}

pub struct Difference {
    /// Of a statement in the plain program.
    pub address: u16,
    pub description: String,
}

impl Setting<'_> {
    /// It fails if a program does not load.
    pub fn try_out(&self) -> Result<Trial, ReadError> {
        let mut plain = Contestant::new(self.plain, self.disk)?;
        let mut crunched = Contestant::new(self.crunched, self.disk)?;
        let mut trial = Trial { has_script: self.script.is_some(), ..Trial::default() };
        match self.script {
            Some((script, true)) => {
                let lead = crunched.play_script(script);
                trial.judge(&plain.follow(&lead), &lead.record, &lead);
            }
            Some((script, false)) => {
                let lead = plain.play_script(script);
                trial.judge(&lead.record, &crunched.follow(&lead), &lead);
            }
            None => {}
        }
        let (mut effort, mut ticks) = (0, (0, 0));
        while trial.games < MOST_GAMES && effort < EFFORT && trial.difference.is_none() {
            let monkey = &mut Monkey::new(self.plain, trial.games);
            let lead = plain.play_generated(monkey, trial.games as u32);
            let follower = crunched.follow(&lead);
            trial.judge(&lead.record, &follower, &lead);
            if lead.record.introspection.is_none() {
                ticks = (ticks.0 + lead.record.last_deed.1, ticks.1 + follower.last_deed.1);
            }
            (trial.games, effort) = (trial.games + 1, effort + lead.effort);
            if !monkey.is_wanted && !self.plain.bytes().contains(&RND) {
                break;
            }
        }
        trial.pace = (ticks.0 > 0 && ticks.1 > 0).then(|| ticks.0 as f64 / ticks.1 as f64);
        Ok(Trial { reached: plain.reached, ..trial })
    }
}

impl Trial {
    /// Of the statement of the plain program that starts at `address`, after any spaces.
    pub fn has_run(&self, plain: &Program, address: u16) -> bool {
        let before = &plain.bytes()[..usize::from(address - START)];
        let spaces = before.iter().rev().take_while(|&&it| it == b' ').count();
        self.reached[usize::from(address) - spaces..=usize::from(address)].contains(&true)
    }

    /// Like `introspection`, but guessed from the text, for the statements that never ran.
    pub fn unseen_introspection(&self, plain: &Program) -> Option<(u16, &'static str)> {
        let steps = steps(plain);
        check::likely_accesses(plain).into_iter().find_map(|access| {
            let step = steps[..steps.partition_point(|it| it.address <= access.at)].last()?;
            let mut system = access.addresses.take_while(|&address| address < map::ATTRIBUTES);
            let what = match () {
                () if self.has_run(plain, step.address) => return None,
                () if access.is_in_own_text => "its own text",
                () => system.find_map(|address| watched_address(address, access.is_write))?,
            };
            Some((step.address, what))
        })
    }

    fn judge(&mut self, plain: &Record, crunched: &Record, lead: &Game) {
        let strays = [plain, crunched].map(|record| record.deeds_before_straying);
        let stray = strays.into_iter().flatten().min().filter(|_| lead.is_chancy);
        let all = lead.record.deeds.len();
        let compared =
            stray.map_or(all + usize::from(lead.must_fall_silent()), |stray| stray.min(all));
        let deed = |record: &Record, index: usize| record.deeds.get(index).map(|it| it.0);
        let first = (0..compared).find(|&index| deed(plain, index) != deed(crunched, index));
        self.statements += plain.statements;
        self.effects += first.unwrap_or(compared.min(all));
        if let Some(stray) = stray {
            self.stray = self.stray.or(plain.deeds.get(stray).map(|deed| deed.1));
        } else {
            let touched = crunched.introspection.map(|(_, what)| (START, what));
            self.introspection = self.introspection.or(plain.introspection).or(touched);
            self.reports_other_line |= plain.reported_lines != crunched.reported_lines;
        }
        let Some(index) = first else { return };
        let told =
            |deed: Option<Deed>| deed.map_or("does nothing more".into(), |it| it.to_string());
        let (expected, found) = (told(deed(plain, index)), told(deed(crunched, index)));
        let found = if found == expected { "does it with other values".into() } else { found };
        self.difference = Some(Difference {
            address: plain.deeds.get(index).or(plain.deeds.last()).map_or(0, |it| it.1),
            description: format!("the plain program {expected} here, but the crunched one {found}"),
        });
    }
}
