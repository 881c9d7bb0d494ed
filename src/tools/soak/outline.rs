//! What the text alone says about a program: its statements, the ways through its branches, and
//! the variables that belong together.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::gauges::Gauge;
use crate::bus::Bus;
use crate::formats::Program;
use crate::memory::map;
use crate::syntax::{
    self, Class, Expression, Form, Kind, Name, Node, Operator, PrintItem, Role, Statement,
};
use crate::token;
use crate::tools::trace::unmoved;

/// A line's link and number.
const HEADER: u16 = 4;
/// Enough for the coordinates of several things.
const MOST_PAIRS: usize = 24;

/// Something that coverage counts. The statements come first, each by its index. Then there is one
/// for any text that the program did not start with, and then the ways through branches.
pub type Mark = usize;

/// A set of the outline's `variables`, as bits.
pub type Variables = u128;

/// The set of just one variable, for each.
type Bits = FxHashMap<(Class, Name), Variables>;

pub struct Entry {
    pub address: u16,
    pub line: u16,
    pub statement: Statement,
    /// If it is a branch: taken and not taken or, for ON, each of its lines and then none.
    pub ways: Range<Mark>,
    pub read: Variables,
    pub written: Variables,
}

pub struct Outline {
    pub entries: Vec<Entry>,
    /// The statement that each byte of the program belongs to, with the colon or zero after it.
    by_address: Vec<u32>,
    /// The statement of each mark.
    pub owners: Vec<usize>,
    /// Variables that make one place together, as `x` and `y` do in `m(x,y)`.
    pub pairs: Vec<[Name; 2]>,
    /// Those that branches read.
    pub tested: Variables,
    /// Those that the player is shown, as a score is.
    pub shown: Variables,
    /// Those that come after as many as a set can hold have none.
    variables: Bits,
}

impl Outline {
    pub fn of(program: &Program) -> Self {
        let (mut entries, mut ends, mut variables) = (Vec::new(), Vec::new(), Bits::default());
        for line in program.lines() {
            let body = line.address.wrapping_add(HEADER);
            for statement in syntax::line(line.body) {
                // What follows THEN or ELSE is announced by the byte after that, even if it is a space.
                let end = match statement.is_prefix() {
                    true => statement.span.start + statement.span.of(line.body).len(),
                    false => statement.span.end + 1,
                };
                ends.push(usize::from(body) + end);
                let address = body.wrapping_add(statement.span.start as u16);
                let [read, written] = [Role::Read, Role::Assigned]
                    .map(|role| variables_of(&statement, role, &mut variables));
                let line = line.number;
                entries.push(Entry { address, line, statement, ways: 0..0, read, written });
            }
        }
        let mut by_address = vec![entries.len() as u32; map::PROGRAM.into()];
        let mut owners: Vec<usize> = (0..=entries.len()).collect();
        for (index, (entry, end)) in entries.iter_mut().zip(ends).enumerate() {
            by_address.resize(end.max(by_address.len()), index as u32);
            entry.ways = owners.len()..owners.len() + entry.count_of_ways();
            owners.resize(entry.ways.end, index);
        }
        let branches = entries.iter().filter(|entry| !entry.ways.is_empty());
        let tested = branches.fold(0, |all, entry| all | entry.read);
        let outline = Self {
            tested,
            pairs: pairs(&entries),
            entries,
            by_address,
            owners,
            shown: 0,
            variables,
        };
        Self { shown: outline.find_shown(), ..outline }
    }

    /// What is printed or spelled out, and what is copied to that, as in `a=score:gosub 900`.
    fn find_shown(&self) -> Variables {
        let named = |value: &Expression| {
            value.mention().map_or(0, |it| self.variable(it.class, it.spelling.name))
        };
        let mut shown = 0;
        for entry in &self.entries {
            let spelled = entry.arguments_of(token::STR).flat_map(Expression::descendants);
            shown = spelled.fold(shown, |all, it| all | named(it));
            if let Form::Print { items, .. } = &entry.statement.form {
                for item in items {
                    shown |= if let PrintItem::Value(value) = item { named(value) } else { 0 };
                }
            }
        }
        let copied = self.entries.iter().filter_map(|entry| match &entry.statement.form {
            Form::Let { value, .. } if entry.written & shown != 0 => Some(named(value)),
            _ => None,
        });
        copied.fold(shown, |all, it| all | it)
    }

