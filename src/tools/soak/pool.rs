//! The places worth playing on from: for each thing that has been seen, one game that saw it.
//!
//! Things come in families, such as the values of one variable. A family is chosen first and a
//! member after, so a counter with a thousand values gets no more play than a flag with two.

use std::cmp::max_by_key;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::chance::least_of_a_few;
use super::gauges::Gauge;
use super::monkey::Manner;
use super::trail::Spot;

/// After this many tries a game may well be doomed, and any other that gets there takes its place.
const TRIES_OF_A_GAME: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The outline's marks.
    Code,
    /// The closest calls of a branch that has not gone every way yet.
    Near(u32),
    Values(Gauge),
    /// The merit of these two is the record. There is one for each number of lives, since the best
    /// game of all has most often used them up.
    Highest(Gauge),
    Lowest(Gauge),
}

impl Family {
    pub fn gauge(self) -> Option<Gauge> {
        match self {
            Self::Values(gauge) | Self::Highest(gauge) | Self::Lowest(gauge) => Some(gauge),
            Self::Code | Self::Near(_) => None,
        }
    }

    pub fn is_record(self) -> bool {
        matches!(self, Self::Highest(_) | Self::Lowest(_))
    }

    fn room(self) -> usize {
        match self {
            Self::Code => usize::MAX,
            Self::Near(_) => 128,
            Self::Values(Gauge::Stage(_)) => 20_000,
            _ => 1000,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub family: Family,
    pub member: i64,
    /// Of two games that see the same thing, the one with more of this is kept; failing that, the
    /// shorter.
    pub merit: i64,
    pub frame: u64,
    pub manner: Manner,
}

pub struct Cell {
    pub member: i64,
    pub merit: i64,
    pub spot: Spot,
    pub manner: Manner,
    /// The plays that have seen it, and those that have started from this very game.
    pub visits: u32,
    pub tries: u32,
    /// Those that have started from any game that it has had.
    starts: u32,
}

pub struct Group {
    pub family: Family,
    /// In the order in which they were found.
    pub cells: Vec<Cell>,
    by_member: FxHashMap<i64, u32>,
    /// The plays that have started from any of them.
    pub tries: u32,
}

/// A group and a cell.
pub type Index = (u32, u32);

/// What a pool makes of a sighting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// It has not been seen, or not with as much merit.
    News,
    /// Its game is as good as the one that is kept, and fresher or shorter.
    Replaces(Index),
    Known(Index),
    Nothing,
}

#[derive(Default)]
pub struct Pool {
    pub groups: Vec<Group>,
    by_family: FxHashMap<Family, u32>,
}

impl Pool {
    pub fn group(&self, family: Family) -> Option<&Group> {
        self.by_family.get(&family).map(|&index| &self.groups[index as usize])
    }

    pub fn count_of_values(&self, gauge: Gauge) -> usize {
        self.group(Family::Values(gauge)).map_or(0, |group| group.cells.len())
    }

    pub fn judge(&self, sighting: &Sighting) -> Verdict {
        let Some(&number) = self.by_family.get(&sighting.family) else { return Verdict::News };
        let group = &self.groups[number as usize];
        let Some(&index) = group.by_member.get(&sighting.member) else {
            let has_room = group.cells.len() < group.family.room();
            return if has_room { Verdict::News } else { Verdict::Nothing };
        };
        let cell = &group.cells[index as usize];
        let is_stale = cell.tries >= TRIES_OF_A_GAME && sighting.frame != cell.spot.frame;
        match sighting.merit.cmp(&cell.merit) {
            std::cmp::Ordering::Greater => Verdict::News,
            std::cmp::Ordering::Less => Verdict::Nothing,
            _ if sighting.frame < cell.spot.frame || is_stale => Verdict::Replaces((number, index)),
            _ if cell.is_retraced_by(sighting) => Verdict::Nothing,
            _ => Verdict::Known((number, index)),
        }
    }

    pub fn visit(&mut self, (group, cell): Index) {
        let visits = &mut self.groups[group as usize].cells[cell as usize].visits;
        *visits = visits.saturating_add(1);
    }

