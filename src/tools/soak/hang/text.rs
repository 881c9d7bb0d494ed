//! What the text of a loop says: whether it has a way out, and what that depends on.

use std::collections::BTreeSet;

use super::super::outline::{Entry, Mark, Outline};
use crate::syntax::{Argument, Class, Expression, Form, Name, Node, Role};
use crate::token;

/// Functions whose results can change while no variable does.
const RESTLESS: [u8; 6] =
    [token::RND, token::USR, token::FRE, token::POS, token::RDOT, token::RCLR];
const SENSES: [u8; 2] = [token::JOY, token::PEEK];

type Names = BTreeSet<(Name, Class)>;

/// The marks that a program keeps passing.
pub struct Loop<'a> {
    outline: &'a Outline,
    marks: &'a [Mark],
    assigned: Names,
}

impl<'a> Loop<'a> {
    pub fn new(outline: &'a Outline, marks: &'a [Mark]) -> Self {
        let mut this = Self { outline, marks, assigned: Names::new() };
        this.assigned = this.statements().flat_map(|(_, entry)| written(entry)).collect();
        this
    }

    /// The first statement that could lead out, but does not.
    pub fn way_out(&self) -> Option<usize> {
        let is_foreign = self.has(self.outline.entries.len());
        self.open()
            .find(|&(index, entry)| !is_foreign && self.leads_out(index, entry))
            .map(|it| it.0)
    }

    /// Whether nothing that the loop does can make any of its branches go another way.
    pub fn is_frozen(&self) -> bool {
        self.open().all(|(_, entry)| self.is_fixed(entry, &Names::new()) && !is_sensing(entry))
    }

    /// Whether only what is pressed at the moment can make any of its branches go another way.
    pub fn has_no_memory(&self) -> bool {
        let is_reading = |entry: &Entry| match entry.statement.form {
            Form::Get { waits: false, file: None, .. } => true,
            Form::Let { .. } => is_sensing(entry) && self.is_fixed(entry, &Names::new()),
            _ => false,
        };
        let others = self.statements().filter(|(_, entry)| !is_reading(entry));
        let carried: Names = others.flat_map(|(_, entry)| written(entry)).collect();
        let inputs = &self.assigned - &carried;
        let is_opaque = |entry: &Entry| {
            entry.is_one_of(&[token::SYS, token::POKE, token::INPUT])
                || entry.calls(&[token::USR])
                || matches!(entry.statement.form, Form::Get { waits: true, .. })
        };
        self.open().all(|(_, entry)| self.is_fixed(entry, &inputs))
            && !self.statements().any(|(_, entry)| is_opaque(entry))
    }

    /// Whether each of its ways out is one of these statements, or can never change.
    pub fn is_decided_by(&self, statements: &[usize]) -> bool {
        self.open().filter(|&(index, entry)| self.leads_out(index, entry)).all(|(index, entry)| {
            let is_plain = !is_sensing(entry) && !entry.calls(&RESTLESS);
            is_plain && (statements.contains(&index) || self.is_fixed(entry, &Names::new()))
        })
    }

    /// There is no telling how far one string is from another.
    pub fn reads_time_of_day(&self) -> bool {
        self.statements().any(|(_, entry)| entry.reads(Name::TI_STRING))
    }

    fn has(&self, mark: Mark) -> bool {
        self.marks.binary_search(&mark).is_ok()
    }

