//! Statements that need another, which the program has nowhere: NEXT its FOR, FN its DEF, READ its
//! DATA. Which of several they meet is known only when it runs.

use std::collections::{HashMap, HashSet};

use super::accesses::{self, Access};
use super::finding::Finding;
use super::subject::{Line, Subject};
use super::values::Evaluator;
use crate::error::Error;
use crate::formats::diagnostic::Level;
use crate::syntax::{Class, Form, Name, Node, Part, Role, Statement, Variable};
use crate::token::*;

/// The last subscript of an array that is used with no DIM.
const DEFAULT_BOUND: u16 = 10;
const MOST_FREE: u64 = 60_671;

/// What the program has, anywhere.
#[derive(Default)]
struct Inventory {
    keywords: HashSet<u8>,
    counters: HashSet<Name>,
    functions: HashSet<Name>,
    /// The greatest subscripts of each array with a DIM, if it has only one and they are constant.
    bounds: HashMap<Name, Option<Vec<u16>>>,
}

pub fn findings(subject: &Subject) -> Vec<Finding> {
    let inventory = Inventory::of(subject);
    let types_lines = accesses::all(subject).iter().any(Access::fills_key_buffer);
    let for_the_prompt = lines_for_the_prompt(subject);
    subject.failures(|line, statement| {
        let mut findings = Vec::new();
        if statement.mistake().is_none() {
            findings.extend(inventory.lone_statement(subject, line, statement));
            findings.extend(inventory.lone_names(subject, line, statement));
            findings.extend(inventory.bad_subscript(subject, line, statement));
            findings.extend(huge_array(subject, line, statement));
        }
        if types_lines || for_the_prompt.contains(&line.index) {
            findings.iter_mut().for_each(|finding| finding.diagnostic.level = Level::Warning);
        }
        findings
    })
}

/// The lines after an END that the program never jumps to. Whoever does can supply a partner.
fn lines_for_the_prompt(subject: &Subject) -> HashSet<usize> {
    let jumps = subject.statements().flat_map(|(_, statement)| statement.lines());
    let (targets, mut has_ended): (HashSet<u16>, _) = (jumps.map(|it| it.number).collect(), false);
    let is_cut_off = |line: &&Line| {
        let is_cut_off = has_ended && !targets.contains(&line.stored.number);
        let mut unconditional = line.statements.iter().take_while(|it| !it.is_prefix());
        has_ended = is_cut_off || unconditional.any(|it| it.keyword == Some(END));
        is_cut_off
    };
    subject.lines.iter().filter(is_cut_off).map(|line| line.index).collect()
}

impl Inventory {
    fn of(subject: &Subject) -> Self {
        let (mut inventory, mut follows_prefix) = (Self::default(), false);
        for (_, statement) in subject.statements() {
            // READ never finds `then data`.
            let is_hidden = std::mem::replace(&mut follows_prefix, statement.is_prefix());
            inventory.keywords.extend(statement.keyword.filter(|&it| it != DATA || !is_hidden));
            match &statement.form {
                Form::For { counter: Ok(counter), .. } => {
                    _ = inventory.counters.insert(counter.spelling.name)
                }
                Form::Def { name: Ok(name), .. } => _ = inventory.functions.insert(name.name),
                Form::On { is_gosub: true, .. } => _ = inventory.keywords.insert(GOSUB),
                Form::Dim(arrays) => {
                    for array in arrays.iter().flatten().filter(|it| it.subscripts.is_some()) {
                        let entry = inventory.bounds.entry(array.spelling.name);
                        entry.and_modify(|it| *it = None).or_insert(subscripts(array).collect());
                    }
                }
                _ => {}
            }
        }
        inventory
    }

