//! Changes to a program's statements that make it shorter and leave what it does alone.

mod flatten;
mod opening;
mod repeats;
mod sharing;
mod statements;

pub use flatten::{Flat, flatten};
pub use sharing::share_names;
pub use statements::without_semicolons;

use super::flow::{Graph, Knowledge, Loops, Survey};
use super::text;
use crate::syntax::Form;
use crate::token::{DO, EXIT, FOR, GOSUB, LOOP, NEXT, ON, TRAP, UNTIL, WHILE};

/// How far to go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// No statement gets longer, and names and jumps stay, so lines that fitted once fit again.
    Literal,
    Usual,
    /// Also what is worth doing only to fit.
    Bold,
}

/// `room` is what a line has for its statements, in keys.
pub fn rewrite(graph: &mut Graph, survey: &Survey, room: usize, style: Style) {
    let knowledge = Knowledge::of(graph, survey);
    for (index, node) in graph.nodes.iter_mut().enumerate() {
        node.text = knowledge.at(index, |it| statements::shortest(&node.text, it));
    }
    graph.split_data(room - 1);
    if survey.is_rigid {
        return;
    }
    drop_counters(graph, survey);
    opening::trim(graph, survey, style == Style::Bold);
    if style > Style::Literal && !graph.has_pins() {
        repeats::name_repeats(graph, survey);
        statements::merge(graph, room / 2);
    }
    if style == Style::Bold {
        loop_instead_of_jumping(graph, survey);
    }
    statements::split(graph, room);
}

/// A bare NEXT is shorter and faster.
fn drop_counters(graph: &mut Graph, survey: &Survey) {
    for found in Loops::of(graph, survey).0.iter().filter(|it| it.is_on_top) {
        let text = &mut graph.nodes[*found.nodes.end()].text;
        if !text.contains(&b',') {
            *text = vec![NEXT];
        }
    }
}

/// DO and LOOP need no line of their own, as an IF that jumps back does.
fn loop_instead_of_jumping(graph: &mut Graph, survey: &Survey) {
    /// Longer loops seldom share their line with anything.
    const MOST_NODES: usize = 30;
    let (sources, mut loops, mut free_from) = (graph.sources(), Vec::new(), 0);
    for (end, node) in graph.nodes.iter().enumerate() {
        let (Some(yes), Some(no)) = (&node.next, &node.otherwise) else { continue };
        let (back, on, word) = if yes.to <= end { (yes, no, WHILE) } else { (no, yes, UNTIL) };
        let nodes = back.to..=end;
        // DO would hide an open FOR from its NEXT, and stay open if a subroutine never came back.
        let is_simple = |index: usize| {
            let keyword = graph.nodes[index].keyword();
            !matches!(keyword, Some(NEXT | GOSUB | ON | FOR | EXIT | DO | LOOP))
                && graph.nodes[index].pin.is_none()
        };
        if (free_from..=end).contains(&back.to)
            && end - back.to < MOST_NODES
            && on.to > end
            && back.marks.is_empty()
            && !survey.has(&[TRAP])
            && nodes.clone().all(is_simple)
            && sources[back.to].iter().filter(|from| nodes.contains(from)).count() == 1
            && graph.is_entered_only_at_start(&nodes, &sources)
            && graph.is_left_only_at_end(&nodes)
            && let Form::If(condition) = text::parse(&node.text).form
        {
            let test = [&[LOOP, word], condition.value.span.of(&node.text)].concat();
            loops.push((back.to, end, test, on.clone()));
            free_from = end + 1;
        }
    }
    let starts = loops.iter().map(|found| (found.0, vec![DO])).collect();
    for (_, end, test, on) in loops {
        let node = &mut graph.nodes[end];
        (node.text, node.next, node.otherwise) = (test, Some(on), None);
    }
    graph.insert(starts);
}
