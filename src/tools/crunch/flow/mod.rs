//! A program as statements and the ways between them, with nothing left of its lines.
//!
//! GOTO, ELSE and the end of a line are only ways from one statement to the next, so here they are
//! edges. The layout writes them again, in whatever form is shortest.

mod build;
mod data;
mod hazards;
mod loops;
mod ranges;
mod steps;

pub use data::Item;
pub use hazards::{Hazard, Need, Survey, watched_address};
pub use loops::Loops;
pub use ranges::Knowledge;
pub use steps::{Step, steps};

/// Where an edge leads that runs off the end of the program.
pub const END: usize = usize::MAX;

#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// It leads to the first node.
    pub entry: Edge,
    /// The items of DATA, unless they have stayed among the nodes.
    pub data: Vec<Item>,
    /// Each `rem plus4`, with its origin.
    pub remarks: Vec<(u16, Vec<u8>)>,
    /// The node that each line of the plain program leads to.
    pub lines: Vec<(u16, usize)>,
}

#[derive(Clone, Default)]
pub struct Node {
    /// The address of its statement in the plain program.
    pub origin: u16,
    /// An IF's ends with THEN. A node with none is only a place.
    pub text: Vec<u8>,
    /// For an IF, where it goes if it holds.
    pub next: Option<Edge>,
    /// Only an IF has this.
    pub otherwise: Option<Edge>,
    /// One for each line number in its text.
    pub references: Vec<Reference>,
    /// It starts the line with this number.
    pub pin: Option<u16>,
    /// It has to follow its THEN or ELSE at once, as RESUME takes the two for one statement.
    pub is_attached: bool,
    /// It stays even if it has no text.
    pub is_kept: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Edge {
    pub to: usize,
    /// The plain program's marks that lie on the way.
    pub marks: Vec<usize>,
    /// The origin of the first GOTO on the way.
    pub jump: Option<u16>,
}

#[derive(Clone)]
pub enum Reference {
    Code(Edge),
    /// RESTORE, to this item.
    Data(usize),
    Missing(u16),
}

impl Edge {
    pub fn to(to: usize) -> Self {
        Self { to, ..Self::default() }
    }

    fn then(&self, onward: &Self) -> Self {
        let marks = [&self.marks[..], &onward.marks].concat();
        Self { to: onward.to, marks, jump: self.jump.or(onward.jump) }
    }
}

impl Node {
    pub fn keyword(&self) -> Option<u8> {
        self.text.first().copied().filter(|&first| first >= crate::token::END)
    }

    /// The edges that the layout has to provide for.
    pub fn ways_on(&self) -> impl Iterator<Item = &Edge> {
        self.next.iter().chain(&self.otherwise)
    }

    /// The edges that its text names.
    pub fn named(&self) -> impl Iterator<Item = &Edge> {
        self.references
            .iter()
            .filter_map(|it| if let Reference::Code(it) = it { Some(it) } else { None })
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.ways_on().chain(self.named())
    }

    fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let named = self.references.iter_mut();
        let named =
            named.filter_map(|it| if let Reference::Code(it) = it { Some(it) } else { None });
        self.next.iter_mut().chain(&mut self.otherwise).chain(named)
    }
}

impl Graph {
    pub fn has_pins(&self) -> bool {
        self.nodes.iter().any(|node| node.pin.is_some())
    }

    /// For each node, those with an edge to it.
    pub fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            node.edges().filter(|it| it.to != END).for_each(|it| sources[it.to].push(from));
        }
        sources
    }

    /// Whether a node is reached from the one before it, and in no other way.
    pub fn only_follows(&self, index: usize, sources: &[Vec<usize>]) -> bool {
        let follows = |from: usize| {
            let before = &self.nodes[from];
            from + 1 == index && before.otherwise.is_none() && before.named().next().is_none()
        };
        self.nodes[index].pin.is_none() && matches!(sources[index][..], [from] if follows(from))
    }

    /// Puts statements before some nodes, in the order given. All ways to a node lead to them.
    pub fn insert(&mut self, mut new: Vec<(usize, Vec<u8>)>) {
        new.sort_by_key(|(before, _)| *before);
        let firsts: Vec<_> = new.iter().map(|(before, _)| *before).collect();
        self.renumber(|old| old + firsts.partition_point(|&before| before < old));
        let (mut new, mut nodes) = (new.into_iter().peekable(), Vec::new());
        for (index, node) in std::mem::take(&mut self.nodes).into_iter().enumerate() {
            while let Some((_, text)) = new.next_if(|(before, _)| *before == index) {
                let next = Some(Edge::to(nodes.len() + 1));
                nodes.push(Node { origin: node.origin, text, next, ..Node::default() });
            }
            nodes.push(node);
        }
        self.nodes = nodes;
    }

    /// Leads every edge past the nodes that have no text, and drops those.
    pub fn tidy(&mut self) {
        let mut onward: Vec<Option<Edge>> = vec![None; self.nodes.len()];
        let mut is_seen = vec![false; self.nodes.len()];
        for first in 0..self.nodes.len() {
            let (mut path, mut at) = (Vec::new(), first);
            while at != END && self.is_passed_over(at) && onward[at].is_none() {
                // `10 goto 10` has to stay somewhere.
                if std::mem::replace(&mut is_seen[at], true) {
                    self.nodes[at].is_kept = true;
                    break;
                }
                path.push(at);
                at = self.nodes[at].next.as_ref().map_or(END, |edge| edge.to);
            }
            for index in path.into_iter().rev().filter(|&index| self.is_passed_over(index)) {
                let next = self.nodes[index].next.clone().unwrap_or(Edge::to(END));
                onward[index] = Some(beyond(&next, &onward));
            }
        }
        // The program starts with its first line, so a jump from there has to stay.
        let first = onward.iter().position(Option::is_none).unwrap_or(END);
        let entry = beyond(&self.entry, &onward);
        for edge in self.nodes.iter_mut().flat_map(Node::edges_mut) {
            *edge = beyond(edge, &onward);
        }
        self.lines.iter_mut().for_each(|line| line.1 = beyond(&Edge::to(line.1), &onward).to);
        if entry.to == first {
            self.entry = entry;
        } else {
            (self.nodes[0].is_kept, onward[0]) = (true, None);
        }
        self.retain(&onward.iter().map(Option::is_none).collect::<Vec<_>>());
    }

    fn is_passed_over(&self, index: usize) -> bool {
        self.nodes[index].text.is_empty() && !self.nodes[index].is_kept
    }

    fn retain(&mut self, stays: &[bool]) {
        let mut count = 0;
        let number = |&stays: &bool| {
            count += usize::from(stays);
            if stays { count - 1 } else { END }
        };
        let numbers: Vec<_> = stays.iter().map(number).collect();
        self.renumber(|old| numbers[old]);
        let mut stays = stays.iter();
        self.nodes.retain(|_| stays.next() == Some(&true));
    }

    fn renumber(&mut self, new: impl Fn(usize) -> usize) {
        let edges = self.nodes.iter_mut().flat_map(Node::edges_mut).chain([&mut self.entry]);
        let places =
            edges.map(|edge| &mut edge.to).chain(self.lines.iter_mut().map(|it| &mut it.1));
        places.filter(|place| **place != END).for_each(|place| *place = new(*place));
    }
}

fn beyond(edge: &Edge, onward: &[Option<Edge>]) -> Edge {
    onward.get(edge.to).and_then(Option::as_ref).map_or_else(|| edge.clone(), |it| edge.then(it))
}
