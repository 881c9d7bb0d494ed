//! The texts by which each node can be written, with their final names and their lengths.

use super::KEY;
use crate::syntax::{Form, Type};
use crate::token::{self, DO, FOR, GOSUB, GOTO, IF, LOOP, NEXT, ON, THEN};
use crate::tools::crunch::algebra::Term;
use crate::tools::crunch::flow::{END, Graph, Knowledge, Reference, Survey};
use crate::tools::crunch::names::Naming;
use crate::tools::crunch::rewrite::{Flat, flatten, without_semicolons};
use crate::tools::crunch::{Goal, text};

pub struct Shapes<'a> {
    pub graph: &'a Graph,
    pub survey: &'a Survey,
    pub goal: Goal,
    /// How many digits a line's number is taken to have, if it is not known.
    pub digits: usize,
    pub all: Vec<Shape>,
}

#[derive(Default)]
pub struct Shape {
    /// For an IF, the test that is true for its `next`.
    pub plain: Text,
    /// The test that is true for its `otherwise`.
    pub opposite: Option<Text>,
    /// ON up to its GOTO, which jumps for `next`, and for `otherwise`.
    pub switches: Option<[Text; 2]>,
    /// With the arms that it stands for.
    pub flat: Option<(Text, Vec<usize>)>,
    /// How often it is thought to run, where the innermost loop has [`KEY`].
    pub heat: u64,
}

#[derive(Default)]
pub struct Text {
    /// Its line numbers are not yet the right ones.
    pub tokens: Vec<u8>,
    pub keys: usize,
    pub bytes: usize,
    /// It is a test whose THEN can give way to GOTO at no cost.
    pub takes_goto: bool,
}

impl<'a> Shapes<'a> {
    pub fn of(
        graph: &'a Graph,
        survey: &'a Survey,
        naming: &Naming,
        goal: Goal,
        digits: usize,
    ) -> Self {
        let (knowledge, sources) = (Knowledge::of(graph, survey), graph.sources());
        let mut shapes = Self { graph, survey, goal, digits, all: Vec::new() };
        for (index, (node, heat)) in graph.nodes.iter().zip(heats(graph)).enumerate() {
            let finished = |text: &[u8], owner| {
                shapes.measured(without_semicolons(&naming.applied(text)), owner)
            };
            let mut shape = Shape { plain: finished(&node.text, index), heat, ..Shape::default() };
            if let Form::If(condition) = text::parse(&node.text).form
                && let Ok(condition) = Term::of(&condition.value)
                && condition.gives() == Type::Number
                && !survey.is_rigid
            {
                let between = |first, term: Term, last| {
                    finished(&[vec![first], term.tokens(), vec![last]].concat(), index)
                };
                knowledge.at(index, |simplifier| {
                    let selector = |holds| Term::Negate(simplifier.truth(&condition, holds).into());
                    shape.opposite = Some(between(IF, simplifier.opposite(&condition), THEN));
                    shape.switches =
                        Some([true, false].map(|holds| between(ON, selector(holds), GOTO)));
                    let flat = flatten(graph, &sources, index, &condition, simplifier);
                    shape.flat = flat.map(|Flat { text, arms }| (finished(&text, arms[0]), arms));
                });
            }
            shapes.all.push(shape);
        }
        shapes
    }

    /// A node's line, as far as the length of its number goes.
    pub fn likely_number(&self, node: usize) -> u16 {
        let unknown = if node == 0 { 0 } else { 10u16.pow(self.digits as u32 - 1) };
        self.graph.nodes.get(node).and_then(|it| it.pin).unwrap_or(unknown)
    }

    /// `owner` is the node whose references the text has.
    fn measured(&self, mut tokens: Vec<u8>, owner: usize) -> Text {
        let node = &self.graph.nodes[owner];
        let number = |reference: &Reference| match reference {
            Reference::Code(edge) => self.likely_number(edge.to),
            Reference::Data(_) => self.likely_number(END),
            Reference::Missing(number) => *number,
        };
        let typed = token::shortest(&text::with_lines(&tokens, node.references.iter().map(number)));
        let (mut keys, mut bytes) = (token::typed_length(&typed), typed.len());
        // After THEN or ELSE a number alone is a jump.
        if node.is_attached && node.keyword() == Some(GOTO) {
            (keys, bytes) = (bytes.max(2) - 1, bytes.max(2) - 1);
        }
        let takes_goto = tokens.first() == Some(&IF) && {
            let last = tokens.len() - 1;
            tokens[last] = GOTO;
            let is_free = text::keys(&tokens) == keys;
            tokens[last] = THEN;
            is_free
        };
        Text { tokens, keys, bytes, takes_goto }
    }
}

/// Whether the closing quote can be left off at the end of a line. The editor would drop spaces.
pub fn ends_in_quote(tokens: &[u8]) -> bool {
    tokens.ends_with(b"\"") && !tokens.ends_with(b" \"")
}

/// Each loop around a statement is taken to run it four times as often.
fn heats(graph: &Graph) -> Vec<u64> {
    let (mut ends, mut open) = (vec![None; graph.nodes.len()], Vec::new());
    for (index, node) in graph.nodes.iter().enumerate() {
        let jumps = node.named().filter(|_| !node.text.contains(&GOSUB));
        node.ways_on()
            .chain(jumps)
            .filter(|it| it.to <= index)
            .for_each(|it| ends[it.to] = Some(index));
        match node.keyword() {
            Some(FOR | DO) => open.push(index),
            Some(NEXT | LOOP) => {
                open.pop().into_iter().for_each(|start| ends[start + 1] = Some(index))
            }
            _ => {}
        }
    }
    let (mut closing, mut depth) = (vec![0; graph.nodes.len()], 0);
    let mut depths = Vec::new();
    for (index, end) in ends.into_iter().enumerate() {
        if let Some(end) = end {
            (depth, closing[end]) = (depth + 1, closing[end] + 1);
        }
        depths.push(depth);
        depth -= closing[index];
    }
    // A subroutine is as hot as its hottest caller.
    let mut called = vec![0; depths.len()];
    for (node, &depth) in graph.nodes.iter().zip(&depths).filter(|it| it.0.text.contains(&GOSUB)) {
        node.named().for_each(|edge| called[edge.to] = called[edge.to].max(depth));
    }
    let mut inherited = 0;
    for (index, node) in graph.nodes.iter().enumerate() {
        inherited = called[index].max(inherited);
        depths[index] += inherited;
        inherited = if node.next.is_some() { inherited } else { 0 };
    }
    let deepest: u32 = depths.iter().copied().max().unwrap_or(0);
    depths.into_iter().map(|depth| KEY.checked_shr(2 * (deepest - depth)).unwrap_or(0)).collect()
}