    /// The variable or array whose number a gauge is, or whose sum.
    pub fn variable_of(&self, gauge: Gauge) -> Variables {
        match gauge {
            Gauge::Variable(name) => self.variable(Class::Simple, name),
            Gauge::Element(name, _) | Gauge::Sum(name) => self.variable(Class::Array, name),
            _ => 0,
        }
    }

    /// The set of just this one, if a set can hold it.
    pub fn variable(&self, class: Class, name: Name) -> Variables {
        self.variables.get(&(class, name)).copied().unwrap_or_default()
    }

    /// These are read by statements that do not name them.
    pub fn read_by_functions(&self) -> Variables {
        let functions = self.entries.iter().filter(|entry| entry.is_one_of(&[token::DEF]));
        functions.fold(0, |all, entry| all | entry.read)
    }

    /// The index of the statement at an address, or else one past the last.
    #[inline]
    pub fn index_at(&self, address: u16) -> usize {
        self.by_address.get(usize::from(address)).map_or(self.entries.len(), |&it| it as usize)
    }

    /// The statement that a stopped machine is in.
    pub fn running(&self, bus: &Bus) -> usize {
        self.index_at(unmoved(bus.ram.word(map::RESTART_POINT), bus).wrapping_add(1))
    }

    pub fn first_of_line(&self, number: u16) -> Option<usize> {
        self.entries.iter().position(|entry| entry.line == number)
    }

    /// The statement that a way through an IF leads straight to.
    pub fn after(&self, way: Mark) -> Option<usize> {
        let index = self.owners[way];
        let branch =
            self.entries.get(index).filter(|it| matches!(it.statement.form, Form::If(_)))?;
        let is_resumed = |it: &Entry| it.line != branch.line || it.statement.form == Form::Else;
        let is_skipped = |(_, it): &(usize, &Entry)| way != branch.ways.start && !is_resumed(it);
        let mut later = self.entries.iter().enumerate().skip(index + 1).skip_while(is_skipped);
        later.find(|(_, entry)| entry.counts()).map(|(index, _)| index)
    }

    /// For each place where the program seeds RND, other than by the clock, the seed's variables.
    pub fn seeds(&self) -> Vec<Vec<Name>> {
        let is_clock =
            |it: &&Expression| it.mention().is_some_and(|it| it.spelling.name == Name::TI);
        let is_fixed = |seed: &Expression| {
            let parts = seed.descendants();
            parts.iter().any(|part| matches!(part.node, Node::Negate(_)))
                && !parts.iter().any(is_clock)
        };
        let names = |seed: &Expression| {
            seed.descendants()
                .into_iter()
                .filter_map(|it| Some(it.mention()?.spelling.name))
                .collect()
        };
        let arguments = self.entries.iter().flat_map(|entry| entry.arguments_of(token::RND));
        arguments.filter(|it| is_fixed(it)).map(names).collect()
    }

    /// Whether one game can differ from another at all.
    pub fn can_vary(&self) -> bool {
        self.entries.iter().any(|entry| {
            entry.calls(&[token::RND, token::JOY, token::PEEK, token::USR])
                || entry.reads(Name::TI)
                || entry.reads(Name::TI_STRING)
                || matches!(entry.statement.form, Form::Get { .. } | Form::Input { .. })
                || entry.is_one_of(&[token::SYS, token::WAIT, token::POKE])
                || entry.is_one_of(&[token::LOAD, token::DLOAD])
        })
    }
}

