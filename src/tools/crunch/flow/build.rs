//! From a program's statements to its graph.

use rustc_hash::FxHashMap;

use super::data::{self, Item};
use super::{END, Edge, Graph, Node, Reference, Step, Survey};
use crate::machine::remarks;
use crate::syntax::Form;
use crate::token::{self, DATA, DO, LOOP, RESTORE};
use crate::tools::crunch::{Plain, text};

/// DATA that stays in its place is cut into statements of about this many bytes, if it is longer
/// than a line.
const DATA_CHUNK: usize = 60;

/// Each step has two nodes: a place before it, which a line may need, and then the statement.
struct Builder<'a> {
    steps: &'a [Step],
    survey: &'a Survey,
    graph: Graph,
    /// Each line's first step, and how many items of DATA come before it.
    lines: FxHashMap<u16, (usize, usize)>,
    data_stays: bool,
    reads_strings: bool,
}

impl Graph {
    /// `keeps_jumps` leaves a place for each GOTO, as the lines were written.
    pub fn of(plain: &Plain, steps: &[Step], survey: &Survey, keeps_jumps: bool) -> Self {
        let mut builder = Builder::new(steps, survey, !plain.pinned.is_empty());
        builder.add_nodes(keeps_jumps);
        let Builder { mut graph, lines, .. } = builder;
        for (mark, address) in plain.marks.iter().enumerate() {
            let step = steps.partition_point(|step| step.address < *address);
            graph.nodes[2 * step + 1].next.iter_mut().for_each(|edge| edge.marks.push(mark));
        }
        graph.lines = lines.iter().map(|(&number, &(step, _))| (number, 2 * step)).collect();
        for number in &plain.pinned {
            let node = &mut graph.nodes[2 * lines[number].0];
            (node.pin, node.is_kept) = (Some(*number), true);
        }
        graph.drop_unreachable(survey);
        graph.tidy();
        graph
    }

    fn drop_unreachable(&mut self, survey: &Survey) {
        let is_counted =
            |node: &Node| survey.skips_loops && matches!(node.keyword(), Some(DO | LOOP));
        let is_root = |&index: &usize| {
            index == 0 || self.nodes[index].pin.is_some() || is_counted(&self.nodes[index])
        };
        let mut waiting: Vec<_> = (0..self.nodes.len()).filter(is_root).collect();
        let mut stays = vec![false; self.nodes.len()];
        while let Some(index) = waiting.pop() {
            if index != END && !std::mem::replace(&mut stays[index], true) {
                waiting.extend(self.nodes[index].edges().map(|edge| edge.to));
            }
        }
        for (node, stays) in self.nodes.iter_mut().zip(&mut stays) {
            if node.keyword() == Some(DATA) && !std::mem::replace(stays, true) {
                node.next = None;
            }
        }
        self.retain(&stays);
    }

    /// Cuts the DATA statements that are too long for a line.
    pub fn split_data(&mut self, longest: usize) {
        let mut heads = Vec::new();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            if node.keyword() == Some(DATA) && node.text.len() > longest {
                let Form::Data(items) = text::parse(&node.text).form else { continue };
                let mut start = 1;
                for item in &items[1..] {
                    if item.span.end - start > DATA_CHUNK.min(longest) {
                        heads.push((
                            index,
                            [&[DATA], &node.text[start..item.span.start - 1]].concat(),
                        ));
                        start = item.span.start;
                    }
                }
                node.text.drain(1..start);
            }
        }
        self.insert(heads);
    }
}

impl<'a> Builder<'a> {
    fn new(steps: &'a [Step], survey: &'a Survey, has_pins: bool) -> Self {
        let (mut lines, mut items) = (FxHashMap::default(), 0);
        for (index, step) in steps.iter().enumerate() {
            lines.entry(step.line).or_insert((index, items));
            if let (Form::Data(data), false) = (&step.statement.form, step.is_branch) {
                items += data.len();
            }
        }
        // No item could stand for a line after the last of them.
        let restores = steps.iter().filter(|step| step.statement.keyword == Some(RESTORE));
        let mut targets = restores.flat_map(|step| step.statement.lines());
        let is_past_all =
            targets.any(|line| lines.get(&line.number).is_some_and(|it| it.1 == items));
        let graph =
            Graph { entry: Edge::to(if steps.is_empty() { END } else { 0 }), ..Graph::default() };
        let reads_strings = data::reads_strings(steps);
        Self { steps, survey, graph, lines, data_stays: has_pins || is_past_all, reads_strings }
    }

