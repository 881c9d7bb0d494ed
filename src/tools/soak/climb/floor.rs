//! What a climb has seen at one height: rooms, and the places in each room.

use std::collections::hash_map::Entry;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tools::soak::chance::{least_of_a_few, up_to};
use crate::tools::soak::gauges::digest;
use crate::tools::soak::odds::Odds;

/// After this many tries a game may well be doomed, and any other that gets there takes its place.
const TRIES_OF_A_GAME: u32 = 16;

/// A frame of one of the climb's plays.
#[derive(Clone, Copy)]
pub struct Moment {
    pub play: u32,
    pub frame: u64,
}

/// There is no end to the rooms of a game in which things can be put down, so they are ranked.
#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    /// It has a feature that was new on the floor.
    NewFeature,
    NewPair,
    Other,
    /// A life has been lost on the way to it, or the game.
    SetBack,
}

#[derive(Clone, Copy)]
pub enum Rooms {
    /// Most often one of those that were found first.
    Nearest,
    /// One that has shown something new of late, of this rank or else of a better one.
    Freshest(Rank),
}

struct Cell {
    moment: Moment,
    merit: i64,
    /// The times that it has been seen, and that this very game has been played on from.
    visits: u32,
    tries: u32,
}

struct Room {
    /// The cells of each view, in the order in which they were found.
    views: Vec<Vec<u32>>,
    rank: Rank,
    first_frame: u64,
    /// The plays from here since it last showed anything new.
    idle: u32,
}

/// Some cells, and the plays from them since the last was found.
#[derive(Default)]
struct Yield {
    cells: usize,
    idle: usize,
}

#[derive(Default)]
pub struct Floor {
    rooms: Vec<Room>,
    room_numbers: FxHashMap<(i64, bool), u32>,
    by_rank: [Vec<u32>; 4],
    features: FxHashSet<i64>,
    cells: Vec<Cell>,
    cell_numbers: FxHashMap<i64, u32>,
    /// The cells of the closest calls, which belong to no room.
    calls: Vec<u32>,
    whole: Yield,
    before_setbacks: Yield,
}

impl Floor {
    /// In cells. A room takes as much memory as several.
    pub fn size(&self) -> usize {
        self.cells.len() + 8 * self.rooms.len() + self.features.len() / 4
    }

    fn is_all_set_back(&self) -> bool {
        self.by_rank[Rank::NewFeature as usize].is_empty()
    }

    /// It has been seen through, and leads nowhere.
    pub fn is_dead_end(&self) -> bool {
        let (whole, before) = (&self.whole, &self.before_setbacks);
        whole.idle > 8 + whole.cells
            || !self.is_all_set_back() && before.idle > 32 + 2 * before.cells
    }

    pub fn give_another_chance(&mut self) {
        self.whole.idle = 0;
    }

    /// Gives the room's number.
    pub fn enter(
        &mut self,
        room: i64,
        is_set_back: bool,
        views: usize,
        features: impl FnOnce() -> Vec<i64>,
    ) -> u32 {
        let next = self.rooms.len() as u32;
        let number = *self.room_numbers.entry((room, is_set_back)).or_insert(next);
        if number == next {
            let rank = if is_set_back { Rank::SetBack } else { self.rank(&features()) };
            self.rooms.push(Room {
                views: vec![Vec::new(); views],
                rank,
                first_frame: u64::MAX,
                idle: 0,
            });
            self.by_rank[rank as usize].push(number);
        }
        number
    }

    fn rank(&mut self, features: &[i64]) -> Rank {
        let is_first = self.is_all_set_back();
        let mut has_new = |all: &mut dyn Iterator<Item = i64>| {
            all.filter(|feature| self.features.insert(*feature)).count() > 0
        };
        let pairs = (0..features.len()).flat_map(|at| (0..at).map(move |other| (at, other)));
        if has_new(&mut features.iter().copied()) || is_first {
            Rank::NewFeature
        } else if has_new(&mut pairs.map(|(at, other)| features[at] ^ features[other])) {
            Rank::NewPair
        } else {
            Rank::Other
        }
    }

