//! The best series of lines for one order of the nodes, by dynamic programming over positions.

use std::ops::Range;

use super::line::{Draft, OVERFLOW, Piece, SKIPPING_TIME, Writer};
use super::shapes::{Shapes, ends_in_quote};
use super::track::Track;
use super::{KEY, time};
use crate::formats::program::LONGEST_BODY;
use crate::tools::crunch::flow::Item;

/// How many ways to reach a position in some number of lines are kept.
const BEAM: usize = 10;
/// A line more where the numbers are fixed may leave no number for it, or change EL.
const PINNED_LINE: u64 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The least cost among those that fit.
    Pace,
    /// The fewest lines, whatever they cost.
    Room,
}

pub struct Layout {
    pub order: Vec<usize>,
    pub rows: Vec<Row>,
    /// The keys beyond the width, the lines beyond the limit, and the cost. Less is better.
    pub score: (u64, usize, u64),
    /// How many steps it took to find.
    pub work: usize,
}

pub struct Row {
    /// The position at which it starts.
    pub start: usize,
    pub pieces: Vec<Piece>,
    pub data: Range<usize>,
}

impl Layout {
    pub fn fits(&self) -> bool {
        (self.score.0, self.score.1) == (0, 0)
    }
}

/// Some lines that hold all the nodes before a position.
#[derive(Clone, Copy)]
struct Way {
    lines: usize,
    /// How many items of DATA they hold.
    data: usize,
    /// As in a draft.
    targets: u128,
    cost: u64,
    /// The way before the last line, and that line's code.
    last: Option<(usize, Option<usize>)>,
}

struct Packer<'a> {
    shapes: &'a Shapes<'a>,
    aim: Aim,
    gaps: Gaps<'a>,
    /// The ways that have been gone on from, each with its position.
    settled: Vec<(usize, Way)>,
    drafts: Vec<Draft>,
    /// For each position, the best ways there in each number of lines.
    waiting: Vec<Vec<(usize, Vec<Way>)>>,
    work: usize,
}

/// `None` if some statements cannot be written in any line.
pub fn pack(shapes: &Shapes, order: &[usize], aim: Aim) -> Option<Layout> {
    let track = Track::new(shapes, order);
    let mut writer = Writer::new(&track);
    let (gaps, waiting) = (Gaps::of(shapes), vec![Vec::new(); order.len() + 1]);
    let mut packer =
        Packer { shapes, aim, gaps, settled: Vec::new(), drafts: Vec::new(), waiting, work: 0 };
    let line_cost = if shapes.graph.has_pins() { PINNED_LINE } else { 0 };
    packer.offer(0, Way { lines: 0, data: 0, targets: 0, cost: 0, last: None });
    for position in 0..order.len() {
        let ways = packer.settle(position);
        let lines = if ways.is_empty() { Vec::new() } else { writer.lines_from(position) };
        for mut line in lines {
            line.cost += line_cost;
            packer.drafts.push(line);
            ways.clone().for_each(|way| packer.extend(way, packer.drafts.len() - 1));
        }
    }
    let finished: Vec<_> =
        packer.settle(order.len()).map(|way| packer.with_all_data(way)).collect();
    let best = finished.into_iter().min_by_key(|&way| packer.score(&packer.settled[way].1))?;
    let (mut rows, mut way) = (Vec::new(), packer.settled[best].1);
    let score = packer.score(&way);
    while let Some((before, draft)) = way.last {
        let (start, before) = packer.settled[before];
        let pieces = draft.map_or(Vec::new(), |draft| writer.pieces(&packer.drafts[draft]));
        rows.push(Row { start, pieces, data: before.data..way.data });
        way = before;
    }
    rows.reverse();
    Some(Layout { order: order.into(), rows, score, work: packer.work + writer.work() })
}

