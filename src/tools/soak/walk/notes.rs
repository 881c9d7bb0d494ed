//! What a walk tells the atlas and the vocabulary of.

use super::Walk;
use crate::tools::soak::gauges::{Change, Gauge, digest};
use crate::tools::soak::pool::{Family, Sighting};
use crate::tools::soak::repertoire::Reply;
use crate::tools::soak::vocabulary::Lesson;

impl Walk<'_, '_> {
    /// Gives whether it is news.
    pub fn sight(&mut self, family: Family, member: i64, merit: i64, frame: u64) -> bool {
        let sighting = Sighting { family, member, merit, frame, manner: self.monkey.manner };
        self.report.effort += 2;
        self.haul.add(sighting, &self.soak.atlas.pool, &mut self.report.visited)
    }

    /// Looks at the game on a beat, and tells the atlas of the gauges that are wanted. Gives
    /// whether it has come to new code, or to a record of a calm gauge.
    pub fn look(&mut self, is_wanted: impl Fn(Gauge) -> bool) -> bool {
        let mut is_progress = self.note_marks(self.game.frame());
        self.note_effect();
        let is_whole_turn = self.is_whole_turn();
        let count = self.meter().changes.len();
        if is_whole_turn && count > 0 {
            self.report.habits.note_beat();
        }
        self.report.effort += 2 + count as u64;
        for index in 0..count {
            let Change { gauge, value, old } = self.meter().changes[index];
            if is_whole_turn && let Some(old) = old {
                let outline = &self.soak.subject.outline;
                let is_step = self.sampler().is_step(gauge, outline);
                self.report.habits.note(gauge, value > old, is_step);
            }
            if !gauge.is_picture() && is_wanted(gauge) {
                is_progress |= self.note_value(gauge, value) && self.soak.atlas.is_calm(gauge);
            }
        }
        is_progress
    }

    /// Gives whether it is a record.
    fn note_value(&mut self, gauge: Gauge, value: i64) -> bool {
        let lives =
            self.lives().filter(|_| self.soak.atlas.lives != Some(gauge)).unwrap_or_default();
        if !self.report.seen.insert((gauge, value, lives)) {
            return false;
        }
        let frame = self.game.frame();
        if self.sight(Family::Values(gauge), value, 0, frame) && gauge == Gauge::Stage(1) {
            self.praise();
        }
        gauge.is_ordered()
            && self.sight(Family::Highest(gauge), lives, value, frame)
                | self.sight(Family::Lowest(gauge), lives, value.wrapping_neg(), frame)
    }

    /// Gives whether any is new. They are kept with the game as it is at `frame`.
    pub fn note_marks(&mut self, frame: u64) -> bool {
        let mut is_new = false;
        while let Some(&mark) = self.watcher.passed.get(self.marks_seen) {
            self.marks_seen += 1;
            self.report.passes[mark] += 1;
            if self.report.passes[mark] == 1 && self.sight(Family::Code, mark as i64, 0, frame) {
                self.report.lessons.extend(self.monkey.last_line.clone().map(Lesson::Answer));
                is_new = true;
            }
        }
        self.note_close_calls();
        is_new
    }

    fn note_close_calls(&mut self) {
        self.close_calls.clear();
        while let Some(outcome @ (statement, turns)) = self.watcher.closer.pop() {
            // The bits of a positive number rise with it. The last of them are left out as noise.
            let merit = -((self.watcher.closest[&outcome].to_bits() >> 42) as i64);
            self.close_calls.push((outcome, merit));
            if !self.soak.atlas.is_open[statement as usize] {
                continue;
            }
            // What cannot happen on one level may be easy on another, and so each has its own.
            let level = self.soak.atlas.level.and_then(|it| self.meter().value(it));
            let member = digest((turns, level));
            if self.report.closest.get(&(statement, member)).is_none_or(|it| merit > *it) {
                self.report.closest.insert((statement, member), merit);
                if self.sight(Family::Near(statement), member, merit, self.last_beat) {
                    let lesson = |line| Lesson::Approach(statement as usize, line);
                    self.report.lessons.extend(self.monkey.last_line.clone().map(lesson));
                }
            }
        }
    }

    fn reply(&self) -> Option<Reply> {
        self.monkey.last_line.clone().map(|line| Reply { prompt: self.asked, line })
    }

    /// The last move led somewhere new.
    pub fn praise(&mut self) {
        self.report.lessons.extend(self.reply().map(Lesson::Favourite));
    }

    /// A line that only makes the clock tick has no effect.
    fn note_effect(&mut self) {
        let Some(reply) = self.reply() else { return };
        let (atlas, outline) = (&self.soak.atlas, &self.soak.subject.outline);
        let tells = |gauge: &Gauge| {
            !atlas.reading.is_scratch(*gauge, outline)
                && gauge.is_plain()
                && atlas.habits.calmness(*gauge) > 2.0
        };
        let changes = self.meter().changes.iter().map(|change| change.gauge);
        let changed: Vec<Gauge> = changes.filter(tells).collect();
        if !changed.is_empty() || self.sampler().prompt != self.asked {
            let marks = self.watcher.passed_since(self.asked_at).into_iter();
            let effect = digest((marks.fold(0, |all, mark| all ^ digest(mark)), changed));
            self.report.lessons.push(Lesson::Effect(reply, effect));
        }
    }
}
