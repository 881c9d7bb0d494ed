//! Runs a game a frame at a time, and notes what it covers, what it listens to and what goes wrong.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::Subject;
use super::finding::{Goal, Incident};
use super::game::Game;
use super::gauges::{Patch, SCREEN};
use super::outline::Mark;
use super::sampler::Sampler;
use crate::basic::{Cause, Fault};
use crate::bus::Bus;
use crate::error::Error;
use crate::float::Float;
use crate::machine::{Machine, Observer, Reached, Sense, Site, Until};
use crate::memory::map;
use crate::syntax::Form;
use crate::ted::registers;
use crate::tools::condition::Asserts;
use crate::tools::trace::Statement;

const KEY_LATCH: u16 = registers::BASE + registers::KEY_LATCH as u16;
/// A program can trap any number of errors. Only so many different ones are noted in a game.
const MOST_INCIDENTS: usize = 16;

/// What a program has been listening to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Heard {
    pub sticks: [bool; 2],
    /// The keyboard buffer.
    pub typing: bool,
    /// The keys that are down.
    pub matrix: bool,
    /// It stood still for a key, in INPUT or GETKEY.
    pub waiting: bool,
}

impl Heard {
    pub const EVERYTHING: Self =
        Self { sticks: [true; 2], typing: true, matrix: true, waiting: false };

    pub fn is_anything(self) -> bool {
        self != Self::default()
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            sticks: [0, 1].map(|port| self.sticks[port] || other.sticks[port]),
            typing: self.typing || other.typing,
            matrix: self.matrix || other.matrix,
            waiting: other.waiting,
        }
    }
}

/// A statement, and how each of its comparisons came out.
pub type Outcome = (u32, u32);

pub struct Watcher<'a> {
    subject: &'a Subject,
    /// The statements whose comparisons are measured.
    measured: &'a [bool],
    asserts: Option<Asserts>,
    /// When each mark was last passed, by `now`, or else 0.
    pub last_passed: Vec<u64>,
    /// Counts the statements begun, from 1.
    pub now: u64,
    /// The marks passed, in the order of their first times.
    pub passed: Vec<Mark>,
    pub current: usize,
    /// How far GRAPHIC has moved the program.
    moved_by: u16,
    /// The IF whose clause has just been announced, and the entries of an ON that have gone by.
    deciding: Option<usize>,
    entries_passed: usize,
    is_measuring: bool,
    outcome: u32,
    distance: f64,
    /// The least that a statement's comparisons have been from turning, in all.
    pub closest: FxHashMap<Outcome, f64>,
    /// The outcomes that have come closer since this was last emptied.
    pub closer: Vec<Outcome>,
    /// A statement, and its least distance since that was last taken.
    pub followed: Option<usize>,
    pub gap: Option<f64>,
    pub sampler: Option<Sampler<'a>>,
    heard: Heard,
    pub has_read_clock: bool,
    has_changed: bool,
    /// What has happened since this was last emptied.
    pub incidents: Vec<Incident>,
    trapped: Vec<(Option<u16>, Error)>,
    /// An error, an assert or the goal has ended the game.
    is_over: bool,
}

impl<'a> Watcher<'a> {
    pub fn new(subject: &'a Subject, measured: &'a [bool], machine: &Machine) -> Self {
        Self {
            subject,
            measured,
            asserts: subject.asserts.clone(),
            last_passed: vec![0; subject.outline.owners.len()],
            now: 1,
            passed: Vec::new(),
            current: subject.outline.running(machine.bus()),
            moved_by: 0,
            deciding: None,
            entries_passed: 0,
            is_measuring: false,
            outcome: 0,
            distance: 0.0,
            closest: FxHashMap::default(),
            closer: Vec::new(),
            followed: None,
            gap: None,
            sampler: None,
            heard: Heard::default(),
            has_read_clock: false,
            has_changed: true,
            incidents: Vec::new(),
            trapped: Vec::new(),
            is_over: false,
        }
    }

