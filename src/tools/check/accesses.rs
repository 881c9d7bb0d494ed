//! The POKEs, PEEKs and SYSes of a program whose addresses can be worked out from its text.

use std::collections::{HashMap, VecDeque};
use std::ops::{Range, RangeInclusive};

use super::subject::{Line, Subject};
use super::values::Evaluator;
use crate::float::{Calculator, Float};
use crate::formats::program::{END_LINK, START};
use crate::memory::map;
use crate::syntax::{Argument, Datum, Expression, Form, Name, Node, Role, Statement};
use crate::token::{GRAPHIC, IF, LOOP, NEXT, PEEK, POKE, RESTORE, SYS};

/// GRAPHIC moves the text up here, to make room for a bitmap.
const ABOVE_BITMAP: u16 = 0x4001;

pub struct Access<'a> {
    pub token: u8,
    pub line: &'a Line<'a>,
    pub at: usize,
    /// More than one if a loop counts through them.
    pub addresses: RangeInclusive<u16>,
    /// If not, they rest on what the text above last gave a variable.
    pub is_certain: bool,
    /// What a POKE writes, if that is constant.
    pub value: Option<u16>,
    /// Whether the text above has set up a bitmap.
    pub has_bitmap: bool,
}

impl Access<'_> {
    pub fn first_in(&self, area: Range<u16>) -> Option<u16> {
        let first = area.start.max(*self.addresses.start());
        (area.contains(&first) && self.addresses.contains(&first)).then_some(first)
    }

    /// Whether it gives the prompt keys to read, which can enter any lines at all.
    pub fn fills_key_buffer(&self) -> bool {
        let count = map::KEY_COUNT..map::KEY_COUNT + 1;
        self.token == POKE && self.touches(count) && self.value > Some(0)
    }

    pub fn touches(&self, area: Range<u16>) -> bool {
        self.first_in(area).is_some()
    }
}

/// Where the program's lines lie.
pub fn text_area(subject: &Subject, has_bitmap: bool) -> Range<u16> {
    let start = if has_bitmap { ABOVE_BITMAP } else { START };
    start..start.saturating_add(subject.size_of_lines + END_LINK.len() as u16)
}

pub fn all<'a>(subject: &'a Subject) -> Vec<Access<'a>> {
    let (certain, mut guesses, mut accesses) =
        (Evaluator::default(), Guesses::new(subject), Vec::new());
    for (line, statement) in subject.statements().filter(|(_, it)| it.mistake().is_none()) {
        for (token, address, value) in operands(statement) {
            accesses.extend(guesses.addresses(address).map(|addresses| Access {
                token,
                line,
                at: address.span.start,
                addresses,
                is_certain: certain.word(address).is_some(),
                value: value.and_then(|value| certain.word(value)),
                has_bitmap: guesses.has_bitmap,
            }));
        }
        guesses.follow(statement);
    }
    accesses
}

/// Each keyword, with its address and what it writes.
fn operands(statement: &Statement) -> Vec<(u8, &Expression, Option<&Expression>)> {
    let own = match &statement.form {
        Form::Command(token @ (POKE | SYS), arguments) => {
            let mut values = arguments.iter().filter_map(Argument::value);
            values.next().map(|address| (*token, address, values.next()))
        }
        _ => None,
    };
    let peeks = statement.expressions().into_iter().filter_map(|tree| match &tree.node {
        Node::Call(PEEK, given) => Some((PEEK, &given.items[0], None)),
        _ => None,
    });
    own.into_iter().chain(peeks).collect()
}

/// What holds if the program runs straight down its text.
struct Guesses {
    /// A loop's counter has its first value.
    evaluator: Evaluator,
    /// The innermost loop's counter and its last value, while nothing can have left the loop.
    counter: Option<(Name, Float)>,
    has_bitmap: bool,
    /// The items that READ has yet to take. There are none once that has become uncertain.
    items: VecDeque<Option<Float>>,
    has_read: bool,
}

impl Guesses {
    fn new(subject: &Subject) -> Self {
        let evaluator = Evaluator { guesses: Some(HashMap::new()) };
        let items = subject.statements().flat_map(|(_, statement)| match &statement.form {
            Form::Data(items) => &items[..],
            _ => &[],
        });
        let number = |item: &Datum| Some(Calculator::default().parse(&item.text).ok()?.0);
        let items = items.map(number).collect();
        Self { evaluator, counter: None, has_bitmap: false, items, has_read: false }
    }

    fn variables(&mut self) -> &mut HashMap<Name, Float> {
        self.evaluator.guesses.get_or_insert_default()
    }

    fn addresses(&mut self, address: &Expression) -> Option<RangeInclusive<u16>> {
        let first = self.evaluator.word(address)?;
        let last = self.last_in_step(address, first).unwrap_or(first);
        Some(first.min(last)..=first.max(last))
    }

    /// The address in the loop's last pass, if it moves by one in each.
    fn last_in_step(&mut self, address: &Expression, first: u16) -> Option<u16> {
        let (name, to) = self.counter?;
        let from = std::mem::replace(self.variables().get_mut(&name)?, to);
        let last = self.evaluator.word(address);
        self.variables().insert(name, from);
        last.filter(|last| u32::from(last.abs_diff(first)) == to.floor().abs_diff(from.floor()))
    }

    fn follow(&mut self, statement: &Statement) {
        let number = |tree| self.evaluator.number(tree);
        let mut guess = None;
        match &statement.form {
            Form::Let { target: Ok(target), value } if target.subscripts.is_none() => {
                guess = number(value).map(|value| (target.spelling.name, value));
                self.counter.take_if(|(name, _)| *name == target.spelling.name);
            }
            Form::For { counter: Ok(counter), from, to, step } => {
                let step = step.as_ref().map_or(Some(Float::ONE), number);
                let last = number(to).filter(|_| step.is_some_and(|it| it.abs().to_f64() == 1.0));
                guess = number(from).map(|first| (counter.spelling.name, first));
                self.counter = last.map(|last| (counter.spelling.name, last));
            }
            Form::Next(_) | Form::If(_) | Form::On { .. } | Form::Goto(_) => self.counter = None,
            Form::Command(GRAPHIC, arguments) => match arguments[0].value() {
                Some(mode) => self.has_bitmap |= !number(mode).is_some_and(Float::is_zero),
                None => self.has_bitmap = false,
            },
            _ => {}
        }
        for mention in statement.names().iter().filter(|mention| mention.role == Role::Assigned) {
            self.variables().remove(&mention.spelling.name);
        }
        self.variables().extend(guess);
        self.follow_data(statement);
    }

    fn follow_data(&mut self, statement: &Statement) {
        if let Form::Read(targets) = &statement.form {
            self.has_read = true;
            for target in targets.iter().flatten() {
                let item = self.items.pop_front().flatten().filter(|_| target.subscripts.is_none());
                self.variables().extend(item.map(|number| (target.spelling.name, number)));
            }
        }
        let may_repeat = matches!(statement.keyword, Some(NEXT | LOOP | IF)) && self.has_read;
        if may_repeat || !statement.lines().is_empty() || statement.keyword == Some(RESTORE) {
            self.items.clear();
        }
    }
}
