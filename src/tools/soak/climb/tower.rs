//! All that one climb has seen, with a floor for each height.

use std::collections::BTreeMap;

use super::floor::{Floor, Moment};
use crate::tools::soak::aim::Height;

/// In cells, of about 80 bytes.
const LARGEST: usize = 200_000;

pub type RoomId = (Height, u32);

pub struct Tower {
    floors: BTreeMap<Height, Floor>,
    size: usize,
    views: usize,
    /// Whether it looks for the quickest way to each place, for games against the clock.
    is_hurried: bool,
}

impl Tower {
    pub fn new(views: usize, is_hurried: bool) -> Self {
        Self { floors: BTreeMap::new(), size: 0, views, is_hurried }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_full(&self) -> bool {
        self.size > LARGEST
    }

    pub fn view_of_calls(&self) -> usize {
        self.views
    }

    pub fn top(&self) -> Option<Height> {
        self.floors.keys().next_back().copied()
    }

    /// The floor that is `depth` below the top, or else the lowest.
    pub fn below_top(&mut self, depth: usize) -> Option<(Height, &mut Floor)> {
        self.floors.iter_mut().rev().take(depth + 1).last().map(|(height, floor)| (*height, floor))
    }

    pub fn has_lower_floors(&self) -> bool {
        self.floors.len() > 1
    }

    pub fn is_dead_end(&self) -> bool {
        self.floors.values().next_back().is_some_and(Floor::is_dead_end)
    }

    /// Forgets the lowest floors, but not the top, until it has room.
    pub fn trim(&mut self) {
        while self.is_full() && self.has_lower_floors() {
            self.size -= self.floors.pop_first().map_or(0, |(_, floor)| floor.size());
        }
    }

    /// Forgets so many of the highest floors, but not the lowest.
    pub fn pull_down(&mut self, count: usize) {
        for _ in 0..count.min(self.floors.len().saturating_sub(1)) {
            self.size -= self.floors.pop_last().map_or(0, |(_, floor)| floor.size());
        }
        self.floors.values_mut().next_back().into_iter().for_each(Floor::give_another_chance);
    }

    fn change<T>(&mut self, height: Height, change: impl FnOnce(&mut Floor) -> T) -> T {
        let floor = self.floors.entry(height).or_default();
        let (before, result) = (floor.size(), change(floor));
        self.size += floor.size() - before;
        result
    }

    pub fn enter(
        &mut self,
        height: Height,
        room: i64,
        is_set_back: bool,
        features: impl FnOnce() -> Vec<i64>,
    ) -> RoomId {
        let views = self.views;
        (height, self.change(height, |floor| floor.enter(room, is_set_back, views, features)))
    }

    /// `sights` are views with their values. It tells of each view whether that was news.
    pub fn see(
        &mut self,
        (height, room): RoomId,
        sights: impl Iterator<Item = (usize, i64)>,
        moment: Moment,
        mut tell: impl FnMut(usize, bool),
    ) {
        let is_hurried = self.is_hurried;
        self.change(height, |floor| {
            sights.for_each(|it| tell(it.0, floor.see(room, it, (0, moment), is_hurried)));
        });
    }

    /// On a floor that has been entered. Gives whether it was the closest.
    pub fn see_call(&mut self, height: Height, call: i64, merit: i64, moment: Moment) -> bool {
        let (sight, is_hurried) = ((self.views, call), self.is_hurried);
        self.change(height, |floor| floor.see(0, sight, (merit, moment), is_hurried))
    }

    pub fn note_news(&mut self, (height, room): RoomId) {
        self.change(height, |floor| floor.note_news(room));
    }
}