impl Packer<'_> {
    fn score(&self, way: &Way) -> (u64, usize, u64) {
        let lines = way.lines + self.shapes.graph.remarks.len();
        let extra = self.shapes.goal.most_lines.map_or(0, |most| lines.saturating_sub(most));
        (way.cost / OVERFLOW, extra, way.cost)
    }

    /// Takes the ways to a position that are worth going on from.
    fn settle(&mut self, position: usize) -> Range<usize> {
        let first = self.settled.len();
        let rank = |(lines, ways): &(usize, Vec<Way>)| {
            (ways.iter().map(|it| it.cost / OVERFLOW).min(), *lines)
        };
        let fewest = self.waiting[position].iter().map(rank).min().map_or(0, |best| best.1);
        let most = self.shapes.goal.most_lines.map_or(0, |most| most.max(fewest + 1));
        for lines in 0..=most {
            let Some(at) = self.waiting[position].iter().position(|it| it.0 == lines) else {
                continue;
            };
            for way in self.waiting[position].swap_remove(at).1 {
                self.settled.push((position, way));
                // A long item may need a line of its own before the short ones can fill gaps.
                if lines < most && way.data < self.gaps.items.len() {
                    let way = self.with_data_line(self.settled.len() - 1);
                    self.offer(position, way);
                }
            }
        }
        self.waiting[position] = Vec::new();
        first..self.settled.len()
    }

    fn extend(&mut self, from: usize, draft: usize) {
        let ((start, way), line) = (self.settled[from], self.drafts[draft]);
        let length = (line.end - start).min(128) as u32;
        let inside = way.targets & !u128::MAX.unbounded_shl(length) & !1;
        if inside != 0 {
            return;
        }
        let targets = way.targets.unbounded_shr(length) | line.targets;
        let cost = way.cost + line.cost - KEY * u64::from(line.has_quote());
        let bare = Way {
            lines: way.lines + 1,
            targets: targets & !1,
            cost,
            last: Some((from, Some(draft))),
            ..way
        };
        // With lines to spare, DATA is best kept out of the way, at the end.
        let data = match self.shapes.goal.most_lines {
            Some(_) => self.gaps.fill(way.data, line.keys + 1, line.bytes + 1, line.has_quote()),
            None => way.data,
        };
        if data > way.data {
            let skipped = SKIPPING_TIME * self.gaps.length(way.data..data) as u64;
            let heat = line.skipping.max(line.heat);
            self.offer(line.end, Way { data, cost: cost + 2 * KEY + time(heat, skipped), ..bare });
        }
        self.offer(line.end, bare);
    }

    fn with_data_line(&self, from: usize) -> Way {
        let (way, digits) = (self.settled[from].1, self.shapes.digits);
        let data = self.gaps.fill(way.data, digits, 0, false);
        let excess = match data > way.data {
            true => 0,
            false => (digits + 1 + self.gaps.length(data..data + 1))
                .saturating_sub(self.shapes.goal.width)
                .max(1),
        };
        let cost = way.cost + KEY * (digits as u64 + 1) + OVERFLOW * excess as u64;
        Way {
            lines: way.lines + 1,
            data: data.max(way.data + 1),
            cost,
            last: Some((from, None)),
            ..way
        }
    }

    fn with_all_data(&mut self, mut way: usize) -> usize {
        while self.settled[way].1.data < self.gaps.items.len() {
            self.settled.push((self.settled[way].0, self.with_data_line(way)));
            way = self.settled.len() - 1;
        }
        way
    }

    fn offer(&mut self, position: usize, way: Way) {
        self.work += 1;
        let lines = self.shapes.goal.most_lines.map_or(0, |_| way.lines);
        let groups = &mut self.waiting[position];
        let Some((_, ways)) = groups.iter_mut().find(|group| group.0 == lines) else {
            return groups.push((lines, vec![way]));
        };
        let beats = |a: &Way, b: &Way| {
            let is_roomier = (a.data, a.targets) != (b.data, b.targets)
                && a.cost / OVERFLOW <= b.cost / OVERFLOW;
            a.targets & !b.targets == 0
                && a.data >= b.data
                && (a.cost <= b.cost || self.aim == Aim::Room && is_roomier)
        };
        if ways.iter().any(|other| beats(other, &way)) {
            return;
        }
        ways.retain(|other| !beats(&way, other));
        ways.push(way);
        if ways.len() > BEAM {
            // The one that leaves the least to do stays, whatever it has cost.
            let left = |it: &Way| (it.targets.count_ones(), usize::MAX - it.data);
            let roomiest = (0..ways.len()).min_by_key(|&at| left(&ways[at]));
            let worst =
                (0..ways.len()).filter(|&at| Some(at) != roomiest).max_by_key(|&at| ways[at].cost);
            worst.map(|worst| ways.swap_remove(worst));
        }
    }
}

/// Tells how much DATA a gap holds.
struct Gaps<'a> {
    items: &'a [Item],
    width: usize,
    /// The length of the items before each, with a comma apiece.
    before: Vec<usize>,
    /// For each item, the next that has to start a line's DATA.
    limits: Vec<usize>,
}

impl<'a> Gaps<'a> {
    fn of(shapes: &Shapes<'a>) -> Self {
        let items = &shapes.graph.data[..];
        let mut before = vec![0];
        items.iter().for_each(|item| before.push(before[before.len() - 1] + item.text.len() + 1));
        let mut limits = vec![items.len(); items.len() + 1];
        for index in (1..items.len()).rev() {
            limits[index - 1] = if items[index].is_target { index } else { limits[index] };
        }
        Self { items, width: shapes.goal.width, before, limits }
    }

    fn length(&self, items: Range<usize>) -> usize {
        self.before[items.end] - self.before[items.start]
    }

    /// The first item that is left over when a line with so many keys and bytes is filled up.
    fn fill(&self, first: usize, keys: usize, bytes: usize, has_quote: bool) -> usize {
        // DATA takes two keys and one byte, and the last item has no comma.
        let room =
            (self.width as isize - keys as isize - 1).min(LONGEST_BODY as isize - bytes as isize);
        let ends = &self.before[first + 1..=self.limits[first]];
        let end =
            first + ends.partition_point(|&end| (end - self.before[first]) as isize <= room + 1);
        let is_over = end > first && self.length(first..end) as isize > room;
        end - usize::from(is_over && !has_quote && !ends_in_quote(&self.items[end - 1].text))
    }
}
