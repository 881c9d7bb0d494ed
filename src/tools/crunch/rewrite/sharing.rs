//! Gives one name to variables that are never in use at once, when there are more of them than
//! single letters.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::syntax::{Class, Form, Kind, Name, Role};
use crate::token::{DEF, DO, EXIT, FOR, GOSUB, LOOP, NEXT, RETURN, RUN, SYS, TRAP, USR};
use crate::tools::crunch::flow::{END, Graph, Survey};
use crate::tools::crunch::names::LETTERS;
use crate::tools::crunch::{Key, text};

/// One bit for each of the variables that are written most.
type Set = u128;

/// Returns each variable that has gone, with the one that has taken its place.
pub fn share_names(graph: &mut Graph, survey: &Survey, watched: &[Key]) -> BTreeMap<Name, Name> {
    let (mut uses, mut apart) = (BTreeMap::<Name, usize>::new(), watched.to_vec());
    for node in &graph.nodes {
        for (key, role) in text::names(&text::parse(&node.text)) {
            if key.0 == Class::Simple && key.1.kind() == Kind::Float && !key.1.is_reserved() {
                *uses.entry(key.1).or_default() += 1;
                // A bare NEXT and a call of FN use variables that they do not name.
                let is_counter = node.keyword() == Some(FOR) && role == Role::Assigned;
                apart.extend((is_counter || node.keyword() == Some(DEF)).then_some(key));
            }
        }
    }
    let mut shared = BTreeMap::new();
    if uses.len() <= LETTERS || survey.has(&[TRAP, SYS, USR]) {
        return shared;
    }
    let mut names: Vec<_> =
        uses.keys().copied().filter(|&it| !apart.contains(&(Class::Simple, it))).collect();
    names.sort_by_key(|name| Reverse(uses[name]));
    names.truncate(Set::BITS as usize);
    let mut clashes = clashes(graph, &names);
    let mut groups: Vec<Set> = (0..names.len()).map(|index| 1 << index).collect();
    for guest in (0..names.len()).rev() {
        let gets_on = |&host: &usize| {
            clashes[host] & groups[guest] == 0 && clashes[guest] & groups[host] == 0
        };
        if let Some(host) = (0..guest).find(gets_on).filter(|_| uses.len() - shared.len() > LETTERS)
        {
            (clashes[host], groups[host]) =
                (clashes[host] | clashes[guest], groups[host] | groups[guest]);
            shared.extend(members(groups[guest]).map(|member| (names[member], names[host])));
        }
    }
    let host = |(class, name): Key| {
        shared.get(&name).filter(|_| class == Class::Simple).copied().unwrap_or(name)
    };
    graph.nodes.iter_mut().for_each(|node| node.text = text::renamed(&node.text, host));
    shared
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |bit| set >> bit & 1 != 0)
}

/// For each variable, those whose values are still wanted somewhere that it is assigned.
fn clashes(graph: &Graph, names: &[Name]) -> Vec<Set> {
    let (mut reads, mut writes, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
    for node in &graph.nodes {
        let statement = text::parse(&node.text);
        let set = |wanted: fn(Role) -> bool| {
            let simple = text::names(&statement)
                .into_iter()
                .filter(|it| it.0.0 == Class::Simple && wanted(it.1));
            simple
                .filter_map(|it| names.iter().position(|name| *name == it.0.1))
                .fold(0, |set: Set, bit| set | 1 << bit)
        };
        let is_let = matches!(statement.form, Form::Let { .. });
        // INPUT may leave its variable as it was, and READ assigns one before it reads the next.
        reads.push(if is_let { set(|role| role == Role::Read) } else { set(|_| true) });
        writes.push(set(|role| role != Role::Read));
        replaced.push(if is_let { set(|role| role != Role::Read) } else { 0 });
    }
    let sources = ways_in(graph);
    let (mut wanted, mut waiting) =
        (vec![0; sources.len()], (0..sources.len()).collect::<Vec<_>>());
    let of = |sets: &[Set], index: usize| sets.get(index).copied().unwrap_or(0);
    while let Some(index) = waiting.pop() {
        let before = of(&reads, index) | wanted[index] & !of(&replaced, index);
        for &source in &sources[index] {
            waiting.extend((before & !wanted[source] != 0).then_some(source));
            wanted[source] |= before;
        }
    }
    let mut clashes = vec![0; names.len()];
    for (index, &written) in writes.iter().enumerate() {
        let alongside = if replaced[index] == 0 { reads[index] } else { 0 };
        members(written).for_each(|member| clashes[member] |= wanted[index] | alongside);
    }
    clashes
}

/// The sources of each node, and of three more places. Any RETURN may lead to just after any
/// GOSUB, any NEXT to just after any FOR, and any DO, LOOP or EXIT to any DO or past any LOOP.
fn ways_in(graph: &Graph) -> Vec<Vec<usize>> {
    let mut sources = graph.sources();
    let [returning, counting, looping] = [0, 1, 2].map(|extra| sources.len() + extra);
    sources.resize(sources.len() + 3, Vec::new());
    for (index, node) in graph.nodes.iter().enumerate() {
        let next = node.next.as_ref().map_or(END, |edge| edge.to);
        let ways: &[(usize, usize)] = match node.keyword() {
            Some(RETURN) => &[(index, returning)],
            Some(NEXT) => &[(index, counting)],
            Some(FOR) => &[(counting, next)],
            Some(DO) => &[(index, looping), (looping, index)],
            Some(LOOP | EXIT) => &[(index, looping), (looping, next)],
            Some(RUN) => &[(index, 0)],
            _ if node.text.contains(&GOSUB) => &[(returning, next)],
            _ => &[],
        };
        ways.iter().filter(|way| way.1 != END).for_each(|&(from, to)| sources[to].push(from));
    }
    sources
}
