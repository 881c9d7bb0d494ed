//! Drops what a program's first statements do that the machine does anyway: variables start as
//! zero, and an array gets eleven elements when it is first used.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Class, Form, Name, Node, Part, Role, Type, Variable};
use crate::token::{DIM, DO, FOR, LOOP, NEXT, RESUME, TRAP};
use crate::tools::crunch::algebra::{Range, Term, Value};
use crate::tools::crunch::flow::{Graph, Knowledge, Survey};
use crate::tools::crunch::text;

const DEFAULT_BOUND: i32 = 10;

pub fn trim(graph: &mut Graph, survey: &Survey, drops_zeros: bool) {
    let (sources, uses) = (graph.sources(), subscripts(graph, survey));
    let mut mentioned = FxHashSet::default();
    for index in 0..graph.nodes.len() {
        let runs_once = match index {
            0 => sources[0].is_empty() && graph.nodes[0].pin.is_none(),
            _ => graph.only_follows(index, &sources),
        };
        let node = &mut graph.nodes[index];
        if !runs_once || matches!(node.keyword(), Some(FOR | NEXT | DO | LOOP | TRAP | RESUME)) {
            break;
        }
        let statement = text::parse(&node.text);
        let is_new = |it: &Variable, class| {
            !mentioned.contains(&(class, it.spelling.name)) && !it.spelling.name.is_reserved()
        };
        match &statement.form {
            Form::Dim(arrays) => {
                let is_needed =
                    |it: &&Variable| !is_new(it, Class::Array) || !is_default(it, &uses);
                let needed: Vec<_> = arrays
                    .iter()
                    .flatten()
                    .filter(is_needed)
                    .map(|it| it.span.of(&node.text))
                    .collect();
                node.text = if needed.is_empty() {
                    Vec::new()
                } else {
                    [vec![DIM], needed.join(&b',')].concat()
                };
            }
            Form::Let { target: Ok(target), value }
                if drops_zeros && target.subscripts.is_none() =>
            {
                let is_nothing = |term: Term| {
                    term.gives() == Type::of(target.spelling.name)
                        && (term.whole() == Some(0)
                            || term.value() == Some(Value::Text(Vec::new())))
                };
                if is_new(target, Class::Simple) && Term::of(value).is_ok_and(is_nothing) {
                    node.text.clear();
                }
            }
            _ => {}
        }
        mentioned.extend(text::names(&statement).into_iter().map(|(key, _)| key));
    }
    graph.tidy();
}

/// For each array, the ranges of the subscripts of each use; or `None` for each DIM.
type Uses = FxHashMap<Name, Vec<Option<Vec<Range>>>>;

fn subscripts(graph: &Graph, survey: &Survey) -> Uses {
    let (knowledge, mut uses) = (Knowledge::of(graph, survey), Uses::default());
    for (index, node) in graph.nodes.iter().enumerate() {
        let statement = text::parse(&node.text);
        let named = statement.parts().into_iter().filter_map(|part| match part {
            Part::Variable(variable, role) => Some((variable, role)),
            _ => None,
        });
        let read = statement.expressions().into_iter().filter_map(|it| match &it.node {
            Node::Variable(variable) => Some((variable, Role::Read)),
            _ => None,
        });
        for (variable, role) in named.chain(read) {
            let Some(subscripts) = &variable.subscripts else { continue };
            let range = |it| {
                knowledge
                    .at(index, |known| Term::of(it).map_or(Range::ANY, |it| known.ranges.of(&it)))
            };
            let ranges =
                (role != Role::Declared).then(|| subscripts.items.iter().map(range).collect());
            uses.entry(variable.spelling.name).or_default().push(ranges);
        }
    }
    uses
}

/// Whether every use of an array does the same without this DIM, even one that fails.
fn is_default(array: &Variable, uses: &Uses) -> bool {
    let bounds = array.subscripts.iter().flat_map(|inside| &inside.items);
    let bounds: Option<Vec<_>> = bounds.map(|bound| Term::of(bound).ok()?.whole()).collect();
    // Eleven elements each way would soon fill the memory.
    let Some(bounds @ ([_] | [_, _])) = bounds.as_deref() else { return false };
    let fits = |(range, &bound): (&Range, &i32)| {
        bound == DEFAULT_BOUND || range.least >= 0.0 && range.most < f64::from(bound) + 1.0
    };
    let uses = &uses[&array.spelling.name];
    bounds.iter().all(|bound| (0..=DEFAULT_BOUND).contains(bound))
        && uses.iter().filter(|it| it.is_none()).count() == 1
        && uses
            .iter()
            .flatten()
            .all(|it| it.len() == bounds.len() && it.iter().zip(bounds).all(fits))
}
