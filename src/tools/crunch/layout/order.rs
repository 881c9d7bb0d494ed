//! Moves runs of statements about, so that more jumps become falling through: an IF is turned
//! round, or a block that is only jumped to comes right after the jump.

use std::ops::Range;

use super::pack::{Aim, Layout, pack};
use super::shapes::Shapes;
use super::track::Track;
use crate::token::{DATA, DO, EXIT, LOOP, RESTORE};
use crate::tools::crunch::flow::Node;

/// Takes any move that helps, until the layout fits, none does, or `budget` steps are spent.
pub fn reorder(shapes: &Shapes, mut best: Layout, mut budget: usize) -> Layout {
    let nodes = &shapes.graph.nodes;
    let is_in_place = |it: &Node| {
        it.keyword() == Some(DATA) || it.keyword() == Some(RESTORE) && it.named().next().is_some()
    };
    if shapes.survey.is_rigid || shapes.graph.has_pins() || nodes.iter().any(is_in_place) {
        return best;
    }
    // The search for a LOOP goes by the order of the text.
    let counted = |order: &[usize]| -> Vec<usize> {
        let is_counted = |&node: &usize| matches!(nodes[node].keyword(), Some(DO | LOOP | EXIT));
        order.iter().copied().filter(|node| shapes.survey.skips_loops && is_counted(node)).collect()
    };
    let (mut moves, mut tried, mut turn) = (moves_of(shapes, &best.order), 0, 0);
    while tried < moves.len() && budget > 0 && !best.fits() {
        let order = moved(&best.order, moves[turn % moves.len()].clone());
        (tried, turn) = (tried + 1, turn + 1);
        let is_allowed = counted(&order) == counted(&best.order);
        let Some(layout) = is_allowed.then(|| pack(shapes, &order, Aim::Room)).flatten() else {
            continue;
        };
        budget = budget.saturating_sub(layout.work);
        if layout.score < best.score {
            (moves, tried, best) = (moves_of(shapes, &layout.order), 0, layout);
        }
    }
    best
}

/// Each is some positions, and the position before which they go.
fn moves_of(shapes: &Shapes, order: &[usize]) -> Vec<(Range<usize>, usize)> {
    let track = Track::new(shapes, order);
    let targets = |from: usize| track.node(from).ways_on().map(|edge| track.position(edge.to));
    let falls_on = |from: usize| targets(from).any(|to| to == from + 1);
    let end_of_run = |start: usize| {
        (start..track.end()).find(|&at| !falls_on(at)).map_or(track.end(), |at| at + 1)
    };
    let sources = shapes.graph.sources();
    let mut moves = Vec::new();
    for from in 0..track.end() {
        for start in targets(from).filter(|&to| to != from + 1 && (1..track.end()).contains(&to)) {
            let is_join = |&at: &usize| {
                sources[order[at]].iter().any(|&it| !(start..at).contains(&track.position(it)))
            };
            let ends = [(start + 1..end_of_run(start)).find(is_join), Some(end_of_run(start))];
            for end in ends.into_iter().flatten() {
                let places = [from + 1, end_of_run(from)].into_iter();
                moves.extend(
                    places.filter(|it| !(start..=end).contains(it)).map(|it| (start..end, it)),
                );
            }
            // What lies between can get out of the way instead.
            moves.extend((from < start).then(|| (from + 1..start, end_of_run(start))));
        }
    }
    moves.sort_by_key(|(run, place)| (run.start, run.end, *place));
    moves.dedup();
    moves
}

fn moved(order: &[usize], (run, place): (Range<usize>, usize)) -> Vec<usize> {
    let mut order = order.to_vec();
    match place < run.start {
        true => order[place..run.end].rotate_right(run.len()),
        false => order[run.start..place].rotate_left(run.len()),
    }
    order
}
