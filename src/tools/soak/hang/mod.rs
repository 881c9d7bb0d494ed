//! Tells a hang, which is a loop with a way out that can never be taken, from a last loop that is
//! meant to go on for ever, and both from a long piece of work. In doubt it says nothing.

mod text;

use rustc_hash::FxHashMap;

use super::Subject;
use super::game::{Act, Game};
use super::gauges::{area, digest};
use super::outline::Mark;
use super::vocabulary::can_be_typed;
use super::watcher::{Outcome, Watcher};
use crate::basic::inspect;
use crate::float::Float;
use crate::memory::map;
use crate::ted::{Key, Port, Stick};
use text::Loop;

/// The effort for which a loop is watched, twice over, before each attempt at a verdict. The last
/// is about a quarter of an hour of a real machine's time.
const WINDOWS: [u64; 3] = [1000, 16_000, 200_000];
/// A loop that reads the clock gets at least half a minute, however fast the accelerator runs it.
const CLOCK_FRAMES: u64 = 1500;
/// A loop that listens and has more marks than this is the game itself.
const LARGEST_LISTENING_LOOP: usize = 24;
const BITMAP_SIZE: usize = 8000;

/// A loop that the program will never leave.
#[derive(Clone, PartialEq)]
pub struct Circle {
    marks: Vec<Mark>,
    /// The statement that is its way out, if it has one.
    pub hang: Option<usize>,
    /// No game that comes into it can get out. Other loops hang only in some games.
    is_sealed: bool,
}

impl Circle {
    /// Whether a game that has lately passed just these marks is caught in it too.
    pub fn holds(&self, marks: &[Mark], has_lasted: bool) -> bool {
        let is_within = || marks.iter().all(|mark| self.marks.binary_search(mark).is_ok());
        if has_lasted { is_within() } else { self.is_sealed && self.marks == marks }
    }
}

/// With the running statement, which may be a WAIT that began long ago.
pub fn marks_since(watcher: &Watcher, time: u64) -> Vec<Mark> {
    let marks = watcher.passed_since(time);
    if marks.is_empty() { vec![watcher.current] } else { marks }
}

/// What a stretch of running was like.
struct Window {
    marks: Vec<Mark>,
    closest: FxHashMap<Outcome, f64>,
    /// A digest of the arrays and the picture at its end.
    work: i64,
    has_listened: bool,
}

struct Vigil<'a> {
    subject: &'a Subject,
    game: Game,
    watcher: Watcher<'a>,
}

/// Runs a copy of the game on, and adds the cost of that to `effort`.
pub fn examine(subject: &Subject, game: &Game, effort: &mut u64) -> Option<Circle> {
    let everything = vec![true; subject.outline.entries.len()];
    let watcher = Watcher::new(subject, &everything, &game.machine);
    let mut vigil = Vigil { subject, game: game.clone(), watcher };
    let circle = vigil.verdict();
    *effort += 2 * (vigil.game.machine.effort() - game.machine.effort());
    circle
}