impl Entry {
    /// Remarks, DATA and ELSE do nothing, and so need not be reached.
    pub fn counts(&self) -> bool {
        !matches!(self.statement.form, Form::Empty | Form::Rem(_) | Form::Data(_) | Form::Else)
    }

    pub fn is_one_of(&self, keywords: &[u8]) -> bool {
        self.statement.keyword.is_some_and(|keyword| keywords.contains(&keyword))
    }

    pub fn compares(&self) -> bool {
        let is_comparison =
            |(operator, _): &(Operator, _)| matches!(operator, Operator::Compare(_));
        let has_one = |it: &&Expression| match &it.node {
            Node::Chain(_, links) => links.iter().any(is_comparison),
            _ => false,
        };
        self.statement.expressions().iter().any(has_one)
    }

    pub fn calls(&self, functions: &[u8]) -> bool {
        functions.iter().any(|&function| self.arguments_of(function).next().is_some())
    }

    pub fn reads(&self, name: Name) -> bool {
        self.statement.names().iter().any(|mention| mention.spelling.name == name)
    }

    fn arguments_of(&self, function: u8) -> impl Iterator<Item = &Expression> {
        self.statement.expressions().into_iter().filter_map(move |it| match &it.node {
            Node::Call(called, arguments) if *called == function => arguments.items.first(),
            _ => None,
        })
    }

    fn count_of_ways(&self) -> usize {
        match &self.statement.form {
            Form::If(_) | Form::Next(_) | Form::Do(Some(_)) | Form::Loop(Some(_)) => 2,
            Form::On { lines, .. } => lines.len() + 1,
            _ => 0,
        }
    }
}

/// Adds those that are new to `known`.
fn variables_of(statement: &Statement, role: Role, known: &mut Bits) -> Variables {
    let mut set = 0;
    for mention in statement.names().iter().filter(|mention| mention.class != Class::Function) {
        let next = Variables::checked_shl(1, known.len() as u32).unwrap_or_default();
        let bit = *known.entry((mention.class, mention.spelling.name)).or_insert(next);
        if mention.role == role || mention.role == Role::Changed {
            set |= bit;
        }
    }
    set
}

/// The two variables of any subscript, address or condition that has just two. Those that the most
/// statements pair come first.
fn pairs(entries: &[Entry]) -> Vec<[Name; 2]> {
    let pair = |parts: Vec<&Expression>| {
        let simple = parts.into_iter().filter_map(Expression::mention).filter(|mention| {
            mention.class == Class::Simple && mention.spelling.name.kind() != Kind::String
        });
        let mut names: Vec<Name> = simple.map(|mention| mention.spelling.name).collect();
        names.sort_unstable();
        names.dedup();
        // A third is often a constant, such as the screen's address.
        match names[..] {
            [a, b] => vec![[a, b]],
            [a, b, c] => vec![[a, b], [a, c], [b, c]],
            _ => Vec::new(),
        }
    };
    let mut counts = std::collections::BTreeMap::new();
    for entry in entries {
        let expressions = entry.statement.expressions();
        let is_place = |it: &&Expression| match &it.node {
            Node::Variable(variable) => variable.subscripts.is_some(),
            node => matches!(node, Node::Call(token::PEEK, _)),
        };
        let places = expressions.iter().copied().filter(is_place);
        let mut found: Vec<_> = places.flat_map(|it| pair(it.descendants())).collect();
        // As in `p=3072+40*y+x`.
        let is_width =
            |it: &&Expression| matches!(&it.node, Node::Number(digits) if digits == b"40");
        if entry.is_one_of(&[token::IF, token::POKE, token::CHAR, token::DRAW])
            || expressions.iter().any(is_width)
        {
            found.extend(pair(expressions));
        }
        found.into_iter().for_each(|names| *counts.entry(names).or_insert(0usize) += 1);
    }
    let mut pairs: Vec<_> = counts.into_iter().collect();
    pairs.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    pairs.into_iter().take(MOST_PAIRS).map(|(names, _)| names).collect()
}
