//! Chooses the machine's names: single letters for those that are written most, and none that
//! makes a keyword with its neighbours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Graph;
use super::{Plain, text};
use crate::syntax::{Class, Form, Kind, Name, Node};
use crate::token;

/// A variable, an array or a function.
pub type Key = (Class, Name);

pub const LETTERS: usize = 26;
/// How many statements may be measured in the search for names that need no spaces.
const MOST_MEASURED: usize = 3000;

/// Every name of a kind that a program can type and set, single letters first.
pub fn all_names(kind: Kind) -> impl Iterator<Item = Name> {
    const UNUSABLE: [&[u8; 2]; 12] =
        [b"TO", b"IF", b"ON", b"OR", b"FN", b"GO", b"DO", b"TI", b"ST", b"DS", b"ER", b"EL"];
    let seconds = [0].into_iter().chain(b'0'..=b'9').chain(b'A'..=b'Z');
    let pairs = seconds.flat_map(|second| (b'A'..=b'Z').map(move |first| [first, second]));
    pairs.filter(|pair| !UNUSABLE.contains(&pair)).map(move |pair| Name::new(pair, kind))
}

#[derive(Clone, Default)]
pub struct Naming(FxHashMap<Key, Name>);

impl Naming {
    /// With `keeps_own`, each keeps the name that it has in the plain program.
    pub fn choose(graph: &Graph, plain: &Plain, keeps_own: bool) -> Self {
        let mut naming = Self::default();
        if keeps_own {
            return naming;
        }
        let mut uses: BTreeMap<Key, Vec<usize>> =
            plain.initials.keys().map(|&key| (key, Vec::new())).collect();
        let mut fixed = FxHashSet::default();
        for (index, node) in graph.nodes.iter().enumerate() {
            let statement = text::parse(&node.text);
            text::names(&statement)
                .iter()
                .for_each(|(key, _)| uses.entry(*key).or_default().push(index));
            // How much MID$ overwrites depends on the name of its value.
            if let Form::Overwrite { value, .. } = &statement.form
                && let Node::Variable(variable) = &value.node
            {
                fixed.insert((Class::Simple, variable.spelling.name));
            }
        }
        fixed.extend(uses.keys().filter(|key| key.1.is_reserved()));
        let mut groups = BTreeMap::<_, Vec<Key>>::new();
        for &key in uses.keys().filter(|key| !fixed.contains(key)) {
            groups.entry((key.0, key.1.kind() as u8)).or_default().push(key);
        }
        for keys in groups.values_mut() {
            keys.sort_by_key(|key| Reverse(uses[key].len()));
            naming.name_group(keys, plain, &fixed);
        }
        naming.avoid_spaces(graph, &uses, &fixed);
        naming
    }

    /// Notes that a simple variable has given way to another.
    pub fn share(&mut self, guest: Name, host: Name) {
        self.0.insert((Class::Simple, guest), self.of((Class::Simple, host)));
    }

    pub fn of(&self, key: Key) -> Name {
        self.0.get(&key).copied().unwrap_or(key.1)
    }

    pub fn applied(&self, text: &[u8]) -> Vec<u8> {
        text::renamed(text, |key| self.of(key))
    }

    /// Each gets its own name if that is as short as it deserves, or else its initial, or else any.
    fn name_group(&mut self, keys: &[Key], plain: &Plain, fixed: &FxHashSet<Key>) {
        let (class, kind) = (keys[0].0, keys[0].1.kind());
        let mut free: Vec<_> =
            all_names(kind).filter(|&name| !fixed.contains(&(class, name))).collect();
        let letters = free.iter().take(LETTERS).filter(|name| is_letter(**name)).count();
        let (common, rare) = keys.split_at(keys.len().min(letters));
        let initial =
            |key: &Key| plain.initials.get(key).copied().unwrap_or(key.1.stored()[0] & 0x7F);
        let letter = |key: &Key| Some(Name::new([initial(key), 0], kind));
        self.grant(common, &mut free, |key| letter(key).filter(|&name| name == key.1));
        self.grant(common, &mut free, letter);
        self.grant(common, &mut free, |_| None);
        self.grant(rare, &mut free, |key| Some(key.1));
        self.grant(rare, &mut free, |_| None);
    }

    fn grant(&mut self, keys: &[Key], free: &mut Vec<Name>, wish: impl Fn(&Key) -> Option<Name>) {
        for key in keys.iter().filter(|key| !self.0.contains_key(key)).collect::<Vec<_>>() {
            let wished = wish(key);
            if let Some(at) = free.iter().position(|name| wished.is_none_or(|it| it == *name)) {
                self.0.insert(*key, free.remove(at));
            }
        }
    }

    /// `for i=s to p` needs a space, or it would hold STOP. Another letter does not.
    fn avoid_spaces(
        &mut self,
        graph: &Graph,
        uses: &BTreeMap<Key, Vec<usize>>,
        fixed: &FxHashSet<Key>,
    ) {
        let spaces = |naming: &Self, index: usize| {
            let text = naming.applied(&graph.nodes[index].text);
            token::shortest(&text).len().saturating_sub(text.len())
        };
        let mut budget = MOST_MEASURED;
        for index in 0..graph.nodes.len() {
            let names = text::names(&text::parse(&graph.nodes[index].text));
            let keys = names.iter().map(|it| it.0).filter(|key| !fixed.contains(key));
            let swaps =
                keys.flat_map(|key| all_names(key.1.kind()).take(LETTERS).map(move |it| (key, it)));
            let mut needed = spaces(self, index);
            for (key, letter) in swaps.filter(|(key, letter)| !fixed.contains(&(key.0, *letter))) {
                if needed == 0 || budget == 0 {
                    break;
                }
                let holder =
                    uses.keys().find(|it| it.0 == key.0 && self.of(**it) == letter).copied();
                let touched: Vec<_> =
                    [key].iter().chain(&holder).flat_map(|it| &uses[it]).collect();
                budget = budget.saturating_sub(1 + 2 * touched.len());
                let mut swapped = self.clone();
                swapped.0.extend(holder.map(|holder| (holder, self.of(key))));
                swapped.0.insert(key, letter);
                let total =
                    |naming| touched.iter().map(|&&index| spaces(naming, index)).sum::<usize>();
                if is_letter(self.of(key)) && total(&swapped) < total(self) {
                    *self = swapped;
                    needed = spaces(self, index);
                }
            }
        }
    }
}

fn is_letter(name: Name) -> bool {
    name.stored()[1] & 0x7F == 0
}
