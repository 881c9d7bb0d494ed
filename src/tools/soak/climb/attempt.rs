//! One play of a climb. It goes on for as long as the game shows something new.

use std::collections::VecDeque;

use super::Climb;
use super::floor::Moment;
use super::tower::RoomId;
use crate::tools::soak::aim::{Height, Standing};
use crate::tools::soak::chance::up_to;
use crate::tools::soak::game::{Act, COPYING, Game, Move};
use crate::tools::soak::gauges::digest;
use crate::tools::soak::knack::Knack;
use crate::tools::soak::plan::Start;
use crate::tools::soak::roles::Mode;
use crate::tools::soak::walk::Walk;

const LONGEST: u64 = 600_000;
const BETWEEN_CHECKPOINTS: u64 = 3000;
/// In long beats. A play that has come so far is not given up to save a little.
const WORTH_ANY_DETOUR: u64 = 32;
const MOST_SETBACKS: usize = 8;

/// What a game has been through that its gauges do not show.
#[derive(Clone, Default)]
pub struct Past {
    /// The frames in which it went the way that is aimed at.
    pub arrivals: Vec<u64>,
    /// The latest frames in which it was set back, or rose again.
    setbacks: Vec<(u64, bool)>,
}

impl Past {
    pub fn up_to(&self, frame: u64) -> Self {
        let mut past = self.clone();
        past.arrivals.retain(|at| *at <= frame);
        past.setbacks.retain(|(at, _)| *at <= frame);
        past.setbacks.drain(..past.setbacks.len().saturating_sub(MOST_SETBACKS));
        past
    }

    /// Whether it seems to have lost a life, or the game, since it last rose.
    fn is_set_back(&self) -> bool {
        self.setbacks.last().is_some_and(|(_, is_set_back)| *is_set_back)
    }
}

pub struct Footing {
    pub start: Start,
    pub height: Option<Height>,
    pub past: Past,
    /// For how many beats it goes on without seeing anything new.
    pub stamina: u64,
    /// The moves of the game that it went back in, which it makes again after one of its own.
    pub echo: Option<Vec<Move>>,
    pub knack: Option<Knack>,
    pub is_close_call: bool,
}

impl Footing {
    pub fn new(start: Start) -> Self {
        let past = Past::default();
        Self {
            start,
            height: None,
            past,
            stamina: 10,
            echo: None,
            knack: None,
            is_close_call: false,
        }
    }
}

pub struct Attempt<'c, 'a, 'r> {
    climb: &'c mut Climb,
    walk: &'c mut Walk<'a, 'r>,
    past: Past,
    stamina: u64,
    echo: VecDeque<Move>,
    knack: Option<Knack>,
    /// It plays at least up to this frame.
    least_frame: u64,
    /// As of the last beat.
    height: Option<Height>,
    standing: Standing,
    modes: Option<Vec<Mode>>,
    room: Option<RoomId>,
    /// How often it has beaten the climb's best height.
    gains: u32,
    effort_at_last_rise: u64,
}

/// What came of the play.
pub struct Ending {
    pub past: Past,
    /// Some copies of the game on the way.
    pub checkpoints: Vec<Game>,
    /// How often it beat the climb's best height.
    pub gains: u32,
    /// Where the game went wrong, if it `is_lost`, or else the last beat.
    pub frame: u64,
    pub is_lost: bool,
    /// If it was the first to open a secret, those that the game was in.
    pub modes: Option<Vec<Mode>>,
}

/// What came of a beat.
enum Step {
    News { was_long: bool },
    Nothing,
    End,
}

impl<'c, 'a, 'r> Attempt<'c, 'a, 'r> {
    pub fn new(climb: &'c mut Climb, walk: &'c mut Walk<'a, 'r>, footing: Footing) -> Self {
        let Footing { start, height, past, stamina, echo, knack, .. } = footing;
        climb.lens.follow(walk.meter(), walk.soak, false);
        let undo = walk.game.hands.acts().map(|act| Move { frame: start.spot.frame, act });
        // A change of luck is no move of the player's, and would come at another point of the game.
        let is_players = |it: &Move| !matches!(it.act, Act::Seed(_) | Act::Clock(_));
        let echo = echo.map(|moves| undo.into_iter().chain(moves).filter(is_players).collect());
        climb.aim.watch(walk);
        let unknown = Standing { arrivals: past.arrivals.len() as i64, gap: None };
        Self {
            standing: height.map_or(unknown, |height| climb.aim.standing(&height)),
            climb,
            walk,
            past,
            stamina,
            echo: echo.unwrap_or_default(),
            knack,
            modes: None,
            least_frame: start.least_frame,
            height,
            room: None,
            gains: 0,
            effort_at_last_rise: 0,
        }
    }

