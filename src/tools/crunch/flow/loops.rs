//! Finds the FOR loops that are what they seem. The machine pairs FOR and NEXT only as it runs, and
//! a loop that is left by a jump stays open.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{Graph, Survey};
use crate::syntax::{Form, Name};
use crate::token::{DO, FOR, GOSUB, LOOP, NEXT, RESTORE, TRAP};
use crate::tools::crunch::text;

/// The machine's stack holds no more.
const DEEPEST: usize = 10;

pub struct Loop {
    /// From its FOR to its NEXT.
    pub nodes: RangeInclusive<usize>,
    pub counter: Name,
    /// Nothing jumps into it or out of it.
    pub is_sealed: bool,
    /// When its NEXT is reached, it is the newest loop that is open.
    pub is_on_top: bool,
}

pub struct Loops(pub Vec<Loop>);

impl Loops {
    pub fn of(graph: &Graph, survey: &Survey) -> Self {
        let sources = graph.sources();
        let (pairs, mut left_open) = pairs(graph);
        let mut loops: Vec<Loop> = Vec::new();
        for (nodes, counter) in pairs {
            let is_sealed = graph.is_entered_only_at_start(&nodes, &sources)
                && graph.is_left_only_at_end(&nodes)
                && inner(&loops, &nodes).all(|it| it.is_sealed);
            left_open.extend((!is_sealed || survey.has(&[TRAP])).then_some(counter));
            loops.push(Loop { nodes, counter, is_sealed, is_on_top: false });
        }
        // A FOR whose counter has a loop open already drops all those that came after.
        for index in 0..loops.len() {
            let nodes = &loops[index].nodes;
            loops[index].is_on_top = graph.is_entered_only_at_start(nodes, &sources)
                && inner(&loops[..index], nodes).all(|it| !left_open.contains(&it.counter));
        }
        Self(loops)
    }
}

fn inner<'a>(earlier: &'a [Loop], nodes: &RangeInclusive<usize>) -> impl Iterator<Item = &'a Loop> {
    earlier.iter().rev().take_while(|it| nodes.contains(it.nodes.start()))
}

/// The loops as the text nests them, inner ones first, and the counters of all other loops.
fn pairs(graph: &Graph) -> (Vec<(RangeInclusive<usize>, Name)>, FxHashSet<Name>) {
    let (mut open, mut pairs, mut others) =
        (Vec::<(usize, Name)>::new(), Vec::new(), FxHashSet::default());
    let mut give_up = |open: &mut Vec<(usize, Name)>| others.extend(open.drain(..).map(|it| it.1));
    let loop_nodes =
        graph.nodes.iter().enumerate().filter(|it| matches!(it.1.keyword(), Some(FOR | NEXT)));
    for (index, node) in loop_nodes {
        match text::parse(&node.text).form {
            Form::For { counter: Ok(counter), .. } => {
                if open.len() == DEEPEST || open.iter().any(|it| it.1 == counter.spelling.name) {
                    give_up(&mut open);
                }
                open.push((index, counter.spelling.name));
            }
            Form::Next(named) => {
                for at in 0..named.len().max(1) {
                    let named = named.get(at).and_then(|it| it.as_ref().ok());
                    let fits = |top: &mut (usize, Name)| {
                        named.is_none_or(|it| it.spelling.name == top.1 && it.subscripts.is_none())
                    };
                    match open.pop_if(fits) {
                        Some((start, counter)) => pairs.push((start..=index, counter)),
                        None => give_up(&mut open),
                    }
                }
            }
            _ => {}
        }
    }
    give_up(&mut open);
    (pairs, others)
}

impl Graph {
    /// Also that its DOs and LOOPs pair up, since each of those can jump.
    pub fn is_entered_only_at_start(
        &self,
        nodes: &RangeInclusive<usize>,
        sources: &[Vec<usize>],
    ) -> bool {
        let mut depth = 0;
        let pairs_up = nodes.clone().all(|index| {
            let keyword = self.nodes[index].keyword();
            depth += i32::from(keyword == Some(DO)) - i32::from(keyword == Some(LOOP));
            depth >= 0
        });
        let is_inside = |&from: &usize| nodes.contains(&from);
        let is_private =
            |index: usize| self.nodes[index].pin.is_none() && sources[index].iter().all(is_inside);
        let is_called = |index: usize| {
            self.nodes[index].named().any(|it| nodes.contains(&it.to) && self.calls(index))
        };
        pairs_up
            && depth == 0
            && nodes.clone().skip(1).all(is_private)
            && !nodes.clone().any(is_called)
    }

    pub fn is_left_only_at_end(&self, nodes: &RangeInclusive<usize>) -> bool {
        (*nodes.start()..*nodes.end()).all(|index| {
            let (node, stays) = (&self.nodes[index], |to| nodes.contains(&to));
            node.ways_on().all(|it| stays(it.to))
                && (self.calls(index) || node.named().all(|it| stays(it.to)))
        })
    }

    /// Whether a node names lines that it does not simply jump to.
    fn calls(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        matches!(node.keyword(), Some(TRAP | RESTORE)) || node.text.contains(&GOSUB)
    }
}