    /// Gives what the program listened to in the frame, or `None` if the game is over.
    #[inline]
    pub fn run_frame(&mut self, game: &mut Game) -> Option<Heard> {
        let machine = &mut game.machine;
        let machine_code = |it: &Machine| it.effort() - it.steps() - it.frames();
        let before = machine_code(machine);
        let until = Until { frame: machine.frames() + 1, ..Until::NEVER };
        if machine.run_observed(until, self) == Reached::Step || !game.is_on() {
            self.note_end(&game.machine);
            return None;
        }
        self.has_changed = true;
        if game.is_waiting() {
            self.hear().typing = true;
            self.heard.waiting = true;
        }
        // There is no telling what machine code reads.
        if machine_code(&game.machine) != before && game.frame().is_multiple_of(4) {
            self.heard = Heard::EVERYTHING;
        }
        Some(std::mem::take(&mut self.heard))
    }

    /// For a run that has stopped for good.
    pub fn note_end(&mut self, machine: &Machine) {
        self.finish_statement();
        if let Some(asserts) = &mut self.asserts {
            asserts.check_end(machine);
            self.incidents.extend(asserts.failure.take().map(Incident::Assert));
        }
        // A mistake that stray keys make at READY, once the program has ended, does not count.
        let fault =
            machine.fault().filter(|fault| fault.line().is_some() && !self.is_typists(fault));
        self.incidents.extend(fault.cloned().map(Incident::Error));
        if let Some(Goal::Condition(condition)) = &self.subject.goal
            && !self.is_over
            && condition.holds(machine.bus()) == Ok(true)
        {
            self.incidents.push(Incident::Goal);
        }
    }

    /// Any INPUT can be given too large a number or too long a line, and no program can help that.
    fn is_typists(&self, fault: &Fault) -> bool {
        let form = self.subject.outline.entries.get(self.current).map(|it| &it.statement.form);
        matches!(form, Some(Form::Input { file: None, .. }))
            && matches!(fault.cause, Cause::Error(Error::Overflow | Error::StringTooLong))
    }

    /// The marks that have been passed since a time, in order.
    pub fn passed_since(&self, time: u64) -> Vec<Mark> {
        let is_recent = |mark: &Mark| self.last_passed[*mark] > time;
        let mut marks: Vec<Mark> = self.passed.iter().copied().filter(is_recent).collect();
        marks.sort_unstable();
        marks
    }

    #[inline]
    fn pass(&mut self, mark: Mark) {
        if std::mem::replace(&mut self.last_passed[mark], self.now) == 0 {
            self.passed.push(mark);
        }
    }