    pub fn play(mut self) -> Ending {
        // In some games every beat is new, so a play that does not rise has only so much effort.
        let reach = self.climb.detours.threshold() * (16 + self.stamina / 2);
        let (mut beats_left, mut hold) = (self.stamina - u64::from(self.walk.is_waiting()), 0);
        let (mut checkpoints, mut checkpoint_effort) = (Vec::new(), 0);
        let mut is_lost = false;
        while !is_lost
            && beats_left > 0
            && self.walk.effort() < LONGEST.min(self.effort_at_last_rise + reach)
        {
            hold = if hold == 0 { self.make_move() } else { hold } - 1;
            match self.run_beat() {
                Step::End => is_lost = true,
                Step::Nothing => beats_left -= 1,
                Step::News { was_long } => {
                    beats_left = self.stamina;
                    let between = BETWEEN_CHECKPOINTS.max(self.walk.effort() / 8);
                    if was_long || self.walk.effort() - checkpoint_effort > between {
                        checkpoint_effort = self.walk.effort();
                        self.walk.report.effort += COPYING;
                        checkpoints.push(self.walk.game.clone());
                    }
                }
            }
        }
        self.climb.detours.note_play(&self.walk.watcher.passed);
        let frame = if is_lost { self.walk.last_beat } else { self.walk.game.frame() };
        let setback = self.past.setbacks.last().filter(|_| self.past.is_set_back());
        let (frame, is_lost) = setback.map_or((frame, is_lost), |(frame, _)| (*frame, true));
        Ending {
            past: self.past,
            checkpoints,
            gains: self.gains,
            frame,
            is_lost,
            modes: self.modes,
        }
    }

    /// Gives for how many beats it is to be held.
    fn make_move(&mut self) -> u32 {
        if let Some(knack) = &self.knack {
            knack.play(self.walk)
        } else if self.echo.is_empty() {
            self.walk.decide()
        } else if self.walk.beats <= 1 {
            self.walk.decide().min(1 + up_to(&mut self.climb.rng, 8))
        } else {
            self.walk.echo(&mut self.echo);
            1
        }
    }

    fn run_beat(&mut self) -> Step {
        let (listener, lives) = (self.walk.sampler().listener, self.walk.lives());
        let (effort, time) = (self.walk.effort(), self.walk.watcher.now);
        if !self.run_to_beat() {
            self.walk.note_marks(self.walk.last_beat);
            self.see_close_calls();
            return Step::End;
        }
        let (walk, climb) = (&mut *self.walk, &mut *self.climb);
        let atlas = &walk.soak.atlas;
        walk.look(|gauge| climb.aim.has(gauge) || atlas.is_calm(gauge));
        climb.lens.follow(walk.meter(), walk.soak, walk.is_whole_turn());
        climb.aim.follow(&mut self.standing, walk, time);
        self.past.arrivals.resize(self.standing.arrivals as usize, walk.game.frame());
        if climb.aim.is_secret && climb.opening.is_none() && self.standing.arrivals > 0 {
            let is_on = |(gauge, value): &Mode| walk.meter().value(*gauge) == Some(*value);
            self.modes.get_or_insert_with(|| atlas.modes.iter().copied().filter(is_on).collect());
        }
        let height = climb.aim.height(self.standing, walk.meter());
        let has_risen = self.height.is_some_and(|before| height > before);
        let was_long = climb.detours.note_beat(walk.effort() - effort, has_risen);

        let has_left_loop =
            walk.beats > 1 && !walk.is_waiting() && walk.sampler().listener != listener;
        // A knack plays too long to take every busy beat for a loss, if there are lives to go by.
        let is_omen = was_long && (self.knack.is_none() || lives.is_none()) || has_left_loop;
        let is_loss = is_omen || walk.meter().is_afresh || walk.lives() < lives;
        let was_set_back = self.past.is_set_back();
        // Until something has gone up, there is no telling a loss from the start of the game.
        let is_set_back =
            !has_risen && (was_set_back || is_loss && self.height.is_some() && climb.has_risen);
        if is_set_back != was_set_back {
            self.past.setbacks.push((walk.game.frame(), is_set_back));
        }
        climb.has_risen |= has_risen;
        self.judge(height, was_set_back, was_long)
    }

