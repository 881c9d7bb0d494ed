//! What the text alone says about a program: its statements, the ways through its branches, and
//! the variables that belong together.

use std::ops::Range;

use crate::bus::Bus;
use crate::formats::Program;
use crate::memory::map;
use crate::syntax::{self, Class, Expression, Form, Kind, Name, Node, Statement};
use crate::token;
use crate::tools::trace::unmoved;

/// A line's link and number.
const HEADER: u16 = 4;
/// Enough for the coordinates of several things.
const MOST_PAIRS: usize = 24;

/// Something that coverage counts. The statements come first, each by its index. Then there is one
/// for any text that the program did not start with, and then the ways through branches.
pub type Mark = usize;

pub struct Entry {
    pub address: u16,
    pub line: u16,
    pub statement: Statement,
    /// If it is a branch: taken and not taken or, for ON, each of its lines and then none.
    pub ways: Range<Mark>,
}

pub struct Outline {
    pub entries: Vec<Entry>,
    /// The statement that each byte of the program belongs to, with the colon or zero after it.
    by_address: Vec<u32>,
    /// The statement of each mark.
    pub owners: Vec<usize>,
    /// Variables that make one place together, as `x` and `y` do in `m(x,y)`.
    pub pairs: Vec<[Name; 2]>,
}

impl Outline {
    pub fn of(program: &Program) -> Self {
        let (mut entries, mut ends) = (Vec::new(), Vec::new());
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
                entries.push(Entry { address, line: line.number, statement, ways: 0..0 });
            }
        }
        let mut by_address = vec![entries.len() as u32; map::PROGRAM.into()];
        let mut owners: Vec<usize> = (0..=entries.len()).collect();
        for (index, (entry, end)) in entries.iter_mut().zip(ends).enumerate() {
            by_address.resize(end.max(by_address.len()), index as u32);
            entry.ways = owners.len()..owners.len() + entry.count_of_ways();
            owners.resize(entry.ways.end, index);
        }
        Self { pairs: pairs(&entries), entries, by_address, owners }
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

    /// Whether the program seeds RND so as to get the same numbers in every game.
    pub fn fixes_its_luck(&self) -> bool {
        let is_clock =
            |it: &&Expression| it.mention().is_some_and(|it| it.spelling.name == Name::TI);
        let is_fixed = |seed: &Expression| {
            let parts = seed.descendants();
            parts.iter().any(|part| matches!(part.node, Node::Negate(_)))
                && !parts.iter().any(is_clock)
        };
        self.entries.iter().flat_map(|entry| entry.arguments_of(token::RND)).any(is_fixed)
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
        if entry.is_one_of(&[token::IF, token::POKE, token::CHAR, token::DRAW]) {
            found.extend(pair(expressions));
        }
        found.into_iter().for_each(|names| *counts.entry(names).or_insert(0usize) += 1);
    }
    let mut pairs: Vec<_> = counts.into_iter().collect();
    pairs.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    pairs.into_iter().take(MOST_PAIRS).map(|(names, _)| names).collect()
}