    #[inline]
    fn begin(&mut self, statement: Statement, bus: &Bus) -> ControlFlow<()> {
        self.finish_statement();
        self.moved_by = bus.ram.word(map::TEXT_START).wrapping_sub(map::PROGRAM);
        let outline = &self.subject.outline;
        let index = outline.index_at(statement.address);
        // The program may have loaded another.
        let is_known = outline.entries.get(index).is_some_and(|it| it.line == statement.line);
        self.current = if is_known { index } else { outline.entries.len() };
        (self.now, self.entries_passed) = (self.now + 1, 0);
        self.is_measuring =
            self.measured.get(self.current) == Some(&true) || self.followed == Some(self.current);
        self.pass(self.current);
        if let Some(sampler) = &mut self.sampler {
            sampler.begin(self.current, outline, &bus.ram);
        }
        self.is_over = match &self.subject.goal {
            None => false,
            Some(Goal::Statement { index, .. }) => *index == self.current,
            Some(Goal::Condition(condition)) => {
                std::mem::take(&mut self.has_changed) && condition.holds(bus) == Ok(true)
            }
        };
        if self.is_over {
            self.incidents.push(Incident::Goal);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn finish_statement(&mut self) {
        if self.outcome != 0 {
            let outcome = (self.current as u32, std::mem::take(&mut self.outcome));
            self.measure(outcome, self.distance);
            if self.followed == Some(self.current) {
                self.gap = Some(self.gap.map_or(self.distance, |gap| gap.min(self.distance)));
            }
            self.distance = 0.0;
        }
    }

    pub fn measure(&mut self, outcome: Outcome, distance: f64) {
        let closest = self.closest.entry(outcome).or_insert(f64::INFINITY);
        if distance < *closest {
            *closest = distance;
            if !self.closer.contains(&outcome) {
                self.closer.push(outcome);
            }
        }
    }

    fn hear(&mut self) -> &mut Heard {
        self.sampler.iter_mut().for_each(|sampler| sampler.note_listener(self.current));
        &mut self.heard
    }

    fn note_comparison(&mut self, difference: f64) {
        let order = 1 + u32::from(difference >= 0.0) + u32::from(difference > 0.0);
        self.outcome = self.outcome << 2 | order;
        self.distance += difference.abs();
    }
}

impl Observer for Watcher<'_> {
    fn statement(&mut self, site: Site, bus: &Bus) -> ControlFlow<()> {
        self.asserts.iter_mut().try_for_each(|asserts| asserts.statement(site, bus))?;
        self.deciding = None;
        self.begin(Statement::at(site, bus), bus)
    }

    fn clause(&mut self, at: u16, bus: &Bus) -> ControlFlow<()> {
        self.asserts.iter_mut().try_for_each(|asserts| asserts.clause(at, bus))?;
        self.deciding = Some(self.current);
        self.begin(Statement::clause(at, bus), bus)
    }

    fn assigned(&mut self, _: u16) {
        self.has_changed = true;
    }

    fn branch(&mut self, at: u16, is_taken: bool) {
        let outline = &self.subject.outline;
        let mut index = self.deciding.take().unwrap_or(self.current);
        let Some(entry) = outline.entries.get(index) else { return };
        let way = match entry.statement.form {
            Form::On { ref lines, .. } => {
                self.entries_passed += 1;
                if !is_taken && self.entries_passed < lines.len() {
                    return;
                }
                self.entries_passed - usize::from(is_taken)
            }
            // Going round, it makes its DO's test too.
            Form::Loop(_) => {
                index = outline.index_at(at.wrapping_sub(self.moved_by));
                usize::from(!is_taken)
            }
            _ => usize::from(!is_taken),
        };
        if let Some(mark) = outline.entries.get(index).and_then(|it| it.ways.clone().nth(way)) {
            self.pass(mark);
        }
    }

    fn compared(&mut self, _: u16, left: Float, right: Float) {
        if self.is_measuring {
            self.note_comparison(left.to_f64() - right.to_f64());
        }
    }

    fn compared_strings(&mut self, _: u16, left: &[u8], right: &[u8]) {
        if self.is_measuring {
            let same = left.iter().zip(right).filter(|(left, right)| left == right).count();
            self.note_comparison((left.len().max(right.len()) - same) as f64);
        }
    }

    fn error(&mut self, error: Error, fault: &Fault, is_trapped: bool) {
        let key = (fault.line(), error);
        let is_news = self.trapped.len() < MOST_INCIDENTS && !self.trapped.contains(&key);
        if is_trapped && error != Error::Break && is_news && !self.is_typists(fault) {
            self.trapped.push(key);
            self.incidents.push(Incident::Trapped(fault.clone()));
        }
    }

    fn sense(&mut self, sense: Sense, value: u32) -> u32 {
        match sense {
            Sense::Joystick(port) => self.hear().sticks[port as usize] = true,
            Sense::Key | Sense::Memory(map::KEY_COUNT | map::KEY_BUFFER) => {
                self.hear().typing = true
            }
            Sense::Memory(map::KEY_HELD | map::KEY_ACCEPTED | map::MODIFIERS | KEY_LATCH) => {
                self.hear().matrix = true;
            }
            Sense::Memory(address) if SCREEN.contains(&address) => {
                self.sampler
                    .iter_mut()
                    .for_each(|sampler| sampler.reading.screen.add(Patch::at(address)));
            }
            Sense::Clock => self.has_read_clock = true,
            _ => {}
        }
        value
    }
}