    /// Gives whether it is news: it has not been seen, or only with less merit or, to one who
    /// `is_hurried`, much later. The view after a room's last is that of the close calls.
    pub fn see(
        &mut self,
        room: u32,
        (view, value): (usize, i64),
        (merit, moment): (i64, Moment),
        is_hurried: bool,
    ) -> bool {
        let fresh = Cell { moment, merit, visits: 0, tries: 0 };
        let (key, room) = (digest((room, view, value)), &mut self.rooms[room as usize]);
        room.first_frame = room.first_frame.min(moment.frame);
        let cell = match self.cell_numbers.entry(key) {
            Entry::Occupied(known) => &mut self.cells[*known.get() as usize],
            Entry::Vacant(unknown) => {
                let number = *unknown.insert(self.cells.len() as u32);
                room.views.get_mut(view).unwrap_or(&mut self.calls).push(number);
                self.cells.push(fresh);
                self.whole = Yield { cells: self.cells.len(), idle: 0 };
                if room.rank != Rank::SetBack {
                    self.before_setbacks = Yield { cells: self.before_setbacks.cells + 1, idle: 0 };
                }
                return true;
            }
        };
        let [ours, theirs] = [moment, cell.moment].map(|it| it.frame - room.first_frame);
        let is_much_quicker = is_hurried && ours + 4 < theirs * 3 / 4;
        if merit > cell.merit || merit == cell.merit && is_much_quicker {
            *cell = fresh;
            return true;
        } else if merit == cell.merit {
            let is_stale = !is_hurried && cell.tries >= TRIES_OF_A_GAME;
            if ours < theirs || is_stale && ours != theirs {
                (cell.moment, cell.tries) = (moment, 0);
            }
            cell.visits += 1;
        }
        false
    }

    pub fn note_news(&mut self, room: u32) {
        self.rooms[room as usize].idle = 0;
    }

    /// Where a game first came to it.
    pub fn entrance(&self) -> Option<Moment> {
        Some(self.cells.first()?.moment)
    }

    /// Somewhere to play on from, and its view.
    pub fn choose(&mut self, rng: &mut Rng, rooms: Rooms, views: &Odds) -> Option<(usize, Moment)> {
        let number = self.choose_room(rng, rooms)?;
        let room = &mut self.rooms[number as usize];
        room.idle += 1;
        self.whole.idle += 1;
        self.before_setbacks.idle += usize::from(room.rank != Rank::SetBack);
        // A view is drawn before one of its cells, so that one with many values crowds nothing out.
        let cells_of = |view: usize| room.views.get(view).unwrap_or(&self.calls);
        let nominate = |_| {
            let view = views.draw(rng, |view| !cells_of(view).is_empty())?;
            let visits = |at: usize| self.cells[cells_of(view)[at] as usize].visits;
            let at = least_of_a_few(rng, cells_of(view).len(), visits);
            Some(((f64::from(visits(at)) + 4.0) * rng.f64(), view, cells_of(view)[at]))
        };
        let (_, view, number) = (0..3).filter_map(nominate).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let cell = &mut self.cells[number as usize];
        (cell.tries, cell.visits) = (cell.tries + 1, cell.visits + 1);
        Some((view, cell.moment))
    }

    fn choose_room(&self, rng: &mut Rng, rooms: Rooms) -> Option<u32> {
        // What looked like a setback may be the only way on, as a pause between levels is.
        let is_seen_through = self.before_setbacks.idle > 16 + self.before_setbacks.cells;
        let rank = match rooms {
            _ if self.is_all_set_back() || is_seen_through && rng.bool() => Rank::SetBack,
            Rooms::Freshest(rank) => rank,
            Rooms::Nearest => {
                let rooms = &self.by_rank[Rank::NewFeature as usize];
                return Some(rooms[up_to(rng, rooms.len() as u32 - 1) as usize]);
            }
        };
        let rooms = self.by_rank[..=rank as usize].iter().rfind(|rooms| !rooms.is_empty())?;
        Some(rooms[least_of_a_few(rng, rooms.len(), |at| self.rooms[rooms[at] as usize].idle)])
    }
}
