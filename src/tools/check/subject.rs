//! The program that is being checked, parsed once for all the checks.

use super::finding::Finding;
use super::values::Evaluator;
use crate::error::Error;
use crate::formats::diagnostic::Level;
use crate::formats::listing::ListedLine;
use crate::formats::{Listing, Program, notation, program};
use crate::syntax::{self, Class, Form, Kind, LONGEST_LINE, LoopTest, Mention, Statement};
use crate::tools::source::SourceMap;

/// A line's link and number.
const HEADER: usize = 4;
/// The most of a name or word that a message quotes.
pub const LONGEST_QUOTE: usize = 24;

pub struct Subject<'a> {
    pub program: &'a Program,
    pub map: &'a SourceMap,
    pub lines: Vec<Line<'a>>,
    /// In bytes, without what follows the last.
    pub size_of_lines: u16,
    has_trap: bool,
}

pub struct Line<'a> {
    pub index: usize,
    pub stored: program::Line<'a>,
    pub listed: &'a ListedLine,
    /// There are none if the line could not be read, or is too long to run.
    pub statements: Vec<Statement>,
}

impl<'a> Subject<'a> {
    pub fn new(listing: &'a Listing, map: &'a SourceMap) -> Self {
        let line = |(index, (stored, listed)): (usize, (program::Line<'a>, &'a ListedLine))| {
            let is_sound = !listed.is_damaged && stored.body.len() <= LONGEST_LINE;
            let statements = if is_sound { syntax::line(stored.body) } else { Vec::new() };
            Line { index, stored, listed, statements }
        };
        let lines = listing.program.lines().zip(&listing.lines).enumerate().map(line).collect();
        let program = &listing.program;
        let size_of_lines = (program.bytes().len() - program.tail().len()) as u16;
        let subject = Self { program, map, lines, size_of_lines, has_trap: false };
        Self { has_trap: subject.has(|form| matches!(form, Form::Trap(Some(_)))), ..subject }
    }

    pub fn statements(&self) -> impl Iterator<Item = (&Line<'a>, &Statement)> {
        self.lines.iter().flat_map(|line| line.statements.iter().map(move |it| (line, it)))
    }

    pub fn has(&self, wanted: impl Fn(&Form) -> bool) -> bool {
        self.statements().any(|(_, statement)| wanted(&statement.form))
    }

    pub fn has_hidden_bytes(&self) -> bool {
        self.program.tail().iter().any(|&byte| byte != 0)
    }

    /// The failures that `find` sees in each statement. Those that come straight after a jump are
    /// only warnings, since `return:the end` is an old way to write a remark.
    pub fn failures(&self, find: impl Fn(&Line, &Statement) -> Vec<Finding>) -> Vec<Finding> {
        let mut findings = Vec::new();
        for line in &self.lines {
            let mut has_left = false;
            for statement in line.live_statements() {
                has_left &= statement.form != Form::Else;
                let found = find(line, statement).into_iter();
                findings.extend(found.map(|it| if has_left { it.never_reached() } else { it }));
                // A loop is left to just after its LOOP, whose condition is not looked at.
                has_left |= statement.always_leaves() || skips_its_loop(statement);
                has_left &= !matches!(statement.form, Form::Loop(_));
            }
        }
        findings
    }

    /// A byte's whereabouts in the author's terms: `line 8`, or `row 57 (new_gem)`.
    pub fn describe(&self, line: &Line, offset: usize) -> String {
        let row = self.map.is_source().then(|| self.map.describe(line.address_of(offset)));
        row.flatten().unwrap_or_else(|| format!("line {}", line.stored.number))
    }

    /// A name as the author wrote it.
    pub fn name(&self, mention: &Mention) -> String {
        let text = &mention.spelling.text;
        let written = notation::from_petscii(&text[..text.len().min(LONGEST_QUOTE)]);
        match mention.class {
            Class::Simple => self.map.long_name(&written),
            Class::Array => self.map.long_name(&format!("{written}(")).replace('(', "()"),
            Class::Function => self.map.long_name(&format!("fn {written}")),
        }
    }

    /// The finding that the machine raises `error` whenever it gets to a byte.
    pub fn failure(&self, error: Error, line: &Line, offset: usize) -> Finding {
        let kind = if error == Error::Syntax { "syntax" } else { "basic-error" };
        let (name, whereabouts) = (error.message().to_lowercase(), self.describe(line, offset));
        Finding::error(kind, format!("{name} error in {whereabouts}")).at(line, offset)
    }

    /// Likewise for a statement that is well written. A program with a TRAP may mean it to fail.
    pub fn trappable_failure(&self, error: Error, line: &Line, offset: usize) -> Finding {
        let mut finding = self.failure(error, line, offset);
        if self.has_trap {
            finding.diagnostic.message += ", which a TRAP may catch";
            return finding.level(Level::Warning);
        }
        finding
    }
}

impl Line<'_> {
    pub fn address_of(&self, offset: usize) -> u16 {
        self.stored.address + (HEADER + offset.min(self.stored.body.len())) as u16
    }

    /// Each statement, with how many of the line's IFs go on there if it is an ELSE.
    pub fn with_takers(&self) -> impl Iterator<Item = (&Statement, Option<usize>)> {
        let (mut open_ifs, mut follows_colon) = (0, true);
        self.statements.iter().map(move |statement| {
            let takers = match statement.form {
                Form::Else if follows_colon => Some(std::mem::take(&mut open_ifs)),
                Form::Else => Some(0),
                _ => None,
            };
            open_ifs += usize::from(matches!(statement.form, Form::If(_)));
            follows_colon = !statement.is_prefix();
            (statement, takers)
        })
    }

    /// The statements that can run. What follows an ELSE that no IF takes is a remark.
    pub fn live_statements(&self) -> impl Iterator<Item = &Statement> {
        let mut is_live = true;
        self.with_takers().filter_map(move |(statement, takers)| {
            is_live = takers.map_or(is_live, |takers| takers > 0);
            is_live.then_some(statement)
        })
    }
}

fn skips_its_loop(statement: &Statement) -> bool {
    match &statement.form {
        Form::Do(Some(LoopTest { is_until, condition })) => {
            Evaluator::default().number(condition).is_some_and(|it| it.is_zero() != *is_until)
        }
        form => *form == Form::Exit,
    }
}

/// Whether the machine gives a name its value, so that the program need not.
pub fn is_supplied(mention: &Mention) -> bool {
    mention.class == Class::Simple && mention.spelling.name.is_reserved()
}

pub fn is_integer(mention: &Mention) -> bool {
    mention.spelling.name.kind() == Kind::Integer
}
