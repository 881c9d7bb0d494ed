//! A game that is being played on from some place, a beat at a time, with a note of what it sees.
//!
//! Time is counted in *beats*, the frames in which a turn of the program begins by listening. So
//! the player makes about as many moves in a turn of a slow game as of a fast one, and none while
//! a level is drawn.

mod notes;

use std::collections::VecDeque;
use std::mem::discriminant;

use super::Soak;
use super::finding::Incident;
use super::game::{Act, Game, Move};
use super::gauges::Meter;
use super::hang::{self, Circle};
use super::levers::Control;
use super::monkey::{AT_REST, Monkey};
use super::outline::Mark;
use super::repertoire::Reply;
use super::report::{Haul, Report};
use super::sampler::Sampler;
use super::trail::Spot;
use super::vocabulary::Lesson;
use super::watcher::{Heard, Outcome, Watcher};

/// The most effort that one play takes.
pub const LONGEST: u64 = 1_500_000;
/// The effort without a beat after which a program may be going in a circle. It is looked at again
/// after each four times as much.
pub const FIRST_SUSPICION: u64 = 512;
const STRONG_SUSPICION: u64 = 8192;
const MOST_LISTENINGS_IN_A_TURN: u32 = 4;
const HAS_SAMPLER: &str = "a walk's watcher has a sampler until the walk is finished";

pub struct Walk<'a, 'r> {
    pub soak: &'a Soak,
    pub report: &'r mut Report,
    pub game: Game,
    pub watcher: Watcher<'a>,
    pub monkey: Monkey<'a>,
    /// That of the last move.
    pub control: Control,
    pub haul: Haul,
    /// For how much effort it goes on in a loop that is known to have no end, which can still come
    /// to an error in time.
    pub tolerance: u64,
    /// The frame of the last beat that was looked at.
    pub last_beat: u64,
    pub beats: u64,
    /// The branches that came closer to turning in the last beat, each with its merit.
    pub close_calls: Vec<(Outcome, i64)>,
    start: Spot,
    started_waiting: bool,
    moves: Vec<Move>,
    /// Since the last move.
    heard: Heard,
    /// The prompt of the last move, and the watcher's time.
    asked: i64,
    asked_at: u64,
    /// How many of the watcher's marks have been looked at.
    marks_seen: usize,
    first_effort: u64,
    first_cost: u64,
}

impl<'a, 'r> Walk<'a, 'r> {
    /// `game` is at `start`.
    pub fn new(
        soak: &'a Soak,
        report: &'r mut Report,
        (start, game): (Spot, Game),
        monkey: Monkey<'a>,
        mut sampler: Sampler<'a>,
    ) -> Self {
        let mut watcher = Watcher::new(&soak.subject, &soak.atlas.is_lopsided, &game.machine);
        sampler.forget_changes();
        sampler.start(watcher.current, &game.machine.bus().ram);
        watcher.sampler = Some(sampler);
        report.habits.note_new_play();
        report.passes.resize(soak.atlas.passes.len(), 0);
        let mut walk = Self {
            soak,
            report,
            watcher,
            control: game.hands.control(),
            haul: Haul::default(),
            tolerance: FIRST_SUSPICION,
            last_beat: game.frame(),
            beats: 0,
            close_calls: Vec::new(),
            start,
            started_waiting: game.is_waiting(),
            moves: Vec::new(),
            heard: monkey.manner.heard,
            asked: 0,
            asked_at: 0,
            marks_seen: 0,
            first_effort: game.machine.effort(),
            first_cost: game.cost(),
            monkey,
            game,
        };
        if walk.game.frame() == soak.origin.frame() && soak.opening.is_empty() {
            walk.monkey.switch_on().into_iter().for_each(|act| walk.make(act));
        }
        walk
    }

    /// Gives the leg that it has played, which no other has the `number` of.
    pub fn finish(mut self, number: u64) -> (Spot, Sampler<'a>) {
        let (effort, mut sampler) =
            (self.game.cost() - self.first_cost, self.watcher.sampler.take().expect(HAS_SAMPLER));
        let (report, leg) = (self.report, self.start.branch(number, &self.moves));
        report.effort += effort + self.monkey.effort;
        report.effort += std::mem::take(&mut sampler.meter.bytes_read) / 1024;
        report.frames += self.game.frame() - self.start.frame;
        report.plays += 1;
        self.watcher.passed[self.marks_seen..].iter().for_each(|mark| report.passes[*mark] += 1);
        if !self.haul.is_empty() {
            report.hauls.push((leg.clone(), self.haul));
        }
        (leg, sampler)
    }

    /// The machine's, since the start.
    pub fn effort(&self) -> u64 {
        self.game.machine.effort() - self.first_effort
    }

