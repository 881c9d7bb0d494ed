//! Gives a variable to what is written several times, while there are single letters to spare.
//! That is faster too: the machine reads a number's digits anew each time.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::formats::program::LONGEST_BODY;
use crate::syntax::{Class, Kind, Name, Role};
use crate::token::{CLR, DEF, DO, EQUAL, FOR, LOOP, NEXT, RUN, SYS, USR};
use crate::tools::crunch::algebra::{Term, spelling};
use crate::tools::crunch::flow::{Graph, Knowledge, Node, Survey};
use crate::tools::crunch::names::LETTERS;
use crate::tools::crunch::{all_names, text};

/// How many statements apart two uses of an expression may be.
const REACH: usize = 8;

pub fn name_repeats(graph: &mut Graph, survey: &Survey) {
    let names = graph.nodes.iter().flat_map(|node| text::names(&text::parse(&node.text)));
    let is_float =
        |&(class, name): &(Class, Name)| class == Class::Simple && name.kind() == Kind::Float;
    let taken: FxHashSet<_> = names.map(|(key, _)| key).filter(is_float).map(|key| key.1).collect();
    // The last names are the least likely to be those of variables that only an assert reads.
    let spare: Vec<_> = all_names(Kind::Float).filter(|name| !taken.contains(name)).collect();
    let mut spare = spare.into_iter().rev().take(LETTERS.saturating_sub(taken.len())).peekable();
    if survey.has(&[SYS, USR]) {
        return;
    }
    if spare.peek().is_some_and(|&name| name_expressions(graph, survey, name)) {
        spare.next();
    }
    let starts_afresh = |node: &Node| node.keyword() == Some(RUN) && node.text.len() > 1;
    if !survey.has(&[CLR]) && !graph.nodes.iter().any(starts_afresh) {
        name_numbers(graph, spare);
    }
}

/// The keys that a variable saves, after its assignment and a colon.
fn saving(term: &Term, uses: usize) -> usize {
    (uses * (term.keys() - 1)).saturating_sub(term.keys() + 3)
}

fn assignment(name: Name, term: &Term) -> Vec<u8> {
    [spelling(name), vec![EQUAL], term.tokens()].concat()
}

fn replaced(text: &[u8], term: &Term, name: Name) -> Vec<u8> {
    text::with_terms(text, |whole, _| whole.replacing(term, &Term::Variable(name, Vec::new())))
}

fn name_numbers(graph: &mut Graph, spare: impl Iterator<Item = Name>) {
    let mut uses = BTreeMap::<Vec<u8>, usize>::new();
    for term in graph.nodes.iter().flat_map(|node| text::terms(&text::parse(&node.text))) {
        for part in term.descendants().into_iter().filter(|part| part.whole().is_some()) {
            if let Term::Number(digits) = part {
                *uses.entry(digits.clone()).or_default() += 1;
            }
        }
    }
    let mut numbers: Vec<_> =
        uses.into_iter().map(|(digits, uses)| (Term::Number(digits), uses)).collect();
    numbers.retain(|(number, uses)| saving(number, *uses) > 0);
    numbers.sort_by_key(|(number, uses)| std::cmp::Reverse(saving(number, *uses)));
    let mut assignments = Vec::new();
    for ((number, _), name) in numbers.iter().zip(spare) {
        graph.nodes.iter_mut().for_each(|node| node.text = replaced(&node.text, number, name));
        assignments.push((0, assignment(name, number)));
    }
    graph.insert(assignments);
}

/// One variable serves for all, since each is done with before the next begins.
fn name_expressions(graph: &mut Graph, survey: &Survey, name: Name) -> bool {
    let (knowledge, sources) = (Knowledge::of(graph, survey), graph.sources());
    let statements: Vec<_> = graph.nodes.iter().map(|node| text::parse(&node.text)).collect();
    let terms: Vec<_> = statements.iter().map(text::terms).collect();
    let (mut assignments, mut first) = (Vec::new(), 0);
    while first < graph.nodes.len() {
        let is_straight = |&index: &usize| {
            graph.nodes[index].text.len() <= LONGEST_BODY
                && !matches!(graph.nodes[index].keyword(), Some(FOR | NEXT | DO | LOOP | DEF | CLR))
                && (index == first || graph.only_follows(index, &sources))
        };
        let run: Vec<_> = (first..graph.nodes.len()).take(REACH).take_while(is_straight).collect();
        let count = |term: &Term| {
            let read: Vec<_> = term.descendants().into_iter().filter_map(Term::variable).collect();
            let (mut uses, mut last) = (0, first);
            for &index in &run {
                let changes = text::names(&statements[index])
                    .iter()
                    .any(|it| it.1 != Role::Read && read.contains(&it.0));
                // READ and its like assign as they go, but LET does so last.
                if changes && statements[index].keyword.is_some() {
                    break;
                }
                let here = terms[index]
                    .iter()
                    .flat_map(Term::descendants)
                    .filter(|it| *it == term)
                    .count();
                (uses, last) = (uses + here, if here > 0 { index } else { last });
                if changes {
                    break;
                }
            }
            (saving(term, uses), last)
        };
        let can_be_stored = |term: &&Term| {
            !run.is_empty()
                && !term.children().is_empty()
                && knowledge
                    .at(first, |it| it.ranges.of(term).is_exact() && it.ranges.is_harmless(term))
        };
        let candidates = terms[first].iter().flat_map(Term::descendants).filter(can_be_stored);
        let best = candidates.map(|term| (count(term), term)).max_by_key(|it| it.0.0);
        let Some(((1.., last), term)) = best else {
            first += 1;
            continue;
        };
        graph.nodes[first..=last]
            .iter_mut()
            .for_each(|it| it.text = replaced(&it.text, term, name));
        assignments.push((first, assignment(name, term)));
        first = last + 1;
    }
    let has_any = !assignments.is_empty();
    graph.insert(assignments);
    has_any
}