    fn statements(&self) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.marks.iter().map_while(|&mark| Some((mark, self.outline.entries.get(mark)?)))
    }

    /// The branches that do not go every way, and a WAIT that is all there is.
    fn open(&self) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.statements().filter(|(_, entry)| {
            entry.ways.clone().any(|way| !self.has(way))
                || entry.is_one_of(&[token::WAIT]) && self.marks.len() == 1
        })
    }

    /// Whether a statement reads nothing that the loop changes, apart from `allowed` and the senses.
    fn is_fixed(&self, entry: &Entry, allowed: &Names) -> bool {
        let is_fixed = |name: &(Name, Class)| {
            name.1 != Class::Function
                && !name.0.is_reserved()
                && (allowed.contains(name) || !self.assigned.contains(name))
        };
        !entry.is_one_of(&[token::NEXT])
            && !entry.calls(&RESTLESS)
            && read(entry).iter().all(is_fixed)
    }

    fn leads_out(&self, index: usize, entry: &Entry) -> bool {
        let entries = &self.outline.entries;
        let names = read(entry);
        // Such as `loop until 0`, or `loop until forever`.
        let is_ever_set = || entries.iter().any(|it| !written(it).is_disjoint(&names));
        let is_last = || entries[index + 1..].iter().all(|it| !it.counts() || is_end(it));
        let is_constant = names.is_empty() || is_last() && !is_ever_set();
        let is_constant = is_constant
            && !names.iter().any(|name| name.0.is_reserved())
            && !is_sensing(entry)
            && !entry.calls(&RESTLESS);
        match &entry.statement.form {
            Form::Command(_, arguments) => {
                !is_last()
                    && !matches!(arguments.get(1), Some(Argument::Value(it, _)) if is_zero(it))
            }
            Form::Next(_) => !self.has(entry.ways.end - 1) && !self.is_endless_for(index),
            _ if is_constant => false,
            Form::Do(_) | Form::Loop(_) => !self.has(entry.ways.end - 1),
            // Such as `90 if l=0 then print "game over":goto 90`.
            Form::If(_) if self.only_repeats_a_message(entry) => false,
            _ => {
                let ways = self.successors(index).into_iter().zip(entry.ways.clone());
                self.gets_anywhere(ways.filter(|way| !self.has(way.1)).map(|way| way.0), &names)
            }
        }
    }

    /// `for i=0 to 1 step 0`, and `for i=0 to 1:i=0:next`.
    fn is_endless_for(&self, next: usize) -> bool {
        let entries = &self.outline.entries[..next];
        let mut depth = 0;
        let opener = entries.iter().rposition(|entry| {
            depth += i32::from(entry.is_one_of(&[token::NEXT]));
            depth -= i32::from(entry.is_one_of(&[token::FOR]));
            depth < 0
        });
        let Some((opener, body)) = opener.and_then(|at| entries[at..].split_first()) else {
            return false;
        };
        let is_reset = |entry: &Entry| {
            matches!(entry.statement.form, Form::Let { .. })
                && read(entry).is_empty()
                && written(entry) == written(opener)
        };
        matches!(&opener.statement.form, Form::For { step: Some(step), .. } if is_zero(step))
            || body.iter().any(is_reset)
    }

    fn only_repeats_a_message(&self, branch: &Entry) -> bool {
        self.statements().all(|(_, entry)| entry.line == branch.line)
            && self.statements().any(|(_, entry)| entry.is_one_of(&[token::PRINT, token::CHAR]))
            && self.assigned.is_empty()
            && !is_sensing(branch)
    }

    /// Whether the program, from one of these statements and before it is back in the loop, could
    /// end, listen, change one of `names` or return from a subroutine that the loop is in.
    fn gets_anywhere(&self, starts: impl Iterator<Item = usize>, names: &Names) -> bool {
        let is_called = self.statements().any(|(_, entry)| entry.is_one_of(&[token::RETURN]));
        let (mut waiting, mut seen): (Vec<usize>, _) = (starts.collect(), BTreeSet::new());
        while let Some(index) = waiting.pop() {
            let Some(entry) = self.outline.entries.get(index) else { return true };
            if self.has(index) || !seen.insert(index) {
                continue;
            }
            let form = &entry.statement.form;
            if is_end(entry)
                || entry.calls(&[token::JOY])
                || matches!(form, Form::Get { .. } | Form::Input { .. } | Form::Run(_) | Form::Exit)
                || matches!(form, Form::Return) && !is_called
                || !written(entry).is_disjoint(names) && !self.rejoins_at_once(index)
            {
                return true;
            }
            waiting.extend(self.successors(index));
        }
        false
    }

    /// Whether a statement only runs on into the loop, as the last of `if c>16 then c=1` does.
    fn rejoins_at_once(&self, index: usize) -> bool {
        let line = self.outline.entries[index].line;
        let mut rest = self.outline.entries.iter().enumerate().skip(index);
        rest.find(|(_, entry)| entry.line != line || entry.is_one_of(&[token::GOTO]))
            .is_some_and(|(next, _)| self.has(next))
            && self.statements().any(|(_, entry)| entry.line == line)
    }

    /// For a branch, in the order of its ways. A subroutine is taken to return.
    fn successors(&self, index: usize) -> Vec<usize> {
        let entries = &self.outline.entries;
        let entry = &entries[index];
        let rest = entries[index + 1..].iter().take_while(|it| it.line == entry.line);
        let next_line = index + 1 + rest.clone().count();
        let lines = entry.statement.lines().into_iter();
        let targets =
            lines.map(|it| self.outline.first_of_line(it.number).unwrap_or(entries.len()));
        match &entry.statement.form {
            Form::If(_) => {
                let otherwise = rest.clone().position(|it| it.statement.form == Form::Else);
                vec![index + 1, otherwise.map_or(next_line, |offset| index + offset + 2)]
            }
            Form::Else => vec![next_line],
            Form::Goto(_) => targets.collect(),
            Form::On { is_gosub: false, .. } => targets.chain([index + 1]).collect(),
            Form::Return | Form::Loop(None) => Vec::new(),
            _ => vec![index + 1],
        }
    }
}

fn names(entry: &Entry, is_wanted: fn(Role) -> bool) -> Names {
    let mentions = entry.statement.names().into_iter().filter(|it| is_wanted(it.role));
    mentions.map(|it| (it.spelling.name, it.class)).collect()
}

fn read(entry: &Entry) -> Names {
    names(entry, |role| role == Role::Read)
}

/// A bare NEXT changes a counter too, but does not say which. So FOR's counts as changed with it.
fn written(entry: &Entry) -> Names {
    names(entry, |role| matches!(role, Role::Assigned | Role::Changed))
}

fn is_sensing(entry: &Entry) -> bool {
    entry.calls(&SENSES) || entry.is_one_of(&[token::WAIT])
}

fn is_end(entry: &Entry) -> bool {
    entry.is_one_of(&[token::END, token::STOP, token::NEW])
}

fn is_zero(expression: &Expression) -> bool {
    matches!(&expression.node, Node::Number(digits) if digits.iter().all(|it| b"0. ".contains(it)))
}