    pub fn sampler(&self) -> &Sampler<'a> {
        self.watcher.sampler.as_ref().expect(HAS_SAMPLER)
    }

    pub fn meter(&self) -> &Meter<'a> {
        &self.sampler().meter
    }

    pub fn lives(&self) -> Option<i64> {
        self.meter().value(self.soak.atlas.lives?)
    }

    pub fn is_waiting(&self) -> bool {
        self.game.is_waiting()
    }

    /// Whether the last beat was one. A play may start in the middle of a turn.
    pub fn is_whole_turn(&self) -> bool {
        self.beats > 1 || self.started_waiting
    }

    pub fn make(&mut self, act: Act) {
        if !self.game.hands.already(&act) {
            self.game.perform(&act);
            self.moves.push(Move { frame: self.game.frame(), act });
        }
    }

    /// Lets the player make a move. Gives for how many beats it is to be held.
    pub fn decide(&mut self) -> u32 {
        self.decide_among(1, |_| true)
    }

    /// If none of so many `draws` is wanted, the controls are left alone.
    pub fn decide_among(&mut self, draws: usize, is_wanted: impl Fn(&Control) -> bool) -> u32 {
        let (heard, prompt) = (self.heard, self.sampler().prompt);
        let draw = |_| self.monkey.decide(&self.game, heard, self.watcher.current, prompt);
        let (control, hold) = (0..draws).map(draw).find(|it| is_wanted(&it.0)).unwrap_or((None, 1));
        let lesson = |(place, line)| Lesson::Word(Reply { prompt, line }, place);
        self.report.lessons.extend(self.monkey.words_heard.drain(..).map(lesson));
        self.use_control(control);
        hold
    }

    /// Lets go of the others, but for the other stick in a game for two.
    pub fn use_control(&mut self, control: Control) {
        (self.asked, self.asked_at) = (self.sampler().prompt, self.watcher.now);
        self.heard = Heard::default();
        let kind = control.as_ref().map(discriminant);
        let is_let_go = |rest: &Act| kind != Some(discriminant(rest));
        AT_REST.into_iter().filter(is_let_go).chain(control.clone()).for_each(|it| self.make(it));
        self.control = control;
    }

    /// Makes those of another game's moves that are due, or its next if the program is waiting.
    pub fn echo(&mut self, moves: &mut VecDeque<Move>) {
        let next = moves.front().filter(|_| self.is_waiting()).map(|it| it.frame);
        let due = next.unwrap_or(self.game.frame());
        self.monkey.last_line = None;
        while let Some(Move { act, .. }) = moves.pop_front_if(|it| it.frame <= due) {
            self.make(act);
        }
    }

    pub fn change_luck(&mut self) {
        let seed = self.monkey.seed();
        self.make(seed);
    }

    pub fn run_frame(&mut self) -> Option<Heard> {
        let heard = self.watcher.run_frame(&mut self.game);
        if !self.watcher.incidents.is_empty() {
            let frame = self.game.frame() + 1;
            self.haul.incidents.extend(self.watcher.incidents.drain(..).map(|it| (it, frame)));
        }
        heard
    }

    /// Gives what the program listens to, or `None` if the play is over.
    pub fn run_to_beat(&mut self) -> Option<Heard> {
        self.run_to_beat_unless(u64::MAX, |_| false)
    }

    /// Once it has taken so much effort, it asks whether to give up, with the marks on the way.
    pub fn run_to_beat_unless(
        &mut self,
        effort: u64,
        gives_up: impl FnOnce(&[Mark]) -> bool,
    ) -> Option<Heard> {
        self.last_beat = self.game.frame();
        self.watcher.sampler.as_mut()?.forget_changes();
        let (limit, start) = (self.effort().saturating_add(effort), self.watcher.now);
        let mut gives_up = Some(gives_up);
        let mut is_given_up = |walk: &Self| {
            let gives_up = gives_up.take_if(|_| walk.effort() > limit);
            gives_up.is_some_and(|it| it(&walk.watcher.passed_since(start)))
        };
        let mut heard = self.run_to_listening(&mut is_given_up)?;
        // A program can listen in mid-turn too. But machine code or WAIT may have no turns at all.
        for _ in 0..MOST_LISTENINGS_IN_A_TURN {
            if self.sampler().has_read || self.is_waiting() || !heard.is_anything() {
                break;
            }
            heard = heard.and(self.run_to_listening(&mut is_given_up)?);
        }
        if !self.sampler().has_read || self.is_waiting() {
            self.watcher.sampler.as_mut()?.read(self.watcher.current, &self.game.machine.bus().ram);
        }
        self.beats += 1;
        self.report.has_listened |= heard.is_anything();
        self.heard = self.heard.and(heard);
        self.monkey.manner.heard = self.heard;
        Some(heard)
    }

    fn run_to_listening(&mut self, is_given_up: &mut impl FnMut(&Self) -> bool) -> Option<Heard> {
        let (start, mut suspicion) = (self.game.machine.effort(), FIRST_SUSPICION);
        let mut halfway = self.watcher.now;
        while self.game.frame() < self.soak.last_frame {
            let heard = self.run_frame()?;
            let deaf_for = self.game.machine.effort() - start;
            if heard.is_anything() {
                return Some(heard);
            } else if is_given_up(self) {
                return None;
            } else if deaf_for < suspicion / 2 {
                halfway = self.watcher.now;
            } else if deaf_for >= suspicion {
                if self.is_in_circle(halfway, deaf_for >= STRONG_SUSPICION)
                    && deaf_for >= self.tolerance
                {
                    return None;
                }
                suspicion *= 4;
            }
            if deaf_for > LONGEST {
                return Some(heard);
            }
        }
        self.is_in_circle(halfway, self.game.machine.effort() - start >= FIRST_SUSPICION / 4);
        None
    }

    /// Whether the program will never listen again, judging by what it has done `since`.
    fn is_in_circle(&mut self, since: u64, is_strong: bool) -> bool {
        let marks = hang::marks_since(&self.watcher, since);
        let mut circles = self.soak.circles.iter().chain(&self.report.circle);
        let is_known = circles.any(|circle| circle.holds(&marks, is_strong));
        if !is_known && is_strong {
            let circle = hang::examine(&self.soak.subject, &self.game, &mut self.report.effort);
            return circle.map(|circle| self.note_circle(circle)).is_some();
        }
        is_known
    }

    pub fn note_circle(&mut self, circle: Circle) {
        self.haul.incidents.extend(circle.hang.map(|it| (Incident::Hang(it), self.game.frame())));
        self.report.circle = Some(circle);
    }
}