    fn add_nodes(&mut self, keeps_jumps: bool) {
        let place = |step: usize| if step < self.steps.len() { 2 * step } else { END };
        let (mut ends, mut next_line, mut next_else) = (Vec::new(), END, END);
        for (index, step) in self.steps.iter().enumerate().rev() {
            ends.push((place(index + 1), next_line, next_else));
            if step.starts_line {
                (next_line, next_else) = (place(index), place(index));
            } else if step.statement.form == Form::Else && !step.is_branch {
                next_else = place(index + 1);
            }
        }
        for (index, (following, next_line, next_else)) in ends.into_iter().rev().enumerate() {
            let step = &self.steps[index];
            let mut node = self.node(step, following, next_line);
            if step.statement.keyword == Some(token::IF) {
                node.otherwise = Some(Edge::to(next_else));
            }
            // The jump of a block IF was not written by anyone.
            let is_glue = index > 1
                && self.steps[index - 1].text.is_empty()
                && self.steps[index - 1].is_branch;
            node.is_kept |= keeps_jumps && !is_glue && step.statement.keyword == Some(token::GOTO);
            let next = Some(Edge::to(2 * index + 1));
            self.graph.nodes.extend([Node { origin: step.address, next, ..Node::default() }, node]);
        }
        self.keep_targets();
    }

    fn node(&mut self, step: &Step, following: usize, next_line: usize) -> Node {
        let (origin, is_rigid) = (step.address, self.survey.is_rigid);
        let place = |next| Node { origin, next: Some(next), ..Node::default() };
        let is_attached = is_rigid && step.is_branch;
        let (text, goes_on) = match &step.statement.form {
            Form::Empty => return place(Edge::to(following)),
            Form::Else => return place(Edge::to(next_line)),
            Form::Rem(remark) => {
                if step.starts_line
                    && (remark.trim_ascii_start().starts_with(b"PLUS4")
                        || remarks::is_setting(&step.text))
                {
                    self.graph.remarks.push((origin, step.text.clone()));
                }
                return place(Edge::to(next_line));
            }
            // READ does not see `then data`.
            Form::Data(_) if step.is_branch => return place(Edge::to(following)),
            Form::Data(items) => {
                let texts = items.iter().map(|item| data::shortest(item, self.reads_strings));
                if !self.data_stays {
                    self.graph.data.extend(texts.map(|text| Item {
                        origin,
                        text,
                        is_target: false,
                    }));
                    return place(Edge::to(following));
                }
                ([vec![DATA], texts.collect::<Vec<_>>().join(&b',')].concat(), true)
            }
            Form::Goto(Ok(line)) if !is_attached && self.lines.contains_key(&line.number) => {
                return place(Edge {
                    jump: Some(origin),
                    ..Edge::to(2 * self.lines[&line.number].0)
                });
            }
            Form::Goto(_) | Form::Return | Form::Exit | Form::Run(_) | Form::Resume(_) => {
                (step.text.clone(), is_rigid)
            }
            Form::Loop(None) => (step.text.clone(), is_rigid || self.survey.skips_loops),
            _ => (step.text.clone(), true),
        };
        let reference = |number: u16| match self.lines.get(&number) {
            None => Reference::Missing(number),
            Some(&(_, item)) if text[0] == RESTORE && !self.data_stays => Reference::Data(item),
            Some(&(step, _)) => Reference::Code(Edge::to(2 * step)),
        };
        let mut references: Vec<_> =
            step.statement.lines().iter().map(|it| reference(it.number)).collect();
        let is_first_item = matches!(references[..], [Reference::Data(0)]);
        let text = if is_first_item { vec![RESTORE] } else { text };
        references.retain(|_| !is_first_item);
        let next = goes_on.then(|| Edge::to(following));
        Node { origin, text, next, references, is_attached, ..Node::default() }
    }

    /// A line that a statement names has to exist, and RESTORE does not follow a GOTO there.
    fn keep_targets(&mut self) {
        let graph = &mut self.graph;
        let mut places = Vec::new();
        for node in &graph.nodes {
            match (node.keyword(), &node.references[..]) {
                (_, [Reference::Data(item)]) => graph.data[*item].is_target = true,
                (Some(RESTORE), [Reference::Code(edge)]) => places.push(edge.to),
                _ => {}
            }
        }
        places.into_iter().for_each(|place| graph.nodes[place].is_kept = true);
        let mut ahead = graph.clone();
        ahead.tidy();
        if ahead.nodes.iter().flat_map(Node::named).any(|edge| edge.to == END) {
            let last = graph.nodes.len();
            let edges = graph.nodes.iter_mut().flat_map(Node::edges_mut);
            edges.filter(|edge| edge.to == END).for_each(|edge| edge.to = last);
            let origin = graph.nodes[last - 1].origin;
            graph.nodes.push(Node {
                origin,
                is_kept: true,
                next: Some(Edge::to(END)),
                ..Node::default()
            });
        }
    }
}