    fn lone_statement(
        &self,
        subject: &Subject,
        line: &Line,
        statement: &Statement,
    ) -> Option<Finding> {
        let (partner, error) = match statement.keyword? {
            NEXT => (FOR, Error::NextWithoutFor),
            READ => (DATA, Error::OutOfData),
            LOOP => (DO, Error::LoopWithoutDo),
            EXIT => (LOOP, Error::LoopNotFound),
            RETURN => (GOSUB, Error::ReturnWithoutGosub),
            RESUME => (TRAP, Error::CantResume),
            DRAW | LOCATE | BOX | CIRCLE | PAINT | SSHAPE | GSHAPE => {
                (GRAPHIC, Error::NoGraphicsArea)
            }
            _ => return None,
        };
        let word = keyword(partner).filter(|_| !self.keywords.contains(&partner))?;
        let finding = subject.trappable_failure(error, line, statement.span.start);
        let finding = finding.help(format!("the program has no {word}"));
        // These can come from the prompt, or from a program that has loaded this one.
        Some(if matches!(partner, GOSUB | GRAPHIC) {
            finding.level(Level::Warning)
        } else {
            finding
        })
    }

    fn lone_names(&self, subject: &Subject, line: &Line, statement: &Statement) -> Vec<Finding> {
        let counts = statement.keyword == Some(NEXT) && self.keywords.contains(&FOR);
        let findings = statement.names().into_iter().filter_map(|mention| {
            let (known, partner, error) = match (mention.class, mention.role) {
                (Class::Simple, Role::Changed) if counts => {
                    (&self.counters, "FOR", Error::NextWithoutFor)
                }
                (Class::Function, Role::Read) => (&self.functions, "DEF", Error::UndefinedFunction),
                _ => return None,
            };
            (!known.contains(&mention.spelling.name)).then(|| {
                let help = format!("the program has no {partner} for `{}`", subject.name(&mention));
                subject.trappable_failure(error, line, mention.spelling.span.start).help(help)
            })
        });
        findings.collect()
    }

    fn bad_subscript(
        &self,
        subject: &Subject,
        line: &Line,
        statement: &Statement,
    ) -> Option<Finding> {
        let named = statement.parts().into_iter().filter_map(|part| match part {
            Part::Variable(variable, role) if role != Role::Declared => Some(variable),
            _ => None,
        });
        let read = statement.expressions().into_iter().filter_map(|tree| match &tree.node {
            Node::Variable(variable) => Some(variable),
            _ => None,
        });
        named.chain(read).find_map(|element| {
            let count = element.subscripts.as_ref()?.items.len();
            let (bounds, cause, level) = match self.bounds.get(&element.spelling.name) {
                Some(bounds) => (bounds.clone()?, "its DIM", None),
                // A program that another has loaded keeps that one's arrays.
                None => (vec![DEFAULT_BOUND; count], "having no DIM", Some(Level::Warning)),
            };
            let is_past = |(given, &bound): (Option<u16>, _)| given.is_some_and(|it| it > bound);
            (count != bounds.len() || subscripts(element).zip(&bounds).any(is_past)).then(|| {
                let bounds: Vec<_> = bounds.iter().map(u16::to_string).collect();
                let help = format!("{cause} makes the array's last element ({})", bounds.join(","));
                let finding =
                    subject.trappable_failure(Error::BadSubscript, line, element.span.start);
                level.into_iter().fold(finding.help(help), Finding::level)
            })
        })
    }
}

/// A DIM of more than the largest machine has.
fn huge_array(subject: &Subject, line: &Line, statement: &Statement) -> Option<Finding> {
    let Form::Dim(arrays) = &statement.form else { return None };
    arrays.iter().flatten().find_map(|array| {
        let size = u64::from(array.spelling.name.kind().size());
        let grown = |size: u64, bound: Option<u16>| {
            size.saturating_mul(bound.unwrap_or(0).wrapping_add(1).into())
        };
        let size = subscripts(array).fold(size, grown);
        (size > MOST_FREE).then(|| {
            let help = format!("it needs {size} bytes, and a Plus/4 has {MOST_FREE}");
            subject.trappable_failure(Error::OutOfMemory, line, array.span.start).help(help)
        })
    })
}

/// Those that are constant. Only their low 16 bits count.
fn subscripts(variable: &Variable) -> impl Iterator<Item = Option<u16>> {
    let given = variable.subscripts.iter().flat_map(|subscripts| &subscripts.items);
    given.map(|tree| Some(Evaluator::default().number(tree)?.floor() as u16))
}