    /// Gives whether it got there.
    fn run_to_beat(&mut self) -> bool {
        let Climb { aim, detours, rng, .. } = self.climb;
        // The way that is aimed at may itself lie on a detour.
        let is_ripe = self.height.is_some_and(|height| aim.is_ripe(&height));
        let is_worth_it = self.walk.effort() > WORTH_ANY_DETOUR * detours.threshold();
        let heard = self.walk.run_to_beat_unless(detours.threshold(), |marks| {
            !detours.follows(marks, is_worth_it || is_ripe && rng.u8(..4) != 0, rng)
        });
        if heard.is_none() {
            detours.note_outcome(false);
        }
        heard.is_some()
    }

    fn judge(&mut self, height: Height, was_set_back: bool, was_long: bool) -> Step {
        let is_closer = self.see_close_calls();
        let (before, climb) = (self.height.replace(height), &mut *self.climb);
        let has_risen = Some(height) > before;
        let is_catching_up = self.walk.game.frame() < self.least_frame;
        if climb.tower.top() < Some(height) {
            self.gains += u32::from(Some(height) > climb.resolve.best);
        } else if Some(height) < before && !is_catching_up && climb.rng.u8(..4) != 0 {
            return Step::End;
        }
        let is_new = self.see_place(height, was_long);
        let rng = &mut self.climb.rng;
        if has_risen || is_catching_up {
            self.effort_at_last_rise = self.walk.effort();
            return Step::News { was_long };
        }
        let is_news = match self.past.is_set_back() {
            true if self.knack.is_some() && !was_set_back && rng.u8(..4) != 0 => return Step::End,
            true => is_new && was_set_back && rng.u8(..4) != 0,
            false => is_new || is_closer,
        };
        match is_news {
            true => Step::News { was_long },
            // A turn that came to nothing would only use up the game's time.
            false if self.walk.is_waiting() && rng.u8(..5) < 2 => Step::End,
            false => Step::Nothing,
        }
    }

    fn moment(&self, frame: u64) -> Moment {
        Moment { play: self.climb.plays.len() as u32, frame }
    }

    /// Gives whether anything was new in a view that can be seen in full.
    fn see_place(&mut self, height: Height, was_long: bool) -> bool {
        // A program that does not wait has read the controls by now, so the choice lies a beat back.
        let is_here = self.walk.is_waiting() || was_long;
        let moment =
            self.moment(if is_here { self.walk.game.frame() } else { self.walk.last_beat });
        let (walk, Climb { lens, tower, .. }) = (&mut *self.walk, &mut *self.climb);
        let features = || lens.features(walk.meter());
        let room = tower.enter(height, lens.room, self.past.is_set_back(), features);
        let is_new_room = self.room.replace(room) != Some(room);
        let (first_endless, mut is_new) = (lens.first_endless, false);
        let sights = lens.sights(walk.sampler().prompt, is_new_room);
        tower.see(room, sights, moment, |view, is_news| {
            is_new |= is_news && view < first_endless;
            walk.report.effort += 1;
        });
        if is_new {
            tower.note_news(room);
            walk.praise();
        }
        is_new
    }

    /// Gives whether any was the closest on its floor.
    fn see_close_calls(&mut self) -> bool {
        let Some((height, _)) = self.room else { return false };
        let (moment, owners) =
            (self.moment(self.walk.last_beat), &self.walk.soak.subject.outline.owners);
        let Climb { aim, tower, .. } = self.climb;
        let mut is_closer = false;
        for &(outcome @ (statement, _), merit) in &self.walk.close_calls {
            if !aim.is_blind() || aim.way.map(|way| owners[way]) == Some(statement as usize) {
                is_closer |= tower.see_call(height, digest(outcome), merit, moment);
            }
        }
        is_closer
    }
}
