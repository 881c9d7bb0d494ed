//! Finds where the crunched program passes each mark. A mark lies on an edge, and takes no room, so
//! it is passed when the statement at the edge's far end begins just after that at its near end.

use rustc_hash::FxHashMap;

use super::emit::Placed;
use super::line::Piece;
use super::track::Track;
use crate::token::{DO, EXIT, FOR, GOSUB, LOOP, NEXT, RESTORE, RETURN, TRAP};
use crate::tools::crunch::flow::Edge;

pub struct Marked {
    pub mark: usize,
    /// `None` for the end of the program.
    pub address: Option<u16>,
    /// If there are any, the statement before has to be one of these.
    pub only_after: Vec<u16>,
}

pub fn place(
    track: &Track,
    placed: &[Placed],
    by_position: &FxHashMap<usize, usize>,
) -> Vec<Marked> {
    let (graph, mut marked) = (track.shapes.graph, Vec::new());
    let line_start = |line: usize| placed.partition_point(|it| it.line < line);
    let target = |edge: &Edge| line_start(by_position[&track.position(edge.to)]);
    let mut add = |marks: Vec<usize>, index: usize, only_after: &dyn Fn() -> Vec<u16>| {
        let address = placed.get(index).map(|it| it.address);
        marked.extend(marks.into_iter().map(|mark| Marked {
            mark,
            address,
            only_after: only_after(),
        }));
    };
    // No statement comes before the first, to tell it from a jump there.
    let mut first = marks_on(track, &graph.entry);
    let returns = graph.nodes.iter().flat_map(|node| node.edges()).filter(|edge| edge.to == 0);
    returns.for_each(|edge| first.retain(|mark| marks_on(track, edge).contains(mark)));
    add(first, 0, &Vec::new);

    for (index, statement) in placed.iter().enumerate() {
        let own = || vec![statement.address];
        let (node, side) = match statement.piece {
            Some(Piece::Plain(at) | Piece::Switch(at, true)) => (track.node(at), 0),
            Some(Piece::Opposite(at) | Piece::Switch(at, false)) => (track.node(at), 1),
            Some(Piece::Flat(at)) => match &track.shape(at).flat {
                Some((_, arms)) => (&graph.nodes[arms[0]], 0),
                None => continue,
            },
            _ => continue,
        };
        for edge in node.named().filter(|_| node.keyword() != Some(RESTORE)) {
            let only_after = || if node.keyword() == Some(TRAP) { Vec::new() } else { own() };
            add(marks_on(track, edge), target(edge), &only_after);
        }
        match &node.ways_on().collect::<Vec<_>>()[..] {
            [next] => add(marks_on(track, next), index + 1, &|| comers(placed, index)),
            sides @ [_, _] if matches!(statement.piece, Some(Piece::Switch(..))) => {
                add(marks_on(track, sides[side]), target(sides[side]), &own);
                add(marks_on(track, sides[1 - side]), index + 1, &own);
            }
            sides @ [_, _] => {
                let rest = placed[index..].iter().take_while(|it| it.line == statement.line);
                let skipped =
                    rest.clone().position(|it| it.piece == Some(Piece::Else)).map(|at| at + 1);
                add(marks_on(track, sides[side]), index + 1, &own);
                add(
                    marks_on(track, sides[1 - side]),
                    index + skipped.unwrap_or_else(|| rest.count()),
                    &own,
                );
            }
            _ => {}
        }
    }
    marked.sort_by_key(|it| (it.address.unwrap_or(u16::MAX), it.mark));
    marked
}

/// With those beyond any nodes that are only places.
fn marks_on(track: &Track, edge: &Edge) -> Vec<usize> {
    /// Places can lead round in a circle.
    const MOST_PLACES: usize = 16;
    let nodes = &track.shapes.graph.nodes;
    let edges = std::iter::successors(Some(edge), |edge| {
        nodes.get(edge.to).filter(|it| it.text.is_empty())?.next.as_ref()
    });
    edges.take(MOST_PLACES).flat_map(|edge| &edge.marks).copied().collect()
}

/// The statements that can be the last to begin before the one after `index` does, in that way.
fn comers(placed: &[Placed], index: usize) -> Vec<u16> {
    let statement = &placed[index];
    let is_mid_line = placed.get(index + 1).is_some_and(|next| next.line == statement.line);
    let others: &[u8] = match statement.tokens[0] {
        _ if is_mid_line => return Vec::new(),
        FOR => &[NEXT],
        DO => &[LOOP],
        LOOP => &[DO, EXIT],
        _ if statement.tokens.contains(&GOSUB) => &[RETURN],
        _ => &[],
    };
    let others =
        placed.iter().filter(|it| it.tokens.first().is_some_and(|first| others.contains(first)));
    others.chain((statement.tokens[0] != GOSUB).then_some(statement)).map(|it| it.address).collect()
}