    /// `leg` is the one on which it was seen. Gives whether it was news.
    pub fn offer(&mut self, sighting: &Sighting, leg: &Spot) -> bool {
        let Sighting { family, member, merit, frame, manner } = *sighting;
        let cell = |visits, starts| Cell {
            member,
            merit,
            spot: leg.at(frame),
            manner,
            visits,
            tries: 0,
            starts,
        };
        match self.judge(sighting) {
            Verdict::News => {
                self.insert(family, cell(1, 0));
                return true;
            }
            Verdict::Replaces((group, index)) => {
                let old = &mut self.groups[group as usize].cells[index as usize];
                let visit = u32::from(!old.is_retraced_by(sighting));
                *old = cell(old.visits.saturating_add(visit), old.starts);
            }
            Verdict::Known(index) => self.visit(index),
            Verdict::Nothing => {}
        }
        false
    }

    fn insert(&mut self, family: Family, cell: Cell) {
        let number = *self.by_family.entry(family).or_insert_with(|| {
            let by_member = FxHashMap::default();
            self.groups.push(Group { family, cells: Vec::new(), by_member, tries: 0 });
            self.groups.len() as u32 - 1
        });
        let Group { cells, by_member, .. } = &mut self.groups[number as usize];
        let index = *by_member.entry(cell.member).or_insert(cells.len() as u32) as usize;
        if index == cells.len() {
            cells.push(cell);
        } else {
            cells[index] = cell;
        }
    }

    /// Each group's claim to be played on from, summed with those of the groups before it.
    pub fn claims(&self, rng: &mut Rng, interest: impl Fn(&Group) -> f64) -> Vec<f64> {
        let claim = |group: &Group| match interest(group) {
            0.0 => 0.0,
            interest => {
                let visits = f64::from(group.cells[group.nominee(rng)].wear());
                interest / (visits + 16.0) / (f64::from(group.tries) + 32.0).sqrt()
            }
        };
        let sums = self.groups.iter().map(claim).scan(0.0, |sum, claim| {
            *sum += claim;
            Some(*sum)
        });
        sums.collect()
    }

    pub fn pick(&mut self, rng: &mut Rng, claims: &[f64]) -> Option<(Family, &Cell)> {
        let drawn = claims.last().filter(|total| **total > 0.0)? * rng.f64();
        let group = self.groups.get_mut(claims.partition_point(|sum| *sum <= drawn))?;
        let index = group.lead(rng);
        let cell = &mut group.cells[index];
        for count in [&mut group.tries, &mut cell.tries, &mut cell.starts] {
            *count = count.saturating_add(1);
        }
        Some((group.family, cell))
    }
}

impl Cell {
    /// Plays that go back from a record often get to it again, which does not make it common.
    fn is_retraced_by(&self, sighting: &Sighting) -> bool {
        sighting.family.is_record()
            && sighting.frame.abs_diff(self.spot.frame) <= self.spot.frame / 4
    }

    pub fn wear(&self) -> u32 {
        self.visits.saturating_add(self.starts)
    }
}

impl Group {
    pub fn best(&self) -> &Cell {
        self.cells.iter().max_by_key(|cell| cell.merit).expect("a group is made with a cell")
    }

    /// A cell that has had little wear. Of a record's, one that no other beats in merit and lives.
    /// Of close calls, most often one of the closest.
    pub fn lead(&self, rng: &mut Rng) -> usize {
        let drawn = self.nominee(rng);
        if let Family::Near(_) = self.family {
            let rivals = [(); 2].map(|()| rng.u32(..self.cells.len() as u32) as usize);
            return rivals
                .into_iter()
                .fold(drawn, |a, b| max_by_key(a, b, |at| self.cells[*at].merit));
        }
        let rivals = (0..self.cells.len()).take_while(|_| self.family.is_record());
        let rivals = rivals.filter(|at| self.cells[*at].member >= self.cells[drawn].member);
        rivals.max_by_key(|at| (self.cells[*at].merit, self.cells[*at].member)).unwrap_or(drawn)
    }

    pub fn total_merit(&self) -> i64 {
        self.cells.iter().fold(0, |sum, cell| cell.merit.wrapping_add(sum))
    }

    fn nominee(&self, rng: &mut Rng) -> usize {
        least_of_a_few(rng, self.cells.len(), |index| self.cells[index].wear())
    }
}