impl Vigil<'_> {
    fn verdict(&mut self) -> Option<Circle> {
        for size in WINDOWS {
            let is_last = Some(&size) == WINDOWS.last();
            let (work, first) = (self.work(), self.watch(size, is_last)?);
            if first.has_listened && first.marks.len() > LARGEST_LISTENING_LOOP {
                return None;
            }
            let second = self.watch(size, is_last)?;
            let body = Loop::new(&self.subject.outline, &second.marks);
            let (is_steady, way_out) = (first.marks == second.marks, body.way_out());
            let circle = |hang, is_sealed| Circle { marks: second.marks.clone(), hang, is_sealed };
            if first.has_listened || second.has_listened {
                let is_hang = is_steady && way_out.is_some() && body.has_no_memory();
                return (is_hang && self.ignores_everything(&second))
                    .then(|| circle(way_out, false));
            }
            if is_steady && body.is_frozen() && !self.game.is_trapping() {
                return Some(circle(way_out, true));
            }
            if is_steady && is_last {
                let is_idle = work == first.work && work == second.work;
                let trend = |test: fn(f64, f64) -> bool| trends(&first, &second, test);
                let is_stuck = trend(|before, after| after < before).is_empty()
                    && !body.reads_time_of_day()
                    && (is_idle || body.is_decided_by(&trend(|before, after| after > before)));
                return (way_out.is_none() || is_stuck)
                    .then(|| circle(way_out, way_out.is_none() && body.is_frozen()));
            }
        }
        None
    }

    /// `None` if the program ends.
    fn watch(&mut self, effort: u64, is_patient: bool) -> Option<Window> {
        let (since, mut has_listened) = (self.watcher.now, false);
        let (end, frame) = (self.game.machine.effort() + effort, self.game.frame());
        while self.game.machine.effort() < end
            || is_patient && self.watcher.has_read_clock && self.game.frame() < frame + CLOCK_FRAMES
        {
            has_listened |= self.watcher.run_frame(&mut self.game)?.is_anything();
            if has_listened && effort > WINDOWS[0] {
                return None;
            }
            self.measure_counters();
        }
        self.watcher.closer.clear();
        let closest = std::mem::take(&mut self.watcher.closest);
        Some(Window {
            marks: marks_since(&self.watcher, since),
            closest,
            work: self.work(),
            has_listened,
        })
    }

    /// NEXT compares too, but tells no observer.
    fn measure_counters(&mut self) {
        let ram = &self.game.machine.bus().ram;
        for open in inspect::control_stack(ram) {
            if let Some((variable, limit, _)) = open.counter {
                let value = Float::from_stored(ram.array(variable));
                let outcome = (u32::MAX - u32::from(open.pointer), 0);
                self.watcher.measure(outcome, (limit.to_f64() - value.to_f64()).abs());
            }
        }
    }

    fn work(&self) -> i64 {
        let ram = &self.game.machine.bus().ram;
        let bitmap = if ram.get(map::BITMAP_ALLOCATED) == 0 { 0 } else { BITMAP_SIZE };
        digest([
            area(ram, map::ARRAYS_START),
            ram.slice(map::SCREEN, 1000),
            ram.slice(map::BITMAP, bitmap),
        ])
    }

    /// Whether no key and no position of the sticks makes the program do anything else.
    fn ignores_everything(&mut self, usual: &Window) -> bool {
        let positions = || (0..32).map(Stick).filter(|it| it.0 & 3 != 3 && it.0 & 12 != 12);
        let sticks = positions().flat_map(|two| positions().map(move |one| (one, two)));
        let sticks =
            sticks.map(|(one, two)| [Act::Stick(Port::One, one), Act::Stick(Port::Two, two)]);
        let rest = [Port::One, Port::Two].map(|port| Act::Stick(port, Stick::NONE));
        let held = (0..Key::STOP.0).map(|key| [Act::Hold(None), Act::Hold(Some(Key(key)))]);
        let typed = (0..=u8::MAX).filter(|&code| can_be_typed(code));
        let typed = typed.map(|code| [Act::Hold(None), Act::Type([code].into())]);
        sticks.chain([rest]).chain(held).chain(typed).all(|acts| {
            acts.iter().for_each(|act| self.game.perform(act));
            let (since, mut beats) = (self.watcher.now, 0);
            // Long enough for the keyboard buffer to drain, and for the loop to go round twice.
            for _ in 0..100 {
                let Some(heard) = self.watcher.run_frame(&mut self.game) else { return false };
                beats += u32::from(heard.is_anything());
                if beats >= 4 && self.watcher.now > since + 2 * usual.marks.len() as u64 {
                    break;
                }
            }
            let is_usual = |mark: &Mark| usual.marks.contains(mark);
            marks_since(&self.watcher, since).iter().all(is_usual)
        }) && self.work() == usual.work
    }
}

/// The statements whose comparisons always came out the same way, and whose distance from turning
/// passes a test from one window to the next.
fn trends(first: &Window, second: &Window, test: fn(f64, f64) -> bool) -> Vec<usize> {
    let has_turned = |(statement, turns): Outcome| {
        let mut all = first.closest.keys().chain(second.closest.keys());
        all.any(|other| other.0 == statement && other.1 != turns)
    };
    let passing = second.closest.iter().filter(|&(outcome, &after)| {
        first.closest.get(outcome).is_some_and(|&before| test(before, after))
            && !has_turned(*outcome)
    });
    passing.map(|(outcome, _)| outcome.0 as usize).collect()
}
