//! The nodes in one order. From here on they go by their positions in it, and the end of the
//! program has the position after the last.

use super::shapes::{Shape, Shapes};
use crate::tools::crunch::flow::{END, Node};

/// An edge that leads further ahead than this is always a jump.
pub const REACH: usize = 120;

pub struct Track<'a> {
    pub shapes: &'a Shapes<'a>,
    pub order: &'a [usize],
    positions: Vec<usize>,
    /// It starts a line, whatever the layout.
    pub starts_line: Vec<bool>,
    /// Nothing leads to it, so it can follow anything.
    pub is_orphan: Vec<bool>,
}

impl<'a> Track<'a> {
    pub fn new(shapes: &'a Shapes<'a>, order: &'a [usize]) -> Self {
        let count = order.len();
        let mut positions = vec![0; count];
        order.iter().enumerate().for_each(|(position, &node)| positions[node] = position);
        let (starts_line, is_orphan) = (vec![false; count + 1], vec![true; count + 1]);
        let mut track = Self { shapes, order, positions, starts_line, is_orphan };
        let mut earliest_source = vec![usize::MAX; count + 1];
        for from in 0..count {
            let node = track.node(from);
            track.starts_line[from] |= node.pin.is_some();
            for (index, edge) in node.edges().enumerate() {
                let to = track.position(edge.to);
                let is_named = index >= node.ways_on().count();
                track.starts_line[to] |= is_named || to <= from || to - from > REACH;
                (track.is_orphan[to], earliest_source[to]) = (false, earliest_source[to].min(from));
            }
        }
        // Only a jump gets past the start of a line.
        let mut last_start = 0;
        for (position, source) in earliest_source.into_iter().enumerate() {
            track.starts_line[position] |= source < last_start;
            last_start = if track.starts_line[position] { position } else { last_start };
        }
        track
    }

    pub fn end(&self) -> usize {
        self.order.len()
    }

    pub fn position(&self, node: usize) -> usize {
        if node == END { self.end() } else { self.positions[node] }
    }

    pub fn node(&self, position: usize) -> &'a Node {
        &self.shapes.graph.nodes[self.order[position]]
    }

    pub fn shape(&self, position: usize) -> &'a Shape {
        &self.shapes.all[self.order[position]]
    }

    pub fn is_attached(&self, position: usize) -> bool {
        position < self.end() && self.node(position).is_attached
    }

    /// The digits of the line that starts at a position, and whether it is line 0.
    pub fn number(&self, position: usize) -> (usize, bool) {
        let number = self.shapes.likely_number(self.order.get(position).copied().unwrap_or(END));
        (number.checked_ilog10().unwrap_or(0) as usize + 1, number == 0)
    }
}
